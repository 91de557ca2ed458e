"""Pairing a round and publishing it. A published round is stored, and is never paired again."""

import asyncio
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.club.core import heavy, previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Facts, Preview, Proposal, Wording
from bot.club.leagues import live_updates
from bot.club.seasons import starting
from bot.club.seasons.rounds import (
    days_later,
    decisive,
    pairing_legend,
    pairing_lines,
    posts,
    published_words,
    rounds_left,
    settled_by_withdrawal,
    watch_deadline,
)
from bot.club.seasons.stages import check_in, playoffs
from bot.club.seasons.teams import line_ups
from bot.club.seasons.unattended.no_shows import settled_by_absence
from bot.club.views import season_lookup, season_state
from bot.club.views.season_state import SeasonState
from bot.club.words.wording import first_few
from bot.locales import Joined, Moment, Strong, Text
from bot.model.errors import UserError
from bot.model.log import Action
from bot.model.seasons.season import Division, Fixture, Phase, Tie, Wish
from bot.model.seconds import DAY
from bot.model.stored import jobs
from bot.seasons import pairing
from bot.seasons.formats.protocol import NoLegalPairing, OpenTies
from bot.store import Store, effort
from bot.store.tables.followers import Follower

_ALL_AWAY = Text("Everybody is away or left out, so this round has no games.")


@dataclass(frozen=True)
class NoNextRound(Facts):
    """The season has no further round, so the preview offers to close it."""

    season: int


