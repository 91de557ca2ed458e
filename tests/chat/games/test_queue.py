import pytest

from tests.chat.games.test_meetups import pinged
from tests.world import HOUR, buttons, message_of, private, text

MINUTE = 60


async def rate(club, **ratings):
    for name, rating in ratings.items():
        await club.organise("player add", member=getattr(club, name), rating=float(rating))


def only(club, words):
    (post,) = club.posts(words)
    return post


def mentioned(post):
    return {user.name for user in post.mentions}


async def ready_check(club, world):
    """Anna has waited for a while, and Ben has only just joined."""
    await club.run(club.anna, "queue")
    await world.wait(MINUTE)
    return await club.run(club.ben, "queue")


async def test_2400_is_not_paired_with_800_and_one_queue_forms_several_games(club):
    await rate(club, anna=2400, ben=800, cem=850, dora=2350)
    await club.run(club.anna, "queue")
    queue = await club.run(club.ben, "queue")
    assert "2 waiting" in text(queue) and buttons(queue) == ["Join", "Leave", "Play now"]
    game = await club.press(club.cem, queue, "Join")
    assert "Ben against Cem" in text(game) and pinged(game) == {"Ben"}
    assert "1 of 2\nAnna (2400)" in text(queue)
    assert "Anna against Dora" in text(await club.press(club.dora, queue, "Join"))
    assert not club.posts("Queue") and len(club.posts("against")) == 2


async def test_job_matches_at_the_time_on_the_card_across_a_restart(club, world):
    # 250 points are an expected score of 81%, which is allowed after five minutes.
    await rate(club, anna=1750, ben=1500)
    then = int(world.env.now().timestamp()) + 5 * MINUTE
    await club.run(club.anna, "queue")
    assert f"anyway <t:{then}:R>" in text(await club.run(club.ben, "queue"))
    await world.restart(away=4 * MINUTE)
    assert not club.posts("Ready check")
    await world.wait(MINUTE)
    check = only(club, "Ready check")
    assert mentioned(check) == {"Anna", "Ben"} and not club.posts("Queue")
    assert "for other players" in text(await club.press(club.cem, check, "I'm ready"))
    for _ in range(2):
        assert "1 of 2" in text(await club.press(club.anna, check, "I'm ready"))
    assert pinged(await club.press(club.ben, check, "I'm ready")) == {"Anna"}
    await world.wait(10 * MINUTE)
    assert "Anna won" in buttons(only(club, "Anna against Ben"))


async def test_two_who_are_far_apart_agree_to_play_now(club, world):
    await rate(club, anna=2400, ben=800)
    await club.run(club.anna, "queue")
    asked = await club.press(club.ben, await club.run(club.ben, "queue"), "Play now")
    assert pinged(asked) == {"Anna"} and "Would play now: Ben" in text(asked)
    assert message_of(await club.press(club.ben, asked, "Play now")).id == message_of(asked).id
    assert "aren't in this queue" in text(await club.press(club.cem, asked, "Play now"))
    assert "Anna against Ben" in text(await club.press(club.anna, asked, "Play now"))


async def test_newcomer_is_asked_about_an_uneven_game_with_the_longest_waiter(club, world):
    await rate(club, anna=2400, ben=800)
    await club.run(club.anna, "queue")
    await world.wait(20 * MINUTE)
    assert "Ready check: 0 of 2" in text(await club.run(club.ben, "queue"))


@pytest.mark.parametrize("how", ["absent", "declines", "suspended", "forgotten", "merged"])
async def test_missing_player_is_replaced_by_the_next_suitable_one(club, world, how):
    await rate(club, cem=2400, dora=1550)
    check = await ready_check(club, world)
    assert pinged(check) == {"Anna"} and "Ben (1500) is ready" in text(check)
    for member in (club.cem, club.dora):
        await club.run(member, "queue")
    if how == "declines":
        await club.press(club.anna, check, "Leave the queue")
    elif how == "forgotten":
        await club.press(club.anna, await club.run(club.anna, "me forget"), "Forget for good")
    else:
        if how == "suspended":
            await club.organise("player suspend", player="Anna")
        elif how == "merged":
            await club.organise("player add", name="Xia")
            await club.correct("player merge", player="Anna", into="Xia")
        await world.wait(3 * MINUTE)
        check = only(club, "Ready check")
        assert mentioned(check) == {"Dora"}
        await club.press(club.dora, check, "I'm ready")
    assert only(club, "Ben against Dora") and not club.posts("Ready check")
    assert "1 of 2\nCem" in text(only(club, "Queue"))


