"""What an import's card and the command line need besides its words. It is small, whatever the file's size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.club.games.left_out import RowFacts
from bot.club.transfer.import_questions import cause
from bot.club.transfer.import_reading import Memory
from bot.formats.spellings import Likeness
from bot.formats.values import Reading
from bot.model.errors import UserError
from bot.model.league import League


@dataclass(frozen=True, kw_only=True)
class ImportSummary(RowFacts):
    league: League
    outline: Reading
    """The reading without its rows. It has an obstacle if nothing could be read."""
    memory: Memory
    needs_day: bool = False
    nothing_new: bool = False
    likenesses: Sequence[tuple[Likeness, bool]] = ()
    """The first names that resemble another, each with whether the two are taken to be one person."""


def outline_of(reading: Reading) -> Reading:
    obstacle = reading.obstacle
    if obstacle is None and not (reading.games or reading.players):
        obstacle = UserError(cause(reading))
    return replace(reading, games=(), players=(), unplayed=(), problems=(), notes=(), obstacle=obstacle)
