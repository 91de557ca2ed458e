"""Reads the main line and the clocks of each game in a PGN text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.formats.pgn import TOKEN
from bot.model.player import tidy
from bot.strength.values import TimeControl, WrittenGame

_WORD = re.compile(
    r"""(?P<result>1-0|0-1|1/2(?:-1/2)?|½-½|\*)
    |(?P<skipped>\$\d+|\d+(?:[.…]+|(?=\s|$))|[.…]+|e\.p\.|[-+=/!?±∓⩲⩱∞]+(?=[\s()]|$))
    |[()]|[^\s()$]+""",
    re.VERBOSE,
)
_CLOCK = re.compile(r"\[%clk\s+(\d{1,3}):(\d\d?):(\d\d?(?:\.\d{1,3})?)\s*\]")
# Of several periods, as in 40/5400+30:1800+30, the first sets the pace. One move a period is correspondence.
_CONTROL = re.compile(r"(?:[1-9]\d/)?(\d{1,5})(?:\+(\d{1,3}))?(?::.*)?")
_START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq"
_STANDARD = ("", "?", "standard", "chess", "normal", "from position")


@dataclass
class Section:
    """One game's tags, by their names in lower case, and its main line."""

    tags: dict[str, str] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)
    clocks: list[float | None] = field(default_factory=list)
    result: str = "*"


def read_games(text: str) -> Iterator[WrittenGame]:
    """Every game of the text, fit or not. Text with neither a tag nor a first move is no game."""
    return (written(number, section) for number, section in enumerate(sections(text), 1))


def written(number: int, section: Section) -> WrittenGame:
    tags = section.tags
    white, black = (tidy(tags.get(side, "")) for side in ("white", "black"))
    variant = tidy(tags.get("variant", ""))
    control = _CONTROL.fullmatch(tags.get("timecontrol", "").strip())
    return WrittenGame(
        number,
        (white if white != "?" else "", black if black != "?" else ""),
        section.result,
        tuple(section.words),
        tuple(section.clocks),
        TimeControl(int(control[1]), int(control[2] or 0)) if control else None,
        "" if variant.lower() in _STANDARD else variant,
        not (tags.get("fen", "").strip() or _START).startswith(_START),
    )


def sections(text: str) -> Iterator[Section]:
    """A result ends a game. So does a tag after its moves, or one that it already has."""
    game, depth, begun = Section(), 0, False
    for token in TOKEN.finditer(text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")):
        if name := (token["tag"] or "").lower():
            if game.words or name in game.tags:
                yield game
                game, depth, begun = Section(), 0, False
            game.tags[name] = re.sub(r'\\(["\\])', r"\1", token["value"] or "")
        elif token["comment"] and game.words and not depth and (clock := _CLOCK.search(token["comment"])):
            game.clocks[-1] = int(clock[1]) * 3600 + int(clock[2]) * 60 + float(clock[3])
        for word in _WORD.finditer(token["moves"] or ""):
            begun = begun or bool(game.tags) or word[0] == "1."
            if not begun or word["skipped"]:
                continue
            if word[0] in "()":
                depth = max(0, depth + (1 if word[0] == "(" else -1))
            elif not depth and word["result"]:
                game.result = "1/2-1/2" if word[0].startswith(("1/2", "½")) else word[0]
                yield game
                game, begun = Section(), False
            elif not depth:
                game.words.append(word[0])
                game.clocks.append(None)
    if game.tags or game.words:
        yield game
