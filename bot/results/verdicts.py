"""A result's words and figures, read together from the first side's view."""

import re

from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.result import DOUBLE_FORFEIT, DRAW, FORFEIT_LOSS, FORFEIT_WIN, LOSS, WIN, Kind, Result, Scoring
from bot.results import spelling
from bot.results.days import MONTH
from bot.results.reading import Ambiguous, Dialect, Mangled, NotPlayed, disagreement, not_played, unreadable
from bot.results.scores import GO, read_score, read_shootout

_CLAIMS = ((spelling.WON, WIN), (spelling.LOST, LOSS), (spelling.RESIGNED, LOSS), (spelling.DREW, DRAW))
_LETTERS = {"w": "won", "l": "lost", "d": "draw"}
_RETIRED = re.compile(r"\d\)?,? ?\(?(?:ret(?:d|'d|ired)?|rtd|aufg)\.?\)?$")
_TIME = r"\d{1,3}:\d\d(?::\d\d(?:\.\d{1,6})?)?(?: ?[ap]m)?"
MANGLED = re.compile(
    rf"\d{{1,2}}\.?[-/ ]?(?:{MONTH})\.?(?:[-/ ]\d{{2,4}})?|(?:{MONTH})\.?[-/ ]?\d{{1,4}}(?:, \d{{4}})?"
    rf"|(?:\d{{4}}[-/]\d\d?[-/]\d\d?|\d\d?[./]\d\d?[./](?:\d\d|\d{{4}})?|\d\d?-\d\d?-\d{{4}})(?:[ t]{_TIME})?"
    r"|\d{1,3}:\d\d:\d\d(?:\.\d{1,6})?(?: ?[ap]m)?|\d\d?:\d\d ?[ap]m|0\d:\d\d|\d\d?:0\d|0\d-\d\d-\d\d"
)


def read(
    text: str,
    dialect: Dialect,
    claim: Result | None = None,
    *,
    positional: bool = False,
    black: int | None = None,
) -> Result:
    """Read a result. `claim` is what a verb has already said, as in “Anna beat Ben”.

    A loser may put the winner's score first, as in “lost 3-1”, unless the score is `positional`: after
    “Anna - Ben”, the first figure is Anna's. `black` is the side that had Black, for go's “B+R”.
    """
    if go := GO.fullmatch(text.strip()):
        return _go(go, claim, black, text)
    rest = re.sub(r"^[wld](?= ?[\d½]|$)", lambda letter: _LETTERS[letter[0]], spelling.folded(text))
    _refuse_non_results(rest, text, claim)
    if _RETIRED.search(rest):
        why = Text("“{text}” doesn't say who retired. Say who won.", text=excerpt(text))
        raise Ambiguous(why, [WIN, LOSS])
    rest, both_absent = spelling.BOTH_ABSENT.subn(" ", rest)
    rest, absent = spelling.ABSENT.subn(" ", rest)
    rest, forfeit = spelling.FORFEIT.subn(" ", rest)
    rest = spelling.MANNER.sub(" ", rest)
    # “1-0, resigned” doesn't say who resigned, so it can't turn the score around.
    may_turn = not positional and not spelling.RESIGNED.search(rest)
    claims = [claim] if claim else []
    for pattern, meaning in _CLAIMS:
        rest, found = pattern.subn(" ", rest)
        if found and meaning not in claims:
            claims.append(meaning)
    figures = _trimmed(rest)
    if both_absent:
        if figures or claims:
            raise unreadable(text)
        return DOUBLE_FORFEIT
    try:
        score = _figures(figures, claims, dialect, text) if figures else None
    except Ambiguous as question:
        readings = [_turned(r) if claims == [LOSS] and may_turn else r for r in question.readings]
        raise Ambiguous(question.text, readings) from None
    readings = _readings(claims, score, may_turn)
    if absent or forfeit:
        readings = _forfeits(readings, text)
    elif not claims and score == Result((1, 1), (0, 0)) and dialect.scoring is not Scoring.GOALS:
        why = Text("“{text}” could be a double forfeit or a draw. Write “-:-” or “draw”.", text=excerpt(text))
        raise Ambiguous(why, [DOUBLE_FORFEIT, DRAW])
    if not readings:
        raise unreadable(text)
    if len(readings) > 1:
        raise disagreement(text, *readings)
    return readings[0]


