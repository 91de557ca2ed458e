"""One player's figures."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.club.core import league_lists, ledger, lookup, periods
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.views import boards, past_rankings
from bot.club.views.lists import groups
from bot.club.views.past_rankings import Title
from bot.model.choices import Unclear
from bot.model.game import Game
from bot.model.league import League
from bot.model.player import Player
from bot.model.rules import Period, rules_at
from bot.ratings import career
from bot.ratings.registry import system_for
from bot.ratings.system import Entry, State, System
from bot.ratings.systems.elo import linear_performance
from bot.ratings.timeline import period_end
from bot.store import Store
from bot.store.tables.accounts import Account
from bot.store.tables.groups import Group

PERFORMANCE_GAMES = 20


class BestWin(NamedTuple):
    opponent: str
    rating: float
    day: date


@dataclass(frozen=True, slots=True)
class Profile:
    player: Player
    league: League
    others: list[League]
    """The player's other leagues."""
    state: State
    """The state as of today, so its deviation has grown since the last game."""
    history: list[Entry]
    games: list[Game]
    """Those of the running ranking."""
    all_games: list[Game]
    """The rated games of all the league's rankings."""
    titles: list[Title]
    pending: float | None
    rank: int | None
    size: int
    percentile: int | None
    accounts: list[Account]
    partners: list[tuple[str, career.Score]]
    """The most frequent first."""
    groups: list[Group]
    """An age group among them tells something of the player's age."""
    best_win: BestWin | None
    performance: tuple[float, int] | None
    """The linear performance rating, and over how many games."""

    @property
    def since_reset(self) -> list[Entry]:
        """The history of the running ranking, from the reset's own entry on."""
        reset = self.league.last_reset()
        return [entry for entry in self.history if reset is None or entry.position >= reset.position]

    @property
    def peak(self) -> float:
        """The peak of the running ranking. The state has that of the whole career."""
        if not self.league.resets or len(self.since_reset) == len(self.history):
            return self.state.peak
        return max(entry.state.rating for entry in self.since_reset)


async def states_of(store: Store, league: League, players: Iterable[int]) -> tuple[System, dict[int, State]]:
    """The league's system and the players' official states. Whoever has none gets a newcomer's."""
    players = list(players)
    system = system_for(league.rules, await ledger.ages_of(store, Edit(league)))
    entries = await store.ratings.before(league.id, players)
    return system, {
        player: entries[player].state if player in entries else system.start() for player in players
    }


async def league_to_show(actor: Actor, store: Store, name: str | None, *wanted: Collection[int]) -> League:
    """The league that was named. Otherwise it is the default one, if that has anything to show.

    `wanted` holds the leagues that do, best first. The earliest league among them replaces the default.
    """
    used = next((leagues for leagues in wanted if leagues), ())
    if name or not used:
        return await lookup.league(actor, store, name)
    with suppress(Unclear):
        if (default := await lookup.league(actor, store, None)).id in used:
            return default
    leagues = [league for league in await store.leagues.all() if league.id in used]
    return min(leagues, key=lambda league: (league.archived, league.id))


async def rated_in(store: Store, player: int) -> set[int]:
    """The leagues in which the player has a rating, from games or from an organiser."""
    return {one.id for one in await store.leagues.all() if await store.ratings.before(one.id, [player])}


async def profile(actor: Actor, player: str | int | None, league: str | int | None = None) -> Profile:
    async with actor.read() as store:
        found = await (
            lookup.player_by_id(store, player)
            if isinstance(player, int)
            else lookup.player(actor, store, player, former=True)
        )
        played = [game for game in await store.games.of_player(found.id) if game.rated]
        active, rated = {game.league for game in played}, await rated_in(store, found.id)
        chosen = await (
            lookup.league_by_id(store, league)
            if isinstance(league, int)
            else league_to_show(actor, store, league, active, rated)
        )
        used = (active | rated) - {chosen.id}
        others = [one for one in await store.leagues.all() if one.id in used]
        games = await _of_running_ranking(store, chosen, played)
        system, states = await states_of(store, chosen, [found.id])
        state, listing = states[found.id], boards.listing(chosen, actor.today)
        rank = (await store.ratings.ranks(listing, [found.id])).get(found.id)
        pending = (await periods.pending(store, chosen)).get(found.id)
        return Profile(
            found,
            chosen,
            others,
            system.idle(state, actor.today.toordinal()),
            await store.ratings.history_of(chosen.id, found.id),
            games,
            [game for game in played if game.league == chosen.id],
            await past_rankings.titles_of(store, chosen, found.id),
            pending.state.rating if pending else None,
            rank,
            await store.ratings.size(listing),
            await boards.percentile(store, chosen, actor.today, state.rating) if rank else None,
            [account for account in await store.accounts.of_player(found.id) if account.code is None],
            await _partners(store, chosen, found.id, played),
            await groups.of_player(store, chosen, found.id, actor.today),
            *await _against(store, chosen, system, found.id, games),
        )


async def _of_running_ranking(store: Store, league: League, played: list[Game]) -> list[Game]:
    """A game belongs to the ranking in which its period is rated."""
    games, reset = [game for game in played if game.league == league.id], league.last_reset()
    if reset is None:
        return games
    later = await store.games.packed_between(league.id, reset.position) if ledger.uses_events(league) else []
    events = {game.event for game in later if game.rated and game.event is not None}

    def is_rated_later(game: Game) -> bool:
        period = rules_at(league.rulebook, game.position).period
        if period.by_calendar:
            return period_end(league.rulebook, game.position) > reset.position
        return game.position > reset.position or (period is Period.EVENT and game.event in events)

    return [game for game in games if is_rated_later(game)]


async def _against(
    store: Store, league: League, system: System, player: int, games: list[Game]
) -> tuple[BestWin | None, tuple[float, int] | None]:
    """The figures that need each opponent's rating at the time."""
    duels = [(game, other) for game in games if (other := career.opponent(game, player))]
    found = await store.ratings.taken_into(league.id, [(other, game.position) for game, other in duels])
    ratings = [system.start().rating if rating is None else rating for rating in found]
    results = career.outcomes([game for game, _ in duels], player)
    rows = [row for row in zip(ratings, results, duels, strict=True) if row[0] or not system.unrated]
    best = None
    if wins := [row for row in rows if row[1] == career.WIN]:
        rating, _, (game, other) = max(wins, key=lambda row: row[0])
        best = BestWin((await store.players.names([other]))[other], rating, game.day)
    last = rows[-PERFORMANCE_GAMES:]
    if not last or system.decimals:
        return best, None
    return best, (linear_performance([row[0] for row in last], sum(row[1] for row in last)), len(last))


async def _partners(
    store: Store, league: League, player: int, games: list[Game]
) -> list[tuple[str, career.Score]]:
    """A singles profile shows the partners too, from the doubles list."""
    doubles = (await league_lists.of(store, league)).doubles
    scores = career.with_partners(await _of_running_ranking(store, doubles, games), player)
    names = await store.players.names(scores)
    return [(names[partner], score) for partner, score in scores.items()]
