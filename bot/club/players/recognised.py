"""The answers to “Is that you?”: the member's, their change of mind, and the organisers' last word."""

from dataclasses import dataclass, replace

from bot.club.core import heavy, ledger, lookup, previews, recognition
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Facts, Preview, Proposal, Wording
from bot.club.games import limits
from bot.club.players import claims, merged_duplicates, parting
from bot.club.players.merging import edits_by_league, swapped
from bot.locales import Text
from bot.model.errors import NotAllowed, UserError
from bot.model.log import Action
from bot.model.player import Player
from bot.model.stored import jobs
from bot.store import Store
from bot.store.tables.identities import Answer, Recognition

MOST_CHANGES = 3
"""So often a member may change an answer, since each change can call the organisers."""
SETTLED = Text("This is settled. An organiser can change it with `/player link`.")


@dataclass(frozen=True, slots=True)
class RecognitionView:
    asked: Recognition
    own: Player | None
    """The player whom the member is linked to now."""
    offered: list[Player]
    """The unlinked players whom they may still say that they are."""
    games: dict[int, int]
    """How many games each of these players had before the member came."""

    @property
    def linked(self) -> Player | None:
        """The player whom the member was taken for, while that holds."""
        return self.own if self.own is not None and self.own.id == self.asked.player else None


class _NeedsOrganiser(Exception):
    """It rolls back a change that the member may not make alone."""


async def _view(store: Store, user: int | None) -> RecognitionView | None:
    asked = await store.identities.recognition(user)
    if asked is None:
        return None
    own = await store.players.of_user(user)
    offered = [one for one in (await store.players.some(asked.offered)).values() if recognition.is_free(one)]
    games = {one.id: await store.games.count(one.id, None) for one in offered}
    if own is not None and own.id == asked.player:
        games[own.id] = await store.identities.games_before(asked)
    return RecognitionView(asked, own, offered, games)


async def show(actor: Actor, user: int | None) -> RecognitionView | None:
    async with actor.read() as store:
        return await _view(store, user)


async def _own_question(actor: Actor, store: Store, user: int) -> RecognitionView:
    if actor.user != user:
        raise NotAllowed("This question is for another member.")
    view = await _view(store, user)
    if view is None or view.asked.answer.by_organiser:
        raise UserError(SETTLED)
    await limits.require_not_suspended(actor, store)
    return view


def _answered(asked: Recognition, answer: Answer) -> Recognition:
    changes = asked.changes + (asked.answer not in (Answer.OPEN, answer))
    if changes > MOST_CHANGES:
        raise UserError(
            "You have changed this answer often. Ask an organiser to settle it with `/player link`."
        )
    return replace(asked, answer=answer, changes=changes)


@heavy.when_large
async def say_yes(actor: Actor, user: int, player: int) -> Player | None:
    """Where joining the two takes an organiser, this files a claim and returns the claimed player."""
    try:
        async with actor.write() as store:
            view = await _own_question(actor, store, user)
            asked = _answered(view.asked, Answer.VOUCHED if actor.organiser else Answer.YES)
            if view.linked is None or view.linked.id != player:
                asked = await _join(actor, store, replace(view, asked=asked), player)
            elif view.asked.answer is Answer.YES:
                return None
            await store.identities.save_recognition(asked)
            await store.jobs.schedule(jobs.AlertAboutLink(user), actor.time)
            await store.followers.touch(actor.time)
        return None
    except _NeedsOrganiser:
        async with actor.write() as store:
            await claims.file_unless_waiting(
                actor, store, claimed := await lookup.player_by_id(store, player)
            )
        return claimed


