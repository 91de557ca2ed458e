"""Who acts, in which club, and when."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from datetime import time as Clock
from typing import TYPE_CHECKING, Any, NamedTuple

from bot.club.core.analysis_queue import AnalysisQueue
from bot.locales import Text
from bot.model.errors import NotAllowed, UserError, excerpt
from bot.model.game import Game
from bot.model.league import Club
from bot.model.log import Action, LogEntry
from bot.model.player import Person
from bot.store import Database, Store
from bot.store.tables.gaps import Gap

if TYPE_CHECKING:
    from bot.sites import Sites

MAX_REASON = 300
MOST_FOUND = 100
"""Discord answers a search with at most so many members."""

MemberSearch = Callable[[str], Awaitable[list[Person] | None]]
Found = Mapping[str, tuple[Person, ...]]
"""By the key of each name that Discord answered about, the members who may go by it."""


async def _nobody(users: set[int], involved: set[int | None]) -> bool:
    return False


async def _no_members(name: str) -> list[Person]:
    return []


async def _silence(text: Text) -> None:
    pass


def _no_obstacle(channel: int) -> Text | None:
    return None


class Source(NamedTuple):
    """A member's message that mentions the bot."""

    message: int
    written: int
    """When it was first sent, in Unix time."""


class Proof(NamedTuple):
    """What a member sends along with a report or a dispute."""

    picture: bytes = b""
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Actor:
    db: Database
    club: Club
    now: datetime
    person: Person | None = None
    """The member who acts. It is None when the bot itself or the command line does."""
    organiser: bool = False
    manages_server: bool = False
    channel: int | None = None
    message: int | None = None
    """The message whose button was pressed."""
    footer: str | None = None
    """The footer of the message whose button was pressed."""
    mentioned: Mapping[int, Person] = field(default_factory=dict)
    has_colleague: Callable[[set[int], set[int | None]], Awaitable[bool]] = _nobody
    """Whether the server's owner or one of these users is an organiser and not among those involved."""
    progress: Callable[[Text], Awaitable[None]] = _silence
    upload_limit: int = 10 << 20
    sites: "Sites | None" = None
    analyses: AnalysisQueue | None = None
    gaps: Sequence[Gap] = ()
    """The times that the club's data knows nothing of."""
    obstacle_in: Callable[[int], Text | None] = _no_obstacle
    """What keeps the bot from posting in a channel."""
    members_named: MemberSearch = _no_members
    """The server's members whose name begins like this, or None if Discord didn't answer in time."""
    sought: Mapping[str, tuple[Person, ...] | None] | None = None
    """The answers to those searches, inside a function that is `member_names.searching`."""
    bot_name: str = "elobot"
    """What the bot is called in this server, where a member mentions it to report a game."""
    server_name: str = ""
    source: Source | None = None
    """The message that is being read, or whose question is being answered. Everybody sees the answer."""
    corrects: Game | None = None
    """The report that an edit of that message has just taken back, in the open transaction."""
    proof: Proof = field(default_factory=Proof)

    def online(self) -> "Sites":
        assert self.sites is not None
        return self.sites

    def quiet(self) -> "Actor":
        """The same actor without progress messages, since work under the write lock must not wait for Discord."""
        return replace(self, progress=_silence)

    @property
    def user(self) -> int | None:
        return self.person.user if self.person else None

    @property
    def today(self) -> date:
        return self.now.astimezone(self.club.zone).date()

    @property
    def typed_on(self) -> date:
        """The day that “today” means in the actor's words. A message may be edited on a later one."""
        return min(self.today, self.day_at(self.source.written)) if self.source else self.today

    @property
    def time(self) -> int:
        return int(self.now.timestamp())

    def time_at(self, day: date, clock: Clock = Clock.min) -> int:
        """The Unix time at which the club's clocks show this."""
        return int(datetime.combine(day, clock, self.club.zone).timestamp())

    def day_at(self, moment: int) -> date:
        """The club's day at a Unix time."""
        return datetime.fromtimestamp(moment, self.club.zone).date()

    def read(self) -> AbstractAsyncContextManager[Store]:
        return self.db.read(self.club.id)

    def write(self, revises: bool = True) -> AbstractAsyncContextManager[Store]:
        return self.db.write(self.club.id, revises)

    def require_organiser(self) -> None:
        if not self.organiser:
            raise NotAllowed(
                "Only organisers can do this. Ask someone with Manage Server or the club's organiser role."
            )

    def can_post_here(self) -> bool:
        return self.channel is not None and self.obstacle_in(self.channel) is None

    def require_can_post(self, channel: int | None) -> None:
        """Call this before making a channel the home of later posts."""
        if channel is not None and (why := self.obstacle_in(channel)):
            raise UserError(why)

    async def log(self, store: Store, action: Action, reason: str | None = None, **facts: Any) -> None:
        number = await store.next_id("log")
        reason = excerpt(reason, MAX_REASON) if reason else None
        await store.log.add(LogEntry(number, self.time, self.user, action, reason=reason, **facts))


async def enter(
    db: Database, new: Club, person: Person, is_organiser: Callable[[Club], bool], moment: datetime
) -> tuple[Club, list[Gap]]:
    """The club that a member acts in, which is made from `new` on first use, and its gaps.

    A gap that is still open ends at this moment. It is returned as it was before.
    """
    async with db.read(new.id) as store:
        club, gaps = await store.club.get(), await store.club.gaps.all()
        known = club is not None and is_organiser(club) == (person.user in await store.club.organisers())
    if club is not None and known and not any(gap.reaches_past(moment) for gap in gaps):
        return club, gaps
    async with db.write(new.id) as store:
        club = await store.club.get()
        if club is None:
            await store.club.save(club := new)
        await store.club.set_organiser(person, is_organiser(club))
        gaps = await store.club.gaps.all()
        await store.club.gaps.close(moment)
    return club, gaps


async def operator(db: Database, club: int, now: datetime, create: bool = False) -> Actor | None:
    """The bot itself or the command line, which may do everything. None if there is no such club."""
    async with db.read(club) as store:
        found = await store.club.get()
    if found is None and create:
        async with db.write(club) as store:
            await store.club.save(found := await store.club.get() or Club(club))
    return Actor(db, found, now, organiser=True, manages_server=True) if found else None
