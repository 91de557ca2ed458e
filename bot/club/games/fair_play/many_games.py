"""Voids the games of a player, a pair or an alert in one step, and brings exactly those back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.games import confirmations, corrections, game_views, season_effects
from bot.club.games.fair_play import boosting_alerts
from bot.club.games.same_game import meeting_of
from bot.club.games.series import restored
from bot.club.words.wording import describe_game
from bot.locales import Joined, Layout, Plural, Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Game, Status
from bot.model.log import Action
from bot.model.rules import rules_at
from bot.ratings.registry import check_sides
from bot.results import parse_day
from bot.store import Store

MOST_GAMES = 1000
MOST_WARNINGS = 5


@dataclass(frozen=True, slots=True)
class Selection:
    player: int
    opponent: int | None = None
    since: date | None = None
    league: int | None = None

    async def games(self, store: Store) -> Iterable[Game]:
        first = position.day_start(self.since) if self.since else 0
        games = await store.games.packed_of_player(self.player, self.league, first)
        if self.opponent is None:
            return games
        return (one for one in games if one.side_of(self.opponent) not in (None, one.side_of(self.player)))

    async def in_words(self, store: Store) -> Text:
        name = (await lookup.player_by_id(store, self.player)).name
        other = None if self.opponent is None else (await lookup.player_by_id(store, self.opponent)).name
        return Joined(
            " · ",
            Text("Games of {name} against {other}", name=name, other=other)
            if other
            else Text("Games of {name}", name=name),
            Text("from {day}", day=self.since) if self.since else None,
            (await lookup.league_by_id(store, self.league)).name if self.league else None,
        )


async def select(
    actor: Actor, player: str, opponent: str | None, since: str | None, league: str | None
) -> Selection:
    actor.require_organiser()
    async with actor.read() as store:
        one = await lookup.player(actor, store, player, former=True)
        other = await lookup.player(actor, store, opponent, former=True) if opponent else None
        chosen = await lookup.league(actor, store, league) if league else None
    if other and other.id == one.id:
        raise UserError("`player` and `opponent` are the same. Leave `opponent` out for all their games.")
    return Selection(
        one.id,
        other.id if other else None,
        parse_day(since, actor.today) if since else None,
        chosen.id if chosen else None,
    )


async def _edits(store: Store, old: Sequence[Game], new: Sequence[Game]) -> list[Edit]:
    return [
        Edit(
            await lookup.league_by_id(store, league),
            [game for game in old if game.league == league],
            [game for game in new if game.league == league],
        )
        for league in sorted({game.league for game in old})
    ]


async def _lines(store: Store, games: Sequence[Game]) -> list[Text]:
    names = await store.players.names({player for game in games for player in game.players})
    return [
        Joined(" · ", Layout("`#{n}` {game}", n=game.number, game=describe_game(game, names)), game.day)
        for game in games
    ]


async def _log(actor: Actor, store: Store, action: Action, reason: str | None, games: Sequence[Game]) -> None:
    for game in games:
        said = game_views.logged(game)
        await actor.log(store, action, reason, game=game.number, league=game.league, before=said, after=said)


async def _voiding(
    actor: Actor, store: Store, among: Iterable[Game], which: Text, reason: str | None, public: bool
) -> Change:
    standing = (game for game in among if game.status in (Status.COUNTED, Status.PENDING))
    games = list(islice(standing, MOST_GAMES + 1))
    if not games:
        raise UserError("{games}: none counts or waits, so there is nothing to void.", games=which)
    if len(games) > MOST_GAMES:
        raise UserError(
            "That is more than {limit} games. Void the later ones first, with `since`.", limit=MOST_GAMES
        )
    await game_views.require_judge_of_all(actor, store, games)
    numbers = [game.number for game in games]
    reports = (await store.reports.some(numbers)).values()
    notes: list[Text] = []
    if waiting := sum(game.status is Status.PENDING for game in games):
        notes.append(Plural("{n} of them isn't confirmed yet.", "{n} of them aren't confirmed yet.", waiting))
    if disputed := sum(report.dispute is not None for report in reports):
        notes.append(Plural("This ends {n} dispute.", "This ends {n} disputes.", disputed))
    if fixtures := sum(
        [await store.seasons.fixture_of(one.number) is not None for one in games if one.round]
    ):
        notes.append(
            Plural(
                "{n} of them belongs to a season, whose table changes.",
                "{n} of them belong to a season, whose table changes.",
                fixtures,
            )
        )
    void = [game._replace(status=Status.VOID) for game in games]
    notes += await season_effects.notes(actor, store, games, void)

    async def then(store: Store) -> None:
        await store.voided_together.add(games)
        for report in reports:
            await store.reports.save(corrections.closed(report))
            await store.jobs.cancel(*confirmations.deadlines(report.game))
        await _log(actor, store, Action.VOID, reason, games)

    said = [which, *corrections.reason_line(reason)]
    way_back = Text("`/game restore` with `player` brings them back.")
    return Change(
        Wording(
            Plural("Void {n} game?", "Void {n} games?", len(games)),
            Plural("{n} game is void", "{n} games are void", len(games)),
            [*said, *notes, way_back, *await _lines(store, games)],
            summary=said,
            public=public,
        ),
        await _edits(store, games, void),
        then=then,
    )


class VoidMany(Proposal, name="VoidMany"):
    selection: Selection
    reason: str | None = None

    async def prepare(self, actor: Actor, store: Store) -> Change:
        games, which = await self.selection.games(store), await self.selection.in_words(store)
        return await _voiding(actor, store, games, which, self.reason, public=True)


class VoidAlerted(Proposal, name="VoidAlerted"):
    """Voids the games of a boosting alert. That isn't announced, since it would accuse the players."""

    alert: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        view = await boosting_alerts.load(store, self.alert)
        name, other = (
            Joined(", ", *(view.players[one].name for one in side))
            for side in (view.alert.winners, view.alert.feeders)
        )
        which = Text("Games of {name} against {other}", name=name, other=other)
        return await _voiding(actor, store, view.games, which, None, public=False)


