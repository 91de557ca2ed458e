"""From a file's text to its tables, whatever kind of text it is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from bot.formats.sources.aligned import read_aligned
from bot.formats.sources.foreign import refuse_by_text
from bot.formats.sources.html import has_html_table, is_html, read_page
from bot.formats.sources.json.cells import rows_with_lists
from bot.formats.sources.json.tables import json_tables
from bot.formats.sources.json.text import as_text, is_json, parse
from bot.formats.sources.labelled import read_blocks, read_labelled
from bot.formats.sources.lines import MAX_LINES, are_games, table_of_lines
from bot.formats.sources.markdown import has_markdown_table, read_markdown
from bot.formats.sources.pages import Page, Passage, page_tables
from bot.formats.sources.placed import begins_placed, read_placed
from bot.formats.tables.delimited import delimiter_of, is_headed, read_delimited
from bot.formats.tables.grid import MAX_COLUMNS, Grid, Table, gather
from bot.formats.tables.reader import read_grid
from bot.formats.text import lines_in
from bot.formats.values import CloseReadings, ReadOptions
from bot.model.errors import UserError

_HEAD = 65_536
_ROWS = 60
_FENCE = re.compile(r"(\s*+)```\w*+")
_COMMENTS = re.compile(r"(?:\s*+//.*+\n){1,20}")
_RESULT = re.compile(r"[\d½/.]{1,4} ?[-:–] ?[\d½/.]{1,4}")


def tables_in(text: str, options: ReadOptions) -> Iterator[Table]:
    """Yield the text's tables. If the caller lets go of the text first, it is freed as soon as it is parsed."""
    if "\0" in text:
        raise unreadable()
    text = _unwrapped(text)
    if not is_json(text):
        yield from _in_text(text, options)
        return
    document = parse(text)
    del text
    if sentences := _sentences(document):
        yield table_of_lines(sentences, options)
    else:
        yield from json_tables(document, options.max_rows)


def _in_text(text: str, options: ReadOptions) -> list[Table]:
    head = text[:_HEAD]
    if has_markdown_table(text) or (not is_html(head) and not is_headed(head) and has_html_table(text)):
        return _on_page(read_markdown(text), options)
    if is_html(head):
        return _on_page(read_page(text), options)
    if tables := _with_lists_of_players(text, options):
        return tables
    if not is_headed(head):
        refuse_by_text(head)
        if grid := read_blocks(text, options.max_rows):
            return [Table("", grid)]
        if begins_placed(_lines(head)) and (placed := read_placed(_lines(text), options.max_rows)):
            return [placed]
        if "**" in head and are_games(marked := _passages(read_markdown(head))):
            return [table_of_lines(marked if len(text) <= _HEAD else _passages(read_markdown(text)), options)]
        if are_games(_lines(head)) and not _is_table(head, options):
            return [table_of_lines(_lines(text), options)]
        if grid := read_labelled(text, options.max_rows):
            return [Table("", grid)]
        if delimiter_of(head) is None and (
            grid := _colon_separated(text, options.max_rows) or read_aligned(text, options.max_rows)
        ):
            return [Table("", grid)]
    return [Table("", read_delimited(text, options.max_rows))]


def _with_lists_of_players(text: str, options: ReadOptions) -> list[Table]:
    """A table with a row for each player, if a database's export has each game's players in one cell."""
    with suppress(UserError):
        if records := rows_with_lists(text, options.max_rows):
            tables = json_tables(records, options.max_rows)
            return [table for table in tables if table.grid.rows and "player" in table.grid.rows[0]]
    return []


def unreadable() -> UserError:
    return UserError("I can't read this file as a table. Save it as CSV or xlsx.")


def _unwrapped(text: str) -> str:
    """The text without a code fence around it, or comments above JSON. Its lines keep their numbers."""
    if (fence := _FENCE.match(text)) and text.count("```") == 2 and text.rstrip().endswith("```"):
        text = fence[1] + text[fence.end() : text.rindex("```")]
    if (comments := _COMMENTS.match(text)) and is_json(rest := text[comments.end() :]):
        return "\n" * comments[0].count("\n") + rest
    return text


def _is_table(head: str, options: ReadOptions) -> bool:
    """Whether lines that could be sentences have a result in a cell of its own, and make sense as a table."""
    try:
        grid = read_delimited("\n".join(head.splitlines()[:_ROWS]), _ROWS)
    except UserError:
        return False
    (width, alike), *_ = Counter(map(len, grid.rows)).most_common(1) or [(0, 0)]
    rows = [row for row in grid.rows if len(row) == width]
    results = [at for at in range(width) if 2 * sum(bool(_RESULT.fullmatch(r[at])) for r in rows) > len(rows)]
    if width < 3 or alike < 0.8 * len(grid.rows) or not results:
        return False
    # In a sentence, only sets follow the first score.
    if width - results[0] > len(results) and ", " not in head:
        return True
    reading = read_grid(grid, options)
    return bool(reading.games) or (isinstance(reading.obstacle, CloseReadings) and results[0] > 1)


def _colon_separated(text: str, max_rows: int) -> Grid | None:
    """The table, if all lines have as many colons and none of them is in a time or a sentence."""
    head = [line.text.split(":") for line in _lines(text[:_HEAD])[:_ROWS]]
    if len(head) < 2 or len(set(map(len, head))) > 1 or len(head[0]) < 3:
        return None
    if any(re.search(r"\S \d|\d \S|\dT\d", cell.strip()) for row in head for cell in row):
        return None
    rows = enumerate((line.split(":", MAX_COLUMNS) for line in lines_in(text)), 1)
    return gather(rows, str.strip, max_rows)


def _sentences(document: object) -> list[Passage]:
    """The games of a JSON list of texts, alone or under the only key."""
    if isinstance(document, dict) and len(document) == 1:
        (document,) = document.values()
    if not isinstance(document, list) or not all(isinstance(entry, str) for entry in document):
        return []
    passages = [Passage(n, as_text(entry)) for n, entry in enumerate(document[: MAX_LINES + 1], 1)]
    return passages if are_games(passages) else []


def _lines(text: str) -> list[Passage]:
    lines = (Passage(n, line.rstrip()) for n, line in enumerate(lines_in(text), 1))
    return list(islice((line for line in lines if line.text), MAX_LINES + 1))


def _passages(page: Page) -> Sequence[Passage]:
    return [item for item in page if isinstance(item, Passage) and item.text]


def _on_page(page: Page, options: ReadOptions) -> list[Table]:
    """A page's tables. Its text is one more, if that is a list of games."""
    tables, passages = page_tables(page, options.max_rows), _passages(page)
    if placed := read_placed(passages, options.max_rows):
        tables.append(placed._replace(name="Text" if tables else ""))
    elif are_games(passages):
        tables.append(table_of_lines(passages, options)._replace(name="Text" if tables else ""))
    elif not tables:
        text = "\n".join(passage.text for passage in passages if "  " in passage.text)
        if not (grid := read_aligned(text, options.max_rows)):
            raise UserError(
                "The page has no table and no list of games. If a script fills it in, copy the table from "
                "your browser into a spreadsheet."
            )
        lines = [passage.line for passage in passages if "  " in passage.text]
        tables.append(Table("", grid._replace(lines=[lines[min(at, len(lines)) - 1] for at in grid.lines])))
    return tables
