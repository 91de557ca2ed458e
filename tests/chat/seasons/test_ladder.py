import pytest

from tests.ladder import Ladder, order_on
from tests.world import DAY, buttons, download, message_of, private, text


@pytest.fixture
async def ladder(club, four):
    return await Ladder.start(club, four, reach=2)


def now(club, words):
    """The newest post with these words, as it looks now."""
    return club.posts(words)[-1]


async def test_a_ladder_from_its_form_to_its_podium_and_the_next(club, four):
    form = await club.organise("season create")
    await club.olga.submit_modal(form, {"name": "Pyramide", "preset": ["ladder"]})
    (sign_up,) = club.posts("Open for entries")
    assert "up to 3 places above you" in text(sign_up) and "round" not in text(sign_up)
    for member in four[:3]:
        await club.press(member, sign_up, "Join")
    await club.correct("season start")
    await club.organise("season board")
    posted = club.posts("Challenge ladder")[1]
    assert "place 4 of Pyramide" in text(await club.press(club.dora, posted, "Join"))
    mine = await club.press(club.dora, posted, "Challenge someone")
    card = await club.choose(club.dora, mine, "Challenge someone in Pyramide", "2")
    assert not private(card) and club.ben.mention in message_of(card).content
    await club.world.wait(60)
    assert "Dora challenges Ben" in text(now(club, "Live"))
    game = await Ladder(club, four).play("Dora", "Ben")
    assert "Challenge 1" in text(game)
    await club.world.wait(60)
    for shown in (club.posts("Latest moves")[0], now(club, "Live")):
        assert order_on(shown) == ["Anna", "Dora", "Ben", "Cem"]
        assert "Dora beat Ben: place 4 → 2" in text(shown)
    assert club.posts("Dora has won the challenge.") and not club.posts("Pair the next round")
    assert (await download(await club.organise("season export"))).startswith(b"%PDF")
    await club.correct("season close")
    podium = now(club, "The podium of Pyramide")
    assert order_on(podium) == ["Anna", "Dora", "Ben"]
    await club.press(club.olga, await club.press(club.olga, podium, "Start the next season"), "Apply")
    assert order_on(await club.organise("season start")) == ["Anna", "Dora", "Ben", "Cem"]


async def test_a_challenge_that_the_rules_forbid_says_why_and_offers_a_friendly(club, ladder):
    far = await ladder.challenge("Dora", "Anna")
    assert "A challenge reaches 2 places up" in text(far)
    assert "Accept" in buttons(await club.press(club.dora, far, "Challenge to a friendly"))
    assert club.sql("SELECT count(*) FROM fixtures") == [(0,)]
    await ladder.challenge("Dora", "Ben")
    assert "Ben has an open challenge" in text(await ladder.challenge("Cem", "Ben"))
    assert "Dora has an open challenge" in text(await ladder.challenge("Dora", "Cem"))
    await ladder.play("Dora", "Ben", "lost")
    assert "Dora can challenge Ben again from" in text(await club.run(club.dora, "fixtures"))
    assert "again from" in text(await ladder.challenge("Dora", "Ben"))
    await club.world.wait(7 * DAY)
    assert "Dora challenges Ben" in text(await ladder.challenge("Dora", "Ben"))


async def test_declining_and_taking_back_are_forfeits_of_that_side_alone(club, ladder):
    card = await ladder.challenge("Dora", "Ben")
    assert "This button is for Ben" in text(await club.press(club.dora, card, "Decline and forfeit"))
    preview = await club.press(club.ben, card, "Decline and forfeit")
    assert "Dora takes place 2" in text(preview)
    await club.press(club.ben, preview, "Apply")
    card = await ladder.challenge("Dora", "Anna")
    await club.press(club.dora, await club.press(club.dora, card, "Take the challenge back"), "Apply")
    assert await ladder.order() == ["Anna", "Dora", "Ben", "Cem"]
    assert "another challenge since" in text(await club.organise("season forfeit", player="Ben", undo=True))


