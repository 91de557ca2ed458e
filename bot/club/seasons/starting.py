"""What the first round fixes: the field, its divisions and its seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.club.core import lookup
from bot.club.seasons.rounds import round_count, shortened
from bot.club.views.profiles import states_of
from bot.club.views.season_state import SeasonState
from bot.club.words.wording import first_few
from bot.locales import Layout, Plural, Strong, Text
from bot.model.errors import UserError
from bot.model.seasons.rules import SeasonRules
from bot.ratings.system import State
from bot.seasons.divisions import assign
from bot.store import Store


def mean_rating(rules: SeasonRules, side: Sequence[int], ratings: Mapping[int, State]) -> float:
    """What an entrant is seeded by. A squad's reserves don't count."""
    top = side[: max(rules.boards, rules.team_size)]
    return sum(ratings[player].rating for player in top) / max(len(top), 1)


async def seeded(store: Store, state: SeasonState) -> SeasonState:
    """The season with its entrants put into divisions and seeded by today's ratings."""
    _require_ready(state)
    _, found = await states_of(
        store, state.league, {p for entrant in state.entrants for p in state.side(entrant)}
    )
    rated = [
        replace(entrant, rating=mean_rating(state.season.rules, state.side(entrant.id), found))
        for entrant in state.entrants.values()
    ]
    if len(rated) < 2:
        raise UserError(
            "A season needs at least two entrants. Members press Join on its card, and `/season enter` adds anyone."
        )
    return replace(
        state,
        entrants={
            entrant.id: entrant
            for entrant in assign(rated, state.season.rules, state.season.previous is not None)
        },
    )


def _require_ready(state: SeasonState) -> None:
    lookup.require_open(state.league)
    if state.season.on_hold:
        raise UserError(
            "{season} waits for the previous season, which was reopened. Close that one, and press "
            "“Start the next season” under its podium.",
            season=state.season.name,
        )


def field_lines(state: SeasonState) -> list[Text]:
    """What the start of a season fixes: its length, and who plays in which division."""
    length = Plural("The season has {n} round.", "The season has {n} rounds.", round_count(state))
    lines = [shortened(state) or length]
    if minutes := state.season.rules.cup_minutes:
        minutes *= state.season.rules.best_of
        lines = [
            Text(
                "Each tie opens as soon as both its sides are known, with {minutes} minutes to play it.",
                minutes=minutes,
            )
        ]
    if count := state.season.rules.playoffs:
        lines.append(Text("Then {count} go on to the playoffs.", count=min(count, len(state.entrants))))
    for number in state.divisions:
        if name := state.words.division_name(number):
            names = [state.name(entrant.id) for entrant in state.division(number).entrants]
            lines.append(Layout("{division}: {names}", division=Strong(name), names=first_few(names, 40)))
    return lines
