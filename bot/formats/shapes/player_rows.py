"""A row per player, with the rows of each game together."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, pairwise
from typing import NamedTuple

from bot.formats.shapes import marks
from bot.formats.shapes.absences import Absences, absence_note
from bot.formats.shapes.contests import TEAMS_NOTE, Contests, Habits, Seat, are_hyphenated_pairs
from bot.formats.shapes.found import Findings, NoContest, Reshaped
from bot.formats.shapes.game_traits import Games, share, varies
from bot.formats.shapes.groupings import GAME_KEY, Group, Grouping, game_columns, groupings, numbers_games
from bot.formats.shapes.ranks import places_or_points
from bot.formats.shapes.sample import Sample
from bot.formats.shapes.ties import Ties
from bot.formats.shapes.verdict_columns import Candidates
from bot.formats.shapes.verdicts import Verdicts, camped, is_decided, scores_own
from bot.formats.tables.cells import is_blank
from bot.formats.tables.grid import Memo, Row
from bot.formats.tables.headers import meaning
from bot.formats.tables.rows.flags import ticked_flags
from bot.formats.values import FileGame, Problem, Reading, ReadOptions, Role, WrongReading
from bot.locales import Text
from bot.model.errors import UserError
from bot.model.game import MAX_PLAYERS
from bot.model.player import tidy
from bot.results import spelling

_NAMES = 4
_CATEGORY = re.compile(r"[ck]ategor")
_NOTHING = ("", "0", "-1", "-")
_NUMBERING = re.compile(
    r"\b(?:id|no|nr|match|game|play|spiel|partie|round|runde|table|tisch|board|brett|court|leg|heat|pod|group|gruppe)\b"
)
_ID = re.compile(r"\bid$")
_TALLY = re.compile(r"^(?:wins|losses|siege|niederlagen|played|[gm]p|draws)$")


class _Layout(NamedTuple):
    player: int
    grouping: Grouping
    verdicts: Verdicts
    games: Games
    """The sample's groups that have several players, none of them twice."""
    rows: int = 0
    """How many of the sample's rows are in games that have a proper result."""
    sound: int = 0
    """How many games those are."""


def read_player_rows(sample: Sample, options: ReadOptions) -> Reshaped | None:
    if len(sample.rows) < 4 or _is_other_table(sample):
        return None
    return _PlayerRows(sample, options).read()


def opening_rows(sample: Sample) -> list[int]:
    """The lines before the first game that have no result, such as starting ratings under game 0."""
    columns = range(len(sample.columns))
    outcomes = [at for at in columns if any(sample.says(at, w) for w in (marks.PLACING, marks.WINNING))]
    numbers = [at for at in columns if sample.says(at, _NUMBERING) and sample.columns[at][0] in _NOTHING]
    if not outcomes or not numbers:
        return []
    lines: list[int] = []
    for line, row in sample.body():
        if not all(row[at] in _NOTHING for at in (*outcomes, numbers[0])):
            # In a game 0, the first rows may be those of its losers.
            return lines if row[numbers[0]] not in _NOTHING and len(lines) > 1 else []
        lines.append(line)
    return []


def _is_other_table(sample: Sample) -> bool:
    """Whether the headers name two sides of a game."""
    worded = sample.having(marks.is_word)
    roles = {sample.role(at) for at in worded if meaning(sample.headers[at]).tag != "opponent"}
    ranked = roles >= {Role.WINNER, Role.LOSER} and Role.PLAYER not in roles
    return roles >= {Role.FIRST, Role.SECOND} or ranked


def _has_tallies(sample: Sample) -> bool:
    """Whether there are counts of wins or games, as in a league table. A log may carry them along."""
    return any(
        sample.says(at, _TALLY) or sample.role(at) is Role.GAMES
        for at in sample.having(marks.is_figure)
        if not ticked_flags(sample.columns[at])
    )


