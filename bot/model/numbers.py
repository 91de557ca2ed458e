"""A set of game numbers in little memory."""

from collections.abc import Iterable

from bot.model.game import Game


class Numbers:
    """It keeps a bit for each, so a million that lie close together take under 2 MB, and not 65."""

    def __init__(self, numbers: Iterable[int] = ()) -> None:
        self._words: dict[int, int] = {}
        self.update(numbers)

    def update(self, numbers: Iterable[int]) -> None:
        words = self._words
        for number in numbers:
            words[number >> 6] = words.get(number >> 6, 0) | 1 << (number & 63)

    def __contains__(self, number: int) -> bool:
        return self._words.get(number >> 6, 0) >> (number & 63) & 1 == 1

    def __len__(self) -> int:
        return sum(map(int.bit_count, self._words.values()))

    def others(self, games: Iterable[Game]) -> list[Game]:
        """The games whose numbers aren't here."""
        words = self._words
        return [game for game in games if game.number >> 6 not in words or game.number not in self]
