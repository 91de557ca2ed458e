"""The extended direct encounter of teams that are level, after FIDE C.07 articles 6 and 13.3."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from statistics import fmean

from bot.model.seasons.rules import SeasonRules
from bot.seasons.scoring import DECIMALS, Outcome

Matches = Mapping[int, Sequence[Outcome]]
Groups = list[list[int]]
"""Teams from the best down. Those in one group are still level."""


def teams_behind(matches: Matches, rules: SeasonRules) -> dict[int, float]:
    """For each team, how many of the others it is ahead of.

    Match points part the teams as far as they can, then board points, and so on until neither does.
    """
    groups, count = [list(matches)], 0
    while count < (count := len(groups)):
        groups = _parted(groups, matches, lambda side: side.points(rules), rules.points[0])
        groups = _parted(groups, matches, lambda side: side.board_points(rules), rules.boards)
    return {team: sum(map(len, groups[place + 1 :])) for place, group in enumerate(groups) for team in group}


def _parted(groups: Groups, matches: Matches, worth: Callable[[Outcome], float], most: float) -> Groups:
    """Part each group by one kind of points, and each part again. `most` is what a match can give."""
    found: Groups = []
    for group in groups:
        scores, unmet = {}, {}
        for team in group:
            against = [[worth(s) for s in matches[team] if s.opponent == o] for o in group if o != team]
            # 6.1.2: two who met more than once have their mean score.
            scores[team] = round(sum(fmean(points) for points in against if points), DECIMALS)
            unmet[team] = against.count([])
        order = sorted(group, key=scores.__getitem__, reverse=True)
        if any(unmet.values()):
            # 6.3: a team is ahead only if no result of the missing matches could change that.
            parts = []
            while order[1:] and all(scores[order[0]] > scores[o] + most * unmet[o] for o in order[1:]):
                parts.append([order.pop(0)])
            parts.append(order)
        else:
            parts = [list(part) for _, part in groupby(order, scores.__getitem__)]
        found += _parted(parts, matches, worth, most) if parts[1:] else parts
    return found
