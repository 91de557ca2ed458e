"""Tags of our own, for what the PGN standard can't say about a game. Chess programs pass over them."""

from bot.formats.tables.cells import as_number, read_flag, read_weight
from bot.formats.values import FileGame
from bot.model.errors import UserError, excerpt
from bot.model.result import DRAW, LOSS, WIN

MARK = "elobot"
"""This tag marks a game that we exported.

Its names, event and place in the file are then taken as they are.
"""
TAGS = (MARK, "elobotscore", "elobotshootout", "elobotneutral", "elobotweight")
_SHOOTOUTS = {"1-0": WIN.places, "0-1": LOSS.places}


def written(game: FileGame) -> dict[str, str]:
    tags = {"Elobot": "1"}
    if game.result.scores:
        tags["ElobotScore"] = ":".join(map(_spelled, game.result.scores))
    if game.result.shootout:
        tags["ElobotShootout"] = "1-0" if game.result.shootout == WIN.places else "0-1"
    if not game.first_moves:
        tags["ElobotNeutral"] = "yes"
    if game.weight is not None:
        tags["ElobotWeight"] = _spelled(game.weight)
    return tags


def _spelled(number: float) -> str:
    return repr(number).removesuffix(".0")


def read(game: FileGame, tags: dict[str, str]) -> FileGame:
    """The game with what our own tags add to it. The keys of `tags` are in lower case."""
    if MARK not in tags:
        return game
    result = game.result
    if text := tags.get("elobotscore"):
        parts = [as_number(part) for part in text.split(":")]
        scores = tuple(score for score in parts if score is not None)
        if len(parts) != 2 or len(scores) != 2:
            raise _unfit("ElobotScore", text)
        result = result._replace(scores=scores)
    if text := tags.get("elobotshootout"):
        if text not in _SHOOTOUTS or result.places != DRAW.places:
            raise _unfit("ElobotShootout", text)
        result = result._replace(shootout=_SHOOTOUTS[text])
    neutral, weight = read_flag(tags.get("elobotneutral", "")), read_weight(tags.get("elobotweight", ""))
    return game._replace(result=result, first_moves=not neutral, weight=weight)


def _unfit(tag: str, text: str) -> UserError:
    return UserError(
        "The tag {tag} can't be “{text}” here. Mend it, or delete it.", tag=tag, text=excerpt(text)
    )
