"""Moving a whole club: out as JSON, and into an empty install."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any, NamedTuple

from bot.club.core import finals, ledger
from bot.club.core.actor import Actor
from bot.club.core.drafts import File
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.seasons.tables import all_tables
from bot.club.views import season_state
from bot.formats import club_file
from bot.formats.club_file import ClubFile
from bot.locales import LANGUAGES, Layout, Plural, Text
from bot.model.errors import UserError, excerpt
from bot.model.league import Club
from bot.model.log import Action
from bot.model.player import checked_name
from bot.model.seasons.season import Phase
from bot.model.stored import jobs
from bot.ratings.registry import checked
from bot.store import Store, effort
from bot.store.dump import RECORD, Copy
from bot.store.migrate import scripts
from bot.store.tables.gaps import Gap, milliseconds
from bot.store.tables.imports import Additions, Batch
from bot.store.threads import aside
from bot.store.trial import trial_database
from bot.workers import kept


async def is_empty(store: Store) -> bool:
    return not await store.players.count()


async def write_club(actor: Actor, store: Store, write: Callable[[bytes], object]) -> None:
    file = club_file.Writer(write, len(scripts()), asdict(actor.club))
    for table in RECORD:
        file.begin_table(table)
        await store.dump.read_objects(table, file.add_rows)
        if table == "gaps":
            # Where the file is brought in, the time from now until then will be missing.
            file.add_rows([asdict(Gap(milliseconds(actor.now), None))])
    file.finish()


class _Tried(NamedTuple):
    """A club's file that has been checked and rated."""

    club: Club
    same_server: bool
    tables: Copy
    games: int
    details: Sequence[Text]


class MoveIn(Proposal, name="MoveIn"):
    name: str
    file: File = b""

    async def prepare(self, actor: Actor, store: Store) -> Change:
        if not await is_empty(store):
            raise UserError(
                "The club has players by now, so it can't take a whole club. Import the file again."
            )
        effort.spend(len(self.file))
        rights = actor.person is None, actor.manages_server
        inputs = actor.club, actor.today, rights, hashlib.sha256(self.file).digest()
        # Under the name that any upload is kept by, so that a worker never holds two.
        club, same_server, tables, games, found = await kept.reused(
            "reading", inputs, partial(_try_out, actor, self.file)
        )

        async def write(store: Store) -> None:
            await store.dump.clear()
            await store.dump.paste(tables)
            await store.club.save(club)
            await store.club.gaps.moved_in(actor.now, same_server=same_server)
            for league in await store.leagues.all():
                await ledger.save_league(replace(actor, club=club), store, league)
            for season in await store.seasons.all():
                if season.phase is Phase.ENTRY:
                    await store.jobs.schedule(jobs.RedrawSignUp(season.id), actor.time)
            batch = Batch(await store.next_id("imports"), actor.time, None, games, Additions())
            await store.imports.save(batch)
            await actor.log(store, Action.IMPORT, after={"import": batch.id, "games": games})

        details = list(found)
        if replaced := [league.name for league in await store.leagues.all()]:
            details.append(Text("This replaces the empty leagues {names}.", names=replaced))
        question = Text("Bring in the whole club from {file}?", file=excerpt(self.name))
        return Change(Wording(question, Text("The club has moved in"), details), then=write)


async def _try_out(actor: Actor, data: bytes) -> _Tried:
    """Load and rate the file in a database of its own, where it can break nothing."""
    file = await aside(club_file.parse, data)
    if file.version > len(scripts()):
        raise UserError("This export is from a newer elobot. Upgrade elobot.")
    async with trial_database() as trial:
        with club_file.distrusted(sqlite3.IntegrityError, sqlite3.ProgrammingError):
            club, same_server = _club(actor, file), file.club["id"] == actor.club.id
            if file.version < 1:
                raise ValueError("version")
            # An earlier release's file fills that release's tables, which the migrations then upgrade.
            await _fill(await trial.at_version(file.version, club.id), club, file)
            store = await trial.at_version(len(scripts()), club.id)
            details, games = await _load(replace(actor, club=club), store, same_server)
            return _Tried(club, same_server, await store.dump.copy(), games, details)


def _club(actor: Actor, file: ClubFile) -> Club:
    found = Club(**file.club)
    if found.language not in LANGUAGES or not found.zone:
        raise ValueError(found.language)
    if found.id == actor.club.id and actor.manages_server and found.organiser_role != found.id:
        return found
    return replace(actor.club, language=found.language, time_zone=found.time_zone)


async def _fill(store: Store, club: Club, file: ClubFile) -> None:
    await store.dump.begin(club)
    for table in await store.dump.existing(RECORD):
        rows = map(_checked_game, file.tables[table]) if table == "games" else file.tables[table]
        await store.dump.insert_objects(table, rows, file.version)


def _checked_game(game: dict[str, Any]) -> dict[str, Any]:
    club_file.checked_result(game["sides"], game["result"])
    return game


async def _load(actor: Actor, store: Store, same_server: bool) -> tuple[list[Text], int]:
    if not same_server:
        await store.dump.forget_places()
    # A file must not hand out roles that its uploader couldn't, so only the operator may bring those.
    if not same_server or actor.person is not None:
        await store.dump.forget_roles()
    if not await store.dump.ids_fit():
        raise ValueError("counters")
    await store.read_everything()
    for season in await store.seasons.all():
        all_tables(await season_state.load(store, season))
    players = await store.players.all()
    details: list[Text] = [Plural("{n} player", "{n} players", len(players))]
    totals = await store.games.totals()
    for player in players.values():
        checked_name(player.name)
    for league in await store.leagues.all():
        for dated in league.rulebook:
            checked(dated.rules)
        for reset in league.resets:
            checked_name(reset.name)
        ends = [0, *(reset.position for reset in league.resets)]
        if league.rulebook[0].since or ends != sorted(set(ends)):
            raise ValueError(league.name)
        # A wrong clock may have left the league in the future.
        plan = await ledger.plan(store, Edit(league, since=0), min(league.today, actor.today))
        await store.leagues.save(ledger.advanced(plan))
        await store.ratings.append(league.id, plan.history, list(plan.after.values()))
        await finals.follow(store, league, 0)
        games = Plural("{n} game", "{n} games", totals.get(league.id, 0))
        details.append(Layout("{league}: {games}", league=checked_name(league.name), games=games))
    if not same_server:
        details.append(
            Text(
                "Channels, live messages and rating roles stay behind. Choose a channel for the club's posts "
                "with `/league setup results_channel`."
            )
        )
    return details, sum(totals.values())
