"""The tables and the text of a Markdown file.

Rows are cut here, since a Markdown parser drops what doesn't fit: the cells beyond the header's, and every
row after an empty line. The library only takes the markup out of their text.
"""

import re
from collections.abc import Callable

from bot.formats.sources.html import has_html_table, read_page
from bot.formats.sources.pages import PARAGRAPH, Block, Page, Passage
from bot.formats.tables.grid import MAX_COLUMNS, Memo
from bot.model.errors import UserError

MAX_LINES = 200_000
MAX_MARKUP = 500_000
"""The most characters in the different cells and lines that hold links or emphasis."""

_RULER = re.compile(r"^(?=[^|\n]*+\|)(?=[^-\n]*+-)[-|:+ \t]++\r?$", re.MULTILINE)
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_PIPE = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"[*`\[<\\]|&#?\w+;|\b_")
_BOLD = re.compile(r"\*\*[^\W\d][^*]*\*\*")
_LONGEST = 1_000


def has_markdown_table(text: str) -> bool:
    head = text[:200_000]
    return any(ruler.start() and ruler[0].count("-") > 1 for ruler in _RULER.finditer(head))


def read_markdown(text: str) -> Page:
    if text.count("\n") + text.count("|") // 10 > MAX_LINES:
        raise _too_large()
    plain, lines = _plain_text(), re.split(r"\r\n?|\n", text)
    html = read_page(text) if has_html_table(text) else []
    page: Page = [item for item in html if isinstance(item, Block) or item.level < PARAGRAPH]
    block, hidden = None, False
    last_comment = max((number for number, line in enumerate(lines, 1) if "-->" in line), default=0)
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        line = line.strip()
        hidden = hidden or (line.startswith("<!--") and number <= last_comment)
        if hidden or not line or line.startswith("<") or _RULER.match(line):
            hidden = hidden and "-->" not in line
            continue
        # A ruler between the rows of a table begins no new one, unless an empty line came first.
        if "|" in line and _RULER.match(below) and not (block and block.rows[-1][0] == number - 1):
            page.append(block := Block(number))
        if heading := _HEADING.match(line):
            page.append(Passage(number, plain(heading[2].rstrip("# ")), len(heading[1])))
            block = None
        elif "|" in line and (block or line.startswith("|")):
            if not block:
                page.append(block := Block(number))
            cells = _PIPE.split(line.removeprefix("|").removesuffix("|"), MAX_COLUMNS)
            block.rows.append((number, [plain(cell.strip()) for cell in cells]))
            if "**" in line:
                block.stress([at for at, cell in enumerate(cells) if _BOLD.fullmatch(cell.strip())])
        else:
            page.append(Passage(number, plain(line)))
            block = None
    return sorted(page, key=lambda item: item.line)


def _plain_text() -> Callable[[str], str]:
    # A bot that never reads Markdown shouldn't spend the memory.
    from markdown_it import MarkdownIt

    parser, room = MarkdownIt(), MAX_MARKUP

    def plain(text: str) -> str:
        nonlocal room
        if len(text) > _LONGEST or not _MARKUP.search(text):
            return text
        if (room := room - len(text)) < 0:
            raise _too_large()
        pieces = [
            token.content
            if token.type in ("text", "code_inline")
            else " / " * token.content.startswith("<br")
            for token in parser.parseInline(text)[0].children or ()
        ]
        return "".join(pieces).strip()

    return Memo(plain).__getitem__


def _too_large() -> UserError:
    return UserError(
        "The Markdown file is too large: the limits are {lines} lines, and {markup} characters with links or "
        "emphasis. Save the table with the games as CSV.",
        lines=MAX_LINES,
        markup=MAX_MARKUP,
    )
