"""/versus: how two players or two pairs have done against each other, and what their next game would change."""

from collections.abc import Sequence

from bot.charts.ratings import Curve
from bot.chat.cards.board_cards import Cells
from bot.chat.cards.layout import Card, Show
from bot.chat.commands.profile import chart_of
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, suggests
from bot.club.core import heavy
from bot.club.core.actor import Actor
from bot.club.views import head_to_head
from bot.club.views.head_to_head import Versus
from bot.club.views.lists.board_words import NOTHING, Column
from bot.club.words import figures
from bot.club.words.odds import favourite
from bot.club.words.one_line import OneLine
from bot.club.words.wording import describe_game
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text, mark
from bot.model.points import half_points
from bot.model.rules import Rules
from bot.ratings import career
from bot.ratings.registry import kind_of
from bot.ratings.system import Entry


def _side_names(found: Versus) -> list[Text]:
    return [Joined(" & ", *(player.name for player in side)) for side in found.sides]


def _meetings(found: Versus) -> list[Text | None]:
    if not found.games:
        return [Text("They haven't met in {league} yet.", league=found.league.name)]
    names = [player.name for player in found.players]
    points, (wins, draws, losses) = sum(found.results), career.score(found.results)
    score = Strong(Markup(f"{half_points(points)}–{half_points(len(found.results) - points)}"))
    return [
        Plural("{score} in {n} game", "{score} in {n} games", len(found.results), score=score),
        Text(
            "{name}: {wins} won, {draws} drawn, {losses} lost",
            name=_side_names(found)[0],
            wins=wins,
            draws=draws,
            losses=losses,
        ),
        Text("The latest three:") if len(found.games) > 3 else None,
        *(
            OneLine(Layout("{day}: {game}", game=describe_game(game, found.names), day=game.day), names)
            for game in found.games[:-4:-1]
        ),
    ]


def _forecast(found: Versus) -> list[Text]:
    """Nothing is forecast for someone without a rating."""
    if kind_of(found.league.rules.system).unrated and not all(
        state.rating for state in found.states.values()
    ):
        return []
    one, two = _side_names(found)
    percent = round(100 * found.expected)
    first, second = (
        Text("The pair {names}", names=names) if len(side) > 1 else names
        for side, names in zip(found.sides, (one, two), strict=True)
    )
    return [
        favourite(first, second, found.expected),
        Text("Expected score of {name}: {percent}%", name=one, percent=percent),
    ]


def _stake(entries: Sequence[Entry], rules: Rules) -> list[str]:
    """A player's rating, and what their win, draw and loss would do to it."""
    before, may_be_unrated = entries[0].before, kind_of(rules.system).unrated
    changes = [
        NOTHING
        if may_be_unrated and not (before and entry.state.rating)
        else figures.change(before, entry.state.rating, rules)
        for entry in entries
    ]
    return [figures.rating(before, rules), *changes]


def _stakes(found: Versus) -> list[object]:
    rules = found.league.rules
    rows = [
        _stake([stake[player.id] for stake in stakes], rules)
        for side, stakes in zip(found.sides, (found.stakes, found.stakes[::-1]), strict=True)
        for player in side
    ]
    headings = (Text("Rating"), Text("W"), Text("D"), Text("L"))
    columns = [Column(heading, cells) for heading, *cells in zip(headings, *rows, strict=True)]
    names = [player.name for player in found.players]
    return [
        Cells(columns, None),
        *(OneLine(Joined(" ", Cells(columns, row), name), names) for row, name in enumerate(names)),
        Text("W, D, L: the change after a win, a draw or a loss"),
        Text("That is for a result without a score. The lead counts too.")
        if kind_of(rules.system).by_score
        else None,
        Text("– means no rating.") if any(NOTHING in row for row in rows) else None,
    ]


async def _sides(actor: Actor, typed: str) -> options.Suggestions:
    return [(side, side) for side in await head_to_head.suggest(actor, typed)]


@suggests(a=_sides, b=_sides, league=options.leagues)
@command(
    mark("Compare two players or two pairs, with a forecast"),
    a=mark("A player's name or @mention, or a pair: Anna & Ben"),
    b=mark("The other player or pair. You, if left out"),
    league=options.LEAGUE,
)
async def versus(
    actor: Actor, a: options.Name, b: options.Name | None = None, league: options.Name | None = None
) -> Card:
    return await _versus_card(actor, a, b, league)


@heavy.when_large
async def _versus_card(actor: Actor, a: str, b: str | None, league: str | None) -> Card:
    """The chart takes both sides' whole histories, so a worker draws the card too."""
    found = await head_to_head.versus(actor, a, b, league)
    (one, two), rules = _side_names(found), found.league.rules
    title = Text("{first} against {second}", first=one, second=two)
    lines = [
        *_meetings(found),
        "",
        Strong(Text("Their next game")),
        *_forecast(found),
        *_stakes(found),
        Text("The ratings move when the period ends.") if rules.period.by_calendar else None,
    ]
    files = await chart_of(
        found.league, *(Curve(p.name, h) for p, h in zip(found.players, found.histories, strict=True))
    )
    return Card(title, lines, Layout("{league}", league=found.league.name), files=files, show=Show.PUBLIC)
