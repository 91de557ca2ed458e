"""A leaderboard's menus. Each answer is a private copy, so a choice changes nothing for anybody else."""

from dataclasses import replace
from datetime import date, timedelta

from bot.chat import actions
from bot.chat.cards.board_cards import board_card
from bot.chat.cards.forms import Values
from bot.chat.cards.layout import Card, Show
from bot.chat.cards.lists.group_cards import overview_card
from bot.chat.plumbing.routing import on_entry, on_press
from bot.club.core.actor import Actor
from bot.club.players import groups
from bot.club.views import boards
from bot.club.views.lists import spans
from bot.club.views.lists.filters import Filter, Order


def _filter(action: actions.ViewFiltered | actions.ChooseFilter) -> Filter:
    return Filter(action.group, action.level, action.span, Order(action.order))


def _changed(old: Filter, kind: str, number: int, today: date) -> Filter:
    match kind:
        case "everybody" | "group" | "class":
            return replace(
                old, group=number if kind == "group" else None, level=number if kind == "class" else None
            )
        case "month":
            day = today.replace(day=1) - timedelta(days=1) if number else today
            return replace(old, span=spans.month_code(day))
        case "year":
            return replace(old, span=spans.year_code(today.year - number))
        case "span":
            return replace(old, span=number)
        case "always":
            return replace(old, span=None)
        case "order":
            return replace(old, order=Order(number))
    return old


@on_entry(actions.ChooseFilter)
async def choose_filter(actor: Actor, sent: actions.ChooseFilter, values: Values) -> Card:
    kind, _, digits = (values.text() or "").partition(":")
    if kind == "manage":
        return replace(overview_card(await groups.overview(actor)), show=Show.ASIDE)
    number = int(digits or 0)
    wanted = _changed(_filter(sent), kind, number, actor.today)
    board = await boards.turn(actor, sent.league, 0, sent.at, only=wanted)
    return board_card(board, Show.PRIVATE, first_group=number if kind == "more" else 0)


@on_press(actions.ViewFiltered)
async def view_filtered(actor: Actor, pressed: actions.ViewFiltered) -> Card:
    board = await boards.turn(
        actor, pressed.league, pressed.page, pressed.at, pressed.everybody, _filter(pressed)
    )
    return board_card(board, Show.PRIVATE, pressed.records)
