"""A player in each of their leagues, their games and their opponents."""

from collections.abc import Sequence
from functools import partial

from bot.club.core.visitors import Visitor
from bot.club.views import head_to_head, history, overview, profile_words, profiles
from bot.club.views.head_to_head import Opponent
from bot.club.views.history import History
from bot.club.views.profiles import Profile
from bot.club.words import figures
from bot.club.words.wording import describe_game
from bot.locales import Joined, Plural, Text
from bot.model.choices import Unclear
from bot.model.game import Game
from bot.model.rules import rules_at
from bot.ratings import career
from bot.store.tables.groups import Basis
from bot.web import addresses, links, rows
from bot.web.chart import chart
from bot.web.routing import Link, NotFound, Page, page

PAGE = 25
OPPONENTS_PAGE = 50
FEW = 5
Numbers = list[tuple[int, ...]]


def _game(found: History, game: Game) -> rows.Item:
    league, change = found.leagues[game.league], found.changes.get(game.number)
    rules = rules_at(league.rulebook, game.position)
    shift = figures.change(change.before, change.after, rules) if change else None
    signed = shift is not None and shift.startswith(("+", "−", "±"))
    several = len(found.leagues) > 1 and found.league is None
    if change and signed and not change.pending:
        words: Text | None = (
            Text("rating {rating}", rating=figures.rating(change.after, rules)) if change.alone else None
        )
    else:
        words, shift = history.change_in_words(found, game), None
    return rows.Item(
        describe_game(game, found.names),
        addresses.game(game.number),
        Joined(" · ", game.day, league.name if several else None, words),
        shift and rows.Cell(shift, rows.trend(shift)),
        career.outcomes([game], found.player.id)[0] if game.rated else None,
    )


async def _opponents(visitor: Visitor, found: Profile, met: Sequence[Opponent]) -> dict[str, object]:
    names, gone = (
        await overview.names(visitor, (one.player for one in met)),
        await overview.forgotten(visitor),
    )
    return {
        "title": Text("Head to head"),
        "headings": (Text("Opponent"), Text("W"), Text("D"), Text("L"), Text("Last game")),
        "rows": [
            (
                Link(names[other], None if other in gone else addresses.PLAYER_IN(other, found.league.id)),
                score,
                Link(last.day, addresses.game(last.number)),
            )
            for other, score, last in met
        ],
    }


async def _profile(visitor: Visitor, player: int, league: int | None) -> Profile:
    await overview.require_on_record(visitor, player)
    try:
        found = await profiles.profile(visitor, player, league)
    except Unclear:
        # They have no rating anywhere, and the default league is archived.
        found = await profiles.profile(visitor, player, (await overview.leagues(visitor))[0].id)
    if league is not None and not found.history and not found.all_games:
        raise NotFound
    return found


async def _every_player(visitor: Visitor) -> Numbers:
    return [(player.id,) for player in await overview.players(visitor)]


async def _every_league(visitor: Visitor) -> Numbers:
    players = await overview.players(visitor)
    return [
        (one.id, league)
        for one in players
        for league in sorted((await overview.extent(visitor, one.id)).leagues)
    ]


@page(addresses.PLAYER, _every_player)
@page(addresses.PLAYER_IN, _every_league)
async def profile(visitor: Visitor, player: int, league: int | None = None) -> Page:
    found = await _profile(visitor, player, league)
    here, met = found.league, head_to_head.opponents(found.all_games, player)
    latest = await history.turn(visitor, player, here.id, 0, FEW)
    score = career.score(career.outcomes(found.games, player))
    opponents = Plural("{n} opponent", "All {n} opponents", len(met))
    values = {
        "headline": profile_words.headline(found),
        "standing": [line for line in (*profile_words.standing(found), figures.scale(here.rules)) if line],
        "groups": [
            Link(one.name, addresses.GROUP(here.id, one.id, 1))
            for one in found.groups
            if one.basis is not Basis.AGE
        ],
        "tiles": list(zip((Text("Wins"), Text("Draws"), Text("Losses")), score, strict=True)),
        "chart": chart(found),
        "facts": [
            (Text("Titles"), [profile_words.title(one) for one in found.titles]),
            (Text("Results"), [line for line in profile_words.record(found) if line]),
            (Text("Partners"), [profile_words.partner(*one) for one in found.partners[:PAGE]]),
        ],
        "games": (Text("Latest games"), [_game(latest, game) for game in latest.games]),
        "all_games": Link(Text("All games"), addresses.GAMES_OF(player, 1)),
        "letters": profile_words.LETTERS,
        "opponents": await _opponents(visitor, found, met[:FEW]),
        "all_opponents": Link(opponents, addresses.OPPONENTS(player, here.id, 1)) if len(met) > FEW else None,
    }
    leagues = sorted([here, *found.others], key=lambda one: one.id)
    if not found.history and not found.all_games:
        leagues.remove(here)
    tabs = [Link(one.name, addresses.PLAYER_IN(player, one.id), one is here) for one in leagues]
    return Page(
        "player.html",
        found.player.name,
        values,
        trail=[links.to_league(here)],
        tabs=tabs if found.others else (),
    )


async def _every_games_page(visitor: Visitor) -> Numbers:
    return [
        (player.id, number)
        for player in await overview.players(visitor)
        for number in links.page_numbers((await overview.extent(visitor, player.id)).games, PAGE)
    ]


@page(addresses.GAMES_OF, _every_games_page)
async def games(visitor: Visitor, player: int, number: int) -> Page:
    await overview.require_on_record(visitor, player)
    found = await history.turn(visitor, player, None, number - 1, PAGE)
    if found.page != number - 1:
        raise NotFound
    values = {
        "games": [_game(found, game) for game in found.games],
        "letters": profile_words.LETTERS,
        "pages": links.pager(number, found.pages, partial(addresses.GAMES_OF, player)),
    }
    title, size = Text("Games of {name}", name=found.player.name), Plural("{n} game", "{n} games", found.size)
    return Page("player_games.html", title, values, size, [links.to_player(found.player)])


async def _every_opponents_page(visitor: Visitor) -> Numbers:
    found: Numbers = []
    for player, league in await _every_league(visitor):
        met = head_to_head.opponents((await profiles.profile(visitor, player, league)).all_games, player)
        if len(met) > FEW:
            found += [(player, league, number) for number in links.page_numbers(len(met), OPPONENTS_PAGE)]
    return found


@page(addresses.OPPONENTS, _every_opponents_page)
async def opponents(visitor: Visitor, player: int, league: int, number: int) -> Page:
    found = await _profile(visitor, player, league)
    met = head_to_head.opponents(found.all_games, player)
    numbers = links.page_numbers(len(met), OPPONENTS_PAGE)
    if number not in numbers:
        raise NotFound
    values = {
        "opponents": await _opponents(
            visitor, found, met[(number - 1) * OPPONENTS_PAGE : number * OPPONENTS_PAGE]
        ),
        "pages": links.pager(number, len(numbers), partial(addresses.OPPONENTS, player, league)),
    }
    trail = [links.to_league(found.league), Link(found.player.name, addresses.PLAYER_IN(player, league))]
    return Page("opponents.html", Text("Opponents of {name}", name=found.player.name), values, trail=trail)
