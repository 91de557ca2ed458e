import discord

from tests.world import buttons, private, text

ALERT, NOTE = "look like boosting", "a note for the organisers"


async def feed(club, count, feeder=None):
    for _ in range(count):
        await club.rematch(feeder or club.ben, club.anna, "lost")


async def closed_channel(club):
    hidden, shown = (discord.PermissionOverwrite(view_channel=allowed) for allowed in (False, True))
    overwrites = {club.guild.default_role: hidden, club.staff: shown, club.env.bot.user: shown}
    channel = club.guild.create_text_channel("staff", overwrites=overwrites)
    await club.organise("league setup", organiser_channel=channel)
    return channel


async def test_one_alert_grows_and_its_games_are_voided_and_restored(club, world):
    staff = await closed_channel(club)
    await club.play(club.cem, club.anna)
    before = club.ratings()
    await feed(club, 10)
    assert len(club.posts(ALERT, staff)) == 1
    await feed(club, 2)
    [alert] = club.posts(ALERT, staff)
    assert "Ben lost 12 of 12 games" in text(alert)
    preview = await club.press(club.olga, alert, "Void 12 games …")
    assert private(preview)
    assert club.statuses() == ["counted"] * 13
    await club.press(club.olga, preview, "Apply")
    assert club.ratings() == before
    [settled] = club.posts("the games were voided", staff)
    await club.choose(club.olga, await club.press(club.olga, settled, "Suspend …"), "Choose", "3")
    assert club.sql("SELECT name FROM players WHERE suspended") == [("Ben",)]
    assert club.posts("Suspended: Ben", staff)
    assert not club.posts(ALERT) + club.posts(NOTE) + club.posts("games are void")
    await club.correct("game restore", player="Ben")
    assert len(club.posts(ALERT, staff)) == 1
    assert not await world.wrong_ratings()


async def test_in_public_it_names_nobody_and_fine_is_the_last_word(club):
    await feed(club, 8)
    [note] = club.posts(NOTE)
    assert "Ben" not in text(note)
    assert "Anna" not in text(note)
    assert "Only organisers" in text(await club.press(club.anna, note, "Show me"))
    alert = await club.press(club.olga, note, "Show me")
    assert private(alert)
    assert buttons(alert) == ["Void 8 games …", "Suspend …", "It's fine"]
    await club.press(club.olga, alert, "It's fine")
    await feed(club, 2)
    assert not club.posts(NOTE) + club.posts("are fine")
    assert len(club.posts("have seen to this")) == 1
    await feed(club, 8, club.cem)
    assert len(club.posts(NOTE)) == 1
    await club.correct("player forget", player="Cem")
    assert not club.posts(NOTE)


async def test_doubles_that_the_winners_report_raise_one_alert(club):
    a, b, c, d = (one.mention for one in (club.anna, club.ben, club.cem, club.dora))
    for _ in range(8):
        asked = await club.run(club.anna, "record", games=f"{a} & {b} beat {c} & {d}")
        await club.press(club.cem, await club.as_rematch(club.anna, asked), "Confirm")
    [note] = club.posts(NOTE)
    assert "Against Anna & Ben" in text(await club.press(club.olga, note, "Show me"))
