"""What a visitor of the website must not learn."""

import inspect

import pytest

from bot.club.core.visitors import visitor
from bot.model.titles import with_shortened
from bot.store.tables.players import Players
from bot.web import site
from tests.charts.test_sheet import pages
from tests.web.every_format import Organiser
from tests.web.visiting import crawl, get, page, visitor_of, words


def readable(files):
    return {
        path: "".join(pages(body)) if path.endswith(".pdf") else body.decode() for path, body in files.items()
    }


async def test_no_file_holds_a_secret(club):
    zoe = club.member("Zoe Quastenflosser")
    await club.play(zoe, club.anna, note="NOTE-TEXT")
    await club.dispute(club.ben, await club.play(club.anna, club.ben), "DISPUTE-TEXT")
    await club.play(club.member("Voided"), club.anna)
    await club.correct("game void", game=3, reason="REASON-TEXT")
    await club.play(club.member("Forgotten"), club.anna)
    await club.play(club.member("Merged"), club.anna)
    await club.report(club.member("Waiting"), club.anna)
    await club.correct("player born", player="Anna", year=1987)
    await club.correct("player forget", player="Forgotten")
    ids = dict(club.sql("SELECT name, id FROM players"))
    users = [str(user) for (user,) in club.sql("SELECT user FROM players WHERE user")]
    club.sql("UPDATE players SET user = NULL WHERE name = 'Merged'")
    await club.correct("player merge", player="Merged", into="Ben")
    club.sql("UPDATE players SET short_name = 1 WHERE name LIKE 'Zoe%'")

    files = readable(await crawl(club))
    secrets = ["Quastenflosser", "-TEXT", "Voided", "Forgotten", "Merged", "Waiting", "1987", "isputed"]
    for path, content in files.items():
        assert [one for one in (*secrets, *users, str(club.guild.id)) if one in path + content] == [], path
    assert "Zoe Q. beat Anna" in files["index.html"] and "Zoe Q." in files["names.js"]
    assert "4 games" in files[f"player-{ids['Anna']}-games-1.html"]
    shown = {"Zoe Quastenflosser", "Anna", "Ben"}
    for name, number in ids.items():
        assert (await get(club, f"player-{number}.html")).status == (200 if name in shown else 404), name


async def test_reports_that_do_not_count_change_no_file(club):
    await club.play(club.anna, club.ben)
    before = readable(await crawl(club))
    await club.report(club.anna, club.cem)
    await club.dispute(club.dora, await club.report(club.ben, club.dora))
    await club.press(club.cem, await club.report(club.cem, club.ben), "Withdraw")
    assert club.statuses() == ["counted", "pending", "pending", "withdrawn"]
    assert readable(await crawl(club)) == before


async def test_no_k_is_shown_once_it_could_tell_an_age(club):
    await club.organise("league create", name="FIDE", preset="fide")
    for name in ("Kim", "Lou"):
        await club.organise("player add", name=name, rating=1800.0)
    await club.load("date,white,black,result\n2024-01-05,Kim,Lou,1-0\n2024-01-06,Lou,Kim,0-1\n")
    assert "× (1 − 0.5)" in words(await page(club, "games-1.html"))
    await club.correct("player born", player="Kim", year=2012)
    lines = [words(line) for line in (await page(club, "games-1.html")).xpath("//article[1]//li")]
    assert [line.partition(":")[0] for line in lines] == ["Gap", "Expected score"] * 2


async def test_no_season_event_title_or_pdf_holds_a_shortened_or_forgotten_name(club):
    olga, zoe, yan = Organiser(club), "Zoe Quastenflosser", "Yan Vergissmein"
    await olga.roster(["Zoe Maidenname", yan, "Kim Berg", "Lou Falk"])
    await club.organise("player rename", player="Zoe Maidenname", name=zoe)
    await club.organise("player alias", player=zoe, name="Zoe")
    await olga.start(f"{zoe} Cup", f"{zoe}, {yan}, Kim Berg, Lou Falk", format="knockout")
    await olga.play(f"{zoe} Cup", results=["1-0"])
    teams = {"Team Quastenflosser": f"{zoe}, {yan}", f"Foes of {yan}": "Kim Berg, Lou Falk"}
    await olga.start(f"{yan} Trophy", teams, boards=2)
    await olga.play(f"{yan} Trophy")
    tags = {"Event": "Maidenname, Zoe - Vergissmein, Yan", "Date": "2025.03.01", "White": zoe, "Black": yan}
    await club.load(
        "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + '[Result "1-0"]\n\n1-0\n', "a.pgn"
    )
    assert zoe in readable({"a.pdf": (await get(club, "league-1.pdf")).body})["a.pdf"]
    await club.organise("league website", shorten=zoe)
    assert zoe not in readable({"a.pdf": (await get(club, "league-1.pdf")).body})["a.pdf"]
    await club.correct("player forget", player=yan)

    files = readable(await crawl(club))
    for path, content in files.items():
        assert [one for one in ("Quastenflosser", "Maidenname", "Vergissmein") if one in content] == [], path
    everything = "".join(files.values())
    for shown in ("Zoe Q. Cup", "Team Q.", "Foes of …", "… Trophy", "Zoe M. - …"):
        assert shown in everything
    assert "Zoe Q." in files["league-1.pdf"]
    assert (f"{zoe} Cup",) in club.sql("SELECT name FROM seasons")


@pytest.mark.parametrize(
    ("title", "own_team", "shown"),
    [
        ("ANNA SCHMIDT's Cup", False, "Anna S.'s Cup"),
        ("Schmidt, Anna - Berg, Kim", False, "Anna S. - Berg, Kim"),
        ("anna_schmidt_fans", False, "Anna S._fans"),
        ("Slayer99 Open", False, "S. Open"),
        ("Schmidt Cup", False, "Schmidt Cup"),
        ("Schmidts Türme", True, "S. Türme"),
        ("Anna and the Goldschmidts 1", True, "Anna and the Goldschmidts 1"),
    ],
)
def test_a_name_is_shortened_in_a_title(title, own_team, shown):
    names = ["Anna Schmidt", "Slayer99", "1", "♞"]
    assert with_shortened(title, names, names if own_team else ()) == shown


async def test_no_reading_of_players_gives_a_visitor_a_full_name_or_a_discord_id(club):
    zoe = club.member("Zoe Quastenflosser")
    await club.play(zoe, club.anna)
    ((number, user),) = club.sql("SELECT id, user FROM players WHERE name LIKE 'Zoe%'")
    club.sql("UPDATE players SET short_name = 1")
    club.sql("INSERT INTO earlier_names VALUES (?, ?, 'Quastenflosser')", club.guild.id, number)
    given = {"player": number, "only": number, "ids": [number], "players": [number], "user": user}
    given |= {"name": "Zoe Quastenflosser", "text": "Zoe", "limit": 5}
    async with (await visitor_of(club)).read() as store:
        for name, _ in inspect.getmembers(Players, inspect.iscoroutinefunction):
            signature = inspect.signature(method := getattr(store.players, name))
            if signature.return_annotation is not None:
                found = repr(await method(*(given[one] for one in signature.parameters))).lower()
                assert "quastenflosser" not in found and str(user) not in found, name


async def test_the_pdf_calls_the_club_what_the_pages_do(club):
    await club.play(club.anna, club.ben)
    await club.organise("league website", name="Private Name")
    renamed = await visitor(club.env.bot.db, club.guild.id, club.env.now(), "The Rooks")
    (printed,) = pages((await site.respond(renamed, "league-1.pdf")).body)
    assert "The Rooks" in printed and "Private Name" not in printed
