"""Proposals: show the effect first, and make the change only when the organiser agrees to it."""

import hashlib
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from bot.club.core import drafts, effects, heavy, ledger, top_ten
from bot.club.core.actor import Actor
from bot.club.core.drafts import Draft, Kept
from bot.club.core.effects import Effect
from bot.club.core.ledger import Edit, Move, Plan
from bot.club.core.top_ten import TopTen
from bot.club.words import figures
from bot.locales import Text, speaking
from bot.model.errors import UserError
from bot.store import Store
from bot.store.files.file import ROLLED_BACK
from bot.workers import kept

Write = Callable[[Store], Awaitable[None]]
MANY_GAMES = 5000
TRIES = 2
"""So often a change is worked out while the club goes on. If it is overtaken each time, the club's writes wait."""


@dataclass(frozen=True, slots=True)
class Wording:
    """What a preview says before Apply, and what is said after it."""

    question: Text
    done: Text
    details: Sequence[Text] = ()
    summary: Sequence[Text] | None = None
    """Takes the place of the details once the change is made."""
    public: bool = True
    for_good: Text | None = None
    """Takes the place of "Apply" where the change can't be undone."""
    unmoved: Text = field(default=Text("No rating changes."))


@dataclass(frozen=True, kw_only=True)
class Facts:
    """What a proposal found out. One whose card needs more than words has a subclass, which must stay small."""

    shows_top_ten: bool = False
    """The preview shows the resulting list instead of who moves."""
    new_names: Mapping[int, str] = field(default_factory=dict)
    """The players who aren't stored yet."""
    about: Collection[int] = ()
    """The players whose names stand in the proposal's text or file."""


@dataclass(frozen=True, slots=True)
class Change:
    wording: Wording
    edits: Sequence[Edit] = ()
    first: Write | None = None
    """Writes what the edits refer to, such as new players."""
    then: Write | None = None
    """Writes what refers to the edits, such as the log."""
    offers: Sequence[tuple[Text, "Proposal"]] = ()
    """Other versions of the proposal, a button each."""
    obstacle: Text | None = None
    """Why the change can't be made as it is."""
    facts: Facts = field(default_factory=Facts)
    reworded: Callable[[Sequence[Plan]], Wording] | None = None
    """Gives the final wording, where that depends on what planning the edits shows."""


class Proposal(Draft):
    """Says what to change. It is stored as a draft while its preview waits."""

    def check(self, actor: Actor) -> None:
        actor.require_organiser()

    async def prepare(self, actor: Actor, store: Store) -> Change:
        """Check everything and work out the change. This only reads."""
        raise NotImplementedError


P = TypeVar("P", bound=Proposal)


@dataclass(frozen=True, slots=True)
class Preview:
    """What a card says about a change. It is small, since it may have to come back from a worker."""

    proposal: Proposal
    """Without its file."""
    change: Change
    """Without its edits and writes."""
    effects: list[Effect]
    """One for each edit."""
    names: dict[int, str]
    best: TopTen
    cap_lines: list[Text]
    digest: str
    draft: int = 0
    applied: bool = False
    outdated: bool = False
    """The organiser had agreed to another effect, so nothing was changed."""

    @property
    def top(self) -> list[tuple[str, str]]:
        """The names and shown ratings of the best."""
        return [
            (self.names[player], figures.rating(rating, self.effects[0].league.rules))
            for _, player, rating in self.best.places
        ]


class _Worked(NamedTuple):
    proposal: Proposal
    change: Change
    plans: list[Plan]
    revision: int
    preview: Preview


def _size(change: Change) -> int:
    return sum(edit.size for edit in change.edits)


async def _work_out(actor: Actor, store: Store, proposal: Proposal) -> _Worked:
    proposal.check(actor)
    revision = await store.club.revision()
    inputs = actor.club, revision, actor.today
    kept.drop_unless("plans", lambda earlier: earlier[:2] == (inputs, drafts.without_file(proposal)))
    change = await proposal.prepare(actor, store)

    async def plan() -> list[Plan]:
        if _size(change) > MANY_GAMES:
            await actor.progress(Text("Rating the games …"))
        return [await ledger.plan(store, edit, actor.today) for edit in change.edits]

    plans = await kept.reused("plans", (inputs, drafts.without_file(proposal), change.edits), plan)
    if change.reworded:
        change = replace(change, wording=change.reworded(plans))
    return _Worked(proposal, change, plans, revision, await _summary(store, proposal, change, plans))


async def _without_lock(actor: Actor, proposal: Proposal) -> _Worked:
    """A large change takes room on the disk while it is worked out, so it can fail as a write does."""
    try:
        async with actor.read() as store:
            return await _work_out(actor, store, proposal)
    except Exception as error:
        error.add_note(ROLLED_BACK)
        raise


async def _summary(store: Store, proposal: Proposal, change: Change, plans: list[Plan]) -> Preview:
    found = [await effects.of(store, plan) for plan in plans]
    best = await top_ten.after(store, plans[0]) if change.facts.shows_top_ten and plans else TopTen([])
    shown = {move.player for effect, _ in found for move in effect.moves.largest}
    shown |= {place.player for place in best.places}
    new = change.facts.new_names
    names = await store.players.names(shown) | {player: new[player] for player in shown if player in new}
    last_player = await store.last_id("players")
    brief = Change(
        change.wording,
        offers=[(label, drafts.without_file(offer)) for label, offer in change.offers],
        obstacle=change.obstacle,
        facts=replace(change.facts, new_names={}, about=()),
    )
    return Preview(
        drafts.without_file(proposal),
        brief,
        [effect for effect, _ in found],
        names,
        best,
        effects.cap_lines(plans),
        _digest(change.wording, [moves for _, moves in found], last_player),
    )


