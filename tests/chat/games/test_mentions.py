"""Reporting by mentioning the bot."""

import aiosqlite
import discord
import pytest
from simcord.backend import serializers

from tests.chat.plumbing.test_channels import deny, thread_of
from tests.season import Season
from tests.survival.test_restores import back_up, restore
from tests.world import DAY, HOUR, buttons, private, text

HINT = "I read only results"


def by_bot(club, channel=None):
    return [one for one in (channel or club.channel).history() if one.author.bot and not private(one)]


def deliver_again(club, event, message):
    backend = club.env.backend
    payload = serializers.message_payload(backend, backend.get_message(club.channel.id, message.id))
    backend.emit(event, payload)


def channel_without(club, permission):
    channel = club.guild.create_text_channel("other")
    deny(club, channel, permission)
    return channel


async def test_first_game_of_an_empty_server_is_one_message_and_one_confirm(club):
    message = await club.send(club.anna, "beat Ben 2-1")
    (card,) = by_bot(club)
    assert card.reference.message_id == message.id
    assert "Anna beat Ben 2–1" in text(card)
    assert [user.id for user in card.mentions] == [club.ben.id]
    await club.press(club.ben, card, "Confirm")
    assert club.ratings() == {"Anna": 1520, "Ben": 1480}


async def test_a_thousand_ordinary_messages_and_their_edits_read_nothing(club, monkeypatch):
    card = await club.say(club.anna, f"me beat {club.ben.mention}")
    statements, execute = [], aiosqlite.Connection.execute_fetchall

    def noted(connection, statement, *values):
        statements.append(statement)
        return execute(connection, statement, *values)

    # Every transaction begins with such a call, in whichever file.
    monkeypatch.setattr(aiosqlite.Connection, "execute_fetchall", noted)
    seen, state = [], club.env.bot._connection
    dispatch = state.dispatch
    monkeypatch.setattr(state, "dispatch", lambda name, *event: (seen.append(name), dispatch(name, *event)))
    backend, channel = club.env.backend, club.channel.id
    kinds = ["Anna beat Ben 2-1", "@everyone lunch?", f"{club.ben.mention} gg", f"{club.staff.mention} hi"]
    for number in range(1000):
        message = backend.create_message(channel, club.anna.id, kinds[number % 4])
        backend.edit_message(channel, message.id, {"content": f"{message.content}!"})
        backend.delete_message(channel, message.id)
    await club.ben.send(club.channel, "gg", reply_to=card)
    assert (seen.count("message"), seen.count("raw_message_edit")) == (1001, 1000)
    assert statements == []
    await club.say(club.cem, f"me beat {club.dora.mention}")
    assert any(statement.startswith("SELECT") for statement in statements)


async def test_mention_may_stand_anywhere_and_small_talk_may_follow(club):
    me = club.addressed("").strip()
    await club.anna.send(club.channel, f"me beat {club.ben.mention} {me}")
    await club.cem.send(club.channel, f"{me}\nme beat {club.dora.mention}\nwhat a game!")
    assert [buttons(card)[0] for card in by_bot(club)] == ["Confirm", "Confirm"]


async def test_bots_and_direct_messages_get_no_answer(club):
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    await robot.send(club.channel, club.addressed(f"me beat {club.ben.mention}"))
    await club.anna.send_dm(club.addressed(f"me beat {club.ben.mention}"))
    assert club.sql("SELECT * FROM clubs") == []


async def test_picking_the_bots_role_is_explained_and_can_be_mended(club):
    role = club.env.bot.get_guild(club.guild.id).me.top_role
    message = await club.anna.send(club.channel, f"{role.mention} me beat {club.ben.mention}")
    assert "mentions my role" in text(club.replies(message)[0])
    (card,) = await club.edit(club.anna, message, f"me beat {club.ben.mention}")
    assert "Confirm" in buttons(card)


async def test_hints_are_few_and_cleared_away(club):
    for words in ("hello", "", "how are you?\nare you there?", "hello", "hello"):
        await club.send(club.olga, words)
    assert [HINT in text(reply) for reply in by_bot(club)] == [True] * 3
    await club.world.restart()
    await club.world.wait(601)
    assert by_bot(club) == []


async def test_repeated_events_pins_and_a_restart_report_nothing_twice(club):
    message = await club.send(club.anna, f"me lost to {club.ben.mention}")
    deliver_again(club, "MESSAGE_CREATE", message)
    await club.env.settle()
    await club.world.restart()
    deliver_again(club, "MESSAGE_CREATE", message)
    deliver_again(club, "MESSAGE_UPDATE", message)
    await club.env.settle()
    await club.world.wait(9 * DAY)
    assert club.sql("SELECT * FROM mentions") == []
    deliver_again(club, "MESSAGE_UPDATE", message)
    await club.env.settle()
    assert (club.statuses(), len(club.replies(message))) == (["counted"], 1)
    assert "too late to edit" in text(
        (await club.edit(club.anna, message, f"me lost to {club.cem.mention}"))[1]
    )
    assert club.statuses() == ["counted"]


