"""The tables and the text of an HTML page. Nothing that the page refers to is fetched."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.formats.sources.pages import PARAGRAPH, Block, Page, Passage
from bot.formats.tables.grid import MAX_COLUMNS, Memo
from bot.formats.text import lines_in
from bot.model.errors import UserError

MAX_TAGS = 1_000_000
MAX_DEPTH = 2_000

_START = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype html|!--|html|head|body|div|table|meta|pre|h\d|p|ul)\b", re.I
)
_TABLE = re.compile(r"<table\b", re.IGNORECASE)
_CELL = re.compile(r"<t[dh]\b", re.IGNORECASE)
_UNSEEN = {"script", "style", "title", "template", "select", "button", "svg", "noscript"}
_BLOCKS = {"p", "div", "li", "br", "pre", "dt", "dd", "caption", "summary", "hr", "section", "body"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_VEGA = {"cw": "w", "cb": "b", "cf": "f"}
"""Vega's crosstables say only by a class who had White or Black, and which game was a forfeit."""
_BESIDE_NAME = re.compile(r"rating|\belo|seed|sort|title|\bfed|club")
_SHEET_FRAME = re.compile(r"\b(?:row|column)-headers-background|\bfreezebar")
"""Google Sheets saves a page with its rows' numbers and its columns' letters."""
_BREAK = "\0"
_STYLES = {"small", "i", "em", "span", "font", "sub"}


def is_html(text: str) -> bool:
    return _START.match(text) is not None


def has_html_table(text: str) -> bool:
    table = _TABLE.search(text)
    return table is not None and _CELL.search(text, table.end()) is not None


@dataclass(slots=True)
class _Cell:
    across: int
    down: int
    heading: bool
    pieces: list[str] = field(default_factory=list)
    broken: bool = False
    bold: bool = False
    named: bool = False
    """Whether an element in it is marked as a name."""
    styles: list[tuple[str, bool]] = field(default_factory=list)
    """The tags that set text apart, and whether each came after the first line."""


@dataclass(slots=True)
class _OpenTable:
    block: Block
    line: int = 0
    cells: list[_Cell] = field(default_factory=list)
    hanging: dict[int, tuple[int, str]] = field(default_factory=dict)
    """By column, the cells from rows above: how many more rows they span, and their text."""
    headed: bool = False
    """Whether the last row was all headings."""
    in_cell: bool = False
    within: bool = False
    """Whether it stands in a cell of another table."""


