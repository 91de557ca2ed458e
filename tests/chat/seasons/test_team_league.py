"""Sixty members play a team league that runs itself, and the outcome equals a calculation of the test's own."""

import random
import re
from collections import Counter, defaultdict
from datetime import timedelta

import pytest

from bot.club.seasons import entry, tables
from bot.model.site import Site
from tests import reference
from tests.fake_sites import FakeSites
from tests.world import DAY, HOUR, buttons, text

POLL = 301
BOARD = """SELECT f.match, w.name, b.name, tw.name, tb.name FROM fixtures f
    LEFT JOIN players w ON w.id = json_extract(f.players, '$[0]')
    LEFT JOIN players b ON b.id = json_extract(f.players, '$[1]')
    JOIN entrants tw ON tw.id = f.first JOIN entrants tb ON tb.id = f.second
    WHERE f.match AND f.round = ? ORDER BY f.id"""


@pytest.fixture
async def fake():
    async with FakeSites() as server:
        yield server


@pytest.fixture
def config_file(config_file, fake):
    config_file.write_text(fake.config)
    return config_file


class League:
    """Plays the season, and keeps its own list of what happened. It asks the bot only who is paired."""

    def __init__(self, club, fake):
        self.club, self.fake, self.dice = club, fake, random.Random(16)
        firsts = ["Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hu", "Ivo", "Jo"]
        names = [f"{first}{last}" for first in firsts for last in "nrstkm"]
        self.starts = {name: float(self.dice.randint(1200, 2200)) for name in names}
        self.members = {name: club.member(name) for name in names}
        self.games, self.matches = [], defaultdict(Counter)

    def boards(self, round):
        return self.club.sql(BOARD, round)

    async def wait(self, seconds):
        """The clock jumps, because polling the site every five minutes of five weeks would take too long."""
        self.club.env.backend.advance_clock(seconds - POLL)
        await self.club.world.wait(POLL)

    async def in_fixtures(self, name, label):
        member = self.members[name]
        return await self.club.press(member, await self.club.run(member, "fixtures"), label)

    async def away(self, name, *rounds):
        menu = await self.in_fixtures(name, "Mark rounds as away")
        await self.club.choose(self.members[name], menu, "Rounds that you are away", *map(str, rounds))

    async def propose(self, name):
        day = (self.club.env.now() + timedelta(days=1)).date().isoformat()
        form = await self.in_fixtures(name, "Propose a time")
        return await self.members[name].submit_modal(form, {"day": [day], "time": "19:00"})

    async def substitute(self):
        """The first whom a call pings takes the seat."""
        (call,) = [one for one in self.club.posts("A substitute for") if "I'll play" in buttons(one)]
        taker = next(member for member in self.members.values() if member.mention in call.content)
        await self.club.press(taker, call, "I'll play")
        return taker.name

    def score(self, board, white_points, black_points):
        match, _, _, white_team, black_team = board
        self.matches[match].update({white_team: white_points, black_team: black_points})

    def played(self, board, points):
        self.score(board, points, 1 - points)
        self.games.append((None, board[1], board[2], points))

    def on_lichess(self, board):
        winner = self.dice.choice(["white", "white", "black", "black", None])
        now = int(self.club.env.now().timestamp())
        self.fake.add_game(Site.LICHESS, f"{board[1]}64", f"{board[2]}64", winner=winner, at=now)
        self.played(board, {"white": 1, None: 0.5, "black": 0}[winner])

    def table(self):
        """Each team's match points, board points, Sonneborn-Berger and Buchholz. No match was forfeited whole."""
        meetings = defaultdict(list)
        for points in self.matches.values():
            one, two = points
            meetings[one].append((two, points[one], points[two]))
            meetings[two].append((one, points[two], points[one]))
        won = {team: sum((us > them) + (us >= them) for _, us, them in met) for team, met in meetings.items()}
        return {
            team: (
                won[team],
                sum(us for _, us, _ in met),
                sum(won[other] * us for other, us, _ in met),
                sum(won[other] for other, _, _ in met),
            )
            for team, met in meetings.items()
        }


