"""Games with their explanations. A file holds several, and the style sheet shows the one that a link points to."""

from typing import NamedTuple

from bot.club.core.visitors import Visitor
from bot.club.games import explain, sum_words
from bot.club.games.explain import Explanation
from bot.club.games.game_views import GameView
from bot.club.views import overview
from bot.club.words import figures
from bot.club.words.wording import describe_game, first_move
from bot.locales import Joined, Text
from bot.model.game import Event
from bot.model.seasons.season import Season
from bot.ratings.registry import kind_of
from bot.ratings.sums import Sum
from bot.web import addresses, links, rows
from bot.web.addresses import GAMES_IN_FILE
from bot.web.routing import Link, NotFound, Page, page

_WITHHELD = Text(
    "K can depend on a player's age, so this site leaves it out. In Discord, /explain has the whole sum."
)


class Part(NamedTuple):
    """One player's part in a game."""

    player: Link
    shift: object = None
    trend: str = ""
    lines: tuple[Text, ...] = ()


def _part(found: Explanation, one: Sum) -> Part:
    """Of a period's games, only this one is worked out. The closing lines add them all up."""
    entry, rules, view = one.entry, found.located.step.rules, found.view
    own = [term.text for term in one.working if term.game in (None, view.game.number)]
    return Part(
        links.to_player(view.players[entry.player]),
        figures.shift("", entry.before, entry.state.rating, rules),
        rows.trend(figures.change(entry.before, entry.state.rating, rules)),
        (*sum_words.restart(found, one), *own, *one.closing),
    )


def _game(view: GameView, found: Explanation | None, occasion: Event | Season | None) -> dict[str, object]:
    game = view.game
    facts = Joined(
        " · ",
        Text("Game #{number}", number=game.number),
        game.day,
        view.round,
        Text("weight {weight}", weight=game.weight) if game.weight else None,
        first_move(game, view.names, view.league),
    )
    if found is None:
        parts = [Part(links.to_player(view.players[player])) for player in game.players]
        notes: list[Text | None] = [Text("This game changes no rating.")]
    else:
        parts = [_part(found, one) for one in found.sums]
        notes = [*sum_words.notes(found), _WITHHELD if found.withheld else None]
    return {
        "number": game.number,
        "title": describe_game(game, view.names),
        "trail": [links.to_league(view.league), *([links.to_occasion(occasion)] if occasion else [])],
        "facts": facts,
        "parts": parts,
        "notes": [note for note in notes if note],
    }


async def _every_file(visitor: Visitor) -> list[tuple[int]]:
    last = addresses.file_of_game(await overview.last_game_number(visitor))
    return [(number,) for number in range(1, last + 1)]


@page(addresses.GAMES, _every_file)
async def games(visitor: Visitor, file: int) -> Page:
    last = file * GAMES_IN_FILE
    numbers = range(last - GAMES_IN_FILE + 1, last + 1)
    found = await explain.for_visitors(visitor, numbers)
    if not found:
        raise NotFound
    occasions = await overview.occasions(visitor, (view.game for view, _ in found))
    kinds = dict.fromkeys(kind_of(one.located.step.rules.system) for _, one in found if one)
    values = {
        "games": [_game(view, sums, occasions.get(view.game.event or 0)) for view, sums in found],
        # These include the numbers that no game has yet, so they don't tell which reports wait.
        "absent": sorted(set(numbers) - {view.game.number for view, _ in found}),
        "why": Text(
            "That game isn't here. A game appears once it is confirmed, and for as long as it counts."
        ),
        "how": Text("How ratings are worked out"),
        "methods": [(kind.label, Joined(" ", kind.method, sum_words.rounding(kind.whole))) for kind in kinds],
    }
    return Page("games.html", Text("Games"), values)
