"""Messages in the reader's language.

A message is a `Text`: an English template and its values. It is translated only when it is shown,
because the same message can go to a member in their language and to the club in its own. Values
are escaped then too, so that nobody has to remember to.
"""

import gettext
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, date, datetime
from functools import cache
from importlib import resources

from babel.dates import format_date
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
}
"""Each language's own name, by a Discord locale such as `pt-BR`, or by its first part for every region.

The translations are in a file of that name beside this one, such as `pt-BR.po`.
"""
SOURCE_LANGUAGE = "en"
"""The templates are written in it, so it has no file."""

_language: ContextVar[str] = ContextVar("language", default=SOURCE_LANGUAGE)


def language_of(locale: str) -> str:
    """The language we speak to someone with this Discord locale, such as `fr` or `en-GB`."""
    return next((code for code in (locale, locale.partition("-")[0]) if code in LANGUAGES), SOURCE_LANGUAGE)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Inside the block, this task renders messages in that language."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with resources.files(__name__).joinpath(f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def translate(message: str) -> str:
    return _catalogue(_language.get()).gettext(message)


def mark(message: str) -> str:
    """Put a plain string in the catalogue, for someone else to translate later."""
    return message


def spell_date(day: date, pattern: str | None = None) -> str:
    """The day with the current language's names for months and weekdays. `pattern` is in Babel's notation."""
    # Translators: This is how a date is written. d is the day, MMM the month's short name and y the year.
    usual = mark("d MMM y")
    return format_date(day, pattern or translate(usual), _language.get().replace("-", "_"))


class Markup(str):
    """Our own formatting, such as a mention or a link. It is never escaped."""


Escape = Callable[[str], str]


def render(value: object, escape: Escape = str) -> str:
    """Any value as words in the current language. Plain strings may be a user's, so they are escaped."""
    match value:
        case Text():
            return value.render(escape)
        case Markup():
            return value
        case str():
            return escape(value)
        case date():
            return spell_date(value)
        case list() | tuple():
            return ", ".join(render(item, escape) for item in value)
    return str(value)


class Text:
    """A translatable message. The template must be a literal, or it can't be extracted."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def translated(self) -> str:
        return translate(self.template)

    def render(self, escape: Escape = str) -> str:
        return self.translated().format_map({name: render(v, escape) for name, v in self.values.items()})

    def __str__(self) -> str:
        return self.render()


class Plural(Text):
    """A message whose wording follows the number `n`."""

    def __init__(self, one: str, many: str, n: int, /, **values: object) -> None:
        super().__init__(one, n=n, **values)
        self.many = many
        self.n = n

    def translated(self) -> str:
        return _catalogue(_language.get()).ngettext(self.template, self.many, self.n)


class Layout(Text):
    """An arrangement of values that has no words of its own, such as `**{name}** {rating}`."""

    def translated(self) -> str:
        return self.template


class Joined(Text):
    """Several values with a separator. Parts that are None are left out."""

    def __init__(self, separator: str, *parts: object) -> None:
        super().__init__(separator)
        self.parts = [part for part in parts if part is not None]

    def render(self, escape: Escape = str) -> str:
        return self.template.join(render(part, escape) for part in self.parts)


class Strong(Layout):
    """Bold on a card, and plain wherever nothing is escaped."""

    def __init__(self, value: object) -> None:
        super().__init__("**{value}**", value=value)

    def render(self, escape: Escape = str) -> str:
        return render(self.values["value"]) if escape is str else super().render(escape)


class Moment(Text):
    """A Unix time. Discord shows it in each reader's own zone, and plain text in UTC."""

    def __init__(self, time: int, style: str = "f") -> None:
        super().__init__("")
        self.time, self.style = time, style

    def render(self, escape: Escape = str) -> str:
        if escape is str:
            return f"{datetime.fromtimestamp(self.time, UTC):%Y-%m-%d %H:%M} UTC"
        return f"<t:{self.time}:{self.style}>"