class _PlayerRows:
    def __init__(self, sample: Sample, options: ReadOptions) -> None:
        self._sample, self._options = sample, options
        self._date = sample.date_column()
        self._candidates = Candidates(sample)
        self._absences = Absences(sample)
        self._tallied = _has_tallies(sample)
        outcomes = {*self._candidates.worded, *self._candidates.ticked, *self._candidates.places}
        self._texts = [at for at in sample.having(marks.is_word) if at not in outcomes and at != self._date]
        tags = {meaning(sample.headers[at]).tag: at for at in self._texts}
        self._given = tags.get("given") if "family" in tags else None
        self._family = tags.get("family") if "given" in tags else None
        self._opponents = [at for at in self._texts if meaning(sample.headers[at]).tag == "opponent"]

    def read(self) -> Reshaped | None:
        sample = self._sample
        chosen = [at for at, role in sample.chosen.items() if role is Role.PLAYER and at in self._texts]
        named = chosen or [at for at in self._texts if sample.says(at, marks.NAMING) or at == self._family]
        players = [at for at in dict.fromkeys(chosen or named + self._texts) if self._holds_players(at)]
        players = [at for at in players if at in named or not sample.says(at, marks.PLAYED_WITH)] or players
        players = [
            at for at in players if chosen or not all(map(marks.SEAT.fullmatch, sample.columns[at]))
        ] or players
        if not set(named) & set(players):
            if ids := list(filter(self._holds_ids, sample.having(str.isdecimal, 1))):
                named, players = ids, ids + players
            elif named:
                return None
        layouts = [layout for at in players[:_NAMES] if (layout := self._best(at))]
        favoured = [layout for layout in layouts if layout.player in named or not named]
        if not favoured:
            return None
        layout = max(favoured, key=lambda layout: layout.rows)
        # A header settles it between columns that fit alike, such as players and their colours.
        rivals = [
            other
            for other in layouts
            if other is not layout and other.rows >= (0.9 if other in favoured else 1.1) * layout.rows
        ]
        if not named and (first := self._first_and_fewest([layout, *rivals])):
            layout, rivals = first, []
        mirrored = self._names_again(layout)
        if mirrored is None:
            return None
        if (rivals and not mirrored) or not layout.rows:
            if self._has_sides(layout):
                return None
            question = WrongReading(
                "The table seems to have a row for each player in a game, but I can't tell which columns hold "
                "the player and the result. Say what each column holds."
            )
            columns = sample.described(self._roles(layout))
            return Reshaped(Reading(columns=columns, obstacle=question), self._has_picks(layout, rivals))
        reading = self._reading(layout)
        if doubt := self._absences.doubt(layout.games, layout.player, layout.verdicts):
            reading = Reading(columns=reading.columns, obstacle=doubt)
        if self._candidates.may_be_points(layout.verdicts) and self._options.dialect.high_wins is not False:
            reading = places_or_points(reading, Role.PLACE)
        return Reshaped(reading, sure=not mirrored and not self._has_sides(layout))

    def _has_picks(self, layout: _Layout, rivals: list[_Layout]) -> bool:
        """Whether numbered games have two columns of names that never mix, as players and their decks don't.

        Read as a game a row, the players would meet the decks, and the game's number would be a score.
        """
        sample, keys = self._sample, [at for at in layout.grouping.keys if at != self._date]
        names = set(sample.columns[layout.player])
        apart = any(not names & set(sample.columns[other.player]) for other in rivals)
        numbered = len(keys) == 1 and self._id_column(layout) is not None and not sample.headers[keys[0]]
        return apart and numbered and max(map(len, layout.games)) < 9

    def _first_and_fewest(self, layouts: list[_Layout]) -> _Layout | None:
        """The layout whose names come first in the row, if the others have twice as many, as decks do.

        Colours and factions are few too, but all about as common, while some people come more often than others.
        """
        first, *others = sorted(layouts, key=lambda layout: layout.player)
        counts = Counter(self._sample.columns[first.player]).values()
        fewest = all(len(set(self._sample.columns[other.player])) >= 2 * len(counts) for other in others)
        return first if others and fewest and max(counts) >= 5 * min(counts) else None

    def _holds_players(self, at: int) -> bool:
        """Whether the column's names come again, though seldom in the next row."""
        cells = [self._name(row, at) for row in self._sample.rows if row[at]]
        winners = self._sample.role(at) in (Role.WINNER, Role.LOSER)
        if winners or at in self._opponents or 2 * len(cells) < len(self._sample.rows):
            return False
        return 1 < len(set(cells)) < len(cells) - len(cells) // 10

    def _holds_ids(self, at: int) -> bool:
        """Whether the column numbers the players. Under a plain “Player”, the numbers may be seats.

        Where each number has its name in another column, the names are taken.
        """
        sample = self._sample
        headed = sample.says(at, marks.NAMING) and sample.says(at, _ID)
        if not (headed or sample.chosen.get(at) is Role.PLAYER) or not self._holds_players(at):
            return False
        ids = sample.columns[at]
        return not any(
            len(set(zip(ids, names, strict=True))) <= 1.1 * min(len(set(ids)), len(set(names)))
            for names in map(sample.columns.__getitem__, self._texts)
        )

    def _name(self, row: Row, player: int) -> str:
        given = row[self._given] if self._given is not None and player == self._family else ""
        return f"{given} {row[player]}" if given else row[player]

    def _best(self, player: int) -> _Layout | None:
        sample = self._sample
        layouts, tried = [], set()
        for grouping in groupings(sample, self._date):
            groups = list(grouping.groups(zip(sample.lines, sample.rows, strict=True), player))
            groups = groups if sample.whole else groups[:-1]
            starts = (self._evidence(grouping), *((group[0][0], len(group)) for group in groups))
            if starts in tried or player in grouping.keys:
                continue
            tried.add(starts)
            if layout := self._layout(player, grouping, list(filter(None, map(self._present, groups)))):
                layouts.append(layout)
        return max(layouts, key=self._merit, default=None)

    def _present(self, group: Group) -> list[Row]:
        return [row for _, row in group if self._absences.played(row)]

    def _merit(self, layout: _Layout) -> tuple[bool, int, bool, bool, int]:
        """The games' own numbers come first, then the fit, the keys' headers, and the count of games."""
        return (
            numbers_games(self._sample, layout.grouping),
            layout.rows,
            *self._evidence(layout.grouping),
            layout.sound,
        )

    def _evidence(self, grouping: Grouping) -> tuple[bool, bool]:
        """Whether headers say that the keys number the games, and whether there are keys at all."""
        sample, keys = self._sample, [at for at in grouping.keys if at != self._date]
        counted = any(sample.columns[at][0][-1:].isdecimal() for at in keys)
        return counted and all(sample.says(at, _NUMBERING) for at in keys), self._is_keyed(grouping)

    def _is_keyed(self, grouping: Grouping) -> bool:
        """Whether more than dates tell the games apart. Dates also group ratings, payments and one person's results."""
        return grouping.gaps or (not grouping.scattered and bool(set(grouping.keys) - {self._date}))

    def _id_column(self, layout: _Layout) -> int | None:
        """The column that has a different cell for each game."""
        keys = [at for at in layout.grouping.keys if at != self._date]
        return next(
            (at for at in keys if len({rows[0][at] for rows in layout.games}) == len(layout.games) > 9), None
        )

    def _layout(self, player: int, grouping: Grouping, groups: Games) -> _Layout | None:
        several = [rows for rows in groups if len(rows) > 1]
        games: Games = [
            r for r in several if len({self._name(row, player) for row in r}) == len(r) <= MAX_PLAYERS
        ]
        total = sum(map(len, groups))
        if len(games) < max(2, 0.75 * len(several)) or 2 * sum(map(len, games)) < total:
            return None
        # Many plays that all won or lost together don't speak against the games' own numbers.
        if numbers_games(self._sample, grouping):
            games = self._candidates.contested(games)
        verdicts = self._candidates.verdicts(games, player, [at for at in self._texts if at != player])
        keyed = self._is_keyed(grouping)
        headed = any(self._sample.says(at, GAME_KEY) for at in grouping.keys)
        if self._tallied and not (headed and verdicts.ranked):
            return None
        if not verdicts.ranked and verdicts.score is None:
            asks = keyed and self._candidates.could_decide(games)
            return _Layout(player, grouping, verdicts, games) if asks else None
        if not (
            verdicts.ranked
            or verdicts.team_scores
            or verdicts.sets
            or share(games, varies, verdicts.score or 0)
        ):
            return None  # These are partners, and no opponents.
        seats = self._seats(games, player, verdicts)
        teamed = verdicts.team is not None and any(self._sample.columns[verdicts.team])
        camps = teamed or (camped(seats) and len(games) == len(groups))
        one_loser = verdicts.flags.get("true") == 0
        sound = [game for game in seats if verdicts.outsiders or _is_sound(game, camps or one_loser)]
        needed = 1 if grouping.size else 0.5 if keyed else 0.8
        if len(sound) < max(2, needed * len(games)):
            return None
        layout = _Layout(player, grouping, verdicts, games, sum(map(len, sound)), len(sound))
        in_turn = verdicts.ranked and len(games) >= max(4, len(groups))
        if grouping.size and not (in_turn or self._names_again(layout)):
            return None
        # Kinds of points with no total are parts of one game.
        if any(_are_kinds(self._sample, games, at) for at in self._texts):
            return _Layout(player, grouping, Verdicts(), games)
        # A season's final table looks like one game.
        seasons = [at for at in range(len(self._sample.columns)) if self._sample.role(at) is Role.SEASON]
        if any(len({rows[0][at] for rows in games}) == len(games) for at in seasons):
            return None
        return None if grouping.scattered and not (verdicts.ranked or headed) else layout

    def _seats(self, games: Games, player: int, verdicts: Verdicts) -> list[list[Seat]]:
        seats = []
        for rows in games:
            with suppress(UserError):
                seats.append(verdicts.seats(rows, [self._name(row, player) for row in rows]))
        return seats

    def _names_again(self, layout: _Layout) -> bool | None:
        """Whether another column names each player's opponent in the same game.

        It is None if a column names players from outside the game, as in a table with a game a row.
        """
        names, player = set(self._sample.columns[layout.player]) - {""}, layout.player
        mirrored = False
        for at in self._texts:
            cells = [cell for cell in self._sample.columns[at] if cell]
            if at == player or (
                at not in self._opponents and 4 * sum(map(names.__contains__, cells)) < len(cells)
            ):
                continue
            if share(layout.games, _mirror, player, at) >= 0.9:
                mirrored |= not self._are_partners(layout, at)
            elif share(layout.games, _one_of_them, player, at) < 0.8 and not self._is_aside(layout, at):
                return None
        return mirrored

    def _are_partners(self, layout: _Layout, at: int) -> bool:
        """Whether each player has the same outcome as the one whom this column names."""
        verdicts, player = layout.verdicts, layout.player
        outcome = next(
            (own for own in (verdicts.flag, verdicts.place, verdicts.score) if own is not None), None
        )

        def alike(rows: Sequence[Row], outcome: int) -> bool:
            return {(row[player], row[outcome]) for row in rows} == {(row[at], row[outcome]) for row in rows}

        return outcome is not None and share(layout.games, alike, outcome) >= 0.9

    def _is_aside(self, layout: _Layout, at: int) -> bool:
        """Whether, in games that plainly are games, a column names the host, or others of the same game."""
        sample, games, player = self._sample, layout.games, layout.player
        numbered = any(
            sample.says(key, GAME_KEY) and any(map(str.isdecimal, sample.columns[key][0]))
            for key in layout.grouping.keys
        )
        if (
            not (numbered or layout.verdicts.place is not None)
            or share(games, lambda rows: len(rows) > 2) < 0.8
        ):
            return False
        if not share(games, varies, at):
            return sample.role(at) is Role.IGNORE or sample.headers[at].casefold() == "host"
        return share(games, _among_them, player, at) >= 0.9

    def _has_sides(self, layout: _Layout) -> bool:
        """Whether two other columns share their words, as the sides of a game a row do."""
        varied = [at for at in self._texts if at != layout.player and share(layout.games, varies, at)]
        others = [set(self._sample.columns[at]) - {""} for at in varied]
        return any(len(one & other) > 1 for one, other in combinations(others, 2))

    def _roles(self, layout: _Layout) -> dict[int, Role]:
        roles = dict.fromkeys(layout.grouping.keys, Role.GAME)
        for role in (Role.EVENT, Role.ROUND):
            for at in [at for at in range(len(self._sample.columns)) if self._sample.role(at) is role][:1]:
                roles[at] = role
        roles |= {at: Role.PLAYER for at in (layout.player, self._given) if at is not None}
        return roles | layout.verdicts.roles | ({} if self._date is None else {self._date: Role.DATE})

    def _whole_grouping(self, layout: _Layout) -> Grouping:
        """The grouping, with the further columns that describe a game, unless one column is a game's id.

        Further down than the sample, a day may have two games.
        """
        grouping, sample = layout.grouping, self._sample
        if sample.whole or grouping.keys != (self._date,):
            return grouping
        further = [
            at
            for at in game_columns(sample)
            if all(sample.columns[at]) and not share(layout.games, varies, at)
        ]
        return grouping._replace(keys=tuple(dict.fromkeys([*grouping.keys, *further])))

    def _reading(self, layout: _Layout) -> Reading:
        player, verdicts, grouping = layout.player, layout.verdicts, self._whole_grouping(layout)
        roles = self._roles(layout._replace(grouping=grouping))
        columns = {role: at for at, role in roles.items()}
        camps = not verdicts.firm_teams and camped(self._seats(layout.games, player, verdicts))
        habits = Habits(
            camps,
            verdicts.firm_teams,
            own_scores=scores_own(layout.games, verdicts),
            wary=self._sample.may_count_down(),
            hyphens=are_hyphenated_pairs(set(self._sample.columns[player])),
        )
        contests = Contests(self._options.dialect, habits)
        found = Findings([Text("The table has a row for each player in a game.")] + [TEAMS_NOTE] * camps)
        filled_down = self._date is not None and not all(rows[0][self._date] for rows in layout.games)
        id_at, days, date = self._id_column(layout), dict[str, str](), ""
        # One day may hold two games, which then look like one with a shared win.
        loose = not (self._is_keyed(grouping) or grouping.scattered or grouping.counter is not None)
        two_sided = camps or verdicts.firm_teams or all(len(rows) == 2 for rows in layout.games)
        ties = Ties(self._sample, verdicts, lambda: grouping.groups(self._sample.body(), player), two_sided)
        absent: list[int] = []
        tidied = Memo(tidy)
        for group in grouping.groups(self._sample.body(), player):
            line, rows = group[0][0], self._present(group)
            date = _cell(group, self._date) or (date if filled_down else "")
            if not rows:
                found.unplayed.append(line)
                continue
            absent += (own for own, row in group if len(rows) < len(group) and row not in rows)
            key = "" if id_at is None else rows[0][id_at]
            stray = key and days.get(key) == tidied[date]
            days[key] = tidied[date]
            try:
                self._absences.check([row for _, row in group], verdicts)
                seats = verdicts.seats(rows, [self._name(row, player) for row in rows])
                sides, result = contests.game(ties.as_draw(rows[0], seats))
                if loose and verdicts.ranked and len(sides) > 3 and result.places.count(1) > 1:
                    raise UserError(
                        "These rows could be one game or several. Add a column that numbers the games."
                    )
            except (UserError, NoContest) as error:
                if isinstance(error, NoContest) and (grouping.size or (stray and len(rows) == 1)):
                    cause = Text("This row doesn't fit those around it. Put each game's rows together.")
                    found.problems.append(Problem(line, cause))
                else:
                    found.failed(line, error)
            else:
                event, round_ = (tidied[_cell(group, columns.get(role))] for role in (Role.EVENT, Role.ROUND))
                found.add(FileGame(line, None, sides, result, False, event or None, round_ or None), date)
        found.notes += [absence_note(absent)] if absent else []
        if contests.summed:
            found.notes.append(Text("A team's score is the sum of its players' scores."))
        return found.reading(self._sample, roles, self._options)


