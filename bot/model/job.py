"""Work that the bot owes: a deadline to keep, or something to do in Discord."""

from enum import StrEnum
from typing import Any, NamedTuple


class Chore(StrEnum):
    """The comment names what a job's subject is."""

    GAME_CARD = "game_card"  # a game
    REMIND = "remind"  # a game
    UNANSWERED = "unanswered"  # a game
    ALERT = "alert"  # a game
    LIST_ALERT = "list_alert"  # the first game of a list; the detail is the last
    CLAIM_ALERT = "claim_alert"  # a user
    PERIOD_END = "period_end"  # a league
    NEW_LIST = "new_list"  # a league; the detail is the list's position
    LIST_CORRECTED = "list_corrected"  # a league
    LIVE_BOARD = "live_board"  # a league
    DIGEST = "digest"  # a league
    ROLES = "roles"
    TAKE_ROLE = "take_role"  # a role; the detail is a user
    NEW_DAY = "new_day"
    MEETUP = "meetup"  # a challenge, queue or pair of teams
    DELETE_MESSAGE = "delete_message"  # a channel; the detail is the message
    SCRUB = "scrub"
    EXPIRE_DRAFTS = "expire_drafts"  # an hour


class Job(NamedTuple):
    id: int
    club: int
    kind: Chore
    subject: int
    detail: int
    due: int
    attempts: int
    body: Any
