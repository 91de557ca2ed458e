"""Which rows of a file were imported before.

A row is known by a fingerprint of what the file said, so it stays known whatever became of its game.
Rows are counted, not just recognised: a file with a row twice has a rematch.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from bot.formats.values import FileGame
from bot.model.player import name_key
from bot.store.tables.imports import Origin


@dataclass(frozen=True, slots=True)
class Repeats:
    known: set[int] = field(default_factory=set)
    """The indexes of rows that were imported before."""
    shared: dict[int, int] = field(default_factory=dict)
    """Those of them that came with a file which isn't wholly in this one, each with its game's number."""
    undated: dict[int, int] = field(default_factory=dict)
    """Rows that probably were, each with its game's number. Without dates, they may be rematches."""
    games: set[int] = field(default_factory=set)
    """The stored games that all these rows became."""


def fingerprints(rows: Sequence[FileGame]) -> list[int]:
    key = cache(name_key)

    def fingerprint(row: FileGame) -> int:
        sides = "|".join(["&".join(sorted(map(key, side))) for side in row.sides])
        said = f"{row.day} {row.played_at} {row.event and key(row.event)} {row.round} {sides} {tuple(row.result)}"
        return int.from_bytes(hashlib.blake2b(said.encode(errors="replace"), digest_size=6).digest())

    return [fingerprint(row) for row in rows]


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
    rows: Sequence[FileGame], prints: Sequence[int], origins: Sequence[Origin], from_sites: Mapping[str, int]
) -> Repeats:
    """`from_sites` has the stored game for each of the rows' site ids."""
    found = Repeats(games=set(from_sites.values()))
    dated = bool(rows) and rows[0].day is not None
    unused = defaultdict(list)
    for origin in reversed(origins if dated else _of_this_file(origins, prints)):
        if origin.game not in found.games:
            unused[origin.fingerprint].append(origin)
    sites: set[str | None] = set(from_sites)
    matched: dict[int, Origin] = {}
    for index, (row, fingerprint) in enumerate(zip(rows, prints, strict=True)):
        if row.site is not None and row.site in sites:
            found.known.add(index)
        elif unused.get(fingerprint) and not (row.site and unused[fingerprint][-1].site):
            origin = unused[fingerprint].pop()
            found.games.add(origin.game)
            if dated:
                found.known.add(index)
                matched[index] = origin
            else:
                found.undated[index] = origin.game
        sites.add(row.site)
    partly = {origin.batch for left in unused.values() for origin in left}
    found.shared.update({index: one.game for index, one in matched.items() if one.batch in partly})
    return found


def missing(found: Repeats, origins: Sequence[Origin], resembled: Collection[int]) -> list[int]:
    """The games that came with this file before, and whose rows are no longer in it."""
    batches = {origin.batch for origin in origins if origin.game in found.games and not origin.site}
    matched = found.games.union(resembled)
    return [one.game for one in origins if one.batch in batches and one.game not in matched]
