"""Linking a player to an account on a site."""

import secrets
from dataclasses import replace

from bot.club.core import heavy, ledger, lookup, recognition
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.participants import Enrolment
from bot.locales import Text
from bot.model.choices import Choice, Unclear
from bot.model.errors import UserError
from bot.model.game import Adjustment
from bot.model.log import Action
from bot.model.site import Site, SiteAccount
from bot.model.stored import jobs
from bot.ratings.registry import kind_of
from bot.sites import NotThere, username
from bot.store import Store
from bot.store.tables.accounts import Account

STALE_SECONDS = 24 * 3600


def _account(actor: Actor, player: int, site: Site, found: SiteAccount, code: str | None) -> Account:
    return Account(
        player,
        site,
        found.id,
        found.name,
        code,
        actor.time,
        tuple(found.ratings.items()),
        actor.time,
        actor.time,
    )


async def _require_free(store: Store, account: Account) -> None:
    for other in await store.accounts.linked():
        if (other.site, other.id) == (account.site, account.id) and other.player != account.player:
            owner = (await store.players.names([other.player]))[other.player]
            raise UserError(
                "{account} is linked to {owner} already. An organiser can change that with `/player account`.",
                account=account.name,
                owner=owner,
            )


async def _link(actor: Actor, store: Store, account: Account) -> None:
    await _require_free(store, account)
    await store.accounts.save(account)
    await store.jobs.schedule(jobs.PollSites(only_running=True), actor.time)
    await actor.log(store, Action.ACCOUNT, player=account.player, after={account.site.value: True})
    await give_start_ratings(actor, store, [account])


async def give_start_ratings(actor: Actor, store: Store, accounts: list[Account]) -> int:
    """In leagues that ask for it, and only to those with no game and no rating there."""
    given = 0
    for league in await store.leagues.all():
        # The league may have changed since to a system with another scale.
        if league.policy.start_from is None or league.archived or kind_of(league.rules.system).decimals:
            continue
        site, speed = league.policy.start_from
        rated = {adjustment.player for adjustment in await store.games.adjustments(league.id)}
        new = []
        for account in accounts:
            rating = dict(account.ratings).get(speed)
            if (
                account.site is site
                and rating
                and account.player not in rated
                and not await store.games.count(account.player, league.id)
            ):
                new.append(
                    Adjustment(await store.next_id("adjustments"), league.id, account.player, 0, rating)
                )
                await actor.log(
                    store, Action.ADJUST, player=account.player, league=league.id, after={"rating": rating}
                )
        if new:
            await ledger.change(actor, store, Edit(league, new_adjustments=new))
        given += len(new)
    return given


async def begin(actor: Actor, site: Site, name: str) -> Account:
    """Asking again for the same account keeps its code."""
    assert actor.person is not None
    found = await actor.online().account(site, username(site, name))
    async with actor.write() as store:
        enrolment = Enrolment(store)
        player = await enrolment.player(actor.person)
        await enrolment.save(store, actor)
        known = await store.accounts.get(player.id, site)
        if known is not None and known.id == found.id:
            await store.accounts.save(known := replace(known, name=found.name))
            return known
        if known is not None and known.code is None:
            raise Unclear(
                Text(
                    "You are linked to {account}. Remove that link first, then run this again.",
                    account=known.name,
                ),
                [Choice(Text("Remove that link"), True)],
                option="remove",
            )
        account = _account(actor, player.id, site, found, f"elo-{secrets.token_hex(4)}")
        await _require_free(store, account)
        await store.accounts.save(account)
    return account


async def _own(actor: Actor, store: Store, site: Site) -> Account:
    player = await store.players.of_user(actor.user)
    account = await store.accounts.get(player.id, site) if player else None
    if account is None:
        raise UserError(
            "You have no {site} account linked here. To link one, give `/me link` your `username` there.",
            site=site.label,
        )
    return account


async def prove(actor: Actor, site: Site) -> Account:
    async with actor.read() as store:
        waiting = await _own(actor, store, site)
    if waiting.code is None:
        return waiting
    found = await actor.online().account(site, waiting.name)
    if found.id != waiting.id or waiting.code not in found.about.casefold():
        if site is Site.LICHESS:
            raise UserError(
                "I don't see {code} in the profile of {account} yet. Save it in your biography and check again.",
                code=waiting.code,
                account=waiting.name,
            )
        raise UserError(
            "I don't see {code} in the profile of {account} yet. Chess.com can take a day to show a change. "
            "Press the button again later, or ask an organiser to vouch for you.",
            code=waiting.code,
            account=waiting.name,
        )
    return await _link_proved(actor, waiting, _account(actor, waiting.player, site, found, None))


@heavy.when_large
async def _link_proved(actor: Actor, waiting: Account, account: Account) -> Account:
    async with actor.write() as store:
        if await _own(actor, store, account.site) != waiting:
            raise UserError("Your link has changed meanwhile. Run `/me link` again.")
        await _link(actor, store, account)
    return account


async def unlink(actor: Actor, site: Site, player: str | None = None) -> Account:
    """The actor's own account, or an organiser's choice."""
    if player is not None:
        actor.require_organiser()
    async with actor.write() as store:
        number = (
            (await lookup.player(actor, store, player)).id
            if player
            else (await _own(actor, store, site)).player
        )
        if (account := await store.accounts.get(number, site)) is None:
            raise UserError(
                "That player has no {site} account linked here, so nothing was removed.", site=site.label
            )
        trial = None if player else await recognition.on_trial(store, actor.user)
        if trial and site in trial.sites:
            raise UserError(
                "That account was linked before you came, so an organiser has to remove it with `/player account`."
            )
        await store.accounts.drop(number, site)
        await actor.log(store, Action.ACCOUNT, player=number, after={site.value: False})
    return account


async def vouch(actor: Actor, player: str, site: Site, name: str | None) -> Account:
    actor.require_organiser()
    if name is None:
        raise UserError("Give the `username` on that site.")
    return await _link_vouched(actor, player, site, await actor.online().account(site, username(site, name)))


@heavy.when_large
async def _link_vouched(actor: Actor, player: str, site: Site, found: SiteAccount) -> Account:
    async with actor.write() as store:
        await _link(
            actor,
            store,
            account := _account(actor, (await lookup.player(actor, store, player)).id, site, found, None),
        )
    return account


async def owe_refresh(actor: Actor, accounts: list[Account]) -> None:
    """A profile shows what is stored, and never waits for a site."""
    if stale := [account for account in accounts if account.read_at < actor.time - STALE_SECONDS]:
        async with actor.write() as store:
            if not await store.jobs.is_scheduled(jobs.RefreshSiteRatings(stale[0].player)):
                await store.jobs.schedule(jobs.RefreshSiteRatings(stale[0].player), actor.time)


async def refresh(actor: Actor, player: int) -> None:
    async with actor.read() as store:
        accounts = [account for account in await store.accounts.of_player(player) if account.code is None]
    for account in accounts:
        try:
            found = await actor.online().account(account.site, account.name)
        except NotThere:
            found = SiteAccount(account.id, account.name, "", {})
        async with actor.write() as store:
            current = await store.accounts.get(player, account.site)
            if current is None or current.id != account.id:
                continue
            if found.id == account.id:
                await store.accounts.save(
                    replace(current, ratings=tuple(found.ratings.items()), read_at=actor.time)
                )
            else:
                # The name has passed to someone else.
                await store.accounts.drop(player, account.site)


def players_by_name(accounts: list[Account], site: Site) -> dict[str, Account]:
    return {account.name.casefold(): account for account in accounts if account.site is site}
