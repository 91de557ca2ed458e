"""Round-robin grids: a row and a column per player, and each result from the view of its row."""

import re
from collections import Counter
from itertools import combinations

from bot.formats.shapes.contests import PARTNERS
from bot.formats.shapes.crosstables.entrants import (
    entrant_names,
    totals_note,
    wrong_totals,
)
from bot.formats.shapes.crosstables.squares import MAX_SIZE, Square, from_text, square_at
from bot.formats.shapes.found import Findings, Reshaped
from bot.formats.shapes.marks import figure
from bot.formats.shapes.sample import Sample
from bot.formats.tables.grid import TOP, Grid, listed, own_memo, too_many_rows
from bot.formats.values import FileGame, Problem, Reading, ReadOptions, Role
from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.player import checked_name
from bot.model.result import (
    DRAW,
    FORFEIT_LOSS,
    FORFEIT_WIN,
    LOSS,
    WIN,
    Kind,
    Result,
    from_scores,
)
from bot.results import Ambiguous, Dialect, NotPlayed, parse_cell, spelling
from bot.results.reading import Side

_MAX_ROWS = 1_000
_SIGNS = {"+": FORFEIT_WIN, "-": FORFEIT_LOSS} | dict.fromkeys("1ws", WIN) | dict.fromkeys("0ln", LOSS)
_SIGNS |= dict.fromkeys("½=dru", DRAW)
_SIGNS |= dict.fromkeys("○〇◯✅✓✔", WIN) | dict.fromkeys("●×❌✗", LOSS) | {"△": DRAW}
_FILLERS = (".", "*", "tb", "t/b", "mtb")
_BOUT = re.compile(r"([vd]) ?(\d{0,2})")
_SCORE = re.compile(r"[\d½]+ ?[-:] ?[\d½]+")

Results = tuple[Result, ...]


def read_round_robin(grid: Grid, options: ReadOptions) -> Reshaped | None:
    if found := _read(grid, options):
        return found
    printed = from_text(grid) if len(grid.rows) <= MAX_SIZE else None
    return printed and _read(printed, options)


def _read(grid: Grid, options: ReadOptions) -> Reshaped | None:
    top = range(min(len(grid.rows), TOP) if len(grid.rows) <= _MAX_ROWS else 0)
    start = next((at for at in top if square_at(grid, at)), None)
    if start is None:
        return None
    found = Findings([Text("The table is a round-robin grid.")])
    sample, roles, at = Sample(grid, start, options), dict[int, Role](), start
    while at < len(grid.rows):
        square = square_at(grid, at)
        at += 1 + len(square.rows if square else ())
        if square is None:
            continue
        if not roles:
            roles = {column: Role.RESULT for columns in square.columns for column in columns}
            roles |= dict.fromkeys(square.names, Role.PLAYER)
        try:
            _Grid(square, options.dialect, found).read()
        except UserError as error:
            # Read as a game a row, its scores would become players.
            cells = [square.text(a, b) for a, b in combinations(range(len(square.rows)), 2)]
            scored = 2 * sum(bool(_SCORE.search(text)) for text in cells) > len(cells)
            return Reshaped(Reading(columns=sample.described(roles), obstacle=error), sure=scored)
        if len(found.games) > options.max_rows:
            raise too_many_rows(options.max_rows)
    return Reshaped(found.reading(sample, roles, options), sure=True) if found.games else None