async def test_deleted_message_still_gets_its_card_and_keeps_its_game(club):
    backend = club.env.backend
    message = backend.create_message(
        club.channel.id, club.anna.id, club.addressed(f"me beat {club.ben.mention}")
    )
    backend.delete_message(club.channel.id, message.id)
    await club.env.settle()
    await club.press(club.ben, by_bot(club)[0], "Confirm")
    assert club.statuses() == ["counted"]


async def test_nothing_is_recorded_where_no_card_can_be_shown(club):
    channel = channel_without(club, "embed_links")
    await club.send(club.anna, f"me beat {club.ben.mention}", channel)
    assert "I recorded nothing" in text(by_bot(club, channel)[0])
    channel = channel_without(club, "send_messages")
    await club.send(club.anna, f"me beat {club.ben.mention}", channel)
    assert "Send Messages" in text(club.anna.user.dm_channel.history()[-1])
    assert club.statuses() == []


async def test_card_is_a_plain_message_without_the_right_to_read_history(club):
    channel = channel_without(club, "read_message_history")
    await club.send(club.anna, f"me beat {club.ben.mention}", channel)
    (card,) = by_bot(club, channel)
    assert card.reference is None and "Confirm" in buttons(card)


async def test_member_who_may_not_use_commands_may_not_mention_either(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(use_application_commands=False)}
    channel = club.guild.create_text_channel("chat", overwrites=denied)
    await club.send(club.anna, f"me beat {club.ben.mention}", channel)
    assert "may not use my commands" in text(by_bot(club, channel)[0])
    assert club.statuses() == []


async def test_report_in_a_thread_is_answered_there_in_the_clubs_language(club):
    await club.organise("league setup", language="de")
    thread = thread_of(club)
    await club.send(club.anna, f"me beat {club.ben.mention}", thread)
    assert "Bestätigen" in buttons(by_bot(club, thread)[0])


async def test_question_is_for_its_author_and_gives_way_to_the_card(club):
    message = await club.send(club.anna, "me beat Xia")
    (question,) = club.replies(message)
    refusal = await club.press(club.olga, question, "Add Xia")
    assert private(refusal) and f"Only {club.anna.mention} can answer" in text(refusal)
    await club.world.restart()
    card = await club.answer(club.anna, question, "Add Xia")
    assert "Anna beat Xia" in text(card) and club.replies(message) == [card]
    await club.world.wait(2 * HOUR)
    assert club.replies(message) == [card]


async def test_cancelled_question_goes_quietly_and_an_unanswered_one_says_so(club):
    cancelled, ignored = await club.send(club.anna, "me beat Xia"), await club.send(club.ben, "me beat Yan")
    assert "Cancelled" in text(await club.answer(club.anna, club.replies(cancelled)[0], "Cancel"))
    await club.world.wait(HOUR + 1)
    (notice,) = by_bot(club)
    assert club.replies(ignored) == [notice] and "wasn't recorded" in text(notice)
    assert [user.id for user in notice.mentions] == [club.ben.id]
    await club.world.wait(DAY)
    assert by_bot(club) == [] and club.statuses() == []


async def test_club_night_is_previewed_and_recorded_once(club):
    await club.play(club.anna, club.ben)
    lines = f"{club.cem.mention} beat {club.dora.mention}\n{club.anna.mention} beat {club.cem.mention}"
    message = await club.send(club.olga, lines)
    (preview,) = club.replies(message)
    form = await club.press(club.olga, preview, "Edit")
    await club.olga.submit_modal(form, {"games": f"{lines}\n{club.ben.mention} beat {club.dora.mention}"})
    outcome = await club.answer(club.olga, club.replies(message)[0], "Apply")
    assert club.statuses() == ["counted"] * 4 and club.replies(message) == [outcome]
    assert "too late to edit" in text((await club.edit(club.olga, message, f"{lines}\nBen beat Cem"))[1])
    await club.world.wait(HOUR)
    assert club.replies(message) == [outcome]


async def test_suspension_is_kept_and_not_announced(club):
    await club.play(club.anna, club.ben)
    message = await club.send(club.ben, f"me beat {club.cem.mention}")
    await club.organise("player suspend", player="Ben")
    await club.edit(club.ben, message, f"me beat {club.dora.mention}")
    await club.send(club.cem, f"me beat {club.ben.mention}")
    await club.send(club.olga, "Cem beat Ben\nAnna beat Cem")
    assert club.statuses() == ["counted", "pending"]
    assert len(club.posts("`/record` tells you why")) == 3 and club.posts("suspended") == []


