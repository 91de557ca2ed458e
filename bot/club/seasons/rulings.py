"""An organiser settles a fixture by forfeit, or opens it again."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from bot.club.core import lookup, previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.seasons.ladder import steps
from bot.club.seasons.teams import squads
from bot.club.views import season_lookup, season_state
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Joined, Text
from bot.model.choices import Choice, Unclear
from bot.model.errors import NotAllowed, UserError
from bot.model.log import Action
from bot.model.player import name_key
from bot.model.result import DOUBLE_FORFEIT, FORFEIT_LOSS, FORFEIT_WIN
from bot.model.seasons.conduct import Cause, Conduct
from bot.model.seasons.season import Entrant, Fixture, Phase, Tie
from bot.model.seconds import DAY
from bot.seasons.scoring import outcomes
from bot.store import Store


async def require_neutral(actor: Actor, store: Store, state: SeasonState, *entrants: int | None) -> None:
    """Refuse an organiser who plays for one of these entrants, unless no other organiser could decide."""
    actor.require_organiser()
    # A substitute is in no squad, and is involved through their board.
    boards = (one for one in state.fixtures if one.match and {one.first, one.second} <= set(entrants))
    seated = (state.players[player] for board in boards for side in state.sides(board) for player in side)
    involved = {player.user for player in (*state.members(entrants), *seated)}
    if (
        actor.user is not None
        and actor.user in involved
        and await actor.has_colleague(set(await store.club.organisers()), involved)
    ):
        raise NotAllowed("This is your own fixture, so ask another organiser to decide.")


def forfeited(fixture: Fixture, loser: int | None) -> Fixture:
    """The fixture as forfeited by `loser`, or by both sides if that is None. It is a no-show of theirs."""
    ruling = DOUBLE_FORFEIT if loser is None else FORFEIT_LOSS if loser == fixture.first else FORFEIT_WIN
    losers = (one for one in (fixture.first, fixture.second) if one is not None and loser in (None, one))
    conduct = replace(_without_ruling(fixture.conduct), at_fault=tuple(losers))
    return replace(fixture, ruling=ruling, annulled=False, conduct=conduct)


def _without_ruling(conduct: Conduct) -> Conduct:
    return replace(conduct, ruled_at=None, ruled_for=None, at_fault=(), announced=False, back=())


def reopened(fixture: Fixture, now: int) -> Fixture:
    """The fixture without its ruling. With less than a day left to play it, the bot won't settle it again."""
    held = Cause.REOPENED if fixture.deadline < now + DAY else None
    conduct = replace(_without_ruling(fixture.conduct), held=held, raised=False)
    return replace(fixture, ruling=None, annulled=False, conduct=conduct)


def require_no_game(state: SeasonState, fixture: Fixture) -> None:
    """Refuse a ruling on a fixture that a reported game decides or may decide."""
    games = state.games_of(fixture)
    if games and not _is_half_played(state, fixture):
        raise UserError(
            "Game #{number} was reported for this fixture. Confirm, amend or void it instead.",
            number=games[-1].number,
        )


def _is_half_played(state: SeasonState, fixture: Fixture) -> bool:
    """Whether its games leave it open, whatever was ruled."""
    unruled = replace(fixture, ruling=None, annulled=False)
    return bool(state.games_of(fixture)) and state.progress(unruled) is Progress.OPEN


def is_ruled(fixture: Fixture) -> bool:
    return fixture.ruling is not None or fixture.annulled


class Forfeit(Proposal, name="Forfeit"):
    fixture: int
    """A ruling on a match is one on each of its boards that has no game."""
    loser: int | None
    """None if both sides forfeit."""
    undo: bool = False
    take_back: bool = False
    """Whoever of the two has withdrawn is in the season again."""

    async def prepare(self, actor: Actor, store: Store) -> Change:
        state, fixture = await season_state.with_fixture(store, self.fixture)
        season_state.require(state, Phase.RUNNING)
        await require_neutral(actor, store, state, fixture.first, fixture.second)
        if fixture.second is None or self.loser not in (None, fixture.first, fixture.second):
            raise UserError("This pairing has changed since. Run the command again.")
        if self.undo and steps.is_overtaken(state, fixture):
            raise UserError(
                "One of the two has had another challenge since, so this one can't be played any more. "
                "`/season forfeit` with `round` and `both` leaves it without a winner."
            )
        old = self._concerned(state, fixture)
        new = [reopened(one, actor.time) if self.undo else forfeited(one, self.loser) for one in old]
        wording = self._wording(state, old, new)
        sides = (state.entrants[one] for one in (fixture.first, fixture.second))
        gone = [one for one in sides if one.withdrawn and self.undo]
        names = [state.name(one.id) for one in gone]
        refusal = state.late_entry_refusal
        if gone and (refusal or not self.take_back):
            why = Text("This fixture can't be played, because of a withdrawal: {names}.", names=names)
            back = (Text("Take back the withdrawal too"), replace(self, take_back=True))
            return Change(
                replace(wording, details=[state.words.fixture(fixture)]),
                offers=[] if refusal else [back],
                obstacle=Joined(" ", why, refusal),
            )
        for one in gone:
            squads.require_free(state, state.side(one.id), one.id)
        returning = [Text("{name} is back in the season.", name=name) for name in names]
        return Change(
            replace(wording, details=[*wording.details, *returning]),
            then=partial(self._save, actor, state, new, gone),
        )

    def _concerned(self, state: SeasonState, fixture: Fixture) -> list[Fixture]:
        """The fixtures to change. A match's earlier rulings are corrected only if none of its boards is open."""
        found = [fixture]
        if boards := state.boards_of(fixture):
            found = [
                one for one in boards if not state.games_of(one) or _is_half_played(state, one)
            ] or boards
        for one in found:
            require_no_game(state, one)
        if not self.undo:
            return [one for one in found if state.progress(one) is Progress.OPEN] or found
        if not any(map(is_ruled, found)):
            if state.progress(fixture) is Progress.SETTLED:
                raise UserError("That forfeit comes from an empty seat. Change the line-up from `/fixtures`.")
            raise UserError("This fixture is open already. There is nothing more to do.")
        return list(filter(is_ruled, found))

    def _wording(self, state: SeasonState, old: list[Fixture], new: list[Fixture]) -> Wording:
        after = state.with_fixtures(*new)
        outcome = [after.words.fixture(one) for one in new]
        if new[0].match and after.progress(match := after.match_of(new[0])) is Progress.SETTLED:
            outcome.append(after.words.fixture(match))
        if self.undo:
            return Wording(Text("Open this fixture again?"), Text("The fixture is open again"), outcome)
        was = [Text("Was: {game}", game=state.words.fixture(one)) for one in old if is_ruled(one)]
        details = [*was, *outcome, Text("This changes no rating.")]
        if state.season.rules.best_of > 1 and any(map(state.games_of, old)):
            details.append(Text("The forfeit decides the whole series. Its games so far stay in the record."))
        return Wording(
            Text("Record this forfeit?"), Text("A forfeit in {season}", season=state.season.name), details
        )

    async def _save(
        self,
        actor: Actor,
        state: SeasonState,
        fixtures: list[Fixture],
        returning: list[Entrant],
        store: Store,
    ) -> None:
        fixture = fixtures[0]
        await store.seasons.save_fixtures(*fixtures)
        await store.seasons.save_entrants(*(replace(one, withdrawn=False) for one in returning))
        facts = {"season": fixture.season, "round": fixture.round, "undo": self.undo}
        loser = self.loser or fixture.first
        player = state.seated(fixture, loser) or state.side(loser)[0]
        await actor.log(store, Action.FORFEIT, league=state.league.id, player=player, after=facts)


