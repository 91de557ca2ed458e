import asyncio
import logging
import socket
import subprocess
import sys
import traceback

import pytest

from bot.model.errors import UserError
from bot.model.site import Site
from bot.sites import NotThere, Paused, SiteError, Sites, game_link, tournament_link

LICHESS, CHESSCOM = Site.LICHESS, Site.CHESSCOM
NOON = 1773576000  # 2026-03-15 12:00 UTC
FAILURES = {
    "html": "error 503",
    "html200": "can't read",
    "html404": "error page",
    "500": "error 500",
    "403": "turned me away",
    "cut": "broke off",
    "cut-line": "broke off",
    "unframed": "can't read",
    "bad-json": "can't read",
    "redirect": "error 302",
}


@pytest.fixture(autouse=True)
def three_games(fake):
    for site in Site:
        for n in range(3):
            fake.add_game(site, "anna", "ben", at=NOON + n)


@pytest.mark.parametrize(("how", "words"), FAILURES.items())
async def test_a_spoiled_answer_is_an_error_and_the_next_one_is_whole(fake, sites, site, how, words, caplog):
    caplog.set_level(logging.DEBUG)
    fake.fail(site, how)
    with pytest.raises(SiteError, match=words) as caught:
        await sites.games_of(site, "anna", 0)
    assert not isinstance(caught.value, NotThere | Paused)
    assert "lip_secret" not in "".join(traceback.format_exception(caught.value)) + caplog.text
    assert len(await sites.games_of(site, "anna", 0)) == 3
    assert "/elsewhere" not in fake.requests


async def test_a_late_failure_gives_no_partial_list(fake, sites, site):
    for n in range(250):
        fake.add_game(site, "anna", "ben", at=NOON + n * 10_000)
    fake.fail(site, "ok", 3)
    fake.fail(site, "cut")
    with pytest.raises(SiteError, match="broke off"):
        await sites.games_among(site, ["anna", "ben"])


async def test_a_cut_tournament_is_an_error(fake, sites):
    address = fake.add_tournament("Spring Open")
    for n in range(2):
        fake.add_game(LICHESS, "anna", "ben", at=NOON + n, tournament=address)
    fake.fail(LICHESS, "ok")
    fake.fail(LICHESS, "cut")
    with pytest.raises(SiteError, match="broke off"):
        await sites.tournament(tournament_link(address))


async def test_a_game_that_lacks_a_field_is_an_error(fake, sites, site):
    fake.games[fake.add_game(site, "anna", "ben", at=NOON)].fields = {"rated": None}
    with pytest.raises(SiteError, match="can't read"):
        await sites.games_of(site, "anna", 0)


async def test_a_missing_month_is_not_a_missing_account(fake, sites):
    fake.fail(CHESSCOM, "ok")
    fake.fail(CHESSCOM, "404")
    with pytest.raises(SiteError, match="2026/03") as caught:
        await sites.games_of(CHESSCOM, "anna", 0)
    assert not isinstance(caught.value, NotThere)


async def test_a_silent_site_times_out_and_blocks_nothing(fake, sites, site, monkeypatch):
    fake.fail(site, "stall")
    with monkeypatch.context() as patch, pytest.raises(SiteError, match="too long"):
        patch.setattr("bot.sites.connection.READ_SECONDS", 0.05)
        await sites.games_of(site, "anna", 0)
    assert len(await sites.games_of(site, "anna", 0)) == 3


async def test_waiting_ends_and_a_cancelled_call_frees_the_site(fake, sites, monkeypatch):
    monkeypatch.setattr("bot.sites.connection.QUEUE_SECONDS", 0.05)
    fake.fail(LICHESS, "stall")
    stalled = asyncio.create_task(sites.games_of(LICHESS, "anna", 0))
    while not fake.requests:
        await asyncio.sleep(0.005)
    with pytest.raises(SiteError, match="still fetching"):
        await sites.account(LICHESS, "anna")
    assert (await sites.account(CHESSCOM, "anna")).name == "anna"
    stalled.cancel()
    await asyncio.wait([stalled])
    assert (await sites.account(LICHESS, "anna")).name == "anna"


async def test_a_refused_connection_is_an_error(site):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        base = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        sites = Sites(base, base)
        with pytest.raises(SiteError, match="can't reach"):
            await sites.account(site, "anna")
        await sites.close()
        await sites.close()


async def test_sizes_are_bounded(fake, sites, monkeypatch):
    monkeypatch.setattr("bot.sites.connection.MAX_BYTES", 500)
    fake.games[fake.add_game(LICHESS, "anna", "ben", at=NOON)].fields = {"moves": "e4 " * 1_000_000}
    for site in Site:
        with pytest.raises(SiteError, match="too large"):
            await sites.games_of(site, "anna", 0)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [(None, 60), ("5", 60), ("300", 300), ("soon", 60), ("Sun, 15 Mar 2026 12:10:00 GMT", 600)],
)
async def test_429_pauses_that_site_alone(fake, sites, site, clock, header, seconds):
    fake.retry_after = header
    fake.fail(site, "429")
    queued = await asyncio.gather(*(sites.account(site, "anna") for _ in range(3)), return_exceptions=True)
    assert [(type(error), error.until) for error in queued] == [(Paused, NOON + seconds)] * 3
    clock.now += seconds - 1
    with pytest.raises(Paused, match="slow down"):
        await sites.game(game_link(fake.add_game(site, "anna", "ben", at=NOON)), ["anna"])
    assert len(fake.requests) == 1
    assert (await sites.account(CHESSCOM if site is LICHESS else LICHESS, "anna")).name == "anna"
    clock.now += 1
    assert (await sites.account(site, "anna")).name == "anna"


async def test_410_is_never_repeated(fake, sites, site):
    fake.fail(site, "410")
    for name in ("anna", "ANNA"):
        with pytest.raises(NotThere):
            await sites.games_of(site, name, 0)
    assert len(fake.requests) == 1


async def test_never_two_requests_at_once(fake, sites):
    fake.delay = 0.01
    lists = await asyncio.gather(*(sites.games_of(site, "anna", 0) for site in Site for _ in range(5)))
    assert [len(games) for games in lists] == [3] * 10
    assert fake.most_at_once == {LICHESS: 1, CHESSCOM: 1}


async def test_both_sites_hear_who_we_are_and_only_lichess_the_token(fake, sites, site):
    await sites.account(site, "anna")
    assert {request.headers["User-Agent"] for request in fake.seen} == {
        "elobot (Discord rating bot; contact: club@example.org)"
    }
    tokens = {request.headers.get("Authorization") for request in fake.seen}
    assert tokens == {"Bearer lip_secret" if site is LICHESS else None}


async def test_a_refused_token_names_the_setting(fake, sites):
    fake.fail(LICHESS, "401")
    with pytest.raises(SiteError, match="lichess_token"):
        await sites.account(LICHESS, "anna")


@pytest.mark.parametrize("name", ["../account", "anna/games", "anna?max=1", "an%2Fna", "", "änna"])
async def test_a_bad_name_reaches_no_path(fake, sites, site, name):
    for call in (
        sites.account(site, name),
        sites.games_of(site, name, 0),
        sites.games_among(site, ["ben", name]),
    ):
        with pytest.raises(UserError, match="username"):
            await call
    assert fake.requests == []


def test_aiohttp_is_not_loaded_before_a_request():
    code = "import sys, bot.sites; print('aiohttp' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
