"""A member in a season: /fixtures, reporting from it, and requests."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Button, Card, Menu, Option, danger, primary
from bot.chat.cards.seasons.ladder_cards import if_unplayed, with_answers, with_own_ladder
from bot.chat.cards.seasons.line_up_cards import captain_buttons, legend, match_lines
from bot.chat.cards.seasons.request_cards import asked_card, own_words, take_back_button
from bot.chat.cards.seasons.settling_cards import with_urgent_matters
from bot.chat.cards.seasons.time_cards import proposal_buttons, reported_words, time_lines
from bot.chat.commands.report import OWN_RESULT, outcome_card
from bot.chat.plumbing.routing import command, on_entry, on_press
from bot.club.core.actor import Actor
from bot.club.games import confirmations
from bot.club.games.fixture_matching import Match
from bot.club.games.game_views import GameView
from bot.club.seasons import absences, entry, requests
from bot.club.seasons import fixtures as own
from bot.club.seasons.teams import captains, pool
from bot.club.views.season_lookup import how_to_create
from bot.club.views.season_state import Progress, SeasonState
from bot.club.words.wording import describe_game
from bot.locales import Joined, Moment, Strong, Text, mark
from bot.model.seasons.season import Fixture, Phase, Request, Wish


def _fixture_lines(actor: Actor, match: Match, waiting: GameView | None) -> list[object]:
    state, fixture = match
    me, games = state.entrant_in(fixture, actor.user), state.games_of(fixture)
    other = fixture.opponent_of(me)
    first = (me == fixture.first) != match.is_reversed()
    seat = state.seats and (state.seats.first if first else state.seats.second)
    in_series = state.season.rules.best_of > 1
    lines: list[object] = [
        Strong(Text("Against {name}", name=state.name_in(fixture, other))),
        Joined(" · ", match.label, seat),
    ]
    if in_series:
        lines.append(state.words.series(fixture) or Text("Best of {count}", count=state.season.rules.best_of))
    if fixture.match and me:
        lines.append(Text("For {team} against {other}", team=state.name(me), other=state.name(other)))
    if not state.playing(fixture, other):
        wait = Text(
            "Their seat is empty. If no substitute takes it by {when}, you win by forfeit.",
            when=Moment(fixture.deadline),
        )
        return [*lines, wait]
    if waiting:
        return [*lines, describe_game(waiting.game, waiting.names), reported_words(state, fixture)]
    return [
        *lines,
        Joined(
            " · ",
            Text("Deadline: {when}", when=Moment(fixture.deadline)),
            Strong(Text("overdue")) if fixture.deadline < actor.time else None,
        ),
        if_unplayed(state, fixture) if state.is_ladder else None,
        *time_lines(match, actor.time),
        Text("Game #{number} was drawn, so play again.", number=games[-1].number)
        if games and not in_series
        else None,
    ]


def _fixture_buttons(
    actor: Actor, match: Match, waiting: GameView | None, asked: list[Request]
) -> list[Button]:
    state, fixture = match
    if not all(state.sides(fixture)):
        return []
    report = Button(Text("Report"), actions.OpenResultForm(fixture.id))
    if waiting is not None:
        if not confirmations.may_confirm(actor, waiting):
            return [report]
        number = waiting.game.number
        confirm = primary(Text("Confirm"), actions.Confirm(number))
        return [confirm, danger(Text("Dispute"), actions.OpenDisputeForm(number)), report]
    theirs = fixture.proposer != state.entrant_in(fixture, actor.user)
    propose = Button(Text("Propose a time"), actions.OpenTimeForm(fixture.id))
    wishes = {
        Wish.POSTPONE: Button(Text("Ask to postpone"), actions.AskToPostpone(fixture.id, fixture.deadline)),
        Wish.FORFEIT: Button(Text("Claim a forfeit"), actions.AskForForfeit(fixture.id)),
    }
    for request in asked:
        if request.fixture == fixture.id:
            wishes.pop(request.wish, None)
    buttons = [
        primary(report.label, report.action),
        *(proposal_buttons(fixture, actor.time) if theirs else []),
        # No time fits before a deadline that has passed.
        *([propose] if fixture.deadline > actor.time else []),
        *wishes.values(),
    ]
    return (
        with_answers(buttons, fixture, state.entrant_in(fixture, actor.user)) if state.is_ladder else buttons
    )


def _why_free(actor: Actor, state: SeasonState) -> Text | None:
    """Why the actor has no open fixture in a season that they are in. None if their team's match shows it."""
    if state.entrant_of(actor.user) is None or pool.own(state, actor.user):
        return Text("You are a substitute in {season}.", season=state.season.name)
    season, me = state.season, state.entrants[entry.own_entrant(actor, state)]
    if me.withdrawn:
        return Text("You have left {season}.", season=season.name)
    if state.is_ladder or captains.current_matches(state, me.id, actor.time):
        return None
    if season.playoffs and me.id not in season.playoffs.seeds:
        return Text("You aren't in the playoffs of {season}.", season=season.name)
    if stage := state.format_in(season.round).stages(state.division(state.division_of(me.id))).get(me.id):
        return Joined(": ", season.name, stage)
    title = state.words.round_title(season.round, me.division)
    if me.id in state.resting(me.division, season.round):
        return Text("{round}: you rest.", round=title)
    theirs = (one for one in state.pairings if one.round == season.round and me.id in (one.first, one.second))
    if fixture := next(theirs, None):
        return Joined(": ", title, state.words.tie(state.tie(fixture)))
    if me.first_round > season.round:
        return Text("You play in {season} from round {round}.", season=season.name, round=me.first_round)
    return Text("Your division of {season} has played all its rounds.", season=season.name)


