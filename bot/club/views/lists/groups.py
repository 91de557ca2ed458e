"""Who is in a group on a day, and who may know that."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date

from bot.locales import Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.league import League
from bot.ratings.registry import kind_of
from bot.ratings.system import shown
from bot.store import Store
from bot.store.tables.groups import Basis, Group

DELETED = Text("That group was deleted. The menu of a new `/leaderboard` has the present ones.")


def fits_age(group: Group, born: int, day: date) -> bool:
    """Chess federations go by the year: “Under 18” is under 18 on 1 January, and “50+” is 50 by 31 December."""
    turns = day.year - born
    return (group.least is None or turns >= group.least) and (group.under is None or turns <= group.under)


def fits_rating(group: Group, rating: float) -> bool:
    return (group.least is None or rating >= group.least) and (group.under is None or rating < group.under)


def is_public(group: Group, day: date, today: date) -> bool:
    """Whether anybody but an organiser may see the group's list of that day.

    The year in which somebody left an age group tells their birth year. So these lists go back only to last year.
    """
    return group.basis is not Basis.AGE or today.year - 1 <= day.year <= today.year


def shown_ratings(league: League, ratings: Mapping[int, float]) -> dict[int, float]:
    """The ratings as a list prints them, without those who have none yet."""
    kind = kind_of(league.rules.system)
    return {p: shown(rating, kind.decimals) for p, rating in ratings.items() if rating or not kind.unrated}


async def by_id(store: Store, group: int) -> Group:
    found = await store.groups.get(group)
    if found is None:
        raise UserError(DELETED)
    return found


async def chosen(store: Store) -> defaultdict[int, set[int]]:
    """The players who were put in each group."""
    merged, found = await store.players.merged(), defaultdict[int, set[int]](set)
    for group, player in await store.groups.memberships():
        found[group].add(merged.get(player, player))
    return found


async def in_every_league(store: Store, day: date) -> dict[int, set[int]]:
    """That day's players of each group that doesn't go by rating."""
    known, picked = await store.groups.all(), await chosen(store)
    years = await store.players.birth_years() if any(one.basis is Basis.AGE for one in known) else {}
    merged = await store.players.merged() if years else {}
    return {
        group.id: picked[group.id]
        if group.basis is Basis.CHOICE
        else {p for p, born in years.items() if p not in merged and fits_age(group, born, day)}
        for group in known
        if group.basis is not Basis.RATING
    }


async def members(
    store: Store, group: Group, league: League, day: date, ratings: Mapping[int, float] | None = None
) -> set[int]:
    """Who is in the group on that day. A rule of rating goes by `ratings`, or else by the league's of that day."""
    if group.basis is not Basis.RATING:
        return (await in_every_league(store, day))[group.id]
    if ratings is None:
        entries = await store.ratings.all_before(league.id, position.day_end(day) + 1)
        ratings = {entry.player: entry.state.rating for entry in entries}
    return {p for p, rating in shown_ratings(league, ratings).items() if fits_rating(group, rating)}


async def of_player(store: Store, league: League | None, player: int, day: date) -> list[Group]:
    """The groups that a player is in on that day. Without a league, those that go by rating are left out."""
    known = await store.groups.all()
    if not known:
        return []
    inside = await in_every_league(store, day)
    if league is not None:
        entries = await store.ratings.before(league.id, [player], position.day_end(day) + 1)
        ratings = {one: entry.state.rating for one, entry in entries.items()}
        for group in known:
            if group.basis is Basis.RATING:
                inside[group.id] = await members(store, group, league, day, ratings)
    return [group for group in known if player in inside.get(group.id, ())]


def rule_of(group: Group) -> Text:
    """Who is in the group, in words. It names no birth year."""
    least, under = group.least, group.under
    if group.basis is Basis.CHOICE:
        return Text("Chosen by the organisers")
    if group.basis is Basis.RATING:
        if least is None:
            return Text("Rated under {under}", under=under)
        if under is None:
            return Text("Rated {least} or more", least=least)
        return Text("Rated {least} or more, and under {under}", least=least, under=under)
    if least is None:
        return Text("Under {under} on 1 January", under=under)
    if under is None:
        return Text("{least} or older by 31 December", least=least)
    return Text("{least} or older by 31 December, and under {under} on 1 January", least=least, under=under)
