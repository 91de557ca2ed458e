"""The model's inputs. They come from a `Play` and the engine's verdicts, and from nothing else.

A change here needs a new `model.json`.
"""

import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.strength import review
from bot.strength.traits import Traits, traits
from bot.strength.values import Play, TimeControl, Verdict

Numbers = NDArray[np.float64]
NODES = 500
PLIES = 120
"""The model sees this many plies, each searched for `NODES` nodes."""
BUCKETS = 1 << 14
_PHASES = ((0, 8), (8, 16), (16, 28), (28, PLIES))


class Habits(NamedTuple):
    """One side's kinds of move, hashed into buckets."""

    buckets: NDArray[np.intp]
    amounts: Numbers


class Features(NamedTuple):
    habits: tuple[Habits, Habits]
    blocks: list[Numbers]
    """Each has a row a side: for the engine's verdicts, the time control and the clocks, as far as they are known."""
    plies: int


def features(play: Play, verdicts: Sequence[Verdict] | None) -> Features:
    seen = list(traits(play.plies[:PLIES]))
    blocks = []
    if verdicts:
        lost = np.array(review.losses(play.plies, verdicts))
        blocks.append([_quality(play, seen, verdicts, lost, side) for side in (0, 1)])
        if play.control:
            blocks.append([_pace(play.control)] * 2)
            if play.clocks:
                blocks.append([_timing(play, play.control, seen, lost, side) for side in (0, 1)])
    return Features((_habits(play, seen, 0), _habits(play, seen, 1)), list(map(np.array, blocks)), len(seen))


def _habits(play: Play, seen: Sequence[Traits], side: int) -> Habits:
    amounts: dict[int, float] = defaultdict(float)
    for kind, count in Counter(_kinds(play, seen, side)).items():
        # The opening tells more than any other stretch of the game.
        stress = 2 if kind.startswith(("book", "early")) else 1
        amounts[zlib.crc32(kind.encode()) % BUCKETS] += stress * math.sqrt(count) / len(seen) ** 0.25
    return Habits(np.array(list(amounts)), np.array(list(amounts.values())))


def _kinds(play: Play, seen: Sequence[Traits], side: int) -> Iterator[str]:
    for at in range(side, len(seen), 2):
        one, ply, last = seen[at], play.plies[at], seen[max(0, at - 1)]
        phase = "opening" if at < 20 else "middle" if one.officers > 6 else "end"
        lead = max(-4, min(4, round(one.lead / 3)))
        safety = f"{one.was_attacked:d}{one.is_attacked:d}{one.is_defended:d}"
        if at < 14:
            yield f"book {ply.fen.partition(' ')[0]} {ply.uci}"
        if at < 30:
            yield f"early {side} {one.piece}{one.origin}{one.target}"
            yield f"order {at // 4} {one.piece} {bool(one.taken)}"
        yield f"square {phase} {one.piece}{one.target}"
        yield f"forcing {phase} {one.piece} {one.taken} {one.check} {one.recapture}"
        yield f"safety {phase} {one.piece} {safety} {bool(one.taken)}"
        yield f"attack {phase} {one.piece} {one.attacks} {one.is_attacked}"
        yield f"offer {phase} {min(one.offered, 5)} {one.took_offer} {bool(last.taken)}"
        yield f"left {phase} {min(one.left, 5)} {bool(one.taken)} {one.check}"
        yield f"lead {at // 16} {lead}"
        yield f"reply {last.piece} {last.attacks} {one.piece} {one.was_attacked}"
        yield f"room {at // 16} {one.choices // 8}"
        if at >= 2 and seen[at - 2].target == one.origin:
            yield f"again {phase} {one.piece} {one.was_attacked}"
    mate = play.plies[len(seen) - 1].san.endswith("#")
    yield f"length {len(seen) // 12} {mate}"
    yield f"finish {min(abs(seen[-1].lead) // 3, 6)} {mate}"


def _mean(values: Numbers | NDArray[np.bool_], among: NDArray[np.bool_], usual: float) -> float:
    """A mean that leans on the usual value where there are few moves to go by."""
    return float((values[among].sum() + 3 * usual) / (among.sum() + 3))


def _quality(
    play: Play, seen: Sequence[Traits], verdicts: Sequence[Verdict], lost: Numbers, side: int
) -> list[float]:
    own, lost = seen[side::2], lost[side::2]
    plies = range(side, len(seen), 2)
    scores = np.clip([one.centipawns for one in verdicts], -1000, 1000)
    before = scores[side:-1:2]
    best = np.array([play.plies[at].uci == verdicts[at].best for at in plies], dtype=float)
    pawns = np.log1p(np.maximum(0, before + scores[side + 1 :: 2]) * (1 - best) / 30)
    move = np.arange(len(own))
    open_, every = np.abs(before) < 400, move >= 0
    quiet = np.array([not one.taken and not one.in_check for one in own])
    forcing = np.array([bool(one.taken) or one.check for one in own])
    groups = [(move >= start) & (move < end) & open_ for start, end in _PHASES]
    groups += [open_, open_ & quiet, forcing, before >= 400, before <= -400, np.abs(before) < 120]
    groups.append(np.array([at > 0 and bool(scores[at] + scores[at - 1] > 150) for at in plies]))
    found = [math.log(len(own)), _mean(open_, every, 0.7), _mean(before <= -700, every, 0.1)]
    for group in groups:
        found += [_mean(np.sqrt(lost), group, 0.13), _mean(pawns, group, 0.7), _mean(best, group, 0.35)]
    found += [
        _mean(lost > limit, open_, usual)
        for limit, usual in ((0.03, 0.3), (0.1, 0.12), (0.2, 0.05), (0.35, 0.02))
    ]
    for limit in (0.08, 0.2):
        found.append(math.log1p(next((at for at, loss in enumerate(lost) if loss > limit), len(lost))))
    found += [math.log(20 + np.abs(before[start:end]).mean()) for start, end in ((0, 6), (6, 12), (8, 20))]
    return found


def _pace(control: TimeControl) -> list[float]:
    pace = math.log(max(15, control.base + 40 * control.increment))
    return [
        pace,
        *(min(pace, math.log(seconds)) for seconds in (180, 300, 600)),
        float(control.increment > 0),
    ]


def _timing(
    play: Play, control: TimeControl, seen: Sequence[Traits], lost: Numbers, side: int
) -> list[float]:
    """Lichess starts the clocks after each side's first move, so that one is left out."""
    clocks, own = np.array(play.clocks[side : len(seen) : 2]), seen[side + 2 :: 2]
    spent = np.maximum(0, clocks[:-1] - clocks[1:] + control.increment)
    budget = max(15, control.base + 40 * control.increment)
    logs, move = np.log1p(spent), np.arange(1, len(clocks))
    usual, lost = float(logs.mean()), lost[side + 2 :: 2]
    groups = [move < 4, *((move >= start) & (move < end) for start, end in _PHASES)]
    groups += [np.array([one.recapture for one in own]), np.array([one.in_check for one in own])]
    groups += [np.array([bool(one.taken) for one in own]), lost > 0.1, clocks[1:] < 0.2 * clocks[0]]
    return [
        usual,
        float(logs.std()),
        math.log1p(spent.max()),
        math.log1p(spent[:5].mean()),
        math.log1p(np.quantile(spent, 0.1)),
        math.log1p(np.median(spent)),
        float((spent < 0.5).mean()),
        float((spent < 1.5).mean()),
        float(spent.sum() / budget),
        float(clocks.min() / max(1, clocks[0])),
        float(clocks[0] < 0.75 * control.base),
        *(_mean(logs, group, usual) - usual for group in groups),
    ]
