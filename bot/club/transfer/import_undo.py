"""Taking a whole import back."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from bot.club.core import ledger, lookup
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.transfer.rosters import import_groups
from bot.club.words.wording import first_few
from bot.locales import Plural, Text
from bot.model.choices import Choice, Unclear
from bot.model.errors import UserError
from bot.model.game import Game
from bot.model.log import Action
from bot.model.packed import Packed
from bot.store import Store
from bot.store.tables.imports import Batch
from bot.workers import kept


def describe_batch(actor: Actor, batch: Batch) -> Text:
    day = actor.day_at(batch.at)
    return Plural(
        "Import {id} of {day}: {n} game", "Import {id} of {day}: {n} games", batch.games, id=batch.id, day=day
    )


async def batches(actor: Actor) -> list[Batch]:
    async with actor.read() as store:
        return await store.imports.all() if actor.organiser else []


class UndoImport(Proposal, name="UndoImport"):
    batch: int | None = None
    """The import to take back, or None for the latest."""

    async def prepare(self, actor: Actor, store: Store) -> Change:
        imports = await store.imports.all()
        batch = next((one for one in imports if self.batch in (None, one.id)), None)
        if batch is None and imports:
            raise Unclear(
                Text("There is no import {number}. Which do you mean?", number=self.batch),
                [Choice(describe_batch(actor, one), one.id) for one in imports[:5]],
                option="number",
            )
        if batch is None:
            raise UserError("There is no import to take back. `/game void` takes single games out.")
        question, done = Text("Take this import back?"), Text("An import was taken back")
        if batch.league is None:
            return await _whole_club(actor, store, batch, question, done)
        added = batch.additions
        await _require_untouched(store, batch)
        inputs = actor.club.id, await store.club.revision(), batch.id
        games = await kept.reused("import", inputs, partial(_games_by_league, store, batch))
        stored = await store.games.adjustments(batch.league)
        own = set(added.adjustments)
        made = [adjustment for adjustment in stored if adjustment.id in own]
        # One that was itself replaced since leaves nothing to go back to.
        places = {(adjustment.player, adjustment.position) for adjustment in made}
        back = [old for old in added.replaced if (old.player, old.position) in places]
        edits = []
        for league in sorted({batch.league, *games}):
            adjustments = (made, back) if league == batch.league else ([], [])
            edits.append(
                Edit(await lookup.league_by_id(store, league), games.get(league, ()), (), *adjustments)
            )
        years = dict(added.birth_years)
        # A league that has got a second list since then stays, as that list needs it.
        founded = added.league and not (await lookup.league_by_id(store, batch.league)).policy.other_list

        async def write(store: Store) -> None:
            await store.players.set_birth_years(years)
            await import_groups.take_back(actor, store, added)
            for name in added.aliases:
                await store.players.drop_alias(name)
            await store.players.drop_unused(added.players)
            await store.imports.delete(batch.id)
            await store.leagues.drop_unused(added.events, batch.league if founded else None)
            await actor.log(
                store,
                Action.UNDO_IMPORT,
                league=batch.league,
                before={"import": batch.id, "games": sum(map(len, games.values()))},
            )

        details = [
            describe_batch(actor, batch),
            Text("Its games are removed, also those that were corrected or reported again since."),
        ]
        if added.columns and added.columns.roles:
            details.append(Text("The columns that were chosen for it are no longer remembered."))
        if added.memberships:
            details.append(Text("The players leave the groups that it put them in."))
        if added.confirmed:
            games_kept = first_few([f"#{number}" for number in added.confirmed])
            details.append(Text("The reports that it confirmed still count: {games}", games=games_kept))
        return Change(
            Wording(question, done, details), await ledger.with_birth_years(store, edits, years), then=write
        )


async def _games_by_league(store: Store, batch: Batch) -> Mapping[int, Sequence[Game]]:
    games: dict[int, Packed[Game]] = defaultdict(partial(Packed, Game))
    async for numbers in store.imports.games_of(batch.id):
        for game in await store.games.some(numbers):
            games[game.league].append(game)
    return games


async def _require_untouched(store: Store, batch: Batch) -> None:
    """A later import or merge that could itself be undone would bring this roster's values back."""
    adjustments, born = set(batch.additions.adjustments), dict(batch.additions.birth_years).keys()
    for later in await store.imports.all():
        replaced = {adjustment.id for adjustment in later.additions.replaced}
        if later.id > batch.id and (
            replaced & adjustments or born & dict(later.additions.birth_years).keys()
        ):
            raise UserError(
                "Import {id} changed the same players later. Take that one back first.", id=later.id
            )
    for merge in await store.identities.merges():
        if {merge.source, merge.target} & born or adjustments & {one.id for one in merge.adjustments}:
            raise UserError(
                "{name} of this roster was merged since. Undo that merge first.", name=merge.before[0].name
            )


async def _whole_club(actor: Actor, store: Store, batch: Batch, question: Text, done: Text) -> Change:
    (last,) = await store.log.page(None, 1, 0)
    if last.action is not Action.IMPORT or last.after.get("import") != batch.id:
        raise UserError(
            "That import brought the whole club, and the club has changed since. Void single games instead."
        )

    async def write(store: Store) -> None:
        await store.dump.clear()
        await actor.log(store, Action.UNDO_IMPORT, before={"import": batch.id, "games": batch.games})

    details = [
        describe_batch(actor, batch),
        Text("It brought the whole club, so the club will be empty again."),
    ]
    return Change(Wording(question, done, details), then=write)
