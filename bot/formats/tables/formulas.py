"""Keeps a spreadsheet from running the text of a CSV file."""

import re

# Apostrophes before the sign count too, or `'=x` couldn't be told from a guarded `=x`.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@－＝＋＠])")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
