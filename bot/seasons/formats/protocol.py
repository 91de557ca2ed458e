"""The protocol that every season format follows."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, Protocol

from bot.locales import Text
from bot.model.errors import UserError
from bot.model.seasons.rules import SeasonRules, TieBreak
from bot.model.seasons.season import Division, Tie
from bot.model.setting import Changes

if TYPE_CHECKING:
    from bot.seasons.brackets.course import Course
    from bot.seasons.simulation import Forecast, Simulation


class NoLegalPairing(UserError):
    """The format's rules allow no pairing of the round."""


class OpenTies(Enum):
    """What ties without a result mean for pairing the next round."""

    IGNORED = auto()
    """The pairings don't depend on results."""
    MAY_COUNT_AS_DRAWS = auto()
    """The round waits, unless an organiser has it paired as if they were drawn."""
    MUST_BE_SETTLED = auto()


class Diagram(Enum):
    """The kind of picture that shows a division."""

    CROSSTABLE = auto()
    BRACKET = auto()


class SeasonFormat(Protocol):
    """A format subclasses this and keeps the defaults that suit it.

    It has no state, and sees one division at a time. It sees ties with their results but never games,
    so it doesn't depend on how many games a fixture holds.
    """

    label: ClassVar[Text]
    trf_type: ClassVar[str]
    """The type of tournament in line 092 of a TRF file."""
    trf_lists_absences: ClassVar[bool] = False
    """A TRF file says who misses the coming round, so that a pairing program can pair it."""
    open_ties: ClassVar[OpenTies] = OpenTies.MUST_BE_SETTLED
    division_limit: ClassVar[int | None] = None
    """A season takes at most this many entrants for each of its divisions."""
    late_entry_refusal: ClassVar[Text | None] = None
    """Why nobody can enter or come back after the start. None if they can."""
    always_open: ClassVar[bool] = False
    """Members may join by themselves after the start too."""
    grants_byes: ClassVar[bool] = False
    """An entrant may ask to sit out the next round for half a point."""
    adjusts_unplayed_rounds: ClassVar[bool] = False
    """Buchholz and Sonneborn-Berger treat byes, forfeits and absences as FIDE C.07 article 16 says."""
    meetings: ClassVar[int] = 0
    """How often everybody meets everybody else, or 0 if they don't. A crosstable is then a grid."""
    plays_for_third: ClassVar[bool] = False
    """It follows the rule `third_place`."""
    eliminates: ClassVar[bool] = False
    """Defeats put an entrant out. It implements `round_name` and `stages`, and its table shows no points."""
    leads_to_playoffs: ClassVar[bool] = False
    """Its tables can send entrants on to a knockout. Its `round_count` then doesn't depend on ties."""
    by_challenge: ClassVar[bool] = False
    """Entrants make the ties themselves. There are no rounds, and a tie's `round` is its number."""
    has_chances: ClassVar[bool] = True
    """Its tables show each entrant's chances, from `forecast`."""
    deadline_rule: ClassVar[Text] = Text(
        "At the deadline, whoever has neither played nor proposed or accepted a time forfeits, and an unanswered report counts."
    )
    """What a season with `settle` does about an open tie."""
    leaving_rule: ClassVar[Text] = Text(
        "Whoever has left ranks last in the table, and takes no place on the podium."
    )
    """What a withdrawal does to the table."""
    team_tie_breaks: ClassVar[tuple[TieBreak, ...]] = ()
    """The tie-breaks of a season on boards, if the organiser names none."""
    diagram: ClassVar[Diagram] = Diagram.CROSSTABLE

    @abstractmethod
    def round_count(self, division: Division) -> int:
        """How many rounds the division plays in all."""

    @abstractmethod
    def pair(self, division: Division, round: int, relaxed: bool) -> list[Tie]:
        """The ties of a round from 1 to `round_count`. A bye carries its result.

        After it has raised `NoLegalPairing`, an organiser can have it called again with `relaxed`.
        """

    @abstractmethod
    def forecast(self, simulation: "Simulation") -> "Forecast":
        """Play the rest of the season many times. Import numpy only inside, as it is slow to load."""

    @abstractmethod
    def default_tie_breaks(self, goals: bool) -> tuple[TieBreak, ...]:
        """The tie-breaks if the organiser names none. `goals` says that games end in goals or sets."""

    def completed(self, rules: SeasonRules, wanted: Changes[SeasonRules]) -> SeasonRules:
        """A new season's rules, with the format's own defaults for what wasn't `wanted`. It may refuse what was."""
        return rules

    def check_rules(self, rules: SeasonRules) -> None:
        """Refuse the rules of a new season if the format can't follow them."""
        if rules.rounds is not None:
            raise UserError("Only a Swiss takes `rounds`. In the other formats, the field decides.")

    def check_third_place(self, rules: SeasonRules) -> None:
        """Refuse a match for third place in a season that has no semi-finals."""
        if rules.third_place and not self.plays_for_third and (rules.playoffs or 0) < 4:
            raise UserError(
                "`third_place` needs a single knockout, or `playoffs` of at least 4. Otherwise the table says who is third."
            )

    def check_swap(
        self, division: Division, before: Sequence[Tie], after: Sequence[Tie], two: set[int]
    ) -> None:
        """Refuse to let `two` entrants who don't meet change places in a previewed round."""
        if not two <= {side for tie in before for side in (tie.first, tie.second)}:
            raise UserError("One of the two isn't in this round. Choose two from the pairings.")

    def is_decided(self, rules: SeasonRules, tie: Tie) -> bool:
        """Whether the tie needs no further game."""
        return tie.annulled or tie.result is not None

    def winner(self, division: Division, tie: Tie) -> int | None:
        """Who goes on from the tie, in a format where the loser doesn't."""
        return None

    def course(self, division: Division) -> "Course | None":
        """The division's way through its bracket, in which a corrected result can change published ties."""
        return None

    def ready(self, division: Division) -> list[Tie]:
        """The unpublished ties, of any round, whose entrants are settled. Only a bracket has any.

        A bye carries its result, and the ties that it settles in turn are among them.
        """
        return []

    def tie_name(self, division: Division, round: int, board: int) -> Text | None:
        """The name of one tie, which may say more than its round's. It doesn't depend on the division's ties."""
        return self.round_name(division, round)

    def ranking_scores(self, division: Division, points: Mapping[int, float]) -> Mapping[int, float]:
        """What orders the table before any tie-break, for each entrant. The highest comes first."""
        return points

    def round_name(self, division: Division, round: int) -> Text | None:
        """The round's name, if it has one besides its number. It doesn't depend on the division's ties."""
        return None

    def stages(self, division: Division) -> dict[int, Text]:
        """How far each entrant has come, which a table shows in place of their points."""
        return {}

    def annuls_on_withdrawal(self, rules: SeasonRules) -> bool:
        """Whether the open ties of someone who leaves are annulled. Otherwise they are forfeited."""
        return rules.annul_on_withdrawal

    def withdrawal_lines(self, rules: SeasonRules) -> list[Text]:
        """What a withdrawal's preview says about the rounds that aren't published yet."""
        return []

    def rule_lines(self, rules: SeasonRules) -> list[object]:
        """What the sign-up card says about how the season is won."""
        return rules.words("points", "tie_breaks")
