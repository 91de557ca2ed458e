"""Giving a league a second list for its doubles, when it is created or later."""

from collections.abc import Iterable
from dataclasses import replace

from bot.club.core import league_lists, ledger, lookup
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.leagues import naming
from bot.club.words.list_split import filing_rule
from bot.locales import Plural, Text, speaking
from bot.model.errors import UserError
from bot.model.game import Event, Game
from bot.model.league import League
from bot.model.lists import Lists, is_doubles
from bot.model.packed import Packed
from bot.model.player import MAX_NAME
from bot.ratings.classes import is_chess
from bot.ratings.registry import kind_of, require_teams
from bot.store import Store


def can_split(league: League) -> bool:
    """Whether a second list would suit the league. In a league for teams, the first would stay empty."""
    unsuited = league.archived or league.policy.other_list or league.policy.teams or is_chess(league)
    return not unsuited and kind_of(league.rules.system).teams


def doubles_name(actor: Actor, singles: str) -> str:
    with speaking(actor.club.language):
        room = MAX_NAME - len(str(Text("{league} doubles", league="")))
        return str(Text("{league} doubles", league=singles[:room].rstrip()))


async def with_doubles(actor: Actor, store: Store, league: League, number: int) -> Lists:
    """The league as a singles list, and a doubles list with its settings. Neither is stored yet."""
    doubles = League(
        number,
        await naming.free_name(store, doubles_name(actor, league.name)),
        league.rulebook,
        league.today,
        replace(league.policy, other_list=league.id, doubles=True),
        channel=league.channel,
        published=league.published,
        resets=league.resets,
        ending=league.ending,
    )
    return Lists(replace(league, policy=replace(league.policy, other_list=number)), doubles)


class SplitLeague(Proposal, name="SplitLeague"):
    """Moves a league's doubles to a list of their own."""

    league: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        league = await lookup.league_by_id(store, self.league)
        await _require_splittable(store, league)
        lists = await with_doubles(actor, store, league, await store.last_id("leagues") + 1)
        singles, doubles = lists.singles, lists.doubles
        seasons = [
            one for one in await store.seasons.all() if one.league == league.id and one.rules.team_size > 1
        ]
        old = Packed(Game)
        async for games in store.games.windows(league.id):
            old.extend(game for game in games if is_doubles(game.sides))
        events = await _events_for(store, lists, old, {season.event for season in seasons})
        ids: dict[int | None, int] = {number: event.id for number, event in events.items()}
        new = Packed(Game, (game._replace(league=doubles.id, event=ids.get(game.event)) for game in old))

        async def write(store: Store) -> None:
            await lookup.found_league(actor, store, doubles)
            await ledger.save_league(actor, store, singles)
            await store.next_id("events", sum(number != event.id for number, event in events.items()))
            for season in seasons:
                await store.seasons.save(replace(season, league=doubles.id))
            for meetup in await store.meetups.all():
                if meetup.league == league.id and (meetup.size > 2 or is_doubles(meetup.sides)):
                    await store.meetups.save(replace(meetup, league=doubles.id))

        details = [filing_rule(lists)]
        if old:
            details.append(
                Plural(
                    "{n} game moves to {league}, and both lists are rated again.",
                    "{n} games move to {league}, and both lists are rated again.",
                    len(old),
                    league=doubles.name,
                )
            )
        if seasons:
            details.append(Text("These seasons move too: {names}", names=[one.name for one in seasons]))
        if await store.games.adjustments(league.id):
            details.append(Text("Start ratings and adjustments stay in {league}.", league=league.name))
        question = Text("Keep the doubles of {league} apart?", league=league.name)
        done = Text("{league} now keeps singles and doubles apart", league=league.name)
        return Change(
            Wording(question, done, details, for_good=Text("Split for good")),
            [Edit(singles, old=old), Edit(doubles, new=new, events=list(events.values()))],
            first=write,
        )


async def _require_splittable(store: Store, league: League) -> None:
    if other := await league_lists.other(store, league):
        raise UserError("{league} has a second list already: {other}.", league=league.name, other=other.name)
    lookup.require_open(league)
    require_teams(league.rules)
    await naming.require_room(store)
    for season in await store.seasons.unclosed():
        if season.league == league.id and season.rules.team_size > 1:
            raise UserError(
                "{season} is running in this league. Close it first with `/season close`.", season=season.name
            )


async def _events_for(
    store: Store, lists: Lists, games: Iterable[Game], moving: set[int]
) -> dict[int, Event]:
    """The doubles list's events, by their present ids. Any but those `moving` is copied, as singles need it too."""
    stored, last = await store.leagues.events(lists.singles.id), await store.last_id("events")
    copied = sorted({game.event for game in games if game.event} - moving)
    ids = {event: event for event in moving} | {event: new for new, event in enumerate(copied, last + 1)}
    return {event: replace(stored[event], id=new, league=lists.doubles.id) for event, new in ids.items()}
