"""Creating a season."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.core import league_lists, lookup
from bot.club.core.actor import Actor
from bot.club.seasons.stages import cup, playoffs
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.game import Event
from bot.model.league import League
from bot.model.log import Action
from bot.model.player import checked_name, name_key
from bot.model.result import Scoring
from bot.model.seasons.rules import USUAL_NO_SHOWS, SeasonRules
from bot.model.seasons.season import Phase, Season
from bot.model.setting import Changes
from bot.model.stored import jobs
from bot.ratings.registry import check_team_size
from bot.seasons import tie_breaks
from bot.seasons.formats.registry import DEFAULT_FORMAT, format_of
from bot.store import Store

MAX_CURRENT = 10
"""How many seasons that aren't closed a club may have."""


def require_room(seasons: Sequence[Season]) -> None:
    if sum(season.phase is not Phase.CLOSED for season in seasons) >= MAX_CURRENT:
        raise UserError("A club can run {limit} seasons at once. Close one first.", limit=MAX_CURRENT)


async def new_season(actor: Actor, store: Store, league: League, name: str, rules: SeasonRules) -> Season:
    actor.require_can_post(actor.channel)
    seasons, name = await store.seasons.all(), checked_name(name)
    if any(name_key(season.name) == name_key(name) for season in seasons):
        raise UserError("There is a season called “{name}” already. Choose another name.", name=name)
    require_room(seasons)
    event = Event(await store.next_id("events"), league.id, name, actor.today, gathers=False)
    await store.leagues.save_events(event)
    season = Season(await store.next_id("seasons"), league.id, name, rules, event.id, actor.channel)
    await store.seasons.save(season)
    await store.jobs.schedule(jobs.RedrawSignUp(season.id), actor.time)
    await actor.log(store, Action.SEASON, league=league.id, after={"season": season.id})
    return season


def _rules_for(league: League, wanted: Changes[SeasonRules]) -> SeasonRules:
    """A new season's rules: what the organiser gave, and otherwise what suits the league and the format."""
    wanted.check()
    rules, scoring = wanted.applied_to(SeasonRules(DEFAULT_FORMAT)), league.policy.scoring
    format = format_of(rules)
    if rules.boards > 1 and rules.team_size > 1:
        raise UserError("A board is one against one. Give `boards` or `team_size`, not both.")
    if "points" not in wanted and rules.boards > 1:
        rules = replace(rules, points=(2.0, 1.0, 0.0))
    elif "points" not in wanted and scoring is Scoring.GOALS:
        rules = replace(rules, points=(3.0, 1.0, 0.0))
    if "best_of" not in wanted:
        rules = replace(rules, best_of=league.policy.best_of)
    if rules.settle and "no_shows" not in wanted:
        rules = replace(rules, no_shows=USUAL_NO_SHOWS)
    rules = replace(
        rules, tie_breaks=tie_breaks.for_new_season(rules, scoring in (Scoring.GOALS, Scoring.SETS))
    )
    if rules.reach and not format.by_challenge:
        raise UserError("Only a ladder takes `reach`. Give `format: Challenge ladder` too, or leave it out.")
    rules = format.completed(rules, wanted)
    check_team_size(league.rules, rules.team_size)
    rules = playoffs.for_new_season(rules, wanted)
    format.check_rules(rules)
    format.check_third_place(rules)
    cup.check_rules(rules)
    if (rules.min_rating or 0) > (rules.max_rating or 1e9):
        raise UserError("`min_rating` is above `max_rating`, so nobody could enter.")
    return rules


async def create(
    actor: Actor, name: str, league: str | None, wanted: Changes[SeasonRules]
) -> tuple[Season, Text | None]:
    """Open a season. The line that comes with it says so if a league had to be founded for it."""
    actor.require_organiser()
    async with actor.write() as store:
        ask = await league_lists.several_games(store)
        chosen, founded = await lookup.league_or_founded(actor, store, league, ask=ask)
        if chosen.policy.doubles and "team_size" not in wanted:
            wanted = wanted.also(team_size=2)
        chosen = (await league_lists.of(store, chosen)).for_team_size(wanted.values.team_size)
        return await new_season(actor, store, chosen, name, _rules_for(chosen, wanted)), founded


async def leagues_to_offer(actor: Actor, name: str | None) -> tuple[list[str], str | None]:
    """The leagues that can have a season, with the one that was named or is this channel's."""
    actor.require_organiser()
    async with actor.read() as store:
        leagues = [one for one in await store.leagues.all() if not one.archived]
        named = await lookup.league_to_play(actor, store, name) if name else None
        usual = named.id if named else (await store.leagues.channels()).get(actor.channel or 0)
    leagues.sort(key=lambda one: one.id != usual)
    return [one.name for one in leagues], next((one.name for one in leagues if one.id == usual), None)
