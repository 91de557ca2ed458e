"""The words around a season's table, on a card and on the website alike."""

from collections.abc import Sequence

from bot.club.seasons import rounds
from bot.club.seasons.tables import BY_SEED, DivisionTable
from bot.club.views.season_state import SeasonState
from bot.club.words import figures
from bot.locales import Joined, Text
from bot.model.seasons.season import Phase, Standing
from bot.ratings.registry import kind_of
from bot.seasons.formats.protocol import Diagram

UP, DOWN = "▲", "▼"
DIAGRAMS = {Diagram.CROSSTABLE: Text("Crosstable"), Diagram.BRACKET: Text("Bracket")}
CHANGED = Text(
    "A result has changed since the season was closed. It counts here only if an organiser reopens the season."
)


def zone(table: DivisionTable, row: Standing) -> str | None:
    """The arrow of an entrant who would go up, down or to the playoffs."""
    staying = table.staying
    if row.entrant in table.through:
        return UP
    return UP if row in staying[: table.up] else DOWN if row in staying[len(staying) - table.down :] else None


def legend(tables: Sequence[DivisionTable]) -> Text | None:
    up = Text("▲ promotion") if any(table.up for table in tables) else None
    down = Text("▼ relegation") if any(table.down for table in tables) else None
    through = Text("▲ playoffs") if any(table.through for table in tables) else None
    seeds = BY_SEED if any(table.seed_decides for table in tables) else None
    parts = [part for part in (tables[0].points_key, through, up, down, seeds) if part]
    return Joined(" · ", *parts) if parts else None


def progress(state: SeasonState, division: int | None = None) -> Text:
    season = state.season
    if season.phase is Phase.CLOSED:
        return Text("Final table")
    if state.format_in(season.round).eliminates:
        return Text("Latest round: {round}", round=state.words.round_name(season.round, division))
    total = max(season.round, rounds.round_count(state))
    return Text("Round {round} of {rounds}", round=season.round, rounds=total)


def performance(state: SeasonState, rating: float | None) -> str | None:
    """None in a league whose ratings aren't on Elo's scale."""
    rules = state.league.rules
    return None if rating is None or kind_of(rules.system).decimals else figures.rating(rating, rules)
