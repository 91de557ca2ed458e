"""What planned edits do to the ratings, as far as a card shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.club.core import ledger, periods
from bot.club.core.ledger import Move, Plan
from bot.club.words import figures
from bot.locales import Plural, Text
from bot.model.league import League
from bot.model.rules import Rules
from bot.store import Store

SHOWN_MOVES = 12


class Moves(NamedTuple):
    largest: list[Move]
    visible: int
    """How many show in the rounded ratings, the largest included."""
    slight: int

    @classmethod
    def among(cls, moves: Sequence[Move], rules: Rules) -> "Moves":
        visible = [
            m for m in moves if not m.before or not m.after or figures.movement(m.before, m.after, rules)
        ]
        return cls(visible[:SHOWN_MOVES], len(visible), len(moves) - len(visible))


class Effect(NamedTuple):
    league: League
    moves: Moves
    pending: bool
    """These are the pending ratings, because the official list doesn't change."""

    @property
    def moves_anybody(self) -> bool:
        return bool(self.moves.visible or self.moves.slight)


async def of(store: Store, plan: Plan) -> tuple[Effect, list[Move]]:
    """The effect, and every move in it."""
    league, moves = plan.edit.league, plan.moves
    pending = not moves
    if pending:
        stored = await store.leagues.get(league.id) or league
        before, after = await periods.pending(store, stored), await periods.pending(store, league, plan)
        official = {player: one.official for player, one in (before | after).items()}
        old, new = ({p: one.state.rating for p, one in side.items()} for side in (before, after))
        moves = ledger.moves_between(official | old, official | new)
    return Effect(league, Moves.among(moves, league.rules), pending), moves


def cap_lines(plans: Sequence[Plan]) -> list[Text]:
    """Says how many games the plans put past a daily cap, if any."""
    edits = [one.edit for one in plans if any(dated.rules.pair_cap for dated in one.edit.league.rulebook)]
    before = {game.number for edit in edits for game in edit.old if game.capped}
    count = sum(game.capped and game.number not in before for edit in edits for game in edit.new)
    line = Plural(
        "{n} game is past the daily cap for its players, so it is unrated.",
        "{n} games are past the daily cap for their players, so they are unrated.",
        count,
    )
    return [line] if count else []
