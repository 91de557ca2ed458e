"""Redoes a printed equation, as a member would. It shares no code with the bot."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal

NUMBER = r"[+−]?\d+(?:\.\d+)?"
_TOKEN = re.compile(r"\d+(?:\.\d+)?|\S")
_FUNCTIONS = {
    "√": Decimal.sqrt,
    "φ": lambda x: (-x * x / 2).exp() / Decimal(2 * math.pi).sqrt(),
    "Φ": lambda x: Decimal(math.erfc(-float(x) / math.sqrt(2))) / 2,
}
_CONSTANTS = {"e": Decimal(1).exp(), "π": Decimal(math.pi)}


def number(printed):
    return Decimal(printed.replace("−", "-").replace("±", ""))


def evaluate(formula):
    tokens = [None, *reversed(_TOKEN.findall(formula))]

    def take(*wanted):
        return tokens.pop() if tokens[-1] in wanted else None

    def terms():
        value = factors()
        while sign := take("+", "−"):
            value += factors() if sign == "+" else -factors()
        return value

    def factors():
        value = signed()
        while sign := take("×", "/"):
            value = value * signed() if sign == "×" else value / signed()
        return value

    def signed():
        if take("−"):
            return -signed()
        value = atom()
        return value * value if take("²") else value ** atom() if take("^") else value

    def atom():
        token = tokens.pop()
        if token == "(":
            value = terms()
            assert take(")"), formula
            return value
        if token in _FUNCTIONS:
            return _FUNCTIONS[token](atom())
        return _CONSTANTS.get(token) or Decimal(token)

    value = terms()
    assert tokens == [None], formula
    return value


def to_digits_of(value, printed):
    """The value with as many decimals as the printed number has. Halves go away from zero."""
    # A third times three is 0.999… here, which mustn't tip a half.
    return round(value, 15).quantize(number(printed), ROUND_HALF_UP)


def equations(card):
    """The label, formula and result of every line with an equals sign."""
    found = []
    for line in card.splitlines():
        if "=" in line:
            parts = re.fullmatch(rf"(?:`#\d+` )?([^:]+): (.+) = ({NUMBER})", line)
            assert parts, line
            found.append(parts.groups())
    return found


def false_equations(card):
    return [
        f"{formula} = {result}"
        for _, formula, result in equations(card)
        if to_digits_of(evaluate(formula), result) != number(result)
    ]
