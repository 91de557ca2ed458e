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
    ROLES = "roles"  # with the detail 1, those who should have a role are checked too
    TAKE_ROLE = "take_role"  # a role; the detail is a user
    NEW_DAY = "new_day"
    MEETUP = "meetup"  # a challenge, queue or pair of teams
    DELETE_MESSAGE = "delete_message"  # a channel; the detail is the message
    SIGN_UP = "sign_up"  # a season
    SEASON = "season"  # a season
    PAIRINGS = "pairings"  # a season; the body lists fixtures
    DEADLINE_NEAR = "deadline_near"  # a season; the detail is the deadline
    DEADLINE_PASSED = "deadline_passed"  # a season; the detail is the deadline
    GAME_TIME = "game_time"  # a fixture
    BRACKET = "bracket"  # a fixture
    REQUEST = "request"  # a request
    VERDICT = "verdict"  # a season; the detail is a request
    LIVE_TABLE = "live_table"  # a season
    PODIUM = "podium"  # a season
    POLL = "poll"  # with the subject 1, it only looks for the running games of new accounts
    SITE_RATINGS = "site_ratings"  # a player
    DOUBT = "doubt"  # a doubt
    SCRUB = "scrub"  # a placeholder, for the second scrub a day after forgetting
    PLAYER_LEFT = "player_left"  # a placeholder
    DROP_TRACE = "drop_trace"  # a placeholder
    CHANNEL_ALERT = "channel_alert"  # a channel that the bot can't post in, or 0 if it has none
    UNREADABLE = "unreadable"  # never stored: it stands for a row that this version can't read
    EXPIRE_DRAFTS = "expire_drafts"  # an hour


SLOW = (Chore.POLL, Chore.SITE_RATINGS)
"""These wait for other sites, so they have a lane of their own."""
ERASING = (Chore.SCRUB, Chore.EXPIRE_DRAFTS, Chore.DROP_TRACE)
"""These keep a promise of privacy, so they run even after the bot was removed from the server."""


class Job(NamedTuple):
    id: int
    club: int
    kind: Chore
    subject: int
    detail: int
    due: int
    attempts: int
    body: Any

    @property
    def lane(self) -> int:
        """Jobs of one lane run one after another."""
        return -self.club if self.kind in SLOW else self.club
