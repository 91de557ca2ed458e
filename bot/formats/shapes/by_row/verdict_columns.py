"""Which columns of a table with a row per player say how each player did."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.formats.shapes import marks
from bot.formats.shapes.game_traits import (
    Games,
    are_placed,
    has_teams,
    in_step,
    is_even,
    is_team,
    kinds_in,
    names_team,
    share,
    tops,
    trends_in,
    varies,
)
from bot.formats.shapes.marks import figure
from bot.formats.shapes.sample import Sample
from bot.formats.shapes.sums import find_total
from bot.formats.shapes.verdicts import GAVE_UP, Verdicts
from bot.formats.tables.grid import Row
from bot.formats.tables.rows.flags import TICKS, WORDS, Flags, ticked_flags, worded_flags
from bot.formats.tables.words import OPPOSING, any_of
from bot.formats.values import Role
from bot.model.errors import UserError

_TOTAL = re.compile(r"total|gesamt|summe|final|^net$|^sum$|^(?:score|points|punkte)$")
_FINISH = re.compile(r"finish|\bplac(?:e|ement|ing)\b|platz")
_NO_STAKES = re.compile(
    r"delta|change|diff|elo|mmr|rating|gain|[äa]nderung|adjust|handicap|owe[sd]|debt|schuld|pay|zahlt"
)
_GRAND_TOTAL = re.compile(r"^(?:(?:grand|final|total|game|scores?|points|vp|gesamt\w*|summe|punkte) ?)+$")
_RESULT = re.compile(r"^(?:result|outcome|ergebnis)$")
_OF_THE_GAME = re.compile(
    r"\b(?:is|has|was|did|you|who|the|game|match|final|overall|player|team|side|flag|status|or|los[set]+|l)\b"
)
_FORECAST = re.compile(r"predict|expect|qualif|before|prev|\bpre\b|grid|seed|initial")
_SET = re.compile(r"^(?:(?:set|satz) ?\d|(?:match|super) ?(?:tb|tie ?break))$")
_PARTS_WON = re.compile(r"^(?:legs|sets|rounds|frames|racks|games) won$")
_GOALS = re.compile(r"^(?:goals|tore)$")
_POSITION = re.compile(r"^(?:player )?pos\w*$")
_AT_A_TABLE = re.compile(
    r"\b(?:seat|sitz|board|brett|(?:at|the|am) (?:table|tisch)|(?:table|tisch) pos\w*|(?:turn|play\w*) order)\b"
)
_NO_SCORE = re.compile(rf"elo|rating|{any_of(OPPOSING)}|conceded|cumul|running|season|league|liga")
_NO_VERDICT = re.compile(
    r"seat|sitz|order|reihenfolge|turn|start|first|new|deal|geber|host|paid|present|attend|anwesend|\bid\b"
    r"|\bage\b|year|jahr|elo|rating|dwz"
)


class Candidates:
    """The columns whose cells could be outcomes, however the rows are grouped."""

    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        free = sample.having(bool)
        self.worded = {at: flags for at in free if (flags := worded_flags(sample.columns[at]))}
        self.ticked = {at: flags for at in free if (flags := ticked_flags(sample.columns[at]))}
        placed = sample.having(lambda cell: marks.shared_place(cell) or cell.casefold() in GAVE_UP)
        self.places = [at for at in placed if at not in self.ticked]
        self.figures = sample.having(marks.is_figure)
        self._open = {at for at in free if not sample.says(at, _NO_VERDICT)}
        self._winning = self._called(marks.WINNING, Role.RESULT, Role.WINNER)
        self._awards = {
            at for at in self._winning if at not in sample.chosen and _is_award(sample.headers[at])
        }
        if any(at not in self._awards and any(sample.columns[at]) for at in self._winning):
            self._winning = [
                at for at in self._winning if at not in self._awards or not self._is_tick_or_name(at)
            ]
        self.worded |= {
            at: flags
            for at in {*self._winning, *(at for at in free if sample.headers[at].casefold() == "status")}
            if at not in self.worded
            and at not in self.ticked
            and (flags := _wins_and_fates(sample.columns[at]))
        }
        self._losing = self._called(marks.LOSING, Role.LOSER)
        forecasts = {at for at in free if at not in sample.chosen and sample.says(at, _FORECAST)}
        self._open -= forecasts
        self._placing = [at for at in self._called(marks.PLACING, Role.PLACE) if at not in forecasts]
        self._teaming = [at for at in self._called(marks.TEAMING, Role.TEAM) if at not in self._winning]
        # Teams are numbered as places are, and the first may well win most games.
        self._open -= set(self._teaming)
        given = (Role.RESULT, Role.FIRST_SCORE, Role.SECOND_SCORE)
        scoring = [at for at in self.figures if sample.chosen.get(at) in given and at not in self.ticked] or [
            at for at in self._called(marks.SCORING) if not sample.says(at, _NO_SCORE)
        ]
        # “Total” comes before “First half total”.
        scoring.sort(
            key=lambda at: (
                at not in sample.chosen,
                not sample.says(at, _TOTAL),
                not sample.says(at, _GRAND_TOTAL),
            )
        )
        self._scoring = [at for at in scoring if at in self.figures]
        if not any(at in sample.chosen or sample.says(at, _TOTAL) for at in self._scoring):
            total = find_total(sample, [at for at in self.figures if not sample.says(at, _NO_SCORE)])
            self._scoring = [total[0]] if total else self._scoring

    def _is_tick_or_name(self, at: int) -> bool:
        return at in self.ticked or at not in self.figures

    def _called(self, words: re.Pattern[str], *roles: Role) -> list[int]:
        """The columns that the user gave one of these roles, or else those with these words in their header."""
        chosen = self._sample.chosen
        free = [at for at in range(len(self._sample.columns)) if at not in chosen]
        return [at for at in chosen if chosen[at] in roles and at < len(self._sample.columns)] or [
            at for at in free if self._sample.says(at, words)
        ]

    def could_decide(self, games: Games) -> list[int]:
        """The columns that could be outcomes by their cells and differ within most games."""
        columns = sorted({*self.worded, *self.ticked, *self.places, *self.figures})
        return [at for at in columns if share(games, varies, at) >= 0.5]

    def contested(self, games: Games) -> Games:
        """The games in which a column of winners marks only some players, if there are several such games."""
        flags = [at for at in self._winning if at in self.ticked or at in self.worded]
        found = [rows for rows in games if any(varies(rows, at) for at in flags)]
        return found if len(found) > 4 else games

    def verdicts(self, games: Games, player: int, texts: Sequence[int]) -> Verdicts:
        """Choose the outcome's columns. `texts` are the other columns of words."""
        varied = self.could_decide(games)
        unnamed = [at for at in varied if at in self._open and at in self.figures and at not in self.ticked]
        unnamed = [at for at in unnamed if not self._ranks(games, at)]
        found = Verdicts(score=self._score(games, varied))
        witness = self._witness(games, varied, unnamed) if found.score is None else found.score
        self._find_place(found, games, varied, witness)
        self._find_flag(found, games, varied, witness)
        if found.flag is not None and self._is_side_prize(found, games, found.flag, player):
            found.flag = None
        if found.flag is None:
            named = (at for at in texts if at in self._winning and at not in varied and at not in self.worded)
            found.winner = next(
                (at for at in named if not self._is_side_prize(found, games, at, player)), None
            )
            self._find_winning_team(found, games, player)
        if (
            found.place is not None
            and found.place not in self._sample.chosen
            and not self._sample.says(found.place, _FINISH)
            and _is_outvoted(found, games, player)
        ):
            found.place = None
        if not found.ranked and found.score is None and witness in self._winning:
            found.score = witness
        if not found.ranked and found.score is None:
            self._find_counts(found, games, varied)
        if not found.ranked and found.score is None:
            self._find_loose_place(found, games, varied)
        if not found.ranked and found.score is None and witness is not None and self._is_bare(games, witness):
            found.score = witness
        if found.team is None:
            self._find_team(found, games, [at for at in [*texts, *self.figures] if at != player])
        if found.team is not None and not found.ranked:
            self._find_team_scores(found, games, found.team)
        return found

    def _is_side_prize(self, found: Verdicts, games: Games, at: int, player: int) -> bool:
        """Whether the winner of something, such as the longest road, often has neither the top nor the bottom score."""
        if at not in self._awards or at in self.worded or (score := found.score) is None:
            return False

        def has(rows: Sequence[Row], best: Callable[[list[float]], float]) -> bool:
            scores = [figure(row[score]) or 0 for row in rows]
            return any(
                own == best(scores) and (row[at] == row[player] or TICKS.get(row[at].casefold()) == 1)
                for row, own in zip(rows, scores, strict=True)
            )

        return max(share(games, has, max), share(games, has, min)) < 0.7

    def _witness(self, games: Games, varied: list[int], unnamed: list[int]) -> int | None:
        """The numbers that could be scores: the only ones, a “result”, stakes, or those that places follow."""
        if len(unnamed) > 1 and (results := [at for at in unnamed if self._sample.says(at, _RESULT)]):
            unnamed = results
        if len(unnamed) > 1 and len(stakes := [at for at in unnamed if self._are_stakes(games, at)]) == 1:
            return stakes[0]
        if len(unnamed) > 1 and len(games) > 9:
            ranking = [at for at in varied if at in self._open and self._ranks(games, at)][:4]
            followed = (
                at for at in unnamed[:12] if any(share(games, in_step, own, at) >= 0.9 for own in ranking)
            )
            return next(followed, None)
        return unnamed[0] if len(unnamed) == 1 else None

    def _are_stakes(self, games: Games, at: int) -> bool:
        return not self._sample.says(at, _NO_STAKES) and marks.is_zero_sum(_scores(games, at))

    def _is_bare(self, games: Games, at: int) -> bool:
        """Whether the only numbers are scores though no header says so: there is none, or they add up to 0."""
        if self._sample.headers[at]:
            return self._are_stakes(games, at)
        scores = _scores(games, at)
        # Ratings are in the hundreds and thousands. Among three or more, the direction is still to be settled.
        several = sum(len(own) > 2 for own in scores) > 0.5 * len(scores)
        narrow = len(self._sample.having(bool)) < 5
        return several and narrow and sum(5 < max(own) < 400 for own in scores) > 0.9 * len(scores)

    def _find_counts(self, found: Verdicts, games: Games, varied: list[int]) -> None:
        """Between two players, the sets decide, or a count such as “Legs won” that isn't a career's."""
        if any(len(rows) != 2 for rows in games):
            return
        sets = [at for at in self.figures if self._sample.says(at, _SET)]
        won = [at for at in varied if at in self.figures and self._sample.says(at, _PARTS_WON)]
        if len(sets) > 1:
            found.score, found.sets = sets[0], sets
        elif len(won) == 1 and max(figure(cell) or 0 for cell in self._sample.columns[won[0]]) < 14:
            found.score = won[0]

    def _find_loose_place(self, found: Verdicts, games: Games, varied: list[int]) -> None:
        """Under their header, places may count from 0, or leave gaps for those who aren't listed."""
        for at in [at for at in self._placing if at in varied and at in self.figures]:
            if self._sample.says(at, _POSITION):
                continue
            numbers = [[figure(row[at]) for row in rows] for rows in games]
            raised = [[None if own is None else own + 1 for own in game] for game in numbers]
            if sum(map(marks.is_ranking, raised)) >= 0.9 * len(games):
                found.place, found.first_place = at, 0
            elif at in self.places and self._sample.says(at, _FINISH) and _are_race_results(numbers):
                found.place, found.outsiders = at, True

    def _find_team_scores(self, found: Verdicts, games: Games, team: int) -> None:
        """A team's own score comes before the sum of its players'. It may stand under the team's name."""
        sample = self._sample
        labels = {row[team].casefold() for rows in games for row in rows} - {""}
        steady = [
            at for at in self.figures if not share(games, varies, at) and not sample.says(at, _NO_SCORE)
        ]
        headed = {
            label: at
            for label in labels
            for at in steady
            if (words := marks.in_words(label).removeprefix("team "))
            and (
                rest := re.subn(rf"(?<![^\W\d]){re.escape(words)}\b", "", marks.in_words(sample.headers[at]))
            )[1]
            and marks.SCORING.search(rest[0].replace("team", "").strip() or "score")
        }
        shared = [
            at
            for at in self.figures
            if (at in self._scoring or sample.says(at, _PARTS_WON))
            and share(games, is_team, team, at, True) >= 0.9
            and share(games, varies, at) >= 0.5
        ]
        if len(labels) == len(set(headed.values())) == 2:
            found.score, found.team_scores, found.firm_teams = min(headed.values()), headed, True
        elif len(shared) == 1 and found.score not in sample.chosen and share(games, has_teams, team) >= 0.5:
            found.score = shared[0]
        elif found.score not in sample.chosen:
            found.score = next((at for at in self._scoring if sample.says(at, _GOALS)), found.score)

    def _find_winning_team(self, found: Verdicts, games: Games, player: int) -> None:
        """A winner that is the same for a whole game, and the only column whose teams it names."""
        for winner in [
            at for at in self._called(marks.WON, Role.RESULT, Role.WINNER) if not share(games, varies, at)
        ]:
            teams = [
                at
                for at in self._sample.having(bool)
                if at not in (player, found.score, found.place)
                and (at not in self.figures or share(games, has_teams, at) >= 0.8)
                and share(games, names_team, winner, at) >= 0.8
            ]
            if len(teams) == 1:
                # A deck or a faction is a team of one.
                found.winner, found.team = winner, teams[0]
                found.firm_teams = share(games, has_teams, teams[0]) >= 0.8
                found.picks = not found.firm_teams
                return

    def may_be_points(self, found: Verdicts) -> bool:
        """Whether the places are bare numbers under a header such as “Result”, with nothing to bear them out."""
        at = found.place
        alone = (found.flag, found.winner, found.score) == (None, None, None)
        return alone and at in self.figures and at in self._winning and at not in self._placing

    def _score(self, games: Games, varied: list[int]) -> int | None:
        """The column of scores. Of several, it is the total."""
        named = [at for at in self._scoring if at in varied or len(self._scoring) == 1]
        if len(named) > 1 and named[0] not in self._sample.chosen and not self._sample.says(named[0], _TOTAL):
            return None
        return named[0] if named else None

    def _ranks(self, games: Games, at: int) -> bool:
        return at in self.places and share(games, are_placed, at) >= 0.6

    def _find_place(self, found: Verdicts, games: Games, varied: list[int], score: int | None) -> None:
        """Seats count from 1 too, so places need their header, ordinals, or scores in the same order."""
        ranking = [at for at in varied if at != found.score and self._ranks(games, at)]
        ranking = [at for at in ranking if at not in self._scoring or at in self._placing]
        if found.score is not None:
            ranking = [at for at in ranking if not self._is_seat(games, at, found.score)]
        # Between two players, a result of 2 and 1 may be sets as well as places.
        called = self._placing + (self._winning if max(map(len, games)) > 2 else [])
        named = [at for at in ranking if at in called or at not in self.figures]
        fitting = [
            at
            for at in ranking
            if at in self._open and score is not None and share(games, in_step, at, score, at in named) >= 0.9
        ]
        found.place = next(iter([at for at in named if at in fitting] or fitting or named), None)

    def _is_seat(self, games: Games, at: int, score: int) -> bool:
        """Whether a “position” is where the players sat, since the scores neither rise nor fall with it."""
        if at in self._sample.chosen or not (
            self._sample.says(at, _POSITION) or self._sample.says(at, _AT_A_TABLE)
        ):
            return False
        # Partners who share their score would share a place.
        apart = [rows for rows in games if not 2 <= kinds_in(rows, score) <= kinds_in(rows, at) / 2]
        trends = Counter(frozenset(trends_in(rows, at, score)) for rows in apart)
        steady = max(trends[frozenset([rising])] for rising in (True, False))
        return steady + trends[frozenset()] < 0.7 * len(games)

    def _find_flag(self, found: Verdicts, games: Games, varied: list[int], score: int | None) -> None:
        """A tick needs its header, or a score or a place that bears it out."""
        for at, flags in [*self.worded.items(), *self.ticked.items()]:
            # A column of places may have only the winner's.
            first_only = at in self._placing and set(self._sample.columns[at]) == {"1", ""}
            if at in varied and (at in self.worded or at in self._winning or first_only):
                found.flag, found.flags = at, flags
                return
        for at in self._losing if found.place is None else ():
            if at in varied and at in self.ticked:
                found.flag, found.flags = at, {word: 1 - points for word, points in TICKS.items()}
                return
        if found.place is None and score is not None:
            for at, flags in self.ticked.items():
                if at in varied and at in self._open and at != score and share(games, tops, at, score) >= 0.8:
                    found.flag, found.flags = at, flags
                    return

    def _fits_teams(self, found: Verdicts, games: Games, at: int, outcome: int | None) -> bool:
        """Whether a “team” or “side” plays together, unlike a player's club or the side of their board."""
        if len(games) < 5 or outcome is None or found.winner is not None:
            return True
        shared = share(games, is_team, at, outcome, True) >= 0.6
        return shared or (not found.ranked and share(games, is_even, at) >= 0.8)

    def _find_team(self, found: Verdicts, games: Games, columns: list[int]) -> None:
        outcome = next((at for at in (found.place, found.flag, found.score) if at is not None), None)
        larger = [rows for rows in games if len(rows) > 2]
        # A column for teams counts even if it is empty so far, and “Team” comes before “Team role”.
        called = sorted(self._teaming, key=lambda at: len(self._sample.headers[at]))
        unused = [at for at in called if not any(self._sample.columns[at])]
        free = {*columns, *unused} - set(found.roles)
        for at in [at for at in dict.fromkeys([*called, *sorted(free)]) if at in free]:
            # Partners share a colour, which opponents never do.
            coloured = self._sample.says(at, marks.COLOUR) and share(larger, has_teams, at) == 1
            named = at in self._teaming or coloured
            numbered = at in self.places and not self._sample.says(at, _NO_SCORE)
            if not named and (outcome is None or (at in self.figures and not numbered)):
                continue
            parts = share(larger, has_teams, at)
            teamed = [rows for rows in larger if has_teams(rows, at)]
            if named and at not in self._sample.chosen and not self._fits_teams(found, teamed, at, outcome):
                continue
            if found.winner is not None or (named and not found.ranked):
                united = 1.0
            else:
                united = share(larger, is_team, at, outcome or 0, named)
            if parts >= 0.8 and united >= (0.6 if named else 0.8):
                found.team, found.firm_teams = at, True
                return
            if named and (found.ranked or parts) and found.team is None:
                found.team = at
                if at not in unused:
                    return


