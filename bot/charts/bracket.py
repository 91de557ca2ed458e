"""Draws a page of a bracket."""

from collections.abc import Mapping
from dataclasses import replace

from bot.charts import bracket_layout, canvas
from bot.charts.bracket_layout import Panel
from bot.charts.canvas import FAINT, INK, PAPER, Picture
from bot.charts.crosstable import WON, Mark, mark_of
from bot.charts.page import LINE, TYPE, Page, drawable, fitted, width_of
from bot.locales import Joined, Plural, Text, render
from bot.model.errors import excerpt
from bot.model.points import half_points
from bot.model.result import Kind
from bot.model.seasons.season import Tie
from bot.seasons.brackets.course import Course
from bot.seasons.brackets.plan import Route, Seed, Slot, Spot

WIDTH = 368
NARROW_WIDTH = 278
"""For a page with at most two rounds side by side."""
SLOT = 14
PITCH = 2 * SLOT + 5
GAP = 8
EDGE = "#aaaaaa"
STOOD = Text("Blue despite the result: went on by an organiser's ruling.")


def _name_of(slot: Slot) -> Text:
    return slot.stage.name or Text("Round {number}", number=slot.round)


def side_mark(tie: Tie, side: int) -> Mark:
    """The mark beside one side's name. It shows only that side's score, and never table points."""
    if tie.second is None:
        return Mark("")
    mark, result = mark_of(tie, side), tie.result
    if result and result.scores and (result.kind is Kind.PLAYED or tie.boards) and not tie.annulled:
        return mark._replace(sign=half_points(result.scores[side]) + ("*" if mark.key else ""))
    return mark


def bracket(title: Text, course: Course, names: Mapping[int, str], number: int = 0) -> Picture:
    """Draw one of `bracket_layout.pages`, from 0."""
    pages = bracket_layout.pages(course)
    panels = pages[number]
    part = Text("Page {page} of {pages}", page=number + 1, pages=len(pages)) if len(pages) > 1 else None
    heading = Plural(
        "{title}: knockout bracket of {n} entrant.",
        "{title}: knockout bracket of {n} entrants.",
        len(course.division.entrants),
        title=title,
    )
    shown = [slot for panel in panels for column in panel for slot in column]
    alt = Joined(" ", heading, *_state(course, shown, names))
    with canvas.figure() as figure:
        page = Page(Joined(" · ", title, part), WIDTH if max(map(len, panels)) > 2 else NARROW_WIDTH)
        drawing, top = _Drawing(page, course, names, pages), page.top
        for panel in panels:
            top = drawing.panel(panel, top)
        return page.picture(figure, top - GAP, drawing.key, [], alt)


