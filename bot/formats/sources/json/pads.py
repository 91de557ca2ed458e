"""A name with figures under words: a player and their kinds of points, or a title and its players' scores."""

import re
from collections import Counter
from itertools import chain, islice
from typing import Any

from bot.formats.shapes.marks import figure, in_words
from bot.formats.sources.json.ids import name_field
from bot.formats.sources.json.lists import SAMPLE, Listing
from bot.formats.sources.json.text import as_text
from bot.formats.tables.grid import listed
from bot.model.errors import UserError, excerpt

_GAMES = re.compile(r"\b(?:games?|plays?|match(?:es)?|rounds?|races?|spiele?|partien?|runden?)$")
_TITLE = re.compile(r"\b(?:board ?)?(?:game|spiel)(?: name| title)?$")


def are_people(listing: Listing, beside_games: bool) -> bool:
    """Whether each record is one player, whose figures are no game.

    Raises where either could be meant, unless the document has a list of games between two sides.
    """
    if not (name := name_field(list(islice(listing.records[0], 50)))):
        return False
    if listing.name.casefold().endswith(("players", "participants")) or name.casefold().startswith("player"):
        return True
    records = listing.records[:SAMPLE]
    pads = [value for record in records for value in record.values() if isinstance(value, dict)]
    kinds = Counter(chain.from_iterable(pads))
    # Kinds of points are many and always the same, which a game's players seldom are.
    nested = listing.path.count("*") > 1
    if nested and sum(count >= 0.9 * len(pads) for count in kinds.values()) > 6:
        return True
    names = [as_text(record.get(name)) for record in records]
    scored = len(kinds) > 1 and all(
        figure(as_text(v) or "0") is not None for pad in pads for v in pad.values()
    )
    if not scored or len(set(names)) == len(names) or _GAMES.search(in_words(listing.name)):
        return False
    if any(isinstance(value, str) and value in kinds for record in records for value in record.values()):
        return False  # A winner or a dealer is one of the keys.
    if nested and any(_TITLE.search(in_words(key)) for key in listing.around[0]):
        return True
    if all(map(_has_total, records)) or (nested and beside_games):
        return True
    if nested:
        raise UserError(
            "I can't tell whether {keys} are players or kinds of points. Call the list “{key}” “games” if they "
            "are players, or else “players”.",
            keys=listed([excerpt(key) for key in kinds]),
            key=excerpt(listing.name.rpartition(".")[2]),
        )
    return False


def _has_total(record: dict[str, Any]) -> bool:
    """Whether a figure of the record is the sum of those in one of its objects."""
    figures = {figure(as_text(value)) for value in record.values() if not isinstance(value, dict | list)}
    pads = [value for value in record.values() if isinstance(value, dict)]
    return any(sum(figure(as_text(points)) or 0 for points in pad.values()) in figures for pad in pads)
