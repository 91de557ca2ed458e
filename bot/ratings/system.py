"""The protocol that every rating system follows."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Protocol

from bot.locales import Text
from bot.model.game import Game
from bot.model.rules import Period, Rules
from bot.ratings.equations import Equation, Figure, equation, rounded

LONGEST_MATCH = 100


class State(NamedTuple):
    """All that is known of a player at one point, so that a replay can start there."""

    rating: float
    """The figure on the leaderboard."""
    deviation: float = 0.0
    volatility: float = 0.0
    extra: str | None = None
    """Whatever else the system needs to remember, as JSON."""
    games: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    peak: float = 0.0
    last_day: int = 0
    """The ordinal of the day of the last rated game, or 0."""
    k: float | None = None


class Entry(NamedTuple):
    """What one game, period or adjustment did to one player."""

    player: int
    position: int
    before: float
    state: State


Strength = tuple[float, float, float, str | None]
"""The part of a state that a system decides: rating, deviation, volatility and extra."""

States = Mapping[int, State]

Duel = tuple[int, int, float, int]
"""A player, their opponent, the player's points, and out of how many games."""


class Role(Enum):
    """What a term's figure is to the player's sum."""

    START = auto()
    """The rating that the sum starts from, where that isn't the stored one."""
    CHANGE = auto()
    """A part of the change. A line that only gives a reason is a part of zero."""
    ROUNDING = auto()
    """The whole change, once the system has rounded it."""
    RATING = auto()
    """The new rating itself, such as a floor or a first rating."""


class Term(NamedTuple):
    """One line of a calculation. A player's changes add up to their whole change."""

    text: Text
    change: float = 0.0
    game: int | None = None
    private: Text | None = None
    """What organisers read instead, where the full reason would tell a player's age."""
    figure: Figure | None = None
    """The printed number that the line ends in."""
    role: Role = Role.CHANGE


class Terms(defaultdict[int, list[Term]]):
    """Each player's terms, in the order a person would check them."""

    def __init__(self, players: Collection[int] | None = None, extra_decimals: int = 0) -> None:
        super().__init__(list)
        self._players, self._extra = players, extra_decimals
        self.too_coarse: set[int] = set()
        """The players whose lines need more decimals to arrive at the stored rating."""

    def wants(self, player: int) -> bool:
        """Whether anybody will read this player's terms. A system may leave out the others."""
        return self._players is None or player in self._players

    def add(
        self,
        player: int,
        text: Text,
        change: float = 0.0,
        game: int | None = None,
        private: Text | None = None,
        figure: Figure | None = None,
        role: Role = Role.CHANGE,
    ) -> None:
        self[player].append(Term(text, change, game, private, figure, role))

    def given(self, value: float, decimals: int) -> Figure:
        """A value that the lines start from, to at least so many decimals."""
        return rounded(value, decimals + self._extra)

    def worked(self, formula: Figure, decimals: int, signed: bool = False) -> Equation:
        """The formula with its result, to at least so many decimals."""
        return equation(formula, decimals + self._extra, signed)

    def require(self, player: int, printed: Figure, true: float, decimals: int) -> None:
        """Ask for more decimals, unless the printed figure rounds to the same as the true one.

        It must do so whichever way a reader takes a negative half.
        """
        away = rounded(printed.value, decimals).value == rounded(true, decimals).value
        if not away or shown(printed.value, decimals) != shown(true, decimals):
            self.too_coarse.add(player)

    def rest(self, player: int, change: float) -> float:
        """The part of a whole change that the player's terms don't account for yet."""
        return change - sum(term.change for term in self[player])


class Ages(Protocol):
    def __call__(self, player: int, year: int, /) -> int | None: ...


def no_ages(player: int, year: int, /) -> None:
    return None


class System(Protocol):
    """A system subclasses this and keeps the defaults that suit it."""

    label: ClassVar[Text]
    options: ClassVar[frozenset[str]]
    """The names of the settings of `Rules` that it reads, beside those that every system has."""
    method: ClassVar[Text | None] = None
    """Its rule in a sentence or two, which names the symbols that its terms use."""
    band_label: ClassVar[Text] = Text("Likely true strength (95%)")
    """What a chart calls its `band`."""
    periods: ClassVar[tuple[Period, ...]] = tuple(Period)
    """The periods it can rate, its default first."""
    teams: ClassVar[bool] = False
    """It rates teams and games of more than two sides."""
    home_advantage: ClassVar[float] = 0.0
    """The rating points that playing at home is worth, unless the league sets its own advantage."""
    chess: ClassVar[bool] = False
    """Only chess is rated with it."""
    by_age: ClassVar[bool] = False
    """Birth years matter to it."""
    by_score: ClassVar[bool] = False
    """The size of a win matters to it."""
    decimals: ClassVar[int] = 0
    """How many decimals a card shows."""
    whole: ClassVar[bool] = False
    """Its ratings are whole numbers inside the calculation too."""
    unrated: ClassVar[bool] = False
    """A rating of 0 means that the player has none."""

    rules: Rules
    ages: Ages

    def __init__(self, rules: Rules, ages: Ages = no_ages) -> None:
        self.rules = rules
        self.ages = ages

    @classmethod
    def available(cls) -> bool:
        """False where it needs an extra, named like the system, that isn't installed."""
        return True

    def start(self) -> State:
        """The state of a player who has no games yet."""

    def rate(
        self, games: Sequence[Game], states: States, day: int, terms: Terms | None = None
    ) -> dict[int, Strength]:
        """Rate one period that ends on the ordinal `day`, for everybody who played in it."""

    def expect(self, game: Game, states: States) -> float:
        """The first side's expected score against the second. It must not read the result."""

    def seeded(self, state: State, rating: float, games: int | None) -> State:
        """The state after an organiser has set the rating."""
        return state._replace(rating=rating)

    def idle(self, state: State, day: int) -> State:
        """The state as it stands on the ordinal `day` without another game."""
        return state

    def uncertain(self, state: State) -> bool:
        """Whether the rating is shown with a question mark."""
        return state.games < 10

    def band(self, state: State) -> tuple[float, float] | None:
        """Where the true strength lies, which includes the rating. None if the system doesn't say."""
        return None


def match_length(game: Game) -> int:
    """How many games a score such as 2½–1½ stands for, where the rules split matches."""
    scores = game.result.scores
    if scores is None or len(scores) != 2 or min(scores) < 0 or (scores[0] * 2) % 1:
        return 1
    total = scores[0] + scores[1]
    return int(total) if 1 < total <= LONGEST_MATCH and total % 1 == 0 else 1


def points_of_first(game: Game, rules: Rules) -> tuple[float, int]:
    """The first side's points against the second, and out of how many games."""
    if rules.split_matches and game.result.scores and (length := match_length(game)) > 1:
        return game.result.scores[0], length
    return game.result.points(0, 1), 1


def duels(game: Game, rules: Rules) -> tuple[Duel, Duel]:
    """A game of one against one, as each of the two sees it."""
    first, second = game.sides[0][0], game.sides[1][0]
    points, length = points_of_first(game, rules)
    return (first, second, points, length), (second, first, length - points, length)


def shown(rating: float, decimals: int = 0) -> float:
    """Round for display, halves up. Python's `round` would take 1500.5 down and 1501.5 up."""
    scale: int = 10**decimals
    return math.floor(rating * scale + 0.5) / scale
