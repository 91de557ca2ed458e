"""Importing a file into a league: a preview, and then all or nothing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.club.core import lookup, previews
from bot.club.core.actor import Actor
from bot.club.core.ledger import Plan
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.transfer import batches, import_facts, import_words
from bot.club.transfer.import_facts import ImportFacts
from bot.club.transfer.import_reading import ImportOptions, count_effort
from bot.club.transfer.moving import MoveIn, is_empty
from bot.club.transfer.rosters import import_groups
from bot.formats import club_file
from bot.model.errors import UserError
from bot.model.league import League
from bot.store import Store

MAX_UPLOAD = 25 << 20


class Import(ImportOptions, name="Import"):
    async def prepare(self, actor: Actor, store: Store) -> Change:
        count_effort(self.file)
        facts = await import_facts.find(actor, store, self)
        if not isinstance(facts, ImportFacts):
            uploader = await store.players.of_user(actor.user) or actor.person
            return import_words.stopped(self, facts, uploader.name if uploader else None)
        return replace(
            import_words.preview(self, facts),
            reworded=partial(_with_caps, self, facts, await store.last_id("games")),
            edits=facts.edits,
            first=partial(_write_players, actor, facts),
            then=partial(_write_batch, actor, facts),
        )


def _with_caps(wanted: Import, facts: ImportFacts, last_game: int, plans: Sequence[Plan]) -> Wording:
    """The ledger has found out which of the new games are past a daily cap."""
    edits = [one.edit for one in plans if any(dated.rules.pair_cap for dated in one.edit.league.rulebook)]
    capped = sum(game.capped and game.number > last_game for edit in edits for game in edit.new)
    return import_words.preview(wanted, facts, capped).wording


async def _write_players(actor: Actor, facts: ImportFacts, store: Store) -> None:
    added, last_player = facts.additions, await store.last_id("players")
    if added.league:
        await lookup.found_league(actor, store, facts.league)
    await store.next_id("players", max(added.players, default=last_player) - last_player)
    await store.players.save(*facts.people.new)
    await store.players.add_names(facts.aliases)
    await store.players.set_birth_years(facts.birth_years)
    await import_groups.write(actor, store, facts.grouping)
    await store.next_id("events", len(added.events))
    await store.next_id("adjustments", len(added.adjustments))


async def _write_batch(actor: Actor, facts: ImportFacts, store: Store) -> None:
    await facts.new.left_out.note_agreement(actor, store)
    await batches.keep_batch(actor, store, facts.league, facts.new.marks, facts.additions)


async def for_file(store: Store, wanted: Import) -> Proposal:
    """A club's export fills an empty club. Anywhere else it is a file of games like any other."""
    if club_file.is_club_file(wanted.file) and wanted.sheet is None and await is_empty(store):
        return MoveIn(wanted.name, wanted.file)
    return wanted


async def league_of(actor: Actor, wanted: Import) -> League:
    async with actor.read() as store:
        return (await import_facts.league_for(wanted, actor, store))[0]


def check_upload(actor: Actor, size: int) -> None:
    actor.require_organiser()
    if size > MAX_UPLOAD:
        raise UserError(
            "The file is larger than {limit} MB. Whoever hosts me can run `elobot import`.",
            limit=MAX_UPLOAD >> 20,
        )


async def propose(actor: Actor, wanted: Import) -> Preview:
    async with actor.read() as store:
        proposal = await for_file(store, wanted)
    return await previews.propose(actor, proposal)
