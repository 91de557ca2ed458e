"""The card of /explain."""

from collections.abc import Sequence

from bot.chat import actions
from bot.chat.cards.layout import Card, Menu, Option, Upload, fitted
from bot.club.games import sum_words
from bot.club.games.explain import Explanation
from bot.club.words import figures
from bot.club.words.wording import describe_game
from bot.locales import Joined, Layout, Strong, Text
from bot.ratings.registry import kind_of
from bot.ratings.sums import Sum

_MOST_LINES = 45
_MOST_SHARED_LINES = 30
"""Several players share a card only up to this length."""
_ROOM = 3000
"""The characters for the sums. The rest of a card's 4096 is for its title and notes."""


def _outcome(found: Explanation, one: Sum) -> Text:
    name, rules = found.names[one.entry.player], found.located.step.rules
    return figures.shift(name, one.entry.before, one.entry.state.rating, rules)


def _lines(found: Explanation, one: Sum, organiser: bool) -> list[Text]:
    """One player's sum. Where they have several games in the period, each stands under a heading."""
    games = {game.number: game for game in found.located.step.games if one.entry.player in game.players}
    lines: list[Text] = [Layout(""), Strong(_outcome(found, one))]
    lines += sum_words.restart(found, one)
    headed: set[int] = set()
    current = None
    for term in one.working:
        text = term.private if organiser and term.private else term.text
        if len(games) > 1 and term.game != current:
            if term.game in headed:
                lines.append(Layout("`#{n}` {line}", n=term.game, line=text))
                continue
            if (current := term.game) is None:
                lines.append(Layout("`Σ` {words}", words=Text("All games together")))
            else:
                headed.add(current)
                lines.append(
                    Layout("`#{n}` {game}", n=current, game=describe_game(games[current], found.names))
                )
        lines.append(text)
    if current is not None and one.closing:
        lines.append(Layout("`Σ` {words}", words=Text("All games together")))
    return lines + one.closing


def _fitted(lines: Sequence[Text], kept: int) -> tuple[list[Text], list[Upload]]:
    """The lines that fit. The middle of a long sum is left to the file, and its last `kept` lines stay."""
    shown, files = fitted(lines, _MOST_LINES, _ROOM)
    if not files:
        return shown, files
    end = [line for line in lines[len(lines) - kept :] if len(str(line)) < 200]
    start = fitted(shown[:-1], 20, _ROOM // 2)[0][:-1] or shown[:-1]
    return [*start, Text("… The whole sum is in the file."), *end], files


def sum_card(found: Explanation, organiser: bool) -> Card:
    """All the sums if they fit, or else the first, with a menu for the others."""
    game, kind = found.view.game, kind_of(found.located.step.rules.system)
    each = [_lines(found, one, organiser) for one in found.sums]
    shown = found.sums
    lines, files = fitted([line for own in each for line in own], _MOST_SHARED_LINES, _ROOM)
    if files:
        shown = found.sums[:1]
        lines, files = _fitted(each[0], len(shown[0].closing))
    here = {one.entry.player for one in shown}
    others = [Option(found.names[player], str(player)) for player in game.players if player not in here]
    return Card(
        describe_game(game, found.names),
        [*sum_words.notes(found), *lines, "", kind.method, sum_words.rounding(kind.whole)],
        Joined(" · ", Text("Game #{number}", number=game.number), found.view.league.name, kind.label),
        menus=[Menu(Text("Another player's sum"), actions.ChooseSum(game.number), others)] if others else [],
        files=files,
    )
