import json

import pytest

from bot.chat.commands import league_settings
from bot.model.rules import Rules
from bot.model.setting import settings_of
from bot.ratings.registry import SYSTEMS
from tests.world import Server, buttons, controls, text

IN_MENU = {"pair_cap", "boosting_alerts", "best_of", "placement_games", "reset_every", "reset_ratings"}
STRANGERS = [
    ("rulebook", "$[0][1].k_factor"),
    ("policy", "$.idle_days"),
    ("policy", "$.site_games.tempo"),
]


@pytest.fixture
async def ladder(club):
    await club.organise("league create", name="Ladder")
    return club


def test_the_systems_name_exactly_the_settings_that_not_all_of_them_have():
    named = {name for kind in SYSTEMS.values() for name in kind.options}
    assert named == {name for name, setting in settings_of(Rules).items() if not setting.always}


@pytest.mark.parametrize(("column", "path"), STRANGERS)
async def test_an_unknown_stored_setting_is_an_error_and_not_reset(ladder, logged_errors, column, path):
    ladder.sql(f"UPDATE leagues SET {column} = json_set({column}, ?, 20)", path)
    assert "Something went wrong" in text(await ladder.organise("league settings", digest=True))
    assert path.rpartition(".")[2] in logged_errors.pop()
    assert ladder.sql(f"SELECT json_extract({column}, ?) FROM leagues", path) == [(20,)]
    ladder.sql(f"UPDATE leagues SET {column} = json_remove({column}, ?)", path)


async def test_a_club_file_with_an_unknown_setting_is_refused(world, ladder):
    exported, other = await ladder.export("json"), Server(world, "Other")
    await world.env.settle()
    assert "Apply" in buttons(await other.upload(exported, "club.json"))
    for known in (b'"newcomer_k"', b'"inactive_days"', b'"speeds"'):
        renamed = exported.replace(known, b'"renamed"')
        assert json.loads(renamed) != json.loads(exported)
        assert "isn't a whole elobot export" in text(await other.upload(renamed, "club.json"))


@pytest.fixture
def fewer_options(monkeypatch):
    """Some options are struck off the list, so that the menu has a setting of each kind."""
    for name in ("floor", "cap_400", "inactive_days", "scoring"):
        monkeypatch.delitem(league_settings.OPTIONS, name)


async def change(club, name, value):
    form = await club.choose(club.olga, await club.organise("league settings"), "Change another", name)
    return await club.olga.submit_modal(form, {name: value})


async def offered(club):
    (menu,) = (one for one in controls(await club.organise("league settings")) if "options" in one)
    return {option["value"] for option in menu["options"]}


async def test_the_menu_offers_the_settings_that_are_no_options(ladder):
    assert await offered(ladder) == IN_MENU


async def test_a_setting_that_is_no_option_is_changed_from_the_menu(ladder, fewer_options):
    preview = await change(ladder, "floor", "1200")
    assert "Rating floor: none → 1200" in text(preview)
    await ladder.press(ladder.olga, preview, "Apply")
    assert "Rating floor: 1200 → none" in text(await change(ladder, "floor", "0"))
    assert "count as 400: off → on" in text(await change(ladder, "cap_400", ["on"]))
    assert "given as: Any points, like 21-15 → Goals, like 3-1" in text(
        await change(ladder, "scoring", ["goals"])
    )


async def test_the_form_refuses_what_an_option_would(ladder, fewer_options):
    assert "from 0 to 5000" in text(await change(ladder, "floor", "5001"))
    assert "from 0 to 36500" in text(await change(ladder, "inactive_days", "-1"))
    assert "must be a whole number" in text(await change(ladder, "inactive_days", "1.5"))
    assert "must be a number" in text(await change(ladder, "floor", "nan"))


async def test_the_menu_offers_only_what_the_system_has(ladder, fewer_options):
    await ladder.correct("league settings", system="glicko")
    assert await offered(ladder) == IN_MENU | {"inactive_days", "scoring"}
