"""Tables that hold different games of one competition, such as its divisions or seasons, are read as one."""

import re
from array import array
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from heapq import merge
from itertools import chain, combinations, pairwise

from bot.formats.compact import Problems
from bot.formats.record import names_in
from bot.formats.shapes.marks import in_words
from bot.formats.tables.grid import listed
from bot.formats.values import FileGame, Problem, Reading, Role, in_table
from bot.locales import Text
from bot.model.errors import excerpt
from bot.model.packed import Packed, field_of
from bot.model.player import name_key
from bot.results.days import MONTH

_COUNTING = re.compile(
    rf"\d+(?:st|nd|rd|th)?|\b(?:{MONTH}|[a-z]|[ivx]+|spring|summer|autumn|fall|winter|frühling|sommer|herbst"
    r"|current|archived?|old|new|past|previous|legacy)\b"
)
"""What tells the parts of a series apart."""
_PART = re.compile(
    r"\b(?:div|divisions?|groups?|gruppe|grupo|pools?|box|seasons?|saison|temporada|weeks?|rounds?|runde|spieltag"
    r"|jornada|tournaments?|turnier|cup|open|play ?offs?|knock ?out|\w*finals?|(?:hin|rück)runde|archived?)\b"
)
_UNNAMED = re.compile(
    r"(?:sheet|tabelle(?:nblatt)?|blatt|hoja|feuil(?:le)?|foglio|blad|planilha|лист)? ?\d\d?"
)
_GAMES = re.compile(r"games|matches|results|spiele|partien|ergebnisse")
_MOST_COMPARED = 1_000_000
"""Each table is compared with each other, so the number of tables times that of the games is limited."""
_WORD = re.compile(r"[^\s&/+,-]+")
_UNDECIDING = {Role.IGNORE, Role.DATE, Role.TIME, Role.EVENT, Role.SEASON, Role.ROUND, Role.GAME}


class _Part:
    """One table's games, and what is needed to compare them with another's."""

    def __init__(self, name: str, reading: Reading) -> None:
        self.name, self.reading, self.games = name, reading, reading.games
        self._keys: dict[tuple[bool, bool], Sequence[int]] = {}
        self.first, self.last = self.games[0].day, self.games[-1].day
        self.scored = any(result.scores for result in field_of(self.games, "result"))
        self.layout = {
            column.header.casefold() for column in reading.columns if column.role not in _UNDECIDING
        }
        sides = Counter(len(side) > 1 for sides in field_of(self.games, "sides") for side in sides)
        self.team_share = sides[True] / sides.total()

    @cached_property
    def players(self) -> set[str]:
        return set(map(name_key, set(names_in(self.games))))

    def keys(self, other: "_Part", scored: bool = True) -> Sequence[int]:
        """A number for each game, made of what both tables say about their games."""
        known = bool(self.first and other.first), scored and self.scored and other.scored
        if known not in self._keys:
            self._keys[known] = array("q", (_key(game, *known) for game in self.games))
        return self._keys[known]


def _key(game: FileGame, dated: bool, scored: bool) -> int:
    # One table may keep “Ida-Jon” whole where the other has a team.
    sides = (frozenset(_WORD.findall(name_key(" ".join(side)))) for side in game.sides)
    scores = sorted(game.result.scores or ()) if scored else ()
    return hash((dated and game.day, frozenset(zip(sides, game.result.places, strict=True)), *scores))


def as_one(readings: Mapping[str, Reading]) -> Reading | None:
    """The games of all the tables, without those that repeat another. None if they may be different leagues."""
    if len(readings) * sum(len(reading.games) for reading in readings.values()) > _MOST_COMPARED:
        return None
    parts = [_Part(name, reading) for name, reading in readings.items()]
    kept: list[_Part] = []
    for part in sorted(parts, key=lambda part: (-len(part.games), not part.first, not part.scored)):
        if not any(_repeats(part, other) for other in kept):
            kept.append(part)
    if not all(_belong_together(*pair) for pair in combinations(kept, 2)):
        return None
    notes = []
    if repeated := [excerpt(part.name) for part in parts if part not in kept]:
        notes.append(
            Text("I passed over {names}, whose games are in another table too.", names=listed(repeated))
        )
    if len(kept) == 1:
        return replace(kept[0].reading, notes=[*notes, *kept[0].reading.notes])
    return _joined(_oldest_first([part for part in parts if part in kept]), notes)


def stem(name: str) -> str:
    """A table's name without its number, letter, month or season."""
    return " ".join(_COUNTING.sub(" ", in_words(name)).split())


def _in_series(one: _Part, other: _Part) -> bool:
    """Whether the names say that the tables are parts of one whole. “Sheet2” says nothing."""
    words = [in_words(part.name) for part in (one, other)]
    if any(map(_UNNAMED.fullmatch, words)):
        return False
    if stem(one.name) == stem(other.name):
        return True
    counted = [bool(_PART.search(own)) or not stem(own) for own in words]
    plain = any(counted) and any(map(_GAMES.fullmatch, words))
    return plain or (all(counted) and not _differ_in_subject(*words))


def _differ_in_subject(*names: str) -> bool:
    """Whether each name has a word of its own beside a counted part, as “Chess season 1” and “Darts season 1” do."""
    one, other = (set(_PART.sub(" ", stem(name)).split()) for name in names)
    return bool(one - other and other - one) and _PART.findall(names[0]) == _PART.findall(names[1])


