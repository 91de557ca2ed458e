"""A club whose host serves websites, and a visitor's requests."""

import re
import socket
from typing import NamedTuple

import aiohttp
from yarl import URL

from tests.world import raw

HOST = "https://ratings.example.org/clubs"
CONFIG = f'web_port = 8080\nweb_url = "{HOST}/"\n'


class Answer(NamedTuple):
    status: int
    headers: dict
    body: str


async def fetch(port, path, method="GET"):
    url = URL(f"http://127.0.0.1:{port}{path}", encoded=True)
    async with aiohttp.request(method, url, allow_redirects=False) as answer:
        headers = {name: value for name, value in answer.headers.items() if name != "Date"}
        return Answer(answer.status, headers, await answer.text())


def secret_in(shown):
    return re.search(rf"{HOST}/([0-9a-f]{{32}})/", raw(shown))[1]


async def publish(club, **options):
    return secret_in(await club.correct("league website", **options))


async def change(club, label):
    """Press a button of /league website, and agree to its preview."""
    preview = await club.press(club.olga, await club.organise("league website"), label)
    return await club.press(club.olga, preview, label)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
