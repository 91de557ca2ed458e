"""Automatic results: games between linked members, found by asking the sites in turn."""

import contextlib
import logging
import random
from collections.abc import Sequence
from dataclasses import replace

from bot.club.core import heavy, lookup
from bot.club.core.actor import Actor
from bot.club.games import duplicate_games, fixture_matching
from bot.club.online import accounts, doubts, links
from bot.club.seasons.unattended import settling
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.league import Automatic, League, Policy
from bot.model.log import Action
from bot.model.setting import Changes
from bot.model.site import Ending, GameFilter, Site, SiteGame
from bot.model.stored import jobs
from bot.ratings.registry import kind_of
from bot.sites import GameLink, NotThere, SiteError
from bot.store import Store
from bot.store.tables.accounts import Account

log = logging.getLogger(__name__)

EVERY = 5 * 60
OVERLAP = {Site.LICHESS: 3600, Site.CHESSCOM: 48 * 3600}
"""Chess.com's archives can be a day behind."""
FAILURES_IN_A_ROW = 3


@heavy.when_large
async def set_up(
    actor: Actor, name: str | None, games: Changes[GameFilter], wanted: Changes[Policy]
) -> tuple[League, int, Text | None]:
    """Returns the league, how many start ratings the change gave, and a line if the league had to be founded."""
    actor.require_organiser()
    async with actor.write() as store:
        if not games and not wanted:
            return await lookup.league(actor, store, name, ask=True), 0, None
        league, founded = await lookup.league_or_founded(actor, store, name, ask=True)
        policy = replace(
            wanted.applied_to(league.policy), site_games=games.applied_to(league.policy.site_games)
        )
        if "start_from" in wanted and policy.start_from and kind_of(league.rules.system).decimals:
            raise UserError(
                "A site's ratings aren't on the scale of {system}.", system=kind_of(league.rules.system).label
            )
        if (policy.automatic, policy.site_games) != (league.policy.automatic, league.policy.site_games):
            policy = replace(policy, automatic_since=actor.time)
        if not await _watching(store):
            # Nothing that ended before now will count, so there is nothing to catch up on.
            for account in await store.accounts.linked():
                await store.accounts.save(replace(account, polled_until=actor.time, running=None))
            await store.jobs.schedule(jobs.PollSites(only_running=True), actor.time)
        await store.leagues.save(
            league := replace(league, policy=policy, channel=league.channel or actor.channel)
        )
        if not await _watching(store):
            for account in await store.accounts.linked():
                await store.accounts.save(replace(account, running=None))
        await store.jobs.schedule(jobs.PollSites(), actor.time + EVERY)
        await actor.log(store, Action.SETTINGS, league=league.id, after=games.by_name() | wanted.by_name())
        given = await accounts.give_start_ratings(actor, store, await store.accounts.linked())
        return league, given, founded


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
        await doubts.release(actor)
        for site in Site:
            await _poll_site(actor, site, accounts.players_by_name(linked, site))
    async with actor.write() as store:
        if any(league.policy.automatic is not Automatic.OFF for league in await store.leagues.all()):
            await store.jobs.schedule(jobs.PollSites(), actor.time + EVERY)


async def look_for_running(actor: Actor) -> None:
    """Note the running games of new accounts before any can end. If this fails, the next poll does it."""
    async with actor.read() as store:
        linked = await store.accounts.linked() if await _watching(store) else []
    by_name = accounts.players_by_name(linked, Site.LICHESS)
    for account in by_name.values():
        if account.running is None:
            with contextlib.suppress(SiteError):
                found = await actor.online().running_games(account.site, account.name)
                await _take(actor, account, found, by_name, account.polled_until)


