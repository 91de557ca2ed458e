"""A game on its way from PGN to an estimate. Every value can be pickled."""

from typing import NamedTuple

SIDES = ("white", "black")


class TimeControl(NamedTuple):
    """Both are in seconds."""

    base: int
    increment: int


class WrittenGame(NamedTuple):
    """A game as its PGN has it. Nobody has checked its moves yet."""

    number: int
    """Its place in the file, from 1."""
    players: tuple[str, str]
    """For showing only. A missing name is empty."""
    result: str
    words: tuple[str, ...]
    """The moves of the main line, as written."""
    clocks: tuple[float | None, ...]
    control: TimeControl | None
    variant: str
    """Empty for standard chess."""
    set_up: bool


class Ply(NamedTuple):
    """One side's move."""

    uci: str
    san: str
    fen: str
    """The position before it."""


class Play(NamedTuple):
    """All that the model may know of a game: legal moves and time, but no name, rating or comment."""

    plies: tuple[Ply, ...]
    control: TimeControl | None = None
    clocks: tuple[float, ...] = ()
    """The mover's seconds after each ply. It is empty unless every ply has them and the control is known."""


class Verdict(NamedTuple):
    """What the engine makes of a position."""

    centipawns: int
    """For the side to move. A forced mate counts as `engine.MATE`, less the moves that it takes."""
    best: str
    """In UCI. It is empty if the game is over."""


class Estimate(NamedTuple):
    """A strength on the Lichess scale. The range is meant to hold 80% of players."""

    rating: int
    low: int
    high: int
    games: int
    reading: float
    """What the games alone say, before it is drawn towards the usual player."""
    noise: float
    """The variance of `reading` that more games would average out."""
    bias: float
    """The standard deviation of the part of its error that they wouldn't, such as the player's style."""


class Side(NamedTuple):
    estimate: Estimate
    accuracy: float
    """From 0 to 100."""


class TurningPoint(NamedTuple):
    """A move that gave away much of its side's winning chances."""

    ply: int
    """From 1, so `Analysis.chances[ply]` follows it."""
    played: str
    better: str
    before: float
    after: float
    """This and `before` are the mover's chances, from 0 to 1."""

    @property
    def side(self) -> int:
        """It is 0 for White and 1 for Black."""
        return (self.ply - 1) % 2

    @property
    def move(self) -> str:
        """The move with its number, such as `23…Qxb2`."""
        return numbered(self.ply, self.played)


class Analysis(NamedTuple):
    sides: tuple[Side, Side]
    chances: tuple[float, ...]
    """White's winning chances from 0 to 1: at the start, and after each ply."""
    turning_points: tuple[TurningPoint, ...]
    """At most three, in the order of the game."""
    used_clocks: bool


def numbered(ply: int, move: str) -> str:
    return f"{(ply + 1) // 2}{'.' if ply % 2 else '…'}{move}"
