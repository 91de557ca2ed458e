"""Who changed what, when and why."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Action(StrEnum):
    REPORT = "report"
    CONFIRM = "confirm"
    REOPEN = "reopen"
    WITHDRAW = "withdraw"
    DISPUTE = "dispute"
    UPHOLD = "uphold"
    AMEND = "amend"
    VOID = "void"
    RESTORE = "restore"
    ADD_PLAYER = "add_player"
    RENAME = "rename"
    ADJUST = "adjust"
    SUSPEND = "suspend"
    RETIRE = "retire"
    CREATE_LEAGUE = "create_league"
    SETTINGS = "settings"
    ARCHIVE = "archive"
    RESET = "reset"
    SETUP = "setup"
    OPEN_EVENT = "open_event"
    CLOSE_EVENT = "close_event"
    IMPORT = "import"
    UNDO_IMPORT = "undo_import"
    BIRTH_YEAR = "birth_year"
    GROUP = "group"
    ROLES = "roles"
    FORGET = "forget"
    SEASON = "season"
    LADDER = "ladder"
    ENTER = "enter"
    LEAVE = "leave"
    ROUND = "round"
    FORFEIT = "forfeit"
    REQUEST = "request"
    BRACKET = "bracket"
    ACCOUNT = "account"
    ALIAS = "alias"
    LINK = "link"
    MERGE = "merge"
    UNMERGE = "unmerge"
    NO_BOOSTING = "no_boosting"
    WATCH_AGAIN = "watch_again"
    WEBSITE = "website"


@dataclass(frozen=True, slots=True)
class LogEntry:
    id: int
    at: int
    actor: int | None
    """A Discord user, or None for the bot itself and the command line."""
    action: Action
    game: int | None = None
    player: int | None = None
    league: int | None = None
    before: Any = None
    after: Any = None
    reason: str | None = None
