"""Which rows of a file are games that the league has already.

A row is known by a fingerprint of what the file said, so it stays known after its game is amended
or voided. Rows are counted, not just recognised: a file with a row twice has a rematch.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from bot.formats.values import FileGame
from bot.model import position
from bot.model.game import Event, Game, Status
from bot.model.player import name_key
from bot.store.imports import Origin


@dataclass(frozen=True, slots=True)
class Repeats:
    known: set[int] = field(default_factory=set)
    """The indexes of rows that were imported before."""
    alike: dict[int, int] = field(default_factory=dict)
    """Rows that only look like a stored game, with that game's number."""
    differing: list[int] = field(default_factory=list)
    """Stored games with the day and the players of a new row, and another result."""
    missing: list[int] = field(default_factory=list)
    """Games that came with this file before, and whose rows are no longer in it."""


def fingerprints(rows: Sequence[FileGame]) -> list[int]:
    key = cache(name_key)

    def fingerprint(row: FileGame) -> int:
        sides = "|".join(["&".join(sorted(map(key, side))) for side in row.sides])
        said = f"{row.day} {row.played_at} {row.event and key(row.event)} {row.round} {sides} {tuple(row.result)}"
        return int.from_bytes(hashlib.blake2b(said.encode(errors="replace"), digest_size=6).digest())

    return [fingerprint(row) for row in rows]


def _meeting(game: Game) -> tuple[int, Hashable]:
    return position.ordinal(game.position), frozenset(map(frozenset, game.sides))


def _outcome(game: Game) -> Hashable:
    return (
        _meeting(game),
        frozenset(zip(map(frozenset, game.sides), game.result.places, strict=True)),
        game.result.kind,
    )


def _of_this_file(origins: Sequence[Origin], prints: Sequence[int]) -> list[Origin]:
    """Without dates, next week's list may repeat a row. So only an import that is mostly in it counts."""
    batches = defaultdict(list)
    for origin in origins:
        batches[origin.batch].append(origin)
    here: Counter[int | None] = Counter(prints)
    return [
        origin
        for batch in batches.values()
        if 2 * (Counter(origin.fingerprint for origin in batch) & here).total() > len(batch)
        for origin in batch
    ]


def find(
    rows: Sequence[FileGame],
    prints: Sequence[int],
    games: Sequence[Game],
    stored: Sequence[Game],
    origins: Sequence[Origin],
    from_sites: dict[str, int],
    other_sites: set[int],
    events: Mapping[int, Event],
) -> Repeats:
    """`games` are the rows as they would be stored, and `stored` the league's games of their days.

    `from_sites` has the stored game for each of the rows' site ids, and `other_sites` every stored game with one.
    """
    found = Repeats()
    dated = bool(rows) and rows[0].day is not None
    taken = set(from_sites.values())
    unused = defaultdict(list)
    for origin in reversed(origins if dated else _of_this_file(origins, prints)):
        if origin.game not in taken:
            unused[origin.fingerprint].append(origin)
    sites: set[str | None] = set(from_sites)
    for index, (row, fingerprint) in enumerate(zip(rows, prints, strict=True)):
        if row.site is not None and row.site in sites:
            found.known.add(index)
        elif unused.get(fingerprint) and not (row.site and unused[fingerprint][-1].site):
            taken.add(number := unused[fingerprint].pop().game)
            if dated:
                found.known.add(index)
            else:
                found.alike[index] = number
        sites.add(row.site)
    rest = [game for game in stored if game.number not in taken and game.status is not Status.WITHDRAWN]
    if rest:
        _compare(found, rows, games, rest, other_sites, events)
    if len(found.known) + len(found.alike) < len(rows):
        batches = {origin.batch for origin in origins if origin.game in taken and not origin.site}
        matched = taken | set(found.alike.values()) | set(found.differing)
        found.missing.extend(one.game for one in origins if one.batch in batches and one.game not in matched)
    return found


def _told_apart(row: FileGame, game: Game, from_sites: set[int], events: Mapping[int, Event]) -> bool:
    """Whether both say something, such as their round, that makes them two games."""
    event = events.get(game.event or 0)
    said = [(row.round, game.round), (row.event and name_key(row.event), event and name_key(event.name))]
    return bool(row.site and game.number in from_sites) or any(
        one and two and one != two for one, two in said
    )


def _compare(
    found: Repeats,
    rows: Sequence[FileGame],
    games: Sequence[Game],
    stored: list[Game],
    from_sites: set[int],
    events: Mapping[int, Event],
) -> None:
    outcomes = defaultdict(list)
    for game in reversed(stored):
        outcomes[_outcome(game)].append(game)
    new = {}
    for index, game in enumerate(games):
        if index not in found.known and index not in found.alike:
            twins = outcomes.get(_outcome(game), [])
            twin = next(
                (one for one in reversed(twins) if not _told_apart(rows[index], one, from_sites, events)),
                None,
            )
            if twin is not None:
                twins.remove(twin)
                found.alike[index] = twin.number
            elif not rows[index].site:
                new[_meeting(game)] = _outcome(game)
    by_hand = defaultdict(list)
    for game in (game for twins in outcomes.values() for game in twins if game.number not in from_sites):
        by_hand[_meeting(game)].append(game)
    # A site's game may have been reported by hand on the next day, or wrongly.
    for index, game in enumerate(games):
        if by_hand and rows[index].site and index not in found.known and index not in found.alike:
            day, sides = _meeting(game)
            near = (one for step in (0, 1, -1) for one in by_hand.get((day + step, sides), ()))
            if twin := next(
                (one for one in near if not _told_apart(rows[index], one, from_sites, events)), None
            ):
                by_hand[_meeting(twin)].remove(twin)
                found.alike[index] = twin.number
    found.differing.extend(
        game.number
        for twins in outcomes.values()
        for game in twins
        if new.get(_meeting(game), _outcome(game)) != _outcome(game)
    )
