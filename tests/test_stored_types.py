"""mypy checks both ends of a button and of a job: the code that makes it, and the code that reads it."""

import re
import subprocess
import sys
from pathlib import Path

PROGRAM = """
import discord

from bot.chat import actions
from bot.chat.cards.layout import Button, Card
from bot.chat.jobs.registry import does
from bot.chat.plumbing.routing import on_press
from bot.club.core.actor import Actor
from bot.locales import Text
from bot.model.stored import jobs
from bot.model.stored.job import Job

Button(Text("Confirm"), actions.Confirm(game=1))
Button(Text("Confirm"), actions.Confirm(game=1, page=2))  # call-arg
Button(Text("Confirm"), actions.Confirm())  # call-arg
Button(Text("Confirm"), actions.Confirm("1"))  # arg-type
Button(Text("Dispute"), actions.SendDispute(1))  # arg-type

jobs.RemindOfReport(game=1)
jobs.RemindOfReport(game=1, league=2)  # call-arg
jobs.RemindOfReport()  # call-arg
jobs.RemindOfReport("1")  # arg-type


@on_press(actions.Confirm)
async def confirm(actor: Actor, press: actions.Confirm) -> Card:
    print(press.game + 1)
    print(press.draft)  # attr-defined
    return Card(None)


@on_press(actions.Confirm)  # arg-type
async def for_another_button(actor: Actor, press: actions.Apply) -> Card:
    return Card(None)


@does(jobs.RemindOfReport)
async def remind(client: discord.Client, actor: Actor, job: Job[jobs.RemindOfReport]) -> None:
    print(job.work.game + 1)
    print(job.work.league)  # attr-defined


@does(jobs.RemindOfReport)  # arg-type
async def for_another_job(client: discord.Client, actor: Actor, job: Job[jobs.PostDigest]) -> None:
    pass
"""
"""A comment names the error that mypy must find in its line. The other lines must pass."""


def test_mypy_finds_each_wrong_field_and_nothing_else():
    # The configuration lists files, and mypy refuses those beside a command.
    # From the project's folder, mypy shares its cache with `make lint`, which makes this quick.
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--config-file=", "--strict", "--command", PROGRAM],
        cwd=Path(__file__).parent.parent,
        capture_output=True,
        text=True,
    )
    found = re.findall(r"^<string>:(\d+): error: .*\[([\w-]+)\]$", checked.stdout, re.M)
    lines = enumerate(PROGRAM.splitlines(), 1)
    expected = [(str(number), line.partition("  # ")[2]) for number, line in lines if "  # " in line]
    assert found == expected, checked.stdout + checked.stderr
