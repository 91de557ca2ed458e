"""Another game between the players of a counted one, for which only the result is left to give."""

from typing import NamedTuple

from bot.club.core import lookup, recognition
from bot.club.core.actor import Actor
from bot.club.games import fixture_matching, game_views, limits, reporting
from bot.club.games.game_views import GameView
from bot.club.games.reported_games import Question
from bot.club.games.reporting import Colour, OwnGame
from bot.club.games.submitting import Filed
from bot.model.errors import NotAllowed, UserError
from bot.model.game import Status
from bot.model.result import Kind


class Rematch(NamedTuple):
    after: GameView
    own: int
    """The actor's side in that game."""

    @property
    def colour(self) -> Colour | None:
        """The colour that the actor didn't have last time, if anybody said."""
        return None if not self.after.game.first_moves else "black" if self.own == 0 else "white"


def is_offered(view: GameView) -> bool:
    players = view.players.values()
    return (
        view.game.status is Status.COUNTED
        and view.game.result.kind is not Kind.BYE
        and view.report.dispute is None
        and not view.league.archived
        and any(player.user for player in players)
        and not any(player.forgotten for player in players)
    )


async def after(actor: Actor, number: int) -> Rematch:
    """The rematch of one of the actor's games. The earlier game's fate since the press doesn't matter."""
    async with actor.read() as store:
        view = await game_views.load(store, number)
        await limits.require_not_suspended(actor, store)
    own = game_views.side_of_user(view.game, actor.user, view.players)
    if own is None:
        raise NotAllowed("Only its players can report a rematch. For a game of your own, use `/report`.")
    if len(view.game.sides) < 2:
        raise UserError("A bye has no rematch. For another game, use `/report`.")
    lookup.require_open(view.league)
    return Rematch(view, own)


async def report(actor: Actor, number: int, result: str, colour: Colour | None) -> Filed | Question:
    """With two sides the result is from the actor's view. With more, it is their places in words."""
    view, own = await after(actor, number)
    sides = view.game.sides
    if len(sides) > 2:
        return await reporting.record(actor, result, league=view.league.name, newer_than=number)
    async with actor.read() as store:
        lineup = await recognition.as_members(store, (sides[own], sides[1 - own]), like_game=number)
        fixture = await store.seasons.fixture_of(number) if view.game.series else None
        goes_on = fixture.id if fixture and await fixture_matching.is_open(store, fixture.id) else None
    game = OwnGame(lineup, colour, colour_is_assumed=colour is not None, fixture=goes_on, newer_than=number)
    return await reporting.report_own(actor, game, result, None, view.league.name)
