"""elobot demo"""

import asyncio
import contextlib
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import read_file
from bot.formats.games import read_games
from bot.model.errors import UserError


def demo(
    file: Annotated[
        Path | None, typer.Argument(help="Games to start from. Default: a generated club.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The local port. Default: any free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Try the real bot in a simulated Discord, with no token. Nothing is kept."""
    if find_spec("simcord") is None:
        raise UserError('The demo needs the extra `demo`. In the checkout, run: pip install ".[demo]"')
    from bot.cli import simulation

    games = read_games(read_file(file)) if file else None
    with contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(simulation.serve(games, port, browser))
