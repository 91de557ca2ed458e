"""Ids and names out of the addresses that people paste. The addresses are never requested."""

import re
from dataclasses import dataclass

from bot.model.errors import UserError, excerpt
from bot.model.site import Site

_ID = "[A-Za-z0-9]{8}"
_NAME = re.compile(r"[A-Za-z0-9_-]{2,30}")
_KEYS = {Site.LICHESS: f"lichess:{_ID}", Site.CHESSCOM: "chesscom:(?:live|daily)/[0-9]{1,20}"}
_ADDRESS = re.compile(r"(?:https?://)?(?:www\.)?(lichess\.org|chess\.com)([/?#]\S*)?", re.I | re.ASCII)
_END = r"/?(?:[#?].*)?"
_MORE = r"(?:[/#?].*)?"
# A player's own address has four more characters, with which anybody could move for them.
_LICHESS_GAME = re.compile(rf"/(?:embed/(?:game/)?)?({_ID})(?:[\w-]{{4}})?(?:/white|/black)?{_END}", re.ASCII)
_LICHESS_PAGES = {"analysis", "features", "insights", "practice", "streamer", "timeline", "training"}
_CHESSCOM_GAME = re.compile(
    r"/(?:(?:analysis/)?(?:(?:live|daily)/game|game(?:/live|/daily)?)/|(?:livechess|echess)/game\?id=|live#g=)"
    r"([0-9]{1,20})(?:[/#?&].*)?"
)
_CHESSCOM_DAILY = re.compile(r"/(?:analysis/)?(?:game/)?(?:daily|echess)/")
_TOURNAMENT = re.compile(rf"/(tournament|swiss)/({_ID}){_END}")
_TOURNAMENT_PAGES = {"calendar", "featured"}
_PROFILES = {
    Site.LICHESS: re.compile(rf"/@/([^/#?]+){_MORE}"),
    Site.CHESSCOM: re.compile(rf"/(?:member|members/view)/([^/#?]+){_MORE}"),
}
# Chess.com puts the reader's language in front, as in /de/ or /pt-BR/.
_LANGUAGE = re.compile(r"^/[a-z]{2}(?:-[A-Za-z]{2})?(?=/)")


@dataclass(frozen=True, slots=True)
class GameLink:
    site: Site
    key: str
    """As in `SiteGame`."""

    def __post_init__(self) -> None:
        if not re.fullmatch(_KEYS[self.site], self.key):
            raise ValueError(f"not a game's key: {self.key!r}")


@dataclass(frozen=True, slots=True)
class TournamentLink:
    id: str
    swiss: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(_ID, self.id):
            raise ValueError(f"not a tournament's id: {self.id!r}")


def game_link(text: str) -> GameLink | None:
    """None unless the text is just an address on one of the sites."""
    site, path = _address(text)
    if site is None:
        return None
    if key := game_key(text):
        return GameLink(site, key)
    if path.startswith(("/game/computer/", "/analysis/game/computer/")):
        raise UserError("That is a game against the computer. Give a game between two people.")
    raise UserError(
        "“{text}” isn't the address of a game. Open the game on {site} and copy its address.",
        text=excerpt(text),
        site=site.label,
    )


def game_key(address: str) -> str | None:
    """The key that a PGN with this address gets too, so that a game counts once."""
    site, path = _address(address)
    if site is Site.LICHESS and (game := _LICHESS_GAME.fullmatch(path)) and game[1] not in _LICHESS_PAGES:
        return f"lichess:{game[1]}"
    if site is Site.CHESSCOM and (game := _CHESSCOM_GAME.fullmatch(path)):
        return f"chesscom:{'daily' if _CHESSCOM_DAILY.match(path) else 'live'}/{game[1]}"
    return None


def tournament_link(text: str) -> TournamentLink | None:
    """None unless the text is just the address of a Lichess arena or Swiss."""
    site, path = _address(text)
    if site is Site.LICHESS and (found := _TOURNAMENT.fullmatch(path)) and found[2] not in _TOURNAMENT_PAGES:
        return TournamentLink(found[2], swiss=found[1] == "swiss")
    return None


def username(site: Site, text: str) -> str:
    """The name in `name`, `@name` or a profile's address, spelled as it was typed."""
    where, path = _address(text)
    profile = _PROFILES[site].fullmatch(path) if where is site else None
    name = profile[1] if profile else text.strip().removeprefix("@")
    if not _NAME.fullmatch(name):
        raise UserError(
            "“{text}” isn't a {site} username. Give the name or the address of its profile.",
            text=excerpt(text),
            site=site.label,
        )
    return name


def address_of(key: str) -> str:
    site, _, game = key.partition(":")
    if Site(site) is Site.LICHESS:
        return f"https://lichess.org/{game}"
    return f"https://www.chess.com/game/{game}"


def _address(text: str) -> tuple[Site | None, str]:
    """The site, and what follows its host."""
    text = text.strip()
    # In Discord, angle brackets turn off a link's preview.
    found = _ADDRESS.fullmatch(text[1:-1] if text.startswith("<") and text.endswith(">") else text)
    if not found:
        return None, ""
    if found[1].lower() == "lichess.org":
        return Site.LICHESS, found[2] or ""
    return Site.CHESSCOM, _LANGUAGE.sub("", found[2] or "")
