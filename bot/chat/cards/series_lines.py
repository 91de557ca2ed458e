"""What a game's card says about its series."""

from bot.club.games.game_views import GameView
from bot.club.words.series import standing
from bot.locales import Plural, Strong, Text
from bot.model.game import Status
from bot.ratings.system import points_of_first


def series_lines(view: GameView) -> list[object]:
    series, game = view.series, view.game
    if series is None:
        return []
    if game not in series.games:
        return [Text("The series was decided before this game.")]
    words = standing(series, view.names)
    waiting = [one.number for one in series.games if one.status is Status.PENDING]
    if waiting == [game.number]:
        lines: list[object] = [Text("Once confirmed: {standing}", standing=Strong(words))]
    elif waiting:
        once = Plural(
            "Once game {games} is confirmed: {standing}",
            "Once games {games} are confirmed: {standing}",
            len(waiting),
            games=[f"#{number}" for number in waiting],
            standing=Strong(words),
        )
        lines = [once]
    else:
        lines = [Strong(words)]
    if game.whole and view.located is not None:
        count = points_of_first(game, view.located.step.rules)[1]
        lines.append(
            Text("Rated as {count} games.", count=count) if count > 1 else Text("Rated as one game.")
        )
    return lines
