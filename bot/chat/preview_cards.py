"""A correction's effect, before and after the organiser agrees."""

from collections.abc import Mapping, Sequence

from bot.chat import figures
from bot.chat.cards import Button, Card, Menu, Show, Tone, bold, custom_id, primary
from bot.club.ledger import Move
from bot.club.previews import Effect, Preview
from bot.locales import Plural, Text
from bot.model.rules import Rules

SHOWN_MOVES = 12


def move_lines(
    moves: Sequence[Move], names: Mapping[int, str], rules: Rules, most: int = SHOWN_MOVES
) -> list[Text]:
    def visible(move: Move) -> bool:
        return (
            move.before is None
            or move.after is None
            or bool(figures.movement(move.before, move.after, rules))
        )

    plain = [move for move in moves if visible(move)]
    lines = [
        figures.shift(names.get(player, "?"), before, after, rules) for player, before, after in plain[:most]
    ]
    if more := len(plain) - len(lines):
        lines.append(Plural("… and {n} more player", "… and {n} more players", more))
    if slight := len(moves) - len(plain):
        lines.append(
            Plural("{n} rating changes too little to show.", "{n} ratings change too little to show.", slight)
        )
    return lines


def _effect(effect: Effect, preview: Preview) -> list[object]:
    name = effect.league.name
    heading = (
        Text("Pending ratings in {league}", league=name)
        if effect.pending
        else Text("Ratings in {league}", league=name)
    )
    most = max(3, SHOWN_MOVES // len(preview.effects))
    return ["", bold(heading), *move_lines(effect.moves, preview.names, effect.league.rules, most)]


def preview_card(preview: Preview, buttons: Sequence[Button] = (), menus: Sequence[Menu] = ()) -> Card:
    change = preview.change
    effects = [line for effect in preview.effects if effect.moves for line in _effect(effect, preview)]
    if preview.applied:
        show = Show.PUBLIC if change.public else Show.PRIVATE
        return Card(change.done, [*change.details, *effects], tone=Tone.GOOD, show=show)
    warning = (
        Text("The effect has changed since you looked, so nothing was done yet.")
        if preview.outdated
        else None
    )
    return Card(
        change.question,
        [warning, *change.details, *(effects or ["", Text("No rating changes.")])],
        buttons=[
            primary(Text("Apply"), custom_id("apply", preview.draft)),
            *buttons,
            Button(Text("Cancel"), custom_id("cancel", preview.draft)),
        ],
        menus=menus,
        tone=Tone.WAITING,
    )
