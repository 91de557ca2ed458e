import ast
from datetime import date
from string import Formatter

import pytest

from bot.locales import language_of, speaking, spell_date
from tests import catalogue


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def forms(message):
    """Each translated form, with the English forms whose placeholders it may have."""
    if not message.pluralizable:
        return [(message.string, [message.id])]
    one, many = message.id
    first, *others = message.string
    # Where a language hasn't exactly two forms, the first may be for 21 as well as 1, or for every number.
    return [(first, [one] if len(others) == 1 else [one, many]), *((form, [many]) for form in others)]


@pytest.mark.parametrize("language", catalogue.TRANSLATED)
def test_every_message_is_translated_with_the_same_placeholders(language):
    messages = [message for message in catalogue.read(language) if message.id]
    assert {message.id for message in messages} == catalogue.source_messages(), "run `make messages`"
    for message in messages:
        for translated, english in forms(message):
            assert translated and not message.fuzzy, f"untranslated: {english}"
            assert fields(translated) in map(fields, english), english


def test_no_template_escapes_the_extractor():
    """Babel skips f-strings, and a message that stands in an f-string or deep in another one's values."""
    extracted = {
        message if isinstance(message, str) else message[0] for message in catalogue.source_messages()
    }
    for path in catalogue.SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in catalogue.keywords():
                where = f"{path}:{node.lineno}"
                templates = node.args[: len(catalogue.keywords()[node.func.id])]
                assert ast.JoinedStr not in map(type, templates), f"{where}: an f-string can't be translated"
                if templates and isinstance(templates[0], ast.Constant):
                    assert templates[0].value in extracted, f"{where}: put this message in a variable first"


def test_a_translator_is_told_where_a_message_stands():
    ((file, line),) = catalogue.updated("de")["{player} had a bye"].locations
    assert "had a bye" in (catalogue.SOURCE.parent / file).read_text("utf-8").splitlines()[line - 1]


@pytest.mark.parametrize(
    ("locale", "spelled"), [("en-US", "3 Mar 2026"), ("de", "3. März 2026"), ("xx-YY", "3 Mar 2026")]
)
def test_a_date_is_spelled_in_the_readers_language(locale, spelled):
    with speaking(language_of(locale)):
        assert spell_date(date(2026, 3, 3)) == spelled