class _Drawing:
    def __init__(
        self, page: Page, course: Course, names: Mapping[int, str], pages: list[list[Panel]]
    ) -> None:
        self.page, self.course, self.names = page, course, names
        self.seeds = {entrant.id: entrant.seed for entrant in course.division.entrants}
        self.key = [Text("Small numbers are seeds.")]
        panels = (panel for panels in pages for panel in panels)
        home = {slot.spot: at for at, panel in enumerate(panels) for column in panel for slot in column}
        self.far = {
            route
            for route, slot in course.plan.leads_to.items()
            if slot.spot in home and (route.loser or home[route.spot] != home[slot.spot])
        }
        """The routes that no line shows. They name their tie by its number."""
        field = tuple(replace(one, withdrawn=False) for one in course.division.entrants)
        byes = Course(course.plan, course.division._replace(entrants=field, ties=())).sent
        named = sorted({route.spot for route in self.far if route not in byes})
        self.numbers = {spot: number for number, spot in enumerate(named, 1)}

    def panel(self, panel: Panel, top: float) -> float:
        """Draw it below `top`, and return where the next one begins."""
        page, height = self.page, PITCH * len(panel[0])
        width = (page.width + GAP) / max(len(panel), 1 + (page.width == WIDTH)) - GAP
        middles: dict[Spot, float] = {}
        for column, slots in enumerate(panel):
            x = column * (width + GAP)
            heading = fitted(render(_name_of(slots[0])), width + GAP / 2, TYPE - 1)
            page.write(x + width / 2, top + LINE / 2, heading, 0.5, TYPE - 1, FAINT)
            for row, slot in enumerate(slots):
                if self.course.arrivals.get(slot.spot) == [] and not self.course.standing_tie(slot):
                    continue
                middles[slot.spot] = middle = top + LINE + height * (row + 0.5) / len(slots)
                for route in slot.routes:
                    if not route.loser and route.spot in middles:
                        self._join(x, middles[route.spot], middle)
                self._box(slot, x, middle, width)
        return top + LINE + height + GAP

    def _join(self, x: float, start: float, end: float) -> None:
        """The line from a tie in the column before to one whose left edge is at `x`."""
        self.page.box(x - GAP, start - 0.4, GAP / 2, 0.8, EDGE)
        self.page.box(x - GAP / 2 - 0.4, min(start, end) - 0.4, 0.8, abs(end - start) + 0.8, EDGE)
        self.page.box(x - GAP / 2, end - 0.4, GAP / 2, 0.8, EDGE)

    def _box(self, slot: Slot, x: float, middle: float, width: float) -> None:
        page, tie = self.page, self.course.standing_tie(slot)
        page.box(x - 0.7, middle - SLOT - 0.7, width + 1.4, 2 * SLOT + 1.4, EDGE)
        page.box(x, middle - SLOT, width, 2 * SLOT, PAPER)
        waited_for = slot.spot in self.numbers and Route(slot.spot) not in self.course.sent
        tag = f"#{self.numbers[slot.spot]}" if waited_for else ""
        room = width - (width_of(tag, TYPE - 2) + 3 if tag else 0)
        for side, top in enumerate((middle - SLOT, middle)):
            if tie:
                self._side(tie, side, x, top, room, signed=not tag or tie.result is not None)
            else:
                self._coming(slot.sides[side], x, top + SLOT / 2, room)
        page.box(x, middle - 0.2, room, 0.4, EDGE)
        page.write(x + width - 1.5, middle, tag, 1, TYPE - 2, FAINT)
        self.key += [Text("# numbers a tie that a later one waits for.")] if tag else []

    def _side(self, tie: Tie, side: int, x: float, top: float, width: float, signed: bool) -> None:
        """An open tie with a number isn't `signed`, which leaves its names more room."""
        entrant, middle = tie.second if side else tie.first, top + SLOT / 2
        if entrant is None:
            self._note(Text("bye"), x, middle, width)
            return
        winner, mark = (
            self.course.winner((tie.round, tie.board)),
            side_mark(tie, side) if signed else Mark(""),
        )
        if winner == entrant:
            self.page.box(x, top, width, SLOT, WON)
            self.key += [Text("Blue: won the tie."), *([] if tie.advances is None else [STOOD])]
            if tie.boards and tie.advances is None and tie.result and tie.result.places == (1, 1):
                self.key.append(Text("A draw: the higher boards or the seeds decide."))
        self.key += [mark.key] if mark.key else []
        self.page.write(x + width - 2, middle, mark.sign, 1)
        colour = INK if winner in (None, entrant) else FAINT
        self._entrant(entrant, x, middle, width - width_of(mark.sign), colour)

    def _coming(self, source: Seed | Route, x: float, middle: float, width: float) -> None:
        """One side of a tie that isn't published: who has come through, or where they will come from."""
        if (entrant := self.course.sent.get(source)) is not None:
            self._entrant(entrant, x, middle, width)
        elif source in self.course.sent:
            self._note(Text("bye"), x, middle, width)
        elif isinstance(source, Route) and source in self.far and (n := self.numbers.get(source.spot)):
            words = Text("Loser of #{n}", n=n) if source.loser else Text("Winner of #{n}", n=n)
            self._note(words, x, middle, width)

    def _note(self, words: Text, x: float, middle: float, width: float) -> None:
        self.page.write(
            x + 3, middle, fitted(render(words), width - 4, TYPE - 1), size=TYPE - 1, colour=FAINT
        )

    def _entrant(self, entrant: int, x: float, middle: float, width: float, colour: str = INK) -> None:
        seed = self.seeds[entrant]
        indent = max(13, width_of(str(seed), TYPE - 3) + 4)
        name = drawable(self.names[entrant], Text("Seed {number}", number=seed))
        self.page.write(x + indent - 2.5, middle, str(seed), 1, TYPE - 3, FAINT)
        self.page.write(x + indent, middle, fitted(name, width - indent - 4), colour=colour)


def _state(course: Course, shown: list[Slot], names: Mapping[int, str]) -> list[Text]:
    """The page's latest round in words, as far as the length of an alt text allows."""
    ties = [(slot, tie) for slot in shown if (tie := course.ties.get(slot.spot)) and tie.second is not None]
    if not ties:
        return [Text("No tie has been published yet.")]
    latest = max(slot.round for slot, _ in ties)
    described: dict[Text | None, list[Text]] = {}
    ties = [(slot, tie) for slot, tie in ties if slot.round == latest]
    for slot, tie in ties[:8]:
        winner = course.winner(slot.spot)
        pair = sorted((tie.first, tie.second or 0), key=lambda entrant: entrant != winner)
        first, second = (excerpt(names[entrant], 32) for entrant in pair)
        won = Text("{first} beat {second}", first=first, second=second)
        playing = Text("{first} against {second}", first=first, second=second)
        described.setdefault(slot.stage.name, []).append(playing if winner is None else won)
    if len(ties) > 8:
        described[ties[7][0].stage.name].append(Text("and {count} more", count=len(ties) - 8))
    champions = [one for one, position in course.positions().items() if position.score == -1]
    plain = Text("Round {number}", number=latest)
    return [
        *(Text("{name} is the winner.", name=names[one]) for one in champions),
        *(Text("{round}: {ties}.", round=name or plain, ties=words) for name, words in described.items()),
    ]
