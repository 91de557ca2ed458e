"""Keeps a name from disturbing the text around it."""

import unicodedata

_ACCENT_CLASS = 200
"""From this Unicode combining class on, a mark is an accent and not a script's own vowel sign."""
_LEFT_TO_RIGHT_MARK = "\u200e"


def without_piles(text: str) -> str:
    """At most two accents on a letter, as in Vietnamese, or three marks with a script's vowel signs."""
    if text.isascii():
        return text
    kept, marks = [], 0
    for character in unicodedata.normalize("NFD", text):
        marks = marks + 1 if unicodedata.category(character) in ("Mn", "Me") else 0
        if marks <= (2 if unicodedata.combining(character) >= _ACCENT_CLASS else 3):
            kept.append(character)
    return unicodedata.normalize("NFC", "".join(kept))


def fenced(text: str) -> str:
    """Hebrew or Arabic between invisible marks. Without them, the figures beside it change places."""
    if text.isascii() or all(unicodedata.bidirectional(one) not in ("R", "AL") for one in text):
        return text
    return f"{_LEFT_TO_RIGHT_MARK}{text}{_LEFT_TO_RIGHT_MARK}"
