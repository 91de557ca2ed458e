"""The cards of a season on boards that are about its teams, its pool and its empty seats."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.layout import Button, Card, Tone, primary
from bot.club.core.actor import Actor
from bot.club.seasons import entry
from bot.club.seasons.teams import line_ups, substitutes
from bot.club.views.season_state import SeasonState
from bot.club.words.wording import first_few
from bot.locales import Joined, Layout, Moment, Plural, Strong, Text
from bot.model.errors import UserError
from bot.model.seasons.season import Offer, Phase
from bot.model.stored.season_subjects import EmptySeat, PoolCard, TeamCard

_AS_SUBSTITUTE = Text("Join as a substitute")


def _listed(heading: Text, names: list[str], most: int) -> list[object]:
    return ["", Strong(heading), first_few(names, most)] if names else []


def field_lines(state: SeasonState) -> list[object]:
    """The teams, those who wait for the draft, and the substitutes."""
    teams = [state.name(number) for number, one in state.entrants.items() if not one.withdrawn]
    drafting = state.season.phase is Phase.ENTRY
    alone = [
        one
        for one in state.roll.pool
        if drafting and state.roll.attendance_of(one.id).offer is Offer.ANY_TEAM
    ]
    spare = [one.name for one in state.roll.pool if one not in alone]
    hint = Text("Press Join to be drafted into a team at the start.") if drafting else None
    return [
        hint,
        *_listed(Plural("{n} team", "{n} teams", len(teams)), teams, 30),
        *_listed(Text("Joined alone: {count}", count=len(alone)), [one.name for one in alone], 60),
        *_listed(Text("Substitutes: {count}", count=len(spare)), spare, 30),
    ]


def entry_buttons(state: SeasonState) -> list[Button]:
    """What the sign-up card of a season on boards has besides the usual buttons."""
    season = state.season
    substitute = Button(_AS_SUBSTITUTE, actions.JoinPool(season.id))
    if season.phase is Phase.ENTRY:
        return [Button(Text("Enter a team"), actions.OpenSquadForm(season.id)), substitute]
    return [substitute] if season.phase is Phase.RUNNING else []


def entered_card(state: SeasonState, names: list[str]) -> Card:
    """The answer to an organiser who entered players without a team."""
    if state.season.phase is Phase.ENTRY:
        title = Text("Entered for the draft of {season}", season=state.season.name)
    else:
        title = Text("Entered as substitutes in {season}", season=state.season.name)
    hint = Text("To enter players as one team instead, give `team`.")
    return Card(title, [first_few(names, 60), "", hint], tone=Tone.GOOD)


@draws(TeamCard, actions.OpenTeamNameForm)
async def _team(actor: Actor, subject: TeamCard) -> Card:
    state, team = await entry.show(actor, subject.season), subject.team
    if team not in state.entrants:
        raise UserError("That team is no longer in {season}.", season=state.season.name)
    lines = [
        Joined(
            " · ",
            Text("Board {n}: {name}", n=place, name=player.name)
            if place <= state.season.rules.boards
            else Text("Reserve: {name}", name=player.name),
            Text("captain") if place == 1 else None,
        )
        for place, player in enumerate(state.members([team]), 1)
    ]
    rename = Button(Text("Rename the team"), actions.OpenTeamNameForm(subject.season, team))
    return Card(
        Layout("{name}", name=state.name(team)),
        lines,
        Layout("{name}", name=state.season.name),
        [] if state.season.phase is Phase.CLOSED else [rename],
    )


@draws(PoolCard)
async def _pool(actor: Actor, subject: PoolCard) -> Card:
    state = await entry.show(actor, subject.season)
    names = [one.name for one in state.roll.pool]
    how = Text(
        "When a team needs a player, you are asked here. Mark rounds that you are away in `/fixtures`."
    )
    return Card(
        Text("Substitutes: {count}", count=len(names)),
        [first_few(names, 60) if names else None, "", how],
        Layout("{name}", name=state.season.name),
    )


def seat_card(seat: substitutes.Seat, now: int) -> Card:
    state, board, team, vacancy = seat
    season = state.season.id
    card = Card(None, (), state.words.tie_title(board), tone=Tone.MUTED)
    if vacancy is None:
        card = replace(card, lines=[seat.outcome])
        if seat.has_substitute and line_ups.can_change(state, board, now):
            back_out = Button(Text("Give the board back"), actions.GiveSeatBack(season, board.id, team))
            return replace(card, buttons=[back_out], tone=Tone.GOOD)
        return card
    colour = state.seats and (state.seats.first if team == board.first else state.seats.second)
    if vacancy.ceiling is None:
        who = Text("Any substitute who is free can take it.")
    else:
        who = Text(
            "For substitutes rated up to {limit}, and for all of them from {when}.",
            limit=vacancy.ceiling,
            when=Moment(vacancy.widens),
        )
    against = Text("Against {name}", name=state.name_in(board, board.opponent_of(team)))
    return replace(
        card,
        title=Text("A substitute for {team} on board {n}?", team=state.name(team), n=board.board),
        lines=[
            Joined(" · ", against, colour),
            Text("Deadline: {when}", when=Moment(board.deadline)),
            "",
            who,
            Text("The first to press plays. If nobody does, the board is forfeited."),
        ],
        buttons=[primary(Text("I'll play"), actions.TakeSeat(season, board.id, team))],
        tone=Tone.WAITING,
        homes=(state.season.channel,),
    )


@draws(EmptySeat, actions.TakeSeat, actions.GiveSeatBack)
async def _seat(actor: Actor, subject: EmptySeat) -> Card:
    return seat_card(await substitutes.show(actor, subject.fixture, subject.team), actor.time)
