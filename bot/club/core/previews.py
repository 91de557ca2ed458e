"""Proposals: show the effect first, and make the change only when the organiser agrees to it."""

import hashlib
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from bot.club.core import drafts, ledger, periods, top_ten
from bot.club.core.actor import Actor
from bot.club.core.drafts import Draft, Kept
from bot.club.core.ledger import Edit, Move, Plan
from bot.club.core.top_ten import TopTen
from bot.club.words import figures
from bot.locales import Plural, Text, speaking
from bot.model import collector
from bot.model.errors import UserError
from bot.model.league import League
from bot.store import Store

Write = Callable[[Store], Awaitable[None]]
MANY_GAMES = 5000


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
    """What a proposal found out. One whose card needs more than words has a subclass."""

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


class Proposal(Draft):
    """Says what to change. It is stored as a draft while its preview waits."""

    def check(self, actor: Actor) -> None:
        actor.require_organiser()

    async def prepare(self, actor: Actor, store: Store) -> Change:
        """Check everything and work out the change. This only reads."""
        raise NotImplementedError


P = TypeVar("P", bound=Proposal)


class Effect(NamedTuple):
    league: League
    moves: list[Move]
    pending: bool
    """These are the pending ratings, because the official list doesn't change."""


@dataclass(frozen=True, slots=True)
class Preview:
    proposal: Proposal
    change: Change
    plans: list[Plan]
    effects: list[Effect]
    names: dict[int, str]
    best: TopTen
    revision: int
    unsaved: Collection[int]
    """The players who move, but aren't stored until the change is made."""
    draft: int = 0
    applied: bool = False
    outdated: bool = False
    """The organiser had agreed to another effect, so nothing was changed."""

    @property
    def top(self) -> list[tuple[str, str]]:
        """The names and shown ratings of the best."""
        return [
            (self.names[player], figures.rating(rating, self.plans[0].edit.league.rules))
            for _, player, rating in self.best.places
        ]

    @property
    def cap_lines(self) -> list[Text]:
        """Says how many games the change puts past a daily cap, if any."""
        edits = [
            one.edit for one in self.plans if any(dated.rules.pair_cap for dated in one.edit.league.rulebook)
        ]
        before = {game.number for edit in edits for game in edit.old if game.capped}
        count = sum(game.capped and game.number not in before for edit in edits for game in edit.new)
        line = Plural(
            "{n} game is past the daily cap for its players, so it is unrated.",
            "{n} games are past the daily cap for their players, so they are unrated.",
            count,
        )
        return [line] if count else []

    @property
    def digest(self) -> str:
        with speaking("en"):
            words = [str(text) for text in (self.change.wording.question, *self.change.wording.details)]
        # A new player's id depends on who joined meanwhile, and their name is among the words.
        new = self.unsaved
        moves = [[m._replace(player=0) if m.player in new else m for m in one.moves] for one in self.effects]
        return hashlib.sha256(repr((words, moves)).encode()).hexdigest()


def _size(change: Change) -> int:
    return sum(len(edit.old) + len(edit.new) for edit in change.edits)


async def work_out(actor: Actor, store: Store, proposal: Proposal) -> Preview:
    proposal.check(actor)
    with collector.paused():
        change = await proposal.prepare(actor, store)
        if _size(change) > MANY_GAMES:
            await actor.progress(Text("Rating the games …"))
        plans = [await ledger.plan(store, edit, actor.today) for edit in change.edits]
    effects = [await _effect(store, plan) for plan in plans]
    best = await top_ten.after(store, plans[0]) if change.facts.shows_top_ten and plans else TopTen([])
    shown = {move.player for effect in effects for move in effect.moves} | {one.player for one in best.places}
    stored = await store.players.names(shown)
    names = stored | dict(change.facts.new_names)
    return Preview(
        proposal, change, plans, effects, names, best, await store.club.revision(), shown - stored.keys()
    )


async def _effect(store: Store, plan: Plan) -> Effect:
    league = plan.edit.league
    stored = await store.leagues.get(league.id) or league
    if moves := plan.moves:
        return Effect(league, moves, pending=False)
    before, after = await periods.pending(store, stored), await periods.pending(store, league, plan)
    official = {player: pending.official for player, pending in (before | after).items()}
    old, new = ({p: pending.state.rating for p, pending in side.items()} for side in (before, after))
    return Effect(league, ledger.moves_between(official | old, official | new), pending=True)


async def propose(actor: Actor, proposal: Proposal, replaces: int | None = None) -> Preview:
    async with actor.read() as store:
        preview = await work_out(actor, store, proposal)
    return await _keep(actor, preview, replaces)


async def _keep(actor: Actor, preview: Preview, replaces: int | None) -> Preview:
    versions = [preview.proposal, *(offer for _, offer in preview.change.offers)]
    async with actor.write() as store:
        if replaces is not None:
            await drafts.use_up(actor, store, replaces)
        return replace(
            preview,
            draft=await drafts.keep(actor, store, versions, preview.digest, preview.change.facts.about),
        )


async def shelve(actor: Actor, proposal: Proposal) -> int:
    """Keep a proposal for a button that will preview it."""
    async with actor.write() as store:
        return await drafts.keep(actor, store, [proposal])


async def _kept(actor: Actor, draft: int, kind: type[P], version: int = 0) -> Kept[P]:
    async with actor.read() as store:
        kept = await drafts.fetch(actor, store, draft, kind, version)
    kept.draft.check(actor)
    return kept


async def waiting(actor: Actor, draft: int, kind: type[P]) -> P:
    return (await _kept(actor, draft, kind)).draft


async def take_offer(actor: Actor, draft: int, index: int) -> Preview:
    return await propose(actor, (await _kept(actor, draft, Proposal, index + 1)).draft, replaces=draft)


async def agree(actor: Actor, draft: int) -> Preview:
    """Make the change, unless its effect is no longer the one that was shown."""
    proposal, seen = await _kept(actor, draft, Proposal)
    async with actor.read() as store:
        preview = await work_out(actor, store, proposal)
    preview = await commit(actor, preview, seen, draft)
    return preview if preview.applied else await _keep(actor, replace(preview, outdated=True), draft)


async def commit(actor: Actor, preview: Preview, seen: str | None, draft: int | None = None) -> Preview:
    """Store a preview's change if its digest is `seen`. It is replayed again only if the club wrote meanwhile."""
    if _size(preview.change) > MANY_GAMES:
        await actor.progress(Text("Saving …"))
    async with actor.write() as store:
        if draft is not None:
            await drafts.require_own(actor, store, draft)
        if await store.club.revision() != preview.revision:
            preview = await work_out(actor.quiet(), store, preview.proposal)
        if preview.digest != seen:
            return preview
        if draft is not None:
            await store.drafts.delete(draft)
        return await _carry_out(actor, store, preview)


async def _carry_out(actor: Actor, store: Store, preview: Preview) -> Preview:
    change = preview.change
    if change.obstacle is not None:
        raise UserError(change.obstacle)
    with collector.paused():
        if change.first:
            await change.first(store)
        await ledger.apply(actor, store, *preview.plans)
        if change.then:
            await change.then(store)
    await store.followers.touch(actor.time)
    return replace(preview, applied=True)


async def at_once(actor: Actor, proposal: Proposal) -> Preview:
    """Make a change that needs no agreement."""
    async with actor.write() as store:
        return await _carry_out(actor, store, await work_out(actor.quiet(), store, proposal))
