"""The cards of /strength: one game, several games, and how to start."""

from collections.abc import Mapping
from dataclasses import replace

from bot.charts.winning_chances import LETTERS
from bot.chat import actions
from bot.chat.cards.layout import Button, Card, Menu, Option, picture
from bot.club.core.actor import Actor
from bot.club.strength.analysing import Outcome
from bot.club.strength.findings import UNEVEN, Findings, Judged, Performer, span
from bot.club.strength.sources import MOST_KILOBYTES
from bot.club.strength.work import MOST_GAMES, chart
from bot.locales import Joined, Layout, Markup, Plural, Strong, Text
from bot.strength.values import TurningPoint

AHEAD = 0.65
"""From these winning chances on, a side has the better game."""
LOST = 0.1
CAUTION = Text(
    "A rough estimate on the Lichess scale, which leans on both sides' play. "
    "About 1 player in 5 is outside their range. "
    "It never changes a rating, and is no proof of cheating. "
    "Accuracy is how close the moves came to the engine's."
)


def how_to_start() -> Card:
    lines = [
        Text("I estimate a chess player's strength from their moves. Give `/strength` one of these:"),
        "",
        Text("`game`: the address of a finished game on Lichess or Chess.com."),
        Text("`file`: a PGN file of up to {most} games and {size} kB.", most=MOST_GAMES, size=MOST_KILOBYTES),
        Text("`player`: someone with a linked account, for their last {most} games.", most=MOST_GAMES),
        "",
        Text("Link your own account with `/me link`, and `/strength` alone takes your last games."),
    ]
    return Card(Text("How strong was the play?"), lines)


def _pairing(game: Judged) -> Text:
    result = Markup(game.result.replace("1/2", "½").replace("-", "–"))
    return Layout("{white} – {black} {result}", white=game.name(0), black=game.name(1), result=result)


def _side(game: Judged, side: int) -> list[Text]:
    estimate, accuracy = game.analysis.sides[side]
    played = Text("{name} played like {range}", name=game.name(side), range=_range(span(estimate)))
    colour = Text("Black") if side else Text("White")
    return [played, Text("{colour}, accuracy {percent}%", colour=colour, percent=round(accuracy))]


def _range(ends: Mapping[str, int]) -> Text:
    return Strong(Layout("{low}–{high}", **ends))


def _turning_point(game: Judged, letter: str, point: TurningPoint) -> Text:
    # Moves are written by our own code, and have no sign that Discord would read as formatting.
    values = {"name": game.name(point.side), "move": Strong(Markup(point.move))}
    if point.after <= LOST:
        what = Text("{move} left {name} with a lost position.", **values)
    elif point.before >= AHEAD and point.after <= 1 - AHEAD:
        what = Text("{move} turned the better game of {name} into the worse one.", **values)
    elif point.before >= AHEAD > point.after:
        what = Text("{move} gave away the lead of {name}.", **values)
    elif point.after >= AHEAD:
        what = Text("{move} made the win harder for {name}.", **values)
    elif point.after <= 1 - AHEAD < point.before:
        what = Text("{move} got {name} into trouble.", **values)
    else:
        what = Text("{move} made things worse for {name}.", **values)
    fall = Text(
        "Chances: {before}% → {after}%.", before=round(100 * point.before), after=round(100 * point.after)
    )
    better = Text("{move} was better.", move=Markup(point.better)) if point.better else None
    return Joined(" ", Markup(f"`{letter}`"), what, fall, better)


async def game_card(actor: Actor, game: Judged) -> Card:
    points = [_turning_point(game, *one) for one in zip(LETTERS, game.analysis.turning_points, strict=False)]
    lines = [
        "",
        *_side(game, 0),
        "",
        *_side(game, 1),
        "",
        UNEVEN,
        "",
        Strong(Text("Turning points")),
        *(points or [Text("None: no single move gave much away.")]),
    ]
    return Card(_pairing(game), lines, CAUTION, files=[picture(await chart(actor, game.analysis))])


def _performer(one: Performer) -> list[Text]:
    return [
        Text("{name} played like {range}", name=one.name, range=_range(span(one.estimate))),
        Plural(
            "From {n} game, accuracy {percent}%",
            "From {n} games, accuracy {percent}%",
            one.estimate.games,
            percent=round(one.accuracy),
        ),
    ]


def _games_card(found: Findings, draft: int) -> Card:
    options = [
        Option(
            Layout("{number}. {pairing}", number=game.number, pairing=_pairing(game)),
            str(game.number),
            Text(
                "White {white}, Black {black}",
                white=_range(span(game.analysis.sides[0].estimate)),
                black=_range(span(game.analysis.sides[1].estimate)),
            ),
        )
        for game in found.games
    ]
    return Card(
        Text("Strength over {count} games", count=len(found.games)),
        [line for one in found.performers for line in ("", *_performer(one))],
        CAUTION,
        menus=[Menu(Text("Look at one game"), actions.ChooseAnalysedGame(draft), options)],
    )


async def outcome_card(actor: Actor, outcome: Outcome, newcomers: Mapping[int, Performer]) -> Card:
    """`newcomers` are those who can be given a start rating, by their place among the performers."""
    found, draft, notes = outcome
    card = await game_card(actor, found.games[0]) if len(found.games) == 1 else _games_card(found, draft)
    card = replace(card, lines=[*card.lines, "", *notes])
    if len(newcomers) > 2:
        options = [Option(one.name, str(index)) for index, one in newcomers.items()]
        menu = Menu(Text("Take as a start rating"), actions.ChooseEstimate(draft), options)
        return replace(card, menus=[*card.menus, menu])
    buttons = [
        Button(Text("Start rating for {name}", name=one.name), actions.TakeEstimate(draft, index))
        for index, one in newcomers.items()
    ]
    return replace(card, buttons=buttons)