async def test_edit_corrects_the_card_and_an_old_confirm_confirms_nothing(club):
    message = await club.send(club.anna, f"me beat {club.ben.mention} 2-1")
    (card,) = club.replies(message)
    await club.world.restart()
    (corrected,) = await club.edit(club.anna, message, f"me beat {club.ben.mention} 2-0")
    assert corrected.id == card.id and "Anna beat Ben 2–0" in text(corrected)
    (notice,) = club.replies(card)
    assert "Corrected to: Anna beat Ben 2–0\nIt said: Anna beat Ben 2–1" in text(notice)
    assert [user.id for user in notice.mentions] == [club.ben.id]
    stale = club.send_press(club.ben, card, "elo:confirm:1")
    await club.env.settle()
    assert "corrected meanwhile" in text(stale) and club.statuses() == ["withdrawn", "pending"]
    await club.press(club.ben, club.replies(message)[0], "Confirm")
    await club.world.wait(120)
    assert club.statuses() == ["withdrawn", "counted"] and len(by_bot(club)) == 2


async def test_edit_to_another_opponent_tells_both_and_keeps_the_day(club):
    message = await club.send(club.anna, f"me beat {club.ben.mention} yesterday")
    await club.world.wait(20 * HOUR)
    (card,) = await club.edit(club.anna, message, f"me beat {club.cem.mention} yesterday")
    assert "Waiting for Cem" in text(card) and "9 Mar 2026" in text(card)
    assert {user.id for user in club.replies(card)[0].mentions} == {club.ben.id, club.cem.id}


async def test_edit_that_says_the_same_or_nothing_leaves_the_report(club):
    message = await club.send(club.anna, f"me beat {club.ben.mention}")
    assert len(await club.edit(club.anna, message, f"{club.ben.mention} lost to me")) == 1
    _, hint = await club.edit(club.anna, message, "hello")
    assert "Game #1 stays as it was" in text(hint)
    _, refusal = await club.edit(club.anna, message, "Anna beat Ben\nBen beat Anna")
    assert "An edit corrects one game" in text(refusal)
    assert club.statuses() == ["pending"]


@pytest.mark.parametrize(("label", "words"), [("Confirm", "already counts"), ("Dispute", "is disputed")])
async def test_edit_after_an_answer_changes_nothing_and_says_so_once(club, label, words):
    message = await club.send(club.anna, f"me beat {club.ben.mention} 2-1")
    (card,) = club.replies(message)
    await (club.dispute(club.ben, card) if label == "Dispute" else club.press(club.ben, card, label))
    before = club.statuses()
    assert words in text((await club.edit(club.anna, message, f"me beat {club.ben.mention} 2-0"))[1])
    await club.world.wait(601)
    assert len(await club.edit(club.anna, message, f"me beat {club.ben.mention} 3-0")) == 1
    assert club.statuses() == before


async def test_edit_replaces_a_hint_or_a_question(club):
    message = await club.send(club.anna, "hello")
    (question,) = await club.edit(club.anna, message, "me beat Xia")
    assert "Add Xia" in buttons(question)
    (card,) = await club.edit(club.anna, message, f"me beat {club.ben.mention}")
    assert "Confirm" in buttons(card) and club.sql("SELECT * FROM drafts") == []
    await club.world.wait(2 * HOUR)
    assert by_bot(club) == [card]


async def test_report_stands_while_its_edit_is_asked_about(club):
    message = await club.send(club.anna, "beat Ben 2-1")
    _, question = await club.edit(club.anna, message, "beat Bne 2-0")
    await club.press(club.anna, question, "Cancel")
    await club.edit(club.anna, message, "beat Xia 2-0")
    await club.world.wait(HOUR + 1)
    assert "your edit changed nothing. Game #1 stays as it was" in text(club.replies(message)[-1])
    _, question = await club.edit(club.anna, message, "beat Bne 2-1")
    assert "says that already" in text(await club.answer(club.anna, question, "I meant Ben"))
    assert club.statuses() == ["pending"]
    card, question = await club.edit(club.anna, message, "beat Bne 3-0")
    corrected = await club.answer(club.anna, question, "I meant Ben")
    assert corrected.id == card.id and "Anna beat Ben 3–0" in text(corrected)
    _, question = await club.edit(club.anna, message, "beat Bne 4-0")
    await club.press(club.ben, corrected, "Confirm")
    assert "already counts" in text(await club.press(club.anna, question, "I meant Ben"))
    assert club.statuses() == ["withdrawn", "counted"]


async def test_edits_count_against_the_limit_on_open_reports(club, monkeypatch):
    monkeypatch.setattr("bot.club.games.limits.OPEN_AGAINST_ONE", 2)
    message = await club.send(club.anna, f"me beat {club.ben.mention} 2-1")
    await club.edit(club.anna, message, f"me beat {club.ben.mention} 3-1")
    card, refusal = await club.edit(club.anna, message, f"me beat {club.ben.mention} 4-1")
    assert "which is the limit" in text(refusal) and "3–1" in text(card)
    assert club.statuses() == ["withdrawn", "pending"]


