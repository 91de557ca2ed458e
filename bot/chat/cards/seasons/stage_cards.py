"""The cards of playoffs and of a one-evening cup."""

from collections.abc import Sequence

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.layout import Button, Card, Menu, Option, Tone, primary
from bot.club.core.actor import Actor
from bot.club.seasons import entry
from bot.club.seasons.stages import check_in, requalifying
from bot.club.views.season_state import SeasonState
from bot.club.words.wording import first_few
from bot.locales import Layout, Strong, Text
from bot.model.seasons.season import Fixture, Phase
from bot.model.stored.season_subjects import CheckInCard, PlayoffQuestion


def cup_buttons(state: SeasonState) -> list[Button]:
    """The organisers' next step before the start of a cup."""
    season = state.season
    if not season.rules.cup_minutes or season.phase is not Phase.ENTRY:
        return []
    if season.awaited is None:
        return [Button(Text("Open the check-in"), actions.OpenCheckIn(season.id))]
    return [Button(Text("Start the cup"), actions.ProposeRound(season.id, 1))]


def no_show_menus(state: SeasonState, fixtures: Sequence[Fixture]) -> list[Menu]:
    """The menu with which an organiser forfeits a side of one of these ties of a cup."""
    if not state.season.rules.cup_minutes or state.season.phase is not Phase.RUNNING:
        return []
    choices = [
        Option(
            state.name(side),
            f"{one.id}:{side}",
            Text("Against {name}", name=state.name(one.opponent_of(side))),
        )
        for one in fixtures
        if one.second is not None and state.can_be_played(one)
        for side in (one.first, one.second)
    ]
    return (
        [Menu(Text("Organisers: forfeit a no-show"), actions.ChooseNoShow(), choices[:24])] if choices else []
    )


@draws(CheckInCard, actions.CheckIn)
async def _check_in(actor: Actor, subject: CheckInCard) -> Card:
    state = await entry.show(actor, subject.season)
    season, title = state.season, Text("Check-in for {season}", season=state.season.name)
    if season.phase is not Phase.ENTRY:
        return Card(title, [Text("The check-in is over.")], tone=Tone.MUTED)
    missing = {one: state.name(one) for one in check_in.missing(state)}
    here = [name for one, name in state.names.items() if one not in missing]
    lines: list[object] = [Text("Whoever hasn't checked in at the start is left out.")]
    if here:
        lines += ["", Strong(Text("Checked in: {count}", count=len(here))), first_few(here, 40)]
    if missing:
        lines += [
            "",
            Strong(Text("Not yet: {count}", count=len(missing))),
            first_few(list(missing.values()), 40),
        ]
    # Those who aren't on Discord come first, as they can't press the button.
    order = sorted(missing, key=lambda one: any(player.user for player in state.members([one])))
    choices = [Option(missing[one], str(one)) for one in order[:25]]
    return Card(
        title,
        lines,
        buttons=[primary(Text("Check in"), actions.CheckIn(season.id)), *cup_buttons(state)],
        menus=[Menu(Text("Organisers: check someone in"), actions.ChooseToCheckIn(season.id), choices)]
        if choices
        else [],
        tone=Tone.WAITING,
    )


@draws(PlayoffQuestion, actions.MendPlayoffs)
async def _playoff_question(actor: Actor, subject: PlayoffQuestion) -> Card:
    """The question about somebody who has played in the playoffs and no longer qualifies, or its answer."""
    state = await entry.show(actor, subject.season)
    season, played = state.season, requalifying.played(state)
    if not played:
        if season.phase is Phase.CLOSED:
            outcome = Text("The season is closed.")
        elif season.playoffs and set(season.playoffs.seeds) != set(state.qualified):
            outcome = Text("The bracket stays as it was played.")
        else:
            outcome = Text("The bracket follows the corrected result.")
        return Card(outcome, (), Layout("{name}", name=season.name), tone=Tone.MUTED)
    lines = [
        Text(
            "{new} now qualifies for the playoffs instead of {old}.", new=state.name(new), old=state.name(old)
        )
        for old, new in requalifying.exchanges(state).items()
    ]
    question = Text("Play again with those who qualify, or let the playoffs stand? The games stay rated.")
    return Card(
        Text("A corrected result in {season}", season=season.name),
        [*lines, Text("But this was played already:"), *map(state.words.fixture, played), "", question],
        buttons=[
            primary(Text("Play again"), actions.MendPlayoffs(season.id, replay=True)),
            Button(Text("Let it stand"), actions.MendPlayoffs(season.id, replay=False)),
        ],
        tone=Tone.BAD,
    )
