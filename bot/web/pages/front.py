"""The club's front page."""

from dataclasses import replace

from bot.club.core.visitors import Visitor
from bot.club.views import boards, overview
from bot.locales import Plural, Text
from bot.model.game import Event
from bot.model.league import League
from bot.ratings.registry import kind_of
from bot.web import addresses, links, rows
from bot.web.routing import Page, page
from bot.web.templating import club_name

TOP = 5
TOP_OF_ONLY_LEAGUE = 10
LATEST = 8


async def _top(visitor: Visitor, league: League, length: int) -> dict[str, object]:
    board = await boards.turn(visitor, league.id, 0, None)
    return {
        "link": links.to_league(league),
        "system": kind_of(board.rules.system).label,
        "table": rows.table(replace(board, rows=board.rows[:length]), records=False),
        "more": Plural("Whole list: {n} player", "Whole list: {n} players", board.size),
    }


@page(addresses.FRONT)
async def front(visitor: Visitor) -> Page:
    leagues = {league.id: league for league in await overview.leagues(visitor)}
    active = [league for league in leagues.values() if not league.archived]
    length = TOP if len(active) > 1 else TOP_OF_ONLY_LEAGUE
    seasons = await overview.open_seasons(visitor)
    latest = await overview.latest_games(visitor, active, LATEST)
    occasions = (await overview.occasions(visitor, latest.games)).values()
    events = [rows.event(one) for one in occasions if isinstance(one, Event)]
    archived = [rows.Item(one.name, addresses.league(one.id)) for one in leagues.values() if one.archived]
    values = {
        "tops": [await _top(visitor, league, length) for league in active],
        "seasons": (Text("Seasons"), [rows.season(one, leagues[one.league].name) for one in seasons]),
        "lists": [
            (Text("Latest games"), rows.games(latest, leagues)),
            (Text("Events"), events),
            (Text("Archived leagues"), archived),
        ],
        "empty": Text("Nobody is listed yet."),
    }
    subtitle = Text("Ratings as of {day}", day=visitor.today)
    return Page("front.html", club_name(visitor), values, subtitle)
