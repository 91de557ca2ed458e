"""A bracket: its rounds side by side, or one under the other on a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.charts import bracket_layout
from bot.charts.bracket import side_mark
from bot.charts.crosstable import Mark
from bot.locales import Text
from bot.model.seasons.season import Tie
from bot.seasons.brackets.course import Course
from bot.seasons.brackets.plan import Route, Seed, Slot
from bot.web.pages.seasons.field import Field
from bot.web.routing import Link


class Side(NamedTuple):
    who: Sequence[Link]
    seed: int | None = None
    mark: Mark = Mark("")
    won: bool = False


class Box(NamedTuple):
    sides: Sequence[Side]
    """It is empty where nobody came through."""
    number: int | None
    """Ties are numbered so that a later one can say whom it waits for. A bye has no number."""
    href: str | None
    feeders: int
    """How many ties of the column before lead here."""


class Column(NamedTuple):
    heading: Text
    boxes: list[Box]


class Bracket(NamedTuple):
    panels: list[list[Column]]
    key: list[Text]


class _Drawing:
    def __init__(self, field: Field, course: Course) -> None:
        self.field, self.course = field, course
        self.seeds = {one.id: one.seed for one in course.division.entrants}
        played = (spot for spot, slot in course.plan.slots.items() if not self._is_bye(slot))
        self.numbers = {spot: number for number, spot in enumerate(played, 1)}

    def _is_bye(self, slot: Slot) -> bool:
        if tie := self.course.ties.get(slot.spot):
            return tie.second is None
        return any(self.course.sent.get(side, 0) is None for side in slot.sides)

    def _entrant(self, entrant: int | None) -> Side:
        if entrant is None:
            return Side([Link(Text("bye"), None)])
        return Side(self.field.who[entrant], self.seeds.get(entrant))

    def _playing(self, tie: Tie, side: int) -> Side:
        entrant = tie.second if side else tie.first
        won = tie.second is not None and entrant == self.course.winner((tie.round, tie.board))
        return self._entrant(entrant)._replace(mark=side_mark(tie, side), won=won)

    def _coming(self, source: Seed | Route) -> Side:
        if source in self.course.sent or isinstance(source, Seed):
            return self._entrant(self.course.sent.get(source))
        if (n := self.numbers.get(source.spot)) is None:
            # A bye has no loser, and its winner is whoever comes to it.
            sides = self.course.plan.slots[source.spot].sides
            coming = [one for one in sides if self.course.sent.get(one, 0) is not None]
            return self._entrant(None) if source.loser or not coming else self._coming(coming[0])
        words = Text("Loser of #{n}", n=n) if source.loser else Text("Winner of #{n}", n=n)
        return Side([Link(words, None)])

    def box(self, slot: Slot, before: Sequence[Slot]) -> Box:
        tie = self.course.standing_tie(slot)
        if self.course.arrivals.get(slot.spot) == [] and tie is None:
            return Box([], None, None, 0)
        if tie and tie.annulled and slot.spot not in self.course.arrivals:
            # A correction has left the tie before it undecided again.
            tie = None
        sides = [self._playing(tie, at) if tie else self._coming(slot.sides[at]) for at in (0, 1)]
        feeders = sum(Route(one.spot) in slot.routes for one in before)
        return Box(sides, self.numbers.get(slot.spot), self.field.href(tie) if tie else None, feeders)


def of_course(field: Field, course: Course, round_names: dict[int, Text]) -> Bracket:
    drawing = _Drawing(field, course)
    panels = [
        [
            Column(
                slots[0].stage.name or round_names[slots[0].round],
                [drawing.box(slot, before) for slot in slots],
            )
            for before, slots in zip([[], *panel], panel, strict=False)
        ]
        for page in bracket_layout.pages(course)
        for panel in page
    ]
    sides = [side for panel in panels for column in panel for box in column.boxes for side in box.sides]
    key = {str(side.mark.key): side.mark.key for side in sides if side.mark.key}
    return Bracket(panels, [Text("Small numbers are seeds."), Text("Bold: won the tie."), *key.values()])
