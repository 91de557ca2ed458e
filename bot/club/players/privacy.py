"""What a member decides about their own data: reminders, a copy, and being forgotten."""

import json
from dataclasses import asdict, replace
from datetime import UTC, datetime
from itertools import islice

from bot.club.core import drafts, forgotten, heavy, ledger, lookup, recognition
from bot.club.core.actor import Actor
from bot.club.core.participants import Enrolment
from bot.club.core.previews import Change, Facts, Proposal, Wording
from bot.club.games import confirmations, game_views
from bot.club.games.meetups import upkeep as meetups
from bot.club.players import parting
from bot.club.seasons import withdrawal
from bot.club.views.lists import groups
from bot.club.words.wording import describe_game
from bot.formats.parcel import Parcel
from bot.formats.values import Export
from bot.locales import Text, speaking
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Status
from bot.model.log import Action
from bot.model.player import AGE_BANDS, Notify, Player, stand_in
from bot.model.report import Referral
from bot.model.stored import jobs
from bot.store import Store
from bot.store.tables.identities import Answer
from bot.store.tables.traces import Trace
from bot.store.threads import aside

TRACE_SECONDS = 30 * 24 * 3600
"""How long the organisers have to suspend someone who had themselves forgotten."""


async def set_notify(actor: Actor, how: Notify | None) -> Notify:
    assert actor.person is not None
    async with actor.write() as store:
        if how is None:
            known = await store.players.of_user(actor.user)
            return known.notify if known else Notify.PING
        enrolment = Enrolment(store)
        player = await enrolment.player(actor.person)
        await enrolment.save(store, actor)
        await store.players.update(replace(player, notify=how))
    return how


@heavy.when_large
async def own_data(actor: Actor) -> Export:
    async with actor.read() as store:
        player = await store.players.of_user(actor.user)
        data: dict[str, object] = {"discord_id": str(actor.user), "club": str(actor.club.id)}
        if player is not None:
            # A birth year isn't public, and a name alone doesn't prove whose it is.
            unproved = await recognition.on_trial(store, actor.user)
            data |= await _of_player(store, replace(player, birth_year=None) if unproved else player)
            data["groups"] = sorted(
                {
                    group.name
                    for league in (None, *await store.leagues.all())
                    for group in await groups.of_player(store, league, player.id, actor.today)
                }
            )
        if asked := await store.identities.recognition(actor.user):
            data["recognised"] = asdict(asked)
        data["actions"] = [
            {"at": datetime.fromtimestamp(e.at, UTC), "action": e.action, "game": e.game, "reason": e.reason}
            for e in await store.log.by(actor.user)
        ]
    return await aside(_as_file, data, actor.upload_limit)


def _as_file(data: dict[str, object], limit: int) -> Export:
    file = Parcel("my-data.json", limit)
    parts = json.JSONEncoder(ensure_ascii=False, indent=1, default=str).iterencode(data)
    while piece := "".join(islice(parts, 10_000)):
        file.write(piece.encode())
    return Export(*file.finish())


async def _of_player(store: Store, player: Player) -> dict[str, object]:
    leagues = {league.id: league.name for league in await store.leagues.all()}
    played = await store.games.packed_of_player(player.id)
    notes = {n: one.note for n, one in (await store.reports.some(game.number for game in played)).items()}
    names = await store.players.names({other for game in played for other in game.players})
    theirs = {player.id, *(one.source for one in await store.identities.merges() if one.target == player.id)}
    return {
        "player": asdict(player),
        "names": await store.players.names_of(player.id),
        "accounts": [asdict(account) for account in await store.accounts.of_player(player.id)],
        "seasons": [
            {"season": season.name, "without_team": one.offer, "rounds_away": one.away}
            for season in await store.seasons.all()
            for one in await store.seasons.attendance(season.id)
            if one.player in theirs
        ],
        "games": [
            {
                "number": g.number,
                "league": leagues[g.league],
                "day": g.day,
                "status": g.status,
                "game": str(describe_game(g, names)),
                "note": notes.get(g.number),
            }
            for g in played
        ],
        "ratings": {
            name: [
                {
                    "day": position.day_of(entry.position) if entry.position else None,
                    "rating": entry.state.rating,
                }
                for entry in await store.ratings.history_of(league, player.id)
            ]
            for league, name in leagues.items()
        },
    }


