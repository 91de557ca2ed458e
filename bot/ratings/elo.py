"""Elo with the logistic curve. Nothing is rounded inside the calculation."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from bot.locales import Plural, Text
from bot.model.game import Game
from bot.ratings.system import State, States, Strength, System, Terms, points_of_first


def expected(gap: float) -> float:
    """The expected score of someone `gap` points stronger than their opponent."""
    return 1 / (1 + 10 ** (-gap / 400))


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
    own: float
    other: float
    bonus: float
    gap: float
    points: float
    length: int


class Elo(System):
    label = Text("Elo")
    options = frozenset({"start", "k", "cap_400", "floor", "advantage", "split_matches"})
    teams = True

    def start(self) -> State:
        rating = 1500.0 if self.rules.start is None else self.rules.start
        return State(rating, peak=rating)

    def expect(self, game: Game, states: States) -> float:
        own, other = (_mean(side, states) for side in game.sides[:2])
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
        """Every pair of sides is one game: both sides, their ratings, bonus, gap, points, length."""
        sides = game.sides
        pairs = []
        for one, two in ((0, 1),) if len(sides) == 2 else combinations(range(len(sides)), 2):
            own, other = _mean(sides[one], states), _mean(sides[two], states)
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

    def _k(self, state: State) -> float:
        return state.k or self.rules.k or (10 if state.peak >= 2400 else 40 if state.games < 30 else 20)

    def _why_k(self, state: State) -> Text:
        k = f"{self._k(state):g}"
        if state.k:
            return Text("K {k}: set for this player", k=k)
        if self.rules.k:
            return Text("K {k}: fixed for this league", k=k)
        if state.peak >= 2400:
            return Text("K {k}: has reached 2400", k=k)
        if state.games < 30:
            return Text("K {k}: fewer than 30 games ({games} so far)", k=k, games=state.games)
        return Text("K {k}: 30 games or more", k=k)

    def _meetings(self, games: Sequence[Game], states: States) -> Iterator[Meeting]:
        for game in games:
            for first, second, own, other, bonus, gap, points, length in self._pairs(game, states):
                yield Meeting(game, first, own, other, bonus, gap, points, length)
                yield Meeting(game, second, other, own, -bonus, -gap, length - points, length)

    def _explain(
        self,
        games: Sequence[Game],
        states: States,
        played: dict[int, int],
        rated: dict[int, Strength],
        terms: Terms,
    ) -> None:
        ks = {player: capped_k(self._k(states[player]), count) for player, count in played.items()}
        for player, k in ks.items():
            terms.add(player, self._why_k(states[player]))
            if k != self._k(states[player]):
                terms.add(player, Text("700 rule: {games} games make K {k}", games=played[player], k=k))
        for meeting in self._meetings(games, states):
            for player in meeting.players:
                _explain_meeting(meeting, player, ks[player], terms)
        for player, (rating, *_) in rated.items():
            lift = rating - states[player].rating - sum(term.change for term in terms[player])
            if lift > 1e-9:
                terms.add(player, Text("The floor gives back {points}", points=f"{lift:+.2f}"), lift)


def _mean(side: tuple[int, ...], states: States) -> float:
    if len(side) == 1:
        return states[side[0]].rating
    return sum(states[player].rating for player in side) / len(side)


def _explain_meeting(meeting: Meeting, player: int, k: float, terms: Terms) -> None:
    game, players, own, other, bonus, gap, points, length = meeting

    def add(text: Text, change: float = 0.0) -> None:
        terms.add(player, text, change, game.number)

    figures = {"own": f"{own:.2f}", "other": f"{other:.2f}", "gap": f"{own - other:+.2f}"}
    if len(players) > 1:
        add(Text("Team mean {own} against {other}: gap {gap}", **figures))
    else:
        add(Text("{own} against {other}: gap {gap}", **figures))
    if bonus:
        add(Text("First move or home ground: {bonus}", bonus=f"{bonus:+g}"))
    if abs(gap) == 400 < abs(own + bonus - other):
        add(Text("400 rule: the gap counts as {gap}", gap=f"{gap:+g}"))
    score = length * expected(gap)
    add(
        Plural(
            "Expected score {score}", "Expected score {score} from {n} games", length, score=f"{score:.4f}"
        )
    )
    share = len(game.sides) - 1
    change = k * (points - score) / share
    formula = f"{k:g} × ({points:g} − {score:.4f})" + (f" / {share}" if share > 1 else "")
    add(Text("Change {formula} = {change}", formula=formula, change=f"{change:+.2f}"), change)
