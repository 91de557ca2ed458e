"""What the tests have a worker do. A worker imports this module, so it stays light."""

import os
import signal
import subprocess
import sys

from bot.locales import Text
from bot.model.choices import Unclear
from bot.model.errors import UserError
from bot.workers import child, kept


def wait():
    child.ask("wait", os.getpid())
    return os.getpid()


async def keep():
    async def work():
        return child.ask("wait", os.getpid()) or os.getpid()

    return await kept.reused("pid", 1, work)


def swell():
    swell.ballast = bytes(range(256)) * (child.LEAN // 256)
    return os.getpid()


def refuse():
    raise Unclear(Text("Which league?"), ["Blitz", "Rapid"], option="league")


def fail():
    return 1 / 0


def give_what_cannot_travel():
    return lambda: UserError


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def start_an_engine():
    engine = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
    child.ask("wait", engine.pid)


def surroundings():
    print("This must not end up in the answer.")
    return os.environ.get("DISCORD_TOKEN"), os.nice(0)
