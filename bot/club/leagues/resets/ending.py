"""What every reset does, and the resets that fall due by themselves."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from babel.dates import format_date

from bot.club.core import heavy, league_lists, ledger
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.views import boards
from bot.locales import Text, speaking
from bot.model import position
from bot.model.game import Carry, Reset
from bot.model.league import Ending, League, Repeat
from bot.model.log import Action
from bot.model.stored import jobs
from bot.ratings.resets import played
from bot.store import Store


async def has_games(store: Store, lists: Sequence[League], until: int = position.END) -> bool:
    """Whether a game has been rated in the running ranking, up to this position."""
    for league in lists:
        began = reset.position if (reset := league.last_reset()) else -1
        entries = await store.ratings.all_before(league.id, until)
        if began < until and any(played(entry.state) for entry in entries):
            return True
    return False


async def edits(
    store: Store, lists: Sequence[League], at: int, name: str, ratings: Carry, made_at: int | None = None
) -> list[Edit]:
    """Singles and doubles end their rankings together, under one id."""
    number, unlisted = await store.last_id("resets") + 1, tuple(sorted(await store.players.unlisted()))
    made = []
    for league in lists:
        listed = boards.listing(league, position.day_of(at - 1))
        least = max(1, listed.least_games)
        reset = Reset(number, at, name, ratings, made_at, least, listed.active_since, unlisted)
        made.append(Edit(replace(league, resets=(*league.resets, reset), ending=None), since=at))
    return made


async def announce(actor: Actor, made: Sequence[Edit], store: Store) -> None:
    """Log the reset, and owe a post of each final board. An empty one is posted only if all are."""
    number = await store.next_id("resets")
    titled = [edit for edit in made if (await store.finals.of(edit.league.id))[number].titles]
    for edit in made:
        await actor.log(store, Action.RESET, league=edit.league.id)
    for edit in titled or made[:1]:
        await store.jobs.schedule(jobs.PostFinalBoard(edit.league.id, number, actor.channel), actor.time)


def calendar_name(actor: Actor, repeat: Repeat, last_day: date) -> str:
    """The name of a ranking that ends by itself, in the club's language."""
    year = str(last_day.year)
    with speaking(actor.club.language):
        if repeat is Repeat.MONTHLY:
            return format_date(last_day, "LLLL y", actor.club.language.replace("-", "_"))
        if repeat is Repeat.QUARTERLY:
            return str(Text("Q{quarter} {year}", quarter=(last_day.month + 2) // 3, year=year))
    return year


@heavy.when_large
async def end_due(actor: Actor, league_id: int) -> None:
    """End each ranking at the midnight that it was due, however long the bot was away.

    A ranking without a game runs on, so that idle months don't pull the ratings together.
    """
    async with actor.write() as store:
        while (league := await store.leagues.get(league_id)) and league.ending:
            if league.ending.last_day >= actor.today:
                await ledger.save_league(actor, store, league)
                return
            await _end(actor, store, league, league.ending)


async def _end(actor: Actor, store: Store, league: League, due: Ending) -> None:
    for one in (await league_lists.of(store, league)).all:
        # The ranking's last period may not be rated yet.
        await ledger.change(actor, store, Edit(one))
    league = await store.leagues.get(league.id) or league
    lists, policy = (await league_lists.of(store, league)).all, league.policy
    first_day = due.last_day + timedelta(days=1)
    at = position.day_start(first_day)
    if not league.archived and await has_games(store, lists, at):
        name = due.name or calendar_name(actor, policy.reset_every, due.last_day)
        made = await edits(store, lists, at, name, due.ratings or policy.reset_ratings)
        for edit in made:
            await ledger.change(actor, store, edit)
        await announce(actor, made, store)
    for one in lists:
        stored = await store.leagues.get(one.id) or one
        following = replace(stored, ending=None).next_ending(first_day)
        await ledger.save_league(actor, store, replace(stored, ending=following))
