"""Tells which columns of JSON records hold players, and whether the records are games."""

import re
from collections.abc import Iterable
from itertools import chain, combinations, islice

from bot.formats.shapes.marks import NAMING, PLACING, PLAYED_WITH, WINNING, in_words
from bot.formats.sources.json.columns import Columns
from bot.formats.sources.json.ids import PEOPLE, SEATS, is_id, name_field
from bot.formats.sources.json.lists import POSITION, SAMPLE, Path
from bot.formats.tables.dates import looks_like_date
from bot.formats.tables.headers import meaning
from bot.formats.tables.rows.flags import worded_flags
from bot.formats.values import Role

Lists = list[list[str]]
WIDEST = 40
RANKED = re.compile(r"rank|plac|standing|finish|result|podium|platz|ergebnis", re.IGNORECASE)
SCORE = re.compile(r"\d+ ?[-:–/] ?\d+(?: ?\(\d+\))?")
_ENVELOPES = {"fields", "attributes", "data", "payload", "_source", "properties"}
_OUTCOMES = (Role.RESULT, Role.WINNER, Role.FIRST_SCORE, Role.SECOND_SCORE)


def header(path: Path) -> str:
    path = path[1:] if path[1:] and path[0] in _ENVELOPES else path
    return ".".join(key for key in path if key and not key.startswith(POSITION)).replace(".user.", ".")


def _are_names(cells: Iterable[str]) -> bool:
    sample = list(islice(filter(None, cells), 40))
    names = [cell for cell in sample if any(map(str.isalpha, cell)) and cell not in ("true", "false")]
    return 2 * len(names) > len(sample) and not looks_like_date(names[0])


def _name_cells(columns: Columns) -> dict[Path, list[str]]:
    return dict(islice(((path, cells) for path, cells in columns.cells.items() if _are_names(cells)), WIDEST))


def name_path(entries: Columns) -> Path | None:
    """The column that names the player of each entry."""
    named = [
        path
        for path, cells in _name_cells(entries).items()
        if not worded_flags(cells[:SAMPLE]) or _is_person(path)
    ]
    # A deck or a faction has a name too, but is only what somebody played with.
    named = [path for path in named if not _is_kit(path)] or named
    if key := name_field([header(path) for path in named]):
        return next(path for path in named if header(path) == key)
    return min(named, key=lambda path: (is_id(path[-1]), not _is_person(path)), default=None)


def _is_kit(path: Path) -> bool:
    """Whether the key is for what somebody played with, such as `deckName` or `colors`."""
    return any(
        PLAYED_WITH.search(word.removesuffix("s")) or PLAYED_WITH.search(word)
        for word in in_words(*path).split()
    )


def _is_person(path: Path) -> bool:
    said = in_words(*path)
    return bool(PEOPLE.search(said) or NAMING.search(said)) and "team" not in said


def teams_of(entries: Columns) -> Lists | None:
    """The players of each entry, if the entries are teams."""
    return next(iter(rosters(entries, least=1).values()), None)


def rosters(columns: Columns, least: int = 1) -> dict[Path, Lists]:
    """The columns that list different names in each record, the likeliest list of players first."""
    found = {path: lists for path, lists in columns.lists.items() if _are_names(chain.from_iterable(lists))}
    found = {path: lists for path, lists in found.items() if _is_person(path) or not _is_kit(path)}
    for path, (spans, entries) in columns.parts.items():
        name = name_path(entries)
        people = name and (_is_person(path) or (_is_person(name) and header(name) != "name"))
        if not people and (teams := teams_of(entries)):
            found[path] = [[player for at in span for player in teams[at]] for span in spans]
        elif name:
            found[path] = [[entries.cells[name][at] for at in span] for span in spans]
    fitting = [
        path
        for path, lists in found.items()
        if 2 * sum(len(set(names)) == len(names) >= least for names in lists) > len(lists)
    ]
    fitting.sort(
        key=lambda path: (
            not PEOPLE.search(header(path)),
            -sum(map(len, found[path])),
            path not in columns.parts,
        )
    )
    return {path: found[path] for path in fitting[:WIDEST]}


