"""What the two football systems share: Elo, game by game, with the match's weight as K."""

from collections.abc import Sequence
from typing import ClassVar

from bot.locales import Text
from bot.model.game import Game
from bot.model.rules import Period
from bot.ratings import lines
from bot.ratings.system import State, States, Strength, System, Terms
from bot.ratings.systems.elo import expected, mean_rating


class Weighted(System):
    periods = (Period.GAME,)
    teams = True

    divisor: ClassVar[int] = 400
    home_advantage: ClassVar[float] = 0.0
    usual_weight: ClassVar[float]

    def margin(self, game: Game, side: int, other: int) -> float:
        """The factor for the size of the win."""
        return 1.0

    def points(self, game: Game, side: int, other: int) -> float:
        return game.result.points(side, other)

    def remark(self, game: Game, side: int, other: int) -> Text | None:
        """Why the margin or the points aren't the plain ones."""
        return None

    def spares_losers(self, game: Game) -> bool:
        return False

    def start(self) -> State:
        rating = 1500.0 if self.rules.start is None else self.rules.start
        return State(rating, peak=rating)

    def expect(self, game: Game, states: States) -> float:
        gap = mean_rating(game.sides[0], states) - mean_rating(game.sides[1], states)
        return expected((gap + self._bonus(game, 0, 1)) * 400 / self.divisor)

    def rate(
        self, games: Sequence[Game], states: States, day: int, terms: Terms | None = None
    ) -> dict[int, Strength]:
        (game,) = games
        means = [mean_rating(side, states) for side in game.sides]
        rated: dict[int, Strength] = {}
        for side, players in enumerate(game.sides):
            for player in players:
                state = states[player]
                change = self._change(game, side, means, player, state, terms)
                if change < 0 and self.spares_losers(game):
                    if terms is not None:
                        text = Text("A knockout round costs no points: {points}", points=f"{-change:+.2f}")
                        terms.add(player, text, -change, game.number)
                    change = 0.0
                rated[player] = (state.rating + change, 0.0, 0.0, None)
        return rated

    def _change(
        self, game: Game, side: int, means: list[float], player: int, state: State, terms: Terms | None
    ) -> float:
        """As in Elo, every pair of sides is one game, divided by the number of other sides."""
        k, share, total = self._k(state, game), len(means) - 1, 0.0
        for other, rating in enumerate(means):
            if other == side:
                continue
            bonus = self._bonus(game, side, other)
            score = expected((means[side] + bonus - rating) * 400 / self.divisor)
            margin, points = self.margin(game, side, other), self.points(game, side, other)
            change = k * margin * (points - score) / share
            total += change
            if terms is not None:
                for text in (
                    lines.gap(means[side], rating, team=len(game.sides[side]) > 1),
                    lines.advantage(bonus) if bonus else None,
                    lines.expected(score),
                    self._why_k(state, game),
                    self.remark(game, side, other),
                ):
                    if text is not None:
                        terms.add(player, text, game=game.number)
                factors = f"{k:g}" if margin == 1 else f"{k:g} × {margin:g}"
                formula = f"{factors} × ({points:g} − {score:.4f})" + (f" / {share}" if share > 1 else "")
                terms.add(player, lines.change(formula, change), change, game.number)
        return total

    def _bonus(self, game: Game, side: int, other: int) -> float:
        if not game.first_moves or (side and other):
            return 0.0
        bonus = self.home_advantage if self.rules.advantage is None else self.rules.advantage
        return -bonus if side else bonus

    def _k(self, state: State, game: Game) -> float:
        newcomer = self.rules.newcomer_k if state.games < 30 else None
        return state.k or newcomer or game.weight or self.rules.k or self.usual_weight

    def _why_k(self, state: State, game: Game) -> Text:
        k = self._k(state, game)
        if not state.k and self.rules.newcomer_k and state.games < 30:
            return lines.k_by_games(k, state.games)
        if not state.k and game.weight:
            return Text("K {k}: the match's weight", k=f"{k:g}")
        return lines.k_chosen(state, self.rules) or Text("K {k}: the match has no weight", k=f"{k:g}")
