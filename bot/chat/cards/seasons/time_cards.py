"""The card on which the sides of a fixture agree on a time."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.drawing import adopts, draws
from bot.chat.cards.layout import Button, Card, Tone, primary
from bot.chat.cards.seasons.season_cards import MY_FIXTURES, is_open
from bot.club.core.actor import Actor
from bot.club.games.fixture_matching import Match
from bot.club.seasons import fixtures
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Joined, Moment, Text
from bot.model.seasons.season import Fixture
from bot.model.stored.season_subjects import (
    GameTime,
)


def time_lines(match: Match, now: int) -> list[Text]:
    """The time that was agreed for a fixture, and the one that is proposed."""
    state, fixture = match
    lines = []
    if fixture.agreed:
        when = Moment(fixture.agreed)
        over = fixture.agreed <= now
        lines.append(
            Text("The agreed time was {when}.", when=when) if over else Text("Agreed: {when}", when=when)
        )
    if fixture.proposer and fixture.time:
        facts = {"name": state.name_in(fixture, fixture.proposer), "when": Moment(fixture.time)}
        if fixture.time <= now:
            lines.append(Text("{name} proposed {when}, which has passed.", **facts))
        elif fixture.agreed and fixture.agreed > now:
            lines.append(
                Text(
                    "{name} proposes {when} instead. Until that is accepted, the agreed time holds.", **facts
                )
            )
        else:
            lines.append(Text("{name} proposes {when}.", **facts))
    return lines


def proposal_buttons(fixture: Fixture, now: int) -> list[Button]:
    """The answers to a proposed time, while it can be accepted."""
    if fixture.proposer is None or fixture.time is None or fixture.time <= now:
        return []
    accept = primary(Text("Accept the time"), actions.AcceptTime(fixture.id, fixture.time))
    keep = Button(Text("Keep the agreed time"), actions.DropProposedTime(fixture.id, fixture.time))
    return [accept, keep] if fixture.agreed and fixture.agreed > now else [accept]


def reported_words(state: SeasonState, fixture: Fixture) -> Text:
    return Text(
        "Reported as game #{number}, and not confirmed yet.", number=state.waiting_game(fixture).number
    )


def time_card(match: Match, now: int) -> Card:
    """When a fixture is to be played, or how it ended."""
    state, fixture = match
    subject = GameTime(fixture.season, fixture.round, fixture.id)
    title = Joined(" · ", state.words.tie(state.tie(fixture)), state.words.series(fixture))
    card = Card(title, (), match.label, tone=Tone.MUTED, subject=subject)
    if not is_open(state, fixture):
        reported = state.progress(fixture) is Progress.REPORTED
        return replace(card, lines=[reported_words(state, fixture)] if reported else [])
    lines, answers = time_lines(match, now), proposal_buttons(fixture, now)
    propose = Button(
        Text("Propose another") if lines else Text("Propose a time"), actions.OpenTimeForm(fixture.id)
    )
    coming = [one for one in (fixture.time, fixture.agreed, fixture.deadline) if one and one > now]
    return replace(
        card,
        lines=lines or [Text("No time is agreed."), Text("Deadline: {when}", when=Moment(fixture.deadline))],
        buttons=[*answers, propose] if fixture.deadline > now else [MY_FIXTURES],
        tone=Tone.WAITING if answers else Tone.GOOD if fixture.agreed in coming else Tone.MUTED,
        holds_until=min(coming, default=None),
    )


@draws(GameTime)
async def _game_time(actor: Actor, subject: GameTime) -> Card:
    """A reminder is the fixture's usual card once its time has passed or changed."""
    state, fixture = match = await fixtures.show(actor, subject.fixture)
    moment = subject.reminds_of
    if moment is None or moment != fixture.agreed or moment <= actor.time or not is_open(state, fixture):
        return time_card(match, actor.time)
    starts = Text("Your game starts {when}.", when=Moment(moment, "R"))
    return Card(state.words.fixture(fixture), [starts], holds_until=moment)


async def _time_of(actor: Actor, action: actions.AcceptTime | actions.OpenTimeForm) -> GameTime:
    _, fixture = await fixtures.show(actor, action.fixture)
    return GameTime(fixture.season, fixture.round, fixture.id)


adopts(actions.AcceptTime)(_time_of)
adopts(actions.OpenTimeForm)(_time_of)
