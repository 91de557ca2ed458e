"""All players from A to Z, and the names that the search box looks through."""

import json
import unicodedata
from itertools import groupby

from bot.club.core.visitors import Visitor
from bot.club.views import overview
from bot.locales import Plural, Text
from bot.model.player import Player
from bot.web import addresses, links
from bot.web.routing import File, Link, NotFound, Page, page

PAGE = 100
OTHER = "#"


def _key(player: Player) -> str:
    """Ö stands with O."""
    letters = unicodedata.normalize("NFKD", player.name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _initial(player: Player) -> str:
    """Only alphabets have capitals, so digits, emoji and scripts with thousands of signs share a heading."""
    first = _key(player)[:1]
    return first.upper() if first.islower() else OTHER


async def _in_order(visitor: Visitor) -> list[tuple[str, Player]]:
    found = [(_initial(player), player) for player in await overview.players(visitor)]
    return sorted(found, key=lambda one: (one[0] == OTHER, one[0], _key(one[1]), one[1].id))


async def _every_page(visitor: Visitor) -> list[tuple[int]]:
    return [(number,) for number in links.page_numbers(len(await overview.players(visitor)), PAGE)]


@page(addresses.PLAYERS, _every_page)
async def index(visitor: Visitor, number: int) -> Page:
    players = await _in_order(visitor)
    numbers = links.page_numbers(len(players), PAGE)
    if number not in numbers:
        raise NotFound
    begins: dict[str, int] = {}
    for place, (initial, _) in enumerate(players):
        begins.setdefault(initial, place // PAGE + 1)
    shown = groupby(players[(number - 1) * PAGE : number * PAGE], key=lambda one: one[0])
    values = {
        "letters": [Link(one, f"{addresses.PLAYERS(at)}#letter-{ord(one[0])}") for one, at in begins.items()],
        "initials": Text("Initials"),
        "sections": [(one, ord(one[0]), [links.to_player(p) for _, p in found]) for one, found in shown],
        "pages": links.pager(number, len(numbers), addresses.PLAYERS),
    }
    return Page("index.html", Text("Players A–Z"), values, Plural("{n} player", "{n} players", len(players)))


@page(addresses.NAMES)
async def names(visitor: Visitor) -> File:
    """It is a script, because a page that was opened from a disk may not fetch a file."""
    found = [links.to_player(player)[:2] for _, player in await _in_order(visitor)]
    script = f"window.players={json.dumps(found, separators=(',', ':'))};\n"
    return File(200, "text/javascript; charset=utf-8", script.encode())
