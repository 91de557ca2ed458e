"""/explain shows how a rating change was worked out."""

from bot.chat.cards.layout import Card, fitted
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, suggests
from bot.club.core.actor import Actor
from bot.club.games import explain as explaining
from bot.club.games.explain import Explanation
from bot.club.words import figures
from bot.club.words.wording import describe_game
from bot.locales import Joined, Layout, Plural, Strong, Text, mark
from bot.model.game import Status
from bot.ratings.registry import kind_of


def _lines(found: Explanation, organiser: bool) -> list[Text]:
    rules = found.located.step.rules
    games = {game.number: game for game in found.located.step.games}
    lines: list[Text] = []
    for entry, terms in found.sums:
        before, after = entry.before, entry.state.rating
        lines += [Layout(""), Strong(figures.shift(found.names[entry.player], before, after, rules))]
        heading = None
        for term in terms:
            if len(games) > 1 and term.game not in (None, heading):
                heading = term.game
                lines.append(
                    Layout("`#{n}` {game}", n=heading, game=describe_game(games[heading or 0], found.names))
                )
            lines.append(term.private if organiser and term.private else term.text)
        if not kind_of(rules.system).whole:
            exact = f"{before:.2f} {'+' if after >= before else '−'} {abs(after - before):.2f} = {after:.2f}"
            lines.append(Text("In all: {sum}", sum=exact))
    return lines


@suggests(game=options.games, player=options.players)
@command(
    mark("Show the sum behind a rating change"),
    game=mark("The game's number. Your last game, if left out"),
    player=mark("Only this player's sum"),
)
async def explain(
    actor: Actor, game: options.Number | None = None, player: options.Name | None = None
) -> Card:
    found = await explaining.explain(actor, game, player)
    view, located = found.view, found.located
    notes = [
        Text("If it counts:") if view.game.status is Status.PENDING else None,
        None
        if located.alone
        else Plural(
            "Its period has {n} game.", "Its period has {n} games, rated together.", len(located.step.games)
        ),
        Text("The period is still open, so this is pending.") if located.open else None,
    ]
    lines, files = fitted(_lines(found, actor.organiser), 60, 2900)
    footer = Joined(
        " · ",
        Text("Game #{number}", number=view.game.number),
        view.league.name,
        kind_of(located.step.rules.system).label,
    )
    return Card(describe_game(view.game, found.names), [*notes, *lines], footer, files=files)
