"""/game: open reports, corrections and the log."""

from dataclasses import replace
from itertools import groupby

from discord import app_commands

from bot.chat import actions
from bot.chat.cards.claim_cards import claim_line
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Card, Menu, Option, Show, Tone, page_of, pager, primary
from bot.chat.cards.log_cards import log_card
from bot.chat.cards.preview_cards import preview_card
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, group, on_entry, on_press, suggests
from bot.club.core import drafts, previews
from bot.club.core.actor import MAX_REASON, Actor
from bot.club.games import amending, confirmations, finding
from bot.club.games.corrections import LetStand, Restore, Void
from bot.club.games.fair_play import many_games
from bot.club.games.fair_play.many_games import RestoreMany, Selection, VoidMany
from bot.club.players import identities
from bot.club.views import history
from bot.club.views.boards import paged
from bot.club.words.wording import describe_game
from bot.locales import Joined, Layout, Plural, Strong, Text, mark
from bot.model.errors import UserError, excerpt
from bot.model.game import Status
from bot.model.report import Referral, Report
from bot.results.reading import MAX_NOTE

game_group = group("game", mark("Organisers: open reports and corrections"))

PAGE = 15
CLAIMS = 5
_REFERRALS = {
    Referral.NOT_ON_DISCORD: Text("nobody on Discord can confirm"),
    Referral.LIST: Text("from a member's list"),
    Referral.CHEAT: Text("ended for cheating"),
    Referral.LATE: Text("reported late"),
    Referral.UNANSWERED: Text("unanswered"),
}


_DISPUTED, _REFERRED, _WAITING = (
    Text("Disputed"),
    Text("For an organiser to confirm"),
    Text("Waiting for the other side"),
)


def _heading(report: Report) -> Text:
    if report.dispute is not None:
        return _DISPUTED
    return _WAITING if report.referral is None else _REFERRED


def _why(report: Report) -> Text | None:
    if report.dispute is not None:
        return Text("“{reason}”", reason=excerpt(report.dispute))
    return None if report.referral is None else _REFERRALS[report.referral]


async def _standing_games(actor: Actor, typed: str) -> options.Suggestions:
    return [*await finding.suggest(actor, typed, (Status.COUNTED, Status.PENDING))]


async def _void_games(actor: Actor, typed: str) -> options.Suggestions:
    return [*await finding.suggest(actor, typed, (Status.VOID, Status.WITHDRAWN))]


async def _pending_card(actor: Actor, page: int = 0, note: Text | None = None) -> Card:
    waiting = await confirmations.waiting(actor)
    if claims := [claim_line(*claim) for claim in await identities.open_claims(actor)]:
        more = Text("and {count} more", count=len(claims) - CLAIMS) if len(claims) > CLAIMS else None
        note = Joined("\n", note, *claims[:CLAIMS], more, Text("`/player link` approves a claim."))
    if not waiting:
        return Card(Text("Open reports"), [note, Text("No report is waiting.")], tone=Tone.GOOD)
    page, pages = paged(len(waiting), page, PAGE)
    rows = waiting[page * PAGE : (page + 1) * PAGE]
    lines: list[object] = []
    for heading, alike in groupby(rows, lambda row: _heading(row[1])):
        lines += [
            *([""] if lines or note else []),
            Strong(heading),
            *(
                Joined(" · ", Layout("`#{n}` {game}", n=game.number, game=words), _why(report))
                for game, report, words in alike
            ),
        ]
    choices = {
        g.number: Option(Layout("#{n} {game}", n=g.number, game=words), str(g.number), g.day)
        for g, _, words in rows
    }
    menus = [Menu(Text("Open a game"), actions.OpenGame(), list(choices.values()))]
    if plain := [choices[game.number] for game, report, _ in rows if report.dispute is None]:
        menus.append(Menu(Text("Confirm some"), actions.ConfirmChosen(), plain, many=True))
    buttons = pager(page, pages, lambda page: actions.TurnPending(page))
    referred = [
        game.number
        for game, report, _ in rows
        if report.dispute is None and report.referral not in (None, Referral.CHEAT)
    ]
    if len(referred) > 1:
        label = Text("Confirm {count} that need an organiser", count=len(referred))
        buttons.append(
            primary(label, actions.ConfirmReferred(await confirmations.keep_numbers(actor, referred)))
        )
    footer = Joined(" · ", page_of(page, pages), Plural("{n} report", "{n} reports", len(waiting)))
    return Card(Text("Open reports"), [note, *lines], footer, buttons, menus, tone=Tone.WAITING)


