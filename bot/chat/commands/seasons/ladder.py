"""A ladder's buttons and menus, and `/challenge` between two of its entrants."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.forms import Field, Form, Values
from bot.chat.cards.layout import Card, Show
from bot.chat.cards.preview_cards import preview_card
from bot.chat.cards.seasons.ladder_cards import challenge_card, targets_card
from bot.chat.cards.seasons.sign_up_cards import by_itself_lines
from bot.chat.plumbing.routing import on_entry, on_press
from bot.club.core import previews
from bot.club.core.actor import Actor
from bot.club.games.fixture_matching import Match
from bot.club.seasons import entry
from bot.club.seasons.ladder import challenges, steps
from bot.club.views import season_state
from bot.locales import Layout, Text
from bot.model.choices import Choice, Unclear
from bot.model.seasons.season import Phase

FRIENDLY = 0
"""Stands for no ladder, where one is chosen."""


def _announced(actor: Actor, match: Match) -> Card:
    """A place is at stake, so even those are pinged who have turned reminders off."""
    players = match.state.members([match.fixture.first, match.fixture.second])
    users = [one.user for one in players if one.user and one.user != actor.user]
    return replace(challenge_card(match, actor.time), show=Show.PUBLIC, users=users)


async def on_a_ladder(actor: Actor, user: int, league: str | None, chosen: int | None) -> Card | None:
    """Challenge a member for their place, if the two share a ladder. None if it is a friendly."""
    shared = [] if chosen == FRIENDLY else await challenges.shared(actor, user, league)
    shared = [one for one in shared if chosen in (None, one[0].season.id)]
    if not shared:
        return None
    refusals = [challenges.refusal(state, steps.ladder_of(state, actor.time), *two) for state, *two in shared]
    possible = [one for one, why in zip(shared, refusals, strict=True) if why is None]
    if len(possible) == 1:
        state, _, other = possible[0]
        return _announced(actor, await challenges.challenge(actor, state.season.id, other))
    choices = [Choice(state.season.name, state.season.id) for state, _, _ in possible]
    question = next(filter(None, refusals)) if not possible else Text("On which ladder?")
    friendly = Text("Challenge to a friendly")
    raise Unclear(question, [*choices, Choice(friendly, FRIENDLY)], option="ladder")


@on_press(actions.ShowTargets)
async def show_targets(actor: Actor, pressed: actions.ShowTargets) -> Card:
    state = await entry.show(actor, pressed.season)
    season_state.require(state, Phase.RUNNING)
    return targets_card(actor, state)


@on_press(actions.ShowLadderRules)
async def show_rules(actor: Actor, pressed: actions.ShowLadderRules) -> Card:
    state = await entry.show(actor, pressed.season)
    lines = [*state.format_in(1).rule_lines(state.season.rules), *by_itself_lines(state)]
    return Card(Layout("{name}", name=state.season.name), lines, show=Show.ASIDE)


@on_entry(actions.ChooseTarget)
async def choose_target(actor: Actor, sent: actions.ChooseTarget, values: Values) -> Card:
    return _announced(actor, await challenges.challenge(actor, sent.season, values.id() or 0))


@on_press(actions.OpenChallengeForm)
async def challenge_form(actor: Actor, pressed: actions.OpenChallengeForm) -> Form:
    actor.require_organiser()
    fields = [Field("challenger", Text("Who challenges")), Field("defender", Text("Who is challenged"))]
    return Form(Text("Enter a challenge"), actions.SendChallenge(pressed.season), fields)


@on_entry(actions.SendChallenge)
async def enter_challenge(actor: Actor, sent: actions.SendChallenge, values: Values) -> Card:
    names = (values.text(one) or "" for one in ("challenger", "defender"))
    return _announced(actor, await challenges.enter(actor, sent.season, *names))


@on_press(actions.AcceptLadderChallenge)
async def accept(actor: Actor, pressed: actions.AcceptLadderChallenge) -> Card:
    return replace(
        challenge_card(await challenges.accept(actor, pressed.fixture), actor.time), show=Show.HERE
    )


@on_press(actions.GiveUpChallenge)
async def give_up(actor: Actor, pressed: actions.GiveUpChallenge) -> Card:
    return preview_card(
        await previews.propose(actor, challenges.GiveUp(pressed.fixture, pressed.as_challenger))
    )
