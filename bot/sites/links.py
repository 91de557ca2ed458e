"""Reads ids and names out of the addresses that people paste.

The addresses themselves are never requested.
"""

import re
from dataclasses import dataclass

from bot.model.errors import UserError, excerpt
from bot.model.game_address import LICHESS_ID, game_key, is_game_key, split_address
from bot.model.site import Site

_NAME = re.compile(r"[A-Za-z0-9_-]{2,30}")
_TOURNAMENT = re.compile(rf"/(tournament|swiss)/({LICHESS_ID})/?(?:[#?].*)?")
# These pages have names of eight letters, which look like a tournament's id.
_TOURNAMENT_PAGES = {"calendar", "featured"}
_PROFILES = {
    Site.LICHESS: re.compile(r"/@/([^/#?]+)(?:[/#?].*)?"),
    Site.CHESSCOM: re.compile(r"/(?:member|members/view)/([^/#?]+)(?:[/#?].*)?"),
}


@dataclass(frozen=True, slots=True)
class GameLink:
    site: Site
    key: str
    """Such as `lichess:AbCd1234`. It is checked, because it goes into the path of a request."""

    def __post_init__(self) -> None:
        if not (is_game_key(self.key) and self.key.startswith(f"{self.site}:")):
            raise ValueError(f"not a game's key: {self.key!r}")


@dataclass(frozen=True, slots=True)
class TournamentLink:
    id: str
    swiss: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(LICHESS_ID, self.id):
            raise ValueError(f"not a tournament's id: {self.id!r}")


def game_link(text: str) -> GameLink | None:
    """The game at a pasted address, or None if the text isn't an address on one of the sites.

    The address of any other page there raises `UserError`.
    """
    address = _pasted_address(text)
    site, path = split_address(address)
    if site is None:
        return None
    if key := game_key(address):
        return GameLink(site, key)
    if path.startswith(("/game/computer/", "/analysis/game/computer/")):
        raise UserError("That is a game against the computer. Give a game between two people.")
    raise UserError(
        "“{text}” isn't the address of a game. Open the game on {site} and copy its address.",
        text=excerpt(text),
        site=site.label,
    )


def tournament_link(text: str) -> TournamentLink | None:
    """The Lichess arena or Swiss at a pasted address, or None for any other text."""
    site, path = split_address(_pasted_address(text))
    if site is Site.LICHESS and (found := _TOURNAMENT.fullmatch(path)) and found[2] not in _TOURNAMENT_PAGES:
        return TournamentLink(found[2], swiss=found[1] == "swiss")
    return None


def username(site: Site, text: str) -> str:
    """The name in `name`, `@name` or a profile's address, spelled as it was typed."""
    where, path = split_address(_pasted_address(text))
    profile = _PROFILES[site].fullmatch(path) if where is site else None
    name = profile[1] if profile else text.strip().removeprefix("@")
    if not _NAME.fullmatch(name):
        raise UserError(
            "“{text}” isn't a {site} username. Give the name or the address of its profile.",
            text=excerpt(text),
            site=site.label,
        )
    return name


def _pasted_address(text: str) -> str:
    """The address without what surrounds it. It is empty if the text has several words."""
    text = text.strip()
    # In Discord, angle brackets turn off a link's preview.
    address = text[1:-1] if text.startswith("<") and text.endswith(">") else text
    return "" if re.search(r"\s", address, re.ASCII) else address
