"""Every kind of page in a real browser. `pytest -m thorough` does more of it, and with real clubs' files."""

import asyncio
import re
from typing import NamedTuple

import pytest

from tests.browser import chromium
from tests.simulated import simulated
from tests.web import browsing, every_format
from tests.world import HOUR, Server, table, text

ROWS = """(rows) => rows.map((row) => [...row.cells].map((cell) => (cell.querySelector("a") ?? cell).textContent.trim()))"""


class Cards(NamedTuple):
    """What Discord shows of the club."""

    board: str
    profile: str
    explanation: str
    standings: dict[int, str]


async def _build(config_file, fill, folder):
    async with simulated(config_file) as world:
        club = Server(world, "Riverside Chess Club")
        await world.env.settle()
        await fill(club)
        await browsing.write(club, folder)
        board = table(await club.run(club.anna, "leaderboard"))
        seasons = club.sql("SELECT id, name FROM seasons WHERE round")
        return Cards(
            board,
            text(await club.run(club.anna, "profile", player=_board_rows(board)[0][1])),
            text(await club.run(club.anna, "explain", game=1)),
            {id: table(await club.organise("standings", season=name)) for id, name in seasons},
        )


def _board_rows(card):
    """A board on which nobody has played lately has no column of changes."""
    rows = re.findall(r"^(\d+) (\S+) (?:[+−±]\d+ |new )?(.+)", card, re.M)
    return [[rank, name, rating] for rank, rating, name in rows]


def _starts(shown, name):
    """A card cuts a long name."""
    return name.startswith(shown.partition("…")[0])


def _check_ratings(page, address, cards):
    page.goto(address + "league-1-1.html")
    rows, on_card = page.eval_on_selector_all("tbody tr", ROWS), _board_rows(cards.board)
    assert len(on_card) >= 10, cards.board
    for (rank, name, rating), row in zip(on_card, rows, strict=False):
        assert (rank, rating) == (row[0], row[2]) and _starts(name, row[1])

    page.locator("tbody a").first.click()
    assert page.inner_text(".rating").split()[0] == on_card[0][2]
    record = re.search(r"Won/drawn/lost: (\d+)/(\d+)/(\d+)", cards.profile).groups()
    assert " ".join(record) in " ".join(page.locator(".tiles dd").all_inner_texts())
    assert re.search(r"Peak: \d+", cards.profile)[0] in page.inner_text("main")

    page.goto(address + "games-1.html#game-1")
    sums = re.findall(r"^(?:Expected score|Change|New rating): .*", cards.explanation, re.M)
    assert len(sums) == 6 and set(sums) <= set(page.inner_text("#game-1").splitlines())


def _check_seasons(page, address, cards):
    for season, card in cards.standings.items():
        page.goto(f"{address}season-{season}.html")
        rows = page.locator(".standings").first.locator("tbody tr").evaluate_all(ROWS)
        on_card = re.findall(r"^(\d+) (.+?)(?: · (.+?))?(?: [▲▼])?$", card, re.M)
        assert len(on_card) == len(rows) > 1
        for (rank, name, result), row in zip(on_card, rows, strict=True):
            figures = [one for one in re.split(r" (?:points?|MP|BP)(?: · )?", result) if one]
            assert [rank, *figures] == [row[0], *row[2 : 2 + len(figures)]] and _starts(name, row[1])


def _check(config_file, fill, thorough, more=()):
    folder = config_file.parent / "space" / "club"
    cards = asyncio.run(_build(config_file, fill, folder))
    assert browsing.broken_links(folder) == []
    with chromium() as browser, browsing.web_space(folder) as address:
        page = browser.new_page(viewport=browsing.PHONE)
        _check_ratings(page, address, cards)
        _check_seasons(page, address, cards)
        paths = sorted(
            {*browsing.one_of_each_kind(folder), *(p.name for one in more for p in folder.glob(one))}
        )
        faults = browsing.faults(browser, address, paths, thorough)
    assert not faults, "\n".join(faults)


@pytest.mark.long
def test_every_kind_of_page_works_in_a_browser_and_agrees_with_discord(config_file, logged_errors):
    _check(config_file, every_format.fill, thorough=False)


@pytest.mark.thorough
def test_every_page_of_every_season_format_works_in_a_browser(config_file, logged_errors):
    _check(config_file, every_format.fill, thorough=True, more=["season-*"])


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["open_284_players.trf", "international_football.csv"])
def test_a_large_club_works_in_a_browser(config_file, logged_errors, samples, name):
    async def fill(club):
        club.env.settle_timeout = 300
        # The football goes on for months after the day on which tests begin.
        await club.world.restart(away=300 * 24 * HOUR)
        await club.load((samples / name).read_bytes(), name)

    _check(config_file, fill, thorough=True)