class _Grid:
    def __init__(self, square: Square, dialect: Dialect, found: Findings) -> None:
        self._square, self._dialect, self._found = square, dialect, found
        self._names = entrant_names(square.rows, square.names, found.notes)
        self._paired = all(map(PARTNERS.search, self._names))
        pairs = combinations(range(len(square.rows)), 2)
        self._texts = {(a, b): self._both(a, b) for a, b in pairs}
        cells = {text for pair in self._texts.values() for text in pair}
        # Without any 1, + and - are plain wins and losses.
        self._signs = _SIGNS if any("1" in text for text in cells) else _SIGNS | {"+": WIN, "-": LOSS}
        self._results = own_memo(self._read_cell)

    def _both(self, a: int, b: int) -> tuple[str, str]:
        """Both players' cells. A winner's name, or the V of a fencing pool, becomes a win and a loss."""
        texts = [_folded(self._square.text(*pair)) for pair in ((a, b), (b, a))]
        names = [_folded(self._names[at]) for at in (a, b)]
        bouts = [match[1] if (match := _BOUT.fullmatch(text)) else text for text in texts]
        if bouts.count("v") == 1 and all(text in ("v", "d") or text.isdecimal() for text in bouts):
            return ("w", "l") if bouts[0] == "v" else ("l", "w")
        own, theirs = (
            ("w" if text == name else "l") if text in names else text
            for text, name in zip(texts, names, strict=True)
        )
        return own, theirs

    def _read_cell(self, text: str) -> Results:
        signs = re.sub(r"[ ,/;]", "", re.sub(r"(?<!\d)0?[.,]5", "½", re.sub(r"\b([01])[.,]0\b", r"\1", text)))
        if len(signs) <= 4 and set(signs) <= self._signs.keys() and not _SCORE.search(text):
            return tuple(self._signs[sign] for sign in signs)
        try:
            result = self._score(text)
        except NotPlayed:
            return ()
        except UserError:
            if len(_SCORE.findall(text)) != 2:
                raise
            result = DRAW
        # Two scores that give no winner aren't sets, but a first and a second leg.
        legs = _SCORE.findall(text)
        return tuple(map(self._score, legs)) if len(legs) == 2 and result.places == DRAW.places else (result,)

    def _score(self, text: str) -> Result:
        try:
            return parse_cell(text, self._dialect, toto=False)
        except Ambiguous as question:
            if DRAW in question.readings and _SCORE.fullmatch(text) and text[0] == text[-1] == "0":
                return from_scores((0, 0))
            raise

    def _agreed(self, own: str, theirs: str) -> Results | None:
        """The games between two players, if both cells tell of the same ones."""
        if own == theirs == "0":
            return ()
        try:
            first, second = self._results[own], self._results[theirs]
        except UserError:
            return None
        flipped = [result.flipped()[:2] for result in second]
        if [result[:2] for result in first] != flipped:
            return None
        return tuple(
            max(a, b.flipped(), key=lambda result: result.kind is Kind.FORFEIT)
            for a, b in zip(first, second, strict=True)
        )

    def read(self) -> None:
        """Add the grid's games. It raises `UserError` if its cells follow no one scheme."""
        said = {pair: texts for pair, texts in self._texts.items() if not {"", "-"} >= set(texts)}
        self._found.unplayed += [self._square.lines[a] for a, b in self._texts if (a, b) not in said]
        both = [texts for texts in said.values() if all(texts)]
        agreeing = sum(self._agreed(*texts) is not None for texts in both)
        if both and 4 * agreeing < 3 * len(both) and self._are_own_scores(both):
            self._read_own_scores(said)
        elif both and 4 * len(both) > len(said) and 3 * agreeing >= 2 * len(both):
            self._read_mirrored(said)
        elif not both or (2 * agreeing <= len(both) and self._are_home_games(both)):
            self._read_each_cell(said)
        else:
            raise UserError(
                "The table looks like a round-robin grid, but its halves don't agree. Write each result from "
                "the view of its row, like “1” and “0”, or “3:1” and “1:3”."
            )

    def _are_own_scores(self, both: list[tuple[str, str]]) -> bool:
        """Whether each cell is its row's score in one game, and not a count of wins in many.

        The games then have the same total, or the same winning score.
        """
        pairs = [
            (a, b)
            for own, theirs in both
            if (a := figure(own)) is not None and (b := figure(theirs)) is not None
        ]
        if len(pairs) < max(3, 0.8 * len(both)) or any(min(pair) < 0 or (2 * pair[0]) % 1 for pair in pairs):
            return False
        decided = [pair for pair in pairs if pair[0] != pair[1]]
        usual = [Counter(map(measure, decided)).most_common(1) for measure in (sum, max)]
        return any(top and top[0][0] > 1 and top[0][1] >= 0.8 * len(decided) for top in usual)

    def _are_home_games(self, both: list[tuple[str, str]]) -> bool:
        """Whether each cell is a game of its own. It isn't if both cells of a pair are mostly the same."""
        scored = all(_SCORE.search(text) or text == "-" for texts in both for text in texts)
        return scored and 2 * sum(own == theirs for own, theirs in both) < len(both)

    def _read_own_scores(self, said: dict[tuple[int, int], tuple[str, str]]) -> None:
        for (a, b), texts in said.items():
            scores = [score for score in map(figure, texts) if score is not None]
            if len(scores) < 2:
                self._disagree(a, b)
            elif any(scores):
                self._add(a, b, (from_scores(scores, self._dialect.high_wins is not False),))

    def _read_mirrored(self, said: dict[tuple[int, int], tuple[str, str]]) -> None:
        games = {pair: self._agreed(*texts) for pair, texts in said.items()}
        turned = {pair: results and tuple(map(Result.flipped, results)) for pair, results in games.items()}
        wrong = self._wrong_totals(games)
        if wrong is None and self._wrong_totals(turned) == []:
            self._found.notes.append(Text("Its points show that each result is from the view of its column."))
            games = turned
        if wrong:
            self._found.notes.append(totals_note(listed([self._square.lines[n] for n in wrong])))
        for leg in range(max(len(results or ()) for results in games.values())):
            for (a, b), results in games.items():
                self._add(a, b, (results or ())[leg : leg + 1])
        for a, b in (pair for pair, results in games.items() if results is None):
            self._disagree(a, b)

    def _wrong_totals(self, games: dict[tuple[int, int], Results | None]) -> list[int] | None:
        points = [0.0] * len(self._names)
        for (a, b), results in games.items():
            for result in results or ():
                points[a] += result.points(0, 1)
                points[b] += result.points(1, 0)
        return wrong_totals(self._square.header, self._square.rows, points)

    def _read_each_cell(self, said: dict[tuple[int, int], tuple[str, str]]) -> None:
        home = any(all(texts) for texts in said.values())
        for (a, b), texts in said.items():
            for own, other, text in ((a, b, texts[0]), (b, a, texts[1])):
                try:
                    self._add(own, other, () if home and text == "-" else self._results[text], home)
                except UserError as error:
                    self._found.problems.append(Problem(self._square.lines[own], error.text))

    def _add(self, own: int, other: int, results: Results, home: bool = False) -> None:
        line = self._square.lines[own]
        try:
            sides = (self._side(own), self._side(other))
        except UserError as error:
            self._found.problems.append(Problem(line, error.text))
            return
        self._found.games.extend(FileGame(line, None, sides, result, home) for result in results)

    def _side(self, at: int) -> Side:
        """A row's player, or its pair if every row names one."""
        return tuple(
            map(checked_name, PARTNERS.split(self._names[at]) if self._paired else [self._names[at]])
        )

    def _disagree(self, a: int, b: int) -> None:
        cause = Text(
            "{first} has “{own}” against {second}, who has “{theirs}” on line {line}. Make them agree.",
            first=excerpt(self._names[a]),
            second=excerpt(self._names[b]),
            own=excerpt(self._square.text(a, b)),
            theirs=excerpt(self._square.text(b, a)),
            line=self._square.lines[b],
        )
        self._found.problems.append(Problem(self._square.lines[a], cause))


def _folded(text: str) -> str:
    """The cell in one spelling. A dot stands for a game that is yet to be played, and TB for a tie-break."""
    words = " ".join(word for word in spelling.folded(text[:100]).split() if word not in _FILLERS)
    # A score may have a slash, and a letter that says the same again.
    return re.sub(r"^(?!1/2$)(\d+)/(\d+)$|^(\d+)[-:](\d+) \(?[wld]\)?$", r"\1\3-\2\4", words)
