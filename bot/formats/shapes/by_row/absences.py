"""Rows of those who are listed for a game and didn't play in it."""

import re
from collections.abc import Sequence

from bot.formats.shapes.game_traits import Games
from bot.formats.shapes.sample import Sample
from bot.formats.shapes.verdicts import Verdicts
from bot.formats.tables.grid import Row, listed
from bot.formats.tables.rows.flags import TICKS, ticked_flags
from bot.formats.values import Role, WrongReading
from bot.locales import Plural, Text
from bot.model.errors import UserError, excerpt

AWAY = r"absent|abwesend|dnp|dns|did not play|not played|sat out"
_ABSENT = re.compile(rf"^(?:is |was )?(?:{AWAY})$")
_PRESENT = re.compile(
    r"^(?:is |was |has |did )?(?:played|playing|play|present|attended|attendance|participated|took part"
    r"|(?:mit)?gespielt|anwesend|teilgenommen|dabei)$"
)
_STATUS = re.compile(r"^(?:player )?(?:status|attendance)$")


class Absences:
    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        # No role stands for such a column, so a mapping of all columns has it ignored, and it still counts.
        free = [at for at in range(len(sample.columns)) if sample.chosen.get(at) in (None, Role.IGNORE)]
        self._marks = {at: cells for at in free if (cells := self._away(at))}

    def _away(self, at: int) -> set[str]:
        """The cells that say in this column that a player was away. What all rows say was never kept up."""
        sample = self._sample
        cells = {cell.casefold() for cell in sample.columns[at]}
        ticks = cells <= TICKS.keys()
        away = set()
        if ticks and sample.says(at, _PRESENT):
            away = {word for word, value in TICKS.items() if value == 0}
            # A gap is a no only where nothing else is, and where a tick can stand for one player.
            filled = sum(map(bool, sample.columns[at]))
            if cells & away != {""} or 2 * filled <= len(sample.rows):
                away.remove("")
        elif ticks and sample.says(at, _ABSENT):
            away = {word for word, value in TICKS.items() if value == 1}
        elif sample.says(at, _STATUS):
            away = set(AWAY.split("|"))
        return away if cells - away else set()

    def played(self, row: Row) -> bool:
        return not any(row[at].casefold() in away for at, away in self._marks.items())

    def doubt(self, games: Games, player: int, verdicts: Verdicts) -> WrongReading | None:
        """The question about an unknown column, if each game lists everybody and a no in it never wins."""
        sample, flag = self._sample, verdicts.flag
        if flag is None or len({frozenset(row[player] for row in rows) for rows in games}) > len(games) / 3:
            return None
        rows = [row for rows in games for row in rows]
        won = [_has_won(row, verdicts) for row in rows]
        for at in sample.having(bool):
            if at in (*sample.chosen, *verdicts.roles) or not ticked_flags(sample.columns[at]):
                continue
            ticks = [TICKS.get(row[at].casefold()) == 1 for row in rows]
            if _only_winners_and_their_opponents(ticks, won):
                return WrongReading(
                    "Column “{column}” may say who took part. If it does, call it “Played”. If not, have it "
                    "ignored.",
                    column=excerpt(sample.headers[at]) or str(at + 1),
                )
        return None

    def check(self, rows: Sequence[Row], verdicts: Verdicts) -> None:
        """Raise if somebody won this game without playing."""
        if self._marks and any(_has_won(row, verdicts) and not self.played(row) for row in rows):
            raise UserError("The players' results in this game contradict each other. Make them agree.")


def absence_note(lines: Sequence[int]) -> Text:
    return Plural(
        "The player in line {lines} didn't take part and was left out.",
        "The players in lines {lines} didn't take part and were left out.",
        len(lines),
        lines=listed(lines),
    )


def _has_won(row: Row, verdicts: Verdicts) -> bool:
    return verdicts.flag is not None and verdicts.flags.get(row[verdicts.flag].casefold()) == 1


def _only_winners_and_their_opponents(ticks: Sequence[bool], won: Sequence[bool]) -> bool:
    """Whether all winners are ticked, which chance would hardly do, and about as many others or more."""
    wins, ticked = sum(won), sum(ticks)
    always = all(tick for tick, own in zip(ticks, won, strict=True) if own)
    return always and ticked >= 1.5 * wins and (ticked / len(ticks)) ** wins < 0.02
