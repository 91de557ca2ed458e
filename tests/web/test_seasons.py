"""What the pages of seasons and events say. `test_browser.py` holds their tables against Discord's."""

import lxml.html

from bot.web import site
from tests.season import Season
from tests.web import browsing, every_format


async def fetch(club, path):
    return await site.respond(await browsing.visitor_of(club), path)


async def shown(club, path, query):
    """The words of each element that the XPath finds."""
    tree = lxml.html.fromstring((await fetch(club, path)).body)
    return [" ".join(" ".join(one.itertext()).split()) for one in tree.xpath(query)]


async def season_files(club):
    visitor = await browsing.visitor_of(club)
    return {
        path: await site.respond(visitor, path) for path in await site.paths(visitor) if "season-" in path
    }


async def test_a_report_shows_only_once_it_is_confirmed_and_until_it_is_voided(club):
    season = await Season.start(club, [club.anna, club.ben, club.cem, club.dora])
    before = await season_files(club)
    card = await season.report("Anna")
    assert await season_files(club) == before

    await club.press(club.dora, card, "Confirm")
    assert await shown(
        club, "season-1-round-1.html", "//div[.//a/@href='games-1.html#game-1'][@class='tie']"
    ) == ["Anna 1 : 0 Dora"]
    assert (await shown(club, "season-1-results-1-1.html", "//tbody/tr"))[0] == "1 Anna 1 1"
    await club.correct("game void", game=1, reason="They played blitz")
    assert await season_files(club) == before


async def test_a_bracket_says_who_won_and_whom_a_tie_waits_for(club):
    season = await Season.start(club, [club.anna, club.ben, club.cem], format="double_knockout")
    await season.play("Cem", "Ben")
    assert await shown(club, "season-1-results-1-1.html", "//div[@class='box']") == [
        "1 Anna bye",
        "#1 2 Ben 0 3 Cem 1",
        "#2 1 Anna 3 Cem",
        "#4 Winner of #2 Winner of #3",
        "bye 2 Ben",
        "#3 Loser of #2 2 Ben",
    ]


async def test_only_the_pages_that_a_season_has_are_found(club):
    await Season.start(club, [club.anna, club.ben])
    for path in ("2", "1-round-0", "1-round-2", "1-results-2-1", "1-results-1-2", "1-table-1-2", "1-teams-1"):
        assert (await fetch(club, f"season-{path}.html")).status == 404
    assert (await fetch(club, "event-1.html")).status == 404


async def test_an_imported_tournament_has_a_table_rounds_and_a_crosstable(club):
    await club.organise("league create", name="Classical", preset="chess")
    await club.load(every_format.tournament(), "open.pgn")
    bold, long = every_format.AWKWARD
    assert await shown(club, "event-1.html", "//tbody/tr") == [
        f"1 {bold} 2 2 0 0",
        "2 Jonas Okafor 1 0 2 0",
        "2 Tomas Costa 1 1 0 1",
        f"2 {long} 1 1 0 1",
        "5 Elif Berg ½ 0 1 1",
        "5 Mara Lind ½ 0 1 1",
    ]
    assert await shown(club, "event-1-games-2.html", "//div[@class='tie']") == [
        f"{long} 1 : 0 Mara Lind",
        "Jonas Okafor ½ : ½ Elif Berg",
        f"Tomas Costa 0 : 1 {bold}",
    ]
    assert (await shown(club, "event-1-results-1.html", "//tbody/tr"))[0] == f"1 {bold} 1 4w 1 3b 2"
    for path in ("2", "1-games-0", "1-games-3", "1-results-2", "1-table-2"):
        assert (await fetch(club, f"event-{path}.html")).status == 404


async def test_an_event_without_rounds_has_a_grid_of_opponents(club):
    await club.load("date,home,away,score,event\n2026-01-05,Xia,Yuri,3-1,Cup\n2026-01-06,Zoe,Xia,2-2,Cup\n")
    rows = await shown(club, "event-1-results-1.html", "//tbody/tr")
    assert rows == ["1 Xia 2:2 3:1 1½", "2 Zoe 2:2 ½", "3 Yuri 1:3 0"]
    assert await shown(club, "event-1-games-1.html", "//h2") == ["5 Jan 2026", "6 Jan 2026"]


async def test_the_single_page_names_the_club(club):
    await club.play(club.anna, club.ben)
    assert b"<h1>Club</h1>" in await club.export("html")
