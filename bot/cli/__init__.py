"""The command line. Results go to standard output, messages to standard error."""

import sqlite3
import sys
from collections.abc import Iterable
from importlib import import_module

import typer

from bot.model import allocator, collector
from bot.model.errors import UserError

COMMANDS = {
    "run": "run.run",
    "demo": "demo.demo",
    "rate": "rate.rate",
    "compare": "compare.compare",
    "strength": "strength.strength",
    "pair": "pair.pair",
    "import": "data.import_",
    "export": "data.export",
    "site": "site.site",
    "delete": "delete.delete",
    "backup": "backup.backup",
    "restore": "backup.restore",
    "check": "check.check",
    "doctor": "doctor.doctor",
}
"""Each command's module in this package, and its function. A process loads only the one that it runs."""
_LASTING = ("run", "demo")


def app_with(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="A Discord bot that keeps a club's ratings and runs its league.",
        # Without a callback, typer would take a lone command for the whole program.
        callback=lambda: None,
        no_args_is_help=True,
        add_completion=False,
        # A traceback with its local variables could show the token.
        pretty_exceptions_enable=False,
    )
    for name in names:
        module, function = COMMANDS[name].split(".")
        app.command(name)(getattr(import_module(f"{__name__}.{module}"), function))
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    allocator.share_one_heap()
    asked = sys.argv[1] if sys.argv[1:] else ""
    if asked not in _LASTING:
        collector.relax()
    try:
        app_with([asked] if asked in COMMANDS else COMMANDS)(prog_name="elobot")
    except (UserError, OSError, sqlite3.Error) as error:
        print(f"elobot: {error}", file=sys.stderr)
        sys.exit(1)
