"""A match between teams as its players see it: who plays which board."""

from bot.chat import actions
from bot.chat.cards.drawing import draws
from bot.chat.cards.layout import Button, Card
from bot.chat.cards.seasons.season_cards import MY_FIXTURES
from bot.club.core.actor import Actor
from bot.club.seasons import fixtures
from bot.club.seasons.teams import line_ups, match_words
from bot.club.views.season_state import SeasonState
from bot.locales import Joined, Strong, Text
from bot.model.seasons.season import Fixture
from bot.model.stored.season_subjects import NewLineUp

CHANGED = Text("The line-up has changed. Check whether you play, and against whom.")


def match_lines(state: SeasonState, match: Fixture, team: int | None = None) -> list[Text]:
    """The match with a line for each board, and one for the team's reserves."""
    lines = [Strong(match_words.headline(state, match)), *match_words.board_lines(state, match)]
    if team and (free := line_ups.reserves(state, team, match.round)):
        lines.append(
            Text("Reserves: {names}", names=Joined(", ", *(state.players[one].name for one in free)))
        )
    return lines


def legend(state: SeasonState, boards: list[Fixture]) -> Text | None:
    signs = match_words.legend(state, boards)
    return Joined(" · ", *signs) if signs else None


def results_button(state: SeasonState, match: Fixture, team: int) -> list[Button]:
    waiting = any(map(state.can_be_played, state.boards_of(match)))
    return [Button(Text("Enter the results"), actions.OpenMatchForm(match.id, team))] if waiting else []


def captain_buttons(state: SeasonState, match: Fixture, team: int) -> list[Button]:
    return [Button(Text("Line-up"), actions.ShowLineUp(match.id, team)), *results_button(state, match, team)]


@draws(NewLineUp)
async def _new_line_up(actor: Actor, subject: NewLineUp) -> Card:
    state, match = found = await fixtures.show(actor, subject.match)
    return Card(found.label, match_lines(state, match), legend(state, state.boards_of(match)), [MY_FIXTURES])
