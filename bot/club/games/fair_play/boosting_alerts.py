"""Tells the organisers once of results that look like boosting, and takes their answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.games import game_views
from bot.model.errors import UserError
from bot.model.game import Game, Status
from bot.model.league import League
from bot.model.log import Action
from bot.model.player import Player
from bot.model.stored import jobs
from bot.ratings.fair_play import boosting
from bot.ratings.fair_play.boosting import Pattern
from bot.store import Store
from bot.store.tables.fair_play.boosting_alerts import Alert


@dataclass(frozen=True, slots=True)
class AlertView:
    alert: Alert
    league: League
    games: Sequence[Game]
    players: Mapping[int, Player]
    """The winners and the feeders."""

    @property
    def counted(self) -> list[Game]:
        return [game for game in self.games if game.status is Status.COUNTED]

    @property
    def open(self) -> bool:
        return bool(self.counted) and not self.alert.fine

    @property
    def to_suspend(self) -> list[Player]:
        return [one for one in self.players.values() if not one.suspended and one.merged_into is None]


async def watch(actor: Actor, store: Store, league: League, game: Game) -> None:
    """Call this when a reported game has begun to count."""
    if not league.policy.boosting_alerts:
        return
    unpaired = await store.seasons.unpaired_events(league.id)
    if not game.is_chosen(unpaired):
        return
    for winner in game.winners:
        games = await store.games.last_entered(winner, league.id, boosting.WINNERS_GAMES)
        if not boosting.suspects(winner, games, unpaired=unpaired):
            continue
        alerts = await store.boosting_alerts.of_league(league.id)
        excused = {one for alert in alerts if alert.fine and winner in alert.winners for one in alert.feeders}
        beaten = boosting.suspects(winner, games, excused, unpaired)
        if beaten.keys().isdisjoint(game.players):
            continue
        latest = {one: await store.games.last_entered(one, league.id, 2 * boosting.RECENT) for one in beaten}
        found = boosting.pattern(winner, beaten, latest | {winner: games})
        if found and game.number in found.games:
            await _note(actor, store, league, alerts, winner, found)


async def _note(
    actor: Actor, store: Store, league: League, alerts: list[Alert], winner: int, found: Pattern
) -> None:
    """Add the pattern to the open alert that it continues, or else raise a new one."""
    for alert in alerts:
        same_people = winner in alert.winners and not found.feeders.isdisjoint(alert.feeders)
        if (same_people or not found.games.isdisjoint(alert.games)) and (await load(store, alert.id)).open:
            break
    else:
        alert = Alert(await store.next_id("boosting_alerts"), league.id)
        await store.jobs.schedule(jobs.AlertAboutBoosting(alert.id), actor.time)
    await store.boosting_alerts.save(
        replace(
            alert,
            winners=tuple(sorted({*alert.winners, winner})),
            feeders=tuple(sorted(found.feeders.union(alert.feeders))),
            games=tuple(sorted(found.games.union(alert.games))),
        )
    )


async def load(store: Store, number: int) -> AlertView:
    alert = await store.boosting_alerts.get(number)
    if alert is None:
        raise UserError("This no longer applies.")
    return AlertView(
        alert,
        await lookup.league_by_id(store, alert.league),
        sorted(await store.games.some(alert.games), key=lambda game: game.position),
        await store.players.some([*alert.winners, *alert.feeders]),
    )


async def show(actor: Actor, number: int) -> AlertView:
    actor.require_organiser()
    async with actor.read() as store:
        return await load(store, number)


async def call_fine(actor: Actor, number: int, fine: bool) -> None:
    """Say that the games are honest, so that these players raise no more alerts, or take that back."""
    actor.require_organiser()
    async with actor.write() as store:
        view = await load(store, number)
        await game_views.require_judge_of_all(actor, store, view.games)
        if view.alert.fine != fine:
            await store.boosting_alerts.save(replace(view.alert, fine=fine))
            action = Action.NO_BOOSTING if fine else Action.WATCH_AGAIN
            await actor.log(store, action, player=view.alert.winners[0], league=view.league.id)