async def _repeat_warnings(actor: Actor, store: Store, player: int, games: Sequence[Game]) -> list[Text]:
    """Warn of the games that may have been reported again since they were voided together."""
    last = max(game.number for game in games)
    met_since = {meeting_of(one) for one in games}.intersection(
        meeting_of(one)
        for one in await store.games.packed_of_player(player)
        if one.number > last and one.status in (Status.COUNTED, Status.PENDING)
    )
    # One game stands for all that are like it, so that a long streak gives one warning.
    doubtful = {(meeting_of(one), one.result, one.day): one for one in games if meeting_of(one) in met_since}
    names = await store.players.names({one for game in doubtful.values() for one in game.players})
    lines: list[Text] = []
    for game in reversed(doubtful.values()):
        warnings = await corrections.repeat_warnings(actor, store, game, names, last)
        lines += [Layout("`#{n}` {game}", n=game.number, game=warning) for warning in warnings]
        if len(lines) >= MOST_WARNINGS:
            break
    return lines


class RestoreMany(Proposal, name="RestoreMany"):
    """Takes back one voiding of many games, as far as the selection reaches. Each game becomes what it was."""

    selection: Selection
    reason: str | None = None
    batch: int | None = None
    """Which voiding, if not the latest."""
    another_series: bool = False

    async def prepare(self, actor: Actor, store: Store) -> Change:
        which, voided = await self.selection.in_words(store), await store.voided_together.all()
        void = [game for game in await self.selection.games(store) if game.status is Status.VOID]
        sizes = Counter(voided[game.number].batch for game in void if game.number in voided)
        batch = self.batch or max(sizes, default=0)
        old = [game for game in void if game.number in voided and voided[game.number].batch == batch]
        if not old:
            raise UserError(
                "{games}: none was voided together with others. For a single game, give `game`.", games=which
            )
        await game_views.require_judge_of_all(actor, store, old)
        new = [game._replace(status=voided[game.number].was) for game in old]
        edits = await _edits(store, old, new)
        corrections.require_unmerged(await store.players.some({one for game in new for one in game.players}))
        for edit in edits:
            for game in edit.new:
                check_sides(rules_at(edit.league.rulebook, game.position), game.sides)
        waiting = [game for game in new if game.status is Status.PENDING]
        notes: list[Text] = []
        if waiting:
            count = len(waiting)
            notes.append(
                Plural("{n} of them isn't confirmed yet.", "{n} of them aren't confirmed yet.", count)
            )
        if others := len(void) - len(old):
            notes.append(
                Plural(
                    "{n} game that was voided at another time stays void.",
                    "{n} games that were voided at another time stay void.",
                    others,
                )
            )
        doubt, filled = await restored.doubt(store, new), await corrections.refilled(store, new)
        asks = doubt is not None and not self.another_series
        answers = [(corrections.ANOTHER_SERIES, replace(self, another_series=True))] if asks else []
        notes += await season_effects.notes(actor, store, old, new, filled)
        if doubt is None:
            notes += await _repeat_warnings(actor, store, self.selection.player, new)

        async def then(store: Store) -> None:
            for game in waiting:
                view = await game_views.load(store, game.number)
                await confirmations.await_answer(actor, store, view.league, view.report)
            await _log(actor, store, Action.RESTORE, self.reason, new)

        said = [which, *corrections.reason_line(self.reason)]
        offers = [
            (
                Plural("Other voiding: {n} game", "Other voiding: {n} games", size),
                replace(self, batch=other, another_series=False),
            )
            for other, size in sorted(sizes.items(), reverse=True)
            if other != batch
        ]
        return Change(
            Wording(
                Plural("Restore {n} game?", "Restore {n} games?", len(new)),
                Plural("{n} game is restored", "{n} games are restored", len(new)),
                [*said, *notes, *await _lines(store, new)],
                summary=said,
            ),
            edits,
            first=corrections.refilling(filled),
            then=then,
            offers=[*answers, *offers][:3],
            obstacle=doubt if asks else None,
        )