def _are_kinds(sample: Sample, games: Games, at: int) -> bool:
    """Whether a “category” changes from each supposed game to the next, while the first column stays the same."""
    if not sample.says(at, _CATEGORY) or share(games, varies, at):
        return False
    steps = [a[0][at] != b[0][at] and len(a) == len(b) and a[0][0] == b[0][0] for a, b in pairwise(games)]
    return 2 * sum(steps) > len(games)


def _cell(group: Group, at: int | None) -> str:
    return "" if at is None else next((row[at] for _, row in group if row[at]), "")


def _is_sound(seats: Sequence[Seat], camps: bool) -> bool:
    if seats[0].points is not None:
        return is_decided([seat.points for seat in seats], camps)
    if seats[0].place is not None:
        return marks.is_ranking([seat.place for seat in seats])
    scores = [seat.score for seat in seats]
    return len(set(scores)) > 1 or (len(scores) == 2 and None not in scores)


def _mirror(rows: Sequence[Row], player: int, other: int) -> bool:
    pairs = {(row[player], row[other]) for row in rows}
    return all(a != b and (b, a) in pairs for a, b in pairs)


def _among_them(rows: Sequence[Row], player: int, other: int) -> bool:
    return all(any(own[player] in row[other] for own in rows) for row in rows if not is_blank(row[other]))


def _one_of_them(rows: Sequence[Row], player: int, other: int) -> bool:
    """Whether a column says one thing of the whole game, such as which of its players won or dealt."""
    said = {row[other] for row in rows} - {""}
    return len(said) < 2 and all(
        any(row[player] in cell for row in rows) or spelling.DREW.fullmatch(cell) for cell in said
    )
