"""What a public card can be about. Whenever a subject's stored state changes, its cards are drawn again."""

from dataclasses import fields
from enum import StrEnum
from typing import ClassVar

from bot.model.stored import jobs
from bot.model.stored.base import Stored
from bot.model.stored.job import Work


class Topic(StrEnum):
    """The rows that a card is drawn from. The triggers of the schema know these names."""

    GAME = "game"
    """A game and its report, by the game's number."""
    LIST = "list"
    """The games of a member's list, by the number of the first."""
    MEETUP = "meetup"
    CLAIM = "claim"
    """A member's claim to a name, by their Discord id."""
    DOUBT = "doubt"
    RANKING = "ranking"
    """The final boards of a league, by the league's id."""
    BOOSTING = "boosting"
    SEASON = "season"
    """A season with its entrants, fixtures, games and requests, by the season's id."""


class Subject(Stored):
    """Its first field is the key inside its topic."""

    topic: ClassVar[Topic]
    single: ClassVar[bool] = False
    """A newer card of it replaces the older one, which is deleted."""

    @property
    def key(self) -> int:
        return int(getattr(self, fields(self)[0].name))

    @property
    def fallback(self) -> Work | None:
        """The job that posts the card if the reply fails to. It is cancelled once a card is shown."""
        return None


class GameCard(Subject, name="game"):
    game: int
    topic = Topic.GAME

    @property
    def fallback(self) -> Work:
        return jobs.RedrawGame(self.game, jobs.Redraw.IN_CASE)


class GameAlert(Subject, name="game_alert"):
    """It calls the organisers to a game whose own card is in the same channel."""

    game: int
    topic = Topic.GAME


class MembersList(Subject, name="list"):
    first: int
    last: int
    topic = Topic.LIST


class MeetupCard(Subject, name="meetup"):
    meetup: int
    topic = Topic.MEETUP
    single = True

    @property
    def fallback(self) -> Work:
        return jobs.PostMeetup(self.meetup)


class ClaimCard(Subject, name="claim"):
    user: int
    player: int
    topic = Topic.CLAIM


class WhoCard(Subject, name="who"):
    """It asks a member whether they are the player whose name they have."""

    user: int
    topic = Topic.CLAIM


class LinkAlert(Subject, name="link_alert"):
    """It tells the organisers of that."""

    user: int
    topic = Topic.CLAIM


class DoubtCard(Subject, name="doubt"):
    doubt: int
    topic = Topic.DOUBT


class BoostingCard(Subject, name="boosting"):
    alert: int
    named: bool
    """It stands where only organisers read it. Anywhere else it names nobody."""
    topic = Topic.BOOSTING


class FinalBoard(Subject, name="final_board"):
    league: int
    reset: int
    topic = Topic.RANKING
