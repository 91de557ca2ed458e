"""The command line. Results go to standard output, messages to standard error."""

import sqlite3
import sys

import typer

from bot.cli import backup, check, compare, data, delete, demo, doctor, pair, rate, run, site, strength
from bot.model.errors import UserError

app = typer.Typer(
    help="A Discord bot that keeps a club's ratings and runs its league.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with its local variables could show the token.
    pretty_exceptions_enable=False,
)
for command in (
    run.run,
    demo.demo,
    rate.rate,
    compare.compare,
    strength.strength,
    pair.pair,
    data.import_,
    data.export,
    site.site,
    delete.delete,
    backup.backup,
    backup.restore,
    check.check,
    doctor.doctor,
):
    app.command(command.__name__.rstrip("_"))(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="elobot")
    except (UserError, OSError, sqlite3.Error) as error:
        print(f"elobot: {error}", file=sys.stderr)
        sys.exit(1)
