"""The official list as a PDF: from the leaderboard, from an export, and under a period's post."""

import re
from datetime import date

import discord
import pytest

from bot.club.views.lists.previous import a_month_before
from tests.charts.test_sheet import page_count, pages
from tests.chat.lists.test_groups import new_group
from tests.reference import elo
from tests.world import download, private, text

DAY = 86400
GAMES = [
    ("2026-01-05", "Ida", "Jon", 1),
    ("2026-01-06", "Jon", "Kai", 1),
    ("2026-02-20", "Kai", "Ida", 1),
    ("2026-02-21", "Kai", "Jon", 1),
    ("2026-02-22", "Lea", "Jon", 1),
]
FILE = "".join(f"{day},{first},{second},1-0\n" for day, first, second, _ in GAMES)


def words(pdf):
    return " ".join(" ".join(map(str, pages(pdf))).split())


async def printed(club):
    return await club.press(club.anna, await club.run(club.anna, "leaderboard"), "List as PDF")


def roster(size):
    return "Name,Rating\n" + "".join(f"Player {n:03},{2400 - n}\n" for n in range(size))


@pytest.mark.parametrize(
    ("day", "earlier"), [("03-10", "02-10"), ("03-30", "02-28"), ("04-30", "03-31"), ("02-28", "01-31")]
)
def test_a_month_before_goes_from_end_to_end(day, earlier):
    assert a_month_before(date.fromisoformat(f"2026-{day}")) == date.fromisoformat(f"2026-{earlier}")


async def test_a_league_rated_per_game_is_compared_with_a_month_before(club):
    await club.load(FILE)
    shown = await printed(club)
    found = words(await download(shown))
    old, new = ({name: round(r) for name, r in elo(games).items()} for games in (GAMES[:2], GAMES))
    assert private(shown) and found.startswith("Club ") and "Official list as of 10 Mar 2026" in found
    assert "Changes are since the list as of 10 Feb 2026." in found
    assert f"1 ▲2 Kai {new['Kai']} ? +{new['Kai'] - old['Kai']} 2 3" in found
    assert f"2 new Lea {new['Lea']} ? – 1 1" in found and "new = not on the earlier list" in found
    assert f"3 ▼2 Ida {new['Ida']} ? −{old['Ida'] - new['Ida']} 1 2" in found

    await club.correct("league reset", ratings="pull")
    found = words(await download(await printed(club)))
    assert "ratings with the fresh start on 10 Mar 2026" in found and found.count("±0 0 0") == 4


async def test_an_export_takes_a_date_and_a_group_and_tells_no_birth_year(club):
    await club.load("Name,Born,Group\nIda,2011,Juniors\nJon,1971,\nKai,2012,Juniors\n")
    await club.load(FILE)
    found = words(await club.export("pdf", date="2026-02-20", group="juniors", since="2026-01-31"))
    assert "Juniors · Official list as of 20 Feb 2026" in found and "list as of 31 Jan 2026" in found
    assert re.findall(r"Ida|Jon|Kai|Lea|2011|2012", found) == ["Kai", "Ida"]
    for options, refusal in [
        ({"date": "2025-01-01", "group": "Juniors"}, "has nobody on it"),
        ({"group": "Seniors"}, "There is no group"),
        ({"date": "2026-02-01", "since": "2026-02-01"}, "must be earlier"),
    ]:
        assert refusal in text(await club.organise("data export", format="pdf", **options))


@pytest.mark.parametrize(("size", "count"), [(60, 1), (284, 5)])
async def test_a_club_fits_one_page_and_an_open_a_few(club, size, count):
    await club.load(roster(size))
    pdf = await download(await printed(club))
    assert page_count(pdf) == count and len(set(re.findall(r"Player \d{3}", words(pdf)))) == size


async def test_a_periods_post_and_its_correction_carry_the_list(club, world):
    await club.organise("league create", name="Monthly")
    await club.correct("league settings", period="month")
    await club.load(FILE)
    await club.play(club.anna, club.ben)
    assert "list as of 31 Jan 2026." in words(await download(await printed(club)))
    await world.restart(away=23 * DAY)
    await world.wait(60)
    (post,) = club.posts("the new list of 1 Apr")
    found = words(await download(post))
    assert found.startswith("Club Monthly · Official list as of 31 Mar 2026")
    assert "since the list as of 28 Feb 2026" in found and "new Anna 1520" in found

    await club.correct("game amend", game=6, result="Ben beat Anna")
    await world.wait(60)
    found = words(await download(club.posts("a correction to the published list")[-1]))
    assert "as of 31 Mar 2026" in found and "new Anna 1480" in found and "Made on 2 Apr 2026" in found


async def test_the_post_goes_out_where_no_file_may_be_attached(club, world):
    plain = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    results = club.guild.create_text_channel("results", overwrites=plain)
    await club.organise("league setup", results_channel=results)
    await club.organise("league create", name="Daily")
    await club.correct("league settings", period="day")
    await club.play(club.anna, club.ben)
    await world.restart(away=DAY)
    await world.wait(60)
    (post,) = club.posts("the new list of", results)
    assert not post.attachments


async def test_a_league_rated_by_event_is_compared_with_the_event_before(club):
    await club.organise("league create", name="Events")
    await club.correct("league settings", period="event")
    events = ["Winter", "Winter", "Carnival", "Carnival", "Carnival"]
    rows = (f"{line},{event}\n" for line, event in zip(FILE.splitlines(), events, strict=True))
    await club.load("Date,White,Black,Result,Event\n" + "".join(rows))
    assert "since the list as of 6 Jan 2026" in text(await printed(club))


async def test_nobody_is_marked_as_new_for_having_reached_an_age(club):
    await club.load("Name,Born\nIda,1976\nJon,1960\n")
    await new_group(club, "Seniors", "age", least="50")
    await club.load("2025-12-01,Ida,Jon,1-0\n2026-01-10,Ida,Jon,1-0\n")
    found = words(await club.export("pdf", date="2026-01-15", group="Seniors"))
    assert "list as of 15 Dec 2025" in found and "1 = Ida" in found


async def test_a_player_without_a_rating_has_no_place(club):
    await club.organise("league create", name="Chess", preset="fide")
    await club.correct("league settings", first_rating=True)
    await club.load("Name,Rating\nIda,1800\n")
    await club.load(FILE)
    found = words(await download(await printed(club)))
    assert "1 = Ida 1800" in found and "– Lea – – 1 1" in found