async def sign_up(league):
    club = league.club
    await club.organise("league create", name="Classical", preset="chess")
    for name, member in league.members.items():
        league.fake.add_account(Site.LICHESS, f"{name}64")
        await club.organise("player add", member=member, rating=league.starts[name])
        await club.organise("player account", player=name, site="lichess", username=f"{name}64")
        await league.wait(POLL)
    await club.organise("league sites", automatic="fixtures")
    answers = {"name": "Winter", "preset": ["teams"], "boards": "6", "rounds": "5"}
    await club.olga.submit_modal(await club.organise("season create"), answers)
    (card,) = club.posts("Open for entries")
    for member in league.members.values():
        await club.press(member, card, "Join")
    await club.correct("season start")


@pytest.mark.long
async def test_sixty_members_play_a_five_round_team_league_with_one_act_of_the_organiser(club, world, fake):
    league = League(club, fake)
    await sign_up(league)
    (started,) = club.sql("SELECT max(id) FROM log")[0]
    drafted = {name for board in league.boards(1) for name in board[1:3]}
    assert club.sql("SELECT count(*), min(json_array_length(players)) FROM entrants") == [(8, 6)]
    assert len(drafted) == 48
    traveller, absentee = league.boards(1)[0][1], league.boards(1)[-1][1]
    await league.away(traveller, 2, 4)

    for round in range(1, 6):
        assert club.sql("SELECT round FROM seasons") == [(round,)]
        if round == 3:
            # Two no-shows have paused the absentee, so the pool is asked for that seat too.
            assert absentee not in {name for board in league.boards(3) for name in board[1:3]}
            assert "Welcome back" in text(await league.in_fixtures(absentee, "I'm back"))
        if None in {name for board in league.boards(round) for name in board[1:3]}:
            assert await league.substitute() not in drafted
        boards = league.boards(round)
        seated = [name for board in boards for name in board[1:3]]
        assert len(set(seated) - {None}) == 48 and (traveller in seated) == (round not in (2, 4))

        if round <= 2:
            boards.remove(missed := next(board for board in boards if absentee in board))
            (present,) = set(missed[1:3]) - {absentee}
            proposal = await league.propose(present)
            league.score(missed, *((1, 0) if missed[1] == present else (0, 1)))
        if round == 2:
            await club.press(league.members[absentee], proposal, "Accept the time")
        if round == 3:
            league.score(boards.pop(7), 0, 0)
        await league.wait(DAY + 20 * HOUR)
        if round == 2:
            await league.in_fixtures(present, "Claim a forfeit")
        if round == 4:
            _, white, black, _, _ = disputed = boards.pop(10)
            form = await league.in_fixtures(white, "Report")
            await club.dispute(
                league.members[black], await league.members[white].submit_modal(form, {"result": "won"})
            )
            await club.correct("game amend", game=len(club.statuses()), result=f"{white} - {black} draw")
            league.played(disputed, 0.5)
        if round == 3:
            league.on_lichess(boards.pop(0))
            await world.restart(away=3 * HOUR)
        for board in boards:
            league.on_lichess(board)
        await league.wait(2 * POLL)
        await league.wait(2 * DAY)
        (deadline,) = club.sql("SELECT deadline FROM seasons")[0]
        await league.wait(deadline - int(club.env.now().timestamp()) + 60)

    wanted = league.table()
    state = await entry.show(await world.actor(club.guild.id), 1)
    rows = [(state.name(row.entrant), row) for row in tables.all_tables(state)[0].rows]
    assert {name: (row.points, row.tie_breaks[0], *row.tie_breaks[2:]) for name, row in rows} == wanted
    shown = re.findall(r"` (.+) · (\d+) MP · (\d+)(½?) BP", text(await club.run(club.anna, "standings")))
    figures = [(int(match), int(whole) + 0.5 * bool(half)) for _, match, whole, half in shown]
    assert figures == [wanted[name][:2] for name, *_ in shown] == sorted(figures, reverse=True)
    assert len(shown) == 8 and len(league.games) == 5 * 24 - 3
    assert club.ratings() == pytest.approx(reference.elo(league.games, starts=league.starts), abs=1e-9)
    assert club.sql("SELECT action FROM log WHERE id > ? AND actor = ?", started, club.olga.id) == [
        ("amend",)
    ]
    assert club.posts(f"A warning for {absentee}")
