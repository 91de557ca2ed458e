"""A league's boards of today and of the past, its latest games and its archive."""

from collections.abc import Callable
from datetime import date
from functools import partial

from bot.club.core.visitors import Visitor
from bot.club.views import boards, events, overview, past_rankings, universal
from bot.club.views.boards import Board
from bot.club.views.lists import board_words
from bot.club.views.lists.filters import NO_FILTER, Filter
from bot.club.words import figures
from bot.locales import Joined, Plural, Text
from bot.model import position
from bot.model.league import League
from bot.ratings.registry import kind_of
from bot.web import addresses, links, rows
from bot.web.routing import Link, NotFound, Page, page

LATEST = 25
EVENTS = 5
Numbers = list[tuple[int, ...]]


def _tabs(league: League, current: str) -> list[Link]:
    tabs = [
        (Text("Ratings"), addresses.league(league.id)),
        (Text("Games"), addresses.LATEST(league.id)),
        (Text("Archive"), addresses.ARCHIVE(league.id)),
    ]
    return [Link(label, href, href == current) for label, href in tabs]


def _hides_some(board: Board) -> bool:
    return any(board.absent) and not board.dormant


def _filters(board: Board) -> list[Link]:
    """Only today's list has them."""
    league, chosen = board.league.id, board.selection.group
    found = [Link(one.name, addresses.GROUP(league, one.id, 1), one == chosen) for one in board.groups]
    if board.everybody or (_hides_some(board) and not chosen):
        found.append(Link(Text("Show everybody"), addresses.EVERYBODY(league, 1), board.everybody))
    usual = Link(Text("Leaderboard"), addresses.league(league), not chosen and not board.everybody)
    return [usual, *found] if found else []


async def _board_page(visitor: Visitor, board: Board, number: int, address: Callable[[int], str]) -> Page:
    if board.page != number - 1:
        raise NotFound
    league, group, past = board.league, board.selection.group, board.at is not None or board.final is not None
    table = rows.table(board, await overview.forgotten(visitor))
    printable = not past and not group and any(row.rank for row in board.rows)
    next_list = Text("Next list: {day}", day=board.next_list) if board.next_list else None
    notes = [*table.legends, next_list, *board_words.ranking(board), *board_words.absent(board)]
    values = {
        "table": table,
        "pages": links.pager(number, board.pages, address),
        "paper": Link(Text("Official list (PDF)"), addresses.OFFICIAL_LIST(league.id)) if printable else None,
        "filters": [] if past else _filters(board),
        "notes": [note for note in (*notes, figures.scale(board.rules)) if note],
        "empty": Text("Nobody had a rating then.") if past else Text("Nobody is listed yet."),
    }
    subtitle = Joined(
        " · ",
        group.name if group else None,
        Plural("{n} player", "{n} players", board.size),
        kind_of(board.rules.system).label,
        Text("until {day}", day=board.final.last_day) if board.final else None,
    )
    tab = addresses.ARCHIVE(league.id) if past else addresses.league(league.id)
    title = board_words.title(board) if past else league.name
    return Page("board.html", title, values, subtitle, tabs=_tabs(league, tab))


async def _board(
    visitor: Visitor,
    league: int,
    number: int = 1,
    at: int | None = None,
    everybody: bool = False,
    only: Filter = NO_FILTER,
) -> Board:
    # The universal rating is fitted to years of games each time, which is too much work for any visitor to cause.
    if league == universal.ID:
        raise NotFound
    return await boards.turn(visitor, league, number - 1, at, everybody, only)


def _pages(board: Board, *numbers: int) -> Numbers:
    return [(board.league.id, *numbers, number + 1) for number in range(board.pages)]


async def _boards(visitor: Visitor) -> list[Board]:
    return [await _board(visitor, one.id) for one in await overview.leagues(visitor)]


async def _every_board(visitor: Visitor) -> Numbers:
    return [numbers for board in await _boards(visitor) for numbers in _pages(board)]


async def _every_full_board(visitor: Visitor) -> Numbers:
    hiding = [board.league.id for board in await _boards(visitor) if _hides_some(board)]
    return [numbers for one in hiding for numbers in _pages(await _board(visitor, one, everybody=True))]


