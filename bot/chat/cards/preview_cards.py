"""A proposal's effect, before and after the organiser agrees."""

from collections.abc import Callable, Mapping

from bot.chat import actions
from bot.chat.cards.layout import Button, Card, Menu, Option, Show, Tone, danger, fitted, primary
from bot.club.core import top_ten
from bot.club.core.effects import SHOWN_MOVES, Effect, Moves
from bot.club.core.previews import Preview, Proposal
from bot.club.games.left_out import RowFacts
from bot.club.words import figures
from bot.club.words.one_line import OneLine
from bot.locales import Layout, Markup, Plural, Strong, Text
from bot.model.rules import Rules


def move_lines(moves: Moves, names: Mapping[int, str], rules: Rules, most: int = SHOWN_MOVES) -> list[Text]:
    lines: list[Text] = [
        OneLine(figures.shift(names.get(player, "?"), before, after, rules), names.values())
        for player, before, after in moves.largest[:most]
    ]
    if more := moves.visible - len(lines):
        lines.append(Plural("… and {n} more player", "… and {n} more players", more))
    if slight := moves.slight:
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
    return ["", Strong(heading), *move_lines(effect.moves, preview.names, effect.league.rules, most)]


Controls = Callable[[Preview], tuple[list[Button], list[Menu]]]
_CONTROLS: dict[type[Proposal], Controls] = {}


def controls(kind: type[Proposal]) -> Callable[[Controls], Controls]:
    """Register the buttons and menus that one kind of preview has besides its offers."""
    return lambda make: _CONTROLS.setdefault(kind, make)


def _outcome(preview: Preview) -> list[object]:
    """The top ten is the official list, so it would say nothing of a change that is still pending."""
    moved = [effect for effect in preview.effects if effect.moves_anybody]
    if not preview.top or (moved and all(effect.pending for effect in moved)):
        return [line for effect in moved for line in _effect(effect, preview)]
    rows = [
        Layout("`{n}` **{rating}** {name}", n=Markup(f"{place.rank:>2}"), rating=rating, name=name)
        for place, (name, rating) in zip(preview.best.places, preview.top, strict=True)
    ]
    heading = Text("Top ten") if len(rows) == top_ten.LENGTH else Text("Leaderboard")
    return ["", Strong(heading), *(OneLine(row, preview.names.values()) for row in rows), preview.best.note]


def preview_card(preview: Preview) -> Card:
    change, outcome, draft = preview.change, _outcome(preview), preview.draft
    capped = preview.cap_lines
    if preview.applied:
        details, files = fitted(
            change.wording.details if change.wording.summary is None else change.wording.summary
        )
        show = Show.PUBLIC if change.wording.public else Show.PRIVATE
        return Card(
            change.wording.done, [*details, *capped, *outcome], files=files, tone=Tone.GOOD, show=show
        )
    details, files = fitted(change.wording.details)
    warning = (
        Text("The effect has changed since you looked, so nothing was done yet.")
        if preview.outdated
        else None
    )
    make = _CONTROLS.get(type(preview.proposal))
    buttons, menus = make(preview) if make else ([], [])
    if isinstance(change.facts, RowFacts) and change.facts.rematches:
        choices = [Option(label, str(number)) for number, label in change.facts.rematches]
        menus = [
            *menus,
            Menu(Text("Add some as rematches"), actions.ChooseRematches(draft), choices, many=True),
        ]
    offers = [
        Button(label, actions.TakeOffer(draft, index)) for index, (label, _) in enumerate(change.offers)
    ]
    buttons = [*offers, *buttons, Button(Text("Cancel"), actions.Cancel(draft))]
    if change.obstacle is not None:
        tone = Tone.WAITING if offers else Tone.BAD
        return Card(
            change.wording.question,
            [*details, "" if details else None, change.obstacle],
            None,
            buttons,
            menus,
            files,
            tone,
        )
    unmoved = ["", change.wording.unmoved] if preview.effects else []
    for_good, agree = change.wording.for_good, actions.Apply(draft)
    apply = danger(for_good, agree) if for_good else primary(Text("Apply"), agree)
    lines = [warning, *details, *capped, *(outcome or unmoved)]
    return Card(change.wording.question, lines, None, [apply, *buttons], menus, files, Tone.WAITING)
