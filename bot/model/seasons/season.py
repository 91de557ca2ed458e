"""A season: a competition inside a league, with entrants, fixtures and a table."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from bot.model.result import Result
from bot.model.seasons.conduct import Conduct
from bot.model.seasons.rules import SeasonRules

Seating = tuple[int | None, int | None]
"""The two players on a board. None is an empty seat."""


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player or a fixed team in a season."""

    season: int
    id: int
    players: tuple[int, ...]
    """In a season on boards, the squad in board order. The first is the captain."""
    name: str | None = None
    """A team's name. A single player has none."""
    division: int = 0
    """Division 1 is the highest. It is 0 until the entrant is given one."""
    seed: int = 0
    """The entrant's number inside the division, from 1 for the highest rating."""
    rating: float = 0.0
    """The rating at the time of seeding."""
    first_round: int = 1
    """The round from which they play. It is later than 1 after a late entry."""
    withdrawn: bool = False
    byes: tuple[int, ...] = ()
    """The rounds for which they were granted a half-point bye."""


class Offer(StrEnum):
    """What a player who came without a team is ready for."""

    ANY_TEAM = "any_team"
    SUBSTITUTE = "substitute"


@dataclass(frozen=True, slots=True)
class Attendance:
    """Whether and when one player can play in a season. Most players need no such record."""

    season: int
    player: int
    offer: Offer | None = None
    """Set while they wait for the draft or belong to the pool of substitutes."""
    joined: int = 0
    """When they made that offer, as a number that is counted together with the entrants' ids."""
    away: tuple[int, ...] = ()
    """The rounds that they have marked as away."""


@dataclass(frozen=True, slots=True)
class Vacancy:
    """A team's empty seat on a board, for as long as the pool is asked for it."""

    fixture: int
    entrant: int
    season: int
    ceiling: int | None
    """The highest rating that may take it. None once any will do."""
    widens: int
    """The Unix time from which any rating will do."""


class Tie(NamedTuple):
    """A fixture as the pairing and the table see it. `first` has White or plays at home."""

    round: int
    board: int
    """The tie's number in its round, from 1."""
    first: int
    second: int | None
    """None for a bye, whose `result.scores` is (1.0,) for a full one and (0.5,) for a half."""
    result: Result | None = None
    """None while the tie is open."""
    annulled: bool = False
    advances: int | None = None
    """The entrant who goes on in a bracket by an organiser's ruling, whatever the result."""
    players: Seating | None = None
    """Who plays for `first` and for `second`, if this is one board of a match."""
    boards: "tuple[Tie, ...]" = ()
    """A match's boards, from the top. Once all are settled, `result.scores` holds the board points."""


