"""A season's sign-up card, with its rules and its entrants."""

from dataclasses import replace

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.layout import Button, Card, Show, Tone, primary
from bot.chat.cards.seasons import pool_cards, stage_cards
from bot.chat.cards.seasons.season_cards import MY_FIXTURES, channels_of
from bot.club.core.actor import Actor
from bot.club.seasons import entry, rounds
from bot.club.seasons.stages import playoffs
from bot.club.views.season_state import SeasonState
from bot.club.words.wording import first_few
from bot.locales import Joined, Layout, Plural, Strong, Text
from bot.model.league import Automatic
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Phase
from bot.model.setting import settings_of
from bot.model.stored.season_subjects import (
    SignUp,
)

# These options have a line of their own, or the format decides whether they are shown.
_NOT_IN_SUMMARY = ("round_days", "min_rating", "points", "tie_breaks", "seed_wins_draws", "no_shows")


def _rule_lines(state: SeasonState) -> list[object]:
    """The first line sums up the format and the options that differ from their defaults."""
    rules, format, shortened = state.rules_in(1), state.format_in(1), rounds.shortened(state)
    if shortened and state.season.round:
        rules = replace(rules, rounds=rounds.round_count(state))
    summary = [
        setting.words(rules)
        for name, setting in settings_of(SeasonRules).items()
        if setting.show and name not in _NOT_IN_SUMMARY and not setting.is_default(rules)
    ]
    return [
        Joined(" · ", format.label, *summary),
        shortened,
        *([] if rules.cup_minutes or state.is_ladder else rules.words("round_days")),
        *format.rule_lines(rules),
        *playoffs.rule_lines(rules),
        *rules.words("min_rating"),
        *by_itself_lines(state),
    ]


def by_itself_lines(state: SeasonState) -> list[object]:
    """What the season does without an organiser, under a heading. Empty if that is nothing."""
    rules = state.season.rules
    lines: list[object] = (
        [Text("Each round is published when the last one has ended.")] if rules.automatic else []
    )
    if rules.cup_minutes:
        minutes = rules.cup_minutes * rules.best_of
        lines += [
            Text(
                "Each tie opens as soon as both its sides are known, with {minutes} minutes to play it.",
                minutes=minutes,
            ),
            Text("The podium follows the final."),
        ]
    if state.league.policy.automatic is not Automatic.OFF:
        lines.append(Text("Results come from Lichess and Chess.com, once both players have used `/me link`."))
    if rules.settle:
        lines += [
            state.format.deadline_rule,
            Text(
                "A forfeit claim or a postponement is granted unless the opponent contests it. They have at least a day."
            ),
        ]
    lines += filter(None, rules.words("no_shows"))
    return (
        ["", Strong(Text("What happens by itself")), *(Layout("• {line}", line=one) for one in lines)]
        if lines
        else []
    )


def sign_up_card(actor: Actor, state: SeasonState, show: Show = Show.HERE) -> Card:
    season = state.season
    names = [state.name(number) for number, entrant in state.entrants.items() if not entrant.withdrawn]
    join, leave = (
        primary(Text("Join"), actions.JoinSeason(season.id)),
        Button(Text("Leave"), actions.LeaveSeason(season.id)),
    )
    status, buttons = {
        Phase.ENTRY: (Text("Open for entries"), [join, leave]),
        Phase.RUNNING: (
            Text("Under way"),
            [MY_FIXTURES, *([join] if state.format.always_open else []), leave],
        ),
        Phase.CLOSED: (Text("Closed"), []),
    }[season.phase]
    field: list[object] = ["", Strong(Plural("{n} entrant", "{n} entrants", len(names)))]
    field.append(first_few(names, 60) if names else None)
    if season.rules.boards > 1:
        field, buttons[1:1] = pool_cards.field_lines(state), pool_cards.entry_buttons(state)
    if season.rules.tie_breaks and not state.format_in(1).eliminates:
        buttons.append(Button(Text("Explain the tie-breaks"), actions.ShowTieBreaks(season.id)))
    buttons += stage_cards.cup_buttons(state)
    if season.awaited is not None and season.phase is Phase.ENTRY:
        status = Joined(" · ", status, Text("the check-in is open"))
    if season.on_hold and season.phase is Phase.ENTRY:
        status = Joined(" · ", status, Text("starts once the previous season is closed again"))
    return Card(
        Layout("{name}", name=season.name),
        [*_rule_lines(state), *field],
        Joined(" · ", state.league.name, status),
        buttons,
        tone=Tone.GOOD if season.phase is Phase.ENTRY else Tone.PLAIN,
        show=show,
        subject=SignUp(season.id),
        homes=channels_of(actor, state) if season.phase is Phase.ENTRY else (),
    )


@draws(SignUp, actions.JoinSeason, actions.JoinPool, actions.LeaveSeason)
async def _sign_up(actor: Actor, subject: SignUp) -> Card:
    return sign_up_card(actor, await entry.show(actor, subject.season))