@page(addresses.BOARD, _every_board)
async def todays_list(visitor: Visitor, league: int, number: int) -> Page:
    board = await _board(visitor, league, number)
    return await _board_page(visitor, board, number, partial(addresses.BOARD, league))


@page(addresses.EVERYBODY, _every_full_board)
async def with_the_inactive(visitor: Visitor, league: int, number: int) -> Page:
    board = await _board(visitor, league, number, everybody=True)
    return await _board_page(visitor, board, number, partial(addresses.EVERYBODY, league))


async def _every_group(visitor: Visitor) -> Numbers:
    found = []
    for board in await _boards(visitor):
        for group in board.groups:
            found += _pages(await _board(visitor, board.league.id, only=Filter(group=group.id)), group.id)
    return found


@page(addresses.GROUP, _every_group)
async def groups_list(visitor: Visitor, league: int, group: int, number: int) -> Page:
    board = await _board(visitor, league, number, only=Filter(group=group))
    return await _board_page(visitor, board, number, partial(addresses.GROUP, league, group))


async def _every_past_list(visitor: Visitor) -> Numbers:
    found = []
    for league in await overview.leagues(visitor):
        for day in (await overview.archive(visitor, league.id)).days:
            found += _pages(
                await _board(visitor, league.id, at=position.day_end(day)), addresses.day_number(day)
            )
    return found


@page(addresses.PAST_LIST, _every_past_list)
async def past_list(visitor: Visitor, league: int, digits: int, number: int) -> Page:
    try:
        day = date.fromisoformat(f"{digits:08}")
    except ValueError:
        raise NotFound from None
    if day >= visitor.today or addresses.day_number(day) != digits:
        raise NotFound
    board = await _board(visitor, league, number, position.day_end(day))
    return await _board_page(visitor, board, number, partial(addresses.PAST_LIST, league, digits))


async def _every_final_board(visitor: Visitor) -> Numbers:
    found = []
    for league in await overview.leagues(visitor):
        for reset in league.resets:
            found += _pages(await past_rankings.final_board(visitor, league.id, reset.id), reset.id)
    return found


@page(addresses.FINAL_BOARD, _every_final_board)
async def final_board(visitor: Visitor, league: int, reset: int, number: int) -> Page:
    board = await past_rankings.final_board(visitor, league, reset, number - 1)
    return await _board_page(visitor, board, number, partial(addresses.FINAL_BOARD, league, reset))


async def every_league(visitor: Visitor) -> Numbers:
    return [(league.id,) for league in await overview.leagues(visitor)]


@page(addresses.LATEST, every_league)
async def latest_games(visitor: Visitor, number: int) -> Page:
    league = await overview.league(visitor, number)
    games = rows.games(await overview.latest_games(visitor, [league], LATEST), {number: league})
    values = {
        "lists": [(Text("Latest games"), games)],
        "note": Text("Each player's page has all their games.") if games else Text("No games yet."),
    }
    return Page("lists.html", league.name, values, tabs=_tabs(league, addresses.LATEST(number)))


@page(addresses.ARCHIVE, every_league)
async def archive(visitor: Visitor, number: int) -> Page:
    found = await overview.archive(visitor, number)
    rankings = [
        rows.Item(one.name, addresses.FINAL_BOARD(number, one.id, 1), Text("until {day}", day=one.last_day))
        for one in reversed(found.league.resets)
    ]
    held = await events.listed(visitor, number)
    newest = [rows.event(one) for one in held[:EVENTS]]
    if len(held) > EVENTS:
        newest.append(rows.Item(Text("All events"), addresses.EVENTS(number, 1)))
    days = [Link(day, addresses.PAST_LIST(number, addresses.day_number(day), 1)) for day in found.days]
    values = {
        "lists": [
            (Text("Seasons"), [rows.season(one) for one in found.seasons]),
            (Text("Events"), newest),
            (Text("Past rankings"), rankings),
        ],
        "days": (Text("Past lists"), days),
        "note": None
        if days
        else Text("The first past list appears when a month or a period with games has ended."),
    }
    return Page(
        "archive.html", found.league.name, values, tabs=_tabs(found.league, addresses.ARCHIVE(number))
    )