class StepKind(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    CHALLENGE = "challenge"
    RESULT = "result"
    """A challenge was first settled. Whatever result it has later takes effect here."""
    WARNING = "warning"
    CLOCK = "clock"
    """A warning has run out."""
    REOPENING = "reopening"


@dataclass(frozen=True, slots=True)
class LadderStep:
    """Something that happened on a ladder. It holds no result and no place, since those are replayed."""

    season: int
    number: int
    time: int
    kind: StepKind
    key: int
    """The entrant, or the challenge's number."""


class Division(NamedTuple):
    """All that a format needs to pair and rank one division."""

    rules: SeasonRules
    entrants: tuple[Entrant, ...]
    """In the order of their seeds."""
    ties: tuple[Tie, ...] = ()
    """Every tie that was published."""
    absent: frozenset[int] = frozenset()
    """The entrants who can't play in the round to be paired. A Swiss leaves them out."""
    steps: tuple[LadderStep, ...] = ()
    """What has happened on a ladder, in order."""

    @property
    def starters(self) -> list[int]:
        """The entrants who were there from round 1, in the order of their seeds."""
        return [entrant.id for entrant in self.entrants if entrant.first_round == 1]


@dataclass(frozen=True, slots=True)
class Standing:
    """A row of a division's table."""

    entrant: int
    rank: int
    """Entrants share a rank if their points and all their tie-breaks are equal."""
    points: float
    wins: int
    draws: int
    losses: int
    tie_breaks: tuple[float, ...] = ()
    performance: float | None = None
    byes: int = 0
    half_byes: int = 0
    """Byes are no wins or draws, except in a table that an earlier release archived."""


class Phase(StrEnum):
    ENTRY = "entry"
    RUNNING = "running"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Closing:
    """What closing a season changed, so that reopening can change it back."""

    annulled: tuple[int, ...] = ()
    published: int | None = None
    """The position of the league's latest rating list before the closing."""
    podium: tuple[int, int] | None = None
    """The channel and message of the podium."""
    ties: dict[int, Tie] = field(default_factory=dict)
    """The results that the final tables were made of, by fixture."""


@dataclass(frozen=True, slots=True)
class Handover:
    """What opening a season after another changed outside it."""

    adjustments: tuple[int, ...] = ()
    """The ids of the adjustments that pulled or reset the ratings."""
    live_table: tuple[int, int] | None = None
    """The channel and message in which the previous season's live table was left."""
    on_hold: bool = False
    """The previous season was reopened, so the divisions of this one are undecided."""


@dataclass(frozen=True, slots=True)
class Place:
    """A division that is kept for these players."""

    players: tuple[int, ...]
    division: int


@dataclass(frozen=True, slots=True)
class Playoffs:
    """The draw of the knockout that follows a season's groups."""

    after: int
    """The last round of the groups."""
    seeds: tuple[int, ...]
    """The entrants in the order that gives them their places in the bracket."""
    ranked: tuple[int, ...]
    """Who had qualified, best first, when the draw was last held against the tables."""
    asked: bool = False
    """The organisers were asked about a corrected result that changes who has qualified."""


@dataclass(frozen=True, slots=True)
class Season:
    id: int
    league: int
    name: str
    rules: SeasonRules
    event: int
    channel: int | None
    phase: Phase = Phase.ENTRY
    round: int = 0
    """The latest round that was published, or 0."""
    deadline: int | None = None
    """The deadline of that round, as a Unix time."""
    told: int = 0
    """The round after which the organisers were last told what to do next."""
    ended: tuple[int, ...] = ()
    """The divisions that were ended early."""
    previous: int | None = None
    archive: tuple[tuple[Standing, ...], ...] = ()
    """Each division's final table."""
    closing: Closing | None = None
    """None while the season isn't closed, and if an earlier release closed it."""
    handover: Handover | None = None
    kept_places: tuple[Place, ...] = ()
    """The divisions of those who left before the start, in case they come back."""
    playoffs: Playoffs | None = None
    """None until they are drawn."""
    awaited: tuple[int, ...] | None = None
    """The entrants of a cup who haven't checked in. None until the check-in is opened."""

    @property
    def on_hold(self) -> bool:
        return self.handover is not None and self.handover.on_hold


@dataclass(frozen=True, slots=True)
class Fixture:
    """A published meeting of two entrants, or a bye if `second` is None.

    A match between teams takes no game itself. Each of its boards is a fixture of its own between the same two
    entrants, so that a board is arranged, reported and forfeited like any other game.
    """

    id: int
    season: int
    division: int
    round: int
    board: int
    first: int
    second: int | None
    deadline: int
    game: int | None = None
    ruling: Result | None = None
    """The result by forfeit or bye. A counted game that decides the fixture overrides it."""
    annulled: bool = False
    advances: int | None = None
    time: int | None = None
    proposer: int | None = None
    """The entrant who proposed `time`. None once the opponent has accepted it."""
    asked: bool = False
    """The organisers were asked about a corrected result that leads here."""
    published: int = 0
    """The Unix time at which it was published."""
    agreed_before: int | None = None
    """The agreed time that holds while `time` is only proposed."""
    match: int | None = None
    """The fixture of which this one is a board. `board` is then the board's number in that match."""
    players: Seating | None = None
    """Who plays this board for `first` and for `second`."""
    conduct: Conduct = field(default_factory=Conduct)
    earlier: tuple[int, ...] = ()
    """The games of a series before `game`, which has the highest number. Without `game` they mean nothing."""

    @classmethod
    def of(cls, tie: "Tie", id: int, season: int, division: int, deadline: int, now: int) -> "Fixture":
        """A tie as it is published. A bye keeps its result."""
        where = (season, division, tie.round, tie.board)
        return cls(id, *where, tie.first, tie.second, deadline, ruling=tie.result, published=now)

    @property
    def games(self) -> tuple[int, ...]:
        """The numbers of all games that were reported for it, whatever became of them."""
        return () if self.game is None else (*self.earlier, self.game)

    @property
    def agreed(self) -> int | None:
        """The time that both sides have agreed on, if any."""
        return self.time if self.proposer is None else self.agreed_before

    def noting(self, **facts: Any) -> "Fixture":
        """The fixture with these fields of its conduct changed."""
        return replace(self, conduct=replace(self.conduct, **facts))

    def opponent_of(self, entrant: int | None) -> int:
        return self.first if entrant != self.first or self.second is None else self.second


class Wish(StrEnum):
    BYE = "bye"
    POSTPONE = "postpone"
    FORFEIT = "forfeit"


class Outcome(StrEnum):
    """What became of a request. All but the first three are reasons why it lapsed without a decision."""

    GRANTED = "granted"
    REFUSED = "refused"
    TAKEN_BACK = "taken_back"
    FIXTURE_SETTLED = "fixture_settled"
    PAIRING_CHANGED = "pairing_changed"
    ROUND_PUBLISHED = "round_published"
    TIME_PROPOSED = "time_proposed"
    ENTRANT_LEFT = "entrant_left"
    SEASON_CLOSED = "season_closed"


@dataclass(frozen=True, slots=True)
class Request:
    """What an entrant has asked the organisers for. A request for a bye has no fixture."""

    id: int
    season: int
    entrant: int
    wish: Wish
    round: int
    fixture: int | None
    opponent: int | None = None
    """The other entrant of the fixture when they asked. An earlier release didn't note that."""
    outcome: Outcome | None = None
    deadline: int | None = None
    """The deadline that granting a postponement set."""
    told: int | None = None
    """When the opponent was asked about it, in a season that settles its games by itself."""
