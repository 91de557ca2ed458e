"""The gallery draws real cards in German, and notices one that is too wide."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from tests.gallery import camera
from tests.gallery.stage import VARIANTS, play


async def disputing(club):
    card = await club.show("card", await club.report(club.anna, club.ben))
    await club.show("form", await club.press(club.ben, card, "Dispute"))


def test_cards_are_drawn_at_a_phones_width(tmp_path):
    with camera.studio() as page:
        # Playwright runs an event loop of its own in this thread.
        with ThreadPoolExecutor() as pool:
            shots, faults = pool.submit(asyncio.run, play(disputing, VARIANTS["long"])).result()
        assert faults == [] and camera.draw(page, shots) == []
        assert page.get_by_role("button", name="Bestätigen").is_visible()
        assert page.get_by_role("textbox").is_visible()
        assert [Image.open(path).width for path in camera.save_cards(page, shots, tmp_path)] == [390, 390]
        page.add_style_tag(content=".message-components { min-width: 400px; }")
        assert camera.draw(page, shots) == ["card"]