def ruled_against(state: SeasonState, entrants: Collection[int]) -> list[Fixture]:
    """The fixtures that one of these entrants has forfeited, or that were annulled."""

    def missed(tie: Tie) -> bool:
        sides = (side.entrant for side in outcomes([tie]) if side.forfeited)
        return any(one in entrants for one in ((tie.first, tie.second) if tie.annulled else sides))

    return [one for one in state.fixtures if (one.ruling or one.annulled) and missed(state.tie(one))]


def _against(state: SeasonState, fixture: Fixture, entrant: int) -> Text:
    round, other = state.words.tie_name(fixture), fixture.opponent_of(entrant)
    return Joined(" · ", round, Text("Against {name}", name=state.name_in(fixture, other)))


async def squad_member(actor: Actor, store: Store, state: SeasonState, text: str) -> int | None:
    """The player whom a name means in a season on boards. None if it means a whole entrant."""
    if state.season.rules.boards == 1 or any(
        name_key(one.name or "") == name_key(text) for one in state.entrants.values()
    ):
        return None
    return (await lookup.player(actor, store, text)).id


async def _fixtures_of(
    actor: Actor, store: Store, state: SeasonState, text: str
) -> tuple[str, dict[Fixture, int]]:
    """Whom a name means, and their fixtures with the entrant that they play for: a team's matches, or a player's boards."""
    player = await squad_member(actor, store, state, text)
    if player in state.players:
        boards = (
            (one, team)
            for one in state.fixtures
            if one.match
            for team in (one.first, one.opponent_of(one.first))
        )
        return state.players[player].name, {
            one: team for one, team in boards if state.seated(one, team) == player
        }
    entrant = await season_lookup.entrant_named(actor, store, state, text)
    return state.name(entrant), {
        one: entrant for one in state.pairings if entrant in (one.first, one.second) and one.second
    }


async def forfeit(
    actor: Actor,
    player: str,
    round: int | None,
    both: bool,
    undo: bool,
    season: str | None,
    fixture: int | None,
) -> Preview:
    """Preview a forfeit of the player's, or its undoing. `fixture` is the one that the organiser has picked."""
    actor.require_organiser()
    async with actor.read() as store:
        state = await season_lookup.named(actor, store, season, [Phase.RUNNING])
        season_state.require(state, Phase.RUNNING)
        name, theirs = await _fixtures_of(actor, store, state, player)
    if undo:
        fitting = [one for one in theirs if any(map(is_ruled, (one, *state.boards_of(one))))]
    else:
        fitting = [one for one in theirs if state.progress(one) is not Progress.SETTLED]
    # A fixture that is named may also be a settled one, whose forfeit is to be corrected.
    found = (
        [one for one in theirs if one.id == fixture]
        or [one for one in fitting if round in (None, one.round)]
        or [one for one in theirs if one.round == round and not undo]
    )
    if not found and not fitting and undo:
        raise UserError("{name} has no forfeit to take back. `/standings` shows the results.", name=name)
    if not found and not fitting:
        raise UserError("{name} has no open fixture. `/season overdue` lists what is open.", name=name)
    if len(found) != 1:
        question = Text("{name} has no such fixture in round {round}.", name=name, round=round)
        raise Unclear(
            Joined(" ", None if found else question, Text("Which fixture?")),
            [Choice(_against(state, one, theirs[one]), one.id) for one in found or fitting],
            option="fixture",
        )
    return await previews.propose(actor, Forfeit(found[0].id, None if both else theirs[found[0]], undo))
