"""A reading that was tried, and what it says about the others: it may bear them out, or explain them away."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.formats.tables.judging.lineups import Lineup
from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.tables.judging.scores import is_race
from bot.formats.tables.judging.trials import Trial
from bot.formats.tables.judging.witness import CHOSEN, DOUBTFUL, HEADED, PLAUSIBLE, Witness
from bot.formats.values import Role
from bot.model.result import DRAW

FEW = 4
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


def explains_more(other: Candidate, one: Candidate, columns: Sequence[Profile]) -> bool:
    """Whether the other reading's scores account for something that this reading must take for chance.

    That is the other half of a pair, a race to a number beside a mere flag, the teams' labels in the headers, or
    the results of rows that would count as not played.
    """
    if set(other.lineup.seats) != set(one.lineup.seats):
        return False
    if _fills_the_gaps(other, one) or _only_says_played(one, other):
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
    race = len(pairs) >= 2 * FEW and is_race(pairs) and max(map(max, pairs)) > 2
    flagged = any(set(column.figures) <= {0, 1} for column in own)
    halved = set(own) < set(theirs) and _start_alike(theirs)
    evener = len(pairs) >= 4 * FEW and _start_alike(theirs) and not _start_alike(own)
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
    return 1 < gained <= one.trial.unplayed and whole and confirms(other, one)


def _only_says_played(one: Candidate, other: Candidate) -> bool:
    """Whether a doubtful flag is the same in all the games that a better witness finds."""
    if (
        not one.witness.points <= DOUBTFUL < other.witness.points
        or other.trial.is_one_sided
        or not one.witness.meanings
    ):
        return False
    said = [one.trial.games[at].result.places for at in other.trial.games if at in one.trial.games]
    return len(said) >= 2 * FEW and len(set(said)) == 1


def _start_alike(scores: Sequence[Profile]) -> bool:
    """Whether the columns have the same lowest number, as two scores do, and a score and its board's number don't."""
    return len({min(column.figures, default=0) for column in scores}) == 1


def _is_labelled(scores: Sequence[Profile], lineup: Lineup) -> bool:
    """Whether each header repeats its side's label. A bare number may as well count the partners."""
    return all(
        any(not word.isdecimal() for word in column.tokens & label)
        for column, label in zip(scores, lineup.labels, strict=False)
    )


def confirms(other: Candidate, one: Candidate) -> bool:
    """Whether other columns tell the same results."""
    if other.witness.points <= DOUBTFUL or other.witness.meanings.keys() & one.witness.meanings.keys():
        return False
    both = one.trial.games.keys() & other.trial.games.keys()
    varied = len({one.trial.games[at].result.places for at in both} - {DRAW.places}) > 1
    return varied and len(both) >= FEW and share(len(one.trial.differences(other.trial)), len(both)) <= 0.1


def overrules(other: Candidate, one: Candidate) -> bool:
    """Whether a better witness says the opposite nearly throughout, so that this one is about the loser."""
    both = len(one.trial.games.keys() & other.trial.games.keys())
    return (
        other.witness.points > one.witness.points and len(one.trial.differences(other.trial)) > 0.9 * both > 0
    )


def casts_doubt(other: Candidate, one: Candidate) -> bool:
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
        both >= 3 * FEW and 0.1 < differing <= 0.2 and not other.witness.vouched
    )


def outscores(other: Candidate, one: Candidate, columns: Sequence[Profile]) -> bool:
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