def _are_apart(one: _Part, other: _Part) -> bool:
    """Whether one table's last game is before the other's first."""
    if not (one.first and one.last and other.first and other.last):
        return False
    return one.last < other.first or other.last < one.first


def _shared(one: _Part, other: _Part) -> float:
    """The share of the smaller table's games that are in the other too."""
    if _are_apart(one, other):
        return 0
    # One table may give the sets and the other the points.
    if len(one.games) == len(other.games) > 9 and Counter(one.keys(other, False)) == Counter(
        other.keys(one, False)
    ):
        return 1
    both = Counter(one.keys(other)) & Counter(other.keys(one))
    return both.total() / min(len(one.games), len(other.games))


def _repeats(part: _Part, whole: _Part) -> bool:
    if _shared(part, whole) < 1:
        return _sums_up(part, whole)
    if part.first and whole.first:
        return True
    # Without days, the same few players have the same results in every season.
    own, all_ = ("".join(f"{key}," for key in keys) for keys in (part.keys(whole), whole.keys(part)))
    if (len(part.games) > 4 and own in all_) or len(part.games) == len(whole.games) > 9:
        return True
    return not _in_series(part, whole) and ((part.scored and whole.scored) or _is_one_players(part, whole))


def _is_one_players(part: _Part, whole: _Part) -> bool:
    """Whether the table has all the games of one player in the other, and no more."""
    own, all_ = Counter(names_in(part.games)), Counter(names_in(whole.games))
    return any(count == len(part.games) == all_[name] > 4 for name, count in own.items())


def _sums_up(part: _Part, whole: _Part) -> bool:
    """Whether each score counts how often two sides beat each other in the other table."""
    if part.first or not part.scored or len(part.games) < 3 or not part.players <= whole.players:
        return False
    pairs = ((g.sides, g.result.places) for g in whole.games if len(g.sides) == 2)
    wins = Counter[object](
        sides if one < other else sides[::-1] for sides, (one, other) in pairs if one != other
    )
    return all(game.result.scores == (wins[game.sides], wins[game.sides[::-1]]) for game in part.games)


def _belong_together(one: _Part, other: _Part) -> bool:
    if abs(one.team_share - other.team_share) > 0.7:
        return False
    series, dated = _in_series(one, other), bool(one.first and other.first)
    # A copy that was corrected or continued would count its games twice.
    if dated and _shared(one, other) > 0.2:
        return False
    if not dated and _follow_each_other(one, other):
        return False
    strangers = 4 * len(one.players & other.players) <= min(len(one.players), len(other.players))
    alike = one.layout == other.layout or all(_is_grid(part) for part in (one, other))
    apart = _are_apart(one, other) or (dated and (one.last == other.first or other.last == one.first))
    if series:
        return alike or not strangers or apart
    # A row or two may be an example.
    return alike and (strangers or apart) and min(len(one.games), len(other.games)) > 3


def _follow_each_other(one: _Part, other: _Part) -> bool:
    """Whether much of one table stands in the other in the same order, which is no chance."""
    if one.players.isdisjoint(other.players):
        return False
    ours, theirs = (set(pairwise(pairwise(a.keys(b, False)))) for a, b in ((one, other), (other, one)))
    return 3 * len(ours & theirs) > min(len(ours), len(theirs)) > 2 and len(one.players) > 3


def _is_grid(part: _Part) -> bool:
    """Whether the table is a crosstable, whose headers are its own players or rounds."""
    roles = Counter(column.role for column in part.reading.columns)
    return roles[Role.RESULT] > 2 and roles[Role.PLAYER] > 0


def _oldest_first(parts: list[_Part]) -> list[_Part]:
    """Tables whose numbers count down, as in “2025” and “2024”, have the newest first."""
    numbers = [[int(n) for n in re.findall(r"\d{1,9}", part.name[:100])] for part in parts]
    return parts[::-1] if all(numbers) and all(a > b for a, b in pairwise(numbers)) else parts


def _joined(parts: Sequence[_Part], notes: list[Text]) -> Reading:
    names = listed([excerpt(part.name) for part in parts])
    notes = [Text("These hold different games, so I read them all: {names}.", names=names), *notes]
    shared = set.intersection(*(set(map(str, part.reading.notes)) for part in parts))
    common = [note for note in parts[0].reading.notes if str(note) in shared]
    own = [
        in_table(part.name, note) for part in parts for note in part.reading.notes if str(note) not in shared
    ]
    notes += [*common, *own[:10]]
    day = next(filter(None, (part.first for part in parts)), None)
    runs: list[Iterator[FileGame]] = []
    for part in parts:
        runs.append(_labelled(part, day))
        if day and not part.first:
            note = Text("The games have no date, so they got that of the games next to them.")
            notes.append(in_table(part.name, note))
        day = part.last or day
    problems = (
        Problem(line, in_table(part.name, cause)) for part in parts for line, cause in part.reading.problems
    )
    return replace(
        max(parts, key=lambda part: len(part.games)).reading,
        games=Packed(FileGame, merge(*runs, key=lambda game: game.day or date.min)),
        unplayed=list(chain.from_iterable(part.reading.unplayed for part in parts)),
        problems=Problems(problems),
        notes=notes,
    )


def _labelled(part: _Part, day: date | None) -> Iterator[FileGame]:
    return (game._replace(day=game.day or day, table=part.name) for game in part.games)
