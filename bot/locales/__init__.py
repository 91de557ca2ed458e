"""Messages in the reader's language.

A message is a `Text`: an English template and its values. It is translated only when it is shown,
because the same message can go to a member in their language and to the club in its own. Values
are escaped then too, and figures get the language's decimal sign, so that nobody has to remember to.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path

from babel.dates import format_date
from babel.numbers import get_decimal_symbol

from bot.locales.catalogue import Catalogue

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
_in_file: ContextVar[bool] = ContextVar("in_file", default=False)


def language_of(locale: str) -> str:
    """The language we speak to someone with this Discord locale, such as `fr` or `en-GB`."""
    return next((code for code in (locale, locale.partition("-")[0]) if code in LANGUAGES), SOURCE_LANGUAGE)


def language() -> str:
    """The language in which this task renders messages."""
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Inside the block, this task renders messages in that language."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


@contextmanager
def writing_file() -> Iterator[None]:
    """Inside the block, figures have a decimal point in every language, as they do in all our files."""
    token = _in_file.set(True)
    try:
        yield
    finally:
        _in_file.reset(token)


@cache
def _decimal_sign_of(language: str) -> str:
    return get_decimal_symbol(language.replace("-", "_"))


def _decimal_sign() -> str:
    return "." if _in_file.get() else _decimal_sign_of(_language.get())


@cache
def _catalogue(language: str) -> Catalogue:
    if language == SOURCE_LANGUAGE:
        return Catalogue()
    with Path(__file__).with_name(f"{language}.po").open(encoding="utf-8") as lines:
        return Catalogue(lines)


def translate(message: str) -> str:
    return _catalogue(_language.get()).singular(message)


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


class Numeric:
    """A figure or formula whose `str` has decimal points. It is shown with the reader's decimal sign."""

    __slots__ = ()


class Digits(Markup, Numeric):
    """A figure that is spelled already, such as `+12.50`. A float that needs no fixed decimals goes as it is."""


Escape = Callable[[str], str]


@dataclass(frozen=True, slots=True)
class Unformatted:
    """An escape for a place that shows no formatting, such as a button."""

    change: Escape

    def __call__(self, text: str) -> str:
        return self.change(text)


def is_plain(escape: Escape) -> bool:
    return escape is str or isinstance(escape, Unformatted)


def render(value: object, escape: Escape = str) -> str:
    """Any value as words in the current language. Plain strings may be a user's, so they are escaped."""
    match value:
        case Text():
            return value.render(escape)
        case Numeric():
            return str(value).replace(".", _decimal_sign())
        case float():
            return render(Digits(f"{value:g}"))
        case Markup():
            return value
        case str():
            return escape(value)
        case date():
            return spell_date(value)
        case list() | tuple():
            items = [render(item, escape) for item in value]
            # Between figures such as 1,5 and 2, a comma would be misread.
            commas = _decimal_sign() == "," and any(re.search(r"\d,\d", item) for item in items)
            return ("; " if commas else ", ").join(items)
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
        return _catalogue(_language.get()).plural(self.template, self.many, self.n)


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
        return render(self.values["value"], escape) if is_plain(escape) else super().render(escape)


class Moment(Text):
    """A Unix time. Discord shows it in each reader's own zone, and plain text in UTC."""

    def __init__(self, time: int, style: str = "f") -> None:
        super().__init__("")
        self.time, self.style = time, style

    def render(self, escape: Escape = str) -> str:
        if is_plain(escape):
            return f"{datetime.fromtimestamp(self.time, UTC):%Y-%m-%d %H:%M} UTC"
        return f"<t:{self.time}:{self.style}>"
