"""A site's game counts once, however it arrives."""

from dataclasses import replace
from datetime import timedelta

from bot.club import confirmations, games, twins
from bot.club.actor import Actor
from bot.club.claims import Online
from bot.club.wording import describe_game
from bot.locales import Text, speaking
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Game, Status
from bot.store import Store
from bot.store.imports import Origin


async def stored_game(store: Store, key: str) -> Game | None:
    """A report that was withdrawn doesn't use the site's game up."""
    number = (await store.imports.games_from_sites([key])).get(key)
    game = await store.games.get(number) if number else None
    return None if game is None or game.status is Status.WITHDRAWN else game


async def require_new(store: Store, key: str) -> None:
    refuse(await stored_game(store, key))


def refuse(game: Game | None) -> None:
    if game is not None and game.status is Status.VOID:
        raise UserError(
            "That is game #{number}, which an organiser voided. It stays void.", number=game.number
        )
    if game is not None:
        raise UserError("That is game #{number}, which is recorded already.", number=game.number)


async def of_forgotten(store: Store) -> dict[tuple[int | None, int | None], Game]:
    """Forgetting erases the site's ids of a player's games. The opponent and the second still tell them.

    Returns each such game by that opponent and its time.
    """
    return {
        (opponent, game.played_at): game
        for player in await store.accounts.forgotten_players()
        for game in await store.games.of_player(player)
        if game.status is not Status.WITHDRAWN
        for opponent in game.players
    }


async def remember(store: Store, number: int, key: str) -> None:
    await store.imports.release(key)
    await store.imports.save_origins([Origin(number, None, None, key)])
    await store.accounts.drop_doubt(key)


async def by_hand(store: Store, game: Game) -> Game | None:
    """A game between the same players, within a day of this one, that came from no site."""
    first, last = (
        position.day_start(game.day - timedelta(days=1)),
        position.day_end(game.day + timedelta(days=1)),
    )
    near = [
        other
        for other in await store.games.of_player(game.players[0], first=first, last=last)
        if other.status is not Status.WITHDRAWN and twins.result_in_order_of(game, other)
    ]
    sites = await store.imports.sites([other.number for other in near])
    return min(
        (other for other in near if other.number not in sites),
        key=lambda other: (not _agrees(game, other), abs(other.position - game.position)),
        default=None,
    )


async def is_by_hand(store: Store, number: int) -> bool:
    game = await store.games.get(number)
    return bool(game and game.status is not Status.WITHDRAWN and not await store.imports.sites([number]))


def _agrees(game: Game, other: Game) -> bool:
    result = twins.result_in_order_of(game, other)
    return result is not None and result.places == other.result.places


async def same_as(actor: Actor, store: Store, number: int, game: Game, online: Online) -> None:
    """The stored game is the site's. The site's word confirms it, or puts it before the organisers."""
    view = await games.load(store, number)
    if twins.result_in_order_of(game, view.game) is None or not await is_by_hand(store, number):
        raise UserError("Game #{number} has changed meanwhile. Report the address again.", number=number)
    await remember(store, number, online.key)
    if view.game.status not in (Status.PENDING, Status.COUNTED) or view.report.dispute is not None:
        return
    if online.cheat or not _agrees(game, view.game):
        with speaking(actor.club.language):
            said = Text("The site says: {game}", game=describe_game(game, view.names))
            reason = str(Text("The site ended this game for cheating.") if online.cheat else said)
        await confirmations.refer_dispute(
            actor, store, replace(view, report=replace(view.report, ruled=False)), reason
        )
    elif view.game.status is Status.PENDING and online.proved and confirmations.waits_for_players(view):
        await confirmations.accept(actor, store, view)


def question(twin: Game, names: dict[int, str]) -> Text:
    return Text(
        "Game #{number} was reported by hand: {game}, {day}. Is the site's game the same one?",
        number=twin.number,
        game=describe_game(twin, names),
        day=twin.day,
    )