async def _poll_site(actor: Actor, site: Site, linked: dict[str, Account]) -> None:
    if len(linked) < 2:
        # A running game's key leads to the other account, which is no longer linked.
        for account in linked.values():
            if account.running:
                await _take(actor, account, [], linked, account.polled_until)
        return
    failures = 0
    seen: dict[str, SiteGame] = {}
    # A new order each time, so that neither a rate limit nor accounts that always fail starve the rest.
    for account in random.Random(actor.time).sample(list(linked.values()), len(linked)):
        try:
            found, unanswered = await _news_of(actor, account, seen)
        except NotThere:
            continue
        except SiteError as error:
            log.warning("club %s: %s: %s", actor.club.id, site.label, error)
            if (failures := failures + 1) == FAILURES_IN_A_ROW:
                return
            continue
        failures = 0
        await _take(actor, account, found, linked, actor.time, unanswered)


async def _news_of(
    actor: Actor, account: Account, seen: dict[str, SiteGame]
) -> tuple[list[SiteGame], list[str]]:
    """An account's games since its cursor, with those that were running then, and the keys still to ask for.

    Lichess lists games by their start, so a long one drops out of the list and is asked for by its
    key. `seen` holds what this poll has fetched already, so that both players share one request.
    """
    sites, site = actor.online(), account.site
    found = await sites.running_games(site, account.name) if account.running is None else []
    found += await sites.games_of(site, account.name, account.polled_until - OVERLAP[site])
    games = {game.key: game for game in found}
    unanswered = []
    for key in sorted(set(account.running or ()) - games.keys()):
        try:
            games[key] = seen[key] = seen.get(key) or await sites.game(GameLink(site, key))
        except (NotThere, ValueError):
            # Lichess deletes some games that were never played, and a key from a club file may be none.
            continue
        except SiteError:
            unanswered.append(key)
    return sorted(games.values(), key=lambda game: game.ended), unanswered


async def _take(
    actor: Actor,
    account: Account,
    found: list[SiteGame],
    linked: dict[str, Account],
    until: int,
    unanswered: Sequence[str] = (),
) -> None:
    """An account's cursor moves only past a whole answer, so an outage loses nothing."""
    async with actor.read() as store:
        filters = [league.policy.site_games for league in await _watching(store)]
    running = list(unanswered)
    for game in found:
        white, black = (linked.get((name or "").casefold()) for name in (game.white, game.black))
        if white is None or black is None or game.ending is Ending.NEVER_PLAYED:
            continue
        if game.ending is Ending.RUNNING:
            # Whatever the filters say now, since they may change before it ends.
            running.append(game.key)
        elif game.ended >= max(white.linked_at, black.linked_at) and any(one.takes(game) for one in filters):
            try:
                await _save(actor, game, white, black)
            except UserError as error:
                # A game that its league refuses must hold up no other.
                log.info("club %s: a game from %s is left out: %s", actor.club.id, game.site.label, error)
    async with actor.write() as store:
        if current := await _still_linked(store, account):
            await store.accounts.save(replace(current, polled_until=until, running=tuple(running)))


async def _still_linked(store: Store, account: Account) -> Account | None:
    """The link may have changed while the site was answering."""
    current = await store.accounts.get(account.player, account.site)
    return current if current and current.id == account.id and current.code is None else None


@heavy.when_large
async def _save(actor: Actor, game: SiteGame, white: Account, black: Account) -> None:
    async with actor.write() as store:
        await _record(actor, store, game, white, black)


async def _record(actor: Actor, store: Store, game: SiteGame, white: Account, black: Account) -> None:
    if await duplicate_games.stored_game(store, game.key) or any(
        doubt.site == game.key for doubt in await store.accounts.doubts()
    ):
        return
    players = await store.players.some([white.player, black.player])
    still_linked = all([await _still_linked(store, account) for account in (white, black)])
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
    for one in leagues:
        await settling.give_way(actor, store, one.id, sides, game.started, game.ended)
    matches = [
        match
        for league in leagues
        for match in fixture_matching.open_for(await fixture_matching.running(store, league.id), sides)
        if match.fixture.published <= game.ended
    ]
    league = (
        matches[0].state.league
        if matches
        else next((one for one in leagues if one.policy.automatic is Automatic.ALL), None)
    )
    if league is None:
        return
    reported = replace(
        links.as_reported(game, league, white.player, black.player, proved=True),
        fixture=matches[0].fixture.id if matches else 0,
    )
    await doubts.file_or_ask(actor, store, reported, league)
