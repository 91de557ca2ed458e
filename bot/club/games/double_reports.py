"""A single report that may repeat a stored game. Rematches are real, so the reporter has the last word."""

from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.core.participants import Enrolment
from bot.club.games import confirmations, fixture_matching, game_views, lookalikes, mentions, reported_games
from bot.club.games.fair_play import screenshots
from bot.club.games.game_views import GameView
from bot.club.games.reported_games import Question, ReportedGame
from bot.club.games.same_game import Telling, Twin
from bot.club.views.season_state import Progress
from bot.club.words.wording import describe_game
from bot.locales import Joined, Text
from bot.model.game import Game, Status
from bot.model.log import Action
from bot.store import Store


async def meet(
    actor: Actor, store: Store, reported: ReportedGame, game: Game, enrolment: Enrolment, maybe_fixture: bool
) -> Question | None:
    """Deal with a report that may repeat a stored game. None if it doesn't.

    With `maybe_fixture`, friendlies are passed over until the reporter has said that this is one.
    """
    await mentions.require_change(actor, store, game, reported.note)
    telling, replay = Telling(game, reported.day is not None, for_fixture=maybe_fixture), False
    if reported.fixture:
        match = await fixture_matching.find(store, reported.fixture)
        telling = Telling(
            match.filled_by(game), telling.dated, event=match.state.season.name, for_fixture=True
        )
        replay = match.state.progress(match.fixture) is Progress.OPEN
    twins = [
        twin
        for twin in await lookalikes.resembling(actor, store, telling, enrolment.names, reported.days_back)
        if reported.may_be(twin.game.number)
        and (twin.agrees or not (replay or await _knows_of(actor, store, twin.game, game)))
    ]
    if not twins:
        return None
    view = await game_views.load(store, twins[0].game.number)
    another = reported.other_than(twin.game.number for twin in twins)
    if reported.fixture and not await fixture_matching.is_open(store, reported.fixture):
        another = replace(another, fixture=None)
    if twins[0].agrees:
        question = await _echo(actor, store, twins[0], view, another)
        if another.fixture and view.game.event != telling.game.event:
            hint = Text(
                "It doesn't fill your fixture yet. An organiser can do that with `/game amend` and `round`."
            )
            return replace(question, prompt=Joined(" ", question.prompt, hint))
        return question
    prompt = Text(
        "Game #{number} was reported differently: {game}. Is yours a rematch, or do you dispute that one?",
        number=view.game.number,
        game=describe_game(view.game, view.names),
    )
    options = [(Text("Rematch"), another)]
    if game_views.side_of_user(game, actor.user, enrolment.players) is not None:
        options.append((Text("Dispute"), replace(reported, twin=view.game.number, relation="dispute")))
    return await reported_games.ask(actor, store, prompt, options)


async def _knows_of(actor: Actor, store: Store, earlier: Game, new: Game) -> bool:
    """Whoever stood behind a game and now reports another result means a rematch."""
    report = await store.reports.get(earlier.number)
    if report is None or report.dispute is not None or await store.imports.has_origin(earlier.number):
        return False
    if actor.user in (report.reporter, report.echoed_by):
        return True
    # On the game's own day, the report may well be the proposal of a hasty Confirm.
    log = [] if earlier.day == new.day else await store.log.page(earlier.number, -1, 0)
    return any(entry.action is Action.CONFIRM and entry.actor == actor.user for entry in log)


async def _echo(actor: Actor, store: Store, twin: Twin, view: GameView, another: ReportedGame) -> Question:
    """The report says what the stored game says, and confirms it if it comes from someone who may."""
    number, status = view.game.number, view.game.status
    vouched = replace(view, report=replace(view.report, echoed_by=actor.user, undo_until=None))
    if await confirmations.agreement_counts(actor, store, view):
        await confirmations.accept(actor, store, vouched)
        await screenshots.keep(actor, store, number, another.file)
        prompt = Text("This game was reported already, and your report confirmed it.")
        another = replace(another, twin=number, relation="another")
    elif status is Status.VOID:
        prompt = Text("This game was reported already, and an organiser voided it.")
    elif twin.amended:
        prompt = Text("This game was reported already, and an organiser amended it.")
    elif status is Status.PENDING:
        prompt = Text("This game was reported already.")
    else:
        prompt = Text("This game already counts.")
        # What both sides have reported, one of them can't undo.
        if actor.user in view.confirmers and view.report.undo_until is not None:
            await store.reports.save(vouched.report)
    question = await reported_games.ask(actor, store, prompt, [(Text("That was another game"), another)])
    return replace(question, about=await game_views.view(store, number))
