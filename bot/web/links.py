"""The links that several kinds of page share."""

from collections.abc import Callable

from bot.club.views.boards import paged
from bot.model.game import Event
from bot.model.league import League
from bot.model.player import Player
from bot.model.seasons.season import Season
from bot.web import addresses
from bot.web.routing import Link


def to_player(player: Player) -> Link:
    """The placeholder of somebody who was forgotten has no page."""
    gone = player.forgotten or player.merged_into is not None
    return Link(player.name, None if gone else addresses.PLAYER(player.id))


def pager(page: int, pages: int, address: Callable[[int], str]) -> list[Link]:
    """The first page, the last, and those around this one. Pages count from 1."""
    shown = sorted(one for one in {1, page - 1, page, page + 1, pages} if 1 <= one <= pages)
    links = []
    for before, one in zip([0, *shown], shown, strict=False):
        if one - before > 1:
            links.append(Link("…", None))
        links.append(Link(one, address(one), one == page))
    return links if pages > 1 else []


def to_league(league: League) -> Link:
    return Link(league.name, addresses.league(league.id))


def page_numbers(size: int, length: int) -> range:
    """An empty list has a first page too."""
    return range(1, paged(size, 0, length)[1] + 1)


def to_occasion(one: Event | Season) -> Link:
    return Link(one.name, (addresses.SEASON if isinstance(one, Season) else addresses.EVENT)(one.id))
