"""Two people report one game. Rematches are real, so the second reporter always has the last word."""

from dataclasses import replace

from bot.club import claims, confirmations, games, ledger
from bot.club.actor import Actor
from bot.club.claims import Claim, Question
from bot.club.games import GameView
from bot.club.ledger import Edit
from bot.club.seasons import matching
from bot.club.wording import describe_game
from bot.locales import Text, speaking
from bot.model.game import Game, Status
from bot.model.log import Action
from bot.model.result import Result
from bot.store import Store

WINDOW = 6 * 3600


def result_in_order_of(game: Game, other: Game) -> Result | None:
    """The game's result for the sides as `other` has them, or None if the sides differ."""
    sides = [frozenset(side) for side in game.sides]
    wanted = [frozenset(side) for side in other.sides]
    return (
        game.result.reordered([sides.index(side) for side in wanted]) if set(sides) == set(wanted) else None
    )


def _agree(one: Result, two: Result) -> bool:
    scores_fit = one.scores is None or two.scores is None or one.scores == two.scores
    return (one.places, one.kind) == (two.places, two.kind) and scores_fit


async def meet(actor: Actor, store: Store, claim: Claim, game: Game) -> Question | None:
    """Deal with a report that may repeat someone else's. None if it doesn't."""
    found: list[tuple[bool, GameView]] = []
    # A report for a fixture that is still open can't repeat the game of another fixture.
    for_open_fixture = claim.fixture and await matching.is_open(store, claim.fixture)
    for earlier in await store.games.reported_since(game.league, actor.time - WINDOW, game.players[0]):
        result = None if for_open_fixture and earlier.round else result_in_order_of(game, earlier)
        if result and earlier.status in (Status.PENDING, Status.COUNTED) and claim.day in (None, earlier.day):
            view = await games.load(store, earlier.number)
            from_site = await store.imports.sites([earlier.number])
            if actor.user != view.report.echoed_by and (from_site or actor.user != view.report.reporter):
                found.append((_agree(result, earlier.result), view))
    if not found:
        return None
    agrees, view = min(found, key=lambda pair: (not pair[0], pair[1].game.status is not Status.PENDING))
    number = view.game.number
    another = replace(claim, twin=number, relation="another", fixture=None)
    if not agrees:
        prompt = Text(
            "Game #{number} was reported differently: {game}. Is yours a rematch, or do you dispute that one?",
            number=number,
            game=describe_game(view.game, view.names),
        )
        options = [(Text("Rematch"), another)]
        if games.side_of_user(game, actor.user, view.players) is not None:
            options.append((Text("Dispute"), replace(claim, twin=number, relation="dispute")))
        return await claims.ask(actor, store, prompt, options)
    view = replace(view, report=replace(view.report, echoed_by=actor.user, undo_until=None))
    neutral = actor.organiser and games.side_of_user(game, actor.user, view.players) is None
    decides = confirmations.may_confirm(actor, view) or (neutral and view.report.dispute is None)
    if view.game.status is Status.PENDING and decides:
        await confirmations.accept(actor, store, view)
        prompt = Text("This game was reported already, and your report confirmed it.")
    else:
        await store.reports.save(view.report)
        await games.owe_card(actor, store, view.report)
        another = replace(another, twin=None)
        counts = view.game.status is Status.COUNTED
        prompt = Text("This game already counts.") if counts else Text("This game was reported already.")
    question = await claims.ask(actor, store, prompt, [(Text("That was another game"), another)])
    return replace(question, about=await games.view(store, number))


async def reopen(actor: Actor, store: Store, number: int) -> None:
    """The report that confirmed this game was about another one, so nobody has confirmed this."""
    view = await games.load(store, number)
    game, report = view.game, view.report
    if (
        report.echoed_by == actor.user
        and game.status is Status.COUNTED
        and not report.ruled
        and not report.dispute
    ):
        await ledger.change(actor, store, Edit(view.league, [game], [game._replace(status=Status.PENDING)]))
        await store.reports.save(report := replace(report, ranks=()))
        await confirmations.await_answer(actor, store, view.league, report)
        await actor.log(store, Action.REOPEN, game=number, league=game.league)
        await games.owe_card(actor, store, report)


async def dispute(actor: Actor, store: Store, number: int, own: Game) -> None:
    view = await games.load(store, number)
    with speaking(actor.club.language):
        reason = str(Text("My result: {game}", game=describe_game(own, view.names)))
    await confirmations.open_dispute(actor, store, view, reason)
