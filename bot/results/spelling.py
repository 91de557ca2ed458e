"""The words of a result, as patterns for text that has been through `folded`."""

import re

from bot.model.errors import UserError, excerpt
from bot.model.player import tidy

MAX_LINE = 500

_SIGNS = str.maketrans(dict.fromkeys("‐‑‒–—―−﹘﹣－", "-") | {"[": "(", "]": ")", "：": ":"})


def checked(text: str) -> str:
    """The text on one line, refused if it is too long. The limit keeps every later search short."""
    if len(text) > MAX_LINE:
        raise UserError(
            "“{text}” is too long. Use at most {limit} characters a line.",
            text=excerpt(text[:MAX_LINE]),
            limit=MAX_LINE,
        )
    return " ".join(tidy(text).split())


def plain_signs(text: str) -> str:
    """Replace every kind of dash and bracket with the plain one. Every character keeps its position."""
    return text.translate(_SIGNS)


def folded(text: str) -> str:
    """The text in lower case, with plain signs and with ½ for 1/2."""
    return re.sub(r"(?<![\d/])1/2(?![\d/])", "½", plain_signs(text).casefold().strip())


def words(pattern: str) -> re.Pattern[str]:
    """A pattern that matches whole words only, though they may touch a score, as in “1-0kl”."""
    return re.compile(rf"(?<![^\W\d_½])(?:{pattern})(?![^\W\d_½])\.?", re.IGNORECASE)


WON = words(r"won|wins?|victory|gewonnen|gewinnt|gewinne|gewann|sieg|siegte?|gesiegt")
LOST = words(r"lost|loss|loses?|verloren|verliert|verliere|verlor|niederlage")
RESIGNED = words(r"resign(?:ed|s)?|gave up|timed out|aufgegeben|gibt auf|gab auf")
DREW = words(r"draws?|drawn|drew|tied?|stalemate|remis|remisiert|unentschieden|patt")
BOTH_ABSENT = words(
    r"double (?:forfeit|default)|both (?:no[- ]?shows?|forfeit(?:ed)?|absent)"
    r"|beide (?:nicht angetreten|kampflos)"
)
ABSENT = words(
    r"no[- ]?show(?:ed)?|did(?: not|n['’]?t) (?:show|turn)(?: up)?|forfeit(?:ed|s)"
    r"|(?:ist |bin )?nicht (?:angetreten|erschienen)"
)
FORFEIT = words(r"(?:by )?(?:forfeit|default|walkover)|w[/.]o|ff|kampflos|kl")
PENALTIES = words(
    r"(?:on |after |in )?(?:pens?|penalties|pso|(?:a )?shoot-?out)|[in]\. ?e"
    r"|(?:im |nach )?elfmeterschie(?:ss|ß)en"
)
# How a game ended makes no difference to its rating.
MANNER = words(
    r"(?:on|by) (?:time(?:out)?|resignation|(?:check)?mate|agreement|repetition)|(?:auf|nach) zeit"
    r"|durch (?:aufgabe|matt|zeitüberschreitung)|(?:after|in) (?:extra time|overtime)|a\.?e\.?t|ot"
    r"|n\. ?v|nv|(?:nach|in der) verlängerung|gespielt"
)
POSTPONED = words(
    r"postponed|cancell?ed|adjourned|not played|unplayed|tbd|verlegt|verschoben|abgesagt|ausgefallen"
    r"|nicht gespielt|offen"
)
BYE = words(r"bye|spielfrei|freilos|exempt|descansa|riposo|wolny los|volno|miễn thi đấu")

VERSUS = r"vs\.?|versus|against|gegen|gg\.?"
BEATS = r"beats?|beaten|def\.?|defeat(?:s|ed)|schlägt|schlaegt|schlug|besiegte?|bezwingt|>"
LOSES_TO = r"(?:was |got )?(?:beaten|defeated|def\.?) by|geschlagen von|unterliegt|unterlag|<"
HAS = r"has|have|hat|habe|hab|haben"

_VOCABULARY = (BOTH_ABSENT, ABSENT, FORFEIT, PENALTIES, MANNER, POSTPONED, WON, LOST, RESIGNED, DREW)
RESULT_WORD = re.compile("|".join(word.pattern for word in _VOCABULARY), re.IGNORECASE)
