"""The model: a chain of linear stages, kept as plain numbers in `model.json`.

The first stage weighs each side's habits. Each later one takes the answer so far and one more block of
features, so a game without clocks or a time control stops at an earlier stage.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bot.strength import ranges
from bot.strength.features import Features, Numbers
from bot.strength.values import Estimate

SHIPPED = Path(__file__).with_name("model.json")


class Stage(NamedTuple):
    lowest: Numbers
    highest: Numbers
    """Inputs are held within what training saw, so that a two-hour game isn't extrapolated."""
    own: Numbers
    opposing: Numbers
    constant: float

    def answers(self, inputs: Numbers) -> Numbers:
        """The last two axes of `inputs` are the side and the feature."""
        held = np.clip(inputs, self.lowest, self.highest)
        return held @ self.own + held[..., ::-1, :] @ self.opposing + self.constant


class Calibration(NamedTuple):
    """How a stage's answers for unseen games relate to the real ratings."""

    offset: float
    slope: float
    noise: float
    noise_by_length: float
    """Divided by the number of plies, it adds to `noise`."""
    bias: float

    def estimate(self, answer: float, plies: int) -> Estimate:
        reading = (answer - self.offset) / self.slope
        return ranges.estimate(reading, self.noise + self.noise_by_length / plies, self.bias)


class Model(NamedTuple):
    habits: Numbers
    stages: list[Stage]
    calibrations: list[Calibration]

    def estimates(self, game: Features) -> tuple[Estimate, Estimate]:
        answers = np.array([self.habits[side.buckets] @ side.amounts for side in game.habits])
        depth = min(len(self.stages), len(game.blocks))
        for stage, block in zip(self.stages, game.blocks, strict=False):
            answers = stage.answers(np.column_stack([answers, block]))
        white, black = (self.calibrations[depth - 1].estimate(float(one), game.plies) for one in answers)
        return white, black

    def save(self, file: Path) -> None:
        def plain(value: Numbers | float) -> object:
            return [plain(one) for one in value] if isinstance(value, np.ndarray) else float(f"{value:.6g}")

        content = {
            "calibrations": [
                {key: plain(value) for key, value in one._asdict().items()} for one in self.calibrations
            ],
            "stages": [{key: plain(value) for key, value in one._asdict().items()} for one in self.stages],
            "habits": self.habits.round(2).tolist(),
        }
        file.write_text(json.dumps(content, separators=(",", ":")) + "\n")


def load(file: Path) -> Model:
    content = json.loads(file.read_text())
    stages = [
        Stage(
            np.array(one["lowest"]),
            np.array(one["highest"]),
            np.array(one["own"]),
            np.array(one["opposing"]),
            one["constant"],
        )
        for one in content["stages"]
    ]
    return Model(np.array(content["habits"]), stages, [Calibration(**one) for one in content["calibrations"]])


@cache
def shipped() -> Model:
    return load(SHIPPED)
