"""Which games the daily cap and the boosting alert take for the players' own choice."""

from tests.chat.fair_play.test_boosting import NOTE
from tests.chat.fair_play.test_with_other_parts import capped, ranked
from tests.ladder import Ladder
from tests.world import buttons, text


async def test_a_ladders_challenge_is_capped_and_watched_and_still_wins_the_place(club, world):
    await ranked(club)
    ladder = await Ladder.start(club, [club.anna, club.ben, club.cem])
    for _ in range(7):
        await club.rematch(club.anna, club.ben, "lost")
    assert not club.posts(NOTE)
    await ladder.challenge("Ben", "Anna")
    asked = await club.report(club.anna, club.ben, "lost")
    await club.as_rematch(club.anna, await club.press(club.anna, asked, "Challenge 1 of Pyramide"))
    assert club.sql("SELECT round FROM games WHERE number = 8") == [("1",)]
    assert capped(club) == [4, 5, 6, 7, 8] and len(club.posts(NOTE)) == 1
    await club.correct("league reset", name="Spring")
    assert (await ladder.order())[:2] == ["Ben", "Anna"]
    assert not await world.wrong_ratings()


async def test_a_file_and_a_list_say_what_is_capped_and_a_heading_escapes_nothing(club):
    await ranked(club)
    file = b"date,player1,player2,score1,score2\n" + b"2025-01-05,Kurt,Lena,1,0\n" * 5
    preview = await club.upload(file)
    assert "2 games are past the daily cap" in text(preview)
    await club.press(club.olga, preview, buttons(preview)[0])
    assert "nothing new" in text(await club.upload(file))
    preview = await club.paste(club.olga, "Round 1\n" + f"{club.anna.mention} beat {club.ben.mention}\n" * 4)
    assert "1 game is past the daily cap" in text(preview)
    await club.press(club.olga, preview, "Apply")
    assert capped(club) == [4, 5, 9]
