"""The cards of a season that runs itself: what a round waits for, the last call, and forfeits."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.layout import Button, Card, Menu, Option, Tone, primary
from bot.chat.cards.seasons.request_cards import answer_buttons, silence_words
from bot.chat.cards.seasons.season_cards import MY_FIXTURES
from bot.club.core.actor import Actor
from bot.club.seasons import entry, requests
from bot.club.seasons.unattended import contesting, no_shows, waiting
from bot.club.seasons.unattended.waiting import Waiting
from bot.club.views.outlooks import CAUSES
from bot.club.views.season_state import Progress, SeasonState
from bot.locales import Joined, Layout, Moment, Plural, Strong, Text
from bot.model.seasons.season import Fixture, Phase
from bot.model.stored.season_subjects import Forfeits, LastCall, WaitingList
from bot.seasons.formats.protocol import OpenTies
from bot.seasons.overdue import Step

MOST_WAITED_FOR = 15
_BACK = Text("I'm back")


def why_open(found: Waiting, fixture: Fixture, now: int) -> Text:
    """Why a game is open, and when the bot will settle it if it does."""
    outlook, cause = found.outlooks[fixture.id], CAUSES[found.outlooks[fixture.id].cause]
    if fixture.deadline > now and found.state.progress(fixture) is Progress.OPEN:
        return Text("It can be played until {when}.", when=Moment(fixture.deadline))
    if found.needs_organiser(fixture) or outlook.step is Step.WAIT:
        return cause
    return Joined(" ", cause, Text("I settle it {when}.", when=Moment(outlook.due, "R")))


def ruling_buttons(state: SeasonState, fixture: Fixture) -> list[Button]:
    """The ways for an organiser to settle one game."""
    if state.progress(fixture) is Progress.REPORTED:
        number = state.waiting_game(fixture).number
        return [primary(Text("Decide game #{number}", number=number), actions.ShowDetails(number))]
    return [
        *(
            Button(
                Text("{name} forfeits", name=state.name_in(fixture, one)),
                actions.ProposeForfeit(fixture.id, one),
            )
            for one in (fixture.first, fixture.opponent_of(fixture.first))
        ),
        Button(Text("Both forfeit"), actions.ProposeForfeit(fixture.id, None)),
        Button(Text("Give them more time"), actions.ProposeMoreTime(fixture.id)),
    ]


@draws(WaitingList)
async def _waiting_list(actor: Actor, subject: WaitingList) -> Card:
    found = await waiting.show(actor, subject.season)
    state, season = found.state, found.state.season
    if not found.fixtures:
        done = Text("The games that were waited for are settled or postponed.")
        return Card(Layout("{name}", name=season.name), [done], tone=Tone.MUTED, final=True)
    listed = sorted(found.fixtures, key=lambda one: not found.needs_organiser(one))
    lines: list[object] = []
    if found.holding_up:
        lines.append(
            Plural(
                "{round} is due, and waits for {n} game.",
                "{round} is due, and waits for {n} games.",
                len(found.holding_up),
                round=state.words.round_name(season.round + 1),
            )
        )
    urgent = found.needs_organiser(listed[0])
    lines.append(None if urgent else Text("No organiser needs to do anything."))
    for one in listed[:MOST_WAITED_FOR]:
        lines += ["", Strong(state.words.fixture(one)), why_open(found, one, actor.time)]
    if more := len(listed[MOST_WAITED_FOR:]):
        lines += ["", Text("and {count} more", count=more)]
    buttons = ruling_buttons(state, listed[0]) if len(listed) == 1 else []
    if found.holding_up and state.format_in(season.round + 1).open_ties is OpenTies.MAY_COUNT_AS_DRAWS:
        buttons.append(
            Button(Text("Pair without waiting"), actions.ProposeRound(season.id, season.round + 1))
        )
    choices = [Option(state.words.fixture(one), str(one.id)) for one in listed]
    overdue = any(one.deadline <= actor.time for one in listed)
    return Card(
        Text("Overdue in {season}", season=season.name)
        if overdue
        else Text("Open in {season}", season=season.name),
        lines,
        buttons=[*buttons, Button(Text("Show all that is open"), actions.ShowOverdue(season.id))],
        menus=[Menu(Text("Settle a game"), actions.ChooseFixtureToSettle(), choices)]
        if len(listed) > 1
        else [],
        tone=Tone.BAD if urgent else Tone.WAITING,
        holds_until=min(
            (one.deadline for one in state.unsettled() if one.deadline > actor.time), default=None
        ),
    )


@draws(LastCall)
async def _last_call(actor: Actor, subject: LastCall) -> Card:
    found = await waiting.show(actor, subject.season)
    state = found.state
    late = [one for one in found.fixtures if one.id in subject.fixtures and one.conduct.last_call]
    late = [one for one in late if found.outlooks[one.id].step is Step.FORFEIT]
    if not late:
        done = Text("None of these games waits for a report any more.")
        return Card(Layout("{name}", name=state.season.name), [done], tone=Tone.MUTED)
    when = Moment(min(found.outlooks[one.id].due for one in late))
    otherwise = (
        Text("Otherwise an organiser decides who goes on.")
        if state.format_in(late[0].round).eliminates and late[0].match is None
        else Text("Otherwise both sides forfeit.")
    )
    return Card(
        Text("Last call in {season}", season=state.season.name),
        [
            Text("The deadline has passed. Report your game or claim a forfeit by {when}.", when=when),
            otherwise,
            "",
            *map(state.words.fixture, late),
        ],
        buttons=[MY_FIXTURES],
        tone=Tone.WAITING,
    )


def _warning(state: SeasonState, player: int, fixture: Fixture) -> Text:
    count = [one.id for one, _ in state.roll.no_shows[player]].index(fixture.id) + 1
    name, limit = state.players[player].name, state.season.rules.no_shows
    if player in state.roll.paused:
        return Plural(
            "{name} has missed {n} game, and is left out until they press “I'm back”.",
            "{name} has missed {n} games, and is left out until they press “I'm back”.",
            len(state.roll.no_shows[player]),
            name=name,
        )
    if count < limit:
        return Text("A warning for {name}: no-show {count} of {limit}.", name=name, count=count, limit=limit)
    return Text("{name} plays on.", name=name)


@draws(Forfeits)
async def _forfeits(actor: Actor, subject: Forfeits) -> Card:
    state = await entry.show(actor, subject.season)
    lines: list[object] = []
    warned: set[int] = set()
    for fixture in state.some(subject.fixtures):
        lines += ["", Strong(state.words.fixture(fixture))]
        if fixture.ruling is None or state.tie(fixture).result != fixture.ruling:
            lines.append(Text("Its forfeit was taken back."))
            continue
        missed = [
            player for player, theirs in state.roll.no_shows.items() if fixture in (one for one, _ in theirs)
        ]
        lines += [CAUSES[fixture.conduct.ruled_for] if fixture.conduct.ruled_for else None]
        lines += [_warning(state, player, fixture) for player in missed]
        warned.update(missed)
    paused = state.season.phase is Phase.RUNNING and warned & state.roll.paused
    return Card(
        Text("Forfeits in {season}", season=state.season.name),
        [*lines, "", *(state.season.rules.words("no_shows") if warned - state.roll.paused else [])],
        Text("A forfeit changes no rating. If one is wrong, an organiser can take it back."),
        [primary(_BACK, actions.SayBack(subject.season))] if paused else [],
        tone=Tone.BAD if paused else Tone.MUTED,
    )


async def with_urgent_matters(card: Card, actor: Actor, seasons: list[SeasonState]) -> Card:
    """Add to a member's `/fixtures` what costs them games if they don't answer it."""
    lines, buttons = list(card.lines), []
    paused = [state.season for state in seasons if no_shows.paused_player(state, actor.user)]
    for season in paused:
        left_out = Text(
            "You have missed too many games, so {season} leaves you out until you are back.",
            season=season.name,
        )
        lines += ["", left_out]
        buttons.append(
            primary(Joined(": ", season.name if len(paused) > 1 else None, _BACK), actions.SayBack(season.id))
        )
    asked = [(state, *one) for state in seasons for one in await contesting.to_answer(actor, state)]
    # Two sets of buttons couldn't be told apart, so the one that runs out first is shown.
    for state, request, outlook in sorted(asked, key=lambda one: one[2].due)[:1]:
        lines += ["", Strong(requests.request_words(state, request)), silence_words(state, request, outlook)]
        buttons += answer_buttons(request)
    return replace(card, lines=lines, buttons=[*buttons, *card.buttons])