def read_about(side: int, text: str, dialect: Dialect, claim: Result | None = None) -> Result:
    """What is said of a named side, as in “Ben no-show”, turned to the first side's view."""
    if not spelling.RESULT_WORD.search(spelling.folded(text)):
        raise unreadable(text)
    claim = claim.flipped() if claim and side else claim
    if claim is None and spelling.ABSENT.search(text):
        claim = LOSS
    try:
        result = read(text, dialect, claim)
    except Ambiguous as question:
        raise Ambiguous(question.text, [r.flipped() if side else r for r in question.readings]) from None
    return result.flipped() if side else result


def who_forfeited(text: str) -> Ambiguous:
    why = Text(
        "“{text}” doesn't say who forfeited. Write “+:-” if the first player wins, “-:+” if the second "
        "does, or “-:-” if neither came.",
        text=excerpt(text),
    )
    return Ambiguous(why, [FORFEIT_WIN, FORFEIT_LOSS, DOUBLE_FORFEIT])


def _go(go: re.Match[str], claim: Result | None, black: int | None, text: str) -> Result:
    kind = Kind.FORFEIT if go[2][0] in "fF" else Kind.PLAYED
    readings = [claim] if claim else []
    if black is not None:
        readings.append(WIN if (black == 0) == (go[1] not in "wW") else LOSS)
    readings = [reading._replace(kind=kind) for reading in dict.fromkeys(readings)]
    if not readings or readings[0].places == DRAW.places:
        why = Text("“{text}” doesn't say who had Black. Say who won.", text=excerpt(text))
        raise Ambiguous(why, [WIN._replace(kind=kind), LOSS._replace(kind=kind)])
    if len(readings) > 1:
        raise disagreement(text, *readings)
    return readings[0]


def _refuse_non_results(rest: str, text: str, claim: Result | None) -> None:
    if not rest and not claim:
        raise not_played()
    if not claim and (
        rest.replace(" ", "") in ("-", "--", "*") or spelling.POSTPONED.fullmatch(_trimmed(rest))
    ):
        raise NotPlayed(
            "“{text}” means that the game hasn't been played. Enter it once it has a result.",
            text=excerpt(text),
        )
    if MANGLED.fullmatch(rest):
        raise Mangled(
            "I can't read the result “{text}”. A spreadsheet may have turned the score into a date or a "
            "time. Format the column as text and type the score again.",
            text=excerpt(text),
        )
    if spelling.BYE.fullmatch(rest):
        raise UserError("A bye has no opponent. Enter it with one name, like “Anna bye”.")


def _trimmed(rest: str) -> str:
    """The figures, without the punctuation that the words left behind."""
    rest = " ".join(re.sub(r"\([ ,]*\)", " ", rest).split())
    rest = re.sub(r"^(?:[,;:] |(?:with|mit|by) )+", "", rest).rstrip(" ,;.!")
    return rest[1:-1].strip() if re.fullmatch(r"\([^()]*\)", rest) else rest


def _figures(figures: str, claims: list[Result], dialect: Dialect, text: str) -> Result:
    penalties = spelling.PENALTIES.search(figures)
    if not penalties:
        return read_score(figures, dialect, text)
    before, after = figures[: penalties.start()], figures[penalties.end() :]
    drawn = re.fullmatch(r"(?:(\d{1,3}) ?[-:] ?\1)?", before.strip(" (,"))
    if drawn and claims in ([WIN], [LOSS]) and not after.strip(" )"):
        # “won on penalties” and “lost 1-1 on penalties” leave out the kicks.
        goals = (float(drawn[1]),) * 2 if drawn[1] else None
        return Result(DRAW.places, goals, shootout=claims[0].places)
    return read_shootout(before, after, text)


def _winner(result: Result) -> tuple[int, ...]:
    return result.shootout or result.places


def _turned(result: Result) -> Result:
    return result.flipped() if _winner(result) == WIN.places else result


def _readings(claims: list[Result], score: Result | None, may_turn: bool) -> list[Result]:
    """The possible results: one if the words and the figures agree, and otherwise one for each of them."""
    if score is None:
        return claims
    if claims == [LOSS] and may_turn:
        score = _turned(score)
    readings = []
    for claim in claims:
        if claim.places in (_winner(score), score.places):
            readings.append(score)
        else:
            readings.append(score.flipped() if claim.places == _winner(score.flipped()) else claim)
    return list(dict.fromkeys([*readings, score]))


def _forfeits(readings: list[Result], text: str) -> list[Result]:
    if readings in ([DOUBLE_FORFEIT], [Result((1, 1), (0, 0))]):
        return [DOUBLE_FORFEIT]
    if not readings or any(reading.places == DRAW.places for reading in readings):
        raise who_forfeited(text)
    return list(dict.fromkeys(Result(reading.places, kind=Kind.FORFEIT) for reading in readings))
