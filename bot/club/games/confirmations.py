"""What happens to a report after it is made: confirm, withdraw, dispute, or silence."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.core import drafts, heavy, ledger, periods
from bot.club.core.actor import MAX_REASON, Actor
from bot.club.core.ledger import Edit
from bot.club.games import game_views, limits
from bot.club.games.fair_play import boosting_alerts, screenshots
from bot.club.games.game_views import GameView
from bot.club.views import boards
from bot.club.words.wording import describe_game
from bot.locales import Text, speaking
from bot.model.errors import NotAllowed, UserError, excerpt
from bot.model.game import Game, Status
from bot.model.league import Confirmation, League
from bot.model.log import Action
from bot.model.report import Referral, Report
from bot.model.stored import jobs
from bot.model.stored.job import Work
from bot.store import Store

REMIND_AFTER = 24 * 3600
REFER_AFTER = 3 * 24 * 3600


def deadlines(game: int) -> tuple[Work, ...]:
    """The work that waits while a report is open."""
    return jobs.RemindOfReport(game), jobs.EndSilence(game), jobs.AlertAboutGame(game)


async def await_answer(actor: Actor, store: Store, league: League, report: Report) -> None:
    """Set the deadlines of a report that doesn't count yet."""
    if report.referral is not None:
        if await limits.worth_an_alert(store, report):
            await store.jobs.schedule(jobs.AlertAboutGame(report.game), actor.time)
        return
    await store.jobs.schedule(jobs.RemindOfReport(report.game), actor.time + REMIND_AFTER)
    await store.jobs.schedule(jobs.EndSilence(report.game), actor.time + _patience(league))


def _patience(league: League) -> int:
    automatic = league.policy.confirmation is Confirmation.AUTOMATIC
    return league.policy.confirm_hours * 3600 if automatic else REFER_AFTER


async def count(actor: Actor, store: Store, league: League, game: Game, report: Report) -> None:
    """Rate the game, and keep its rank moves for the card."""
    listing = boards.listing(league, actor.today)
    before = await store.ratings.ranks(listing, game.players)
    await ledger.change(actor, store, Edit(league, new=[game._replace(status=Status.COUNTED)]))
    after = await store.ratings.ranks(listing, game.players)
    ranks = tuple((player, before.get(player), rank) for player, rank in after.items())
    await store.reports.save(replace(report, ranks=ranks))
    await boosting_alerts.watch(actor, store, league, game)


async def accept(actor: Actor, store: Store, view: GameView) -> None:
    await count(actor, store, view.league, view.game, view.report)
    await settled(actor, store, view)


async def settled(actor: Actor, store: Store, view: GameView, action: Action = Action.CONFIRM) -> None:
    await store.jobs.cancel(*deadlines(view.game.number))
    await actor.log(store, action, game=view.game.number, league=view.league.id)


async def _is_rated_already(actor: Actor, store: Store, view: GameView) -> bool:
    """Whether the game's period has ended. From then on, only an organiser changes its list."""
    return await periods.is_closed(store, view.league, view.game, actor)


async def refer(actor: Actor, store: Store, view: GameView, why: Referral) -> None:
    """Hand a waiting report over to the organisers."""
    await store.reports.save(report := replace(view.report, referral=why))
    await store.jobs.cancel(*deadlines(report.game))
    await await_answer(actor, store, view.league, report)


async def accept_unless_late(actor: Actor, store: Store, view: GameView) -> None:
    """Take the word of the other side, of a site, or of silence."""
    if await _is_rated_already(actor, store, view):
        await refer(actor, store, view, Referral.LATE)
    else:
        await accept(actor, store, view)


async def agreement_counts(actor: Actor, store: Store, view: GameView) -> bool:
    """Whether a waiting game counts if the actor reports or lists the same."""
    if view.game.status is not Status.PENDING or view.report.dispute is not None:
        return False
    if actor.organiser and game_views.side_of_user(view.game, actor.user, view.players) is None:
        return view.report.referral is not Referral.CHEAT
    return may_confirm(actor, view) and not await _is_rated_already(actor, store, view)


async def reopen(actor: Actor, store: Store, number: int) -> None:
    """The report that confirmed this game was about another one, so nobody has confirmed this."""
    view = await game_views.load(store, number)
    game, report = view.game, view.report
    untouched = report.echoed_by == actor.user and not report.ruled and not report.dispute
    if game.status is not Status.COUNTED or not untouched:
        return
    if not actor.organiser and await _is_rated_already(actor, store, view):
        raise UserError(
            "Game #{number} is on a published list by now. Report your game again, and dispute that one if it is "
            "wrong.",
            number=number,
        )
    await ledger.change(actor, store, Edit(view.league, [game], [game._replace(status=Status.PENDING)]))
    await store.reports.save(report := replace(report, ranks=(), echoed_by=None))
    await store.screenshots.take_back(number, actor.user)
    await await_answer(actor, store, view.league, report)
    await actor.log(store, Action.REOPEN, game=number, league=game.league)