class NextRound(Proposal, name="NextRound"):
    season: int
    round: int
    days: int | None = None
    """The days until the deadline, if not the season's usual."""
    swaps: tuple[tuple[int, int], ...] = ()
    """The pairs of entrants whom the organiser has exchanged."""
    despite_open: bool = False
    """Open games are paired as if they were drawn."""
    relaxed: tuple[int, ...] = ()
    """The divisions that are paired by relaxed rules."""
    end: tuple[int, ...] = ()
    """The divisions that end here, because they can't be paired."""
    on_schedule: bool = False
    """The bot publishes the round by itself."""
    everybody: bool = False
    """A cup starts with those too who haven't checked in."""

    async def load(self, store: Store) -> SeasonState:
        """The season, seeded if this is its first round."""
        state = await season_state.load(store, self.season)
        season_state.require(state, Phase.ENTRY, Phase.RUNNING)
        if state.season.rules.cup_minutes and state.season.round:
            raise UserError(
                "A one-evening cup has no rounds to publish. Each tie opens as soon as both its sides are known."
            )
        if state.is_ladder:
            raise UserError(
                "{season} is a ladder, so it has no rounds. After `/season start`, its entrants challenge each other.",
                season=state.season.name,
            )
        if state.season.round + 1 != self.round:
            raise UserError(
                "{round}: the pairings are published already. `/season round` pairs the next round.",
                round=state.words.round_name(self.round),
            )
        if state.season.phase is Phase.RUNNING:
            ended = replace(state.season, ended=(*state.season.ended, *self.end))
            return await asyncio.to_thread(playoffs.drawn_if_due, replace(state, season=ended))
        return await starting.seeded(store, await self.field(store, state))

    async def field(self, store: Store, state: SeasonState) -> SeasonState:
        """The season with the entrants that it starts with."""
        return state if self.everybody else check_in.without_missing(state)

    async def prepare(self, actor: Actor, store: Store) -> Change:
        if self.round == 1 and not self.everybody:
            state = await season_state.load(store, self.season)
            if state.season.phase is Phase.ENTRY and check_in.missing(state):
                return await self._without_missing(actor, store, state)
        return await self.round_in(actor, store, await self.load(store))

    async def _without_missing(self, actor: Actor, store: Store, state: SeasonState) -> Change:
        """The start of a cup that leaves out those who haven't checked in."""
        missing = check_in.missing(state)
        line = Text(
            "Not checked in, and left out: {names}", names=first_few(list(map(state.name, missing)), 60)
        )
        offers = [(Text("Start with everybody"), replace(self, everybody=True))]
        if len(state.entrants) - len(missing) < 2 * len(state.divisions):
            question = Text("Start {season}?", season=state.season.name)
            obstacle = Text("Too few have checked in. Wait for more, or start with everybody.")
            return Change(Wording(question, question, [line]), offers=offers, obstacle=obstacle)
        change = await self.round_in(actor, store, await self.load(store))

        async def start(store: Store) -> None:
            for entrant in missing:
                await store.seasons.drop_entrant(entrant)
            if change.then:
                await change.then(store)

        wording = change.wording
        wording = replace(wording, details=[line, *wording.details], summary=[line, *(wording.summary or ())])
        return replace(change, wording=wording, offers=offers, then=start)

    async def round_in(self, actor: Actor, store: Store, state: SeasonState) -> Change:
        season = state.season
        question = Text("{round}: publish the pairings?", round=state.words.round_title(self.round))
        if season.rules.cup_minutes:
            question = Text("Start {season}?", season=season.name)
        divisions = rounds_left(state)
        if divisions and (stopped := self._waiting_for_results(state, divisions, question)):
            return stopped
        ties: dict[int, list[Tie]] = {}
        swapped = 0
        for number in divisions:
            try:
                ties[number], made = await self.pair(state, number)
                swapped += made
            except NoLegalPairing as error:
                return self._no_pairing(state, number, question, error)
        all_away = not any(ties.values()) and any(self._all_away(state, number) for number in divisions)
        ready = {n: state.format_in(self.round).ready(state.division(n)) for n in divisions}
        later = [tie for found in ready.values() for tie in found if tie.round > self.round]
        if later and not any(tie.second for found in ties.values() for tie in found):
            # A round of a bracket may have only byes, or nobody, while others play on.
            last = max(tie.round for tie in later)
            following = min((tie.round for tie in later if tie.second), default=last)
            return await replace(self, round=following).round_in(actor, store, state)
        if not any(ties.values()) and not all_away:
            over = Text("{season} has no round left to play.", season=season.name)
            return Change(Wording(question, question), obstacle=over, facts=NoNextRound(season.id))
        deadline = self._deadline(actor, state)
        for number, found in ready.items():
            ties[number][:0] = [tie for tie in found if season.round < tie.round < self.round]
        new = self._fixtures(state, ties, deadline, await store.last_id("fixtures"), actor.time)
        fixtures = [one for one in new if one.round == self.round]
        paired = replace(state, fixtures=[*state.fixtures, *new])
        qualified = playoffs.draw_lines(state)
        due = Text("Deadline: {when}", when=Moment(deadline))
        details = [
            # A cup's deadline moves with the clock, which would outdate the preview.
            *([] if season.rules.cup_minutes else [due]),
            *await self._unanswered_byes(store, state),
            *(starting.field_lines(state) if self.round == 1 else []),
            *qualified,
            *(
                [Joined("", "\n", Strong(state.words.round_name(self.round)))]
                if self.round == 1 or qualified
                else []
            ),
            *([_ALL_AWAY] if all_away else pairing_lines(paired, fixtures)),
            *([] if all_away else pairing_legend(paired, fixtures)),
        ]
        if swapped < len(self.swaps):
            details.insert(1, Text("The field has changed, so a swap no longer fits and is left out."))
        done = published_words(state, self.round)
        return Change(
            Wording(question, done, details, summary=[due], public=False),
            then=partial(self._publish, actor, state, new, deadline),
        )

    def _all_away(self, state: SeasonState, number: int) -> bool:
        """Whether a division without ties still has entrants for later rounds, who only sit this one out."""
        division = state.division(number, self.round)
        away = [one for one in division.entrants if one.id in division.absent and not one.withdrawn]
        return state.format_in(self.round).grants_byes and len(away) > 1

    async def _unanswered_byes(self, store: Store, state: SeasonState) -> list[Text]:
        return [
            Text(
                "{name} has asked for a bye in this round. That lapses, unless you grant it first with `/season overdue`.",
                name=state.name(request.entrant),
            )
            for request in await store.seasons.requests(self.season)
            if (request.wish, request.round) == (Wish.BYE, self.round)
            and not state.entrants[request.entrant].withdrawn
        ]

    async def _publish(
        self, actor: Actor, state: SeasonState, fixtures: Sequence[Fixture], deadline: int, store: Store
    ) -> None:
        season = state.season
        await store.next_id("fixtures", len(fixtures))
        await store.seasons.save_entrants(*state.entrants.values())
        await store.seasons.save_fixtures(*fixtures)
        await store.seasons.save(replace(season, phase=Phase.RUNNING, round=self.round, deadline=deadline))
        # The byes of skipped rounds are stored, but not posted.
        own = [one for one in fixtures if one.round == self.round]
        for post in posts(state, own) if own else []:
            batch = [fixture.id for fixture in post]
            await store.jobs.schedule(jobs.PostPairings(season.id, batch[0], tuple(batch)), actor.time)
        await watch_deadline(actor, store, season.id, deadline)
        if self.round == 1:
            await live_updates.follow(
                actor, store, Follower(jobs.AdvanceSeason(season.id), season.league, None)
            )
        await actor.log(
            store, Action.ROUND, league=season.league, after={"season": season.id, "round": self.round}
        )

    def _waiting_for_results(
        self, state: SeasonState, divisions: Sequence[int], question: Text
    ) -> Change | None:
        """The refusal to pair while games that decide the pairings are open, or None if nothing is in the way."""
        open_ties = state.format_in(self.round).open_ties
        waiting = decisive(state, divisions)
        if not waiting or open_ties is OpenTies.IGNORED or self.despite_open:
            return None
        offers = []
        if open_ties is OpenTies.MAY_COUNT_AS_DRAWS:
            offers.append((Text("Pair them as draws"), replace(self, despite_open=True)))
        obstacle = Text(
            "These games decide the next pairings. Wait for them, or settle them with `/season forfeit`."
        )
        return Change(
            Wording(question, question, [Strong(Text("Still open")), *map(state.words.fixture, waiting)]),
            offers=offers,
            obstacle=obstacle,
        )

    async def pair(self, state: SeasonState, number: int) -> tuple[list[Tie], int]:
        """A division's ties, and how many swaps they contain. The field may have changed since a swap."""
        division = state.division(number, self.round)
        # A Swiss weighs every pair of entrants, and each takes about as long as reading a row.
        effort.spend(math.comb(len(division.entrants), 2))
        return await asyncio.to_thread(self._pair, division, number)

    def _pair(self, division: Division, number: int) -> tuple[list[Tie], int]:
        ties, made = pairing.next_round(division, self.round, relaxed=number in self.relaxed), 0
        for one, two in self.swaps:
            if {one, two} <= {entrant.id for entrant in division.entrants}:
                with suppress(UserError):
                    ties, made = pairing.swap(division, ties, one, two), made + 1
        return ties, made

    def _no_pairing(self, state: SeasonState, number: int, question: Text, error: UserError) -> Change:
        """The refusal for a division that can't be paired, with the organiser's ways out."""
        offers = []
        if number not in self.relaxed:
            offers.append((Text("Relax the pairing rules"), replace(self, relaxed=(*self.relaxed, number))))
        if state.season.rules.divisions > 1:
            offers.append((Text("End this division here"), replace(self, end=(*self.end, number))))
        elif state.season.rules.playoffs:
            offers.append((Text("Go on to the playoffs"), replace(self, end=(number,))))
        where = [name] if (name := state.words.division_name(number)) else []
        return Change(
            Wording(question, question, where),
            offers=offers,
            obstacle=error.text,
            facts=NoNextRound(self.season),
        )

    def _deadline(self, actor: Actor, state: SeasonState) -> int:
        """Scheduled rounds keep their weekday, unless that would leave less than half the time."""
        fresh = days_later(actor, state, actor.time, self.days)
        if fresh <= actor.time:
            raise UserError("That deadline has passed already. Give more `days`.")
        if self.on_schedule and state.season.deadline is not None:
            planned = days_later(actor, state, state.season.deadline)
            if planned - actor.time >= state.season.rules.round_days * DAY / 2:
                return planned
        return fresh

    def _fixtures(
        self, state: SeasonState, ties: dict[int, list[Tie]], deadline: int, last: int, now: int
    ) -> list[Fixture]:
        fixtures: list[Fixture] = []
        for division, tie in ((division, tie) for division, round in ties.items() for tie in round):
            paired = Fixture.of(tie, last + len(fixtures) + 1, self.season, division, deadline, now)
            fixtures += [paired, *line_ups.boards_of(state, paired)]
        return [settled_by_absence(state, settled_by_withdrawal(state, fixture)) for fixture in fixtures]


@heavy.when_large
async def swap(actor: Actor, draft: int, first: str, second: str) -> Preview:
    wanted = await previews.waiting(actor, draft, NextRound)
    async with actor.read() as store:
        state = await wanted.load(store)
        one, two = [await season_lookup.entrant_named(actor, store, state, name) for name in (first, second)]
    if one == two or state.division_of(one) != state.division_of(two):
        raise UserError("Name two entrants of the same division.")
    # A preview leaves out a swap that doesn't fit, so a new one is refused here, with the reason.
    number = state.division_of(one)
    ties, _ = await wanted.pair(state, number)
    pairing.swap(state.division(number, wanted.round), ties, one, two)
    return await previews.propose(actor, replace(wanted, swaps=(*wanted.swaps, (one, two))), draft)
