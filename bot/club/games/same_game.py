"""The one rule for "is this the same game?", behind reports, lists, files and the sites.

A new telling of a game resembles a stored one when their sides are the same, their days fit, and
nothing that both of them say tells them apart. Only people know whether it was a rematch, so every
door shows what it found and offers one tap to say so. `lookalikes.py` applies this rule to the store.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from bot.model import position
from bot.model.game import Game, Status
from bot.model.player import name_key


class Telling(NamedTuple):
    """A game as one report, one line or one site tells it."""

    game: Game
    dated: bool = True
    """Somebody gave its day. Otherwise it may have been played on the day before."""
    from_site: bool = False
    event: str | None = None
    for_fixture: bool = False
    in_file: bool = False


class Twin(NamedTuple):
    """A stored game that a telling resembles."""

    game: Game
    agrees: bool
    """The telling has its result. Otherwise it contradicts the game."""
    amended: bool = False
    """The telling has the game as it was before an organiser amended it."""
    part: bool = False
    """The stored game is a whole series, and the telling may be one of its games."""


class StoredForm(NamedTuple):
    """A stored game as it is, or as it once was."""

    stored: Game
    told: Telling
    amended: bool
    guessed: bool
    """Another player has a seat in it, who may or may not be the same person."""

    @property
    def stands(self) -> bool:
        """It says what counts for these very players, so another result contradicts it."""
        return not (self.amended or self.guessed or self.stored.status is Status.VOID)


def meeting_of(game: Game) -> Hashable:
    return frozenset(map(frozenset, game.sides))


def _outcome(game: Game) -> Hashable:
    return frozenset(zip(map(frozenset, game.sides), game.result.places, strict=True)), game.result.kind


def agree(one: Game, two: Game) -> bool:
    """Whether two games have the same sides and result. A missing score fits any."""
    result = one.result_in_order_of(two)
    if result is None or (result.places, result.kind) != (two.result.places, two.result.kind):
        return False
    return result.scores is None or two.result.scores is None or result.scores == two.result.scores


def _days_fit(new: Telling, old: Telling) -> bool:
    gap = position.ordinal(old.game.position) - position.ordinal(new.game.position)
    # A site dates a game by its end, and people by its start, each in their own time zone.
    loose = new.from_site or old.from_site or not (new if gap < 0 else old).dated
    return gap == 0 or (abs(gap) == 1 and loose)


def _told_apart(new: Telling, form: StoredForm) -> bool:
    old = form.told
    # Whoever reports a game between the sides of an open fixture is asked whether it is a friendly.
    friendly = not old.in_file and old.game.round is None
    # A PGN's round "3.1" is board 1 of round 3.
    said = [[round and round.partition(".")[0] for round in (new.game.round, old.game.round)]]
    # A file needn't call a season or an event what the club calls it.
    if new.in_file == old.in_file:
        said.append([new.event, old.event])
    return (
        (new.from_site and old.from_site and not old.game.whole)
        or (new.for_fixture and friendly)
        or any(one and two and name_key(one) != name_key(two) for one, two in said)
    )


_SEARCHES = [
    (guessed, agreeing, same_day)
    for guessed, agreeing in ((False, True), (True, True), (False, False))
    for same_day in (True, False)
]
"""The surest kind of match comes first, so that a doubtful one takes no stored game away from it."""


class StoredGames:
    """The stored games that some tellings may resemble."""

    def __init__(self, forms: Iterable[StoredForm], undated: Collection[int]) -> None:
        """The games numbered in `undated` fit a telling without a date, however long ago they were."""
        self._index: dict[Hashable, dict[StoredForm, None]] = defaultdict(dict)
        self._entries: dict[int, list[tuple[Hashable, StoredForm]]] = defaultdict(list)
        order = (Status.COUNTED, Status.PENDING, Status.VOID)
        self._any_amended = False
        for form in sorted(forms, key=lambda form: (order.index(form.stored.status), form.amended)):
            self._any_amended |= form.amended
            game = form.told.game
            days = [position.ordinal(game.position), *([None] if game.number in undated else [])]
            for key in product([_outcome(game), *([meeting_of(game)] if form.stands else [])], days):
                self._index[key][form] = None
                self._entries[game.number].append((key, form))

    def _twins(self, new: Telling, guessed: bool, agreeing: bool, same_day: bool) -> Iterator[Twin]:
        day = position.ordinal(new.game.position)
        other_days = [day - 1, day + 1, *([] if new.dated else [None])]
        what = _outcome(new.game) if agreeing else meeting_of(new.game)
        for when in [day] if same_day else other_days:
            for form in self._index.get((what, when), ()):
                fits = form.guessed == guessed and (when is None or _days_fit(new, form.told))
                if fits and agree(new.game, form.told.game) == agreeing and not _told_apart(new, form):
                    yield Twin(form.stored, agreeing, form.amended)

    def resembling(self, new: Telling) -> list[Twin]:
        """The likeliest first: one that agrees, then one that still waits, then the nearest in time."""
        found: dict[int, Twin] = {}
        for guessed, agreeing, same_day in _SEARCHES:
            for twin in self._twins(new, guessed, agreeing, same_day):
                found.setdefault(twin.game.number, twin)
        order = (Status.PENDING, Status.COUNTED, Status.VOID)
        return sorted(
            found.values(),
            key=lambda twin: (
                not twin.agrees,
                order.index(twin.game.status),
                abs(twin.game.position - new.game.position),
            ),
        )

    def pair_up(self, tellings: Mapping[int, Telling]) -> dict[int, Twin]:
        """Gives each stored game to one telling at most, so that a line which stands twice is a rematch."""
        found: dict[int, Twin] = {}
        # A line that has a game as it is now comes before one that has it as it was.
        passes = (False, True) if self._any_amended else (True,)
        for search, as_it_was in product(_SEARCHES, passes):
            for line, new in tellings.items():
                if not self._entries:
                    break
                twins = (one for one in self._twins(new, *search) if as_it_was or not one.amended)
                if line not in found and (twin := next(twins, None)):
                    found[line] = twin
                    self.drop([twin.game.number])
        return dict(sorted(found.items()))

    def drop(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            for key, form in self._entries.pop(number, ()):
                self._index[key].pop(form, None)
