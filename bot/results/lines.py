"""Reads a game that is typed as one line, in notation or as a sentence.

Notation comes first, since it takes any name. Its reading stands unless one of its new names holds words of
everyday language, such as “almost” or “Ben lol”. The line is then read as a sentence.
"""

import re
from collections.abc import Callable

from bot.locales import Text
from bot.model.errors import UserError
from bot.model.player import name_key
from bot.results import spelling
from bot.results.everyday.asides import divide, with_remarks
from bot.results.everyday.leftovers import could_turn
from bot.results.everyday.sentences import understand
from bot.results.everyday.strangers import is_stranger
from bot.results.everyday.tags import NOISE, VERB, Tag, Token, Unread, holds, shape
from bot.results.everyday.tokens import tokenise
from bot.results.names import Roster
from bot.results.notation import Reading, no_game, read_notation
from bot.results.reading import ME, Ambiguous, Dialect, Line, NoResult, NotPlayed, Side, no_result, not_played

_MYSELF = {"me", "i", "myself", "ich", "mich", "mir"}
_CLOCK = re.compile(r"[^\d,] ((?:1\d|2[0-3]):(?:30|45)|(?:1[0-2]|1[89]|20):15)$")
_NUMBERED = re.compile(r"(?:[-*+>] |[•·‣◦▪] ?)?(?:\d{1,3}[.)] (?!.* \d+[.)] ))?")


def parse_line(text: str, dialect: Dialect, known: Callable[[str], bool], *, authored: bool = True) -> Line:
    """Read one game. `known` tells whether a name is a player's, and such names are never taken apart.

    A line from a file isn't `authored`: it has no “I”, and only notation is read.
    """
    text, roster = spelling.checked(text), Roster(known)
    outcome = _typed(text, dialect, roster) if authored else read_notation(text, dialect, roster).outcome
    if isinstance(outcome, UserError):
        raise outcome
    return outcome


def _typed(text: str, dialect: Dialect, roster: Roster) -> Line | UserError:
    with_author = Roster(lambda name: roster.knows(name) or name_key(name) in _MYSELF)
    noted = read_notation(text, dialect, with_author)
    stands = _stands(noted, text, roster)
    if stands and noted.final:
        return _finished(_unless_clock(noted, text), roster, _manner(noted, text))
    sentence = text[match.end() :] if (match := _NUMBERED.match(text)) else text
    tokens = tokenise(sentence, roster)
    if holds(tokens, Tag.POSTPONED) and not holds(tokens, f"{VERB}SG"):
        return not_played()
    refusal = None
    try:
        return understand(sentence, dialect, roster)
    except Ambiguous as question:
        return question
    except Unread:
        pass
    except UserError as error:
        refusal = error
    if not holds(tokens, VERB) and (bare := _within_chatter(text, dialect, roster, with_author)):
        return bare
    if stands:
        return noted.outcome
    paired = re.search(r"[NU]~[NU]", shape(tokens)) and not holds(tokens, "!%uq")
    if isinstance(refusal, NoResult) and not paired:
        return refusal
    if refusal and not paired and not spelling.ABSENT.search(text):
        return refusal
    return no_game(text) if holds(tokens, f"{VERB}SGv~") else no_result()


def _stands(noted: Reading, text: str, roster: Roster) -> bool:
    """Whether the notation's reading is safe: its names are names, and no case of “I” can turn it round."""
    if not noted.sides:
        return isinstance(noted.outcome, NotPlayed)
    names = [name for side in noted.sides for name in side]
    tokens = tokenise(text, roster)
    if not holds(tokens, VERB) and re.search(r"S[tf][NIU]|,SI", shape(tokens)):
        return False  # In “Ben, 3-1 to me”, the first name is not the first figure's.
    if all(roster.knows(name) and not name.islower() for name in names):
        return True
    ordered = getattr(noted.outcome, "ordered", False) or not holds(tokens, VERB)
    if any(token.tag is Tag.MODAL and roster.knows(token.text) for token in tokens):
        return False
    if holds(tokens, Tag.SELF) and holds(tokens, VERB) and _MYSELF & set(map(name_key, names)):
        return False
    return all(
        roster.knows(name) or name_key(name) in _MYSELF or is_stranger(name, text, tokens, roster, ordered)
        for name in names
    )


def _manner(noted: Reading, text: str) -> str | None:
    """How the game ended, such as “on time”, which notation passes over."""
    names = " ".join(name for side in noted.sides for name in side)
    found = (match[0] for match in spelling.MANNER.finditer(text))
    return next((words for words in found if words not in names and "gespielt" not in words.lower()), None)


def _unless_clock(noted: Reading, text: str) -> Reading:
    """Ask about “Ben vs Cem 12:30”, which is a fixture in most clubs and a score in some."""
    line, clock = noted.outcome, _CLOCK.search(text)
    if not (clock and isinstance(line, Line) and line.ordered):
        return noted
    why = Text("“{text}” could be a time of day. Choose the result only if it is a score.", text=clock[1])
    return noted._replace(outcome=Ambiguous(why, [line.result], line.sides, line.ordered))


def _within_chatter(
    text: str, dialect: Dialect, roster: Roster, with_author: Roster
) -> Line | UserError | None:
    """Notation that sentences can't express, such as places, with chatter or remarks around it."""
    tokens = with_remarks(tokenise(text, roster), text)
    edges = re.fullmatch(rf"([{NOISE}myn,~]*)(.+?)([{NOISE}myn,]*)", shape(tokens))
    if not edges or not (edges[1] + edges[3]).strip(",~") or edges[1].endswith(Tag.GREETING):
        return None
    if re.search("9,[NIU]+9$", edges[2]) and edges[3].startswith(","):
        return None  # What follows a last place's number is its name, however much it sounds like chatter.
    inner = text[tokens[edges.start(2)].start : tokens[edges.end(2) - 1].end]
    noted = read_notation(inner, dialect, with_author)
    if not noted.final or not _stands(noted, inner, roster) or isinstance(noted.outcome, NotPlayed):
        return None
    score = Token(Tag.SCORE, "", 0, 0)
    try:
        parts = divide([*tokens[: edges.start(2)], score, *tokens[edges.end(2) :]], text)
    except (Unread, NoResult):
        return None
    if len(noted.sides) == 2 and could_turn(parts, noted.sides, holds(tokens, Tag.SELF)):
        return None
    return _finished(_unless_clock(noted, inner), roster, parts.note(), parts.when)


def _finished(
    noted: Reading, roster: Roster, note: str | None = None, when: str | None = None
) -> Line | UserError:
    sides: tuple[Side, ...] = tuple(
        tuple(ME if name_key(name) in _MYSELF and not roster.knows(name) else name for name in side)
        for side in noted.sides
    )
    outcome = noted.outcome
    if isinstance(outcome, Ambiguous):
        return Ambiguous(outcome.text, outcome.readings, sides, outcome.ordered, note, when)
    return outcome._replace(sides=sides, note=note, when=when) if isinstance(outcome, Line) else outcome