class _Reader:
    """Takes the parser's events. A cell or a row ends where the next begins, whether it was closed or not."""

    def __init__(self) -> None:
        self.page: Page = []
        self.line = 1
        self._tables: list[_OpenTable] = []
        self._open: list[tuple[bool, str]] = []
        """For each open element, whether it is hidden, and the text that its end adds."""
        self._text: list[str] = []
        self._text_line, self._level, self._preformatted = 1, PARAGRAPH, False
        self._room, self._after_span = MAX_TAGS, False
        self._shared = Memo[str, str](str)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_DEPTH:
            raise _too_large()
        table = self._tables[-1] if self._tables else None
        in_cell = table is not None and table.in_cell
        # A hidden table is one tab among several, but hidden text in a cell is a key for sorting.
        hidden = tag == "span" and in_cell and "display:none" in attributes.get("style", "").replace(" ", "")
        if table and in_cell and tag in ("div", "span") and (style := attributes.get("class", "")[:200]):
            hidden |= table.cells[-1].named and bool(_BESIDE_NAME.search(style)) and "name" not in style
            table.cells[-1].named |= "name" in style
        hidden = hidden or tag in _UNSEEN or (bool(self._open) and self._open[-1][0])
        mark = ")" if tag == "sup" else _VEGA.get(attributes.get("class", ""), "")
        self._open.append((hidden, mark))
        if tag == "table":
            self._end_passage()
            if table and in_cell:
                table.in_cell = False
            self._tables.append(_OpenTable(Block(self.line), within=in_cell))
        elif table and tag == "tr":
            self._end_row(table)
            table.line = self.line
        elif table and tag == "th" and _SHEET_FRAME.search(attributes.get("class", "")[:200]):
            table.in_cell, self._open[-1] = False, (True, "")
        elif table and tag in ("td", "th"):
            self._end_passage()
            table.line = table.line or self.line
            across, down = (_span(attributes.get(name, "")) for name in ("colspan", "rowspan"))
            table.cells.append(_Cell(across, down, tag == "th"))
            table.cells[-1].bold = "winner" in attributes.get("class", "").split()
            table.in_cell = True
        elif table and in_cell:
            table.cells[-1].bold |= tag in ("b", "strong") or "winner" in attributes.get("class", "").split()
            self._note_small_print(tag)
            self.data({"br": _BREAK, "sup": "("}.get(tag, " " if tag in _BLOCKS or tag == "span" else ""))
        elif tag in _BLOCKS or tag in _HEADINGS:
            self._end_passage()
            self._level = _HEADINGS.get(tag, PARAGRAPH - 1 if tag == "caption" else PARAGRAPH)
            self._preformatted |= tag == "pre"
        elif tag == "span" and self._after_span:
            self.data(" ")  # Spans that touch are laid out as cells.

    def _note_small_print(self, tag: str) -> None:
        cell = self._tables[-1].cells[-1]
        if tag in _STYLES:
            cell.styles.append((tag, cell.broken))
        cell.broken |= tag == "br"

    def end(self, tag: str) -> None:
        table = self._tables[-1] if self._tables else None
        mark = self._open[-1][1] if self._open else ""
        if table and table.in_cell:
            pieces = table.cells[-1].pieces
            if mark and pieces and (mark == ")" or pieces[-1].strip().isdecimal()):
                pieces[-1] = pieces[-1].rstrip() + mark
            self.data(" " if tag in _BLOCKS else "")
        elif tag in _BLOCKS or tag in _HEADINGS:
            self._end_passage()
            self._preformatted &= tag != "pre"
        del self._open[-1:]
        self._after_span = tag == "span"
        if table and tag == "table":
            self._end_row(table)
            _join_lines(table.block)
            self._end_table(self._tables.pop())

    def _end_table(self, table: _OpenTable) -> None:
        if table.within:
            outer, rows = self._tables[-1], table.block.rows
            texts = list(filter(None, rows[0][1])) if len(rows) == 1 else []
            if len(texts) == 1:  # It only sets a name beside a flag or a colour.
                outer.cells[-1].pieces.append(f" {texts[0]}")
                outer.in_cell = True
                return
            # The cell only lays out the page, so its text is a heading at most.
            self.page.append(Passage(table.block.line, _plain("".join(outer.cells.pop().pieces))))
        self.page.append(table.block)

    def data(self, text: str) -> None:
        self._after_span = False
        if not text or (self._open and self._open[-1][0]):
            return
        if self._tables and self._tables[-1].in_cell:
            self._tables[-1].cells[-1].pieces.append(text)
        elif self._text or not text.isspace():
            self._text_line = self._text_line if self._text else self.line
            self._text.append(text)

    def close(self) -> None:
        while self._tables:
            self.end("table")
        self._end_passage()

    def _end_passage(self) -> None:
        text = "".join(self._text)
        for number, line in enumerate(text.split("\n") if self._preformatted else [_plain(text)]):
            if line.strip():
                self.page.append(Passage(self._text_line + number, line, self._level))
        self._text, self._level = [], PARAGRAPH

    def _end_row(self, table: _OpenTable) -> None:
        cells, table.cells, table.in_cell = table.cells, [], False
        if not cells:
            return
        row = {at: text for at, (_, text) in table.hanging.items()}
        table.hanging = {at: (rows - 1, text) for at, (rows, text) in table.hanging.items() if rows > 1}
        headed, at = len(cells) > 1 and all(cell.heading for cell in cells), 0
        bold = []
        for cell in cells:
            text = self._shared[_cell_text(cell)]
            for step in range(cell.across):
                while at in row:
                    at += 1
                # A header stands over each column that it spans. Any other text counts once.
                row[at] = text if headed or not step else ""
                bold += [at] * (cell.bold and not step)
                if cell.down > 1:
                    table.hanging[at] = (cell.down - 1, row[at])
            if at > MAX_COLUMNS:
                break
        self._room -= len(row)
        if self._room < 0:
            raise _too_large()
        texts, rows = [row.get(at, "") for at in range(max(row) + 1)], table.block.rows
        if headed and table.headed and len(rows[-1][1]) == len(texts):
            pairs = zip(rows.pop()[1], texts, strict=True)
            texts = [" ".join(dict.fromkeys(pair)).strip()[:200] for pair in pairs]
        rows.append((table.line, texts))
        table.block.stress(bold)
        table.headed, table.line = headed, 0


def _span(text: str) -> int:
    return min(max(int(text), 1), MAX_COLUMNS) if text.isdecimal() and len(text) < 20 else 1


def _plain(text: str) -> str:
    return " ".join(text.replace(_BREAK, " ").split())


def _cell_text(cell: _Cell) -> str:
    """Names on lines of their own stay apart. Small print below a name is left out."""
    lines = list(filter(None, map(_plain, "".join(cell.pieces).split(_BREAK))))
    named = not cell.heading and all(line[0].isalpha() and not re.search(r"\d", line) for line in lines)
    if named and any(below and (tag, False) not in cell.styles[:9] for tag, below in cell.styles):
        del lines[1:]
    return (_BREAK if named else " ").join(lines)


def _join_lines(block: Block) -> None:
    """Make a team of a cell's lines, unless the lower one is a club: several share it, and it never changes."""
    cells = {tuple(cell.split(_BREAK)) for _, row in block.rows for cell in row if _BREAK in cell}
    above, below = {lines[0] for lines in cells}, {lines[-1] for lines in cells}
    clubs = len(cells) == len(above) > len(below) and not above & below
    for at, (line, row) in enumerate(block.rows if cells else ()):
        joined = [cell.partition(_BREAK)[0] if clubs else cell.replace(_BREAK, " / ") for cell in row]
        block.rows[at] = line, joined


def read_page(text: str) -> Page:
    # A bot that never reads a page shouldn't spend the memory.
    from lxml import etree

    if text.count("<") > MAX_TAGS or text.count("\n") > MAX_TAGS:
        raise _too_large()
    reader = _Reader()
    parser = etree.HTMLParser(target=reader, encoding="utf-8", no_network=True)  # type: ignore[arg-type]
    # The parser tells a target no positions, so it gets a line at a time.
    for reader.line, line in enumerate(lines_in(text), 1):
        parser.feed(line.encode(errors="replace"))
    parser.close()
    # The parser and the reader form a cycle, which mustn't hold on to the page.
    page, reader.page = reader.page, []
    return page


def _too_large() -> UserError:
    return UserError(
        "The page is too large: the limits are {limit} tags, lines or cells, and {depth} levels of nesting. "
        "Save the table with the games as CSV.",
        limit=MAX_TAGS,
        depth=MAX_DEPTH,
    )
