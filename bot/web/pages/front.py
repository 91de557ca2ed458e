"""The club's front page."""

from bot.club.core.visitors import Visitor
from bot.web import addresses
from bot.web.routing import Page, page
from bot.web.templating import club_name


@page(addresses.FRONT)
async def front(visitor: Visitor) -> Page:
    return Page("base.html", club_name(visitor.club))
