"""A club night in one paste: a game a line, one preview and one approval."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from bot.club.core import league_lists, lookup, recognition
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change
from bot.club.games import (
    filing,
    game_views,
)
from bot.club.transfer import batches, list_facts, list_words
from bot.club.transfer.list_facts import ListFacts, ListOptions
from bot.model.choices import Unclear
from bot.model.game import Game, Status
from bot.model.league import League
from bot.model.log import Action
from bot.model.report import Referral, Report
from bot.model.stored import jobs
from bot.store import Store
from bot.store.tables.imports import Additions, Mark


class ClubNight(ListOptions, name="ClubNight"):
    def check(self, actor: Actor) -> None:
        """Anyone may paste a list. A member's goes to the organisers."""

    async def prepare(self, actor: Actor, store: Store) -> Change:
        if self.league is None and (leagues := (await _league_for(actor, store, None))[1]):
            return list_words.ask_for_league(self, leagues)
        facts = await list_facts.find(actor, store, self)
        if not isinstance(facts, ListFacts):
            return list_words.ask(self, *facts)
        games = [
            game._replace(status=Status.PENDING if game.number in facts.waiting else Status.COUNTED)
            for game in facts.games
        ]
        singly = {game.number for game in facts.reported_singly}
        listed = [game for game in games if game.number not in singly]
        return replace(
            list_words.preview(actor, self, facts),
            edits=batches.by_list(
                facts.lists, facts.left_out.with_confirmations(Edit(facts.league, new=games))
            ),
            first=partial(_write_players, actor, facts),
            then=partial(_write_reports, actor, facts, listed),
        )


async def _write_players(actor: Actor, facts: ListFacts, store: Store) -> None:
    if facts.founds:
        await lookup.found_league(actor, store, facts.league)
    await facts.enrolment.save(store, actor)


async def _write_reports(actor: Actor, facts: ListFacts, listed: list[Game], store: Store) -> None:
    for number in facts.lists.ids:
        await filing.played_here(actor, store, await lookup.league_by_id(store, number))
    for game in facts.games:
        await recognition.note_game(store, game.number, facts.members[game.number])
    for game in facts.reported_singly:
        league = await lookup.league_by_id(store, game.league)
        await filing.store_game(
            actor, store, league, game, facts.enrolment.players, replying=False, note=facts.notes[game.number]
        )
    for number, match in facts.fixtures.items():
        await store.seasons.attach(number, match.fixture.id)
    await _file_list(actor, store, listed, facts.notes)
    await facts.left_out.note_agreement(actor, store)
    if facts.games:
        players = tuple(player.id for player in facts.enrolment.new)
        additions = Additions(players, confirmed=facts.left_out.confirmed_numbers)
        await batches.keep_batch(actor, store, facts.league, [Mark(None)] * len(facts.games), additions)


async def _file_list(actor: Actor, store: Store, listed: list[Game], notes: Mapping[int, str | None]) -> None:
    referral = None if actor.organiser else Referral.LIST
    for game in listed:
        await store.reports.save(
            Report(
                game.number, actor.user, actor.time, actor.channel, referral=referral, note=notes[game.number]
            )
        )
        await actor.log(
            store, Action.REPORT, game=game.number, league=game.league, after=game_views.logged(game)
        )
    if listed and referral:
        await store.jobs.schedule(
            jobs.AlertAboutList(listed[0].number, listed[-1].number, actor.channel), actor.time
        )


async def league_for(actor: Actor, league: str | None) -> tuple[int | None, list[League]]:
    """The league that a list goes to, or else those to choose from."""
    async with actor.read() as store:
        return await _league_for(actor, store, league)


async def _league_for(actor: Actor, store: Store, league: str | None) -> tuple[int | None, list[League]]:
    try:
        found = await lookup.league_to_play(actor, store, league, ask=await league_lists.several_games(store))
    except Unclear:
        if league:
            raise
        return None, [one for one in await store.leagues.all() if not (one.archived or one.policy.doubles)]
    return found.id if found else None, []
