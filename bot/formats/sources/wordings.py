"""Ways of writing a result that only files have, put into words that the parser of results knows."""

import re
from collections.abc import Sequence

from bot.formats.shapes.contests import Contests, Seat
from bot.formats.sources.kit import players_in
from bot.formats.sources.pages import Passage, without_standings
from bot.formats.tables.grid import Row
from bot.formats.tables.rows.teams import find_teams
from bot.formats.values import FileGame
from bot.locales import Text
from bot.model.errors import excerpt
from bot.results import Dialect, Line

_BEAT = re.compile(
    r"(?<=\w) (?:d\.|bat|a battu|gagne contre|vence a|venció a|gana a|ganó a|venceu|ganhou de|batte|ha battuto"
    r"|verslaat|versloeg|wint van|won van|slår|slog|voitti|pokonała?|porazila?) (?=\w)"
)
_TIMES = re.compile(r"(?<= )(\d{1,3}) ?[x×] ?(\d{1,3})(?= |$)")
_STAR = r"(?:\*|🏆|👑|\((?:w|won|winner|sieg|sieger)\))"
_SCORED = re.compile(
    rf"({_STAR} ?)?([^\W\d][^\d*:(]{{0,40}}?)( ?{_STAR})?:? (-?\d{{1,6}})( ?{_STAR})?", re.IGNORECASE
)

_SIDE = r"(\D+?)(?: \(\d+ ?\w*\))?"
_PAIRING = re.compile(rf"{_SIDE} (?:vs?\.?|gegen|[-–]) {_SIDE}", re.IGNORECASE)
_BARE = re.compile(
    r"(?:(?:result|score|ergebnis): )?(\d[-\d:, ]*[-:]\d+)|(draw|remis|unentschieden)\b[-\d: ]*", re.I
)
_SET = re.compile(
    r"(?:[-*] )?(?:(?:set|satz|game|spiel) ?\d[:.]? )?(\d{1,3}) ?[-:–] ?(\d{1,3})", re.IGNORECASE
)
_IN_BRACKETS = re.compile(r"(.*?)([^\W\d][^\d()]*) \((\d\d?)\) (?:vs?\.?|[-–]) ([^\d()]+) \((\d\d?)\)")
_WON = re.compile(
    r"(?:(?:winner|sieger): (\D+?)|(\D+?) (?:wins|won|gewinnt))(?: (\d[-\d:, ]*))?", re.IGNORECASE
)
_WINNER_BEHIND = re.compile(r"(.{5,200}?)(?:[,;]| [-–|])? (?:winner|sieger):? (\D+)", re.IGNORECASE)
_LOG_LEVEL = re.compile(r"^\[?(?:INFO|DEBUG|NOTICE)\]?(?: ?[-:|])? ")
_RATING_CHANGE = re.compile(r" ?[(\[](?:[-+±]\d{1,3}(?:\.\d+)? ?[/,] ?[-+]\d{1,3}(?:\.\d+)?)[)\]]$")
_WON_MARK = " (W)"
_NUMBER = re.compile(r"(?:#+ )?(?:game|match|spiel|partie) #?\d+:?", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:[-*] )?(?:game|match|round|table|spiel|runde|tisch|total|players|turns|rounds)\b", re.I
)
_SEAT = re.compile(
    r"(?:[-*] )?([^\W\d][^\d,:(]{0,30}?)(?: \([^\d()]{1,40}\))?(?:: ?| [-–] | )(-?[1-3]?\d?\d)(?: (?:vps?|pts|points|punkte))?",
    re.IGNORECASE,
)
_COMMAND = re.compile(r"^[!/][a-z]{2,12} |(?<![^ ])@(?=\w)")
"""A chat's command in front of a result, and the sign of a mention."""
_BRACKETED = re.compile(r"\[([^\W\d][^\[\]]{0,200},[^\[\]]{1,200})\]")


def in_known_words(text: str) -> str:
    text = _RATING_CHANGE.sub("", _LOG_LEVEL.sub("", text))
    text = _COMMAND.sub("", text)
    if len(_BRACKETED.findall(text)) == 2:
        text = _BRACKETED.sub(lambda team: re.sub(", ?", " & ", team[1]), text)
    if " vs " in text:
        text = re.sub(r"(?<=[^\W\d]),(?=[^\W\d])", " & ", text)
    if named := _WINNER_BEHIND.fullmatch(text):
        text = _with_result(named[1], f"{named[2]} wins") or text
    elif (pairing := _PAIRING.fullmatch(text)) and text.count(_WON_MARK) == 1:
        winner = next((side for side in pairing.groups() if side.endswith(_WON_MARK)), "")
        text = _with_result(text.replace(_WON_MARK, ""), f"{winner.removesuffix(_WON_MARK)} wins") or text
    return _TIMES.sub(r"\1-\2", _BEAT.sub(" beat ", text))


