"""Which rows of a file were imported before.

A row is known by a fingerprint of what the file said, so it stays known whatever became of its game.
Rows are counted, not just recognised: a file with a row twice has a rematch.
"""

import hashlib
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import groupby

from bot.formats.values import FileGame
from bot.model.packed import field_of
from bot.model.player import name_key
from bot.model.portions import portions
from bot.store import Store
from bot.store.tables.imports import PORTION

_BYTES = 6


@dataclass(frozen=True, slots=True)
class Repeats:
    known: bytearray
    """For each row, whether it was imported before."""
    doubtful: "array[int]"
    """For each row, the number of the game that it became if it may also be a rematch, and otherwise 0.

    That is so for a row without a date, which doesn't count as known, and for a known one that came with
    a file which isn't wholly in this one.
    """
    games: bytearray
    """For each game's number, whether one of these rows became it."""
    batches: set[int] = field(default_factory=set)
    """The imports that this file may be a later version of."""


def fingerprints(rows: Iterable[FileGame]) -> "array[int]":
    """Stored imports are known by these, so the text that is hashed must never change."""
    key, day_text, kind_text = lru_cache(1 << 16)(name_key), lru_cache(1 << 8)(str), cache(repr)

    @lru_cache(1 << 14)
    def spelled(side: tuple[str, ...]) -> str:
        return "&".join(sorted(map(key, side)))

    def fingerprint(row: FileGame) -> int:
        _, day, sides, (places, scores, kind, shootout), _, event, round_, _, played_at, *_ = row
        said = (
            f"{day_text(day)} {played_at} {event and key(event)} {round_} {'|'.join(map(spelled, sides))} "
            f"({places}, {scores}, {kind_text(kind)}, {shootout})"
        )
        return int.from_bytes(hashlib.blake2b(said.encode(errors="replace"), digest_size=_BYTES).digest())

    return array("q", map(fingerprint, rows))


def _distinct(prints: Iterable[int]) -> Iterator[int]:
    """In ascending order. They are sorted a part at a time, as a list of all would take five times the memory."""
    parts: dict[int, array[int]] = defaultdict(partial(array, "q"))
    for fingerprint in prints:
        parts[fingerprint >> 8 * (_BYTES - 1)].append(fingerprint)
    for part in sorted(parts):
        yield from sorted(set(parts.pop(part)))


class _Origins:
    """The stored origins that have a fingerprint of the file, in the order of fingerprint and game."""

    def __init__(self) -> None:
        self.prints, self.games, self.batches = array("q"), array("i"), array("i")
        self.from_site = bytearray()

    async def load(self, store: Store, leagues: Collection[int], prints: Iterable[int]) -> None:
        columns = self.prints, self.games, self.batches, self.from_site
        for wanted in portions(_distinct(prints), PORTION):
            async with aclosing(store.imports.origins(leagues, wanted)) as chunks:
                async for rows in chunks:
                    for column, values in zip(columns, zip(*rows, strict=True), strict=True):
                        column.extend(values)

    def first(self, fingerprint: int) -> int | None:
        at = bisect_left(self.prints, fingerprint)
        return at if at < len(self.prints) and self.prints[at] == fingerprint else None


async def _mostly_in_file(store: Store, origins: _Origins, prints: Iterable[int]) -> set[int]:
    """Without dates, next week's list may repeat a row. So only an import that is mostly in it counts."""
    here = array("i", [0]) * len(origins.prints)
    for first in map(origins.first, prints):
        if first is not None:
            here[first] += 1
    shared: Counter[int] = Counter()
    first = 0
    for _, same in groupby(range(len(here)), origins.prints.__getitem__):
        counts = Counter(map(origins.batches.__getitem__, same))
        for batch, count in counts.items():
            shared[batch] += min(count, here[first])
        first += counts.total()
    return {
        batch for batch, count in shared.items() if not await store.imports.has_at_least(batch, 2 * count)
    }


async def _from_sites(store: Store, rows: Sequence[FileGame], found: Repeats) -> None:
    """A site's game is known by its id, also from an earlier row."""
    seen: set[str] = set()
    with_site = ((index, site) for index, site in enumerate(field_of(rows, "site")) if site is not None)
    for portion in portions(with_site, PORTION):
        stored = await store.imports.games_from_sites(site for _, site in portion)
        for index, site in portion:
            found.known[index] = site in stored or site in seen
            if site in stored:
                found.games[stored[site]] = True
            else:
                seen.add(site)


async def find(
    store: Store, leagues: Collection[int], rows: Sequence[FileGame], prints: Sequence[int]
) -> Repeats:
    last_game = await store.last_id("games")
    found = Repeats(bytearray(len(rows)), array("i", [0]) * len(rows), bytearray(last_game + 1))
    await _from_sites(store, rows, found)
    origins = _Origins()
    if last_game:
        await origins.load(store, leagues, prints)
    if not origins.games:
        return found
    dated = rows[0].day is not None
    batches = set(origins.batches) if dated else await _mostly_in_file(store, origins, prints)
    matches = _match(rows, prints, origins, batches, found)
    in_doubt = {
        batch
        for batch in {origins.batches[at] for at in matches if at >= 0}
        if not dated or not await _wholly_among(store, batch, found.games)
    }
    for index, at in enumerate(matches):
        if at >= 0:
            found.known[index] = dated
            if origins.batches[at] in in_doubt:
                found.doubtful[index] = origins.games[at]
            if not origins.from_site[at]:
                found.batches.add(origins.batches[at])
    return found


def _match(
    rows: Sequence[FileGame],
    prints: Sequence[int],
    origins: _Origins,
    batches: Collection[int],
    found: Repeats,
) -> "array[int]":
    """Gives each row the earliest origin of its fingerprint that is still free, by its index, or else -1."""
    count = len(origins.games)
    matches, next_free = array("i", [-1]) * len(rows), array("i", range(count))
    for index, (site, fingerprint) in enumerate(zip(field_of(rows, "site"), prints, strict=True)):
        if found.known[index] or (first := origins.first(fingerprint)) is None:
            continue
        at = next_free[first]
        while at < count and origins.prints[at] == fingerprint:
            if origins.batches[at] in batches and not found.games[origins.games[at]]:
                if not (site and origins.from_site[at]):
                    matches[index], found.games[origins.games[at]] = at, True
                break
            at += 1
        next_free[first] = at
    return matches


async def _wholly_among(store: Store, batch: int, games: bytearray) -> bool:
    async for numbers in store.imports.games_of(batch):
        if not all(map(games.__getitem__, numbers)):
            return False
    return True


async def missing(store: Store, found: Repeats, resembled: Iterable[int]) -> Sequence[int]:
    """The games that came with this file before, and whose rows are no longer in it."""
    matched, gone = bytearray(found.games), array("i")
    for number in resembled:
        matched[number] = True
    for batch in sorted(found.batches):
        async for numbers in store.imports.games_of(batch):
            gone.extend(number for number in numbers if not matched[number])
    return gone
