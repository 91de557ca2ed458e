"""A league's official list as a PDF."""

from bot.club.core.visitors import Visitor
from bot.club.views import overview
from bot.club.views.lists import printing
from bot.web import addresses
from bot.web.pages.leagues import every_league
from bot.web.routing import File, page

MOST_KEPT = 8
_kept: dict[object, File] = {}
"""Printing takes far longer than a page, so the latest lists are kept until their club changes."""


@page(addresses.OFFICIAL_LIST, every_league)
async def official_list(visitor: Visitor, league: int) -> File:
    key = visitor.db.path, visitor.club, visitor.name, visitor.today, league, await overview.revision(visitor)
    if key not in _kept:
        made = await printing.of_league(visitor, league)
        if len(_kept) >= MOST_KEPT:
            del _kept[next(iter(_kept))]
        _kept[key] = File(200, "application/pdf", made.data)
    return _kept[key]
