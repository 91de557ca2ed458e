"""Level scores under Winner and Loser: the winner decides a lone one, but several may be draws with nowhere else to go."""

from collections.abc import Sequence

from bot.formats.tables.content import says_draw
from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.tables.judging.trials import try_out
from bot.formats.tables.layout import FileTable
from bot.formats.values import Alternative, CloseReadings, ReadOptions, Role, WrongReading
from bot.locales import Text
from bot.model.result import DRAW

_AS_SIDES = {Role.WINNER: Role.FIRST, Role.LOSER: Role.SECOND}


def ask_if_level(
    table: FileTable, sample: FileTable, columns: Sequence[Profile], options: ReadOptions
) -> None:
    """Raise if level scores recur beside a winner and a loser, and nothing shows that they were decided."""
    if any(column.chosen in _AS_SIDES for column in columns):
        return
    meanings = dict(enumerate(table.meanings))
    ranked = try_out(sample, meanings, options)
    # A table that has a way to write draws doesn't mean one by a level score.
    if ranked.unscored < 2 or any(game.result.places == DRAW.places for game in ranked.games.values()):
        return
    sided = {at: meant._replace(role=_AS_SIDES.get(meant.role, meant.role)) for at, meant in meanings.items()}
    scored = try_out(sample, sided, options)
    differing = ranked.differences(scored)
    level = [
        at
        for at in differing
        if (game := scored.games[at]).result.places == DRAW.places
        and any(game.result.scores or ())
        and not game.sets
    ]
    if len(level) < 2 or _has_decider(table, columns, level):
        return
    if len(differing) > len(level):  # The scores alone would change other games too.
        raise WrongReading(
            "Several games have a winner but a level score, as in line {line}. Write “draw” for the score of "
            "those that were drawn, or give the winner's column its role if none was.",
            line=ranked.games[level[0]].line,
        )
    raise CloseReadings(
        Text("Several games have a winner but a level score. Which of these is right?"),
        [
            Alternative(
                trial.games[level[0]],
                {str(at + 1): m.role for at, m in trial.meanings.items() if meanings[at].role in _AS_SIDES},
            )
            for trial in (scored, ranked)
        ],
    )


def _has_decider(table: FileTable, columns: Sequence[Profile], level: Sequence[int]) -> bool:
    """Whether an unread column is filled in for the level games and hardly any other, as for a shoot-out."""
    for column in (columns[at] for at in table.having(Role.IGNORE)):
        said = set(column.said)
        filled = sum(column.cells[at] in said for at in level)
        if share(filled, max(len(level), len(column.said))) >= 0.8 and not any(map(says_draw, said)):
            return True
    return False
