"""A game's address on Lichess or Chess.com, and the key under which it is stored.

A key looks like `lichess:AbCd1234` or `chesscom:live/123`. Every address of one game gives the same
key, so a game counts once whether it was pasted, fetched or imported from a PGN file.
"""

import re

from bot.model.site import Site

LICHESS_ID = "[A-Za-z0-9]{8}"
_KEY = re.compile(rf"lichess:{LICHESS_ID}|chesscom:(?:live|daily)/[0-9]{{1,20}}")
_ADDRESS = re.compile(r"(?:https?://)?(?:www\.)?(lichess\.org|chess\.com)([/?#].*)?", re.I | re.ASCII)
# Chess.com puts the reader's language in front, as in /de/ or /pt-BR/.
_LANGUAGE = re.compile(r"^/[a-z]{2}(?:-[A-Za-z]{2})?(?=/)")
# A player's own address has four more characters. They are dropped, as anybody could move with them.
_LICHESS_GAME = re.compile(
    rf"/(?:embed/(?:game/)?)?({LICHESS_ID})(?:[\w-]{{4}})?(?:/white|/black)?/?(?:[#?].*)?"
)
# These pages have names of eight letters, which look like a game's id.
_LICHESS_PAGES = {"analysis", "features", "insights", "practice", "streamer", "timeline", "training"}
_CHESSCOM_GAME = re.compile(
    r"/(?:(?:analysis/)?(?:(?:live|daily)/game|game(?:/live|/daily)?)/|(?:livechess|echess)/game\?id=|live#g=)"
    r"([0-9]{1,20})(?:[/#?&].*)?"
)
_CHESSCOM_DAILY = re.compile(r"/(?:analysis/)?(?:game/)?(?:daily|echess)/")


def split_address(address: str) -> tuple[Site | None, str]:
    """The site and what follows its host. The site is None for any other text."""
    found = _ADDRESS.fullmatch(address)
    if not found:
        return None, ""
    if found[1].lower() == "lichess.org":
        return Site.LICHESS, found[2] or ""
    return Site.CHESSCOM, _LANGUAGE.sub("", found[2] or "")


def game_key(address: str) -> str | None:
    """The key of the game at this address, or None if it isn't a game's address."""
    site, path = split_address(address)
    if site is Site.LICHESS and (game := _LICHESS_GAME.fullmatch(path)) and game[1] not in _LICHESS_PAGES:
        return f"lichess:{game[1]}"
    if site is Site.CHESSCOM and (game := _CHESSCOM_GAME.fullmatch(path)):
        return f"chesscom:{'daily' if _CHESSCOM_DAILY.match(path) else 'live'}/{game[1]}"
    return None


def is_game_key(text: str) -> bool:
    return _KEY.fullmatch(text) is not None


def address_of(key: str) -> str:
    site, _, game = key.partition(":")
    if Site(site) is Site.LICHESS:
        return f"https://lichess.org/{game}"
    return f"https://www.chess.com/game/{game}"
