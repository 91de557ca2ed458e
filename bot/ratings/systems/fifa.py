"""FIFA's world ranking: divisor 600, no home advantage, no goal margin."""

import re

from bot.locales import Text
from bot.model.game import Game
from bot.ratings.systems.weighted import Weighted

_LIGHTEST_FINALS = 35
_KNOCKOUT = re.compile(
    r"(?:(?:semi|quarter|grand|halb|viertel|achtel|sechzehntel|1/\d+)?[ -]?final[es]?|endspiel"
    r"|(?:round of|last) \d+|r(?:16|32)|[qs]f|(?:third|3rd)[ -]place(?: play-?off| match)?|spiel um platz 3"
    r"|knock-?out(?: stage| round)?|k\.?-?o\.?(?:[ -]runde)?)(?: ?\d)?",
    re.IGNORECASE,
)


class Fifa(Weighted):
    label = Text("FIFA ranking")
    method = Text("The change is K × (points − expected score). A win is 1 point and a draw ½.")
    options = frozenset({"start", "k"})
    divisor = 600
    usual_weight = 25.0

    def points(self, game: Game, side: int, other: int) -> float:
        """A shoot-out scores 0.75 for its winner and 0.5 for its loser."""
        shootout = game.result.shootout
        points = game.result.points(side, other)
        return 0.75 if shootout and points == 0.5 and shootout[side] < shootout[other] else points

    def remark(self, game: Game, side: int, other: int) -> Text | None:
        return Text("Winning the shoot-out scores 0.75") if self.points(game, side, other) == 0.75 else None

    def spares_losers(self, game: Game) -> bool:
        """No points are lost in a final tournament's knockout stage.

        A match of too low a weight isn't in one.
        """
        if game.round is None or (game.weight is not None and game.weight < _LIGHTEST_FINALS):
            return False
        return _KNOCKOUT.fullmatch(game.round) is not None
