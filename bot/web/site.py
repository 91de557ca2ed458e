"""The whole website as a function from a visitor and a path to a file."""

import pkgutil
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import cache
from importlib import import_module, resources
from pathlib import PurePath

from bot.club.core.visitors import Visitor
from bot.locales import Text, speaking
from bot.model.errors import UserError
from bot.web import addresses, pages, templating
from bot.web.routing import HTML, ROUTES, File, NotFound, Page

_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
}

for _module in pkgutil.walk_packages(pages.__path__, f"{pages.__name__}."):
    import_module(_module.name)


@cache
def _assets() -> dict[str, File]:
    files = resources.files("bot.web").joinpath("assets").iterdir()
    return {
        file.name: File(200, kind, file.read_bytes())
        for file in files
        if (kind := _TYPES.get(PurePath(file.name).suffix))
    }


async def respond(visitor: Visitor, path: str) -> File:
    """`path` is relative to the site's folder, and the empty one is the front page."""
    if asset := _assets().get(path):
        return asset
    with speaking(visitor.club.language):
        with suppress(NotFound, UserError):
            found = await _draw(visitor, path or addresses.FRONT())
            return found if isinstance(found, File) else File(200, HTML, templating.html(found, visitor))
        return File(404, HTML, templating.html(_missing(), visitor))


async def _draw(visitor: Visitor, path: str) -> Page | File:
    for address, route in ROUTES.items():
        if (numbers := address.numbers_in(path)) is not None:
            return await route.draw(visitor, *numbers)
    raise NotFound


def _missing() -> Page:
    """It is the same whatever was asked for, so it doesn't tell what is hidden from what never existed."""
    why = Text("The link may be mistyped or out of date. A game appears here once it is confirmed.")
    return Page("missing.html", Text("Page not found"), {"why": why, "home": Text("Go to the front page")})


async def paths_by_kind(visitor: Visitor) -> AsyncIterator[list[str]]:
    """Every path that may hold a file. In a large club, listing one kind can take seconds."""
    yield list(_assets())
    for address, route in ROUTES.items():
        yield [address(*numbers) for numbers in await route.every(visitor)]


async def paths(visitor: Visitor) -> list[str]:
    return [path async for kind in paths_by_kind(visitor) for path in kind]


async def files(visitor: Visitor, known: list[str] | None = None) -> AsyncIterator[tuple[str, File]]:
    """The whole site, one file at a time, with a 404 page for the web space to use. `known` are its `paths`."""
    for path in known or await paths(visitor):
        if (file := await respond(visitor, path)).status == 200:
            yield path, file
    yield addresses.NOT_FOUND(), await respond(visitor, addresses.NOT_FOUND())
