"""The buttons, menus and forms of /explain and the calculator."""

from bot.chat.cards.action import Entry, Press
from bot.club.views.calculator import Packed


class ChooseSum(Entry, name="sum"):
    """The menu of a game's players, where their sums don't all fit on one card."""

    game: int


class OpenGameForm(Press, name="calc-a"):
    calculation: Packed


class AddGame(Entry, name="calc-f"):
    calculation: Packed


class RemoveGame(Entry, name="calc-r"):
    """A menu has 25 options, so a long list has two, and `first` tells them apart."""

    first: int
    calculation: Packed
