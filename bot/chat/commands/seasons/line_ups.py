"""A team's match from /fixtures: its line-up, and entering all its results at once."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Button, Card, Menu, Option, Tone, page_of, pager
from bot.chat.cards.seasons.line_up_cards import legend, match_lines, results_button
from bot.chat.cards.seasons.season_cards import MY_FIXTURES
from bot.chat.plumbing.routing import on_entry, on_press
from bot.club.core.actor import Actor
from bot.club.games.fixture_matching import Match
from bot.club.seasons import entry
from bot.club.seasons.teams import captains
from bot.locales import Joined, Layout, Text
from bot.model.errors import UserError

TEAMS_A_PAGE = 25


def _line_up_card(actor: Actor, found: Match, team: int) -> Card:
    state, match = found
    boards = captains.changeable(actor, state, match)
    others = [one for one in captains.current_matches(state, team, actor.time) if one.id != match.id][:25]
    choices = [Option(state.words.fixture(one), f"{one.id}:{team}") for one in others]
    how = Text("Choose a board to change its player.") if boards else Text("You can't change any board now.")
    return Card(
        Text("Line-up of {team}", team=state.name(team)),
        [found.label, *match_lines(state, match, team), "", how],
        legend(state, state.boards_of(match)),
        [
            *(Button(Text("Board {n}", n=one.board), actions.ShowSeat(one.id, team)) for one in boards),
            *results_button(state, match, team),
            MY_FIXTURES,
        ],
        [Menu(Text("Another match"), actions.ChooseLineUp(), choices)] if choices else [],
    )


async def _line_up_of(actor: Actor, match: int, team: int) -> Card:
    state, fixture = await captains.led(actor, match, team)
    return _line_up_card(actor, Match(state, state.match_of(fixture)), team)


@on_press(actions.ShowLineUp)
async def line_up(actor: Actor, pressed: actions.ShowLineUp) -> Card:
    return await _line_up_of(actor, pressed.match, pressed.team)


@on_entry(actions.ChooseLineUp)
async def other_line_up(actor: Actor, sent: actions.ChooseLineUp, values: Values) -> Card:
    match, _, team = (values.text() or "").partition(":")
    return await _line_up_of(actor, int(match), int(team or 0))


@on_press(actions.ShowTeams)
async def teams_line_ups(actor: Actor, pressed: actions.ShowTeams) -> Card:
    actor.require_organiser()
    state = await entry.show(actor, pressed.season)
    choices = [
        Option(state.name(team), f"{match.id}:{team}", state.words.fixture(match))
        for team in sorted(state.entrants, key=state.name)
        for match in captains.current_matches(state, team, actor.time)[:1]
    ]
    if not choices:
        raise UserError(
            "No match of {season} is open. `/standings` shows the results.", season=state.season.name
        )
    pages = -(-len(choices) // TEAMS_A_PAGE)
    page = min(pressed.page, pages - 1)
    return Card(
        Text("Line-ups in {season}", season=state.season.name),
        [Text("As an organiser, you can change a team's line-up in place of its captain.")],
        page_of(page, pages),
        pager(page, pages, lambda number: actions.ShowTeams(pressed.season, number)),
        [Menu(Text("Which team?"), actions.ChooseLineUp(), choices[page * TEAMS_A_PAGE :][:TEAMS_A_PAGE])],
    )


@on_press(actions.ShowSeat)
async def show_seat(actor: Actor, pressed: actions.ShowSeat) -> Card:
    team = pressed.team
    state, board = await captains.board_to_change(actor, pressed.board, team)
    choices = [
        Option(
            state.players[player].name,
            str(player),
            Text("Swaps with board {n}", n=other.board) if other else Text("Reserve"),
        )
        for player, other in captains.choices(actor, state, board, team).items()
    ][:24]
    if state.seated(board, team):
        choices.append(
            Option(Text("Nobody"), "0", Text("The board is forfeited, unless a substitute takes it"))
        )
    effect = Text("The old and new players and their opponents are told. Agreed times and requests lapse.")
    return Card(
        Joined(" · ", Layout("{name}", name=state.name(team)), state.words.board_name(board)),
        [
            state.words.tie(state.tie(board)),
            effect if choices else Text("Nobody else in the squad can play."),
        ],
        buttons=[Button(Text("Back"), actions.ShowLineUp(state.match_of(board).id, team))],
        menus=[Menu(Text("Who plays this board?"), actions.ChooseSeat(board.id, team), choices)]
        if choices
        else [],
    )


@on_entry(actions.ChooseSeat)
async def choose_seat(actor: Actor, sent: actions.ChooseSeat, values: Values) -> Card:
    match = await captains.seat(actor, sent.board, sent.team, values.id() or None)
    return replace(_line_up_card(actor, match, sent.team), tone=Tone.GOOD)


@on_press(actions.OpenMatchForm)
async def match_results(actor: Actor, pressed: actions.OpenMatchForm) -> Form:
    state, match = await captains.led(actor, pressed.match, pressed.team)
    hint = Text("Add each result, such as 1-0. A board without one stays open.")
    field = Field(
        "games", Text("A game a line"), "text", captains.blank_list(state, match), hint=hint, length=4000
    )
    return Form(
        Text("Enter the results"), actions.SendList(state.league.id, actor.typed_on.toordinal()), [field]
    )
