"""Reads and writes each language's catalogue. Run as a module, it brings them in line with the source."""

import io
import pkgutil
from contextlib import redirect_stderr
from functools import cache
from importlib import import_module
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.locales import LANGUAGES, SOURCE_LANGUAGE
from bot.model.errors import UserError

SOURCE = Path(__file__).parent.parent / "bot"
TRANSLATED = [language for language in LANGUAGES if language != SOURCE_LANGUAGE]


def _family(error):
    return [error, *(member for child in error.__subclasses__() for member in _family(child))]


@cache
def keywords():
    """The calls that take a message, each with the positions of its templates.

    Every kind of `UserError` is one, so a new kind needn't be listed anywhere.
    """
    for module in pkgutil.walk_packages([str(SOURCE)], "bot."):
        if module.name != "bot.__main__":
            import_module(module.name)
    errors = {error.__name__: (1,) for error in _family(UserError)}
    return {"Text": (1,), "Plural": (1, 2), "mark": (1,), **errors}


@cache
def _extracted():
    # Inside a message's values, Babel looks only into calls that it knows. So it is told of `Joined`,
    # which has no template, with a position that no call has.
    calls = keywords() | {"Joined": (999,)}
    # Babel warns of every f-string among the values, where they are fine. A test checks the templates.
    with redirect_stderr(io.StringIO()):
        return list(extract_from_dir(SOURCE, keywords=calls, comment_tags=["Translators:"]))


def source_messages():
    """Every English template. A plural is a pair of them."""
    return {message for _, _, message, _, _ in _extracted()}


def _path(language):
    return SOURCE / "locales" / f"{language}.po"


def read(language):
    """The language's catalogue, which is empty if it has no file yet."""
    if not _path(language).exists():
        header = f"# The messages of elobot in {LANGUAGES[language]}."
        return Catalog(language.replace("-", "_"), project="elobot", fuzzy=False, header_comment=header)
    with _path(language).open("rb") as file:
        return read_po(file)


def updated(language):
    """The language's catalogue with the source's present messages and their lines."""
    catalogue = read(language)
    template = Catalog()
    for file, line, message, comments, _ in _extracted():
        template.add(message, locations=[(f"bot/{file}", line)], auto_comments=comments)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def write(language, catalogue):
    with _path(language).open("wb") as file:
        write_po(file, catalogue, width=None, sort_output=True, ignore_obsolete=True)


if __name__ == "__main__":
    for language in TRANSLATED:
        write(language, updated(language))