async def test_only_ids_and_a_digest_are_kept_and_forgetting_erases_them(club):
    await club.send(club.anna, "my secret diary")
    await club.send(club.anna, f"me beat {club.ben.mention}")
    assert "diary" not in str(club.sql("SELECT * FROM mentions"))
    await club.correct("player forget", player="Anna")
    assert club.sql("SELECT * FROM mentions") == []
    await club.world.wait(601)
    assert club.posts(HINT) == []


async def test_card_that_discord_failed_to_take_is_posted_later(club):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=404, code=0)
    assert await club.say(club.anna, f"me beat {club.ben.mention}") is None
    await club.world.wait(61)
    assert [buttons(card)[0] for card in by_bot(club)] == ["Confirm"]


async def test_edit_that_overtakes_the_first_reply_still_leaves_one_waiting_game(club):
    backend, words = club.env.backend, club.addressed(f"me beat {club.ben.mention}")
    message = backend.create_message(club.channel.id, club.anna.id, f"{words} 2-1")
    backend.edit_message(club.channel.id, message.id, {"content": f"{words} 2-0"})
    await club.env.settle()
    (card,) = club.replies(message)
    assert "2–0" in text(card) and club.statuses() == ["withdrawn", "pending"]


async def test_undone_game_is_reported_anew_by_an_edit(club):
    message = await club.send(club.anna, f"me lost to {club.ben.mention}")
    card, _ = await club.edit(club.anna, message, f"me lost to {club.cem.mention}")
    await club.press(club.anna, card, "Undo")
    (card,) = await club.edit(club.anna, message, f"me lost to {club.dora.mention}")
    assert "Dora beat Anna" in text(card) and club.statuses() == ["withdrawn", "counted"]


async def test_both_players_messages_make_one_game(club):
    await club.say(club.anna, f"me beat {club.ben.mention}")
    echo = await club.say(club.ben, f"me lost to {club.anna.mention}")
    assert "your report confirmed it" in text(echo) and buttons(echo) == ["That was another game"]
    await club.world.wait(HOUR + 1)
    assert club.statuses() == ["counted"] and len(by_bot(club)) == 1


async def test_corrected_report_can_still_fill_its_fixture(club):
    await Season.start(club, [club.anna, club.ben])
    message = await club.send(club.anna, f"me beat {club.ben.mention}")
    (question,) = club.replies(message)
    card = await club.answer(club.anna, question, buttons(question)[0])
    _, question = await club.edit(club.anna, message, f"me drew with {club.ben.mention}")
    assert (await club.answer(club.anna, question, buttons(question)[0])).id == card.id
    assert club.sql("SELECT game FROM fixtures") == [(2,)]


async def test_league_is_asked_for_with_buttons(club):
    for name in ("Blitz", "Rapid", "Darts"):
        await club.organise("league create", name=name)
    await club.organise("league settings", league="Blitz", channel=club.channel)
    await club.organise("league archive", league="Blitz")
    question = await club.say(club.anna, f"me beat {club.ben.mention}")
    assert private(await club.press(club.ben, question, "Rapid"))
    card = await club.answer(club.anna, question, "Rapid")
    assert "Game #1 · Rapid" in text(card)
    await club.world.wait(HOUR + 1)
    assert club.replies(discord.Object(card.reference.message_id)) == [card]


async def test_menu_records_a_message_that_mentions_the_bot(club):
    message = await club.send(club.anna, f"me beat {club.ben.mention}")
    await club.press(club.anna, club.replies(message)[0], "Withdraw")
    assert "Anna beat Ben" in text(await club.olga.context_menu(club.channel, "Record games", message))


async def test_edit_of_a_message_that_a_restore_lost_files_nothing(club, world):
    await club.play(club.cem, club.dora)
    file = await back_up(world)
    message = await club.send(club.anna, f"me beat {club.ben.mention} 2-1")
    await restore(world, file)
    assert "too late to edit" in text(
        (await club.edit(club.anna, message, f"me beat {club.ben.mention}"))[-1]
    )
    assert club.statuses() == ["counted"]


async def test_small_talk_is_not_asked_for_its_league(club):
    for name in ("Kicker", "Darts", "Chess"):
        await club.organise("league create", name=name)
    await club.organise("league archive", league="Kicker")
    said = ("hello", f"will beat {club.ben.mention} tomorrow", f"I beat {club.ben.mention}")
    hint, refusal, question = [club.replies(await club.send(club.anna, words))[0] for words in said]
    assert HINT in text(hint)
    assert not buttons(refusal)
    assert {"Darts", "Chess"} <= set(buttons(question))
