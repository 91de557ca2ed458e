"""/season create, with its options or its form."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Button, Card, Option, Tone
from bot.chat.cards.seasons.sign_up_cards import by_itself_lines
from bot.chat.commands.seasons.season import season_group
from bot.chat.plumbing import options
from bot.chat.plumbing.routing import command, on_entry, on_press, suggests
from bot.chat.plumbing.setting_options import offered
from bot.club.core.actor import Actor
from bot.club.online import polling
from bot.club.seasons import creation, entry
from bot.club.seasons.presets import PRESETS
from bot.club.seasons.stages import cup
from bot.club.views.season_state import SeasonState
from bot.locales import Text, mark
from bot.model.errors import UserError, excerpt
from bot.model.league import Automatic, Policy
from bot.model.player import MAX_NAME
from bot.model.seasons.rules import SeasonRules
from bot.model.setting import Changes, settings_of
from bot.model.site import GameFilter
from bot.ratings.classes import is_chess
from bot.seasons.formats.registry import FORMATS

_OPTIONS = offered(SeasonRules, *settings_of(SeasonRules))
_FORMAT = replace(_OPTIONS.pop("format"), choices={name: format.label for name, format in FORMATS.items()})


@suggests(league=options.leagues)
@command(
    mark("Open a season for entries"),
    season_group,
    name=mark("What to call it: Spring 2027"),
    format=_FORMAT,
    league=options.LEAGUE,
    **_OPTIONS,
)
async def create(
    actor: Actor,
    wanted: Changes[SeasonRules],
    name: options.Name | None = None,
    league: options.Name | None = None,
) -> Card | Form:
    if name is not None:
        return await _create(actor, name, league, wanted)
    if wanted:
        raise UserError("Give the season a `name` too. Without any option, `/season create` opens a form.")
    leagues, usual = await creation.leagues_to_offer(actor, league)
    kinds = [Option(preset.label, key, preset.about) for key, preset in PRESETS.items()]
    choice = Field(
        "league", Text("League"), "choice", usual, options=[Option(one, one) for one in leagues[:25]]
    )
    fields = [
        Field("name", Text("The season's name"), length=MAX_NAME),
        Field("preset", Text("Kind of season"), "choice", options=kinds),
        *([choice] if len(leagues) > 1 else []),
        Field(
            "boards",
            Text("Boards in a team match"),
            required=False,
            hint=Text("4 in a team league, if left empty"),
        ),
        Field(
            "rounds", Text("Rounds of a Swiss"), required=False, hint=Text("To suit the field, if left empty")
        ),
    ]
    return Form(Text("Open a season"), actions.SendSeason(), fields)


@on_entry(actions.SendSeason)
async def create_form(actor: Actor, sent: actions.SendSeason, values: Values) -> Card:
    actor.require_organiser()
    wanted = PRESETS[values.text("preset") or "plain"].rules
    for name in ("boards", "rounds"):
        if (typed := values.text(name)) is None:
            continue
        if not typed.isdecimal():
            raise UserError("“{text}” isn't a number. Type digits, or leave it empty.", text=excerpt(typed))
        wanted = wanted.also(**{name: int(typed)})
    return await _create(actor, values.text("name") or "", values.text("league"), wanted)


async def _create(actor: Actor, name: str, league: str | None, wanted: Changes[SeasonRules]) -> Card:
    season, founded = await creation.create(actor, name, league, wanted)
    return _created_card(await entry.show(actor, season.id), founded)


def _created_card(state: SeasonState, founded: Text | None = None) -> Card:
    season = state.season
    steps = Text(
        "Members join with the card in this channel, and `/season enter` adds anyone. Then use `/season start`."
    )
    if season.rules.cup_minutes:
        steps = Text(
            "Members join with the card in this channel. On the evening, press “Open the check-in” there."
        )
    could_be_cup = cup.suits(season.rules) and not season.rules.cup_minutes
    evening = [Button(Text("Play it in one evening"), actions.MakeCup(season.id))] if could_be_cup else []
    could_fetch = (
        season.rules.settle and is_chess(state.league) and state.league.policy.automatic is Automatic.OFF
    )
    fetch = Button(Text("Take results from Lichess and Chess.com"), actions.FetchFixtures(season.id))
    return Card(
        Text("{name} is open for entries", name=season.name),
        [steps, founded, *by_itself_lines(state)],
        buttons=[fetch] if could_fetch else evening,
        tone=Tone.GOOD,
    )


@on_press(actions.FetchFixtures)
async def fetch_fixtures(actor: Actor, pressed: actions.FetchFixtures) -> Card:
    actor.require_organiser()
    league = (await entry.show(actor, pressed.season)).league
    if league.policy.automatic is Automatic.OFF:
        wanted = Changes(Policy()).also(automatic=Automatic.FIXTURES)
        await polling.set_up(actor, league.name, Changes(GameFilter()), wanted)
    return _created_card(await entry.show(actor, pressed.season))


@on_press(actions.MakeCup)
async def make_cup(actor: Actor, pressed: actions.MakeCup) -> Card:
    return _created_card(await cup.make(actor, pressed.season))