def with_marked_winner(text: str) -> Line | None:
    """A game such as “Ida 10*, Jon 10, Kai 7”. A star in front of the line is a bullet."""
    pieces = text.removeprefix("* ").split(",", 30)
    parts = [match for piece in pieces if (match := _SCORED.fullmatch(piece.strip()))]
    seats = [Seat(part[2], float(any(part.group(1, 3, 5))), score=float(part[4])) for part in parts]
    if len(parts) < len(pieces) or len({seat.points for seat in seats}) < 2:
        return None
    # A star on a middling score means something else, such as who began.
    scores = [float(part[4]) for part in parts]
    if any(seat.points and seat.score not in (min(scores), max(scores)) for seat in seats):
        return None
    return Line(*Contests(Dialect()).game(seats), ordered=False)


def with_partners_apart(games: list[FileGame], notes: list[Text]) -> list[FileGame]:
    """Split names such as “Ida, Jon” or “Ida Jon” into players, if they recombine as a table's would have to."""
    rows = [tuple(" & ".join(side) for side in game.sides) for game in games]
    known = find_teams(lambda: rows).known or _spaced_pairs(rows) or _initials(rows)
    apart: dict[tuple[str, ...], tuple[str, ...]] = {
        side: tuple(known[side[0]])
        for game in games
        for side in game.sides
        if len(side) == 1 and len(known.get(side[0], ())) > 1
    }
    if apart:
        notes.append(Text("Names such as “{name}” were read as teams.", name=excerpt(next(iter(apart))[0])))
    return [game._replace(sides=tuple(apart.get(side, side) for side in game.sides)) for game in games]


def without_kit(games: list[FileGame], notes: list[Text]) -> list[FileGame]:
    players = players_in([[name for side in game.sides for name in side] for game in games], notes)
    return [
        game._replace(sides=tuple(tuple(players.get(name, name) for name in side) for side in game.sides))
        for game in games
    ]


def _spaced_pairs(rows: list[Row]) -> dict[str, list[str]]:
    """“Ida Jon” is a pair if most such words stand now first, now second, and with changing partners."""
    pairs = {name: name.split() for row in rows for name in row if len(name.split()) == 2}
    first, second = ({pair[at] for pair in pairs.values()} for at in (0, 1))
    mixed = 2 * len(first & second) > len(first | second) <= len(set(map(frozenset, pairs.values())))
    return pairs if mixed else {}


def _initials(rows: list[Row]) -> dict[str, list[str]]:
    """“IJ” is a pair if a few letters make many such names, and no letter is ever twice in a game."""
    names = {name for row in rows for name in row}
    if len(rows) < 20 or not all(len(name) == 2 and name.isalpha() and name.isupper() for name in names):
        return {}
    repeats = sum(len(set("".join(row))) < 2 * len(row) for row in rows)
    mixed = len(names) > 1.5 * len(set("".join(names))) and 50 * repeats <= len(rows)
    return {name: list(name) for name in names} if mixed else {}


def on_one_line(passages: Sequence[Passage]) -> list[Passage]:
    """Join a pairing such as “Ida vs Jon” with its result in the next line, and drop its table's number."""
    joined: list[Passage] = []
    for passage in _with_scores_below(_blocks_joined(without_standings(passages))):
        game = _with_result(joined[-1].text, passage.text) if joined else None
        if game is None:
            joined.append(passage)
            continue
        pairing = joined.pop()
        if joined and joined[-1].text.strip().isdecimal() and len(joined[-1].text.strip()) < 4:
            joined.pop()
        joined.append(pairing._replace(text=game))
    return _with_bracketed_scores(joined)


