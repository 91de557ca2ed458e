"""Importing games from a site. They become a PGN file, and go through the same preview as any other."""

import re
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta

from bot.club.core import heavy
from bot.club.core.actor import Actor
from bot.club.games import duplicate_games
from bot.club.online import accounts
from bot.club.transfer.imports import Import
from bot.club.words.wording import first_few
from bot.formats.pgn import to_pgn
from bot.formats.values import FileGame
from bot.locales import Markup, Text
from bot.model.errors import UserError, excerpt
from bot.model.player import name_key
from bot.model.seconds import DAY
from bot.model.site import Ending, GameFilter, Site, SiteGame, Speed
from bot.sites import address_of, tournament_link, username
from bot.store.threads import aside

_ACCOUNTS = re.compile(r"(lichess|chesscom|chess\.com):(.*)", re.I | re.S)


@dataclass(frozen=True, slots=True)
class Wanted:
    games: GameFilter = field(default_factory=GameFilter)
    since: date | None = None
    until: date | None = None


def is_source(text: str) -> bool:
    return bool(_ACCOUNTS.fullmatch(text.strip())) or tournament_link(text) is not None


def parse_speeds(text: str) -> tuple[Speed, ...]:
    words = [word for word in re.split(r"[,\s]+", text.casefold()) if word and word != "any"]
    if unknown := [word for word in words if word not in list(Speed)]:
        raise UserError(
            "I don't know the speed “{name}”. List some of: {names}.",
            name=excerpt(unknown[0]),
            names=[*Speed, "any"],
        )
    return tuple(dict.fromkeys(map(Speed, words)))


async def _fetch(
    actor: Actor, source: str, first: int, last: int | None, speeds: tuple[Speed, ...]
) -> tuple[Site, str | None, list[SiteGame]]:
    if link := tournament_link(source):
        name, games = await actor.online().tournament(link)
        return Site.LICHESS, name, games
    found = _ACCOUNTS.fullmatch(source.strip())
    if found is None:
        raise UserError(
            "I can't read “{text}”. Write lichess:NAME,NAME or chesscom:NAME,NAME, or give a Lichess tournament's address.",
            text=excerpt(source),
        )
    site = Site(found[1].casefold().replace(".", ""))
    names = [username(site, name) for name in re.split(r"[,\s]+", found[2]) if name]
    if len({name.casefold() for name in names}) < 2:
        raise UserError("Name at least two accounts. I bring in the games among them.")

    async def progress(done: int, total: int) -> None:
        await actor.progress(
            Text("Asking {site}: {done} of {total} …", site=site.label, done=done, total=total)
        )

    # Lichess lists games by their start, and we date them by their end. One by correspondence can take years.
    start = first
    if site is Site.LICHESS:
        start = 0 if not speeds or Speed.CORRESPONDENCE in speeds else max(first - DAY, 0)
    games = await actor.online().games_among(site, names, start, last, progress)
    return site, None, [game for game in games if game.ended >= first]


async def fetch(actor: Actor, source: str, wanted: Wanted, into: Import) -> Import:
    actor.require_organiser()
    first = actor.time_at(wanted.since) if wanted.since else 0
    last = actor.time_at(wanted.until + timedelta(days=1)) if wanted.until else None
    site, event, found = await _fetch(actor, source, first, last, wanted.games.speeds)
    played = [
        game
        for game in found
        if game.white and game.black and game.result and game.ending is not Ending.NEVER_PLAYED
    ]
    fitting = [
        game for game in played if wanted.games.takes(game) and first <= game.ended < (last or game.ended + 1)
    ]
    async with actor.read() as store:
        linked = accounts.players_by_name(await store.accounts.linked(), site)
        names = await store.players.names(account.player for account in linked.values())
        known = await store.players.keys()
    erased = await _erased(actor, {game.ended for game in fitting})

    def side(name: str | None) -> tuple[str]:
        assert name is not None
        if account := linked.get(name.casefold()):
            return (names[account.player],)
        # A player who is linked to another account only shares this one's name.
        return (f"{name} ({site.label})" if known.get(name_key(name)) in names else name,)

    def was_erased(game: SiteGame) -> bool:
        return any(
            (known.get(name_key(*side(name))), game.ended) in erased for name in (game.white, game.black)
        )

    fitting = [game for game in fitting if not was_erased(game)]
    rows = [
        FileGame(
            0,
            datetime.fromtimestamp(g.ended, UTC).date(),
            (side(g.white), side(g.black)),
            g.result,
            True,
            event,
            played_at=g.ended,
            site=g.key,
        )
        for g in sorted(fitting, key=lambda game: game.ended)
        if g.ending is Ending.FINISHED and g.result
    ]
    cheats = tuple(address_of(game.key) for game in fitting if game.ending is Ending.CHEAT)
    if cheats and not rows:
        raise UserError(
            "Only games that were ended for cheating fit, and I leave those out: {addresses}",
            addresses=first_few([Markup(f"<{address}>") for address in cheats]),
        )
    if not rows:
        raise UserError(
            "{site} has no finished game that fits ({count} don't). Check the names and the filters.",
            site=site.label,
            count=len(found),
        )
    data, _ = await aside(to_pgn, rows)
    return replace(
        into, name=event or site.label, file=data, cheats=cheats, filtered=len(found) - len(fitting)
    )


@heavy.when_large
async def _erased(actor: Actor, moments: set[int]) -> set[tuple[int | None, int | None]]:
    """The opponent and the time of each forgotten player's game that ended at one of these moments."""
    async with actor.read() as store:
        return {key for key in await duplicate_games.of_forgotten(store) if key[1] in moments}
