"""Buttons and menus on a season's cards."""

from bot.chat.cards.action import Entry, Press


class TurnTableDetails(Press, name="table_details"):
    season: int
    division: int
    page: int


class DropProposedTime(Press, name="drop_time"):
    fixture: int
    moment: int


class ProposeRound(Press, name="pair_round"):
    season: int
    round: int


class ShowOverdue(Press, name="overdue"):
    season: int


class ChooseFixtureToReopen(Entry, name="reopen_fixture"):
    pass
