"""The single page of `/data export`, which needs no other file."""

import asyncio
from collections.abc import Sequence

from bot.club.core.actor import Actor
from bot.club.seasons import printing
from bot.club.views import boards, season_state
from bot.club.words import figures
from bot.club.words.wording import describe_game
from bot.formats.page import PageTable, Section, to_page
from bot.formats.values import Cell
from bot.locales import Text, speaking
from bot.model.league import League
from bot.ratings.registry import system_for
from bot.ratings.resets import played, ranks_of
from bot.store import Store

RECENT = 50


async def _section(actor: Actor, store: Store, league: League, names: dict[int, str]) -> Section:
    entries = await boards.ranking(store, league, actor.today)
    ranks, system = ranks_of(entries), system_for(league.rules)
    board: list[list[Cell]] = []
    for player, _, _, state in entries:
        uncertain = system.uncertain(system.idle(state, actor.today.toordinal()))
        games = played(state) if league.resets else state.games
        board.append(
            [
                ranks[player],
                names[player],
                figures.rating(state.rating, league.rules, uncertain),
                games,
                *state[5:8],
            ]
        )
    recent: list[list[Cell]] = [
        [game.day, str(describe_game(game, names))] for game in await store.games.latest(league.id, RECENT)
    ]
    columns = [Text("Rank"), Text("Player"), Text("Rating"), Text("Games"), Text("W"), Text("D"), Text("L")]
    return Section(
        league.name,
        [
            PageTable(Text("Leaderboard"), columns, board, sortable=True),
            PageTable(Text("Recent games"), [Text("Date"), Text("Game")], recent, sortable=False),
        ],
    )


async def page(actor: Actor, store: Store, leagues: Sequence[League]) -> bytes:
    """It is made to be published, so it reads what a visitor of the website reads."""
    store = store.public()
    names = {number: player.name for number, player in (await store.players.all()).items()}
    with speaking(actor.club.language):
        sections = [await _section(actor, store, league, names) for league in leagues]
        for season in await store.seasons.all():
            if season.round and any(season.league == league.id for league in leagues):
                sections.append(
                    await asyncio.to_thread(printing.section, await season_state.load(store, season))
                )
        subtitle = Text("As of {day}. These ratings are the club's own.", day=actor.today)
        title = actor.server_name or str(Text("Ratings"))
        return await asyncio.to_thread(to_page, title, subtitle, sections, actor.club.language)
