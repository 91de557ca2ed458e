"""Which side a column speaks of. A label that it shares with the players' columns comes before any order."""

import re
from collections.abc import Iterator, Sequence

from bot.formats.tables.headers import meaning, spelt_together, words_in
from bot.formats.tables.judging.lineups import Lineup
from bot.formats.tables.judging.profiles import Profile
from bot.formats.tables.words import LOST, OPPOSING, WON
from bot.formats.values import Role

SET = re.compile(r"\b(?:set|satz|game|spiel|leg|frame|round|runde|s|g) \d\b")
OWN_WINS = frozenset({"win", "wins", "won", "sieg", "siege", "gewonnen", "gagné", "victoire"})
OWN_LOSSES = frozenset({"loss", "losses", "lost", "niederlagen", "verloren"})
"""Headers that speak of the first side, as in “Player, Opponent, Won, Lost”."""
_TALLY = re.compile(r"(?:(games|sets|legs|frames|rounds|points|spiele|saetze|punkte) )?(\w+)")
_OWN = frozenset({"my", "me", "own", "our", "for", "you", "your", "i"})
_MARKS = dict.fromkeys(["1", "a", "one", *_OWN], 0) | dict.fromkeys(["2", "b", "two", "their", "against"], 1)
_MARKS |= dict.fromkeys(["scored", "pf", "gf"], 0) | dict.fromkeys(["conceded", "allowed", "pa", "ga"], 1)
_MARKS |= {str(number + 1): number for number in range(2, 20)}


def side_of(column: Profile, lineup: Lineup) -> tuple[int | None, str]:
    """The index of the side that a header refers to, if any, and what is left of the header without it."""
    text = re.sub(r"(?<=\d) (?:st|nd|rd|th)\b", "", " ".join(words_in(column.header[:60])))
    if SET.fullmatch(text) and not column.holds_numbers:
        return None, text
    tally = _TALLY.fullmatch(text)
    if not lineup.ranked and tally and tally[2] in OWN_WINS | OWN_LOSSES and column.holds_numbers:
        return int(tally[2] in OWN_LOSSES), tally[1] or ""
    for rest in (SET.sub("", text), text):  # In “Set 1 Player 2”, the side is the second.
        words = rest.split()
        for side, word in (*_by_label(words, lineup), *_by_custom(words, lineup)):
            masked = text if rest == text else SET.sub(lambda found: "#" * len(found[0]), text)
            whole = list(re.finditer(rf"\b{re.escape(word)}\b", masked))
            place = whole[-1].start() if whole else masked.rindex(word)
            return side, text[:place] + text[place + len(word) :]
    return None, text


def labelled_side(column: Profile, lineup: Lineup) -> int | None:
    """The side whose label the header repeats, if any."""
    words = SET.sub("", " ".join(words_in(column.header[:60]))).split()
    return next((side for side, _ in _by_label(words, lineup)), None)


def _by_label(words: Sequence[str], lineup: Lineup) -> Iterator[tuple[int, str]]:
    """The words that repeat what a side is called, the surest first."""
    opposed = [side for side, label in enumerate(lineup.labels) if label & OPPOSING]
    if len(opposed) == 1 and len(lineup.sides) == 2:  # “Your opponent's score” isn't yours.
        yield from ((opposed[0], word) for word in words if word in OPPOSING)
        yield from ((1 - opposed[0], word) for word in words if word in _OWN)
    spelt = [spelt_together([seat.header for seat in side]) for side in lineup.sides]
    for word in words:
        if spelt.count(word) == 1:
            yield spelt.index(word), word
        yield from ((side, word) for side, label in enumerate(lineup.labels) if word in label)
    for word in words:
        for side, label in enumerate(lineup.labels):
            for one in sorted(label):
                if len(one) > 2 and (word.startswith(one) or word.endswith(one)):
                    yield side, one
        if len(word) != 2 and (begun := side_beginning(word, lineup)) is not None:
            yield begun, word


def side_beginning(start: str, lineup: Lineup) -> int | None:
    """The one side whose label begins so. A “B” is neither Blue nor Black."""
    labels = enumerate(lineup.labels)
    sides = [side for side, label in labels if any(len(one) > 2 and one.startswith(start) for one in label)]
    return sides[0] if len(sides) == 1 else None


def _by_custom(words: Sequence[str], lineup: Lineup) -> Iterator[tuple[int, str]]:
    """The words that stand for the first or the second side anywhere."""
    for word in words:
        if lineup.ranked and word in WON | LOST:
            yield int(word in LOST), word
        elif word in _MARKS:
            yield _MARKS[word], word
        elif len(word) > 1 and (role := meaning(word).role) in (Role.FIRST, Role.SECOND):
            yield int(role is Role.SECOND), word


def faces_either_way(told: Sequence[Profile], lineup: Lineup, columns: Sequence[Profile]) -> bool:
    """Whether nothing ties these columns of results or scores to the sides, not even the columns' order.

    The order says nothing where a program has sorted the headers. And in “Away, Home, Score 1, Score 2”, it
    contradicts the custom.
    """
    if len(lineup.sides) != 2 or not all(lineup.sides) or lineup.ranked:
        return False
    if any(column.chosen for column in (*told, *lineup.seats)):
        return False
    if any(labelled_side(column, lineup) is not None for column in told):
        return False
    headers = [column.header.casefold() for column in columns]
    # A few headers in the usual order, such as “Date, Left, Right, Score”, are in that of the alphabet by chance.
    spots = [*sorted(seat.at for seat in lineup.seats), *sorted(column.at for column in told)]
    usual = len(columns) <= len(spots) + 2 and spots == list(range(spots[0], spots[0] + len(spots)))
    is_sorted = len(set(headers)) == len(headers) > 3 and headers == sorted(headers) and not usual
    if len(told) == 2 and all(
        c.holds_numbers and not c.meant.side and side_of(c, lineup)[0] is None for c in told
    ):
        return is_sorted
    if not any(lineup.labels):  # The headers count through, as “P1” to “P4” do.
        return False
    if any(len(word) == 1 or word in ("one", "two", *OPPOSING) for label in lineup.labels for word in label):
        return False
    if is_sorted and [side[0].meant.role for side in lineup.sides] != [Role.FIRST, Role.SECOND]:
        return True
    turned = lineup.sides[0][0].at > lineup.sides[1][0].at
    return turned and len(told) > 1 and all(column.tokens & {"1", "2", "a", "b"} for column in told)
