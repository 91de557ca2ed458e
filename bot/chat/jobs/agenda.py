"""When each club's jobs must next be looked at. Too early costs one look, and too late never happens."""

import heapq


class Agenda:
    def __init__(self) -> None:
        self._dues: dict[int, int] = {}
        self._heap: list[tuple[int, int]] = []
        """A pair that no longer agrees with `_dues` is skipped."""

    def lower(self, club: int, due: int) -> bool:
        """False if the club is down for that time or an earlier one already."""
        if club in self._dues and self._dues[club] <= due:
            return False
        self._dues[club] = due
        heapq.heappush(self._heap, (due, club))
        if len(self._heap) > 2 * len(self._dues) + 100:
            self._heap = sorted((due, club) for club, due in self._dues.items())
        return True

    def first_due(self) -> int | None:
        while self._heap and self._dues.get(self._heap[0][1]) != self._heap[0][0]:
            heapq.heappop(self._heap)
        return self._heap[0][0] if self._heap else None

    def take(self, now: int) -> int | None:
        """Strike off a club that is due. Whoever looks at its jobs puts it down again."""
        if (due := self.first_due()) is None or due > now:
            return None
        _, club = heapq.heappop(self._heap)
        del self._dues[club]
        return club
