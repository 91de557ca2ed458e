"""Lines with two sides: a side, a link, the other side, and a tail.

The link is “-”, “beat”, “3:1” or “won 3-1 against”, and the tail holds the rest of the result.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from bot.locales import Text
from bot.model.errors import excerpt
from bot.model.result import LOSS, WIN, Result
from bot.results import spelling
from bot.results.cuts import Cut
from bot.results.names import MENTION, Roster
from bot.results.reading import Ambiguous, Dialect
from bot.results.verdicts import MANGLED, read, read_about

# Room for seven sets. The limits keep the number of cuts small, whatever the line.
_MAX_LINK = 60
_MAX_TAIL = 100
_MAX_LINKS = 24

_TOKEN = re.compile(rf"{MENTION.pattern}|[\d½]+(?:[-:.,/][\d½]+)+\.?|[\w'’.]+|\S")
_PREPOSITION = rf"{spelling.VERSUS}|to|with|over|über|mit"
_PARTICIPLE = re.compile(r" ?\b(?:geschlagen|besiegt)[.!]?$", re.IGNORECASE)
_COLOUR = re.compile(r" (?:white|black|weiß|weiss|schwarz)$", re.IGNORECASE)
_THIRD_PERSON = spelling.words(r"wins|loses|resigns|resigned|gewinnt|siegt|verliert|gibt auf")


class _Link(NamedTuple):
    words: str = ""
    """The part of the result that stands between the sides."""
    claim: Result | None = None
    ordered: bool = False
    needs_participle: bool = False


def duels(text: str, dialect: Dialect, roster: Roster) -> Iterator[Cut]:
    signs = spelling.plain_signs(text)
    tokens = [match.span() for match in _TOKEN.finditer(signs)]
    tails = [start for start, _ in tokens if _starts_tail(signs, start)] + [len(text)]
    for count, (start, end, link) in enumerate(_links(text, tokens, roster)):
        first = roster.side(text[:start])
        if count == _MAX_LINKS or first is None:
            return
        hyphen = signs[start:end] == "-" and " " not in signs[start - 1 : end + 1]
        for at in (at for at in tails if at > end):
            tail = text[at:].strip()
            for named, subject in _subjects(text[:start].strip(), text[end:at].strip(), tail):
                second = roster.side(named)
                if second is None or not _fits(link, named, tail, subject, roster):
                    continue
                if tail[:1].isalpha() and tail.startswith((f"{first[0]} ", f"{second[0]} ")):
                    continue  # In “Sieg - Ben, Sieg no-show”, the second Sieg is the player again.
                doubtful = hyphen and not roster.knows_all(first, second)
                if doubtful and (not tail or roster.knows(text[:at].strip())):
                    continue
                yield Cut(
                    (first, second), partial(_result, link, tail, subject, dialect), link.ordered, doubtful
                )


def _looks_like_result(words: str) -> bool:
    rest = spelling.RESULT_WORD.sub("", words)
    return bool(re.fullmatch(r"(?:[-+:/=*()\d½.,;! ]|(?<=\d)f|(?:to|zu|with|mit|by) (?=\d))*", rest))


def _starts_tail(signs: str, start: int) -> bool:
    if len(signs) - start > _MAX_TAIL or signs[start - 1] not in " ,:(>":
        return False
    tail = spelling.folded(_PARTICIPLE.sub("", signs[start:]))
    # A letter before a score is someone's initial, as in “Ben L 1-0”.
    return tail in ("w", "l", "d") or _looks_like_result(tail) or bool(MANGLED.fullmatch(tail))


def _links(text: str, tokens: list[tuple[int, int]], roster: Roster) -> Iterator[tuple[int, int, _Link]]:
    for index, (start, _) in enumerate(tokens):
        if roster.side(text[:start]) is None:
            continue
        for _, end in tokens[index:-1]:
            if end - start > _MAX_LINK:
                break
            words = spelling.folded(text[start:end])
            if (link := _link(words)) and (words != ":" or text[start - 1] == " "):
                yield start, end, link


def _link(words: str) -> _Link | None:
    if re.fullmatch(rf"[-:]|v\.?|{spelling.VERSUS}", words):
        return _Link(ordered=True)
    if re.fullmatch(spelling.HAS, words):
        return _Link(claim=WIN, needs_participle=True)
    words = re.sub(rf"^(?:{spelling.HAS}|played|spielte?) ", "", words)
    if re.fullmatch(spelling.BEATS, words):
        return _Link(claim=WIN)
    if re.fullmatch(spelling.LOSES_TO, words):
        return _Link(claim=LOSS)
    if said := re.fullmatch(rf"(?:(.+) )?(?:{_PREPOSITION})", words):
        if said[1] is None:
            return _Link() if re.fullmatch(spelling.VERSUS, words) else None
        if spelling.ABSENT.fullmatch(said[1]):
            return _Link(said[1], claim=LOSS)
        return _Link(said[1]) if _looks_like_result(said[1]) else None
    if words == "=" or spelling.DREW.fullmatch(words):
        return _Link(words)
    if re.match(r"[-+\d½.][^-+:]*[-+:/]", words) and _looks_like_result(words):
        return _Link(words, ordered=True)
    return None


def _subjects(first: str, second: str, tail: str) -> Iterator[tuple[str, int | None]]:
    """The second side's text, and the side that is named again, as in “Anna - Ben, Ben no-show”."""
    yield second, None
    if tail[:1].isalpha():
        has = rf"(?: (?:{spelling.HAS}))?"
        for side, again in enumerate((re.escape(first), r"\1")):
            if match := re.fullmatch(rf"(.+?)(?: ?[-–,:;(] ?| ){again}{has}", second, re.IGNORECASE):
                yield match[1], side


def _fits(link: _Link, second: str, tail: str, subject: int | None, roster: Roster) -> bool:
    if link.needs_participle != bool(_PARTICIPLE.search(tail)):
        return False
    if re.search(r"\d", link.words) and re.fullmatch(r"[-:,\d ]+", spelling.folded(tail)):
        return False  # Two scores, which would be taken for two sets.
    if subject is not None:
        return not link.words
    if not (tail or link.words or link.claim):
        # “Anna - Ben wno” is a slip, and not an unplayed game against Ben wno.
        side = roster.side(second) or ()
        return all(roster.knows(name) or " " not in name for name in side)
    if _COLOUR.search(second) and spelling.RESULT_WORD.match(tail) and not roster.knows(second):
        return False  # “Anna - Ben black won” is not Anna's win over Ben Black.
    # In “Anna - Ben, Cleo won”, Cleo is not Ben's partner.
    after_comma = "," in second.rstrip(",") and not roster.knows(second.rstrip(","))
    personal = spelling.WON, spelling.LOST, spelling.RESIGNED, spelling.ABSENT
    return not (after_comma and any(word.match(tail) for word in personal))


def _result(link: _Link, tail: str, subject: int | None, dialect: Dialect) -> Result:
    tail = _PARTICIPLE.sub("", tail)
    if subject is not None:
        return read_about(subject, tail if "(" in tail else tail.rstrip(")"), dialect, link.claim)
    result = read(f"{link.words} {tail}", dialect, link.claim, positional=link.ordered)
    if link == _Link(ordered=True) and _THIRD_PERSON.match(tail):
        why = Text(
            "I can't tell who is meant by “{text}”. Name the winner first, like “Anna beat Ben”.",
            text=excerpt(tail),
        )
        raise Ambiguous(why, [result, result.flipped()])
    return result
