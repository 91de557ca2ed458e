"""What kind of thing a cell holds."""

import re
from collections.abc import Callable, Sequence

from bot.formats.tables.cells import as_number, is_blank
from bot.formats.tables.dates import looks_like_date, looks_like_time
from bot.model.errors import UserError
from bot.results import Ambiguous, Dialect, NotPlayed, parse_cell, parse_line, spelling
from bot.results.names import RATING
from bot.results.reading import Mangled

PAIR = re.compile(r"(?<![\d.,])(\d{1,3}) ?[-:–] ?(\d{1,3})(?!\d)")
"""Two figures that face each other, as in a score."""
TOTO = frozenset("1x2")
"""The first side won, a draw, the second side won."""
_CROSSTABLE_CELL = re.compile(r"[-+=\d½](?:[^\W\d_]?[-+=\d½.,:/%() ])*[^\W\d_]?")
"""Figures and signs with a letter among them, such as “12w1”."""
_FLAGS = dict.fromkeys(["true", "yes", "y", "wahr", "ja", "oui", "sí", "✅", "✓", "✔"], "1")
_FLAGS |= dict.fromkeys(["false", "no", "n", "falsch", "nein", "non", "nee", "nej", "❌", "✗"], "0")
_BEATS = re.compile(rf"{spelling.BEATS}|(?:won|wins) (?:against|vs|over)")
_LOSES_TO = re.compile(rf"{spelling.LOSES_TO}|defeat|(?:lost|loses) (?:to|against|vs)")
_TWO_FIGURES = re.compile(r"[\[(]?(\d{1,3})(?: ?[x×] ?|,? )(\d{1,3})[\])]?")
_LISTED_SETS = re.compile(r"\[(?:[\[(]\d{1,3}, ?\d{1,3}[\])](?:, ?)?){1,9}\]")
_RECORD = re.compile(r"(.* (?:won|wins) )?([0-3])-([0-3])-(?:[01]|[23](?= draw))( draw)?", re.IGNORECASE)
"""The games won, lost and drawn in one match, as card players write them."""
_SLASHED = re.compile(r"(?!1/2$)\d{1,3} ?/ ?\d{1,3}(?:(?:, ?| )\d{1,2}/\d{1,2})*")
_BELOW_NOUGHT = re.compile(r"(?<=[2-9][-:])-1\b|(?<=[1-9]\d[-:])-1\b|(?<!\S)-1(?=[-:][1-9])")
_NO_DRAW = re.compile(
    r"break|offer|declin|refus|avoid|miss|abgelehnt|angebo|\b(?:no|not|near(?:ly)?|almost|kein|fast)\b",
    re.IGNORECASE,
)
"""Words that make a draw in a remark one that didn't happen."""
STRUCK = r"deleted|removed|cancell?ed|void(?:ed)?|annulled|undone|reverted|rejected"
TAKE_BACK = re.compile(
    rf"undo|revert|(?:match|game)[ _.]?(?:{STRUCK})|(?:delete|undo|void)[ _.]?(?:match|game)", re.IGNORECASE
)
"""An event in a log that cancels an earlier game."""
_OPEN = re.compile(
    rf"(?:{STRUCK})(?: \(.*\))?|declined|aborted|unfinished|tb[ac]|pending|scheduled|upcoming|ongoing"
    r"|in.?progress|not?.?start(?:ed)?|not yet played|to (?:play|be played)|p ?[-–] ?p|\? ?[-:] ?\?|\.\.\.|…"
    r"|geplant|niet gespeeld|uitgesteld|aplazad[oa]|pendiente|reporté",
    re.IGNORECASE,
)
_ABSENT = r"0 ?f|d|def|dft|default|ff?|dq"
_FORFEIT = re.compile(rf"(?:\d ?f|1|w) ?[-:] ?(?:{_ABSENT})|(?P<first>{_ABSENT}) ?[-:] ?(?:\d ?f|1|w)")
_DEFAULTED = re.compile(r"(?:(?P<first>1[-:]0)|0[-:]1) \(def(?:ault)?\.?\)")
FORFEITED = (
    r"(?:won |lost )?(?:by )?(?:forfeit(?:ed)?|walk ?over|w/o|w\.o\.?|no[ -]?show|kampflos|forfait|dq)"
)
_DECORATION = re.compile(rf" \((?:{FORFEITED}|scr)\)$", re.IGNORECASE)
SEED = re.compile(r"(?<=\S) \[\d\d?(?:/\d\d?)?\]$")
_MARK = re.compile(r"^\*+ ?| ?(?:\*+|\((?:w|win|won|winner)\)|[🏆👑])$", re.IGNORECASE)


