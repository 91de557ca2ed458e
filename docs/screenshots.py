"""Takes the pictures of "Your first week" from `elobot demo`, by following that page in chromium.

Run it from the checkout with `python -m docs.screenshots`, and look at each picture afterwards.
"""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.cli.test_demo import demo

IMAGES = Path(__file__).parent / "images"


def view_as(page, member):
    page.get_by_role("combobox", name="Viewing as").select_option(label=member)
    page.wait_for_timeout(1000)


def run(page, command, *picks):
    """Send a command. Each of `picks` is typed into the next required option and chosen from its list."""
    page.get_by_role("textbox", name="Message").press_sequentially(command)
    page.get_by_role("option", name=command).first.click()
    for pick in picks:
        page.keyboard.type(pick)
        page.get_by_role("listbox").get_by_role("option", name=pick).first.click()
    page.get_by_role("button", name="Send").click()


def card(page, words):
    return page.locator("article.channel-message", has_text=words).last


def press(message, label):
    message.get_by_role("button", name=label, exact=True).click()


def submit(page, text):
    """Put the text in the first field of the open form, and send it."""
    page.get_by_role("dialog").get_by_role("textbox").first.fill(text)
    page.get_by_role("button", name="Submit").click()


def save(page, message, name):
    """A palette of 128 colours keeps the file small."""
    expect(message).to_be_visible()
    page.mouse.move(0, 0)
    page.wait_for_timeout(500)
    picture = Image.open(io.BytesIO(message.screenshot())).convert("RGB")
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)
    return message


def first_week(page):
    # The page is so tall that it never scrolls, which would shift a picture.
    page.set_viewport_size({"width": 390, "height": 3000})
    view_as(page, "Organiser")
    run(page, "/league setup")
    submit(page, "Europe/Berlin")
    save(page, card(page, "The club is set up"), "setup")

    view_as(page, "Emil")
    run(page, "/report", "Gus", "won")
    view_as(page, "Gus")
    press(save(page, card(page, "Waiting for Gus"), "report"), "Confirm")

    view_as(page, "Organiser")
    run(page, "/record")
    submit(page, "Cem - Fatima 1-0\nHana - Ivo draw\nJule beat Dora")
    press(save(page, card(page, "Record these games"), "club-night"), "Apply")

    view_as(page, "Anna")
    press(card(page, "Waiting for Anna"), "Dispute")
    submit(page, "It was a draw")
    view_as(page, "Organiser")
    press(save(page, card(page, "It was a draw"), "dispute"), "Amend")
    submit(page, "draw")
    press(save(page, card(page, "Cancel"), "correction"), "Apply")

    run(page, "/leaderboard")
    save(page, card(page, "Organiser used /leaderboard"), "leaderboard")


if __name__ == "__main__":
    with demo() as page:
        first_week(page)
