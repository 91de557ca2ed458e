"""Every plausible reading of a table, tried on the sample and scored."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.formats.tables.judging.lineups import Lineup
from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.tables.judging.ratings import risers
from bot.formats.tables.judging.scores import is_race
from bot.formats.tables.judging.trials import Trial, try_out
from bot.formats.tables.judging.witness import CHOSEN, DOUBTFUL, HEADED, NAMED, PLAUSIBLE, Witness
from bot.formats.tables.judging.witnesses import witnesses
from bot.formats.tables.layout import FileTable
from bot.formats.values import ReadOptions, Role
from bot.model.result import DRAW

_ALL_FAIL = 16
"""What a reading loses if no row can be read."""
_CONFIRMED = 2.25
_FEW = 4
"""Agreement on fewer games than this may be chance."""


@dataclass(slots=True)
class Candidate:
    lineup: Lineup
    witness: Witness
    trial: Trial
    points: float
    others: Sequence[Witness] = ()
    """The lineup's witnesses, which may add to this one."""
    confirmed: bool = False
    """Whether other columns or the ratings tell the same results."""


def candidates(
    lineups: Sequence[Lineup], sample: FileTable, columns: Sequence[Profile], options: ReadOptions
) -> list[Candidate]:
    """The readings, the best first."""
    found: list[Candidate] = []
    for lineup in lineups:
        # A lineup that can't catch up needn't be tried.
        if not found or max(one.points for one in found) < lineup.points + NAMED + 2 * _CONFIRMED:
            found += _of_lineup(lineup, sample, columns, options)
    found = [one for one in found if not any(_explains_more(other, one, columns) for other in found)]
    return sorted(found, key=lambda one: -one.points)


def _explains_more(other: Candidate, one: Candidate, columns: Sequence[Profile]) -> bool:
    """Whether the other reading's scores account for something that this reading must take for chance.

    That is the other half of a pair, a race to a number beside a mere flag, the teams' labels in the headers, or
    the results of rows that would count as not played.
    """
    if set(other.lineup.seats) != set(one.lineup.seats):
        return False
    if _fills_the_gaps(other, one):
        return True
    if other.trial.failing <= 0.1 and any(
        meant.tag in ("standing", "sets") for meant in other.witness.meanings.values()
    ):
        return bool(one.witness.meanings) and one.witness.meanings.keys() < other.witness.meanings.keys()
    if other.witness.kind is not Role.FIRST_SCORE:
        return False
    if other.witness.points <= DOUBTFUL or other.trial.failing > 0.1 or other.trial.is_one_sided:
        return False
    own, theirs = ([columns[at] for at in each.witness.meanings] for each in (one, other))
    if set(own) == set(theirs):
        return _is_labelled(theirs, other.lineup) and not _is_labelled(own, one.lineup)
    if one.witness.vouched or not own or not all(column.holds_numbers for column in own):
        return False
    scores = [game.result.scores for game in other.trial.games.values() if len(game.sides) == 2]
    pairs = [(pair[0], pair[1]) for pair in scores if pair]
    race = len(pairs) >= 2 * _FEW and is_race(pairs) and max(map(max, pairs)) > 2
    flagged = any(set(column.figures) <= {0, 1} for column in own)
    halved = set(own) < set(theirs) and _start_alike(theirs)
    evener = len(pairs) >= 4 * _FEW and _start_alike(theirs) and not _start_alike(own)
    likelier = (race and one.points < other.points) or (evener and one.points <= other.points)
    astride = likelier and not set(own).isdisjoint(theirs)
    return (race and flagged) or astride or (halved and other.points >= one.points - 1)


def _fills_the_gaps(other: Candidate, one: Candidate) -> bool:
    """Whether the other witness tells the same results, and those of rows for which this one is empty."""
    if (
        other.lineup is not one.lineup
        or one.witness.points >= CHOSEN
        or other.witness.kind is not one.witness.kind
    ):
        return False
    gained = len(other.trial.games.keys() - one.trial.games.keys())
    whole = other.trial.games.keys() >= one.trial.games.keys() and not other.trial.differences(one.trial)
    return 1 < gained <= one.trial.unplayed and whole and _confirms(other, one)


def _start_alike(scores: Sequence[Profile]) -> bool:
    """Whether the columns have the same lowest number, as two scores do, and a score and its board's number don't."""
    return len({min(column.figures, default=0) for column in scores}) == 1


def _is_labelled(scores: Sequence[Profile], lineup: Lineup) -> bool:
    """Whether each header repeats its side's label. A bare number may as well count the partners."""
    return all(
        any(not word.isdecimal() for word in column.tokens & label)
        for column, label in zip(scores, lineup.labels, strict=False)
    )