async def _join(actor: Actor, store: Store, view: RecognitionView, number: int) -> Recognition:
    """The member's games go to the player, and their own player goes. It must have nothing but games."""
    player, own = next((one for one in view.offered if one.id == number), None), view.own
    if player is None:
        raise UserError(SETTLED)
    if any(one.player == player.id for one in await store.identities.claims()):
        raise _NeedsOrganiser
    if own is None:
        await actor.log(store, Action.LINK, player=player.id, after={"linked": True})
        return await recognition.link(store, view.asked, player)
    played = await store.games.of_player(own.id)
    pairs = [(game, swapped(game, own.id, player.id)) for game in played]
    edits = await edits_by_league(store, pairs, [], [])
    if (
        not own.follows_discord
        or own.retired
        or own.birth_year
        or any(member == own.id for _, member in await store.groups.memberships())
        or await store.accounts.of_player(own.id)
        or any(player.id in game.players for game in played)
        or await parting.changes_published_list(actor, store, edits)
        or await merged_duplicates.find(
            actor, store, played, player.id, lambda game: swapped(game, own.id, player.id)
        )
    ):
        raise _NeedsOrganiser
    await store.players.update(replace(own, user=None))
    asked = await recognition.link(
        store, view.asked, replace(player, notify=own.notify, time_zone=own.time_zone)
    )
    for edit in edits:
        await ledger.change(actor, store, edit)
    await store.players.drop_unused([own.id])
    if await store.players.get(own.id):
        raise _NeedsOrganiser
    await actor.log(store, Action.LINK, player=player.id, after={"linked": True})
    return replace(asked, games=tuple(game.number for game in played))


@heavy.when_large
async def say_no(actor: Actor, user: int) -> None:
    async with actor.write() as store:
        view = await _own_question(actor, store, user)
        asked = _answered(view.asked, Answer.NO)
        if view.linked is None:
            await store.identities.save_recognition(asked)
            return
        plan = await parting.plan(store, asked)
        if await parting.changes_published_list(actor, store, plan.edits):
            if view.asked.answer is not Answer.NO:
                await store.identities.save_recognition(asked)
                await store.jobs.schedule(jobs.AlertAboutLink(user), actor.time)
            return
        first, then = plan.writes(actor, Answer.NO)
        await first(store)
        for edit in plan.edits:
            await ledger.change(actor, store, edit)
        await then(store)
        await store.followers.touch(actor.time)


async def answer_by_claim(actor: Actor, name: str) -> RecognitionView | None:
    """`/me claim` brings the question back to a member who was asked about this player."""
    async with actor.read() as store:
        view = await _view(store, actor.user)
        if view is None or view.asked.answer.by_organiser:
            return None
        player = await lookup.player(actor, store, name)
    return view if player == view.linked or (player in view.offered and not view.linked) else None


async def _linked(store: Store, user: int) -> Recognition:
    view = await _view(store, user)
    if view is None or view.linked is None:
        raise UserError(SETTLED)
    return view.asked


class Vouch(Proposal, name="Vouch"):
    """An organiser says that a member is the player whom they were taken for."""

    user: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        asked = await _linked(store, self.user)
        named = {"member": asked.name, "name": (await lookup.player_by_id(store, asked.player or 0)).name}

        async def write(store: Store) -> None:
            await store.identities.save_recognition(replace(asked, answer=Answer.VOUCHED))
            await actor.log(store, Action.LINK, player=asked.player, after={"linked": True})

        question = Text("Is the member {member} the player {name}?", **named)
        return Change(Wording(question, Text("The member {member} now plays as {name}", **named)), then=write)


async def vouch(actor: Actor, user: int) -> None:
    await previews.at_once(actor, Vouch(user))


class Part(Proposal, name="Part"):
    """An organiser says that a member is not the player whom they were taken for."""

    user: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        plan = await parting.plan(store, await _linked(store, self.user))
        named = {"member": plan.asked.name, "name": plan.player.name}
        wording = Wording(
            Text("Take the member {member} and the player {name} apart?", **named),
            Text("The member {member} no longer plays as {name}", **named),
            plan.lines,
        )
        first, then = plan.writes(actor, Answer.PARTED)
        new = {plan.own.id: plan.own.name} if plan.own else {}
        return Change(wording, plan.edits, first, then, facts=Facts(new_names=new))


async def part(actor: Actor, user: int) -> Preview:
    return await previews.propose(actor, Part(user))