@command(mark("List open and disputed reports, and confirm many at once"), game_group)
async def pending(actor: Actor) -> Card:
    return await _pending_card(actor)


@on_press(actions.TurnPending)
async def turn_pending(actor: Actor, pressed: actions.TurnPending) -> Card:
    return await _pending_card(actor, pressed.page)


async def _confirm(actor: Actor, numbers: list[int]) -> Card:
    done = await confirmations.confirm_many(actor, numbers)
    note: Text = Plural("{n} game now counts.", "{n} games now count.", done)
    if not done:
        note = Text("Nothing was confirmed. Those games are settled, disputed or your own.")
    elif done < len(numbers):
        note = Joined(" ", note, Text("The others are settled, disputed or your own."))
    return await _pending_card(actor, note=note)


@on_entry(actions.ConfirmChosen)
async def confirm_some(actor: Actor, sent: actions.ConfirmChosen, values: Values) -> Card:
    return await _confirm(actor, [int(number) for number in values[""]])


@on_press(actions.ConfirmList)
async def confirm_list(actor: Actor, pressed: actions.ConfirmList) -> Card:
    return replace(await _confirm(actor, list(range(pressed.first, pressed.last + 1))), show=Show.ASIDE)


@on_press(actions.ConfirmReferred)
async def confirm_referred(actor: Actor, pressed: actions.ConfirmReferred) -> Card:
    return await _confirm(actor, await confirmations.kept_numbers(actor, pressed.draft))


@suggests(game=_standing_games, date=options.days, league=options.leagues)
@command(
    mark("Correct a game's result, players, date or league"),
    game_group,
    game=options.GAME,
    result=mark("The game as it should be, in words: Ben beat Anna 3-1"),
    date=mark("The day it was really played"),
    league=mark("The league it belongs in"),
    neutral=mark("The first side had no home ground or first move"),
    weight=options.WEIGHT,
    round=mark("The season's round that it counts for; 0 makes it a friendly"),
    reason=options.REASON,
)
async def amend(
    actor: Actor,
    game: options.Number,
    result: options.Words | None = None,
    date: options.Name | None = None,
    league: options.Name | None = None,
    neutral: bool | None = None,
    weight: options.Weight | None = None,
    round: app_commands.Range[int, 0, 200] | None = None,
    reason: options.Reason | None = None,
) -> Card | Form:
    if all(option is None for option in (result, date, league, neutral, weight, round)):
        return await amend_button(actor, actions.OpenAmendForm(game))
    return preview_card(
        await amending.amend(actor, game, result, date, league, reason, neutral, weight, round)
    )


@on_press(actions.OpenAmendForm)
async def amend_button(actor: Actor, pressed: actions.OpenAmendForm) -> Form:
    view = await amending.before_ruling(actor, pressed.game)
    now = Text("At present: {game}", game=describe_game(view.game, view.names))
    if len(view.game.sides) == 2:
        side = Text("A score alone is from the side of {name}.", name=amending.side_name(view, 0))
        now = Joined(" ", side, now)
    fields = [
        Field("result", Text("The right result, or the game in words"), required=False, hint=now, length=500),
        Field("date", Text("Date"), default=view.game.day.isoformat(), required=False),
        Field("note", Text("Note, such as Bo3"), default=view.report.note, required=False, length=MAX_NOTE),
        Field("reason", Text("Why, for the log"), required=False, length=MAX_REASON),
    ]
    return Form(
        Text("Amend game #{number}", number=pressed.game), actions.SendAmendment(pressed.game), fields
    )


