"""What a game's card says about its series."""

from bot.club.games.game_views import GameView
from bot.club.words.series import standing
from bot.locales import Strong, Text
from bot.model.game import Status
from bot.ratings.system import points_of_first


def series_lines(view: GameView) -> list[object]:
    series, game = view.series, view.game
    if series is None:
        return []
    if game not in series.games:
        return [Text("The series was decided before this game.")]
    words = standing(series, view.names)
    if any(one.status is Status.PENDING for one in series.games):
        lines: list[object] = [Text("Once confirmed: {standing}", standing=Strong(words))]
    else:
        lines = [Strong(words)]
    if game.whole and view.located is not None:
        count = points_of_first(game, view.located.step.rules)[1]
        lines.append(
            Text("Rated as {count} games.", count=count) if count > 1 else Text("Rated as one game.")
        )
    return lines
