"""The scores of a match's sets, turned so that the first side's come first whatever the order of the keys."""

from collections.abc import Sequence

from bot.formats.shapes.marks import SCORING
from bot.formats.sources.json.columns import FIGURE, Part
from bot.formats.sources.json.games import Lists, header
from bot.formats.sources.json.ids import is_id, words
from bot.formats.sources.json.lists import Path
from bot.formats.tables.headers import meaning
from bot.formats.values import Role


def in_order_of_sides(scores: Sequence[Path], sides: Sequence[Path]) -> list[Path]:
    """Two columns of scores, that of the side which a table's reader takes for the first in front."""
    if len(scores) != 2:
        return list(scores)
    ordered = sorted(sides, key=lambda side: meaning(header(side)).side or 1)
    said = [set(words(header(path))) for path in scores]
    if len(ordered) > 1:
        first, second = (set(words(header(side))) for side in (ordered[0], ordered[-1]))
        votes = [len(own & first - second) - len(own & second - first) for own in said]
        if votes[0] != votes[1]:
            return list(scores if votes[0] > votes[1] else scores[::-1])
    numbers = [
        max((meaning(f"{word} score").side for word in own - said[0] | own - said[1]), default=0)
        for own in said
    ]
    return list(scores[::-1] if numbers == [2, 1] else scores)


def sets_in(part: Part, sides: Sequence[Path], pairs_of_names: Lists) -> list[str] | None:
    """The scores of each record's sets, if its entries are pairs of numbers."""
    entries = part.entries
    found = {
        path: cells
        for path, cells in entries.cells.items()
        if all(map(FIGURE.fullmatch, filter(None, cells)))
        and not is_id(path[-1])
        and cells != [str(place) for span in part.spans for place, _ in enumerate(span, 1)]
        and meaning(header(path)).role is not Role.WINNER
    }
    if pairs_of_names and all(
        len(pair) == 2 and {(pair[0],), (pair[1],)} <= found.keys() for pair in pairs_of_names
    ):
        return [
            " ".join(f"{found[first,][at]}-{found[second,][at]}" for at in span)
            for span, (first, second) in zip(part.spans, pairs_of_names, strict=True)
        ]
    scores = [path for path in found if any(map(SCORING.fullmatch, words(header(path))))]
    figures = [found[path] for path in in_order_of_sides(scores if len(scores) == 2 else list(found), sides)]
    pairs = [list(pair) for pair in zip(*figures, strict=True)] or next(iter(entries.lists.values()), [])
    if not pairs or not all(FIGURE.fullmatch(cell) for pair in pairs for cell in pair if cell):
        return None
    if all(len(pair) == 2 for pair in pairs):
        return [" ".join("-".join(pairs[at]) for at in span if all(pairs[at])) for span in part.spans]
    return None if figures else _side_by_side(pairs, part)


def own_sets(part: Part) -> list[str] | None:
    """The scores of each record's sets, if each of its two sides has a list of them."""
    lists = [
        lists
        for path, lists in part.entries.lists.items()
        if words(header(path))[-1:] in (["sets"], ["games"])
        and all(FIGURE.fullmatch(cell) for own in lists for cell in own)
    ]
    return _side_by_side(lists[0], part) if lists else None


def _side_by_side(lists: Lists, part: Part) -> list[str] | None:
    if any(len(span) != 2 for span in part.spans):
        return None
    return [" ".join(map("-".join, zip(lists[a], lists[b], strict=False))) for a, b in part.spans]
