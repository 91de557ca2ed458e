"""Which system would have forecast a league's games best."""

from datetime import date
from typing import NamedTuple

from bot.club.core import drafts, heavy, lookup, previews
from bot.club.core.actor import Actor
from bot.club.leagues.leagues import Settings
from bot.locales import Layout, Text
from bot.model.errors import UserError
from bot.model.league import League
from bot.model.rules import Rulebook
from bot.ratings.compare import Bin, Comparison, Row, compare

_running: set[int] = set()
"""The clubs whose comparison runs or waits for a worker."""


class KeptRow(NamedTuple):
    """A row as it is stored, with its words in the language of the organiser who asked."""

    name: str
    log_loss: float
    brier: float
    rulebook: Rulebook | None
    settings: str
    calibration: tuple[Bin, ...]

    @classmethod
    def of(cls, row: Row) -> "KeptRow":
        words = str(row.settings or "")
        return cls(row.name, row.log_loss, row.brier, row.rulebook, words, tuple(row.calibration))

    @property
    def row(self) -> Row:
        words = Layout("{words}", words=self.settings) if self.settings else None
        return Row(self.name, self.log_loss, self.brier, self.rulebook, words, self.calibration)


class Table(drafts.Draft, name="comparison"):
    """A comparison's figures, which took minutes to find. They name no player, so they can stay long."""

    lifetime = 365 * 24 * 3600

    league: int
    day: date
    scored: int
    rows: tuple[KeptRow, ...]
    current: str
    """The name of the row that had the league's rules."""
    best: str | None
    left_out: tuple[str, ...]


class Compared(NamedTuple):
    league: League
    comparison: Comparison
    table: int
    """The draft that keeps the figures."""
    switch: int | None
    """The draft of the change that is recommended."""


async def compare_systems(actor: Actor, name: str | None) -> Compared:
    actor.require_organiser()
    if actor.club.id in _running:
        raise UserError("A comparison is running already. Try again in a minute.")
    _running.add(actor.club.id)
    try:
        async with actor.read() as store:
            chosen = await lookup.league(actor, store, name)
        league, found = await _compare(actor, chosen.id)
    finally:
        _running.discard(actor.club.id)
    table = await _keep(actor, league, found)
    if found.best is None or found.best.rulebook is None:
        return Compared(league, found, table, None)
    best = found.best.rulebook
    switch = Settings(league.id, league.name, best[-1].rules, league.policy, rulebook=best, given=())
    return Compared(league, found, table, await previews.shelve(actor, switch))


@heavy.study
async def _compare(actor: Actor, number: int) -> tuple[League, Comparison]:
    async with actor.read() as store:
        league = await lookup.league_by_id(store, number)
        games, adjustments = await store.games.packed_between(number), await store.games.adjustments(number)
        events, born = await store.leagues.events(number), await store.players.birth_years()
    await actor.progress(Text("Replaying the games under each system …"))
    return league, compare(games, adjustments, born, league.rulebook, events, league.resets, league.policy)


async def _keep(actor: Actor, league: League, found: Comparison) -> int:
    rows, left_out = tuple(map(KeptRow.of, found.rows)), tuple(map(str, found.left_out))
    best = found.best.name if found.best else None
    table = Table(league.id, actor.today, found.scored, rows, found.current.name, best, left_out)
    async with actor.write() as store:
        return await drafts.keep(actor, store, [table])


async def kept_table(actor: Actor, draft: int) -> tuple[League, Table]:
    actor.require_organiser()
    async with actor.read() as store:
        table = (await drafts.fetch(actor, store, draft, Table)).draft
        return await lookup.league_by_id(store, table.league), table