def _apart(first: Lists, second: Lists) -> bool:
    """Whether two columns draw on the same names, but hardly ever in the same record."""
    pairs = [(set(a), set(b)) for a, b in zip(first[:SAMPLE], second, strict=False) if any(a) and any(b)]
    ours, theirs = ({name for pair in pairs for name in pair[side]} for side in (0, 1))
    shared = 4 * len(ours & theirs) >= min(len(ours), len(theirs)) > 0
    return shared and 10 * sum(bool(a & b) for a, b in pairs) <= len(pairs)


def opposed(sides: dict[Path, Lists]) -> list[Path]:
    """The columns that hold players who meet those of another column."""
    found = []
    for first, second in combinations(sides, 2):
        meant = {meaning(header(path)).role for path in (first, second)}
        if meant in ({Role.FIRST, Role.SECOND}, {Role.WINNER, Role.LOSER}) or (
            _apart(sides[first], sides[second])
            and not any(_looks_on(a, b, sides) for a, b in ((first, second), (second, first)))
        ):
            found += [first, second]
    return list(dict.fromkeys(found))


def _looks_on(one: Path, many: Path, sides: dict[Path, Lists]) -> bool:
    """Whether one person beside a list of several is no side but a host, a referee or one of the other side."""
    if meaning(header(one)).role in SEATS or max(map(len, sides[one][:SAMPLE])) > 1:
        return False
    return 2 * sum(len(names) > 1 for names in sides[many][:SAMPLE]) > len(sides[many][:SAMPLE])


def seats_of(columns: Columns) -> dict[Path, Lists]:
    return {path: [[cell] for cell in cells] for path, cells in _name_cells(columns).items()}


def has_sides(columns: Columns) -> bool:
    """Whether the records name players who meet each other."""
    seats = seats_of(columns)
    # A list of players may name each one's last opponent.
    if columns.count > 3 and len(set(columns.cells.get(("name",), ()))) == columns.count:
        seats.pop(("name",), None)
    return bool(opposed(seats | rosters(columns)))


def has_verdicts(columns: Columns) -> bool:
    """Whether each record lists players whose entries say how they did."""
    parts = [columns.parts[path].entries for path in rosters(columns, least=2) if path in columns.parts]
    said = [in_words(header(path)) for entries in parts for path in entries.cells]
    return any(WINNING.search(words) or PLACING.search(words) for words in said)


def has_players(columns: Columns) -> bool:
    """Whether each record lists players, and something that could tell them apart."""
    for path, lists in rosters(columns, least=2).items():
        if len(set(chain.from_iterable(lists))) == sum(map(len, lists)) and len(lists) > 1:
            continue  # Nobody plays twice, so these are divisions or teams.
        entries = columns.parts[path].entries if path in columns.parts else Columns(0)
        if len(entries.cells) > 1 or entries.lists or entries.parts:
            return True
        if RANKED.search(header(path)) or len(columns.lists) > 1:
            return True
        if any(among(seat, lists) for seat in seats_of(columns).values()):
            return True
        if any(map(SCORE.match, (cells[0] for cells in columns.cells.values()))) or has_outcome(columns, 2):
            return True
    return False


def holds_own_games(outer: Columns, inner: Columns) -> bool:
    """Whether the games inside a match count by themselves, as a team match's boards do and its sets don't."""
    names = [
        {name for cells in _name_cells(columns).values() for name in cells} for columns in (outer, inner)
    ]
    return has_outcome(inner) and not (has_outcome(outer) and (names[0] & names[1]) - {""})


def has_outcome(columns: Columns, least: int = 1) -> bool:
    paths = (*columns.cells, *columns.lists, *columns.parts)
    return sum(meaning(header(path)).role in _OUTCOMES for path in paths) >= least


def among(few: Lists, all_: Lists) -> bool:
    pairs = [(a, b) for a, b in zip(few, all_, strict=True) if any(a)]
    return 10 * sum(set(a) <= set(b) for a, b in pairs) >= 7 * len(pairs) > 0