async def _age_bands(store: Store, player: Player) -> tuple[tuple[int, int], ...]:
    """What replaces the birth year: the age group in each year that a rating depended on it."""
    leagues = [one.id for one in await store.leagues.all() if ledger.by_age(one)]
    if player.birth_year is None:
        return player.age_bands
    years = {year for league in leagues for year in await store.erasure.years_in(league, player.id)}
    born = player.birth_year
    return tuple((year, next((top for top in AGE_BANDS if year - born <= top), 99)) for year in sorted(years))


async def _names_in_files(store: Store, player: Player) -> list[str]:
    """The names under which an import could bring the player back. A nickname alone is none of them."""
    imported = await store.erasure.has_imported_game(player.id)
    known = imported or player.birth_year or await store.games.adjustments_of(player.id)
    names = [
        name
        for name in await store.players.names_of(player.id)
        if known or not player.follows_discord or name != player.name
    ]
    return names + [
        account.name for account in await store.accounts.of_player(player.id) if account.code is None
    ]


class Forget(Proposal, name="Forget"):
    player: int | None = None
    """The player to forget, or None if the actor asks for themselves."""

    def check(self, actor: Actor) -> None:
        if self.player is not None:
            actor.require_organiser()

    async def prepare(self, actor: Actor, store: Store) -> Change:
        player = await (
            lookup.player_by_id(store, self.player) if self.player else store.players.of_user(actor.user)
        )
        # Whoever merely has a player's name mustn't erase that player. They are taken apart first.
        trial = None if self.player else await recognition.on_trial(store, actor.user)
        if trial is None:
            return await self._change(actor, store, player)
        plan = await parting.plan(store, trial)
        change = await self._change(actor, store, plan.own)
        first, refer = plan.writes(actor, Answer.NO)

        async def write(store: Store) -> None:
            await refer(store)
            forget = (await self._change(actor, store, plan.own)).then
            assert forget is not None
            await forget(store)

        kept = Text(
            "No organiser has agreed yet that you are {name}, so that name and its earlier games stay. An organiser "
            "can erase them with `/player forget`.",
            name=plan.player.name,
        )
        lost = Text("Your own games move to the placeholder, and the ratings follow.")
        words = change.wording
        details = [words.details[0], kept, *([lost] if plan.moved else []), *words.details[2:]]
        new = {plan.own.id: plan.own.name} if plan.own else {}
        wording = replace(words, details=details, summary=details[1:])
        return Change(wording, plan.edits, first, write, facts=Facts(new_names=new))

    async def _change(self, actor: Actor, store: Store, player: Player | None) -> Change:
        if player is not None and player.forgotten:
            raise UserError("This player has been forgotten already.")
        selves = [player] if player else []
        merges = await store.identities.merges()
        for one in selves:
            selves += [merge.before[0] for merge in merges if merge.target == one.id]
        users = {one.user for one in selves if one.user} | (
            {actor.user or 0} if self.player is None else set()
        )
        names = {one.name for one in selves} | set(await store.players.names_of(player.id) if player else ())
        for one in selves:
            names |= {account.name for account in await store.accounts.of_player(one.id)}
            names.update(await store.players.earlier_names(one.id))
        bands = await _age_bands(store, player) if player else ()
        played = await store.players.with_games([player.id] if player else [])
        in_files = await _names_in_files(store, player) if player else []

        async def write(store: Store) -> None:
            placeholder = player.id if player else await store.next_id("players")
            await actor.log(store, Action.FORGET, player=player.id if player else None)
            for (role, user), held in (await store.followers.grants()).items():
                if held and user in users:
                    await store.jobs.schedule(jobs.TakeRole(role, user), actor.time)
            as_organiser = {name for user, name in (await store.club.organisers()).items() if user in users}
            await store.erasure.erase(placeholder, [one.id for one in selves], users, names | as_organiser)
            await forgotten.remember(store, placeholder, users, names, in_files)
            await store.jobs.schedule(jobs.DropTrace(placeholder), actor.time + TRACE_SECONDS)
            for one in selves:
                await _anonymise(actor, store, one, bands if one is player else (), placeholder)
            if player is not None:
                await _hand_over(actor, store, player)
                await meetups.drop_player(actor, store, player.id)
                await withdrawal.leave_all(actor, store, player.id)
            if played and self.player is None:
                await store.jobs.schedule(jobs.AlertAboutLeaver(placeholder, actor.channel), actor.time)
            await store.jobs.schedule(jobs.Scrub(), actor.time)
            # By then, a preview that holds the name in a line that nobody could read has expired too.
            await store.jobs.schedule(jobs.Scrub(placeholder), actor.time + drafts.LIFETIME + 2 * 3600)

        question = (
            Text("Forget {name}?", name=player.name)
            if self.player and player
            else Text("Forget you in this club?")
        )
        details = [
            Text(
                "The name, aliases, Discord id, birth year and linked accounts are erased. This can't be undone."
            )
            if self.player
            else Text(
                "Your name, aliases, Discord id, birth year and linked accounts are erased. This can't be undone."
            ),
            Text("The games stay under a placeholder, so nobody else's rating changes."),
            Text(
                "A suspension and the limits on reports still hold. The organisers hear that a player left."
            ),
            Text("My recent cards lose the name. Other messages in Discord stay until someone deletes them."),
        ]
        if player and await groups.of_player(store, None, player.id, actor.today):
            details.append(Text("The placeholder is in no group."))
        wording = Wording(
            question, Text("Forgotten"), details, details[1:], public=False, for_good=Text("Forget for good")
        )
        return Change(wording, then=write)


