"""The one rule for "is this the same game?", behind reports, lists, files and the sites.

A new telling of a game resembles a stored one when their sides are the same, their days fit, and
nothing that both of them say tells them apart. Only people know whether it was a rematch, so every
door shows what it found and offers one tap to say so. `lookalikes.py` applies this rule to the store.
"""

from collections import defaultdict
from collections.abc import Collection, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress, product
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


def _labels(told: Telling, with_event: bool) -> tuple[str | None, str | None]:
    """The round and the event, as they are compared."""
    # A PGN's round "3.1" is board 1 of round 3.
    round, event = (told.game.round or "").partition(".")[0], with_event and told.event
    return name_key(round) if round else None, name_key(event) if event else None


def _told_apart(new: Telling, form: StoredForm) -> bool:
    old = form.told
    # Whoever reports a game between the sides of an open fixture is asked whether it is a friendly.
    friendly = not old.in_file and old.game.round is None
    # A file needn't call a season or an event what the club calls it.
    said = zip(*(_labels(one, new.in_file == old.in_file) for one in (new, old)), strict=True)
    return (
        (new.from_site and old.from_site and not old.game.whole)
        or (new.for_fixture and friendly)
        or any(None not in (one, two) and one != two for one, two in said)
    )


def _details(told: Telling, with_event: bool, with_score: bool) -> tuple[Hashable, ...]:
    """What two tellings must say alike, unless one of them doesn't say it."""
    sides, scores = told.game.sides, told.game.result.scores if with_score else None
    score = None if scores is None else frozenset(zip(map(frozenset, sides), scores, strict=True))
    return *_labels(told, with_event), score


def _kind(form: StoredForm) -> Hashable:
    """All that the rule asks of a stored game besides its sides, outcome, day and details."""
    told, game = form.told, form.told.game
    return (
        form.guessed,
        form.amended,
        told.dated,
        told.from_site,
        told.in_file,
        game.whole,
        game.round is None,
    )


class _Pile:
    """Many stored games that differ only in their details, sorted so that no telling has to try each."""

    def __init__(self, forms: Sequence[StoredForm], free: Container[int]) -> None:
        self.places: list[int] = []
        self._forms, self._free = forms, free
        self._queues: dict[Hashable, dict[Hashable, list[int]]] = {}

    def firsts(self, new: Telling, with_score: bool) -> Iterator[int]:
        """For each way in which details can fit this telling's, the place of the first game that is free."""
        details = _details(new, new.in_file == self._forms[self.places[0]].told.in_file, with_score)
        asked = tuple(one is not None for one in details)
        if asked not in self._queues:
            queues = self._queues[asked] = defaultdict(list)
            for place in reversed(self.places):
                queues[tuple(compress(_details(self._forms[place].told, True, True), asked))].append(place)
        for said in product(*((one, None) for one in compress(details, asked))):
            queue = self._queues[asked].get(said, [])
            while queue and self._forms[queue[-1]].stored.number not in self._free:
                queue.pop()
            yield from queue[-1:]


FEW = 8
"""So many games with the same sides and day are simply tried in turn."""
_SEARCHES = [
    (guessed, agreeing, same_day)
    for guessed, agreeing in ((False, True), (True, True), (False, False))
    for same_day in (True, False)
]
"""The surest kind of match comes first, so that a doubtful one takes no stored game away from it."""


class StoredGames:
    """The stored games that some tellings may resemble."""

    def __init__(self, forms: Iterable[StoredForm], undated: Mapping[int, Collection[int]]) -> None:
        """`undated` has, by a game's number, the days whose tellings without a date fit it from afar."""
        order = (Status.COUNTED, Status.PENDING, Status.VOID)
        self._forms = sorted(forms, key=lambda form: (order.index(form.stored.status), form.amended))
        self._free = {form.stored.number for form in self._forms}
        self._any_amended = any(form.amended for form in self._forms)
        self._index: dict[Hashable, list[int]] = defaultdict(list)
        self._piles: dict[Hashable, dict[Hashable, _Pile]] = {}
        for place, form in enumerate(self._forms):
            game = form.told.game
            days = [
                (position.ordinal(game.position), False),
                *((day, True) for day in undated.get(game.number, ())),
            ]
            for key in product([_outcome(game), *([meeting_of(game)] if form.stands else [])], days):
                self._index[key].append(place)

    def _firsts(self, key: Hashable, new: Telling, with_score: bool) -> list[int]:
        """A few places under this key, among which is that of the first free game that fits the telling."""
        if key not in self._piles:
            piles = self._piles[key] = defaultdict(partial(_Pile, self._forms, self._free))
            for place in self._index[key]:
                piles[_kind(self._forms[place])].places.append(place)
        return sorted(place for pile in self._piles[key].values() for place in pile.firsts(new, with_score))

    def _twins(
        self, new: Telling, guessed: bool, agreeing: bool, same_day: bool, every: bool = True
    ) -> Iterator[Twin]:
        """Without `every`, later twins may be missing, and the surer searches must have found nothing."""
        day = position.ordinal(new.game.position)
        other_days = [(day - 1, False), (day + 1, False), *([] if new.dated else [(day, True)])]
        what = _outcome(new.game) if agreeing else meeting_of(new.game)
        for when, afar in [(day, False)] if same_day else other_days:
            places = self._index.get(key := (what, (when, afar)), [])
            if not every and len(places) > FEW:
                places = self._firsts(key, new, agreeing)
            for form in map(self._forms.__getitem__, places):
                if form.stored.number not in self._free:
                    continue
                fits = form.guessed == guessed and (afar or _days_fit(new, form.told))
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
                if not self._free:
                    break
                twins = (
                    one for one in self._twins(new, *search, every=False) if as_it_was or not one.amended
                )
                if line not in found and (twin := next(twins, None)):
                    found[line] = twin
                    self.drop([twin.game.number])
        return dict(sorted(found.items()))

    def drop(self, numbers: Iterable[int]) -> None:
        self._free.difference_update(numbers)
