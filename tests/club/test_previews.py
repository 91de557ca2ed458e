from dataclasses import replace

import pytest

from bot.club.core import audit, previews
from bot.club.core.actor import operator
from bot.club.games import reporting
from bot.club.games.corrections import Void
from bot.model.player import Person
from bot.store import Database
from tests.reference import elo
from tests.world import START

ANNA, BEN, CEM = (Person(number, name) for number, name in enumerate(["Anna", "Ben", "Cem"], 1))


async def test_game_between_the_replay_and_its_commit_is_not_rated_away(tmp_path):
    async with Database(tmp_path / "club.sqlite3") as db:
        actor = await operator(db, 1, START, create=True)
        await reporting.report(replace(actor, person=BEN), ANNA, "lost")
        async with actor.read() as store:
            preview = await previews.work_out(actor, store, Void(1))
        await reporting.report(replace(actor, person=CEM), ANNA, "lost")

        fresh = await previews.commit(actor, preview, preview.digest)
        assert not fresh.applied
        assert (await previews.commit(actor, fresh, fresh.digest)).applied
        assert [found.wrong for found in await audit.check(actor)] == [[]]
        async with actor.read() as store:
            names = await store.players.names([1, 2, 3])
            stored = {names[entry.player]: entry.state.rating for entry in await store.ratings.standings(1)}
        assert stored == pytest.approx(elo([(0, "Anna", "Cem", 1)]))
