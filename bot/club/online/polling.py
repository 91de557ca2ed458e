"""Automatic results: games between linked members, found by asking the sites in turn."""

import logging
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from bot.club import games, lookup, reporting
from bot.club.actor import Actor
from bot.club.claims import Claim, Question
from bot.club.games import GameView
from bot.club.online import accounts, links, once
from bot.club.reporting import Filed
from bot.club.seasons import matching
from bot.model.errors import NotAllowed, UserError
from bot.model.job import Chore
from bot.model.league import Automatic, League
from bot.model.log import Action
from bot.model.site import Ending, Site, SiteGame
from bot.ratings.registry import kind_of
from bot.sites import NotThere, SiteError
from bot.store import Store
from bot.store.accounts import Account, Doubt

log = logging.getLogger(__name__)

EVERY = 5 * 60
OVERLAP = {Site.LICHESS: 3600, Site.CHESSCOM: 48 * 3600}
"""Chess.com's archives can be a day behind."""
_CLAIM = TypeAdapter(Claim)


async def set_up(actor: Actor, name: str | None, games: dict[str, Any], **wanted: Any) -> tuple[League, int]:
    """Returns the league, and how many start ratings the change gave."""
    actor.require_organiser()
    async with actor.write() as store:
        league = await lookup.open_league(actor, store, name)
        if not games and not wanted:
            return league, 0
        policy = replace(league.policy, site_games=replace(league.policy.site_games, **games), **wanted)
        if policy.start_from and kind_of(league.rules.system).decimals:
            raise UserError(
                "A site's ratings aren't on the scale of {system}.", system=kind_of(league.rules.system).label
            )
        if (policy.automatic, policy.site_games) != (league.policy.automatic, league.policy.site_games):
            policy = replace(policy, automatic_since=actor.time)
        await store.leagues.save(
            league := replace(league, policy=policy, channel=league.channel or actor.channel)
        )
        await store.jobs.schedule(Chore.POLL, 0, actor.time + EVERY)
        await actor.log(store, Action.SETTINGS, league=league.id, after={**games, **wanted})
        return league, await accounts.give_start_ratings(actor, store, await store.accounts.linked())


async def _watching(store: Store) -> list[League]:
    return [
        one
        for one in await store.leagues.all()
        if one.policy.automatic is not Automatic.OFF and not one.archived
    ]


async def poll(actor: Actor) -> None:
    async with actor.read() as store:
        leagues, linked = await _watching(store), await store.accounts.linked()
    if leagues:
        since = min(league.policy.automatic_since for league in leagues)
        for site in Site:
            await _poll_site(actor, site, accounts.players_by_name(linked, site), since)
    async with actor.write() as store:
        if any(league.policy.automatic is not Automatic.OFF for league in await store.leagues.all()):
            await store.jobs.schedule(Chore.POLL, 0, actor.time + EVERY)


async def _poll_site(actor: Actor, site: Site, linked: dict[str, Account], since: int) -> None:
    """An account's cursor moves only past a whole answer, so an outage loses nothing."""
    failures = 0
    # The account that has waited longest goes first, so that a rate limit starves none.
    for account in sorted(linked.values(), key=lambda one: one.polled_until) if len(linked) > 1 else ():
        try:
            found = await actor.online().games_of(
                site, account.name, max(account.polled_until, since) - OVERLAP[site]
            )
        except NotThere:
            found = []
        except SiteError as error:
            log.warning("club %s: %s: %s", actor.club.id, site.label, error)
            if (failures := failures + 1) == 3:
                return
            continue
        ours = [
            (game, white, black)
            for game in found
            if (white := linked.get((game.white or "").casefold()))
            and (black := linked.get((game.black or "").casefold()))
        ]
        async with actor.write() as store:
            for game, white, black in ours:
                if game.ending in (Ending.FINISHED, Ending.CHEAT) and game.ended >= max(
                    white.linked_at, black.linked_at
                ):
                    await _record(actor, store, game, white, black)
            # Lichess lists games by their start, so one that is still running holds the cursor back.
            until = min([actor.time, *(game.started for game, _, _ in ours if game.ending is Ending.RUNNING)])
            if current := await store.accounts.get(account.player, site):
                await store.accounts.save(replace(current, polled_until=until))


async def _record(actor: Actor, store: Store, game: SiteGame, white: Account, black: Account) -> None:
    if await once.stored_game(store, game.key) or any(
        doubt.site == game.key for doubt in await store.accounts.doubts()
    ):
        return
    players = await store.players.some([white.player, black.player])
    still_linked = all([await store.accounts.get(account.player, account.site) for account in (white, black)])
    if not still_linked or any(
        player.suspended or player.retired or player.merged_into for player in players.values()
    ):
        return
    leagues = [
        one
        for one in await _watching(store)
        if one.policy.site_games.takes(game) and game.ended >= one.policy.automatic_since
    ]
    sides = ((white.player,), (black.player,))
    matches = [
        match
        for league in leagues
        for match in matching.open_for(await matching.running(store, league.id), sides)
        if match.fixture.published <= game.ended
    ]
    league = (
        matches[0].state.league
        if matches
        else next((one for one in leagues if one.policy.automatic is Automatic.ALL), None)
    )
    if league is None:
        return
    claim = replace(
        links.claim_for(game, league, white.player, black.player, proved=True),
        fixture=matches[0].fixture.id if matches else 0,
    )
    channel = (
        (matches[0].state.season.channel if matches else None) or actor.club.results_channel or league.channel
    )
    if twin := await once.by_hand(store, await reporting.new_game(actor, store, league, 0, sides, claim)):
        doubt = Doubt(await store.next_id("doubts"), game.key, twin.number, _CLAIM.dump_json(claim).decode())
        await store.accounts.save_doubt(doubt)
        await store.jobs.schedule(Chore.DOUBT, doubt.id, actor.time, body=channel)
    else:
        await reporting.submit(replace(actor, channel=channel), store, claim, league)


async def _doubt(store: Store, number: int) -> Doubt:
    doubt = next((one for one in await store.accounts.doubts() if one.id == number), None)
    if doubt is None:
        raise UserError("This was answered already, or it has expired. Run the command again if you need to.")
    return doubt


async def doubt_about(actor: Actor, number: int) -> tuple[Doubt, GameView]:
    async with actor.read() as store:
        doubt = await _doubt(store, number)
        return doubt, await games.load(store, doubt.twin)


async def settle(actor: Actor, number: int, same: bool) -> Filed | Question:
    """Either player may answer, or an organiser. The game itself is the site's word, so it needs no more."""
    async with actor.write() as store:
        doubt = await _doubt(store, number)
        twin = await games.load(store, doubt.twin)
        if not actor.organiser and games.side_of_user(twin.game, actor.user, twin.players) is None:
            raise NotAllowed("Only its players or an organiser can report this game.")
        claim = replace(
            _CLAIM.validate_json(doubt.claim), twin=doubt.twin, relation="same" if same else "apart"
        )
        if claim.fixture and not await matching.is_open(store, claim.fixture):
            claim = replace(claim, fixture=0)
        outcome = await reporting.submit(
            actor, store, claim, await lookup.league_by_id(store, claim.league or 0)
        )
    return await reporting.shown(actor, outcome)
