"""The form of the World Football Elo Ratings: K × G × (S − E)."""

from bot.locales import Text
from bot.model.game import Game
from bot.ratings.systems.weighted import Weighted


def _lead(game: Game, side: int, other: int) -> float:
    scores = game.result.scores
    return abs(scores[side] - scores[other]) if scores else 0.0


class Football(Weighted):
    label = Text("Football Elo")
    method = Text(
        "The change is K × (points − expected score), and more for a wide margin. A win is 1 point and a draw ½."
    )
    options = frozenset({"start", "k", "newcomer_k", "advantage"})
    home_advantage = 100.0
    usual_weight = 30.0
    by_score = True

    def margin(self, game: Game, side: int, other: int) -> float:
        """G is 1 up to one goal, 1.5 for two, and (11 + N) / 8 from three."""
        lead = _lead(game, side, other)
        return 1.0 if lead < 2 else 1.5 if lead < 3 else (11 + lead) / 8

    def remark(self, game: Game, side: int, other: int) -> Text | None:
        margin = self.margin(game, side, other)
        if margin == 1:
            return None
        goals = _lead(game, side, other)
        return Text("A margin of {goals} goals counts {factor} times", goals=goals, factor=margin)
