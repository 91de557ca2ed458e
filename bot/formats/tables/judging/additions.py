"""The columns that add to the chosen result: a score beside a winner, or a remark that marks a draw."""

from collections.abc import Sequence

from bot.formats.tables.content import says_draw
from bot.formats.tables.headers import Meaning
from bot.formats.tables.judging.profiles import Profile
from bot.formats.tables.judging.rivalry import Candidate
from bot.formats.tables.judging.trials import Trial, try_out
from bot.formats.tables.judging.witness import DOUBTFUL, Witness
from bot.formats.tables.judging.witnesses import marks_draws
from bot.formats.tables.layout import FileTable
from bot.formats.values import ReadOptions, Role

_ENOUGH = 6
"""A column without a known header must agree in so many games."""
_MANNERS = 12
"""A column with more different cells than this holds free text."""


def agreeing(best: Candidate, sample: FileTable, options: ReadOptions) -> list[Witness]:
    """The chosen witness, and one of each other kind that agrees with it.

    A row in which they disagree then becomes a problem. A column that disagrees often is about something else.
    """
    trial, joined = best.trial, [best.witness] if best.witness.meanings else []
    for witness in best.others:
        taken = witness.meanings.keys() & trial.meanings.keys()
        if taken or witness.points <= DOUBTFUL or any(one.kind is witness.kind for one in joined):
            continue
        if not witness.vouched and len(trial.games) < _ENOUGH:
            continue
        # One score is enough, and a second without a header may be the half time. But it may also take over.
        scored = any(game.result.scores for game in trial.games.values())
        second = scored and not witness.vouched and witness.kind is not Role.WINNER
        if second and not trial.unplayed:
            continue
        joint = try_out(sample, {**trial.meanings, **witness.meanings}, options)
        if second and joint.unplayed == trial.unplayed:
            continue
        if _fits(witness, trial, joint, best.lineup.ranked) and not _is_tick(witness, sample, trial, joint):
            trial = joint
            joined.append(witness)
    return joined


def _fits(witness: Witness, trial: Trial, joint: Trial, ranked: bool) -> bool:
    lost = len(trial.games.keys() - joint.games.keys())
    if witness.vouched:
        # Among several sides, a winner has the highest or the lowest of any numbers often enough.
        several = any(len(game.sides) > 2 for game in trial.games.values())
        return lost <= max(1, trial.slack / (2 if several else 1))
    tolerated = len(trial.games) // 10 if witness.kind is Role.WINNER else 0
    return lost <= tolerated and not joint.unscored and (ranked or not trial.differences(joint))


def _is_tick(witness: Witness, sample: FileTable, trial: Trial, joint: Trial) -> bool:
    """Whether the column only has a 1 in some rows, whoever won them, and so marks something else."""
    cells = {row[at] for row in sample.rows for at in witness.meanings}
    return cells == {"", "1"} and len(trial.games.keys() - joint.games.keys()) > 1


def remarks(table: FileTable, unused: Sequence[Profile], by_winner: bool) -> dict[int, Meaning]:
    """The columns that mark draws. Beside a winner, that can be one that says how each game ended.

    Draws are rare, so the whole table is searched for them.
    """
    found = {column.at: Meaning(Role.RESULT, tag="draw") for column in unused if marks_draws(column)}
    for column in unused if by_winner else ():
        if column.is_open and column.holds_text and len(set(column.said)) <= _MANNERS:
            cells = set(table.rows.column(column.at))
            if any(map(says_draw, cells)) and not any("drew" in cell.casefold() for cell in cells):
                found.setdefault(column.at, Meaning(Role.RESULT, tag="remark"))
    return found
