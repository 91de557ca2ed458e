"""Apply while the club goes on, and what it takes over from its preview."""

from dataclasses import replace

import pytest

from bot.club.core import audit, job_attempts, posted_cards, previews
from bot.club.core.actor import operator
from bot.club.games import reporting
from bot.club.games.corrections import Void
from bot.club.transfer.imports import Import
from bot.model.errors import UserError
from bot.model.player import Person
from bot.model.stored.subjects import GameCard
from bot.store import Database
from bot.workers import kept
from tests.reference import elo
from tests.world import START

ANNA, BEN, CEM = (Person(number, name) for number, name in enumerate(["Anna", "Ben", "Cem"], 1))
RATING, SAVING = "Rating the games …", "Saving …"


@pytest.fixture
async def actor(tmp_path):
    async with Database(tmp_path / "elobot.sqlite3") as db:
        actor = await operator(db, 1, START, create=True)
        await reporting.report(replace(actor, person=BEN), ANNA, "lost")
        yield actor
        assert [name for found in await audit.check(actor) for name in found.wrong] == []


@pytest.fixture
def stages(monkeypatch):
    """Every change counts as large, so that it says when it rates and when it saves."""
    monkeypatch.setattr(previews, "MANY_GAMES", 0)
    return []


def listening(actor, stages, before_saving=None):
    async def progress(text):
        stages.append(str(text))
        if before_saving and str(text) == SAVING:
            await before_saving()

    return replace(actor, progress=progress)


async def ratings(actor):
    async with actor.read() as store:
        names = await store.players.names(range(10))
        return {names[entry.player]: entry.state.rating for entry in await store.ratings.standings(1)}


async def test_game_between_the_replay_and_its_commit_is_not_rated_away(actor, stages):
    async def report_once():
        if stages.count(SAVING) == 1:
            await reporting.report(replace(actor, person=CEM), ANNA, "lost")

    preview = await previews.propose(actor, Void(1))
    fresh = await previews.agree(listening(actor, stages, report_once), preview.draft)
    assert fresh.outdated and not fresh.applied
    assert stages == [RATING, SAVING, RATING, SAVING]
    assert (await previews.agree(actor, fresh.draft)).applied
    assert await ratings(actor) == pytest.approx(elo([(0, "Anna", "Cem", 1)]))


async def test_change_in_a_club_that_never_rests_is_still_made(actor, stages):
    async def report():
        one, two = (Person(10 * len(stages) + n, f"Member {len(stages)} {n}") for n in (1, 2))
        await reporting.report(replace(actor, person=one), two, "lost")

    preview = await previews.propose(actor, Void(1))
    assert (await previews.agree(listening(actor, stages, report), preview.draft)).applied
    assert stages.count(SAVING) == previews.TRIES
    assert sorted((await ratings(actor)).values()) == pytest.approx(
        sorted(previews.TRIES * list(elo([(0, "a", "b", 1)]).values()))
    )


async def test_apply_takes_over_the_previews_ratings(actor, stages):
    actor = listening(actor, stages)
    with kept.keeping():
        preview = await previews.propose(actor, Void(1))
        assert (await previews.agree(actor, preview.draft)).applied
        assert not kept.anything()
    assert stages == [RATING, SAVING]
    assert await ratings(actor) == {}


async def test_notes_on_jobs_and_cards_cost_apply_no_work(actor, stages):
    with kept.keeping():
        preview = await previews.propose(listening(actor, stages), Void(1))
        await posted_cards.shown(actor, GameCard(1), 5, 6, None, None)
        job, *_ = await actor.db.next_jobs(1, 1, [], actor.time)
        assert await job_attempts.begin(actor, job)
        await job_attempts.finish(actor, job)
        assert (await previews.agree(listening(actor, stages), preview.draft)).applied
    assert stages == [RATING, SAVING]


async def test_apply_rates_again_after_any_game(actor, stages):
    with kept.keeping():
        preview = await previews.propose(listening(actor, stages), Void(1))
        await reporting.report(replace(actor, person=CEM), Person(4, "Dora"), "lost")
        assert (await previews.agree(listening(actor, stages), preview.draft)).applied
    assert stages == [RATING, RATING, SAVING]
    assert await ratings(actor) == pytest.approx(elo([(0, "Dora", "Cem", 1)]))


async def test_apply_never_takes_over_another_previews_ratings(actor):
    await reporting.report(replace(actor, person=CEM), ANNA, "lost")
    with kept.keeping():
        first = await previews.propose(actor, Void(1))
        await previews.propose(actor, Void(2))
        assert (await previews.agree(actor, first.draft)).applied
    assert await ratings(actor) == pytest.approx(elo([(0, "Anna", "Cem", 1)]))


async def test_change_without_a_card_is_refused_if_its_effect_changed(actor):
    preview = await previews.look(actor, Void(1))
    await reporting.report(replace(actor, person=CEM), ANNA, "lost")
    with pytest.raises(UserError, match="effect has changed"):
        await previews.at_once(actor, Void(1), preview.digest)
    assert await ratings(actor) == pytest.approx(elo([(0, "Anna", "Ben", 1), (0, "Anna", "Cem", 1)]))


async def test_preview_holds_neither_the_file_nor_its_games(actor):
    rows = "".join(f"2026-01-05,Player {n}a,Player {n}b,1-0\n" for n in range(100))
    preview = await previews.propose(
        actor, Import("games.csv", file=f"date,white,black,result\n{rows}".encode())
    )
    assert preview.proposal.file == b"" and not preview.change.edits
    assert (preview.effects[0].moves.visible, len(preview.effects[0].moves.largest)) == (200, 12)
