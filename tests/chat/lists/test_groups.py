"""Groups of players, and the leaderboard's menus."""

import json
from datetime import date

import pytest

from bot.club.views.lists.groups import fits_age
from bot.store.tables.groups import Basis, Group
from tests.world import Server, buttons, controls, download, message_of, private, text

GAMES = """2026-01-05,Ida,Jon,1-0
2026-02-02,Kai,Lea,1-0
2026-03-02,Jon,Lea,1-0
2026-03-03,Jon,Kai,½-½
"""
ROSTER = "Name,Born,Group\nIda,2008,Sales\nJon,2007,Sales; Board\nKai,1976,\nLea,,Board\n"


async def pick(club, member, shown, *labels):
    for label in labels:
        menu, value = next(
            (menu, one["value"])
            for menu in controls(shown)
            for one in menu.get("options", ())
            if one["label"] == label
        )
        shown = await member.select(message_of(shown), [value], custom_id=menu["custom_id"])
    return shown


async def listed(club, *labels, member=None, **options):
    member = member or club.anna
    return await pick(club, member, await club.run(member, "leaderboard", **options), *labels)


async def overview(club):
    return await club.press(club.olga, await club.organise("player born", player="Ida"), "All groups")


async def new_group(club, name, basis, **limits):
    form = await club.press(club.olga, await overview(club), "New group")
    return await club.olga.submit_modal(form, {"name": name, "basis": [basis], **limits})


def rows(shown):
    return [" ".join(line.replace("`", " ").split()) for line in text(shown).splitlines() if line[:1] == "`"][
        1:
    ]


def names(shown):
    return [row.split()[-1] for row in rows(shown)]


@pytest.fixture
async def home(club):
    """With K 40, the first three games are between equals and move 20 points. The draw of 1500 and 1520 moves 1."""
    await club.organise("league create", name="Blitz", preset="chess")
    await club.load(GAMES)
    await club.load(ROSTER)
    return club


@pytest.mark.parametrize(
    ("least", "under", "born", "day", "inside"),
    [
        (None, 18, 2008, date(2026, 12, 31), True),
        (None, 18, 2008, date(2027, 1, 1), False),
        (None, 18, 2007, date(2026, 1, 1), False),
        (50, None, 1976, date(2026, 1, 1), True),
        (50, None, 1977, date(2026, 12, 31), False),
    ],
)
def test_an_age_group_goes_by_the_year_as_fide_counts_it(least, under, born, day, inside):
    assert fits_age(Group(1, "G", Basis.AGE, least, under), born, day) is inside


async def test_a_choice_ranks_within_the_group_in_a_private_copy(home):
    public = await home.run(home.anna, "leaderboard")
    before = text(public)
    shown = await pick(home, home.ben, public, "Board")
    assert private(shown) and [text(one) for one in home.posts("Rating")][-1] == before
    assert [(row.split()[0], row.split()[-1]) for row in rows(shown)] == [("1", "Jon"), ("2", "Lea")]
    assert "You aren't on this list" in text(await home.press(home.ben, shown, "Find me"))
    shown = await pick(home, home.ben, shown, "This month", "By points scored")
    assert [row.split()[1] for row in rows(shown)] == ["1½/2", "0/1"]
    assert rows(await home.press(home.ben, shown, "Wins and losses")) == ["1 1 1 0 Jon", "2 0 0 1 Lea"]
    assert "No rated game was played in this time" in text(await pick(home, home.ben, shown, "Last year"))
    assert "None of these players played" in text(await listed(home, "Sales", "Last month"))
    assert "Nobody's rating fits" in text(await listed(home, "Expert"))


async def test_only_games_make_a_gain(home, world):
    gains = [("Ida", "+20"), ("Kai", "+19"), ("Jon", "+1"), ("Lea", "−40")]

    async def shown():
        found = [row.split() for row in rows(await listed(home, "This year", "By rating gained"))]
        return [(row[-1], row[1]) for row in found]

    assert await shown() == gains
    await home.correct("player rating", player="Lea", points=300.0)
    await home.correct("league reset", name="Winter", ratings="pull")
    assert await shown() == gains


async def test_a_month_that_isnt_rated_yet_shows_what_is_pending(club):
    await club.organise("league create", name="Blitz", preset="chess", period="month")
    await club.load("2026-03-02,Ida,Jon,1-0\n")
    shown = await listed(club, "This month", "By rating gained")
    assert [row.split()[:2] for row in rows(shown)] == [["1", "+20"], ["2", "−20"]]
    assert "with what is pending" in text(shown)


async def test_pages_and_find_me_keep_the_filter(club):
    await club.load(
        "Name,Rating,Group\n" + "".join(f"P{n},{2000 - n},{'Odd' * (n % 2)}\n" for n in range(40))
    )
    await club.correct("player link", player="P39", member=club.anna)
    first = await listed(club, "Odd")
    assert "Expert" not in str(controls(first))
    assert rows(await club.press(club.anna, first, "Find me"))[-1].startswith("20 1961")


