"""Each award in words: who wins it, by which rule, or why nobody does."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.club.awards.occasions import Stretch
from bot.club.seasons import tables
from bot.club.views.lists.board_words import uncounted
from bot.club.views.season_state import SeasonState
from bot.club.words import figures
from bot.locales import Joined, Layout, Plural, Text
from bot.model.player import Player
from bot.model.rules import Period
from bot.ratings.awards.rules import SHORTEST_STREAK, Upset, Win, best
from bot.ratings.awards.tally import Tally
from bot.ratings.system import Entry, System
from bot.seasons.formats.registry import format_of
from bot.store.tables.groups import Basis, Group

Members = tuple[Group, Collection[int] | None]
"""A group and its members. They are None where naming one could tell a birth year."""


class Award(NamedTuple):
    title: Text
    winners: Sequence[Text]
    """One line each. Several share the award."""
    rule: Text
    why_nobody: Text


@dataclass(frozen=True, slots=True)
class Jury:
    stretch: Stretch
    system: System
    tally: Tally
    players: dict[int, Player]

    @property
    def _too_few(self) -> Text:
        return Text("Nobody played {least} rated games.", least=self.stretch.least_games)

    @property
    def _no_rating(self) -> Text:
        return Text("Nobody with enough games has a rating yet.") if self.tally.regulars else self._too_few

    def _line(self, player: int, figure: object) -> Text:
        return Joined(" · ", self.players[player].name, figure)

    def _rating(self, value: float) -> object:
        return figures.rating(value, self.system.rules)

    def _rated(self, wins: Sequence[Win]) -> list[Text]:
        return [self._line(player, self._rating(rating)) for player, rating in wins]

    def by_rating(self) -> Award:
        rule = Text(
            "The highest rating at the end, with at least {least} games.", least=self.stretch.least_games
        )
        return Award(Text("Champion"), self._rated(self.tally.highest()), rule, self._no_rating)

    def by_final_board(self, board: Sequence[Entry]) -> Award:
        wins = [
            Win(one.player, one.state.rating) for one in board if one.state.rating == board[0].state.rating
        ]
        nobody = Text("Nobody played enough games to be on it.")
        return Award(Text("Champion"), self._rated(wins), Text("First place on the final board."), nobody)

    def by_table(self, state: SeasonState) -> Award:
        title = Text("Champion")
        if state.season.rules.playoffs:
            rule = Text("First place in the playoffs.")
            if not state.season.playoffs:
                return Award(title, [], rule, Text("The playoffs haven't been drawn."))
        else:
            many = len(state.divisions) > 1
            rule = (
                Text("First place in the highest division.") if many else Text("First place in the season.")
            )
        found = tables.all_tables(state)[-1 if state.season.playoffs else 0]
        begun = any(row.wins or row.draws or row.losses for row in found.rows)
        played = state.division(found.division)
        bracket = format_of(played.rules).course(played)
        # A score is the place that an entrant is sure of, negated.
        if bracket and all(one.score < -1 for one in bracket.positions().values()):
            return Award(title, [], rule, Text("The final hasn't been decided."))
        rows = best(found.staying, lambda row: -row.rank) if begun or bracket else []
        lines = [Joined(" · ", state.name(row.entrant), found.result(row)) for row in rows]
        return Award(title, lines, Joined(" ", rule, found.points_key), Text("No result is in yet."))

    def improved(self) -> Award:
        lines = [self._line(p, Layout("+{gain}", gain=self._rating(gain))) for p, gain in self.tally.improved]
        unrated_yet = Text("Pending changes don't count yet.")
        rule = Joined(
            " ",
            Text(
                "The most rating points gained in games, with at least {least} games. "
                "First ratings, adjustments and resets don't count.",
                least=self.stretch.least_games,
            ),
            uncounted(self.system),
            unrated_yet if self.stretch.running and self.system.rules.period is not Period.GAME else None,
        )
        unmeasured = Text("No change of rating counts yet.") if self.tally.regulars else self._too_few
        nobody = Text("Nobody with enough games gained points.") if self.tally.measured else unmeasured
        return Award(Text("Most improved"), lines, rule, nobody)

    def active(self) -> Award:
        lines = [
            self._line(player, Plural("{n} game", "{n} games", int(n))) for player, n in self.tally.active
        ]
        return Award(
            Text("Most active"), lines, Text("The most rated games."), Text("No rated game was played.")
        )

    def _upset(self, upset: Upset) -> Text:
        winners, beaten = (
            Joined(" & ", *(self.players[p].name for p in side)) for side in (upset.winners, upset.beaten)
        )
        return Text(
            "{winner} ({low}) beat {loser} ({high}) in game #{number} on {day}",
            winner=winners,
            low=self._rating(upset.low),
            loser=beaten,
            high=self._rating(upset.high),
            number=upset.game.number,
            day=upset.game.day,
        )

    def upset(self) -> Award:
        teams = any(len(one.winners) + len(one.beaten) > 2 for one in self.tally.upsets)
        rule = Joined(
            " ",
            Text(
                "The win across the widest gap in ratings before the game. Provisional ratings don't count."
            ),
            Text("A team has its players' mean.") if teams else None,
        )
        nobody = Text("Nobody beat a higher rating, provisional ones aside.")
        return Award(Text("Biggest upset"), [self._upset(one) for one in self.tally.upsets], rule, nobody)

    def streak(self) -> Award:
        lines = [
            self._line(player, Plural("{n} win", "{n} wins", int(n))) for player, n in self.tally.streaks
        ]
        rule = Text("The most wins in a row, at least {least}. A draw ends a streak.", least=SHORTEST_STREAK)
        nobody = Text("Nobody won {least} in a row.", least=SHORTEST_STREAK)
        return Award(Text("Longest streak"), lines, rule, nobody)

    def of_groups(self, groups: Sequence[Members]) -> list[Award]:
        least, places = self.stretch.least_games, _places(self.stretch.season)
        rule = (
            Text("In each group, the member who finished highest, with at least {least} games.", least=least)
            if places
            else Text(
                "In each group, the highest rating at the end, with at least {least} games.", least=least
            )
        )
        if any(group.basis is Basis.RATING for group, _ in groups):
            rule = Joined(" ", rule, Text("The rating at the start decides who is in a group by rating."))
        awards = []
        for group, members in groups:
            regulars = self.tally.regulars.intersection(members or ())
            if places:
                first = best(sorted(regulars & places.keys()), lambda player: -places[player][0])
                lines = [self._line(player, places[player][1]) for player in first]
            else:
                lines = self._rated(self.tally.highest(regulars))
            nobody = (
                self._no_rating if regulars else Text("No member played {least} rated games.", least=least)
            )
            if members is None:
                nobody = Text(
                    "Age groups go back only to last year, since older ones would tell birth years."
                )
            awards.append(Award(Layout("{group}", group=group.name), lines, rule, nobody))
        return awards


def _places(state: SeasonState | None) -> dict[int, tuple[int, Text]]:
    """Each player's order in a season of single players, and their place. Playoffs go before groups."""
    if state is None or any(len(one.players) > 1 for one in state.entrants.values()):
        return {}
    places: dict[int, tuple[int, Text]] = {}
    for found in tables.all_tables(state):
        # The groups before playoffs are equal, while a division stands above the next.
        level = (
            int(found.division != state.playoff_division) if state.season.rules.playoffs else found.division
        )
        for row in found.staying:
            place = Text("Place {rank}", rank=row.rank)
            words = Joined(" · ", state.words.division_name(found.division), place)
            places[state.side(row.entrant)[0]] = level * (len(state.entrants) + 1) + row.rank, words
    return places