def plain_result(cell: str) -> str:
    """A result that only tables have, as it would be typed: yes or no, “beat” between two names, “[3, 1]”."""
    word = cell.casefold()
    if figures := _TWO_FIGURES.fullmatch(word):
        return f"{figures[1]}:{figures[2]}"
    if _LISTED_SETS.fullmatch(word):
        return ", ".join(f"{own}:{theirs}" for own, theirs in re.findall(r"(\d+), ?(\d+)", word))
    if record := _RECORD.fullmatch(cell[:200]):
        return "draw" if record[4] else f"{record[1] or ''}{record[2]}:{record[3]}"
    if _OPEN.fullmatch(word):
        return "not played"
    if defaulted := _DEFAULTED.fullmatch(word):
        return "+:-" if defaulted["first"] else "-:+"
    if forfeit := _FORFEIT.fullmatch(word):
        return "-:+" if forfeit["first"] else "+:-"
    if _SLASHED.fullmatch(word):
        return word.replace("/", ":")
    if _BELOW_NOUGHT.search(word):  # A score of -1 is a program's way to write a walkover.
        return _BELOW_NOUGHT.sub("0", cell)
    return (
        "won" if _BEATS.fullmatch(word) else "lost" if _LOSES_TO.fullmatch(word) else _FLAGS.get(word, cell)
    )


def says_unplayed(cell: str) -> bool:
    return bool(_OPEN.fullmatch(cell) or spelling.POSTPONED.fullmatch(cell))


def number_list(cell: str) -> tuple[str, ...]:
    """The numbers in a cell that lists two or more and nothing else."""
    text = cell[:500].strip("[]()")
    parts = tuple(re.split(r" ?[,;|&+/:] ?| |(?<=\d)-", text.replace(" - ", "-")))
    return parts if len(parts) > 1 and all(map(is_number, parts)) else ()


def undecorated(name: str) -> str:
    """The name without a rating, a handicap or “(forfeit)” behind it."""
    return _DECORATION.sub("", RATING.sub("", name)) or name


def unmarked(name: str) -> str:
    """The name without a mark such as * or (W), which may point out the winner."""
    return _MARK.sub("", name) or name


def says_draw(remark: str) -> bool:
    return bool(spelling.DREW.search(remark)) and not _NO_DRAW.search(remark)


def mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    """Whether at least half of the cells that aren't blank pass the test."""
    said = {cell for cell in set(cells) if not is_blank(cell)}
    passing = set(filter(test, said))
    return bool(said) and 2 * sum(cell in passing for cell in cells) >= sum(cell in said for cell in cells)


def is_number(cell: str) -> bool:
    return as_number(cell) is not None


def is_result(cell: str) -> bool:
    try:
        parse_cell(cell, Dialect(), toto=cell.casefold() in ("x", "2"))
    except UserError as error:
        return isinstance(error, Ambiguous)
    return True


def is_value(cell: str) -> bool:
    """Whether a cell is a number, a date or a result in figures."""
    if not re.search(r"[\d½]", cell):
        return False
    return is_number(cell) or looks_like_date(cell) or is_result(cell)


def is_written_result(cell: str) -> bool:
    """Whether the cell is a result written out, such as 1-0. A single figure or letter could be anything."""
    if is_number(cell) or (len(cell) == 1 and cell.isalpha()) or re.match(r"\d{4}-", cell):
        return False
    return cell.casefold() not in _FLAGS and is_result(plain_result(cell))


def is_mangled(cell: str) -> bool:
    try:
        parse_cell(cell, Dialect(), toto=False)
    except UserError as error:
        return isinstance(error, Mangled)
    return False


def is_name(cell: str) -> bool:
    if not any(map(str.isalpha, cell)) or (len(cell) > 1 and cell.casefold() in _FLAGS):
        return False
    if _CROSSTABLE_CELL.fullmatch(cell):
        return False
    return not (any(map(str.isdecimal, cell)) and (is_value(cell) or looks_like_time(cell)))


def may_be_name(cell: str) -> bool:
    return is_name(cell) or not (cell.casefold() in _FLAGS or is_value(cell))


def is_game(cell: str) -> bool:
    try:
        parse_line(cell, Dialect(), lambda _: False, authored=False)
    except UserError as error:
        return isinstance(error, Ambiguous | NotPlayed)
    return True
