"""Elo with the logistic curve. Nothing is rounded inside the calculation."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from bot.locales import Text
from bot.model.game import Game
from bot.ratings import lines
from bot.ratings.lines import Working
from bot.ratings.system import State, States, Strength, System, Terms, points_of_first


def expected(gap: float) -> float:
    """The expected score of someone `gap` points stronger than their opponent."""
    # The limit only keeps the power from overflowing.
    return 1 / (1 + 10 ** (-gap / 400)) if gap > -100_000 else 0.0


def capped_k(k: float, games: int) -> float:
    """FIDE 8.3.3: K times a period's games may not pass 700."""
    return k if k * games <= 700 else 700 // games


def linear_performance(opponents: Sequence[float], points: float) -> float:
    """The opponents' mean + 400 × (wins − losses) / games."""
    return (sum(opponents) + 400 * (2 * points - len(opponents))) / len(opponents)


class Meeting(NamedTuple):
    """One side against one other, as the first of the two sees it."""

    game: Game
    players: tuple[int, ...]
    opponents: tuple[int, ...]
    bonus: float
    gap: float
    capped: bool
    points: float
    length: int


class Elo(System):
    label = Text("Elo")
    method = Text("The change is K × (points − expected score). A win is 1 point and a draw ½.")
    options = frozenset({"start", "k", "newcomer_k", "cap_400", "floor", "advantage", "split_matches"})
    teams = True

    def start(self) -> State:
        rating = 1500.0 if self.rules.start is None else self.rules.start
        return State(rating, peak=rating)

    def expect(self, game: Game, states: States) -> float:
        own, other = (mean_rating(side, states) for side in game.sides[:2])
        return expected(self._capped(own + self._bonus(game, 0) - other))

    def rate(
        self, games: Sequence[Game], states: States, day: int, terms: Terms | None = None
    ) -> dict[int, Strength]:
        surplus: dict[int, float] = {}
        played: dict[int, int] = {}
        for game in games:
            share = len(game.sides) - 1
            length = 1
            for first, second, _, _, _, gap, points, length in self._pairs(game, states):
                gain = (points - length * expected(gap)) / share
                for player in first:
                    surplus[player] = surplus.get(player, 0.0) + gain
                for player in second:
                    surplus[player] = surplus.get(player, 0.0) - gain
            for side in game.sides:
                for player in side:
                    played[player] = played.get(player, 0) + length
        rated: dict[int, Strength] = {}
        floor = self.rules.floor
        for player, gain in surplus.items():
            state = states[player]
            rating = state.rating + capped_k(self._k(state), played[player]) * gain
            if floor is not None:
                # The floor stops a fall. It doesn't lift someone who was entered below it.
                rating = max(rating, min(floor, state.rating))
            rated[player] = (rating, 0.0, 0.0, None)
        if terms is not None:
            self._explain(games, states, played, rated, terms)
        return rated

    def _pairs(
        self, game: Game, states: States
    ) -> list[tuple[tuple[int, ...], tuple[int, ...], float, float, float, float, float, int]]:
        """Each pair of sides as one game: both sides, their ratings, the bonus, gap, points and number of games."""
        sides = game.sides
        pairs = []
        for one, two in ((0, 1),) if len(sides) == 2 else combinations(range(len(sides)), 2):
            own, other = mean_rating(sides[one], states), mean_rating(sides[two], states)
            bonus = self._bonus(game, one)
            points, length = (
                points_of_first(game, self.rules) if len(sides) == 2 else (game.result.points(one, two), 1)
            )
            gap = self._capped(own + bonus - other)
            pairs.append((sides[one], sides[two], own, other, bonus, gap, points, length))
        return pairs

    def _bonus(self, game: Game, side: int) -> float:
        return (self.rules.advantage or 0.0) if game.first_moves and side == 0 else 0.0

    def _capped(self, gap: float) -> float:
        return max(-400.0, min(400.0, gap)) if self.rules.cap_400 else gap

    def k_of(self, own: float | None, games: int, peak: float) -> float:
        if own:
            return own
        if games < 30 and self.rules.newcomer_k:
            return self.rules.newcomer_k
        return self.rules.k or (10 if peak >= 2400 else 40 if games < 30 else 20)

    def _k(self, state: State) -> float:
        return self.k_of(state.k, state.games, state.peak)

    def _why_k(self, state: State) -> Text:
        k = self._k(state)
        if self.rules.newcomer_k and state.games < 30 and not state.k:
            return lines.k_by_games(k, state.games)
        if chosen := lines.k_chosen(state, self.rules):
            return chosen
        return lines.k_at_top(k) if state.peak >= 2400 else lines.k_by_games(k, state.games)

    def _meetings(self, game: Game, states: States) -> Iterator[Meeting]:
        for first, second, own, other, bonus, gap, points, length in self._pairs(game, states):
            capped = abs(gap) == 400 < abs(own + bonus - other)
            yield Meeting(game, first, second, bonus, gap, capped, points, length)
            yield Meeting(game, second, first, -bonus, -gap, capped, length - points, length)

    def _explain(
        self,
        games: Sequence[Game],
        states: States,
        played: dict[int, int],
        rated: dict[int, Strength],
        terms: Terms,
    ) -> None:
        ks = {p: capped_k(self._k(states[p]), count) for p, count in played.items() if terms.wants(p)}
        for player, k in ks.items():
            terms.add(player, self._why_k(states[player]))
            if k != self._k(states[player]):
                terms.add(player, lines.k_capped(k, played[player]))
        for game in games:
            for player in ks.keys() & game.players:
                working = Working(terms, player, game.number)
                if len(game.sides) > 2:
                    working.say(lines.shared(len(game.sides)))
                for meeting in self._meetings(game, states):
                    if player in meeting.players:
                        _explain_meeting(meeting, states, ks[player], working)
        for player in ks:
            rating = rated[player][0]
            if (lift := terms.rest(player, rating - states[player].rating)) > 1e-9:
                Working(terms, player).floor(rating, lift)


def mean_rating(side: tuple[int, ...], states: States) -> float:
    if len(side) == 1:
        return states[side[0]].rating
    return sum(states[player].rating for player in side) / len(side)


def ratings_of(side: tuple[int, ...], states: States) -> list[float]:
    return [states[player].rating for player in side]


def _explain_meeting(meeting: Meeting, states: States, k: float, working: Working) -> None:
    game, players, opponents, bonus, gap, capped, points, length = meeting
    printed = working.gap(ratings_of(players, states), ratings_of(opponents, states), bonus)
    score = working.elo_expected(working.capped(gap) if capped else printed)
    share = len(game.sides) - 1
    formula = (k * working.surplus(points, score, length)).over(share)
    working.change(formula, k * (points - length * expected(gap)) / share)
