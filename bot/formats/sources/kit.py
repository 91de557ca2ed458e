"""Names in text that are followed by what the player played with, as in “Ida Elves” or “Ida as Elves”."""

import re
from collections.abc import Sequence

from bot.locales import Text
from bot.model.errors import excerpt

_CUTS = [re.compile(cut) for cut in (r" (?:as|with|on|als|mit) | ?[\[:] ?| - ", " ")]


def players_in(games: Sequence[Sequence[str]], notes: list[Text]) -> dict[str, str]:
    """The player in each such name, if both of its parts recur with many others, as those of real names don't."""
    names = {name for game in games for name in game}
    for cut in _CUTS:
        parts = {name: pair for name in names if len(pair := cut.split(name, 1)) == 2 and all(pair)}
        first, second = ({pair[at] for pair in parts.values()} for at in (0, 1))
        if 2 * len(parts) < len(names) or len(parts) < max(2 * len(first), 1.5 * len(second), 8):
            continue
        # Partners stand now in front and now behind.
        ahead, behind = (
            {word for part in own for word in re.findall(r"\w+", part)} for own in (first, second)
        )
        if 4 * len(ahead & behind) > len(ahead):
            continue
        # Two may play with the same thing, but nobody meets themselves.
        for at in (0, 1):
            players = {name: pair[at].strip("] ") for name, pair in parts.items()}
            if 50 * sum(len({players.get(name, name) for name in game}) < len(game) for game in games) <= len(
                games
            ):
                example = min(players)
                note = Text(
                    "In names such as “{name}”, I took “{player}” for the player.",
                    name=excerpt(example),
                    player=excerpt(players[example]),
                )
                notes.append(note)
                return players
    return {}
