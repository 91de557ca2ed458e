"""The made-up club that is measured."""

import random
import shutil
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from bot.club.transfer.imports import MAX_UPLOAD

CLUB = 1 << 40
PLAYERS = 2000
DAYS = 1000

Pairing = tuple[int, int, float]
"""Two players and the first one's points."""


class Upload(NamedTuple):
    file: Path
    games: int


class BigClub(NamedTuple):
    folder: Path
    games: list[Pairing]
    import_seconds: float = 0.0

    @property
    def file(self) -> Path:
        return self.folder / "games.csv"

    def upload(self, share: float = 1) -> Upload:
        """As much of the club's file as Discord users may upload, or a share of that."""
        with self.file.open("rb") as whole:
            rows = whole.read(int(min(self.file.stat().st_size, MAX_UPLOAD) * share)).rpartition(b"\n")[0]
        (file := self.folder / f"upload-{len(rows)}.csv").write_bytes(rows)
        return Upload(file, rows.count(b"\n"))

    def copy(self) -> Path:
        """The config file of a fresh copy, which replaces the copy before it."""
        shutil.rmtree(self.folder / "copy", ignore_errors=True)
        return shutil.copytree(self.folder / "original", self.folder / "copy") / "config.toml"


def new_config(folder: Path) -> Path:
    """It replaces the folder, and the data in it."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "config.toml").write_text('token = "benchmark"\nlog_level = "warning"\n')
    return folder / "config.toml"


def small_upload(file: Path, games: int, events: int = 0) -> Upload:
    """Neighbours in the big club's list of names meet, each pair once a day, up to yesterday."""
    first = datetime.now(UTC).date() - timedelta(days=DAYS)
    lines = ["date,white,black,result" + ",event" * bool(events)]
    for index in range(games):
        event = f",Open {index * events // games}" if events else ""
        day, one = first + timedelta(days=index * DAYS // games), index % 200
        lines.append(f"{day},{one:04}p,{one + 1:04}p,{('1-0', '0-1', '=')[index % 3]}{event}")
    file.write_text("\n".join(lines))
    return Upload(file, games)


def build(folder: Path, size: int) -> BigClub:
    """Players of fixed strengths meet at random, up to yesterday. `elobot import` stores their games."""
    chance = random.Random(1)
    strength = [chance.gauss(1500, 200) for _ in range(PLAYERS)]
    games = []
    for _ in range(size):
        one, two = chance.sample(range(PLAYERS), 2)
        lead = 1 / (1 + 10 ** ((strength[two] - strength[one]) / 400)) - chance.random()
        games.append((one, two, 0.5 if abs(lead) < 0.1 else float(lead > 0)))
    club = BigClub(folder, games)
    first = datetime.now(UTC).date() - timedelta(days=DAYS)
    spelled = {1.0: "1-0", 0.5: "=", 0.0: "0-1"}
    rows = (
        f"{first + timedelta(days=index * DAYS // size)},{one:04}p,{two:04}p,{spelled[points]}\n"
        for index, (one, two, points) in enumerate(games)
    )
    club.file.write_text("date,white,black,result\n" + "".join(rows))
    options = ["--club", str(CLUB), "--config", str(new_config(folder / "original")), "--yes"]
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "bot", "import", str(club.file), *options], check=True, capture_output=True
    )
    return club._replace(import_seconds=time.perf_counter() - start)
