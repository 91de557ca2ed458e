"""How a page is declared."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from bot.club.core.visitors import Visitor
from bot.web.addresses import Address

HTML = "text/html; charset=utf-8"


class File(NamedTuple):
    status: int
    type: str
    body: bytes


class Link(NamedTuple):
    label: object
    href: str | None
    """None shows the label alone."""
    current: bool = False


@dataclass(frozen=True, slots=True)
class Page:
    """A template and its values. Words are passed as `Text`, because templates aren't translated."""

    template: str
    title: object
    values: Mapping[str, object] = field(default_factory=dict)
    subtitle: object = None
    trail: Iterable[Link] = ()
    """The pages between the front page and this one."""
    tabs: Iterable[Link] = ()


class NotFound(Exception):
    """There is no such page. A use case's `UserError` means the same."""


Draw = Callable[..., Awaitable[Page | File]]
Every = Callable[[Visitor], Awaitable[Iterable[tuple[int, ...]]]]
D = TypeVar("D", bound=Draw)


class Route(NamedTuple):
    draw: Draw
    every: Every


ROUTES: dict[Address, Route] = {}


async def _once(visitor: Visitor) -> list[tuple[int, ...]]:
    return [()]


def page(address: Address, every: Every = _once) -> Callable[[D], D]:
    """Declare a function that takes the visitor and the address's numbers.

    `every` lists the numbers of all such pages, for writing them as files.
    """

    def declare(draw: D) -> D:
        ROUTES[address] = Route(draw, every)
        return draw

    return declare
