"""The public cards of a season's rounds and of its end. Each is drawn from the season as it stands."""

import asyncio
from dataclasses import replace

import discord

from bot.chat import actions
from bot.chat.cards.drawing import adopts, draws
from bot.chat.cards.layout import Button, Card, Tone, primary
from bot.chat.cards.seasons import stage_cards
from bot.chat.cards.seasons.season_tables import podium_lines
from bot.chat.cards.seasons.team_cards import match_card, posted_match
from bot.club.core.actor import Actor
from bot.club.seasons import bracket, entry, fixtures, rounds, succession
from bot.club.seasons.unattended import schedule, waiting
from bot.club.views import bracket_conflicts
from bot.club.views.season_state import Progress, SeasonState
from bot.club.words.wording import first_few
from bot.locales import Joined, Layout, Moment, Plural, Text
from bot.model.seasons.season import Fixture, Phase
from bot.model.stored.season_subjects import (
    BracketQuestion,
    DeadlineReminder,
    NextStep,
    OverdueList,
    Pairings,
    Podium,
)
from bot.web import addresses

MY_FIXTURES = Button(Text("My fixtures"), actions.ShowFixtures(), discord.ButtonStyle.primary)
MOST_OVERDUE = 30


def deadline_rule(state: SeasonState) -> list[object]:
    """The notice under a list of open games, in a season that settles them by itself."""
    return ["", state.format.deadline_rule] if state.season.rules.settle else []


def channels_of(actor: Actor, state: SeasonState) -> tuple[int | None, ...]:
    """The channels to try for a season's post, in order."""
    return state.season.channel, actor.club.results_channel, state.league.channel


def is_open(state: SeasonState, fixture: Fixture) -> bool:
    return state.season.phase is Phase.RUNNING and state.progress(fixture) is Progress.OPEN


@draws(Pairings)
async def _pairings(actor: Actor, subject: Pairings) -> Card:
    """Some fixtures of one round, with their results as they come in."""
    state = await entry.show(actor, subject.season)
    chosen = state.some(subject.fixtures)
    divisions = {fixture.division for fixture in chosen}
    unsettled = any(state.progress(fixture) is not Progress.SETTLED for fixture in chosen)
    deadline = Text("Deadline: {when}", when=Moment(min(fixture.deadline for fixture in chosen)))
    table = Button(Text("My table"), actions.TurnTable(state.season.id, None, 0))
    if match := posted_match(state, subject.fixtures):
        card = match_card(state, match, chosen, [MY_FIXTURES, table] if unsettled else [table])
        return replace(card, lines=[*card.lines, *deadline_rule(state)]) if unsettled else card
    division = min(divisions) if len(divisions) == 1 else None
    return Card(
        state.words.round_title(subject.round, division),
        [
            deadline if unsettled else None,
            *rounds.pairing_lines(state, chosen, division),
            *(deadline_rule(state) if unsettled else []),
        ],
        state.seats.legend if state.seats and unsettled else None,
        [MY_FIXTURES, table] if unsettled else [table],
        stage_cards.no_show_menus(state, chosen),
        page=addresses.SEASON(subject.season),
    )


@draws(DeadlineReminder)
async def _reminder(actor: Actor, subject: DeadlineReminder) -> Card:
    """Those of the fixtures that must still be played by this deadline."""
    state, deadline = await entry.show(actor, subject.season), subject.deadline
    due = [one for one in state.some(subject.fixtures) if one.deadline == deadline and is_open(state, one)]
    due = list(filter(state.can_be_played, due))
    when = Text("Deadline: {when}", when=Moment(deadline))
    if not due:
        done = Text("None of these games is due by this deadline any more.")
        over, title = deadline <= actor.time, Layout("{name}", name=state.season.name)
        return Card(title, [when, done], tone=Tone.MUTED, holds_until=None if over else deadline, final=over)
    return Card(
        Text("Still to play in {season}", season=state.season.name),
        [when, *map(state.words.fixture, due), *deadline_rule(state)],
        buttons=[MY_FIXTURES],
        tone=Tone.WAITING,
    )


@draws(OverdueList)
async def _overdue(actor: Actor, subject: OverdueList) -> Card:
    state, deadline = await entry.show(actor, subject.season), subject.deadline
    late = [fixture for fixture in state.unsettled() if fixture.deadline == deadline]
    if not late:
        done = Text(
            "The games that missed the deadline of {when} are settled or postponed.", when=Moment(deadline)
        )
        return Card(Layout("{name}", name=state.season.name), [done], tone=Tone.MUTED)
    lines = [
        Joined(" · ", state.words.fixture(one), None if is_open(state, one) else Text("not confirmed yet"))
        for one in late[:MOST_OVERDUE]
    ]
    more = Text("and {count} more", count=len(late) - len(lines)) if len(late) > len(lines) else None
    return Card(
        Text("Overdue in {season}", season=state.season.name),
        [*lines, more, "", Text("They can still be played. `/season forfeit` settles one without a game.")],
        buttons=[Button(Text("Show all that is open"), actions.ShowOverdue(state.season.id))],
        menus=stage_cards.no_show_menus(state, late),
        tone=Tone.BAD,
    )