async def _anonymise(
    actor: Actor, store: Store, player: Player, bands: tuple[tuple[int, int], ...], placeholder: int
) -> None:
    with speaking(actor.club.language):
        name = await Enrolment(store).free_name(str(Text("Former player {number}", number=player.id)))
    gone = Player(player.id, name, suspended=player.suspended, retired=True, age_bands=bands, forgotten=True)
    if player.id == placeholder:
        await store.players.save(gone)
    else:
        await store.players.update(replace(gone, merged_into=placeholder))


async def _hand_over(actor: Actor, store: Store, player: Player) -> None:
    """Open reports lose the person's name, and go to the organisers unless they are there already."""
    for game in await store.games.open():
        if player.id in game.players:
            view = await game_views.load(store, game.number)
            if game.status is Status.PENDING and confirmations.waits_for_players(view):
                await confirmations.refer(actor, store, view, Referral.NOT_ON_DISCORD)


async def departure(actor: Actor, placeholder: int) -> tuple[Player, int]:
    """A forgotten player's placeholder, and how many games stay under it."""
    async with actor.read() as store:
        return await lookup.player_by_id(store, placeholder), await store.games.count(placeholder, None)


async def drop_trace(actor: Actor, placeholder: int) -> None:
    """The hash of a forgotten member's id goes once neither a suspension nor a limit needs it."""
    async with actor.write() as store:
        player, theirs = await store.players.get(placeholder), [stand_in(placeholder)]
        waiting = await store.reports.made_by(theirs, actor.time) or await store.reports.disputes_by(
            theirs, actor.time
        )
        if waiting or (player is not None and player.suspended):
            await store.jobs.schedule(jobs.DropTrace(placeholder), actor.time + TRACE_SECONDS)
        else:
            await store.traces.drop(Trace.USER, placeholder)