def _of_lineup(
    lineup: Lineup, sample: FileTable, columns: Sequence[Profile], options: ReadOptions
) -> list[Candidate]:
    told = witnesses(lineup, columns)

    def tried(lineup: Lineup, witness: Witness) -> Candidate:
        trial = try_out(sample, lineup.meanings | witness.meanings, options)
        return Candidate(lineup, witness, trial, lineup.points + witness.points - _faults(trial), told)

    if lineup.ranked:
        return [tried(lineup, told[0] if told and told[0].points > NAMED else Witness({}, HEADED, True))]
    found = [tried(lineup, witness) for witness in told]
    found = [one for one in found if _is_credible(one, sample)]
    told[:] = [one.witness for one in found]
    if lineup.roles[0] is Role.GAME:
        found.append(tried(lineup, Witness({}, HEADED, True)))
    elif not any(one.witness.points > DOUBTFUL for one in found) and _may_be_ranked(lineup, columns):
        found += (tried(ranked, Witness({}, DOUBTFUL - 1)) for ranked in _rankings(lineup))
    moves = list(risers(lineup, columns, options))
    trusted = [one for one in found if not any(_overrules(other, one) for other in found)]
    for one in found:
        one.confirmed = any(_confirms(other, one) for other in trusted)
        one.confirmed |= any(_rises_with(one, lineup, rose) for rose in moves)
        one.points += _CONFIRMED * one.confirmed
    for one in found:
        rivals = [other for other in found if _casts_doubt(other, one) or _outscores(other, one, columns)]
        one.points = min([one.points, *(other.points for other in rivals)])
    return found


def _is_credible(one: Candidate, sample: FileTable) -> bool:
    """Whether the witness is worth weighing. Results that can be read only in part are, to say what fails."""
    trial = one.trial
    if one.witness.vouched or trial.refused:
        return True
    # A column that only ever repeats one side is another name for it.
    if one.witness.kind is Role.WINNER and (trial.is_one_sided or _names_a_host(one, sample)):
        return False
    if one.witness.kind is Role.RESULT:
        return (trial.idle <= 0.5 or trial.unplayed <= 2 * bool(trial.games)) and trial.failing <= 0.5
    return trial.idle <= 0.5 and trial.failing <= 0.3


def _names_a_host(one: Candidate, sample: FileTable) -> bool:
    """Whether the supposed winner among several stays the same for game after game, or often didn't play."""
    if len(one.lineup.seats) < 3 or len(one.witness.meanings) != 1 or len(one.trial.games) < 3 * _FEW:
        return False
    cells = list(filter(None, sample.rows.column(min(one.witness.meanings))))
    chance = sum(count * count for count in Counter(cells).values()) / len(cells) ** 2
    stays = share(sum(above == cell for above, cell in pairwise(cells)), len(cells) - 1)
    return stays > chance + 0.35 or one.trial.failed > 1 + len(cells) // 30


def _faults(trial: Trial) -> float:
    """The points that a reading loses for what real results don't look like."""
    games = trial.games.values()
    shared = sum(len(game.sides) > 2 and game.result.places.count(1) > 1 for game in games)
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


def _confirms(other: Candidate, one: Candidate) -> bool:
    """Whether other columns tell the same results."""
    if other.witness.points <= DOUBTFUL or other.witness.meanings.keys() & one.witness.meanings.keys():
        return False
    both = one.trial.games.keys() & other.trial.games.keys()
    varied = len({one.trial.games[at].result.places for at in both} - {DRAW.places}) > 1
    return varied and len(both) >= _FEW and share(len(one.trial.differences(other.trial)), len(both)) <= 0.1


def _overrules(other: Candidate, one: Candidate) -> bool:
    """Whether a better witness says the opposite nearly throughout, so that this one is about the loser."""
    both = len(one.trial.games.keys() & other.trial.games.keys())
    return (
        other.witness.points > one.witness.points and len(one.trial.differences(other.trial)) > 0.9 * both > 0
    )


def _casts_doubt(other: Candidate, one: Candidate) -> bool:
    """Whether a column that names a side may be the winner's, though its header isn't known.

    It may if the score is always written winner first, or mostly but not always goes the same way.
    """
    if (
        other.witness.kind is not Role.WINNER
        or one.witness.kind is Role.WINNER
        or one.witness.points >= CHOSEN
    ):
        return False
    if other.trial.is_one_sided or other.trial.failed:
        return False
    both = len(one.trial.games.keys() & other.trial.games.keys())
    differing = share(len(one.trial.differences(other.trial)), both)
    return one.trial.is_one_sided or (
        both >= 3 * _FEW and 0.1 < differing <= 0.2 and not other.witness.vouched
    )


def _outscores(other: Candidate, one: Candidate, columns: Sequence[Profile]) -> bool:
    """Whether real scores often contradict a column that may mean something else: “Toss winner”, or 0 and 1."""
    if other.witness.kind is not Role.FIRST_SCORE or one.witness.kind is Role.FIRST_SCORE:
        return False
    if one.witness.points >= CHOSEN or len(one.witness.meanings) != 1 or other.witness.points < PLAUSIBLE + 2:
        return False
    column = columns[min(one.witness.meanings)]
    vague = (column.holds_numbers and set(column.figures) == {0, 1}) or column.meant.role is Role.IGNORE
    counted = any(max(game.result.scores or [0]) > 1 for game in other.trial.games.values())
    differing = len(one.trial.differences(other.trial))
    # Under “Score” or “Goals”, they put even a named winner in doubt, unless the lower one wins as a rule.
    erratic = other.witness.points >= HEADED - 2 and differing < len(one.trial.games) - one.trial.slack
    return (vague or erratic) and counted and differing > one.trial.slack and not other.trial.is_one_sided


def _rises_with(one: Candidate, lineup: Lineup, rose: dict[int, int]) -> bool:
    turned = one.lineup.sides[0] != lineup.sides[0]
    outcomes = [
        game.result.outcome(rose[at] ^ turned)
        for at, game in one.trial.games.items()
        if at in rose and len(game.sides) == 2
    ]
    decided = [outcome for outcome in outcomes if outcome != 0.5]
    return len(decided) >= 2 * _FEW and share(decided.count(1), len(decided)) >= 0.95
