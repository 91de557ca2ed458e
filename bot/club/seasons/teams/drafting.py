"""Starting a season on boards with a draft of those who came alone, and naming its teams."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count

from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Facts, Preview, Write
from bot.club.seasons import entry
from bot.club.seasons.ladder.opening import OpenLadder
from bot.club.seasons.publishing import NextRound
from bot.club.seasons.teams import vacancies
from bot.club.views import season_lookup, season_state
from bot.club.views.season_state import SeasonState
from bot.club.words.wording import first_few
from bot.locales import Joined, Layout, Strong, Text, speaking
from bot.model.errors import NotAllowed, UserError
from bot.model.player import checked_name, name_key
from bot.model.seasons.season import Entrant, Offer, Phase
from bot.model.stored import jobs
from bot.ratings.system import shown
from bot.seasons import draft
from bot.store import Store

# Translators: These are names for teams. Keep the commas between them.
_NAMES = Text(
    "Badgers, Bears, Bison, Cobras, Cranes, Dolphins, Eagles, Falcons, Foxes, Hornets, Jaguars, Lions, "
    "Lynxes, Orcas, Otters, Owls, Panthers, Ravens, Sharks, Stags, Swans, Tigers, Vipers, Wolves"
)


@dataclass(frozen=True)
class TeamCounts(Facts):
    """How many teams the organiser can have drafted, and from how many players."""

    counts: range
    boards: int
    alone: int
    drafted: int


def _candidates(state: SeasonState) -> list[int]:
    return [
        one.id
        for one in state.roll.pool
        if state.roll.attendance_of(one.id).offer is Offer.ANY_TEAM and not (one.suspended or one.retired)
    ]


def _counts(state: SeasonState) -> range:
    """The numbers of teams that can be drafted, so that every division has two and none is too large."""
    rules, squads = state.season.rules, len(state.entrants)
    most = min(len(_candidates(state)) // rules.boards, entry.most_entrants(state) - squads)
    return range(max(2 * rules.divisions - squads, 0), most + 1)


def _too_few(state: SeasonState) -> UserError:
    rules = state.season.rules
    return UserError(
        "Too few have joined for {teams} teams on {boards} boards. Players still needed: {count}. "
        "Members press Join on the season's card, and `/season enter` adds anyone.",
        teams=2 * rules.divisions,
        boards=rules.boards,
        count=_counts(state).start * rules.boards - len(_candidates(state)),
    )


async def _free_names(store: Store, state: SeasonState) -> list[str]:
    club = await store.club.get()
    taken = set(map(name_key, state.names.values()))
    with speaking(club.language if club else "en"):
        numbered = (str(Text("Team {number}", number=number)) for number in count(1))
        names = (name for name in chain(str(_NAMES).split(", "), numbered) if name_key(name) not in taken)
        return [next(names) for _ in range(_counts(state).stop)]


class DraftAndStart(NextRound, name="DraftAndStart"):
    """The first round, together with the teams that are drafted for it."""

    teams: int | None = None
    """How many teams to draft, if not the usual number."""

    async def field(self, store: Store, state: SeasonState) -> SeasonState:
        counts, boards = _counts(state), state.season.rules.boards
        if not counts:
            raise _too_few(state)
        wanted = self.teams
        if wanted is None or wanted not in counts:
            sizes = [len(one.players) for one in state.entrants.values()]
            wanted = draft.usual_count(counts, boards, len(state.roll.pool), sizes)
        ratings = await vacancies.ratings(store, state)
        # A team holds the ids that were entered, so that undoing a merge gives the place back.
        rated = {state.roll.attendance_of(player).player: ratings[player] for player in _candidates(state)}
        squads = await asyncio.to_thread(draft.draft, rated, boards, wanted)
        ids = count(await store.last_id("entrants") + 1)
        teams = [
            Entrant(self.season, next(ids), squad, name)
            for squad, name in zip(squads, await _free_names(store, state), strict=False)
        ]
        return replace(state, entrants=state.entrants | {one.id: one for one in teams})

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state = await self.load(store)
        change, before = await self.round_in(actor, store, state), await season_state.load(store, self.season)
        drafted = [number for number in sorted(state.entrants) if number not in before.entrants]
        facts = TeamCounts(_counts(before), state.season.rules.boards, len(before.roll.pool), len(drafted))
        if change.then is None:
            return replace(change, facts=facts)
        lines = _lines(state, drafted, await vacancies.ratings(store, state))
        wording = replace(
            change.wording,
            question=Text("Start {season} with these teams?", season=state.season.name),
            details=[*lines, *change.wording.details],
        )
        return replace(
            change, wording=wording, then=partial(_save, actor, state, drafted, change.then), facts=facts
        )


def _lines(state: SeasonState, drafted: list[int], ratings: dict[int, float]) -> list[Text]:
    lines: list[Text] = []
    for number in (*drafted, *(one for one in sorted(state.entrants) if one not in drafted)):
        mean = Text("mean {rating}", rating=shown(state.entrants[number].rating))
        entered = None if number in drafted else Text("as entered")
        heading = Joined(" · ", Strong(Layout("{name}", name=state.name(number))), mean, entered)
        lines.append(Joined("\n", heading, Joined(", ", *(one.name for one in state.members([number])))))
    rated = [
        Layout("{name} ({rating})", name=one.name, rating=shown(ratings[one.id]))
        for one in sorted(state.roll.pool, key=lambda one: -ratings[one.id])
    ]
    heading = Joined("", "\n", Strong(Text("Substitutes: {count}", count=len(rated))))
    how = Text(
        "Each board is a band of ratings, and the last to join each band are substitutes. "
        "The player on board 1 is the captain."
    )
    listed = Joined("\n", heading, first_few(rated, 30) if rated else None, how if drafted else None, "")
    return [*lines, listed]


async def _save(actor: Actor, state: SeasonState, drafted: list[int], publish: Write, store: Store) -> None:
    season = state.season.id
    await store.next_id("entrants", len(drafted))
    placed = {player for number in drafted for player in state.side(number)}
    await store.seasons.save_attendance(
        *(replace(state.roll.attendance_of(one), offer=None) for one in placed)
    )
    for number in drafted:
        await store.jobs.schedule(jobs.PostTeam(season, number), actor.time)
    if state.roll.pool:
        await store.jobs.schedule(jobs.PostPool(season), actor.time)
    await publish(store)


async def propose(actor: Actor, season: str | None, days: int | None, start: bool) -> Preview:
    """Preview the next round. The first comes with a draft if anybody has joined alone."""
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_lookup.named(actor, store, season, [Phase.ENTRY if start else Phase.RUNNING])
    season_state.require(state, *([Phase.ENTRY] if start else [Phase.ENTRY, Phase.RUNNING]))
    if state.is_ladder and start:
        if days is not None:
            raise UserError("A ladder has no first deadline. Leave out `days`.")
        return await previews.propose(actor, OpenLadder(state.season.id))
    kind = DraftAndStart if state.season.phase is Phase.ENTRY and state.roll.pool else NextRound
    return await previews.propose(actor, kind(state.season.id, state.season.round + 1, days))


async def choose_count(actor: Actor, number: int, teams: int) -> Preview:
    """Draft again with another number of teams. Swaps between the earlier teams no longer apply."""
    wanted = await previews.waiting(actor, number, DraftAndStart)
    return await previews.propose(actor, replace(wanted, teams=teams, swaps=()), number)


def _require_captain(actor: Actor, state: SeasonState, team: int) -> None:
    captain = state.members([team])[:1] if team in state.entrants else []
    if not actor.organiser and actor.user not in (one.user for one in captain):
        raise NotAllowed("Only the team's captain or an organiser can rename it.")
    season_state.require(state, Phase.ENTRY, Phase.RUNNING)
    if team not in state.entrants or state.season.rules.boards == 1:
        raise UserError("That team is no longer in {season}.", season=state.season.name)


async def name_to_change(actor: Actor, season: int, team: int) -> str:
    state = await entry.show(actor, season)
    _require_captain(actor, state, team)
    return state.name(team)


async def rename(actor: Actor, season: int, team: int, name: str) -> None:
    async with actor.write() as store:
        state = await season_state.load(store, season)
        _require_captain(actor, state, team)
        name = checked_name(name)
        if any(name_key(name) == name_key(other) for one, other in state.names.items() if one != team):
            raise UserError("There is a team called “{name}” already. Choose another name.", name=name)
        await store.seasons.save_entrants(replace(state.entrants[team], name=name))
        await store.followers.touch(actor.time, state.league.id)