@draws(NextStep)
async def _next_step(actor: Actor, subject: NextStep) -> Card:
    """What the organisers have to do once a round is complete, or what has happened since."""
    state, round = await entry.show(actor, subject.season), subject.completed
    season, title = state.season, Layout("{name}", name=state.season.name)
    if season.round > round:
        return Card(title, [rounds.published_words(state, round + 1)], tone=Tone.MUTED, final=True)
    if season.phase is Phase.CLOSED:
        return Card(title, [Text("The season is closed.")], tone=Tone.MUTED)
    by_itself = season.rules.automatic and rounds.rounds_left(state)
    if reopened := waiting.holding_up(state, actor.time) if by_itself else state.unsettled():
        lines = [Text("These games are open again:"), *map(state.words.fixture, reopened[:MOST_OVERDUE])]
        return Card(title, lines, tone=Tone.MUTED)
    if season.rules.cup_minutes or not rounds.rounds_left(state):
        close = primary(Text("Close the season"), actions.ProposeClosing(season.id))
        return Card(title, [Text("All games are settled.")], buttons=[close], tone=Tone.WAITING)
    lines = (
        []
        if state.unsettled()
        else [Text("{round}: all games are settled.", round=state.words.round_name(round))]
    )
    if by_itself and (why := await schedule.obstacle(actor, state)):
        lines += [Text("I can't pair the next round by myself."), why]
        if paused := sorted(state.players[one].name for one in state.roll.paused):
            lines.append(
                Text("Left out until they say that they are back: {names}", names=first_few(paused, 20))
            )
    label = Text("Draw the playoffs") if state.playoffs_are_next else Text("Pair the next round")
    pair = primary(label, actions.ProposeRound(season.id, round + 1))
    return Card(title, lines, buttons=[pair], tone=Tone.WAITING)


@adopts(actions.MendBracket)
async def _question_of_button(actor: Actor, action: actions.MendBracket) -> BracketQuestion:
    _, fixture = await fixtures.show(actor, action.fixture)
    return BracketQuestion(fixture.season, fixture.id)


@draws(BracketQuestion)
async def _bracket_question(actor: Actor, subject: BracketQuestion) -> Card:
    """The question about a tie that was played before an earlier result was corrected, or its answer."""
    state, fixture = await fixtures.show(actor, subject.fixture)
    conflict = bracket.conflict_at(state, fixture.id)
    if conflict is None or not bracket_conflicts.was_played(state, fixture):
        if bracket.was_left_standing(state, fixture):
            outcome = Text("The bracket stays as it was played.")
        elif state.season.phase is Phase.CLOSED:
            outcome = Text("The season is closed.")
        else:
            outcome = Text("The bracket follows the corrected result.")
        return Card(
            outcome, [state.words.fixture(fixture)], Layout("{name}", name=state.season.name), tone=Tone.MUTED
        )
    played = bracket.played_with(state, conflict)
    again = Text("Play again")
    question: Text = Plural(
        "Play that tie again with the right winner, or let the bracket stand? Its game stays rated.",
        "Play those ties again with the right players, or let the bracket stand? Their games stay rated.",
        len(played),
    )
    if len(played) == 1 and len(conflict.entrants) < 2:
        again = Text("Strike it out")
        question = Text(
            "That tie is no longer needed. Strike it out, or let the bracket stand? Its game stays rated."
        )
    lines = [
        *map(state.words.fixture, conflict.feeders),
        Text("But this was played already:"),
        *(
            state.words.fixture(one)
            for tie in played
            for one in (tie, *filter(state.games_of, state.boards_of(tie)))
        ),
        "",
        question,
    ]
    buttons = [
        primary(again, actions.MendBracket(fixture.id, replay=True)),
        Button(Text("Let it stand"), actions.MendBracket(fixture.id, replay=False)),
    ]
    title = Text("A corrected result in {season}", season=state.season.name)
    return Card(title, lines, buttons=buttons, tone=Tone.BAD)


@draws(Podium, actions.ProposeNextSeason, actions.ProposeReopening)
async def _podium(actor: Actor, subject: Podium) -> Card:
    state = await entry.show(actor, subject.season)
    season, next_season = state.season, await succession.opened_after(actor, subject.season)
    if season.phase is not Phase.CLOSED:
        return Card(Text("“{name}” is open again", name=season.name), tone=Tone.MUTED)
    start = Button(Text("Start the next season"), actions.ProposeNextSeason(season.id))
    return Card(
        Text("The podium of {season}", season=season.name),
        await asyncio.to_thread(podium_lines, state),
        Text("Next season: {name}", name=next_season.name) if next_season else None,
        [
            Button(Text("Final table"), actions.TurnTable(season.id, None, 0)),
            *([] if next_season else [start]),
            Button(Text("Reopen the season"), actions.ProposeReopening(season.id)),
        ],
        tone=Tone.GOOD,
        page=addresses.SEASON(season.id),
    )
