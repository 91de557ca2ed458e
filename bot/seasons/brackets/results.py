"""Who has won a tie that needs a winner."""

from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Division, Tie
from bot.seasons import matches


def is_decided(rules: SeasonRules, tie: Tie) -> bool:
    """A draw is played again, unless the better seed goes on or the boards of a match decide."""
    if tie.annulled or _outright_winner(tie) is not None:
        return True
    replayed = not rules.seed_wins_draws and rules.boards == 1
    return tie.result is not None and not (replayed and 1 in tie.result.places)


def winner(division: Division, tie: Tie) -> int | None:
    """None while the tie is undecided, and if it was annulled or both sides lost it."""
    if (found := _outright_winner(tie)) is not None:
        return found
    decision = matches.decide_draw(division, tie) if is_decided(division.rules, tie) else None
    return decision.winner if decision else None


def winner_and_loser(division: Division, tie: Tie) -> tuple[int | None, int | None]:
    """A tie without a winner has no loser to send on either, so both its sides are out."""
    if (found := winner(division, tie)) is None:
        return None, None
    return found, tie.second if found == tie.first else tie.first


def _outright_winner(tie: Tie) -> int | None:
    """The winner by an organiser's ruling, a bye, the result or a shoot-out. The seeds play no part."""
    if tie.advances is not None:
        return tie.advances
    if tie.annulled:
        return None
    if tie.second is None:
        return tie.first
    if tie.result is None:
        return None
    for first, second in filter(None, (tie.result.places, tie.result.shootout)):
        if first != second:
            return tie.first if first < second else tie.second
    return None
