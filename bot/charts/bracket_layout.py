"""Cuts a bracket into pages that a phone shows whole."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil
from operator import attrgetter

from bot.seasons.brackets.course import Course
from bot.seasons.brackets.plan import Part, Slot

MOST_COLUMNS = 4
MOST_ROWS = 16
PAGE_ROWS = 20
"""The room on a page, where the headings of a panel take a row too."""

Panel = list[list[Slot]]
"""Some rounds side by side, each with its ties from top to bottom. The first has the most."""


def pages(course: Course) -> list[list[Panel]]:
    """The panels of each page, from top to bottom."""
    found: list[list[Panel]] = [[]]
    for panel in (one for tree in _trees(course) for one in _panels(tree)):
        if sum(len(one[0]) + 1 for one in (*found[-1], panel)) > PAGE_ROWS:
            found.append([])
        found[-1].append(panel)
    return found


def current_page(course: Course) -> int:
    """The first page with a tie that is being played, or else the one with the latest tie."""
    page_of = {
        slot.spot: number
        for number, page in enumerate(pages(course))
        for panel in page
        for column in panel
        for slot in column
    }
    published = [spot for spot in page_of if spot in course.ties]
    playing = [page_of[spot] for spot in published if not course.is_decided(spot)]
    return min(playing, default=page_of[max(published)] if published else 0)


def _trees(course: Course) -> list[Panel]:
    """A grand final continues the winners' bracket, and the match for third place stands alone."""
    last = course.last_round()
    slots = [slot for slot in course.plan.slots.values() if slot.round <= last]
    losers = [slot for slot in slots if slot.stage.part is Part.LOSERS]
    third = [slot for slot in slots if slot.prize == 3]
    main = [slot for slot in slots if slot.stage.part is not Part.LOSERS and slot.prize != 3]
    trees = (tree for tree in (main, losers, third) if tree)
    return [[list(column) for _, column in groupby(tree, attrgetter("round"))] for tree in trees]


def _panels(tree: Panel) -> Iterator[Panel]:
    """The rounds in runs of about equal length, each cut into as many branches as its height needs."""
    runs = ceil(len(tree) / MOST_COLUMNS)
    for run in range(runs):
        columns = tree[ceil(len(tree) * run / runs) : ceil(len(tree) * (run + 1) / runs)]
        cuts = ceil(len(columns[0]) / MOST_ROWS)
        for cut in range(cuts):
            yield [one[len(one) * cut // cuts : len(one) * (cut + 1) // cuts] for one in columns]