def _scores(games: Games, at: int) -> list[list[float]]:
    return [[figure(row[at]) or 0 for row in rows] for rows in games]


def _is_outvoted(found: Verdicts, games: Games, player: int) -> bool:
    """Whether the winners have the top score, and so seldom the first “rank” that it must be their seat."""
    first = best = 0
    for rows in games if found.score is not None and (found.flag, found.winner) != (None, None) else ():
        with suppress(UserError):
            seats = found.seats(rows, [row[player] for row in rows])
            winners = [seat for seat in seats if seat.points == 1]
            first += any(seat.place == 1 for seat in winners)
            best += any(seat.score == max(other.score or 0 for other in seats) for seat in winners)
    return best >= max(6, 0.8 * len(games)) and first < 0.6 * best


def _is_award(header: str) -> bool:
    """Whether the header has words that could say what was won, as “Die roll winner” has."""
    return len(_OF_THE_GAME.sub("", marks.in_words(header)).split()) > 1


def _wins_and_fates(cells: Sequence[str]) -> Flags | None:
    """The points in a column that has a word for a win, and a few of its own such as “eliminated” for the rest."""
    words = {cell.casefold() for cell in cells}
    others = words - WORDS.keys()
    hedged = any(WORDS.get(word) for other in others for word in marks.in_words(other).split())
    if 1 not in map(WORDS.get, words) or len(others) > 3 or hedged or any(len(word) == 1 for word in others):
        return None
    return WORDS | dict.fromkeys(others, 0.0)


def _are_race_results(games: Sequence[Sequence[float | None]]) -> bool:
    """Whether everybody has a place of their own."""
    return all(len(set(places)) == len(places) and None not in places for places in games)