def _require_pending(game: Game) -> None:
    if game.status is Status.COUNTED:
        raise UserError("Game #{number} already counts. There is nothing more to do.", number=game.number)
    if game.status is Status.VOID:
        raise UserError(
            "An organiser voided game #{number}. Talk to them if you disagree.", number=game.number
        )
    if game.status is not Status.PENDING:
        raise UserError(
            "Game #{number} was taken back. Report it again if it was played.", number=game.number
        )


async def _require_uncorrected(store: Store, game: Game) -> None:
    mention = await store.mentions.that_corrected(game.number) if game.status is Status.WITHDRAWN else None
    if mention and mention.game:
        raise UserError(
            "This report was corrected meanwhile, so you confirmed nothing. Look at its card again: it is game "
            "#{number} now.",
            number=mention.game,
        )


def waits_for_players(view: GameView) -> bool:
    return view.report.referral in (None, Referral.UNANSWERED) and view.report.dispute is None


def may_confirm(actor: Actor, view: GameView) -> bool:
    return waits_for_players(view) and actor.user in view.confirmers


@heavy.when_large
async def confirm(actor: Actor, number: int) -> GameView:
    async with actor.write() as store:
        view = await game_views.load(store, number)
        await _require_uncorrected(store, view.game)
        _require_pending(view.game)
        if view.report.dispute is not None and view.report.disputer == actor.user:
            raise UserError("You disputed game #{number}. Press “Take dispute back” first.", number=number)
        if view.report.dispute is not None:
            raise UserError("Game #{number} is disputed. An organiser will decide.", number=number)
        await _confirm(actor, store, view)
    return await game_views.show(actor, number)


async def _confirm(actor: Actor, store: Store, view: GameView) -> None:
    if not may_confirm(actor, view):
        await _require_right_to_decide(actor, store, view)
    # An organiser who is the other side may change a published list like any other.
    await (accept if actor.organiser else accept_unless_late)(actor, store, view)


async def _require_right_to_decide(actor: Actor, store: Store, view: GameView) -> None:
    referred = view.report.referral is not None
    played = game_views.side_of_user(view.game, actor.user, view.players) is not None
    # Even the club's only organiser waits for their opponent, until the report is referred.
    if actor.organiser and (referred or not played):
        await game_views.require_judge(actor, store, view.game, view.players)
    elif view.report.referral not in (None, Referral.UNANSWERED):
        raise NotAllowed("This report needs an organiser. They have been told.")
    else:
        names = view.awaited
        if actor.user == view.report.reporter:
            raise NotAllowed("You can't confirm your own report. It waits for {names}.", names=names)
        raise NotAllowed("This report isn't yours to confirm. It waits for {names}.", names=names)


@heavy.when_large
async def confirm_many(actor: Actor, numbers: Sequence[int]) -> int:
    """Confirm those of the games that still wait and that this organiser may decide."""
    actor.require_organiser()
    confirmed = 0
    async with actor.write() as store:
        for game in await store.games.some(numbers):
            view = await game_views.load(store, game.number)
            if view.game.status is Status.PENDING and view.report.dispute is None:
                try:
                    await _confirm(actor, store, view)
                except NotAllowed:
                    continue
                confirmed += 1
    return confirmed


@heavy.when_large
async def withdraw(actor: Actor, number: int) -> GameView:
    """Take back one's own report: before it is confirmed, or just after it counted by itself."""
    async with actor.write() as store:
        await take_back(actor, store, await game_views.load(store, number))
    return await game_views.show(actor, number)


async def take_back(actor: Actor, store: Store, view: GameView) -> None:
    game, report = view.game, view.report
    if actor.user != report.reporter:
        raise NotAllowed("Only the reporter can take a report back. If it is wrong, press Dispute.")
    if report.referral is Referral.CHEAT:
        raise NotAllowed("This report needs an organiser. They have been told.")
    if game.status is not Status.COUNTED:
        _require_pending(game)
    elif actor.time > (report.undo_until or 0) or (
        not actor.organiser and await _is_rated_already(actor, store, view)
    ):
        raise UserError("It is too late to take this back. Press Dispute, or ask an organiser to void it.")
    await ledger.change(actor, store, Edit(view.league, [game], [game._replace(status=Status.WITHDRAWN)]))
    await store.reports.save(replace(report, dispute=None, undo_until=None))
    for key in (await store.imports.sites([game.number])).values():
        await store.imports.release(key)
    await settled(actor, store, view, Action.WITHDRAW)


def check_dispute(actor: Actor, view: GameView) -> None:
    number = view.game.number
    if view.game.status is not Status.COUNTED:
        _require_pending(view.game)
    if game_views.side_of_user(view.game, actor.user, view.players) is None:
        raise NotAllowed("Only those who played can dispute a game. Tell an organiser if it looks wrong.")
    if view.report.dispute is not None:
        raise UserError("Game #{number} is disputed. An organiser will decide.", number=number)
    if view.report.ruled:
        raise UserError(
            "An organiser has ruled on game #{number}. Talk to them if you disagree.", number=number
        )


