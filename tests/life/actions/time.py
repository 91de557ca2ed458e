"""Time passes, the bot restarts, and its host makes and restores backups."""

import shutil
from copy import deepcopy
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from bot.app import create_bot
from bot.store.backups import Backups
from tests.life.actions.registry import action
from tests.life.games import GameList
from tests.life.stored import Stored
from tests.world import DAY, HOUR


class Backup(NamedTuple):
    file: Path
    games: GameList
    stored: Stored
    cards: set


def _cards(club):
    return {club.read(message).version for message in club.messages()}


@action(7)
async def hours_pass(club):
    await club.wait(club.pick([1, 3, 7, 14, 26]) * HOUR)


@action(1.5)
async def restart(club):
    away = club.pick([0, 60, DAY, 3 * DAY, 9 * DAY])
    words = f"the bot restarts after {timedelta(seconds=away)}"
    await club.step("restart", words, club.world.restart(away))


async def _back_up(club):
    database = club.world.config.database
    # The host keeps a copy elsewhere, where it doesn't expire.
    file = Path(shutil.copy(Backups(database).make("manual", club.env.now()), database.parent / "kept"))
    club.backup = Backup(file, deepcopy(club.games), club.stored, _cards(club))


async def _restore(club):
    backup, config = club.backup, club.world.config
    club.lost = dict.fromkeys(_cards(club) - backup.cards, backup.stored) | club.lost
    club.games = deepcopy(backup.games)
    await club.env.bot.release()
    Backups(config.database).restore(backup.file, club.env.now())
    await club.env.restart_bot(create_bot(config))


@action(1.5)
async def back_up_or_restore(club):
    if club.backup is None:
        await club.step("backup", "the host makes a backup", _back_up(club))
    else:
        await club.step("restore", "the host restores the backup", _restore(club))
        club.backup = club.backup if club.chance(0.2) else None
