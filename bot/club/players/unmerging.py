"""What undoing a merge gives back besides games and names: site accounts, deadlines and disputes."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.core.previews import Write
from bot.club.games import confirmations
from bot.locales import Text
from bot.model.game import Game, Status
from bot.model.log import Action
from bot.model.stored import jobs
from bot.store import Store
from bot.store.tables.identities import Merge

_ENDS_A_DISPUTE = (Action.UPHOLD, Action.AMEND, Action.VOID, Action.RESTORE, Action.WITHDRAW, Action.CONFIRM)


async def accounts(store: Store, merge: Merge) -> tuple[list[Text], Write]:
    """An account that moved goes back, and one that the merge dropped is linked again."""
    present = {one.site: one for one in await store.accounts.of_player(merge.target)}
    brought = {one.site: one.id for one in merge.accounts_before if one.player == merge.source}
    # An account that the target has linked in its place since the merge stays the target's.
    moving = [
        site for site in merge.accounts if site in present and brought.get(site) in (None, present[site].id)
    ]
    dropped = [
        one
        for one in merge.accounts_before
        if (one.site in moving if one.player == merge.target else one.site not in merge.accounts)
    ]
    taken = {(one.site, one.id) for one in await store.accounts.linked()}
    free = [one for one in dropped if (one.site, one.id) not in taken]

    async def write(store: Store) -> None:
        for site in moving:
            await store.accounts.move(site, merge.target, merge.source)
        for account in free:
            await store.accounts.save(account)

    lines = [
        Text("The link to {account} on {site} comes back.", account=one.name, site=one.site.label)
        if one in free
        else Text("{account} on {site} stays with its present owner.", account=one.name, site=one.site.label)
        for one in dropped
    ]
    return lines, write


async def _ended_dispute(store: Store, game: int) -> str | None:
    """The reason of the dispute that the merge ended.

    It is read from the log, because a copy in the merge would outlive its author's wish to be forgotten.
    """
    for entry in await store.log.page(game, -1, 0):
        if entry.action is Action.DISPUTE:
            return entry.reason or "…"
        if entry.action in _ENDS_A_DISPUTE:
            break
    return None


async def reports(actor: Actor, store: Store, revived: Sequence[Game]) -> tuple[list[Text], Write]:
    """The games that the merge voided wait for the same answer as before."""
    found = await store.reports.some(game.number for game in revived)
    disputes = {number: reason for number in found if (reason := await _ended_dispute(store, number))}
    waiting = [game for game in revived if game.status is Status.PENDING and game.number not in disputes]

    async def write(store: Store) -> None:
        for number, reason in disputes.items():
            await store.reports.save(replace(found[number], dispute=reason))
            await store.jobs.schedule(jobs.AlertAboutGame(number), actor.time)
        for game in waiting:
            report = found[game.number]
            if report.referral is not None:
                league = await lookup.league_by_id(store, game.league)
                await confirmations.await_answer(actor, store, league, report)
            else:
                # Nobody could dispute it while it was void, so the other side gets a day at least.
                await store.jobs.schedule(
                    jobs.EndSilence(game.number), actor.time + confirmations.REMIND_AFTER
                )

    lines = [Text("The dispute about game #{number} is open again.", number=number) for number in disputes]
    lines += [
        Text(
            "Game #{number} is unconfirmed again. Its deadline holds, but no sooner than in a day.",
            number=game.number,
        )
        for game in waiting
    ]
    return lines, write