async def test_silence_loses_the_place_and_an_accepted_challenge_that_nobody_plays_moves_nobody(club, ladder):
    await ladder.challenge("Ben", "Anna")
    await club.press(club.cem, await ladder.challenge("Dora", "Cem"), "Accept")
    await club.world.wait(8 * DAY)
    assert club.posts("The challenge got no answer.") and club.posts("Last call")
    await club.world.wait(DAY)
    assert club.posts("The challenge was accepted, but no result was reported.")
    assert await ladder.order() == ["Ben", "Anna", "Cem", "Dora"]


async def test_corrections_replay_the_places_and_later_challenges_stand(club, ladder):
    await ladder.climb("Dora", "Ben")
    await ladder.climb("Cem", "Ben")
    assert await ladder.order() == ["Anna", "Dora", "Cem", "Ben"]
    await club.correct("game void", game=1)
    assert await ladder.order() == ["Anna", "Cem", "Ben", "Dora"]
    assert "Open challenges" not in text(await club.organise("standings"))
    await club.correct("game restore", game=1)
    assert await ladder.order() == ["Anna", "Dora", "Cem", "Ben"]
    await club.correct("game amend", game=2, result="0-1")
    assert await ladder.order() == ["Anna", "Dora", "Ben", "Cem"]


async def test_a_leaver_closes_the_gap_and_comes_back_at_the_bottom(club, ladder):
    await ladder.challenge("Cem", "Anna")
    await club.correct("season withdraw", player="Anna")
    shown = await club.organise("standings")
    assert order_on(shown) == ["Ben", "Cem", "Dora"] and "Open challenges" not in text(shown)
    await club.press(club.anna, shown, "Join")
    assert await ladder.order() == ["Ben", "Cem", "Dora", "Anna"]


async def test_the_idle_are_warned_and_sink_and_the_cards_follow(club, four):
    ladder = await Ladder.start(club, four, days=1)
    await club.organise("season board")
    await club.world.wait(2 * DAY)
    await ladder.climb("Dora", "Cem", "lost")
    await club.world.wait(DAY + 60)
    (warning,) = club.posts("Idle in Pyramide")
    assert warning.content == club.ben.mention and "Ben (idle)" in text(now(club, "Live"))
    await club.world.wait(DAY + 60)
    assert "Ben was idle: place 2 → 3" in text(now(club, "Idle in Pyramide"))
    assert [order_on(one) for one in club.posts("Latest moves")] == [["Anna", "Cem", "Ben", "Dora"]] * 2


async def test_time_while_a_ladder_was_closed_makes_nobody_sink(club, four):
    ladder = await Ladder.start(club, four, days=1)
    await club.world.wait(2 * DAY)
    await ladder.climb("Dora", "Cem", "lost")
    await club.world.wait(DAY + 60)
    assert club.posts("Idle in Pyramide")
    await club.correct("season close")
    await club.world.wait(DAY)
    await club.correct("season close", undo=True)
    assert await ladder.order() == ["Anna", "Ben", "Cem", "Dora"]


async def test_an_organiser_enters_a_challenge_for_a_guest(club, ladder):
    await club.organise("season enter", players="Kurt", new=True)
    mine = await club.press(club.olga, await club.organise("standings"), "Challenge someone")
    form = await club.press(club.olga, mine, "Enter a challenge for others")
    card = await club.olga.submit_modal(form, {"challenger": "Kurt", "defender": "Dora"})
    assert "Kurt challenges Dora" in text(card)
    await club.correct("season forfeit", player="Dora")
    assert await ladder.order() == ["Anna", "Ben", "Cem", "Kurt", "Dora"]


async def test_what_needs_rounds_is_refused_plainly(club, ladder):
    for command, options, words in [
        ("season round", {}, "has no rounds"),
        ("season start", {}, "open for challenges already"),
        ("season export", {"format": "trf"}, "a ladder has none"),
        ("season create", {"name": "B", "format": "ladder", "divisions": 2}, "Leave out `divisions`"),
        ("season create", {"name": "B", "reach": 2}, "Only a ladder takes `reach`"),
    ]:
        assert words in text(await club.organise(command, **options))
    assert "Mark rounds as away" not in buttons(await club.run(club.anna, "fixtures"))