def _with_bracketed_scores(passages: list[Passage]) -> list[Passage]:
    """Read “Ida (11) vs Jon (7)”, if most lines are so and the numbers change, which seeds don't."""
    found = [_IN_BRACKETS.fullmatch(passage.text.strip()[:200]) for passage in passages]
    scores = {(game[at], game[at + 1]) for game in found if game for at in (2, 4)}
    if 2 * found.count(None) > len(found) or len(scores) < 2 * len(dict(scores)):
        return passages
    return [
        passage._replace(text=game.expand(r"\1\2 vs \4 \3-\5")) if game else passage
        for passage, game in zip(passages, found, strict=True)
    ]


def _with_scores_below(passages: Sequence[Passage]) -> Sequence[Passage]:
    """Join a pairing with the scores in the lines below it: as sets if they always make a match, or else as games."""
    runs: list[tuple[Passage, list[Passage]]] = []
    for passage in passages:
        score = _SET.fullmatch(passage.text.strip()[:60])
        if score and runs and (runs[-1][1] or _pairing(runs[-1][0].text)):
            runs[-1][1].append(passage._replace(text=f"{int(score[1])}-{int(score[2])}"))
        else:
            runs.append((passage, []))
    scored = [[score.text for score in scores] for _, scores in runs if scores]
    if max(map(len, scored), default=0) < 2:
        return passages
    named = any(re.match(r"\W*(?:set|satz)", passage.text, re.IGNORECASE) for passage in passages)
    as_sets = named or 10 * sum(map(_is_match, scored)) >= 9 * len(scored)
    joined = []
    for passage, scores in runs:
        if not scores:
            joined.append(passage)
        elif as_sets:
            joined.append(
                passage._replace(text=f"{_pairing(passage.text)} {', '.join(s.text for s in scores)}")
            )
        else:
            joined += [score._replace(text=f"{_pairing(passage.text)} {score.text}") for score in scores]
    return joined


def _pairing(text: str) -> str:
    """The line as “Ida vs Jon”, or nothing if it is no pairing."""
    text = text.strip("#*-: ")
    found = len(text) < 200 and (_PAIRING.fullmatch(text) or re.fullmatch(r"([^\W\d]+)-([^\W\d]+)", text))
    return " vs ".join(found.groups()) if found else ""


def _is_match(scores: list[str]) -> bool:
    """Whether the scores stop when one side has won two or three of them."""
    won = [int(first) > int(second) for first, second in (score.split("-") for score in scores)]
    return 2 * won.count(won[-1]) > len(won) and won.count(won[-1]) in (2, 3)


def _blocks_joined(passages: Sequence[Passage]) -> Sequence[Passage]:
    """Put “Ida: 40” on one line with the lines below, if the text has many such short blocks."""
    blocks: list[list[Passage]] = []
    open_ = False
    for passage in passages:
        text = passage.text.strip()
        seated = bool(_SEAT.fullmatch(text)) and not _LABEL.match(text)
        if seated and open_ and passage.line == blocks[-1][-1].line + 1:
            blocks[-1].append(passage)
        else:
            blocks.append([passage])
        open_ = seated
    sizes = [len(block) for block in blocks if len(block) > 1]
    # One or two lists, or long ones, are more likely standings.
    if len(sizes) < 3 or max(sizes) > 10 or 2 * sum(sizes) < len(passages):
        return passages
    # In “Ida Elves 40”, only the first word recurs, so the lines are a table's rows.
    names = {seat[1] for block in blocks for line in block if (seat := _SEAT.fullmatch(line.text.strip()))}
    names = {name for name in names if not re.search("[&+/]| and | und ", name)}
    if 3 * len({name.split()[0] for name in names}) < 2 * len(names):
        return passages
    joined = [_as_one(block) if block[1:] else block[0] for block in blocks]
    return [passage for passage in joined if not _NUMBER.fullmatch(passage.text.strip())]


def _as_one(block: list[Passage]) -> Passage:
    seats = filter(None, (_SEAT.fullmatch(passage.text.strip()) for passage in block))
    return block[0]._replace(text=", ".join(f"{seat[1]} {seat[2]}" for seat in seats))


def _with_result(above: str, below: str) -> str | None:
    if len(above) > 200 or len(below) > 200 or not (pairing := _PAIRING.fullmatch(above.strip())):
        return None
    first, second = pairing.groups()
    if level := _BARE.fullmatch(below.strip()):
        return f"{first} vs {second} {level[1] or level[2]}"
    won = _WON.fullmatch(below.strip())
    winner = won and (won[1] or won[2])
    if not won or winner not in (first, second):
        return None
    return f"{winner} beat {second if winner == first else first} {won[3] or ''}".strip()
