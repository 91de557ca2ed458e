"""Reads what the awards need, and works them out beside the event loop."""

from dataclasses import dataclass
from datetime import date

from bot.club.awards import occasions
from bot.club.awards.jury import Award, Jury, Members
from bot.club.awards.occasions import Occasion, Stretch
from bot.club.core import finals, heavy
from bot.club.core.actor import Actor
from bot.club.views.lists import groups, spans
from bot.model import position
from bot.model.errors import UserError
from bot.model.rules import rules_at
from bot.ratings.awards.rules import first_ratings, games_played
from bot.ratings.awards.tally import tally
from bot.ratings.registry import system_for
from bot.store import Store
from bot.store.threads import aside, compute


@dataclass(frozen=True, slots=True)
class Awards:
    occasion: Occasion
    league: str
    name: str
    running: bool
    games: int
    awards: list[Award]
    of_groups: list[Award]
    """Each has its group's name as its title, and all have the same rule."""
    today: date


async def _groups(actor: Actor, store: Store, stretch: Stretch, starts: dict[int, float]) -> list[Members]:
    """A rule of rating goes by the ratings at the start, or whoever gained most would have left the group."""
    day = position.day_of(stretch.last)
    return [
        (
            group,
            await groups.members(store, group, stretch.league, day, starts)
            if groups.is_public(group, day, actor.today)
            else None,
        )
        for group in await store.groups.all()
    ]


@heavy.when_large
async def of_occasion(actor: Actor, occasion: Occasion) -> Awards:
    actor.require_organiser()
    async with actor.read() as store:
        stretch = await occasions.load(actor, store, occasion)
        league, system = stretch.league, system_for(rules_at(stretch.league.rulebook, stretch.last))
        played = await compute(len(stretch.games), lambda: games_played(stretch.games))
        histories = await spans.histories(store, league, played, stretch.first, stretch.last)
        players = await store.players.all()
        board = await finals.board(store, league, stretch.reset) if stretch.reset else None
        members = await _groups(actor, store, stretch, first_ratings(system, histories, stretch.first))
    barred = {player.id for player in players.values() if player.forgotten or player.suspended}

    def judge() -> Awards:
        counted = tally(
            system, stretch.games, histories, stretch.first, stretch.least_games, barred, stretch.steps
        )
        if not counted.games and not (stretch.season and stretch.season.season.round):
            raise UserError(
                "{league} has no rated game in {name}, so there are no awards. Choose another year or season.",
                league=league.name,
                name=stretch.name,
            )
        jury = Jury(stretch, system, counted, players)
        if stretch.season:
            champion = jury.by_table(stretch.season)
        else:
            champion = jury.by_rating() if board is None else jury.by_final_board(board)
        awards = [champion, jury.improved(), jury.active(), jury.upset(), jury.streak()]
        return Awards(
            occasion,
            league.name,
            stretch.name,
            stretch.running,
            counted.games,
            awards,
            jury.of_groups(members),
            actor.today,
        )

    return await aside(judge)


async def named(
    actor: Actor, league: str | None, year: int | None, season: str | None, ranking: str | None
) -> Awards:
    actor.require_organiser()
    async with actor.read() as store:
        occasion = await occasions.named(actor, store, league, year, season, ranking)
    return await of_occasion(actor, occasion)
