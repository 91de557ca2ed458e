"""What a large field sends to a worker comes back as it would have been made here."""

import pickle

import discord

from bot.chat import actions
from bot.chat.cards.layout import Card, primary
from bot.club.core import heavy
from bot.club.core.replaying import Replay
from bot.locales import Text
from bot.workers import wire
from tests.season import Season
from tests.world import DAY, download, text


async def test_a_worker_pairs_simulates_draws_and_prints(club, monkeypatch):
    season = await Season.open(club, [club.anna, club.ben, club.cem, club.dora], format="swiss", rounds=3)
    monkeypatch.setattr(heavy, "LIGHT", 0)
    await club.correct("season start")
    assert sorted(map(sorted, season.pairs(1))) == [["Anna", "Cem"], ["Ben", "Dora"]]
    table = await club.organise("standings")
    details = text(await club.press(club.olga, table, "Details"))
    picture = await club.press(club.olga, table, "Crosstable")
    assert (await download(picture)).startswith(b"\x89PNG")
    assert (await download(await club.organise("season export"))).startswith(b"%PDF")
    monkeypatch.setattr(heavy, "LIGHT", 10_000)
    assert "%" in details and details == text(await club.press(club.olga, table, "Details"))


async def test_a_worker_rates_the_report_that_a_deadline_settles(club, world, four, monkeypatch):
    season = await Season.start(club, four, format="swiss", rounds=3, automatic=True, settle=True, days=2)
    await season.report("Anna")
    await club.play(club.anna, club.ben)
    here, rate = [], Replay.run
    monkeypatch.setattr(Replay, "run", lambda *given: here.append(given) or rate(*given))
    monkeypatch.setattr(heavy, "LIGHT", 0)
    await world.wait(2.6 * DAY)
    assert club.statuses() == ["counted", "counted"] and len(season.pairs(2)) == 2
    assert here == []


def test_a_card_with_buttons_can_come_from_a_worker():
    card = Card(None, [], buttons=[primary(Text("Next"), actions.TurnBracket(1, 1, 2))])
    (button,) = pickle.loads(wire.packed(card)).buttons
    assert (button.style, button.action) == (discord.ButtonStyle.success, actions.TurnBracket(1, 1, 2))