async def _outside_card(actor: Actor) -> Card:
    """For a member who plays in no running season."""
    lines, buttons = [Text("You aren't in a running season.")], []
    for state in await entry.unclosed(actor):
        season = state.season
        if season.phase is Phase.RUNNING and season.rules.boards > 1:
            label = Text("Join {season} as a substitute", season=season.name)
            buttons.append(Button(label, actions.JoinPool(season.id)))
        elif season.phase is Phase.RUNNING and not state.format.always_open:
            lines.append(
                Text("{season} has started. Ask an organiser about a late entry.", season=season.name)
            )
        elif state.entrant_of(actor.user) or pool.own(state, actor.user):
            lines.append(
                Text("You are in {season}, which isn't open for challenges yet.", season=season.name)
                if state.is_ladder
                else Text("You are in {season}. Your fixtures come with round 1.", season=season.name)
            )
        else:
            buttons.append(primary(Text("Join {season}", season=season.name), actions.JoinSeason(season.id)))
    if len(lines) == 1 and not buttons:
        lines = [Joined(" ", Text("No season is on."), how_to_create(actor))]
    return Card(Text("Your fixtures"), lines, buttons=buttons)


def _with_requests(
    card: Card, actor: Actor, seasons: list[SeasonState], asked: list[Request], fixture: int | None
) -> Card:
    """Add the actor's undecided requests about this fixture or a bye, and the way to mark rounds as away."""
    lines, buttons = [], list(card.buttons)
    for state in seasons:
        season = state.season
        shown = [one for one in asked if one.season == season.id and one.fixture in (None, fixture)]
        lines += [own_words(state, one) for one in shown]
        buttons += [take_back_button(state, one) for one in shown]
        if absences.can_mark(actor, state):
            label = (
                Text("Away in {season}", season=season.name) if seasons[1:] else Text("Mark rounds as away")
            )
            buttons.append(Button(label, actions.ShowAbsences(season.id)))
    unattended = any(state.season.rules.settle for state in seasons)
    waits = Text("Waiting for an answer") if unattended else Text("Waiting for an organiser")
    heading = ["", Strong(waits)] if lines else []
    return replace(card, lines=[*card.lines, *heading, *lines], buttons=buttons)


def _with_team(card: Card, actor: Actor, seasons: list[SeasonState], board: Fixture | None) -> Card:
    """Add the match of the actor's team, if they are its captain or have no board in it."""
    lines, footer = list(card.lines), card.footer
    buttons: list[Button] = []
    for state in seasons:
        team = state.entrant_of(actor.user)
        current = captains.current_matches(state, team, actor.time) if team else []
        if not team or not current:
            continue
        match = next((one for one in current if board and one.id == board.match), current[0])
        leads = captains.leads(state, team, match.round, actor.user)
        if leads or not board or board.match != match.id:
            lines += ["", Match(state, match).label, *match_lines(state, match, team)]
            footer = legend(state, state.boards_of(match)) or footer
        # Two sets of buttons couldn't be told apart. Those for the board that is shown come first.
        if leads and (not buttons or (board and board.match == match.id)):
            buttons = captain_buttons(state, match, team)
    return replace(card, lines=lines, footer=footer, buttons=[*card.buttons, *buttons])


async def _fixtures_card(actor: Actor, chosen: int | None = None) -> Card:
    matches, seasons = await own.mine(actor)
    card = await _own_card(actor, matches, seasons, chosen) if seasons else await _outside_card(actor)
    for state in seasons:
        if state.is_ladder and not state.unsettled(state.entrant_of(actor.user)):
            card = with_own_ladder(card, actor, state)
    card = await with_urgent_matters(card, actor, seasons)
    on_boards = await own.seasons_on_boards(actor) if actor.organiser else []
    line_ups = [
        Button(Text("Line-ups in {season}", season=season.name), actions.ShowTeams(season.id, 0))
        for season in on_boards
    ]
    return replace(card, buttons=[*card.buttons, *line_ups])


