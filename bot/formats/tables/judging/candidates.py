"""Every plausible reading of a table, tried on the sample and scored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.formats.tables.judging.lineups import Lineup
from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.tables.judging.ratings import risers
from bot.formats.tables.judging.rivalry import (
    FEW,
    Candidate,
    casts_doubt,
    confirms,
    explains_more,
    outscores,
    overrules,
)
from bot.formats.tables.judging.trials import Trial, try_out
from bot.formats.tables.judging.witness import DOUBTFUL, HEADED, NAMED, Witness
from bot.formats.tables.judging.witnesses import witnesses
from bot.formats.tables.layout import FileTable
from bot.formats.tables.rows.teams import members
from bot.formats.tables.words import PLACE_WORDS, WON
from bot.formats.values import ReadOptions, Role

_ALL_FAIL = 16
"""What a reading loses if no row can be read."""
_CONFIRMED = 2.25


def candidates(
    lineups: Sequence[Lineup], sample: FileTable, columns: Sequence[Profile], options: ReadOptions
) -> list[Candidate]:
    """The readings, the best first."""
    found: list[Candidate] = []
    for lineup in lineups:
        # A lineup that can't catch up needn't be tried.
        if not found or max(one.points for one in found) < lineup.points + NAMED + 2 * _CONFIRMED:
            found += _of_lineup(lineup, sample, columns, options)
    found = [one for one in found if not any(explains_more(other, one, columns) for other in found)]
    return sorted(found, key=lambda one: -one.points)


def _of_lineup(
    lineup: Lineup, sample: FileTable, columns: Sequence[Profile], options: ReadOptions
) -> list[Candidate]:
    told = witnesses(lineup, columns)

    def tried(lineup: Lineup, witness: Witness) -> Candidate:
        trial = try_out(sample, lineup.meanings | witness.meanings, options)
        return Candidate(lineup, witness, trial, lineup.points + witness.points - _faults(trial), told)

    if lineup.ranked:
        if _scores_ignore_the_order(lineup, told, columns):
            return []
        return [tried(lineup, told[0] if told and told[0].points > NAMED else Witness({}, HEADED, True))]
    found = [tried(lineup, witness) for witness in told]
    found = [one for one in found if _is_credible(one, sample)]
    told[:] = [one.witness for one in found]
    if lineup.roles[0] is Role.GAME:
        found.append(tried(lineup, Witness({}, HEADED, True)))
    elif not any(one.witness.points > DOUBTFUL for one in found) and _may_be_ranked(lineup, columns):
        found += (tried(ranked, Witness({}, DOUBTFUL - 1)) for ranked in _rankings(lineup))
    moves = list(risers(lineup, columns, options))
    trusted = [one for one in found if not any(overrules(other, one) for other in found)]
    for one in found:
        one.confirmed = any(confirms(other, one) for other in trusted)
        one.confirmed |= any(_rises_with(one, lineup, rose) for rose in moves)
        one.points += _CONFIRMED * one.confirmed
    for one in found:
        rivals = [other for other in found if casts_doubt(other, one) or outscores(other, one, columns)]
        one.points = min([one.points, *(other.points for other in rivals)])
    return found


def _scores_ignore_the_order(lineup: Lineup, told: Sequence[Witness], columns: Sequence[Profile]) -> bool:
    """Whether “First”, “Second” and “Third” are seats, since their scores neither rise nor fall."""
    scores = next((one for one in told if one.kind is Role.FIRST_SCORE and len(one.meanings) > 2), None)
    if scores is None or any(
        seat.chosen or seat.tokens & (PLACE_WORDS | WON | {"st"}) for seat in lineup.seats
    ):
        return False
    own = [columns[at].numbers for at in sorted(scores.meanings, key=lambda at: scores.meanings[at].side)]
    rows = [[score for score in row if score is not None] for row in zip(*own, strict=True)]
    rows = [row for row in rows if len(row) > 2]
    # The winner has the best score, at one end or the other.
    ends = (sum(row[0] == best(row) for row in rows) for best in (min, max))
    return len(rows) >= FEW and max(ends) < 0.7 * len(rows)


def _is_credible(one: Candidate, sample: FileTable) -> bool:
    """Whether the witness is worth weighing. Results that can be read only in part are, to say what fails."""
    trial = one.trial
    if one.witness.vouched or trial.refused:
        return True
    # A column that only ever repeats one side is another name for it.
    if one.witness.kind is Role.WINNER and (trial.is_one_sided or _names_somebody_else(one, sample)):
        return False
    if one.witness.kind is Role.RESULT:
        return (trial.idle <= 0.5 or trial.unplayed <= 2 * bool(trial.games)) and trial.failing <= 0.5
    return trial.idle <= 0.5 and trial.failing <= 0.3


def _names_somebody_else(one: Candidate, sample: FileTable) -> bool:
    """Whether the supposed winner is a host, who stays the same or often didn't play, or the best of a large team."""
    players = [sum(map(len, game.sides)) for game in one.trial.games.values()]
    if len(players) < 3 * FEW or max(players) < 3 or len(one.witness.meanings) != 1:
        return False
    cells = list(filter(None, sample.rows.column(min(one.witness.meanings))))
    large = all(len(side) > 2 for game in one.trial.games.values() for side in game.sides)
    if large and len(set(cells)) > 3 and all(len(members(cell)) == 1 for cell in cells):
        return True
    chance = sum(count * count for count in Counter(cells).values()) / len(cells) ** 2
    stays = share(sum(above == cell for above, cell in pairwise(cells)), len(cells) - 1)
    return stays > chance + 0.35 or one.trial.failed > 1 + len(cells) // 30


def _faults(trial: Trial) -> float:
    """The points that a reading loses for what real results don't look like."""
    games = trial.games.values()
    shared = sum(len(game.sides) > 2 and game.result.places.count(1) > 1 for game in games)
    shared *= not any(meant.role is Role.LOSER for meant in trial.meanings.values())
    idle = 10 if trial.idle == 1 else 6 * trial.idle
    return _ALL_FAIL * trial.failing + idle + 6 * (share(shared, len(games)) > 0.5)


def _may_be_ranked(lineup: Lineup, columns: Sequence[Profile]) -> bool:
    """Whether the order of the names could be the result. Under “White” and “Black”, it isn't."""
    sided = any(seat.chosen or seat.meant.role in (Role.FIRST, Role.SECOND) for seat in lineup.seats)
    return len(lineup.sides) > 1 and all(lineup.sides) and not sided and not lineup.shaky


def _rankings(lineup: Lineup) -> Iterator[Lineup]:
    if len(lineup.sides) == 2:
        for sides in (lineup.sides, lineup.sides[::-1]):
            yield Lineup(sides, [Role.WINNER, Role.LOSER], lineup.points)
    else:
        yield Lineup(lineup.sides, [Role.PLACE] * len(lineup.sides), lineup.points - 2)


def _rises_with(one: Candidate, lineup: Lineup, rose: dict[int, int]) -> bool:
    turned = one.lineup.sides[0] != lineup.sides[0]
    outcomes = [
        game.result.outcome(rose[at] ^ turned)
        for at, game in one.trial.games.items()
        if at in rose and len(game.sides) == 2
    ]
    decided = [outcome for outcome in outcomes if outcome != 0.5]
    return len(decided) >= 2 * FEW and share(decided.count(1), len(decided)) >= 0.95
