"""Clients for Lichess and Chess.com."""

from bot.model.game_address import address_of
from bot.sites.client import MAX_NAMES, Sites
from bot.sites.errors import MAX_GAMES, NotThere, Paused, SiteError
from bot.sites.links import GameLink, TournamentLink, game_link, tournament_link, username

__all__ = [
    "MAX_GAMES",
    "MAX_NAMES",
    "GameLink",
    "NotThere",
    "Paused",
    "SiteError",
    "Sites",
    "TournamentLink",
    "address_of",
    "game_link",
    "tournament_link",
    "username",
]
