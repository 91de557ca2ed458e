"""/leaderboard and /history."""

from bot.chat import actions
from bot.chat.cards.board_cards import board_card
from bot.chat.cards.forms import Values
from bot.chat.cards.game_cards import details_card
from bot.chat.cards.layout import Card, Menu, Option, Show, page_of, pager
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, on_entry, on_press, suggests
from bot.club.core.actor import Actor
from bot.club.games import game_views
from bot.club.views import boards, universal
from bot.club.views import history as histories
from bot.club.views.history import History
from bot.club.words.one_line import OneLine
from bot.club.words.wording import describe_game
from bot.locales import Joined, Layout, Markup, Plural, Text, mark
from bot.model.game import Game, Status


async def _boards(actor: Actor, typed: str) -> options.Suggestions:
    found = await options.leagues(actor, typed)
    fits = found and typed.casefold() in universal.NAME.casefold()
    return [*found, (universal.NAME, universal.NAME)] if fits or typed.casefold().startswith("u") else found


@suggests(league=_boards, as_of=options.days)
@command(
    mark("Show the ratings"), league=options.LEAGUE, as_of=mark("A past day, to see the list as it was then")
)
async def leaderboard(
    actor: Actor, league: options.Name | None = None, as_of: options.Name | None = None
) -> Card:
    return board_card(await boards.leaderboard(actor, league, as_of), Show.PUBLIC)


async def _board(actor: Actor, pressed: actions.ViewBoard) -> Card:
    # A public board may be a posted list or somebody else's, so its pages turn in a private copy.
    board = await boards.turn(actor, pressed.league, pressed.page, pressed.at, pressed.everybody)
    return board_card(board, Show.PRIVATE, pressed.records)


@on_press(actions.ViewBoard)
async def view_board(actor: Actor, pressed: actions.ViewBoard) -> Card:
    return await _board(actor, pressed)


@on_press(actions.TurnBoard)
async def turn_board(actor: Actor, pressed: actions.TurnBoard) -> Card:
    return await _board(actor, actions.ViewBoard(pressed.league, pressed.page, pressed.at, False, False))


@on_press(actions.FindMe)
async def find_me(actor: Actor, pressed: actions.FindMe) -> Card:
    return await _board(actor, actions.ViewBoard(pressed.league, None, pressed.at, False, False))


def _game_lines(history: History, game: Game) -> list[object]:
    league, disputed = history.leagues[game.league], game.number in history.disputed
    outcome = [Text("**disputed**")] if disputed else []
    if game.status is not Status.PENDING:
        outcome.insert(0, histories.change_in_words(history, game))
    elif not disputed:
        outcome.append(Text("not confirmed yet"))
    several = history.league is None and len(history.leagues) > 1
    words = Layout("`#{number}` {game}", number=game.number, game=describe_game(game, history.names))
    return [
        OneLine(words, history.names.values()),
        Joined("", Markup("└ "), Joined(" · ", game.day, league.name if several else None, *outcome)),
    ]


def _history_card(history: History, show: Show) -> Card:
    title = Text("Games of {name}", name=history.player.name)
    if not history.games:
        empty = (
            Text("No game counts or waits yet. `/report` adds one.")
            if history.league is None
            else Text("No games in {league} yet.", league=history.leagues[history.league].name)
        )
        return Card(title, [empty], show=show)
    choices = [
        Option(
            Layout("#{number} {game}", number=game.number, game=describe_game(game, history.names)),
            str(game.number),
            game.day,
        )
        for game in history.games
    ]
    return Card(
        title,
        [line for game in history.games for line in _game_lines(history, game)],
        Joined(" · ", page_of(history.page, history.pages), Plural("{n} game", "{n} games", history.size)),
        pager(
            history.page,
            history.pages,
            lambda page: actions.TurnHistory(history.player.id, history.league, page),
        ),
        [Menu(Text("Open a game"), actions.OpenGame(), choices)],
        show=show,
    )


@suggests(player=options.players, league=options.leagues)
@command(mark("Show your games, or another player's"), player=options.PLAYER, league=options.LEAGUE)
async def history(
    actor: Actor, player: options.Name | None = None, league: options.Name | None = None
) -> Card:
    return _history_card(await histories.history(actor, player, league), Show.PUBLIC)


@on_press(actions.TurnHistory)
async def turn_history(actor: Actor, pressed: actions.TurnHistory) -> Card:
    return _history_card(
        await histories.turn(actor, pressed.player, pressed.league, pressed.page), Show.PRIVATE
    )


@on_entry(actions.OpenGame)
async def open_game(actor: Actor, sent: actions.OpenGame, values: Values) -> Card:
    return details_card(actor, await game_views.show(actor, values.id() or 0))


@on_press(actions.ShowDetails)
async def details(actor: Actor, pressed: actions.ShowDetails) -> Card:
    return details_card(actor, await game_views.show(actor, pressed.game))