@on_entry(actions.SendAmendment)
async def amend_form(actor: Actor, sent: actions.SendAmendment, values: Values) -> Card:
    # A form that an earlier release opened has no field for the note.
    note = values.text("note") or "" if "note" in values else None
    preview = await amending.amend(
        actor, sent.game, values.text("result"), values.text("date"), None, values.text("reason"), note=note
    )
    return preview_card(preview)


_WHICH_GAMES = {
    "game": options.GAME,
    "player": mark("Instead of one game: the games of this player"),
    "opponent": mark("Only those against this player"),
    "since": mark("Only those from this day on"),
    "league": mark("Only those in this league"),
}
_suggests_many = suggests(
    player=options.players, opponent=options.players, since=options.days, league=options.leagues
)


async def _chosen(
    actor: Actor,
    game: int | None,
    player: str | None,
    opponent: str | None,
    since: str | None,
    league: str | None,
) -> int | Selection:
    actor.require_organiser()
    if game is not None and not (player or opponent or since or league):
        return game
    if game is None and player:
        return await many_games.select(actor, player, opponent, since, league)
    raise UserError(
        "Give either `game` for one game, or `player` for many. `opponent`, `since` and `league` go with `player`."
    )


@_suggests_many
@suggests(game=_standing_games)
@command(
    mark("Take a game out of the ratings, or all games of a player or a pair"),
    game_group,
    **_WHICH_GAMES,
    reason=options.REASON,
)
async def void(
    actor: Actor,
    game: options.Number | None = None,
    player: options.Name | None = None,
    opponent: options.Name | None = None,
    since: options.Name | None = None,
    league: options.Name | None = None,
    reason: options.Reason | None = None,
) -> Card:
    chosen = await _chosen(actor, game, player, opponent, since, league)
    proposal = Void(chosen, reason) if isinstance(chosen, int) else VoidMany(chosen, reason)
    return preview_card(await previews.propose(actor, proposal))


@on_press(actions.ProposeVoid)
async def void_button(actor: Actor, pressed: actions.ProposeVoid) -> Card:
    return preview_card(await previews.propose(actor, Void(pressed.game)))


@_suggests_many
@suggests(game=_void_games)
@command(
    mark("Let a voided game count again, or those that were voided together"),
    game_group,
    **_WHICH_GAMES,
    reason=options.REASON,
)
async def restore(
    actor: Actor,
    game: options.Number | None = None,
    player: options.Name | None = None,
    opponent: options.Name | None = None,
    since: options.Name | None = None,
    league: options.Name | None = None,
    reason: options.Reason | None = None,
) -> Card:
    chosen = await _chosen(actor, game, player, opponent, since, league)
    proposal = Restore(chosen, reason) if isinstance(chosen, int) else RestoreMany(chosen, reason)
    return preview_card(await previews.propose(actor, proposal))


@on_press(actions.Uphold)
async def uphold(actor: Actor, pressed: actions.Uphold) -> Card:
    return preview_card(await previews.propose(actor, LetStand(pressed.game)))


@on_press(actions.Apply)
async def apply(actor: Actor, pressed: actions.Apply) -> Card:
    return preview_card(await previews.agree(actor, pressed.draft))


@on_press(actions.TakeOffer)
async def offer(actor: Actor, pressed: actions.TakeOffer) -> Card:
    return preview_card(await previews.take_offer(actor, pressed.draft, pressed.index))


@on_press(actions.Cancel)
async def cancel(actor: Actor, pressed: actions.Cancel) -> Card:
    await drafts.discard(actor, pressed.draft)
    return Card(None, [Text("Cancelled. Nothing was changed.")], tone=Tone.MUTED)


@suggests(game=options.games)
@command(mark("Show who changed what"), game_group, game=mark("Only this game"))
async def log(actor: Actor, game: options.Number | None = None) -> Card:
    return log_card(await history.log(actor, game))


@on_press(actions.TurnLog)
async def turn_log(actor: Actor, pressed: actions.TurnLog) -> Card:
    return log_card(await history.log(actor, pressed.game, pressed.page))
