"""A team's squad: who may be in it, and what changing it does to its open boards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.club.seasons.teams import line_ups
from bot.club.views.season_state import SeasonState
from bot.locales import Joined, Plural, Strong, Text
from bot.model.choices import Choice, Unclear
from bot.model.errors import UserError
from bot.model.player import Player, name_key
from bot.model.seasons.season import Entrant, Fixture, Phase
from bot.store import Store

MAX_SQUAD = 24
"""A menu has room for this many players and for “Nobody”."""


class SquadChange(NamedTuple):
    before: SeasonState
    after: SeasonState
    team: int
    boards: list[Fixture]
    """The open boards that get other players."""

    @property
    def leavers(self) -> list[Player]:
        staying = self.after.side(self.team)
        return [player for player in self.before.members([self.team]) if player.id not in staying]

    @property
    def lines(self) -> list[Text]:
        state, names = self.after, [player.name for player in self.leavers]
        lines = [Text("No longer in the squad: {names}", names=names)] if names else []
        lines += squad_lines(state, self.team)
        if state.season.phase is Phase.RUNNING:
            lines.append(Text("Played boards stay as they are. The board order applies from the next round."))
        if self.boards:
            lines.append(Text("These boards change, so their agreed times and requests lapse:"))
        return [*lines, *map(state.words.fixture, self.boards)]

    async def save(self, actor: Actor, store: Store) -> None:
        await store.seasons.save_entrants(self.after.entrants[self.team])
        await line_ups.save(actor, store, self.before, self.boards)


def squad_lines(state: SeasonState, team: int) -> list[Text]:
    names, boards = [player.name for player in state.members([team])], state.season.rules.boards
    lines = [
        Text("Captain: {name}", name=names[0]),
        Text("Board order: {names}", names=Joined(", ", *names[:boards])),
    ]
    if len(names) > boards:
        lines.append(Text("Reserves: {names}", names=Joined(", ", *names[boards:])))
    if len(names) < boards:
        short = Plural(
            "The squad is {n} player short. An empty board is lost by forfeit, unless a substitute takes it.",
            "The squad is {n} players short. An empty board is lost by forfeit, unless a substitute takes it.",
            boards - len(names),
        )
        lines.append(short)
    return lines


def require_size(size: int) -> None:
    if not size:
        raise UserError("Name the squad's players in board order, with commas between them.")
    if size > MAX_SQUAD:
        raise UserError("A squad can have at most {limit} players.", limit=MAX_SQUAD)


def require_free(state: SeasonState, side: Sequence[int], team: int | None) -> None:
    """Refuse a player who is in another squad than this team's. A team that has withdrawn holds nobody."""
    for other in (one.id for one in state.entrants.values() if one.id != team and not one.withdrawn):
        if twice := next((player for player in state.members([other]) if player.id in side), None):
            raise UserError(
                "{name} is in {season} already, with the team {team}.",
                name=twice.name,
                season=state.season.name,
                team=state.name(other),
            )


def meant(state: SeasonState, side: Sequence[int], name: str | None, by_captain: bool) -> Entrant | None:
    """The team that is being entered again. An organiser names it or all its players, and a captain means theirs."""
    teams = sorted(state.entrants.values(), key=lambda one: one.withdrawn)
    if by_captain:
        return next((one for one in teams if state.side(one.id)[0] == side[0]), None)
    named = (one for one in teams if name and name_key(state.name(one.id)) == name_key(name))
    same = (one for one in teams if set(state.side(one.id)) == set(side) and not (name and one.withdrawn))
    return next(named, None) or next(same, None)


def changed(
    state: SeasonState,
    team: Entrant,
    side: Sequence[int],
    now: int,
    known: Mapping[int, Player] | None = None,
) -> SquadChange:
    """Give a team these players. `known` has those among them whom the season doesn't know yet."""
    old = state.side(team.id)
    # The id that was entered is kept, so that undoing a merge gives the place back.
    entered = dict(zip(old, team.players, strict=True))
    new = replace(team, players=tuple(entered.get(player, player) for player in side))
    after = replace(
        state, entrants=state.entrants | {team.id: new}, players={**(known or {}), **state.players}
    )
    boards = line_ups.refilled(after, now, left=set(old) - set(side), back=set(side) - set(old))
    return SquadChange(state, after.with_fixtures(*boards), team.id, boards)


def without(state: SeasonState, team: int, player: int, now: int) -> SquadChange | None:
    """A player leaves their squad. None if there is no team without them, so that the whole entrant must leave."""
    rest = [one for one in state.side(team) if one != player]
    if state.season.rules.boards == 1 or not rest:
        return None
    return changed(state, state.entrants[team], rest, now)


def question(change: SquadChange) -> Unclear:
    """Whoever names only the new players may not mean to drop the others."""
    side, old = change.after.side(change.team), change.before.side(change.team)
    choices = [Choice(Text("Change the squad"), False)]
    if set(side) - set(old):
        choices.append(Choice(Text("Only add the new players"), True))
    title = Text("Change the squad of {team}?", team=change.before.name(change.team))
    return Unclear(Joined("\n", Strong(title), *change.lines), choices, option="keep")
