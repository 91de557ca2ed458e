"""Numbers, flags and blanks as people type them."""

import re

from bot.model.errors import UserError, excerpt
from bot.results import spelling
from bot.results.scores import number

_NUMBER = re.compile(r"[-+]?(?:\d{0,3}½|\d{1,15}(?:[.,]\d*)?(?:e[-+]?\d\d?)?|[.,]\d+)")
_YES = {"yes", "y", "true", "t", "x", "ja", "j", "wahr", "neutral", "✓", "✔"}
_NO = {"no", "n", "false", "f", "nein", "falsch"}
_BLANK = {"", "-", "--", "?", "na", "n/a", "#n/a", "#nv", "nan", "null", "none", "\\n"}


def is_blank(cell: str) -> bool:
    return spelling.folded(cell) in _BLANK


def as_number(cell: str) -> float | None:
    text = spelling.folded(cell)
    return number(text) if len(text) < 40 and _NUMBER.fullmatch(text) else None


def read_flag(cell: str) -> bool:
    word, figure = spelling.folded(cell), as_number(cell)
    if word in _YES or figure == 1:
        return True
    if word in _NO or word in _BLANK or figure == 0:
        return False
    raise UserError("I can't tell whether “{text}” means yes or no. Write “yes” or “no”.", text=excerpt(cell))


def read_weight(cell: str) -> float | None:
    if is_blank(cell):
        return None
    weight = as_number(cell)
    if weight is None or not 0 < weight <= 1000:
        raise UserError("The weight “{text}” must be a number above 0, up to 1000.", text=excerpt(cell))
    return weight
