"""How often one person may ping, post, or make the bot work hard.

The counts are in memory, so that looking something up writes nothing. A restart forgets them. What
stays open, such as reports and disputes, is limited from the record in `club/games/limits.py`.
"""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from bot.chat.cards.forms import Form
from bot.chat.cards.layout import Card, Show
from bot.club.core.actor import Actor
from bot.locales import Joined, Moment, Text
from bot.model.errors import NotAllowed, UserError
from bot.store import Database

SWEEP_SECONDS = 3600


@dataclass(frozen=True, eq=False)
class RateLimit:
    most: int
    minutes: int
    what: Text
    costly: bool = False
    """The limit protects the machine that all clubs share, so it counts organisers and failed tries too."""


PUBLIC = RateLimit(10, 10, Text("Look-ups shown to everybody"))
CALLS = RateLimit(40, 60, Text("Challenges, queues and teams"))
TIMES = RateLimit(15, 60, Text("Proposed times"))
LINE_UPS = RateLimit(30, 60, Text("Changes of a line-up"))
# Each one pings the organisers, and one that was taken back can be made again.
REQUESTS = RateLimit(15, 60, Text("Requests to the organisers"))
# Each one may ping an opponent and the substitutes.
SEATS = RateLimit(20, 60, Text("Changes to when you can play"))
# Each one rewrites the database file, and drops the member's open claim and challenges.
FORGETTING = RateLimit(5, 24 * 60, Text("Requests to be forgotten"))
# Each one is kept as a draft for a day.
QUESTIONS = RateLimit(60, 10, Text("Commands that needed a choice"))
# Everybody sees what the bot answers to a message. Past these limits, it says nothing.
HINTS = RateLimit(3, 10, Text("Hints"), costly=True)
REFUSALS = RateLimit(10, 10, Text("Refusals"), costly=True)
ASKED_IN_PUBLIC = RateLimit(30, 10, Text("Messages that needed a question"))
HEAVY = RateLimit(60, 10, Text("Charts, tables and files"), costly=True)
SCREENSHOTS = RateLimit(60, 60, Text("Screenshots"), costly=True)
SITES = RateLimit(60, 10, Text("Requests to Lichess and Chess.com"), costly=True)
ANALYSES = RateLimit(10, 60, Text("Analyses of games"), costly=True)

LOOKS = {
    *("/leaderboard", "/history", "/profile", "/versus", "/standings"),
    *("/calc game", "/calc event", "/calc curve"),
}
"""These change nothing, so past the limit their answer is private instead of refused."""

RATE_LIMITS = {
    **dict.fromkeys(["/challenge", "/queue", "queue_join", "/teams"], CALLS),
    **dict.fromkeys(["propose_form", "choose_zone"], TIMES),
    "choose_seat": LINE_UPS,
    "target": CALLS,
    **dict.fromkeys(["ask_postpone", "ask_forfeit", "ask_bye"], REQUESTS),
    **dict.fromkeys(["choose_absences", "take_seat"], SEATS),
    "/me forget": FORGETTING,
    **dict.fromkeys(["/me link", "prove", "/player account", "/strength"], SITES),
    **dict.fromkeys(["/profile", "Rating profile", "profile", "/versus"], HEAVY),
    **dict.fromkeys(["/calc game", "/calc event", "/calc curve", "calc-g", "calc-e", "calc-c"], HEAVY),
    **dict.fromkeys(["/standings", "table", "table_details", "division", "crosstable"], HEAVY),
    **dict.fromkeys(["calc-f", "calc-r", "analysed_game"], HEAVY),
    **dict.fromkeys(["board_filter", "filtered_board"], HEAVY),
    **dict.fromkeys(["print_list", "/league awards", "post_awards"], HEAVY),
    **dict.fromkeys(["/league compare", "/league health", "/data import"], HEAVY),
    **dict.fromkeys(["/me export", "/data export", "/season export"], HEAVY),
}
"""By the name of a command, a menu entry or an action."""


@dataclass
class _Tally:
    uses: dict[tuple[int, int | None, RateLimit], deque[int]] = field(default_factory=dict)
    """For each club, user and limit, when its uses stop counting."""
    swept: int = 0


_TALLIES: WeakKeyDictionary[Database, _Tally] = WeakKeyDictionary()


def _uses(actor: Actor, limit: RateLimit) -> deque[int]:
    tally, now = _TALLIES.setdefault(actor.db, _Tally()), actor.time
    if now >= tally.swept + SWEEP_SECONDS:
        tally.uses = {key: ends for key, ends in tally.uses.items() if ends and ends[-1] > now}
        tally.swept = now
    ends = tally.uses.setdefault((actor.club.id, actor.user, limit), deque())
    while ends and ends[0] <= now:
        ends.popleft()
    return ends


def _count_use(actor: Actor, limit: RateLimit) -> Text | None:
    """Count one use. If the limit is reached, return the refusal instead."""
    if actor.organiser and not limit.costly:
        return None
    ends = _uses(actor, limit)
    if len(ends) < limit.most:
        ends.append(actor.time + 60 * limit.minutes)
        return None
    return Text(
        "{what}: you have reached the limit of {limit} in {minutes} minutes. Try again {when}.",
        what=limit.what,
        limit=limit.most,
        minutes=limit.minutes,
        when=Moment(ends[0], "R"),
    )


def take(actor: Actor, limit: RateLimit) -> None:
    if refusal := _count_use(actor, limit):
        raise UserError(refusal)


def allows(actor: Actor, limit: RateLimit) -> bool:
    """Count one use, if the limit leaves room for it."""
    return _count_use(actor, limit) is None


async def within(actor: Actor, name: str, run: Callable[[Actor], Awaitable[Card | Form]]) -> Card | Form:
    """Run a handler within its limit. The use is counted first, so that many at once can't slip through."""
    if limit := RATE_LIMITS.get(name):
        take(actor, limit)
    try:
        answer = await run(actor)
    except UserError as error:
        if limit and (isinstance(error, NotAllowed) or not limit.costly) and (ends := _uses(actor, limit)):
            ends.pop()
        raise
    if name not in LOOKS or isinstance(answer, Form) or answer.show is not Show.PUBLIC:
        return answer
    if why := _count_use(actor, PUBLIC):
        return replace(answer, show=Show.PRIVATE, call=Joined(" ", Text("Only you see this."), why))
    return answer
