"""elobot rate"""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import Format, print_rows, read_file
from bot.formats.games import read_games
from bot.model import position
from bot.model.game import Game
from bot.model.player import name_key
from bot.model.rules import DatedRules, Period, Rules
from bot.ratings.registry import checked
from bot.ratings.replay import final_states
from bot.ratings.timeline import Record


def rate(
    file: Annotated[Path, typer.Argument(help="A CSV file of date, two players and a result.")],
    system: Annotated[str, typer.Option(help="The rating system.")] = "elo",
    period: Annotated[Period, typer.Option(help="Which games are rated together.")] = Period.GAME,
    k: Annotated[float | None, typer.Option(help="One K for everybody.")] = None,
    start: Annotated[float | None, typer.Option(help="A newcomer's rating.")] = None,
    format: Format = Format.TABLE,
) -> None:
    """Rate a file of games, and store nothing."""
    rules = checked(Rules(system, period, start, k))
    ids: dict[str, int] = {}
    names: dict[int, str] = {}
    games = []
    for number, row in enumerate(read_games(read_file(file)), 1):
        for name in (name for side in row.sides for name in side):
            names.setdefault(ids.setdefault(name_key(name), len(ids)), name)
        sides = tuple(tuple(ids[name_key(name)] for name in side) for side in row.sides)
        games.append(Game(number, 1, position.of_game(row.day, 0, number), sides, row.result))
    states = final_states(Record((DatedRules(0, rules),), games, date.max))
    order = sorted(states.items(), key=lambda item: -item[1].rating)
    rows = [
        (rank, names[p], s.rating, s.games, s.wins, s.draws, s.losses) for rank, (p, s) in enumerate(order, 1)
    ]
    print_rows(("rank", "player", "rating", "games", "wins", "draws", "losses"), rows, format, 2)