async def test_without_a_replacement_the_others_keep_their_waiting_time(club, world):
    await rate(club, cem=1680)
    check = await ready_check(club, world)
    await world.wait(3 * MINUTE)
    assert "with their waiting time: Ben\n" in text(check) and buttons(check) == []
    # 180 points are too many for a newcomer, but not after Ben's three minutes.
    shown = await club.press(club.cem, only(club, "Queue: 1 of 2"), "Join")
    assert "Ready check" in text(shown) and pinged(shown) == {"Ben"}


async def test_nobody_counts_as_absent_while_the_bot_was_away(club, world):
    await ready_check(club, world)
    await world.restart(away=10 * MINUTE)
    assert mentioned(only(club, "Ready check: 0 of 2")) == {"Anna", "Ben"}
    await world.restart(away=2 * HOUR)
    assert not club.posts("Ready check") and not club.posts("Queue")


async def test_queue_again_brings_back_a_deleted_ready_check(club, world):
    await message_of(await ready_check(club, world)).message.delete()
    again = await club.run(club.anna, "queue")
    assert "Anna against Ben" in text(await club.press(club.anna, again, "I'm ready"))


@pytest.mark.parametrize("way_out", ["Anna won", "Call off", "time"])
async def test_open_game_keeps_its_players_out_of_every_queue(club, world, way_out):
    await club.organise("league create", name="Pong", preset="table-tennis")
    await club.organise("league create", name="Darts")
    for member in (club.anna, club.ben):
        await club.run(member, "queue", league="Pong")
    refused = await club.run(club.anna, "queue", league="Darts")
    assert private(refused) and "You have an open game" in text(refused) and not club.posts("Queue")
    if way_out == "time":
        await world.wait(3 * HOUR)
    else:
        await club.press(club.anna, refused, way_out)
        assert buttons(club.posts("Anna against Ben")[0]) == []
    assert "1 of 4" in text(await club.run(club.anna, "queue", league="Pong doubles"))


async def test_player_waits_for_singles_and_doubles_but_gets_one_game(club, world):
    await club.organise("league create", name="Pong", preset="table-tennis")
    for member in (club.anna, club.cem, club.dora):
        doubles = await club.run(member, "queue", size=4)
    await club.run(club.anna, "queue", size=2)
    await world.wait(MINUTE)
    check = await club.run(club.ben, "queue", size=2)
    await club.press(club.olga, doubles, "Join")
    assert "Anna (1500), in a ready check" in text(doubles) and "needs 1 more player" in text(doubles)
    await club.press(club.anna, check, "I'm ready")
    assert "3 of 4" in text(doubles) and "Anna" not in text(doubles)


async def test_presses_at_once_form_one_game_and_the_latecomer_waits(club):
    queue = await club.run(club.anna, "queue")
    for member in (club.ben, club.ben, club.cem):
        club.send_press(member, queue, "elo:queue_join:1")
    await club.env.settle()
    assert len(club.posts("Your game is on")) == 1 and only(club, "Queue: 1 of 2")


async def test_queue_of_an_archived_league_ends(club, world):
    await rate(club, anna=1750, ben=1500)
    await club.run(club.anna, "queue")
    queue = await club.run(club.ben, "queue")
    await club.organise("league archive", league="Ladder")
    await world.wait(5 * MINUTE)
    assert "Nobody waits" in text(queue) and not club.posts("Ready check")


async def test_ranked_ladder_matches_players_in_placement_and_frees_them_after_each_game(club):
    await club.organise("league create", name="Ranked", preset="ranked")
    for _ in range(2):
        for member in (club.anna, club.ben):
            game = await club.run(member, "queue")
        await club.press(club.ben, game, "Anna won")
    assert club.statuses() == ["counted"] * 2
    assert "Close in rating: " in text(await club.run(club.cem, "challenge"))
