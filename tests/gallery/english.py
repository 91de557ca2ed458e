"""Reads a translated card back into English, so that one scene can be played in every language."""

import re
from functools import cache
from importlib.resources import files

from babel.messages.pofile import read_po

PLACEHOLDER = re.compile(r"\{(\w+)[^{}]*\}")


@cache
def _templates(language):
    """Each translation's longest fixed part, a pattern for all of it, and its English."""
    with files("bot.locales").joinpath(f"{language}.po").open("rb") as file:
        catalogue = read_po(file)
    found = []
    for message in catalogue:
        pairs = (
            zip(message.id, message.string, strict=False)
            if message.pluralizable
            else [(message.id, message.string)]
        )
        for english, translated in pairs:
            if english and translated:
                parts = PLACEHOLDER.split(translated)
                pattern = "(.+)".join(map(re.escape, parts[::2]))
                found.append((max(parts[::2], key=len), pattern, parts[1::2], english))
    return found


def readings(words, language, match=re.search):
    """Every English message whose translation is in the words, with its values filled in."""
    for fixed, pattern, names, english in _templates(language):
        if fixed in words and (found := match(pattern, words)):
            values = dict(zip(names, found.groups(), strict=True))
            yield PLACEHOLDER.sub(lambda one, values=values: values.get(one[1], ""), english)


class Label(str):
    """A translated label that also equals its English. Several English labels may share a translation."""

    def __new__(cls, words, language):
        english = list(readings(words, language, re.fullmatch))
        label = super().__new__(cls, english[0] if english else words)
        label.meanings = [words, *english]
        return label

    def __eq__(self, other):
        return other in self.meanings

    __hash__ = str.__hash__

    def startswith(self, prefix):
        return any(one.startswith(prefix) for one in self.meanings)