async def test_a_series_moves_its_winner_only_once_it_is_decided(club, four):
    ladder = await Ladder.start(club, four, best_of=3)
    await ladder.climb("Dora", "Anna")
    assert await ladder.order() == ["Anna", "Ben", "Cem", "Dora"]
    assert "Dora leads 1–0" in text(club.posts("Dora challenges Anna")[1])
    await ladder.play("Dora", "Anna")
    assert await ladder.order() == ["Dora", "Anna", "Ben", "Cem"]


async def test_forgetting_an_entrant_closes_the_gap_and_leaves_no_name(club, ladder):
    await ladder.climb("Dora", "Ben")
    preview = await club.run(club.dora, "me forget")
    await club.press(club.dora, preview, buttons(preview)[0])
    shown = await club.organise("standings")
    assert order_on(shown) == ["Anna", "Ben", "Cem"] and "Dora" not in text(shown)
    assert "Pyramide" in (await club.export("html")).decode()


async def test_fixed_teams_join_a_running_ladder_and_either_mate_challenges(club, four):
    await club.organise("season create", name="Doubles", format="ladder", team_size=2)
    await club.organise("season enter", players=f"{club.anna.mention}, {club.ben.mention}", team="Ants")
    await club.organise("season enter", players="Xia, Yan", team="Bees", new=True)
    await club.correct("season start")
    form = await club.press(club.cem, await club.run(club.cem, "standings"), "Join")
    await club.cem.submit_modal(form, {"team": "Cats", "mates": [club.dora]})
    card = await club.choose(
        club.dora, await club.run(club.dora, "fixtures"), "Challenge someone in Doubles", "1"
    )
    assert "Cats challenges Ants" in text(card)
    await Ladder(club, four).play("Cem", "Ben")
    assert order_on(await club.organise("standings")) == ["Cats", "Ants", "Bees"]


async def test_a_postponement_is_no_way_out_for_a_silent_defender(club, four):
    ladder = await Ladder.start(club, four, days=1)
    await ladder.challenge("Ben", "Anna")
    await club.press(club.anna, await club.run(club.anna, "fixtures"), "Ask to postpone")
    await club.press(club.ben, await club.run(club.ben, "fixtures"), "Agree to postpone")
    await club.world.wait(2 * DAY)
    assert (await ladder.order())[0] == "Anna"
    await club.world.wait(DAY)
    assert (await ladder.order())[0] == "Ben"


async def test_the_preview_of_a_correction_says_what_happens_to_the_places(club, ladder):
    await ladder.climb("Dora", "Ben")
    back = "Dora: place 2 → 4\nBen: place 3 → 2\nCem: place 4 → 3"
    assert back in text(await club.organise("game amend", game=1, result="Ben beat Dora"))
    assert "No place in Pyramide changes." in text(
        await club.organise("game amend", game=1, result="Dora beat Ben 3-1")
    )
    for options in ({"game": 1}, {"player": "Dora"}):
        assert f"{back}\nChallenge 1 of Pyramide is open again." in text(
            await club.organise("game void", **options)
        )
    assert back in text(await club.organise("game amend", game=1, round=0))
    await ladder.challenge("Dora", "Anna")
    preview = await club.organise("game void", game=1)
    assert "Challenge 1 of Pyramide is annulled" in text(preview)
    await club.press(club.olga, preview, "Apply")
    assert "Dora: place 4 → 2" in text(await club.organise("game restore", game=1))
    await club.correct("season forfeit", player="Anna")
    assert "Challenge number: 2" in text(await club.organise("game log"))


async def test_a_ladder_moves_with_its_club(club, world, ladder):
    await ladder.climb("Dora", "Ben")
    await ladder.challenge("Cem", "Dora")
    new = type(club)(world, "New")
    await world.env.settle()
    await new.load(await club.export("json"), "club.json")
    shown = await new.organise("standings")
    assert order_on(shown) == ["Anna", "Dora", "Ben", "Cem"] and "Cem challenges Dora" in text(shown)
