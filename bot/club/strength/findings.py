"""What an analysis found. It is kept as a draft, so that its card can open each game."""

from statistics import fmean
from typing import NamedTuple

from bot.club.core import drafts
from bot.club.core.actor import Actor
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.player import name_key
from bot.strength import ranges
from bot.strength.values import Analysis, Estimate, Side

UNEVEN = Text(
    "The opponent's play counts too, so both sides get nearly the same estimate. "
    "A very uneven game misleads: the weaker player comes out too high, and the stronger too low."
)


class Seat(NamedTuple):
    name: str
    """As the file or the site has it, so it may be empty."""
    player: int | None
    """The club's player of that name or account."""


class Judged(NamedTuple):
    number: int
    seats: tuple[Seat, Seat]
    result: str
    analysis: Analysis

    def name(self, side: int) -> str | Text:
        return self.seats[side].name or (Text("Black") if side else Text("White"))


class Performer(NamedTuple):
    """One person over all their games."""

    name: str | Text
    player: int | None
    estimate: Estimate
    accuracy: float


class Findings(drafts.Draft, name="strength"):
    games: tuple[Judged, ...]
    focus: Seat | None = None
    """The player who was asked about. Their opponents show only with each game."""

    @property
    def performers(self) -> list[Performer]:
        """Those with the most games come first. A side without a name is never taken for another."""
        sides: dict[object, list[tuple[Judged, int]]] = {}
        for game in self.games:
            for side, seat in enumerate(game.seats):
                if self.focus is None or seat.player == self.focus.player:
                    alone = not seat.name or seat == game.seats[1 - side]
                    key = (game.number, side) if alone else seat.player or name_key(seat.name)
                    sides.setdefault(key, []).append((game, side))
        return [self._performer(own) for own in sorted(sides.values(), key=len, reverse=True)]

    def _performer(self, own: list[tuple[Judged, int]]) -> Performer:
        first, side = own[0]
        name = self.focus.name if self.focus else first.name(side)
        if isinstance(name, Text) and len(self.games) > 1:
            name = Text("{side} in game {number}", side=name, number=first.number)
        found: list[Side] = [game.analysis.sides[side] for game, side in own]
        estimate = ranges.joined([one.estimate for one in found])
        return Performer(name, first.seats[side].player, estimate, fmean(one.accuracy for one in found))


def span(estimate: Estimate) -> dict[str, int]:
    """The range's ends as they are shown. More digits would promise too much."""
    return {"low": 50 * round(estimate.low / 50), "high": 50 * round(estimate.high / 50)}


async def keep(actor: Actor, found: Findings) -> int:
    about = {seat.player for game in found.games for seat in game.seats if seat.player}
    async with actor.write() as store:
        for player in about:
            if (now := await store.players.get(player)) is None or now.forgotten:
                raise UserError("A player of these games was forgotten meanwhile, so I dropped the analysis.")
        return await drafts.keep(actor, store, [found], about=about)


async def kept(actor: Actor, draft: int) -> Findings:
    async with actor.read() as store:
        return (await drafts.fetch(actor, store, draft, Findings)).draft


async def game(actor: Actor, draft: int, number: int | None) -> Judged:
    for one in (await kept(actor, draft)).games:
        if one.number == number:
            return one
    raise UserError(drafts.EXPIRED)