def _digest(wording: Wording, moves: list[list[Move]], last_player: int) -> str:
    with speaking("en"):
        words = [str(text) for text in (wording.question, *wording.details)]
    # A new player's id depends on who joined meanwhile, and their name is among the words.
    moves = [[m._replace(player=0) if m.player > last_player else m for m in one] for one in moves]
    return hashlib.sha256(repr((words, moves)).encode()).hexdigest()


@heavy.when_large
async def look(actor: Actor, proposal: Proposal) -> Preview:
    """A preview that isn't kept."""
    return (await _without_lock(actor, proposal)).preview


@heavy.when_large
async def propose(actor: Actor, proposal: Proposal, replaces: int | None = None) -> Preview:
    worked = await _without_lock(actor, proposal)
    async with actor.write(revises=False) as store:
        if replaces is not None:
            await drafts.use_up(actor, store, replaces)
        return await _keep(actor, store, worked)


async def _keep(actor: Actor, store: Store, worked: _Worked) -> Preview:
    versions = [worked.proposal, *(offer for _, offer in worked.change.offers)]
    draft = await drafts.keep(actor, store, versions, worked.preview.digest, worked.change.facts.about)
    return replace(worked.preview, draft=draft)


async def shelve(actor: Actor, proposal: Proposal) -> int:
    """Keep a proposal for a button that will preview it."""
    async with actor.write(revises=False) as store:
        return await drafts.keep(actor, store, [proposal])


async def _kept(actor: Actor, draft: int, kind: type[P], version: int = 0, with_file: bool = True) -> Kept[P]:
    async with actor.read() as store:
        found = await drafts.fetch(actor, store, draft, kind, version, with_file)
    found.draft.check(actor)
    return found


async def waiting(actor: Actor, draft: int, kind: type[P], with_file: bool = True) -> P:
    return (await _kept(actor, draft, kind, with_file=with_file)).draft


async def _kind(actor: Actor, draft: int) -> type[Proposal]:
    """A worker knows only the kinds of draft whose modules it has loaded, as it does for a class that it is sent."""
    return type(await waiting(actor, draft, Proposal, with_file=False))


async def take_offer(actor: Actor, draft: int, index: int) -> Preview:
    return await _take_offer(actor, draft, await _kind(actor, draft), index)


@heavy.when_large
async def _take_offer(actor: Actor, draft: int, kind: type[Proposal], index: int) -> Preview:
    return await propose(actor, (await _kept(actor, draft, kind, index + 1)).draft, replaces=draft)


async def agree(actor: Actor, draft: int) -> Preview:
    """Make the change, unless its effect is no longer the one that was shown. Then that is previewed instead."""
    return await _agree(actor, draft, await _kind(actor, draft))


@heavy.when_large
async def _agree(actor: Actor, draft: int, kind: type[Proposal]) -> Preview:
    proposal, seen = await _kept(actor, draft, kind)

    async def settle(store: Store, worked: _Worked) -> Preview:
        await drafts.use_up(actor, store, draft)
        if worked.preview.digest == seen:
            return await _carry_out(actor, store, worked)
        return replace(await _keep(actor, store, worked), outdated=True)

    return await _write(actor, proposal, settle)


@heavy.when_large
async def at_once(actor: Actor, proposal: Proposal, seen: str | None = None) -> Preview:
    """Make a change that has no card to agree on. With `seen`, its effect must still have that digest."""

    async def settle(store: Store, worked: _Worked) -> Preview:
        if seen not in (None, worked.preview.digest):
            raise UserError("The effect has changed since you looked, so nothing was done yet.")
        return await _carry_out(actor, store, worked)

    return await _write(actor, proposal, settle)


async def _write(
    actor: Actor, proposal: Proposal, settle: Callable[[Store, _Worked], Awaitable[Preview]]
) -> Preview:
    """Work the proposal out, and settle it in a transaction in which that still holds."""
    for _ in range(TRIES):
        worked = await _without_lock(actor, proposal)
        if _size(worked.change) > MANY_GAMES:
            await actor.progress(Text("Saving …"))
        with suppress(_Overtaken):
            async with actor.write() as store:
                if await store.club.revision() != worked.revision:
                    raise _Overtaken
                return await settle(store, worked)
        del worked  # Its memory is free for the next try.
    async with actor.write() as store:
        return await settle(store, await _work_out(actor.quiet(), store, proposal))


class _Overtaken(Exception):
    """The club wrote while the change was worked out."""


async def _carry_out(actor: Actor, store: Store, worked: _Worked) -> Preview:
    change = worked.change
    if change.obstacle is not None:
        raise UserError(change.obstacle)
    kept.drop()
    if change.first:
        await change.first(store)
    await ledger.apply(actor, store, *worked.plans)
    if change.then:
        await change.then(store)
    await store.followers.touch(actor.time)
    return replace(worked.preview, applied=True)