async def _own_card(
    actor: Actor, matches: list[Match], seasons: list[SeasonState], chosen: int | None
) -> Card:
    asked = [one for state in seasons for one in await requests.waiting(actor, state)]
    if not matches:
        lines = [Text("You have no open fixture."), *(_why_free(actor, state) for state in seasons)]
        card = _with_team(Card(Text("Your fixtures"), lines), actor, seasons, None)
        return _with_requests(card, actor, seasons, asked, None)
    first, *others = sorted(
        matches, key=lambda m: (m.fixture.id != chosen, m.state.progress(m.fixture) is not Progress.OPEN)
    )
    waiting = await own.waiting_report(actor, first)
    choices = [
        Option(one.state.words.tie(one.state.tie(one.fixture)), str(one.fixture.id), one.label)
        for one in others
    ]
    later = [
        Joined(
            " · ",
            one.state.words.fixture(one.fixture),
            Text("due {when}", when=Moment(one.fixture.deadline, "R")),
            Text("your request is waiting") if any(it.fixture == one.fixture.id for it in asked) else None,
        )
        for one in others[:10]
    ]
    card = Card(
        None,
        [*_fixture_lines(actor, first, waiting), *(["", Strong(Text("Also open")), *later] if later else [])],
        buttons=_fixture_buttons(actor, first, waiting, asked),
        menus=[Menu(Text("Another fixture"), actions.ChooseFixture(), choices)] if choices else [],
    )
    card = _with_team(card, actor, seasons, first.fixture)
    return _with_requests(card, actor, seasons, asked, first.fixture.id)


@on_press(actions.ShowFixtures)
async def fixtures_button(actor: Actor, pressed: actions.ShowFixtures) -> Card:
    return await _fixtures_card(actor)


@command(mark("Show your next games in a season"))
async def fixtures(actor: Actor) -> Card:
    return await _fixtures_card(actor)


@on_entry(actions.ChooseFixture)
async def other_fixture(actor: Actor, sent: actions.ChooseFixture, values: Values) -> Card:
    return await _fixtures_card(actor, values.id())


@on_press(actions.OpenResultForm)
async def report(actor: Actor, pressed: actions.OpenResultForm) -> Form:
    state, fixture, me = await own.own(actor, pressed.fixture)
    order = [Option(Text("As in the pairing"), "paired"), Option(Text("The other way round"), "swapped")]
    usual = "swapped" if Match(state, fixture).is_reversed() else "paired"
    fields = [
        OWN_RESULT,
        *([Field("colours", state.seats.both, "choice", usual, False, options=order)] if state.seats else []),
        Field("date", Text("Date, if not today"), required=False),
    ]
    return Form(
        Text("Against {name}", name=state.name_in(fixture, fixture.opponent_of(me))),
        actions.SendFixtureResult(pressed.fixture),
        fields,
    )


@on_entry(actions.SendFixtureResult)
async def report_form(actor: Actor, sent: actions.SendFixtureResult, values: Values) -> Card:
    swapped = {"swapped": True, "paired": False}.get(values.text("colours") or "")
    return outcome_card(
        actor,
        await own.report(actor, sent.fixture, values.text("result") or "", swapped, values.text("date")),
    )


@on_press(actions.AskToPostpone)
async def ask_postpone(actor: Actor, pressed: actions.AskToPostpone) -> Card:
    return await asked_card(
        actor, *await requests.ask(actor, pressed.fixture, Wish.POSTPONE, pressed.deadline)
    )


@on_press(actions.AskForForfeit)
async def ask_forfeit(actor: Actor, pressed: actions.AskForForfeit) -> Card:
    return await asked_card(actor, *await requests.ask(actor, pressed.fixture, Wish.FORFEIT))


@on_press(actions.AskForBye)
async def ask_bye(actor: Actor, pressed: actions.AskForBye) -> Card:
    return await asked_card(actor, *await requests.ask_for_bye(actor, pressed.season))


@on_press(actions.TakeRequestBack)
async def take_request_back(actor: Actor, pressed: actions.TakeRequestBack) -> Card:
    """The answer is the fixture's card, from which the player can ask again."""
    state, request = await requests.take_back(actor, pressed.request)
    card = await _fixtures_card(actor, request.fixture)
    rest = [card.title and Strong(card.title), *card.lines]
    return replace(
        card,
        title=requests.outcome_words(state, request),
        lines=[requests.request_words(state, request), "", *rest],
    )
