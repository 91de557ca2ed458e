"""Groups of players, and the leaderboard's menus."""

from tests.chat.lists.test_groups import GAMES, ROSTER, listed, new_group, overview, pick
from tests.world import controls, message_of


async def _club(club):
    await club.organise("league create", name="Blitz", preset="chess")
    await club.load(f"{GAMES}2026-03-04,{club.xia},{club.yan},1-0\n")


async def keeping_groups(club):
    await _club(club)
    await club.show("None yet", await overview(club))
    preview = await club.show("A roster's column", await club.upload(ROSTER))
    await club.press(club.olga, preview, "Apply")
    await club.show("The form", await club.press(club.olga, await overview(club), "New group"))
    await club.show("By age", await new_group(club, "U18", "age", under="18"))
    shown = await club.show("All groups", await overview(club))
    shown = await club.show("Chosen players", await pick(club, club.olga, shown, "Sales"))
    form = await club.show("Adding players", await club.press(club.olga, shown, "Add players"))
    shown = await club.show("Added", await club.olga.submit_modal(form, {"names": "Kai"}))
    await club.show("Deleting", await club.press(club.olga, shown, "Delete the group"))


async def filtered_boards(club):
    await _club(club)
    await club.load(ROSTER)
    await new_group(club, "U18", "age", under="18")
    await club.show("The menus", await listed(club))
    shown = await club.show("Juniors, for an organiser", await listed(club, "U18", member=club.olga))
    shown = await club.show("Their records", await club.press(club.olga, shown, "Wins and losses"))
    await club.show("An empty list", await _by_value(club, shown, 1, "year:1"))
    shown = await _by_value(club, await _by_value(club, shown, 0, "class:1"), 1, "month:0")
    for label, order in (("By gain", 1), ("By games", 2), ("By points", 3)):
        await club.show(label, await _by_value(club, shown, 1, f"order:{order}"))


async def _by_value(club, shown, menu, value):
    return await club.olga.select(message_of(shown), [value], custom_id=controls(shown)[menu]["custom_id"])