async def before_dispute(actor: Actor, number: int) -> None:
    async with actor.read() as store:
        check_dispute(actor, view := await game_views.load(store, number))
        await limits.check_dispute(actor, store, view)


async def open_dispute(
    actor: Actor, store: Store, view: GameView, reason: str | Text, counter: Game | None = None
) -> None:
    check_dispute(actor, view)
    await limits.check_dispute(actor, store, view)
    await refer_dispute(actor, store, view, reason, counter)


async def refer_dispute(
    actor: Actor, store: Store, view: GameView, reason: str | Text, counter: Game | None = None
) -> None:
    """`counter` is the game as the dispute has it. It is stored by its players' ids, not in words."""
    number = view.game.number
    with speaking(actor.club.language):
        reason = excerpt(str(reason), MAX_REASON)
    result = counter.result_in_order_of(view.game) if counter else None
    await store.reports.save(replace(view.report, disputer=actor.user, dispute=reason, counter=result))
    await store.jobs.cancel(*deadlines(number))
    await store.jobs.schedule(jobs.AlertAboutGame(number), actor.time)
    said = game_views.logged(counter) if counter else None
    await actor.log(store, Action.DISPUTE, reason, game=number, league=view.league.id, after=said)


async def dispute(actor: Actor, number: int, reason: str) -> GameView:
    async with actor.write() as store:
        await open_dispute(actor, store, await game_views.load(store, number), reason)
        await screenshots.keep(actor, store, number, actor.proof.picture, of_dispute=True)
    return await game_views.show(actor, number)


async def retract_dispute(actor: Actor, number: int) -> GameView:
    """Take one's own dispute back. The game then stands or waits as it did before."""
    async with actor.write() as store:
        view = await game_views.load(store, number)
        played = game_views.side_of_user(view.game, actor.user, view.players) is not None
        if not played or (view.report.dispute is not None and view.report.disputer != actor.user):
            raise NotAllowed("Only the player who disputed a game can take that back.")
        require_dispute(view)
        await limits.check_retraction(actor, store)
        await store.reports.save(report := replace(view.report, disputer=None, dispute=None, counter=None))
        await store.jobs.cancel(*deadlines(number))
        if view.game.status is Status.PENDING:
            await await_answer(actor, store, view.league, report)
        await actor.log(store, Action.DISPUTE, game=number, league=view.league.id, after=limits.RETRACTED)
    return await game_views.show(actor, number)


def require_dispute(view: GameView) -> None:
    if view.report.dispute is None:
        raise UserError(
            "Game #{number} has no open dispute. There is nothing more to do.", number=view.game.number
        )


async def _settles_itself(store: Store, game: int) -> bool:
    """Whether the game fills a fixture of a season in which an unanswered report counts."""
    fixture = await store.seasons.fixture_of(game)
    season = await store.seasons.get(fixture.season) if fixture else None
    return season is not None and season.rules.settle


@heavy.when_large
async def after_silence(actor: Actor, number: int) -> None:
    """A deadline passed: the league's present rule says whether the report counts or is referred."""
    async with actor.write() as store:
        view = await game_views.load(store, number)
        if view.game.status is not Status.PENDING or view.report.dispute is not None or view.report.referral:
            return
        due = view.report.reported_at + _patience(view.league)
        if actor.time < due:
            await store.jobs.schedule(jobs.EndSilence(number), due)
        elif view.league.policy.confirmation is Confirmation.AUTOMATIC or await _settles_itself(
            store, number
        ):
            await accept_unless_late(actor, store, view)
        else:
            await refer(actor, store, view, Referral.UNANSWERED)


async def waiting(actor: Actor) -> list[tuple[Game, Report, Text]]:
    """The organisers' list: disputes first, then what was referred to them, then the rest."""
    actor.require_organiser()
    async with actor.read() as store:
        open_games = await store.games.open()
        reports = await store.reports.some(game.number for game in open_games)
        names = await store.players.names({player for game in open_games for player in game.players})
    rows = [(game, reports[game.number], describe_game(game, names)) for game in open_games]
    return sorted(rows, key=lambda row: (row[1].dispute is None, row[1].referral is None))


class ShownGames(drafts.Draft, name="games"):
    numbers: tuple[int, ...]


async def keep_numbers(actor: Actor, numbers: Sequence[int]) -> int:
    """Remember which games a list showed, so that its button confirms no later one."""
    async with actor.write() as store:
        return await drafts.keep(actor, store, [ShownGames(tuple(numbers))])


async def kept_numbers(actor: Actor, draft: int) -> list[int]:
    actor.require_organiser()
    async with actor.read() as store:
        return list((await drafts.fetch(actor, store, draft, ShownGames)).draft.numbers)
