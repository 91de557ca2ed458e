import discord

from bot.club.games.fair_play import screenshots
from tests.pictures import colour_of, picture
from tests.world import DAY, message_of, text


async def colours(shown):
    return [colour_of(await one.read()) for one in message_of(shown).attachments]


def card_of(club, number, channel=None):
    return club.posts(f"Game #{number} ·", channel)[-1]


async def test_the_picture_stays_through_redraws_and_reaches_the_organisers(club, world):
    staff = club.guild.create_text_channel("staff")
    await club.organise("league setup", organiser_channel=staff)
    card = await club.report(club.anna, club.ben, "won (Bo3)", screenshot=picture("red"), note="Map *two*")
    assert await colours(card) == ["red"]
    assert "Map \\*two\\* · Bo3" in message_of(card).embeds[0].description
    await club.press(club.ben, card, "Confirm")
    await club.organise("player rename", player="Anna", name="Annie")
    assert "Annie" in text(card_of(club, 1))
    assert await colours(card_of(club, 1)) == ["red"]
    form = await club.press(club.ben, card, "Dispute")
    await club.ben.submit_modal(form, {"reason": "I won", "screenshot": picture("blue")})
    assert await colours(card_of(club, 1)) == await colours(card_of(club, 1, staff)) == ["blue", "red"]
    await club.press(club.ben, card, "Take dispute back")
    assert await colours(card_of(club, 1, staff)) == ["red"]
    await club.correct("game void", game=1)
    assert await colours(card_of(club, 1, staff)) == []
    await club.correct("game restore", game=1)
    assert await colours(card_of(club, 1, staff)) == ["red"]
    await world.wait(89 * DAY)
    assert await colours(card_of(club, 1, staff)) == ["red"]
    await world.wait(2 * DAY)
    assert await colours(card_of(club, 1, staff)) == club.sql("SELECT * FROM screenshots") == []


async def test_the_picture_outlasts_questions_and_comes_with_a_reminder(club, world):
    question = await club.report(club.anna, club.ben, "1-0", screenshot=picture("green"), note="Close")
    await world.restart()
    await club.press(club.anna, question, "I won")
    assert await colours(card_of(club, 1)) == ["green"]
    assert text(card_of(club, 1)).count("Close") == 1
    question = await club.report(club.ben, club.anna, "won", screenshot=picture("blue"))
    await world.wait(DAY - 60)
    await club.report(club.cem, club.dora, screenshot=picture("red"))
    await club.press(club.ben, question, "Dispute")
    assert await colours(card_of(club, 1)) == ["blue", "green"]
    await world.wait(DAY)
    assert await colours(club.posts("A reminder")[-1]) == ["red"]


async def test_a_mention_keeps_its_picture_until_a_player_is_forgotten(club):
    words = club.addressed(f"beat {club.ben.mention}")
    await club.anna.send(club.channel, words, attachments=[("replay.zip", b"PK"), picture("blue")])
    assert await colours(card_of(club, 1)) == ["blue"]
    await club.correct("player forget", player="Ben")
    assert await colours(card_of(club, 1)) == club.sql("SELECT * FROM screenshots") == []


async def test_a_file_that_is_no_picture_or_too_large_reports_nothing(club):
    assert "can't read that file" in text(await club.report(club.anna, club.ben, screenshot=("a.png", b"MZ")))
    assert "10 MB" in text(await club.report(club.anna, club.ben, screenshot=("a.png", bytes(11 << 20))))
    assert club.statuses() == []


async def test_a_card_stays_current_where_no_file_may_be_attached(club):
    plain = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    staff = club.guild.create_text_channel("staff", overwrites=plain)
    await club.organise("league setup", organiser_channel=staff)
    await club.dispute(club.ben, await club.report(club.anna, club.ben, screenshot=picture()))
    assert "Disputed by Ben" in text(card_of(club, 1, staff))


async def test_a_full_store_drops_the_oldest_pictures_of_settled_games_first(club, world):
    await club.report(club.anna, club.ben, screenshot=picture())
    for loser in (club.anna, club.ben):
        await world.wait(60)
        await club.report(loser, club.cem, "lost", screenshot=picture())
    club.sql("UPDATE screenshots SET size = ?", screenshots.ROOM // 3)
    await club.report(club.dora, club.cem, "lost", screenshot=picture())
    assert club.sql("SELECT game FROM screenshots ORDER BY game") == [(1,), (3,), (4,)]


async def test_a_deleted_card_is_posted_again_with_its_picture(club):
    await club.report(club.anna, club.ben, screenshot=picture("green"))
    await card_of(club, 1).delete()
    await club.organise("player rename", player="Anna", name="Annie")
    assert await colours(card_of(club, 1)) == ["green"]
