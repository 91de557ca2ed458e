"""How the two sides of a fixture went about playing it."""

from dataclasses import dataclass
from enum import StrEnum


class Cause(StrEnum):
    """Why an open fixture goes the way it does."""

    NOBODY_TRIED = "nobody_tried"
    ONE_TRIED = "one_tried"
    LATE_PROPOSAL = "late_proposal"
    LATE_LINE_UP = "late_line_up"
    NO_AGREEMENT = "no_agreement"
    NOT_REPORTED = "not_reported"
    CLAIMED = "claimed"
    POSTPONEMENT = "postponement"
    UNCONFIRMED = "unconfirmed"
    EMPTY_SEAT = "empty_seat"
    DISPUTED = "disputed"
    REFERRED = "referred"
    CONTESTED = "contested"
    BOTH_ASK = "both_ask"
    POSTPONED_BEFORE = "postponed_before"
    UNREACHABLE = "unreachable"
    REOPENED = "reopened"
    NO_DECIDING_GAME = "no_deciding_game"
    NEEDS_WINNER = "needs_winner"
    NOT_ACCEPTED = "not_accepted"
    NOT_PLAYED = "not_played"


@dataclass(frozen=True, slots=True)
class Conduct:
    """All ids in it are those of entrants. A side starts afresh when it gets another player."""

    tried: tuple[int, ...] = ()
    """Who has proposed or accepted a time."""
    first_proposed: int | None = None
    """When the first time was proposed."""
    postponed: bool = False
    """A postponement was granted or refused, so another is for the organisers."""
    held: Cause | None = None
    """Why only an organiser may settle it."""
    last_call: int | None = None
    """When the players were told that the deadline has passed, and how long they have left."""
    listed: bool = False
    """The organisers were shown that the round waits for it."""
    raised: bool = False
    """The organisers were pinged about it."""
    ruled_at: int | None = None
    """When the bot gave the forfeit by itself."""
    ruled_for: Cause | None = None
    at_fault: tuple[int, ...] = ()
    """For whom the forfeit is a no-show. Leaving the season and an empty seat are none."""
    announced: bool = False
    """The players were told of the forfeit."""
    back: tuple[int, ...] = ()
    """Who has said that they are back since this no-show."""
