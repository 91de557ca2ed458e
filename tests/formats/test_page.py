from datetime import date

import pytest

from bot.formats.page import PageTable, Section, to_page
from bot.locales import Layout
from tests.browser import phone

SCRIPT = "<script>alert(1)</script>"
LONG = "W" * 64
STANDINGS = [
    [1, "Zoe", "1520?", "+12", 110, 60, 20, 30],
    [2, SCRIPT, 1499, "−3", 9, 4, 1, 4],
    [3, "=1+1", "987", None, 20, 8, 2, 10],
    [10, "Ärmel", 986.5, "−20", 3, 0, 0, 3],
]
GAMES = [[date(2024, 4, 1), f"{LONG} beat $title"], [date(2023, 12, 24), "Zoe and =1+1 drew"]]


def table(caption, columns, rows, sortable=True):
    return PageTable(Layout(caption), [Layout(column) for column in columns], rows, sortable)


def made(language="en"):
    tables = [
        table("Leaderboard", ["#", "Player", "Rating", "±", "Games", "W", "D", "L"], STANDINGS),
        table('"Recent" games', ["Date", "Game"], GAMES, sortable=False),
    ]
    sections = [Section(SCRIPT, tables), Section("Blitz", [table("Leaderboard", ["#"], [])])]
    return to_page(f"</title>{SCRIPT}", Layout("{name}", name=SCRIPT), sections, language)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "club.html"
    path.write_bytes(made())
    return path.as_uri()


@pytest.fixture
def page(address):
    """The page may ask for nothing but itself, open no dialog and log no error."""
    with phone() as page:
        seen = []
        page.on("request", lambda request: seen.append(request.url))
        page.on("console", lambda message: seen.append(message.text))
        page.on("pageerror", lambda error: seen.append(error))
        page.on("dialog", lambda dialog: (seen.append(dialog.message), dialog.dismiss()))
        page.goto(address)
        yield page
        assert seen == [address]


def column(page, number):
    return page.locator("table").first.locator(f"td:nth-child({number})").all_inner_texts()


def test_sorting_by_mouse_and_keyboard(page):
    rating = page.get_by_role("button", name="Rating")
    rating.click()
    assert column(page, 3) == ["1520?", "1499", "987", "986.5"]
    assert page.locator("th[aria-sort=descending]").all_inner_texts() == ["Rating"]
    rating.press("Enter")
    assert column(page, 3) == ["986.5", "987", "1499", "1520?"]
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert column(page, 4) == ["+12", "−3", "−20", ""]
    page.keyboard.press("Space")
    assert column(page, 4) == ["−20", "−3", "+12", ""]
    assert page.locator("th[aria-sort]").all_inner_texts() == ["±"]
    page.get_by_role("button", name="Player").click()
    assert column(page, 2)[2:] == ["Ärmel", "Zoe"]
    page.get_by_role("button", name="#").click()
    assert column(page, 1) == ["1", "2", "3", "10"]
    assert page.locator("table").last.locator("button").count() == 0


def test_names_stay_text_and_fit_a_phone_in_light_and_dark(page):
    assert column(page, 2) == ["Zoe", SCRIPT, "=1+1", "Ärmel"]
    assert page.title() == f"</title>{SCRIPT}"
    assert page.locator("script").count() == 1
    assert page.get_by_role("table", name='"Recent" games').get_by_text(f"{LONG} beat $title").is_visible()
    assert page.evaluate(
        "[...document.querySelectorAll('html, .scroll')].every(e => e.scrollWidth <= e.clientWidth)"
    )
    paper = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(paper)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(paper) != light


def test_the_policy_stops_any_other_script(tmp_path):
    path = tmp_path / "club.html"
    path.write_bytes(made().replace(b"<main>", b"<main><script>document.title = 'ran'</script>"))
    with phone() as page:
        page.goto(path.as_uri())
        assert page.title() != "ran"
        assert page.locator("button").count() == 8


def test_it_reads_without_javascript(address):
    with phone() as other:
        page = other.context.browser.new_page(java_script_enabled=False)
        page.goto(address)
        assert column(page, 3) == ["1520?", "1499", "987", "986.5"]
        assert page.locator("button").count() == 0
        assert page.get_by_text("Nothing here yet.").is_visible()


def test_it_is_written_in_the_language_asked_for():
    text = made("de").decode()
    assert '<html lang="de">' in text and "24. Dez. 2023" in text
