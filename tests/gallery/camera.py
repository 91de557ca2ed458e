"""Draws what the scenes showed in a real browser: contact sheets, or one picture a card."""

import io
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path

from PIL import Image

from tests.browser import phone

DRAW = Path(__file__).with_name("draw.js").read_text()
COLUMNS, HEIGHT = 4, 1300
PAGE = """<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/preview.css"><style>
html, body { height: auto; overflow: visible; display: block; }
.sheet { display: flex; gap: 10px; width: max-content; background: #111; }
figure { width: 390px; margin: 0 0 6px; }
figcaption { color: #fd6; font-size: 13px; line-height: 18px; overflow-wrap: anywhere; }
figure .preview-app { width: 390px; height: auto; min-height: 0; container: preview / inline-size; }
figure .channel-message:has(.message-header) { margin: 0; padding-block: 8px; }
figure .modal-root, figure .modal-backdrop { position: static; }
figure .modal-dialog { max-height: none; }
figure .modal-disclaimer, figure .select-guidance { display: none; }
/* Discord shows an empty line between paragraphs. */
figure .embed-card .markdown-paragraph + .markdown-paragraph { margin-top: 1lh; }
</style>"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def studio():
    """A page that has simcord's scripts, styles and fonts."""
    handler = partial(_Quiet, directory=str(files("simcord") / "preview" / "static"))
    with phone() as page, ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.set_viewport_size({"width": 400 * COLUMNS, "height": HEIGHT})
            page.goto(f"http://127.0.0.1:{server.server_port}/fonts/")
            page.set_content(PAGE)
            yield page
        finally:
            server.shutdown()


def draw(page, shots):
    """Returns the captions of the cards that scroll sideways."""
    return page.evaluate(DRAW, {"shots": list(map(vars, shots)), "columns": COLUMNS, "height": HEIGHT})


def save_sheets(page, folder, name):
    for old in folder.glob(f"{name}-[0-9]*.png"):
        old.unlink()
    paths = []
    for number, sheet in enumerate(page.locator(".sheet").all(), 1):
        paths.append(folder / f"{name}-{number:02}.png")
        sheet.screenshot(path=paths[-1])
    return paths


def save_cards(page, shots, folder):
    """One file a caption, with that caption's cards one below the other. 128 colours keep it small."""
    by_name = {}
    for shot, card in zip(shots, page.locator(".preview-app").all(), strict=True):
        by_name.setdefault(shot.caption, []).append(Image.open(io.BytesIO(card.screenshot())))
    for name, cards in by_name.items():
        picture, top = Image.new("RGB", (cards[0].width, sum(card.height for card in cards))), 0
        for card in cards:
            picture.paste(card, (0, top))
            top += card.height
        picture.quantize(128, Image.Quantize.FASTOCTREE).save(folder / f"{name}.png", optimize=True)
    return [folder / f"{name}.png" for name in by_name]
