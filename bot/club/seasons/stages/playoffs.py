"""Drawing the playoffs once the groups are played."""

from dataclasses import replace

from bot.club.views.season_state import SeasonState
from bot.club.words.one_line import OneLine
from bot.locales import Joined, Layout, Markup, Strong, Text
from bot.model.errors import UserError
from bot.model.seasons.rules import SeasonRules
from bot.model.seasons.season import Playoffs
from bot.model.setting import Changes
from bot.seasons import qualifying
from bot.seasons.formats.registry import format_of


def for_new_season(rules: SeasonRules, wanted: Changes[SeasonRules]) -> SeasonRules:
    """Playoffs compare the places in different divisions, so those are groups of equal strength."""
    if rules.playoffs is None:
        return rules
    if not format_of(rules).leads_to_playoffs:
        raise UserError(
            "Playoffs follow a round robin or a Swiss. Choose one of those, or leave out `playoffs`."
        )
    if rules.divisions > 1 and "equal_groups" in wanted and not rules.equal_groups:
        raise UserError("Playoffs need groups of equal strength. Leave out `equal_groups` or `playoffs`.")
    if rules.playoffs < rules.divisions:
        raise UserError(
            "`playoffs` counts everybody who goes on, from all groups. Give at least {count}, one for each group.",
            count=rules.divisions,
        )
    return replace(rules, equal_groups=rules.equal_groups or rules.divisions > 1)


def draw_of(state: SeasonState, after: int) -> Playoffs:
    """The draw by today's tables."""
    groups = {one.id: one.division for one in state.entrants.values()}
    return Playoffs(after, tuple(qualifying.kept_apart(state.qualified, groups)), state.qualified)


def with_draw(state: SeasonState, draw: Playoffs) -> SeasonState:
    return replace(state, season=replace(state.season, playoffs=draw))


def drawn_if_due(state: SeasonState) -> SeasonState:
    """The season with its playoffs drawn, if they are what comes next."""
    return with_draw(state, draw_of(state, state.season.round)) if state.playoffs_are_next else state


def rule_lines(rules: SeasonRules) -> list[Text]:
    """Who qualifies."""
    if rules.playoffs is None:
        return []
    if rules.divisions == 1:
        who = Text("The best {count} go on to the playoffs.", count=rules.playoffs)
    else:
        who = Text(
            "{count} go on to the playoffs: the groups' winners, then the runners-up, and so on. "
            "Between groups, points per game decide.",
            count=rules.playoffs,
        )
    return [Joined(" ", who, Text("Of two who are still level, the higher rating at the start goes first."))]


def draw_lines(state: SeasonState) -> list[Text]:
    """Who has qualified, for the preview of the playoffs' first round."""
    draw = state.season.playoffs
    if draw is None or draw.after != state.season.round:
        return []
    rows = [
        Joined(
            " · ",
            Layout("{seed} {name}", seed=Markup(f"`{seed}`"), name=state.name(one)),
            state.words.division_name(state.entrants[one].division),
        )
        for seed, one in enumerate(draw.seeds, 1)
    ]
    moved = (
        [Text("Some seeds are exchanged, to keep group mates apart.")] if draw.seeds != draw.ranked else []
    )
    names = list(state.names.values())
    heading = Text("Qualified, by seed")
    return [
        Joined("", "\n", Strong(heading)),
        *(OneLine(row, names) for row in rows),
        *rule_lines(state.season.rules),
        *moved,
    ]
