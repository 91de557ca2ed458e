"""The front page, the boards, the players and the games."""

import json
from datetime import timedelta

from lxml import html

from tests.web.visiting import crawl, get, page, rows, words
from tests.world import Server, text

NASTY = '<img src=x onerror=alert(1)>"</script>{{7*7}}'


def games(*lines):
    return "date,white,black,result\n" + "".join(f"{line}\n" for line in lines)


async def test_a_confirmed_game_shows_on_every_kind_of_page_with_the_figures_of_discord(club):
    await club.board()
    assert "Nobody is listed yet." in words(await page(club, ""))
    await club.play(club.anna, club.ben)
    front = await page(club, "")
    assert rows(front) == ["1 Anna 1520? +20", "2 Ben 1480? −20"]
    assert "Anna beat Ben" in words(front)
    assert rows(await page(club, "league-1-1.html")) == ["1 Anna 1520? +20 1 0 0", "2 Ben 1480? −20 0 0 1"]

    anna = await page(club, front.xpath("//a[.='Anna']/@href")[0])
    assert "1520? rank 1 of 2" in words(anna)
    assert anna.xpath("//svg[@role='img']/@aria-label") == [
        "Rating chart. Anna: from 1500 to 1520, with a peak of 1520."
    ]
    assert anna.xpath("//polyline/@points") == ["0.0,100.0 100.0,0.0"]
    assert rows(anna)[0].startswith("Ben 1 0 0")

    lines = [words(line) for line in (await page(club, "games-1.html")).xpath("//article//li")]
    card = text(await club.run(club.anna, "explain", game=1))
    assert "Change: 40 × (1 − 0.5) = +20" in lines
    assert [line for line in lines if line not in card] == []


async def test_long_lists_come_in_pages_and_every_link_resolves(club):
    day = club.env.now().date() - timedelta(days=70)
    await club.load(games("2001-05-05,Ada,Old,1-0", *(f"{day},Ada,Rival {n:02},1-0" for n in range(26))))
    await club.correct("league reset", name="Winter")
    await club.organise("league create", name="Blitz")
    await club.run(club.olga, "record", games="Ada beat Old", league="Blitz")
    await club.organise("season create", name="Spring", league="Blitz")
    await crawl(club)

    assert [len(rows(await page(club, f"league-1-{n}.html"))) for n in (1, 2)] == [15, 12]
    assert any("Old inactive" in row for row in rows(await page(club, "league-1-everybody-2.html")))
    archive = await page(club, "league-1-archive.html")
    assert "Winter" in words(archive)
    past = await page(club, archive.xpath("//a[.='31 May 2001']/@href")[0])
    assert rows(past) == ["1 Ada 1520? 1 0 0", "2 Old 1480? 0 0 1"]
    assert rows(await page(club, "league-1-ranking-1-1.html"))[0].startswith("1 Ada")
    opponents = rows(await page(club, "player-1-league-1-opponents-1.html"))
    assert len(opponents) == 27 and opponents[-1] == "Old 1 0 0 5 May 2001"
    assert "Place 1 in Winter" in words(await page(club, "player-1.html"))
    assert "Ada beat Old 5 May 2001" in words(await page(club, "player-1-games-2.html"))
    assert "Spring" in words(await page(club, ""))


async def test_names_stay_text_and_nothing_is_inline(club):
    quoted = '"' + NASTY.replace('"', '""') + '"'
    await club.load(games(f"2024-01-01,{quoted},Ben,3-1"), league="<b>League</b>")
    files = await crawl(club)
    for path in (path for path in files if path.endswith(".html")):
        tree = html.fromstring(files[path])
        assert tree.xpath("//@onerror | //@style | //style | //script[not(@src)] | //b[.='League']") == [], (
            path
        )
        assert "noindex" in tree.xpath("//meta[@name='robots']/@content")[0]
    assert words((await page(club, "player-1.html")).find(".//h1")) == NASTY
    assert b'beat Ben <span class="score">3' in files["index.html"]
    names = json.loads(files["names.js"].decode().removeprefix("window.players=").rstrip(";\n"))
    assert names == [["Ben", "player-2.html"], [NASTY, "player-1.html"]]


async def test_whatever_is_no_page_gets_the_same_404(club, world):
    await club.play(club.anna, club.ben)
    other = Server(world, "Other")
    await world.env.settle()
    await other.load(games(*(f"2024-01-{n + 1:02},Xia,Yan {n},1-0" for n in range(21))))
    missing = await get(club, "nothing")
    assert missing.status == 404
    for path in (
        *(
            "player-3.html",
            "games-2.html",
            "player-1-league-2.html",
            "player-1-games-2.html",
            "players-2.html",
        ),
        *("league-0-1.html", "league-2-1.html", "league-1-0.html", "league-1-2.html", "league-01-1.html"),
        *("league-1-on-20240231-1.html", "league-1-on-99991231-1.html", "league-1-on-999999999999999-1.html"),
        *(
            "league-1-ranking-1-1.html",
            "league-1-group-1-1.html",
            "league-2.pdf",
            "games-0.html",
            "base.html",
        ),
        *("games-999999999999999.html", f"player-{'9' * 30}.html", "player-1-games-999999999999999.html"),
    ):
        assert await get(club, path) == missing, path
    assert await get(club, "a/b/c") == missing


async def test_a_german_club_gets_commas_in_sums_but_not_in_the_chart(club):
    await club.play(club.anna, club.ben)
    club.sql("UPDATE clubs SET language = 'de'")
    game = await page(club, "games-1.html")
    assert game.get("lang") == "de"
    assert "40 × (1 − 0,5) = +20" in words(game)
    assert (await page(club, "player-1.html")).xpath("//circle/@cx") == ["100.0%"]


async def test_the_official_list_is_printed_again_after_a_change(club):
    await club.play(club.anna, club.ben)
    first = await get(club, "league-1.pdf")
    assert first.body.startswith(b"%PDF") and await get(club, "league-1.pdf") is first
    await club.play(club.cem, club.dora)
    assert len((await get(club, "league-1.pdf")).body) > len(first.body)


async def test_an_empty_club_and_an_archived_league_have_no_dead_link(club):
    await club.board()
    assert "index.html" in await crawl(club)
    await club.play(club.anna, club.ben)
    await club.organise("league create", name="Blitz")
    await club.organise("league archive", league="Ladder")
    assert "player-1.html" in await crawl(club)
    assert "Archived leagues Ladder" in words(await page(club, ""))
