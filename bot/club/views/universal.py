"""The universal leaderboard: one strength per player, fitted to the games of several leagues."""

from datetime import date, timedelta

from bot.club.core.actor import Actor
from bot.locales import Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.league import League
from bot.model.player import name_key
from bot.model.rules import DatedRules, Rules
from bot.ratings.system import Entry
from bot.ratings.universal import fit
from bot.store import Store
from bot.store.threads import aside

ID = 0
NAME = "Universal"


def as_league(actor: Actor) -> League:
    """A stand-in league for the leaderboard's card. It takes no games and is never stored."""
    return League(ID, NAME, (DatedRules(0, Rules()),), actor.today)


async def is_meant(store: Store, name: str | None) -> bool:
    """Whether this name means the universal leaderboard. A real league of that name wins."""
    key = name_key(NAME)
    return name_key(name or "") == key and all(name_key(one.name) != key for one in await store.leagues.all())


async def ranking(store: Store, day: date) -> tuple[list[Entry], Text, int]:
    """Everybody with a rating, best first, which leagues count, and the days that make a player inactive."""
    leagues = await store.leagues.all()
    only_game = leagues if sum(not one.policy.doubles for one in leagues) == 1 else []
    chosen = [one for one in leagues if one.policy.universal_weight] or only_game
    if not chosen:
        raise UserError(
            "No league is part of the universal rating yet. An organiser adds one with `/league settings` "
            "and `universal_weight`."
        )
    first, last = position.day_start(day - timedelta(days=73 * 31)), position.day_end(day)
    pools = [
        (one.policy.universal_weight or 1.0, await store.games.packed_between(one.id, first, last))
        for one in chosen
    ]
    entries = [
        Entry(p, 0, s.rating, s.state._replace(last_day=s.last_day))
        for p, s in (await aside(fit, pools, day)).items()
    ]
    limits = [one.policy.inactive_days for one in chosen]
    names = [one.name for one in chosen]
    source = Text("From the games of {leagues}.", leagues=names)
    if not entries:
        source = Text("Only the last six years of {leagues} count here.", leagues=names)
    return (
        sorted(entries, key=lambda entry: (-entry.state.rating, entry.player)),
        source,
        0 if 0 in limits else max(limits),
    )
