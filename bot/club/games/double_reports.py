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
from bot.seasons.series import Series, is_whole_score
from bot.store import Store

SENT_TWICE_SECONDS = 60
"""So soon after an unanswered report, the same again may be a slip, even in a series."""


async def meet(
    actor: Actor,
    store: Store,
    reported: ReportedGame,
    game: Game,
    enrolment: Enrolment,
    maybe_fixture: bool,
    series: Series,
) -> Question | None:
    """Deal with a report that may repeat a stored game. None if it doesn't.

    With `maybe_fixture`, friendlies are passed over until the reporter has said that this is one.
    `series` is the one that the game would join.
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
        and not await _is_earlier_game(actor, store, twin, game, series)
        and (
            twin.agrees
            or _overlaps(game, twin.game)
            or not (replay or await _knows_of(actor, store, twin.game, game))
        )
    ]
    if not twins:
        return None
    view = await game_views.load(store, twins[0].game.number)
    another = reported.other_than(twin.game.number for twin in twins)
    if reported.fixture and not await fixture_matching.is_open(store, reported.fixture):
        another = replace(another, fixture=None)
    overlaps = _overlaps(game, view.game)
    if overlaps and not view.game.whole:
        prompt = Text("This series was reported already, game by game.")
        question = await reported_games.ask(
            actor, store, prompt, [(Text("That was another series"), another)]
        )
        return replace(question, about=await game_views.view(store, max(one.game.number for one in twins)))
    is_next = series.goes_on and not game.whole
    if twins[0].agrees:
        label = Text("That was the next game") if is_next else Text("That was another game")
        question = await _echo(actor, store, twins[0], view, another, label)
        if another.fixture and view.game.event != telling.game.event:
            hint = Text(
                "It doesn't fill your fixture yet. An organiser can do that with `/game amend` and `round`."
            )
            return replace(question, prompt=Joined(" ", question.prompt, hint))
        return question
    number, told = view.game.number, describe_game(view.game, view.names)
    if overlaps:
        label = Text("A new series")
        prompt = Text(
            "Game #{number} is a whole series: {game}. Does yours begin a new one, or do you dispute that one?",
            number=number,
            game=told,
        )
    elif is_next:
        label = Text("The next game")
        prompt = Text(
            "Game #{number} was reported differently: {game}. Is yours the next game, or do you dispute that one?",
            number=number,
            game=told,
        )
    else:
        label = Text("Rematch")
        prompt = Text(
            "Game #{number} was reported differently: {game}. Is yours a rematch, or do you dispute that one?",
            number=number,
            game=told,
        )
    options = [(label, another)]
    if game_views.side_of_user(game, actor.user, enrolment.players) is not None:
        options.append((Text("Dispute"), replace(reported, twin=view.game.number, relation="dispute")))
    return await reported_games.ask(actor, store, prompt, options)


def _overlaps(new: Game, stored: Game) -> bool:
    """Whether one of the two may be a whole series, and the other one of its games."""
    if not stored.series or stored.status is Status.VOID:
        return False
    if new.series:
        return new.whole != stored.whole
    # Once its fixture is filled, a season's series arrives as a friendly.
    whole = is_whole_score(new.result, stored.best_of)
    return whole != stored.whole and new.result_in_order_of(stored) != stored.result


async def _is_earlier_game(actor: Actor, store: Store, twin: Twin, game: Game, series: Series) -> bool:
    """While a series goes on, whoever has reported or confirmed a game means the next one."""
    if not series.goes_on:
        return False
    if twin.game.whole or game.whole:
        return not (twin.game.whole and game.whole and twin.agrees)
    report = await store.reports.get(twin.game.number)
    if report is None:
        return False
    log = await store.log.page(twin.game.number, -1, 0)
    confirmers = {entry.actor for entry in log if entry.action is Action.CONFIRM}
    if actor.user == report.reporter:
        return bool(confirmers) or not twin.agrees or actor.time - report.reported_at > SENT_TWICE_SECONDS
    return actor.user in (report.echoed_by, *confirmers)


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


async def _echo(
    actor: Actor, store: Store, twin: Twin, view: GameView, another: ReportedGame, label: Text
) -> Question:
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
    question = await reported_games.ask(actor, store, prompt, [(label, another)])
    return replace(question, about=await game_views.view(store, number))
