"""`elobot rate` prints the ratings that a file of games gives."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli import files
from bot.cli.common import Format, note, print_rows
from bot.formats.reading import at_line
from bot.formats.record import to_record, unmatched
from bot.formats.values import in_table
from bot.model.errors import UserError
from bot.model.rules import Period, Rules
from bot.ratings.registry import check_sides, checked, kind_of, system_for
from bot.ratings.replay import final_states
from bot.ratings.system import State
from bot.ratings.timeline import Record
from bot.ratings.universal import fit

GamesFile = Annotated[
    Path, typer.Argument(help="A table, a workbook, JSON, HTML, Markdown, text, PGN or TRF.")
]
Roster = Annotated[
    Path | None, typer.Option(help="A table of player,rating with optional games, k, birth_year and date.")
]


def _universal(record: Record) -> dict[int, State]:

    games = list(record.games)
    fitted = fit([(1.0, games)], max(game.day for game in games))
    return {p: s.state for p, s in fitted.items()}


def rate(
    file: GamesFile,
    system: Annotated[str, typer.Option(help="The rating system.")] = "elo",
    period: Annotated[Period | None, typer.Option(help="Which games are rated together.")] = None,
    k: Annotated[float | None, typer.Option(help="One K for everybody.")] = None,
    start: Annotated[float | None, typer.Option(help="A newcomer's rating.")] = None,
    players: Roster = None,
    first_rating: Annotated[
        bool,
        typer.Option("--first-rating", help="fide, dwz: newcomers are unrated until they earn a rating."),
    ] = False,
    format: Format = Format.TABLE,
    dates: files.Dates = None,
    column: files.Columns = None,
    sheet: files.SheetName = None,
    skip: files.Skip = False,
    owner: files.Owner = None,
    wins: files.Winning = None,
) -> None:
    """Rate a file of games, and store nothing."""
    if system == "universal" and (period or k or start or players or first_rating):
        raise UserError("The universal rating uses no period, K or earlier rating. Leave those options out.")
    rules = (
        Rules()
        if system == "universal"
        else checked(
            Rules(system, period or kind_of(system).periods[0], start=start, k=k, first_rating=first_rating)
        )
    )
    reading = files.read_games(files.wanted(str(file), dates, column, sheet, skip, owner, wins))
    roster = files.read_roster(players, dates) if players else ()
    made = to_record(reading.games, [*roster, *reading.players], rules, files.today())
    for message in (*made.notes, *unmatched(roster, reading.games)):
        note(message)
    for row, game in zip(reading.games, made.record.games, strict=True):
        try:
            check_sides(rules, game.sides)
        except UserError as error:
            raise UserError(in_table(row.table, at_line(row.line, error.text))) from None
    rated = _universal(made.record) if system == "universal" else final_states(made.record, made.ages)
    rater = system_for(rules)
    states = sorted(
        ((name, rated.get(n) or rater.start()) for n, name in made.names.items()),
        key=lambda p: (-p[1].rating, p[0].casefold()),
    )
    ranks: dict[float, int] = {}
    rows = [
        (ranks.setdefault(s.rating, rank), name, round(s.rating) if rater.whole else float(s.rating), *s[4:8])
        for rank, (name, s) in enumerate(states, 1)
    ]
    print_rows(("rank", "player", "rating", "games", "wins", "draws", "losses"), rows, format, 2)
