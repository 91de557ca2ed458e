"""Results, games and days as people type them, in English and German.

One parser serves commands, pasted lists and files. It never guesses: text that can be read in
several ways raises `Ambiguous`, and text that can't be read raises `UserError`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from bot.results.days import parse_day
from bot.results.reading import ME, Ambiguous, Dialect, Line, NoResult, NotPlayed, Told

_WITH_GRAMMAR = {
    "cells": ("is_toto", "parse_cell"),
    "lines": ("parse_line",),
    "lists": ("ListEntry", "parse_list"),
    "reports": ("parse_notation", "parse_own", "parse_result"),
}
"""These modules are loaded when one of their names is imported, so that a worker that reads no text starts sooner."""

if TYPE_CHECKING:
    from bot.results.cells import is_toto, parse_cell
    from bot.results.lines import parse_line
    from bot.results.lists import ListEntry, parse_list
    from bot.results.reports import parse_notation, parse_own, parse_result
else:

    def __getattr__(name: str) -> object:
        for module, names in _WITH_GRAMMAR.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(name)


__all__ = [
    "ME",
    "Ambiguous",
    "Dialect",
    "Line",
    "ListEntry",
    "NoResult",
    "NotPlayed",
    "Told",
    "is_toto",
    "parse_cell",
    "parse_day",
    "parse_line",
    "parse_list",
    "parse_notation",
    "parse_own",
    "parse_result",
]
