"""Reporting a game by its address."""

from bot.club.core import heavy, lookup
from bot.club.core.actor import Actor
from bot.club.core.participants import Participant
from bot.club.games import duplicate_games, reported_games, submitting
from bot.club.games.reported_games import Online, Question, ReportedGame
from bot.club.games.submitting import Filed
from bot.club.online import accounts
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.league import League
from bot.model.player import Person
from bot.model.site import Ending, SiteGame
from bot.sites import GameLink

_Pair = tuple[int | None, int | None]


def require_countable(game: SiteGame) -> None:
    if game.ending is Ending.RUNNING:
        raise UserError("That game is still being played. Report it when it has ended.")
    if game.result is None or game.ending is Ending.NEVER_PLAYED:
        raise UserError("That game was aborted or never started, so it doesn't count.")
    if game.white is None or game.black is None:
        raise UserError("That game was against the computer or an anonymous player, so it doesn't count.")


def as_reported(
    game: SiteGame, league: League | None, white: Participant, black: Participant, proved: bool
) -> ReportedGame:
    assert game.result is not None
    online = Online(game.key, game.ended, proved, game.ending is Ending.CHEAT)
    return ReportedGame(
        league.id if league else None, ((white,), (black,)), game.result, first_moves=True, online=online
    )


async def report(
    actor: Actor, link: GameLink, opponent: Person | None, league: str | None
) -> Filed | Question:
    """With an opponent it is the actor's own game. Without, both accounts must be linked."""
    async with actor.read() as store:
        await duplicate_games.require_new(store, link.key)
        await lookup.league_to_play(actor, store, league)
        linked = accounts.players_by_name(await store.accounts.linked(), link.site)
        pair = [
            await store.players.of_user(user) for user in (actor.user, opponent.user if opponent else None)
        ]
    me, other = (player.id if player else None for player in pair)
    # Chess.com finds a game only through a player's archive. An organiser may be reporting anyone's.
    own = [account.name for account in linked.values() if account.player in (me, other)]
    others = (
        [a.name for a in linked.values() if a.name not in own] if opponent is None and actor.organiser else []
    )
    game = await actor.online().game(link, own + others)
    require_countable(game)
    white, black = (
        one.player if (one := linked.get((name or "").casefold())) else None
        for name in (game.white, game.black)
    )
    return await _file(actor, game, (white, black), (me, other), opponent, league)


@heavy.when_large
async def _file(
    actor: Actor, game: SiteGame, seated: _Pair, named: _Pair, opponent: Person | None, league: str | None
) -> Filed | Question:
    """`seated` are the players of the game's accounts, and `named` those of the actor and the opponent."""
    (white, black), (me, other) = seated, named
    async with actor.write() as store:
        chosen = await lookup.league_to_play(actor, store, league)
        erased = await duplicate_games.of_forgotten(store)
        for player in (white, black, *((me, other) if opponent else ())):
            duplicate_games.refuse(erased.get((player, game.ended)))
        if white and black and (opponent is None or {white, black} == {me, other}):
            # A game of a kind that the league doesn't take is the opponent's to confirm.
            fits = (chosen or await lookup.first_league(actor, store)).policy.site_games.takes(game)
            outcome = await submitting.submit(
                actor, store, as_reported(game, chosen, white, black, fits), chosen
            )
        elif opponent is None or actor.person is None:
            raise UserError(
                "{names} isn't linked to a player. Link it with `/me link`, or use `/report` and name your opponent.",
                names=[name for name, player in ((game.white, white), (game.black, black)) if player is None],
            )
        else:
            seatings = [
                (Text("I was {name}", name=name), as_reported(game, chosen, first, second, proved=False))
                for name, first, second, ids in (
                    (game.white, actor.person, opponent, (me, other)),
                    (game.black, opponent, actor.person, (other, me)),
                )
                if white in (None, ids[0]) and black in (None, ids[1])
            ]
            if not seatings:
                raise UserError(
                    "That game is between {white} and {black}, not you two. Check the address.",
                    white=game.white,
                    black=game.black,
                )
            if len(seatings) > 1:
                return await reported_games.ask(
                    actor, store, Text("Which player were you? `/me link` saves this question."), seatings
                )
            outcome = await submitting.submit(actor, store, seatings[0][1], chosen)
    return await submitting.load_outcome(actor, outcome)
