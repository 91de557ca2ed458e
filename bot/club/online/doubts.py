"""A game that was found on a site waits here while it may be one that was reported by hand."""

import logging
from dataclasses import replace
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.club.core import heavy, lookup
from bot.club.core.actor import Actor
from bot.club.core.participants import Enrolment, names_of
from bot.club.games import duplicate_games, filing, fixture_matching, game_views, submitting
from bot.club.games.game_views import GameView
from bot.club.games.reported_games import Question, ReportedGame
from bot.club.games.submitting import Filed
from bot.club.words.wording import describe
from bot.locales import Text
from bot.model.errors import NotAllowed, UserError
from bot.model.league import League
from bot.model.stored import jobs
from bot.store import Store
from bot.store.tables.accounts import Doubt

log = logging.getLogger(__name__)

_CLAIM = TypeAdapter(ReportedGame)


async def file_or_ask(actor: Actor, store: Store, claim: ReportedGame, league: League) -> None:
    assert claim.online is not None
    enrolment = Enrolment(store)
    sides = await enrolment.sides(claim.lineup)
    fixture = await fixture_matching.still_open(store, claim.fixture, sides) if claim.fixture else None
    channel = (
        (fixture.state.season.channel if fixture else None) or actor.club.results_channel or league.channel
    )
    game = await filing.new_game(actor, store, league, 0, sides, claim)
    if twins := await duplicate_games.by_hand(actor, store, claim, game, enrolment.names):
        number = await store.next_id("doubts")
        await store.accounts.save_doubt(
            Doubt(number, claim.online.key, twins[0].number, _CLAIM.dump_json(claim).decode())
        )
        await store.jobs.schedule(jobs.AskAboutDoubt(number, channel), actor.time)
    else:
        await submitting.submit(replace(actor, channel=channel), store, claim, league)


async def _claim(store: Store, doubt: Doubt) -> tuple[ReportedGame, League]:
    claim = _CLAIM.validate_json(doubt.claim)
    if claim.fixture and not await fixture_matching.is_open(store, claim.fixture):
        claim = replace(claim, fixture=0)
    return claim, await lookup.league_by_id(store, claim.league or 0)


async def release(actor: Actor) -> None:
    """A question is moot once its report is withdrawn, or has turned out to be another of the site's games."""
    async with actor.read() as store:
        moot = [
            one
            for one in await store.accounts.doubts()
            if not await duplicate_games.is_by_hand(store, one.twin)
        ]
    for doubt in moot:
        try:
            await _release(actor, doubt)
        except UserError as error:
            log.info("club %s: doubt %s still waits: %s", actor.club.id, doubt.id, error)


@heavy.when_large
async def _release(actor: Actor, doubt: Doubt) -> None:
    async with actor.write() as store:
        if doubt in await store.accounts.doubts():
            await store.accounts.drop_doubt(doubt.site)
            if await duplicate_games.stored_game(store, doubt.site) is None:
                await file_or_ask(actor, store, *await _claim(store, doubt))


async def _doubt(store: Store, number: int) -> Doubt:
    doubt = next((one for one in await store.accounts.doubts() if one.id == number), None)
    if doubt is None:
        raise UserError("This question is settled. `/history` shows the games that count.")
    return doubt


class DoubtView(NamedTuple):
    doubt: Doubt
    said: list[Text]
    """The site's game in words."""
    twin: GameView
    moot: bool
    """The game that was reported by hand can't be the site's any more."""


async def about(actor: Actor, number: int) -> DoubtView:
    async with actor.read() as store:
        doubt = await _doubt(store, number)
        claim = _CLAIM.validate_json(doubt.claim)
        said = [
            Text("The site says: {game}", game=describe(await names_of(store, claim.lineup), claim.result))
        ]
        if claim.online and claim.online.cheat:
            said.append(Text("The site ended this game for cheating."))
        moot = not await duplicate_games.is_by_hand(store, doubt.twin)
        return DoubtView(doubt, said, await game_views.load(store, doubt.twin), moot)


@heavy.when_large
async def settle(actor: Actor, number: int, same: bool) -> Filed | Question:
    """Either player may answer, or an organiser. The game itself is the site's word, so it needs no more."""
    async with actor.write() as store:
        doubt = await _doubt(store, number)
        twin = await game_views.load(store, doubt.twin)
        if not actor.organiser and game_views.side_of_user(twin.game, actor.user, twin.players) is None:
            raise NotAllowed("Only its players or an organiser can report this game.")
        claim, league = await _claim(store, doubt)
        claim = replace(claim, twin=doubt.twin, relation="same" if same else "apart")
        outcome = await submitting.submit(actor, store, claim, league)
    return await submitting.load_outcome(actor, outcome)
