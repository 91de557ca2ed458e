"""The share of Discord's servers that one process serves."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Shards:
    count: int = 1
    ids: tuple[int, ...] = (0,)

    def of(self, club: int) -> int:
        """The shard that serves a club, by Discord's own formula."""
        return (club >> 22) % self.count

    def serves(self, club: int) -> bool:
        return self.of(club) in self.ids
