"""The README's picture of the website: a made-up club on a desktop and on a phone."""

import asyncio
import io
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from tests.browser import chromium
from tests.simulated import simulated
from tests.web import browsing, every_format
from tests.world import Server

HEIGHT, GAP = 720, 16
VIEWS = [("season-1-results-1-1.html", 860, "light"), ("player-1.html", 390, "dark")]


async def _write(folder):
    config = folder / "config.toml"
    config.write_text("")
    async with simulated(config) as world:
        club = Server(world, "Riverside Chess Club")
        await world.env.settle()
        olga = every_format.Organiser(club)
        await olga.roster(every_format.NAMES[:10])
        await olga.start("Club Championship", olga.some(10))
        for _ in range(7):
            await olga.rounds("Club Championship", 1)
            await world.wait(6 * 24 * 3600)
        return await browsing.write(club, folder / "site")


def save(path):
    shots = []
    with tempfile.TemporaryDirectory() as folder:
        site = asyncio.run(_write(Path(folder)))
        with chromium() as browser:
            for name, width, scheme in VIEWS:
                page = browser.new_page(viewport={"width": width, "height": HEIGHT}, color_scheme=scheme)
                page.goto((site / name).as_uri())
                shots.append(ImageOps.expand(Image.open(io.BytesIO(page.screenshot())), 1, "#8b93a7"))
    picture, left = Image.new("RGBA", (sum(one.width + GAP for one in shots) - GAP, shots[0].height)), 0
    for shot in shots:
        picture.paste(shot, (left, 0))
        left += shot.width + GAP
    picture.save(path, optimize=True)
    return path
