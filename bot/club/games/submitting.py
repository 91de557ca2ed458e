"""Files one reported game, or asks what must be settled first. Every door for a single game ends here."""

from dataclasses import dataclass, replace

from bot.club.core import heavy, league_lists, lookup, member_names, recognition
from bot.club.core.actor import Actor, Proof
from bot.club.core.participants import Enrolment, members_in
from bot.club.games import (
    confirmations,
    double_reports,
    duplicate_games,
    filing,
    fixture_matching,
    game_views,
    limits,
    mentions,
    reported_games,
)
from bot.club.games.fair_play import screenshots
from bot.club.games.fixture_matching import Match
from bot.club.games.game_views import GameView
from bot.club.games.reported_games import Question, ReportedGame
from bot.club.games.series import finding, scores
from bot.club.games.series.scores import Doubt
from bot.locales import Text
from bot.model.game import Game
from bot.model.league import League
from bot.seasons.series import Series
from bot.store import Store


@dataclass(frozen=True, slots=True)
class Filed:
    view: GameView
    new: bool = True


@heavy.when_large
@member_names.searching
async def answer(actor: Actor, draft: int, index: int) -> Filed | Question:
    async with actor.write() as store:
        reported = await reported_games.chosen(actor, store, draft, index)
        if reported.relation == "another" and reported.twin is not None:
            await confirmations.reopen(actor, store, reported.twin)
            reported = reported.other_than([reported.twin])
        outcome = await submit(actor, store, reported, await _league_of(actor, store, reported))
    return await load_outcome(actor, outcome)


async def _league_of(actor: Actor, store: Store, reported: ReportedGame) -> League | None:
    if reported.league is None:
        return await lookup.league_to_play(actor, store, None)
    return await lookup.league_by_id(store, reported.league)


async def load_outcome(actor: Actor, outcome: tuple[int, bool] | Question) -> Filed | Question:
    if isinstance(outcome, Question):
        return outcome
    return Filed(await game_views.show(actor, outcome[0]), outcome[1])


async def submit(
    actor: Actor, store: Store, reported: ReportedGame, league: League | None
) -> tuple[int, bool] | Question:
    """File the game. Returns the game's number and whether it is new, or what must be asked first."""
    if reported.online is None or not reported.online.proved:
        await limits.require_not_suspended(actor, store)
    actor, reported = replace(actor, proof=Proof()), reported.with_proof(actor.proof)
    async with store.attempt() as undo:
        actor, reported = await mentions.begin_report(actor, store, reported)
        outcome = await _file(actor, store, reported, league)
        if actor.corrects and isinstance(outcome, Question) and outcome.about is None:
            # The question may be cancelled or overlooked, so the earlier wording stands until it is answered.
            options = await reported_games.options_of(actor, store, outcome)
            await undo()
            outcome = await reported_games.ask(actor, store, outcome.prompt, options)
    if not isinstance(outcome, Question):
        await screenshots.keep(actor, store, outcome[0], reported.file, reported.relation == "dispute")
    return outcome


async def _file(
    actor: Actor, store: Store, reported: ReportedGame, league: League | None
) -> tuple[int, bool] | Question:
    settled = await reported_games.with_names_settled(actor, store, reported)
    if isinstance(settled, Question):
        return settled
    reported = settled
    if league is None:
        await lookup.found_league(actor, store, league := await lookup.first_league(actor, store))
    lookup.require_open(league)
    enrolment = Enrolment(store)
    sides = await enrolment.sides(reported.lineup)
    await enrolment.recognise(actor, enrolment.to_confirm(actor, [sides]))
    filing.check_players(actor, enrolment.players)
    league = await league_lists.for_sides(store, league, sides)
    game = await filing.new_game(actor, store, league, await store.last_id("games") + 1, sides, reported)
    if reported.relation == "dispute" and reported.twin is not None:
        disputed = await game_views.load(store, reported.twin)
        read = _in_series(reported, game, Series(disputed.game.best_of), league, enrolment)
        if isinstance(read, Doubt):
            return await _ask(actor, store, reported, read)
        await enrolment.save(store, actor)
        # A newcomer is among the game's players only now that they are linked.
        disputed = await game_views.load(store, reported.twin)
        await confirmations.open_dispute(actor, store, disputed, Text("My result"), game)
        return reported.twin, False
    matches = (
        []
        if reported.fixture is not None
        else fixture_matching.open_for(await fixture_matching.running(store, league.id), sides)
    )
    # Until the reporter has said which fixture it was, the earliest is assumed.
    match = (
        await fixture_matching.find(store, reported.fixture)
        if reported.fixture
        else next(iter(matches), None)
    )
    series = await finding.ahead_of(store, league, game, match)
    read = _in_series(reported, game, series, league, enrolment)
    if isinstance(read, Doubt):
        return await (
            _ask_for_fixture(actor, store, reported, matches)
            if matches
            else _ask(actor, store, reported, read)
        )
    game = read
    if reported.online is None:
        question = await double_reports.meet(actor, store, reported, game, enrolment, bool(matches), series)
    else:
        await duplicate_games.require_new(store, reported.online.key)
        if reported.relation == "same" and reported.twin is not None:
            await duplicate_games.same_as(actor, store, reported.twin, game, reported.online)
            return reported.twin, False
        question = await duplicate_games.ask(actor, store, reported, game, enrolment.names)
    if question is not None:
        return question
    if matches:
        return await _ask_for_fixture(actor, store, reported, matches)
    if reported.fixture:
        game = (await fixture_matching.still_open(store, reported.fixture, sides)).filled_by(game)
        await store.seasons.attach(game.number, reported.fixture)
    await enrolment.save(store, actor)
    await store.next_id("games")
    await mentions.filed(actor, store, game.number)
    await recognition.note_game(store, game.number, members_in(reported.lineup))
    await filing.store_game(
        actor,
        store,
        await filing.played_here(actor, store, league),
        game,
        enrolment.players,
        actor.person is not None,
        reported.online,
        reported.note,
    )
    if reported.online is not None:
        await duplicate_games.remember(store, game.number, reported.online.key)
    return game.number, True


def _in_series(
    reported: ReportedGame, game: Game, series: Series, league: League, enrolment: Enrolment
) -> Game | Doubt:
    whole = False if reported.online else reported.whole
    return scores.read(
        game, series, league.policy.scoring, enrolment.names, whole, reported.fixture not in (None, 0)
    )


async def _ask(actor: Actor, store: Store, reported: ReportedGame, doubt: Doubt) -> Question:
    options = [(label, replace(reported, result=one.result, whole=one.whole)) for label, one in doubt.options]
    return await reported_games.ask(actor, store, doubt.prompt, options)


async def _ask_for_fixture(
    actor: Actor, store: Store, reported: ReportedGame, matches: list[Match]
) -> Question:
    options = [(match.label, replace(reported, fixture=match.fixture.id)) for match in matches[:4]]
    prompt = Text("These players have an open fixture. Was this that game, or a friendly?")
    return await reported_games.ask(
        actor, store, prompt, [*options, (Text("A friendly"), replace(reported, fixture=0))]
    )
