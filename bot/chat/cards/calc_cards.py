"""Shows a calculator's answer as a card with its controls, or prints it as a sheet."""

from collections.abc import Sequence
from dataclasses import replace

from bot.charts import sheet
from bot.charts.sheet import Chart, Paragraph, Table
from bot.chat import actions
from bot.chat.cards.action import Press
from bot.chat.cards.calc_answers import RESULTS, Answer
from bot.chat.cards.calc_lines import (
    who,
)
from bot.chat.cards.forms import Field, Form
from bot.chat.cards.layout import MENU_LENGTH, Button, Card, Menu, Option, Show, Upload, picture
from bot.club.views.calculator import Packed
from bot.club.views.calculator_games import MOST_GAMES
from bot.locales import Layout, Markup, Strong, Text, render
from bot.ratings.calculator import Played

_PHONE = 28
"""The characters of a code block that fit across a phone."""


def _code(table: Table) -> list[Markup]:
    """The table as a code block, row by row because a card cuts a line at 1000 characters.

    Nothing in it is escaped, so no cell may hold a user's text.
    """
    rows = [[render(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligned = (zip(row, table.align, widths, strict=True) for row in rows)
    space = "  " if sum(widths) + 2 * (len(widths) - 1) <= _PHONE else " "
    body = [space.join(f"{cell:{side}{width}}" for cell, side, width in row) for row in aligned]
    return [Markup(line) for line in ("```", *body, "```")]


def card(answer: Answer, pdf: Press) -> Card:
    """Call this in a thread, because drawing would block the event loop."""
    return Card(
        answer.title,
        [*answer.above, *_code(answer.table), *answer.below],
        answer.footer,
        [Button(Layout("PDF"), pdf)],
        files=[picture(answer.drawing.picture())],
    )


def place(index: int, games: Sequence[Played]) -> str:
    """What stands for a game in the menu that removes one."""
    return f"{index + 1}/{len(games)}"


def editable(card: Card, calculation: Packed, games: Sequence[Played]) -> Card:
    """An event's card with the controls that add and remove a game. The last game can't be removed."""
    options = [
        Option(
            Layout(
                "{n}. {who}: {result}",
                n=index + 1,
                who=who(one.name, one.opponent),
                result=RESULTS[one.points],
            ),
            place(index, games),
        )
        for index, one in enumerate(games)
    ]
    menus = [
        Menu(
            Text("Remove a game from {number} on", number=first + 1) if first else Text("Remove a game"),
            actions.RemoveGame(first, calculation),
            options[first : first + MENU_LENGTH],
        )
        for first in range(0, len(games), MENU_LENGTH)
    ]
    add = Button(Text("Add a game"), actions.OpenGameForm(calculation), disabled=len(games) >= MOST_GAMES)
    return replace(card, buttons=[add, *card.buttons], menus=menus if len(games) > 1 else [])


def game_form(calculation: Packed) -> Form:
    results = [Option(words, f"{points:g}") for points, words in RESULTS.items()]
    fields = [
        Field("opponent", Text("Opponent"), hint=Text("A rating, like 1600, or a player's name")),
        Field("result", Text("Result"), "choice", options=results),
    ]
    return Form(Text("Add a game"), actions.AddGame(calculation), fields)


def printout(answer: Answer, name: str) -> Card:
    """Call this in a thread, because drawing would block the event loop."""
    blocks: list[sheet.Block] = [
        *(Paragraph(line, isinstance(line, Strong)) for line in answer.above if line),
        answer.printed or answer.table,
        *(Paragraph(line) for line in answer.below if line),
        Chart(answer.drawing.title, answer.drawing.printed, 190),
    ]
    file = Upload(name, sheet.to_pdf(answer.title, blocks, one_page=True))
    return Card(answer.title, files=[file], show=Show.ASIDE)
