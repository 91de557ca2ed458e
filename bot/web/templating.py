"""Turns a page into HTML. Every value is translated and then escaped."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from bot.club.core.visitors import Visitor
from bot.locales import Text, render
from bot.web import addresses
from bot.web.routing import Page

POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self';"
    " base-uri 'none'; form-action 'none'"
)
"""The content security policy. Each page repeats it, since a web space sends no such header."""

_SCORE = re.compile("[0-9½]{1,4}–[0-9½]{1,4}")
_WORDS = {
    "skip": Text("Skip to the content"),
    "trail": Text("You are here"),
    "sections": Text("Sections"),
    "pages": Text("Pages"),
    "find": Text("Find a player"),
    "nobody": Text("No player has that name."),
    "index": Text("Players A–Z"),
    "players": Text("Players"),
    "player": Text("Player"),
    "lists": Text("Lists"),
    "footer": Text("Ratings kept by elobot"),
}


def _shown(value: object) -> object:
    if value is None:
        return ""
    # A plain `str` is what Jinja escapes. The `Markup` that passes is a macro's output, not a message's.
    return value if isinstance(value, Markup) else render(value)


def _whole_scores(sentence: object) -> Markup:
    """A browser would break a line after the dash of 2–1."""
    return Markup(_SCORE.sub(r'<span class="score">\g<0></span>', str(escape(render(sentence)))))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("bot.web"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(to=addresses, frame=_WORDS, policy=POLICY)
    environment.filters["whole_scores"] = _whole_scores
    return environment


def club_name(visitor: Visitor) -> object:
    return visitor.name or Text("Club ratings")


def html(page: Page, visitor: Visitor) -> bytes:
    template = _environment().get_template(page.template)
    return template.render(
        page.values, page=page, club=club_name(visitor), language=visitor.club.language
    ).encode()