async def test_age_lists_hide_birth_years_and_go_back_only_to_last_year(home):
    await home.load("2020-05-05,Jon,Kai,1-0\n")
    made = await new_group(home, "U18", "age", under="18")
    assert "1 player has no birth year" in text(made) and "Lea" in text(made)
    shown = await listed(home, "U18")
    assert names(shown) == ["Ida"] and "2008" not in text(shown) and "birth year" not in text(shown)
    assert names(await listed(home, "U18", as_of="2025-12-31")) == ["Jon"]
    assert "only to last year" in text(await listed(home, "U18", as_of="2024-12-31"))
    assert names(await listed(home, "U18", member=home.olga, as_of="2024-12-31")) == ["Jon"]
    assert "Groups: Sales, U18" in text(await home.run(home.anna, "profile", player="Ida"))


async def test_a_rule_of_rating_follows_the_date(home):
    await new_group(home, "U1500", "rating", under="1500")
    assert names(await listed(home, "U1500")) == ["Lea"]
    assert names(await listed(home, "U1500", as_of="2026-01-31")) == ["Jon"]
    assert names(await listed(home, "U1500", "This month")) == ["Jon", "Lea"]


async def test_an_organiser_fills_renames_and_deletes_a_group(home):
    assert "already" in text(await new_group(home, "sales", "choice"))
    assert "Give a limit" in text(await new_group(home, "Old", "age"))
    assert "Only organisers" in text(await listed(home, "Set up groups…"))
    shown = await new_group(home, "Team", "choice")

    async def send(label, **fields):
        return await home.olga.submit_modal(await home.press(home.olga, shown, label), fields)

    assert "Nobody" in text(await send("Add players", names="Ida\nNobody"))
    shown = await send("Add players", names="Ida\nKai\n\nida")
    assert "2 players were added" in text(shown)
    shown = await send("Take players out", names="Ida")
    shown = await send("Rename", name="First team")
    old = await listed(home, "First team")
    assert names(old) == ["Kai"]
    await home.press(home.olga, await home.press(home.olga, shown, "Delete the group"), "Delete the group")
    assert "That group was deleted" in text(await home.press(home.anna, old, "Find me"))


async def test_a_roster_is_previewed_exported_and_undone(home):
    exported = await home.export("csv", what="players")
    lines = exported.decode("utf-8-sig").splitlines()
    assert lines == ["player,groups", "Ida,Sales", "Jon,Board; Sales", "Kai,", "Lea,Board"]
    assert "nothing new" in text(await home.upload(exported))
    preview = await home.upload("Name,Abteilung\nKai,Sales\nLea,Lab\n")
    assert "New groups: Lab" in text(preview) and "1 player joins Sales." in text(preview)
    await home.press(home.olga, preview, "Apply")
    assert sorted(names(await listed(home, "Sales"))) == ["Ida", "Jon", "Kai"]
    await home.correct("data undo")
    assert await home.export("csv", what="players") == exported
    assert "Lab" not in text(await overview(home))


async def test_groups_follow_merging_moving_and_forgetting(home, world):
    preview = await home.organise("player merge", player="Ida", into="Kai")
    assert "Kai joins these groups: Sales" in text(preview)
    await home.press(home.olga, preview, "Apply")
    assert names(await listed(home, "Sales")) == ["Kai", "Jon"]
    await home.correct("player merge", player="Ida", undo=True)
    assert names(await listed(home, "Sales")) == ["Ida", "Jon"]
    other = Server(world, "Rivals")
    await world.env.settle()
    await other.load(await home.export("json"), "club.json")
    assert names(await listed(other, "Sales")) == ["Ida", "Jon"]
    await home.correct("player link", player="Jon", member=home.ben)
    assert json.loads(await download(await home.run(home.ben, "me export")))["groups"] == ["Board", "Sales"]
    await home.correct("player forget", player="Ida")
    assert names(await listed(home, "Sales")) == ["Jon"]
    assert home.sql("SELECT count(*) FROM group_members WHERE club = ?", home.guild.id) == [(3,)]


async def test_every_group_of_a_large_club_can_be_reached(club):
    await club.load("Name,Rating,Group\n" + "".join(f"P{n},1500,G{n:02}\n" for n in range(50)))
    assert names(await listed(club, "More groups…", "More groups…", "G49")) == ["P49"]
    assert "it can have 50" in text(await club.upload("Name,Rating,Group\nZoe,1500,One more\n"))


async def test_a_season_is_a_span_from_its_first_game_to_its_last(home):
    await home.organise("season create", name="Spring")
    await home.organise("season enter", players=f"<@{home.anna.id}>, <@{home.ben.id}>")
    await home.correct("season start")
    assert "has no rated game yet" in text(await listed(home, "Spring"))
    asked = await home.report(home.anna, home.ben)
    await home.press(home.ben, await home.press(home.anna, asked, buttons(asked)[0]), "Confirm")
    assert names(await listed(home, "Spring")) == ["Anna", "Ben"]


async def test_a_column_with_another_header_can_be_chosen_as_the_group(club):
    preview = await club.upload("Name,Rating,Floor\nIda,1500,Attic\nJon,1600,Cellar\n")
    menu = next(one for one in controls(preview) if "options" in one)
    form = await club.olga.select(
        message_of(preview), [menu["options"][2]["value"]], custom_id=menu["custom_id"]
    )
    assert "New groups: Attic · Cellar" in text(await club.olga.submit_modal(form, {"role": ["team"]}))
