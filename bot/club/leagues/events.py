"""Events: named groups of games, which a league can rate together."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.core import ledger, lookup, previews
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.words.wording import describe_game
from bot.locales import Plural, Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Event, Game, Status
from bot.model.league import League
from bot.model.log import Action
from bot.model.player import checked_name
from bot.model.rules import Period, rules_at
from bot.model.stored import jobs
from bot.store import Store


async def _running(store: Store, league: League) -> Event | None:
    events = (await store.leagues.events(league.id)).values()
    return next((event for event in events if event.gathers and event.last_day is None), None)


async def open_event(actor: Actor, league: str | None, name: str | None) -> tuple[League, Event]:
    actor.require_organiser()
    if not name:
        raise UserError("Give the event a `name`, such as “Spring Open”.")
    async with actor.write() as store:
        chosen = await lookup.league_to_play(actor, store, league, ask=True) or await lookup.league(
            actor, store, None
        )
        if running := await _running(store, chosen):
            raise UserError("“{name}” is still open. Close it first with `/league event`.", name=running.name)
        event = Event(await store.next_id("events"), chosen.id, checked_name(name), actor.today)
        await store.leagues.save_events(event)
        await actor.log(store, Action.OPEN_EVENT, league=chosen.id, after={"event": event.id})
    return chosen, event


async def undecided(store: Store, games: Sequence[Game]) -> list[Text]:
    """A line for each of the games whose result may yet change: it is disputed, or not confirmed."""
    among = {game.number for game in games}
    found = [game for game in await store.games.open() if game.number in among]
    reports = await store.reports.some(game.number for game in found)
    names = await store.players.names({player for game in found for player in game.players})
    return [
        Text("Game #{number} is disputed: {game}", number=game.number, game=describe_game(game, names))
        if game.number in reports and reports[game.number].dispute is not None
        else Text(
            "Game #{number} isn't confirmed yet: {game}", number=game.number, game=describe_game(game, names)
        )
        for game in found
    ]


async def _rated_together(store: Store, league: League, event: Event) -> list[int]:
    """The positions of the games that wait for the event's end to be rated."""
    return [
        game.position
        for game in await store.games.of_events([event.id])
        if game.rated and rules_at(league.rulebook, game.position).period is Period.EVENT
    ]


async def closing(actor: Actor, store: Store, league: League, event: Event) -> tuple[Edit, previews.Write]:
    """The edit that closes an event, and the write that has its list posted."""
    rated = await _rated_together(store, league, event)

    async def write(store: Store) -> None:
        if rated:
            await store.jobs.schedule(jobs.PostList(league.id, max(rated), event.name), actor.time)
            stored = await lookup.league_by_id(store, league.id)
            await ledger.save_league(
                actor, store, replace(stored, published=max(*rated, stored.published or 0))
            )
        await actor.log(store, Action.CLOSE_EVENT, league=league.id, after={"event": event.id})

    return Edit(league, events=[replace(event, last_day=actor.today)]), write


async def reopening(
    actor: Actor, store: Store, league: League, event: Event, published: int | None
) -> tuple[Edit, previews.Write]:
    """The reverse of `closing`. `published` is the position of the league's latest list before that."""
    rated = await _rated_together(store, league, event)

    async def write(store: Store) -> None:
        if rated:
            await store.jobs.cancel(jobs.PostList(league.id, max(rated)))
            stored = await lookup.league_by_id(store, league.id)
            if stored.published in rated:
                await ledger.save_league(actor, store, replace(stored, published=published))
        await actor.log(store, Action.OPEN_EVENT, league=league.id, after={"event": event.id})

    since = min(rated, default=position.END)
    return Edit(league, events=[replace(event, last_day=None)], since=since), write


class CloseEvent(Proposal, name="CloseEvent"):
    league: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        league = await lookup.league_by_id(store, self.league)
        event = await _running(store, league)
        if event is None:
            raise UserError("{league} has no open event. Open one with `/league event`.", league=league.name)
        games = await store.games.of_events([event.id])
        statuses = [game.status for game in games]
        details: list[Text] = [Plural("{n} game", "{n} games", statuses.count(Status.COUNTED))]
        if waiting := statuses.count(Status.PENDING):
            details.append(
                Plural(
                    "{n} report isn't confirmed yet. See `/game pending`.",
                    "{n} reports aren't confirmed yet. See `/game pending`.",
                    waiting,
                )
            )
        if lines := await undecided(store, games):
            details += [
                *lines,
                Text("A later ruling or confirmation still counts, and corrects the ratings."),
            ]
        edit, write = await closing(actor, store, league, event)
        question, done = Text("Close “{name}”?", name=event.name), Text("“{name}” is closed", name=event.name)
        return Change(Wording(question, done, details, public=False), [edit], then=write)


async def close_event(actor: Actor, league: str | None) -> Preview:
    actor.require_organiser()
    async with actor.read() as store:
        with_event = (
            [] if league else [one for one in await store.leagues.all() if await _running(store, one)]
        )
        if len(with_event) > 1:
            raise lookup.which_league(with_event, Text("Which league's event should close?"))
        chosen = with_event[0] if with_event else await lookup.league(actor, store, league)
    return await previews.propose(actor, CloseEvent(chosen.id))
