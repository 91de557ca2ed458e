"""A site's game counts once, however it arrives."""

from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.games import confirmations, game_views, lookalikes, reported_games, same_game
from bot.club.games.reported_games import Online, Question, ReportedGame
from bot.club.games.same_game import Telling
from bot.club.words.wording import describe_game
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.game import Game, Status
from bot.store import Store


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
        for player in await store.players.placeholders()
        for game in await store.games.of_player(player)
        if game.status is not Status.WITHDRAWN
        for opponent in game.players
    }


async def remember(store: Store, number: int, key: str) -> None:
    await store.imports.release(key)
    await store.imports.save_site(number, key)
    await store.accounts.drop_doubt(key)


async def by_hand(
    actor: Actor, store: Store, reported: ReportedGame, game: Game, names: dict[int, str]
) -> list[Game]:
    """The games that came from no site and may be this one, the likeliest first."""
    twins = await lookalikes.resembling(actor, store, Telling(game, from_site=True), names)
    return [twin.game for twin in twins if reported.may_be(twin.game.number)]


async def ask(
    actor: Actor, store: Store, reported: ReportedGame, game: Game, names: dict[int, str]
) -> Question | None:
    """Ask whether a site's game is one that was reported by hand. None if no such game resembles it."""
    twins = [] if reported.relation == "apart" else await by_hand(actor, store, reported, game, names)
    if not twins:
        return None
    options = [
        (Text("The same game"), replace(reported, twin=twins[0].number, relation="same")),
        (Text("Another game"), reported.other_than(twin.number for twin in twins)),
    ]
    return await reported_games.ask(
        actor, store, question(twins[0], await store.players.names(twins[0].players)), options
    )


async def is_by_hand(store: Store, number: int) -> bool:
    game = await store.games.get(number)
    if game is None or game.status is Status.WITHDRAWN:
        return False
    # A whole series holds several of a site's games.
    return game.whole or not await store.imports.sites([number])


async def same_as(actor: Actor, store: Store, number: int, game: Game, online: Online) -> None:
    """The stored game is the site's. The site's word confirms it, or puts it before the organisers."""
    view = await game_views.load(store, number)
    if not await is_by_hand(store, number) or not set(game.players) & set(view.game.players):
        raise UserError("Game #{number} has changed meanwhile. Report the address again.", number=number)
    await remember(store, number, online.key)
    if view.game.status not in (Status.PENDING, Status.COUNTED) or view.report.dispute is not None:
        return
    unruled = replace(view, report=replace(view.report, ruled=False))
    if online.cheat:
        await confirmations.refer_dispute(
            actor, store, unruled, Text("The site ended this game for cheating.")
        )
    elif view.game.whole:
        return
    elif not same_game.agree(game, view.game):
        await confirmations.refer_dispute(actor, store, unruled, Text("The site says"), game)
    elif view.game.status is Status.PENDING and online.proved and confirmations.waits_for_players(view):
        await confirmations.accept_unless_late(actor, store, view)


def question(twin: Game, names: dict[int, str]) -> Text:
    return Text(
        "Game #{number} was reported by hand: {game}, {day}. Is the site's game the same one?",
        number=twin.number,
        game=describe_game(twin, names),
        day=twin.day,
    )
