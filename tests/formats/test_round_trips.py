"""An export that is imported again gives the same games and the same ratings."""

from datetime import date

import pytest

from bot.formats.pgn import to_pgn
from bot.formats.reading import read
from bot.formats.tables import games_sheet, to_csv
from bot.formats.values import FileGame, ReadOptions
from bot.model.result import LOSS, WIN
from tests.formats.test_table_export import any_games
from tests.world import Server

DAY = date(2026, 3, 1)
GAMES = """date,white,black,result,round,event,neutral,weight
2026-03-01,Anna,Ben,2.5-1.5,2,Live Chess,no,
2026-03-01,Ben,Cem,0-4,1,Live Chess,yes,2.5
2026-03-02,Cem,Anna,1-0,,,no,0.25
"""
ONLINE = """[Site "https://lichess.org/AbCd1234"]
[Date "2026.03.07"]
[White "Anna"]
[Black "Cem"]
[Result "1-0"]
"""
STORED = (
    "SELECT position >> 26, result, first_moves, weight, round, event, site FROM games g"
    " JOIN origins o ON o.club = g.club AND game = number WHERE g.club = ? ORDER BY position"
)


@pytest.mark.parametrize("format", ["pgn", "csv", "xlsx"])
async def test_another_club_gets_the_same_games_and_ratings(club, world, format):
    other = Server(world, "Other")
    await world.env.settle()
    for server in (club, other):
        await server.organise("league create", name="Matches")
        await server.correct("league settings", split_matches=True)
    await club.load(GAMES)
    await club.load(ONLINE, "online.pgn")
    await other.load(await club.export(format), f"games.{format}")
    assert other.ratings() == club.ratings() and len(club.statuses()) == 4
    assert other.sql(STORED, other.guild.id) == club.sql(STORED, club.guild.id)


async def test_games_of_a_club_file_keep_their_site(club):
    await club.load(ONLINE, "online.pgn")
    assert [game.site for game in read(await club.export("json"), ReadOptions()).games] == [
        "lichess:AbCd1234"
    ]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_any_duel_reads_back_from_pgn(seed):
    # PGN itself takes a dash for an event or a round that isn't known.
    games = [game for game in any_games(seed, 400) if "-" not in (game.event, game.round)]
    duels = [game._replace(line=0) for game in games if [len(side) for side in game.sides] == [1, 1]]
    reading = read(to_pgn(duels)[0], ReadOptions())
    assert not reading.problems and len(duels) > 40
    assert [game._replace(line=0) for game in reading.games] == duels


@pytest.mark.parametrize("tag", ['ElobotScore "3"', 'ElobotScore "a:1"', 'ElobotShootout "1-0"'])
def test_own_tag_that_does_not_fit_is_named(tag):
    (problem,) = read(f'{ONLINE}[Elobot "1"]\n[{tag}]\n'.encode(), ReadOptions()).problems
    assert tag.split()[0] in str(problem.cause)


def test_exported_return_games_are_not_taken_for_one_game_listed_twice():
    games = [
        FileGame(2, DAY, (("Anna",), ("Ben",)), WIN),
        FileGame(3, DAY, (("Ben",), ("Anna",)), LOSS),
        FileGame(4, DAY, (("Cem",), ("Ben",)), WIN),
        FileGame(5, DAY, (("Ben",), ("Cem",)), LOSS),
    ]
    assert read(to_csv(games_sheet(games)), ReadOptions()).games == games
