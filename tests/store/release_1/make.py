"""Writes `database.sql` and `discord.json` by using the first release, commit 2e99bcf.

Run it from a checkout of that commit, with a copy of this folder in it:
`pytest tests/store/release_1/make.py`. Then copy the two files back.

Each server below leaves some cards, forms and jobs for `tests/store/test_upgrade.py` to finish.
Its function stops at each `yield` until all the others have got as far. The stages are:

1. Two days earlier.
2. The last day.
3. Discord refuses the bot's posts, so the jobs that other jobs cause stay waiting.
4. The worker has stopped, so every job stays waiting.
"""

import json
import re
import sqlite3
from contextlib import closing
from itertools import permutations
from pathlib import Path

from bot.chat.routing import ACTIONS
from bot.club.previews import Correction

from bot.config import load
from bot.model.site import Site
from bot.model.stored.job import Chore
from tests.fake_sites import FakeSites
from tests.world import DAY, HOUR, Server, message_of, text

HEADER = "date,white,black,result\n"
MESSAGE_FIELDS = ("id", "timestamp", "flags", "embeds", "components")


class Scene(Server):
    def __init__(self, world, name, sites):
        super().__init__(world, name)
        self.sites, self.cards, self.forms = sites, {}, {}
        self.eva, self.finn = self.member("Eva"), self.member("Finn")
        self.gold = self.guild.create_role("Gold")

    def keep(self, name, shown):
        """Leave a card for the test, under this name."""
        self.cards[name] = message_of(shown).id
        return shown

    def keep_post(self, name, containing):
        return self.keep(name, self.posts(containing)[-1])

    def keep_form(self, name, shown):
        """Leave a form that somebody is still filling in."""
        assert shown.modal, text(shown)
        opened = shown._interaction
        self.forms[name] = {"user": opened.user_id, "message": opened.source_message_id, "modal": shown.modal}

    async def preview(self, name, command, /, **options):
        return self.keep(name, await self.organise(command, **options))

    async def paste(self, member, lines, **options):
        return await member.submit_modal(await self.run(member, "record", **options), {"games": lines})

    async def season(self, name, players, start=True, **options):
        await self.organise("season create", name=name, **options)
        await self.organise("season enter", season=name, players=players, new=True)
        if start:
            await self.correct("season start", season=name)

    async def add(self, *members):
        for index, member in enumerate(members):
            await self.organise("player add", member=member, rating=2000.0 - 10 * index)

    async def fixture_button(self, member, label):
        return await self.press(member, await self.run(member, "fixtures"), label)

    async def win_fixture(self, winner, loser):
        shown = await winner.submit_modal(await self.fixture_button(winner, "Report"), {"result": "won"})
        await self.press(loser, shown, "Confirm")

    def in_discord(self, database):
        """The server's ids, and the messages that the test or the database refers to."""
        backend = self.env.backend
        wanted = {*self.cards.values(), *(form["message"] for form in self.forms.values())}
        people = [self.owner, self.olga, self.anna, self.ben, self.cem, self.dora, self.eva, self.finn]
        return {
            "guild": self.guild.id,
            "channel": self.channel.id,
            "roles": {"Staff": self.staff.id, "Gold": self.gold.id},
            "members": {
                one.name: {"id": one.id, "roles": backend.guilds[self.guild.id].members[one.id].role_ids}
                for one in people
            },
            "cards": self.cards,
            "forms": self.forms,
            "messages": [
                {field: getattr(message, field) for field in MESSAGE_FIELDS}
                | {"user": (message.interaction_metadata or {}).get("user", {}).get("id")}
                for message in backend.messages[self.channel.id].values()
                if message.id in wanted or str(message.id) in database
            ],
        }


async def reports(club):
    anna, ben, cem, dora, eva, finn = club.anna, club.ben, club.cem, club.dora, club.eva, club.finn
    yield
    club.keep("pending", await club.report(anna, ben))
    club.keep("mistaken", await club.report(cem, dora))
    club.keep_form(
        "dispute", await club.press(finn, club.keep("wrong", await club.report(eva, finn)), "Dispute")
    )
    club.keep("to void", await club.dispute(ben, await club.report(finn, ben)))
    club.keep("disputed", await club.dispute(cem, await club.report(anna, cem)))
    disputed = club.keep("to amend", await club.dispute(dora, await club.report(ben, dora)))
    club.keep_form("amend", await club.press(club.olga, disputed, "Amend"))
    club.keep("unanswered", await club.report(dora, eva))
    club.keep("question", await club.organise("record", games="Xia beat Finn"))
    club.keep("unwanted question", await club.organise("record", games="Yuri beat Finn"))
    yield
    yield
    await club.dispute(finn, await club.report(cem, finn))


async def lists(club):
    await club.add(club.anna, club.ben, club.cem, club.dora, club.eva, club.finn)
    yield
    names = ["Anna", "Ben", "Cem", "Dora", "Eva", "Finn"]
    lines = [f"{a} - {b} 1-0" for a, b in permutations(names, 2) if a < b]
    for member, day, games in ((club.anna, "yesterday", lines[:14]), (club.ben, "today", lines[:3])):
        await club.press(member, await club.paste(member, "\n".join(games), date=day), "Apply")
    club.keep_post("alert", "A list of 3 games")
    await club.preview("pending", "game pending")
    club.keep_form("record", await club.organise("record"))
    night = club.keep("to edit", await club.paste(club.olga, "Cem - Dora 0-1"))
    club.keep_form("edit", await club.press(club.olga, night, "Edit"))
    yield
    yield
    await club.press(club.cem, await club.paste(club.cem, "Dora - Eva 0-1\nEva - Finn 0-1"), "Apply")


async def previews(club):
    """No two previews share a player, so applying one doesn't change what another showed."""
    pairs = ["Void", "Restore", "Amend", "Adjust", "Merge", "Unmerge", "Link", "Forget"]
    await club.load(HEADER + "".join(f"2026-01-05,{name} A,{name} B,1-0\n" for name in pairs))
    await club.correct("game void", game=2)
    await club.organise("player add", name="Double")
    await club.correct("player merge", player="Unmerge A", into="Double")
    await club.load(HEADER + "2026-01-06,Undo A,Undo B,1-0\n")
    yield
    await club.preview("Void", "game void", game=1, reason="Never played")
    await club.preview("Restore", "game restore", game=2)
    await club.preview("Amend", "game amend", game=3, result="Amend B beat Amend A 3-1")
    await club.preview("Adjust", "player rating", player="Adjust A", points=7.0, date="yesterday")
    await club.preview("SetBirthYear", "player born", player="Adjust B", year=1990)
    await club.organise("player add", name="Stays")
    await club.preview("MergePlayers", "player merge", player="Merge A", into="Stays")
    await club.preview("Unmerge", "player merge", player="Unmerge A", undo=True)
    await club.preview("Link", "player link", player="Link A", member=club.anna)
    await club.preview("Forget", "player forget", player="Forget A")
    await club.preview("UndoImport", "data undo")
    await club.organise("player add", member=club.ben)
    await club.organise("player add", member=club.cem)
    club.keep("ClubNight", await club.paste(club.olga, f"<@{club.ben.id}> - Cem 1-0"))
    for member, name in ((club.dora, "Void A"), (club.eva, "Void B")):
        await club.run(member, "me claim", name=name)
        club.keep_post(f"claim of {member.name}", f"they are {name}")
    yield
    yield
    await club.run(club.finn, "me claim", name="Link B")


async def imports(club):
    await club.organise("player add", name="Benjamin Otto", rating=1500.0)
    yield
    club.keep("Import", await club.upload(HEADER + "2026-01-05,Xia,Yuri,1-0\n"))
    club.keep("ambiguous", await club.upload(HEADER + "01/02/2026,Kai,Lea,1-0\n"))
    undated = club.keep("undated", await club.upload("white,black,result\nMia,Noah,1-0\n"))
    club.keep_form("date", await club.press(club.olga, undated, "Set the date"))
    columns = club.keep("columns", await club.upload(HEADER[:-1] + ",extra\n2026-01-05,Pia,Rui,1-0,Cup\n"))
    club.keep_form("column", await club.choose(club.olga, columns, "Read a column", "5"))
    club.keep("near name", await club.upload(HEADER + "2026-01-05,Benjamin Ott,Sam,1-0\n"))


async def moving(club):
    old = Server(club.world, "Old")
    await old.load(HEADER + "2026-01-05,Xia,Yuri,1-0\n")
    yield
    club.keep("MoveIn", await club.upload(await old.export("json"), "club.json"))


async def time_zone(club):
    """In Auckland the first game was on the second one's day, so both are rated together."""
    await club.organise("league create", name="Daily", period="day")
    await club.play(club.anna, club.ben)
    yield
    await club.organise("record", games="Anna beat Ben 2-0", date="yesterday")
    await club.preview("Setup", "league setup", time_zone="Pacific/Auckland")


async def leagues(club):
    for name, period in (("Blitz", "game"), ("Cups", "event"), ("Daily", "day")):
        await club.organise("league create", name=name, period=period)
    await club.organise("league settings", league="Blitz", digest=True)
    await club.play(club.anna, club.ben, league="Daily")
    await club.play(club.cem, club.dora, league="Blitz")
    await club.run(
        club.guild.add_member(club.owner), "league roles", role=club.gold, rating=1510.0, league="Blitz"
    )
    await club.organise("league board", league="Blitz")
    yield
    club.keep_post("old board", "Live")
    await club.play(club.eva, club.finn, league="Daily")
    await club.organise("league event", action="open", name="Spring Cup", league="Cups")
    await club.play(club.finn, club.ben, league="Cups")
    await club.preview("CloseEvent", "league event", action="close", league="Cups")
    await club.preview(
        "Settings", "league settings", league="Blitz", k=10.0, confirm_hours=48, all_games=True
    )
    club.keep_form("create", await club.organise("league create"))
    club.keep_form("setup", await club.organise("league setup"))
    club.keep("profile", await club.run(club.ben, "profile", league="Daily"))
    await club.organise("league create", name="Opens", period="event")
    await club.organise("league event", action="open", name="Winter Open", league="Opens")
    await club.play(club.eva, club.anna, league="Opens")
    await club.organise("league setup", results_channel=club.channel)
    yield
    yield
    await club.correct("league event", action="close", league="Opens")
    await club.correct("game amend", game=1, result="Ben beat Anna")
    await club.organise("league board", league="Blitz")
    await club.press(club.cem, await club.run(club.cem, "me forget"), "Apply")


async def looking(club):
    """The home side always wins, so a comparison recommends an advantage."""
    pairs = [pair for n in range(1, 17) for pair in (("Anna", f"P{n}"), (f"P{n}", "Anna"))] * 2
    rows = [f"2026-02-{1 + n // 5:02},{home},{away},1-0\n" for n, (home, away) in enumerate(pairs)]
    await club.organise("player add", member=club.anna)
    await club.load("date,home,away,result\n" + "".join(rows))
    for number in range(6):
        await club.organise("player add", name=f"Guest {number}")
    yield
    await club.preview("comparison", "league compare")
    await club.preview("log", "game log")
    club.keep("board", await club.run(club.anna, "leaderboard"))
    club.keep("history", await club.run(club.anna, "history"))
    club.keep("game", await club.run(club.anna, "calc game", rating="1500", opponent="1700", k=20.0))
    club.keep("event", await club.run(club.anna, "calc event", rating="1500", games="1400 win, 1600 draw"))
    club.keep("curve", await club.run(club.anna, "calc curve", gap=-120))


async def meetups(club):
    yield
    await club.add(club.anna, club.ben, club.cem, club.dora, club.eva, club.finn)
    club.keep("challenge", await club.run(club.anna, "challenge", opponent=club.ben))
    club.keep("unwanted challenge", await club.run(club.cem, "challenge", opponent=club.dora))
    club.keep("queue", await club.run(club.eva, "queue", size=4))
    club.keep("teams", await club.run(club.cem, "teams", players="Cem, Finn"))
    club.keep("unwanted teams", await club.run(club.dora, "teams", players="Dora, Finn"))


async def online(club):
    for member in (club.anna, club.ben, club.cem, club.dora):
        club.sites.add_account(Site.LICHESS, f"{member.name}64", ratings={"blitz": 1850})
        await club.organise("player add", member=member)
        await club.organise("player account", player=member.name, site="lichess", username=f"{member.name}64")
    yield

    async def play_twice(white, black):
        await club.report(white, black)
        now = int(club.env.now().timestamp())
        club.sites.add_game(Site.LICHESS, f"{white.name}64", f"{black.name}64", winner="white", at=now)

    await club.organise("league sites", automatic="all")
    await play_twice(club.anna, club.ben)
    await club.world.wait(301)
    club.keep_post("doubt", "The site says")
    club.sites.add_account(Site.LICHESS, "Eva64")
    club.keep("code", await club.run(club.eva, "me link", site="lichess", username="Eva64"))
    yield
    await play_twice(club.cem, club.dora)
    yield
    await club.run(club.anna, "profile")


async def season(club):
    """Round 1 is Anna – Finn, Ben – Eva and Cem – Dora."""
    await club.add(club.anna, club.ben, club.cem, club.dora, club.eva, club.finn)
    yield
    await club.season("Spring", "Anna, Ben, Cem, Dora, Eva, Finn", points="3-1-0", tie_breaks="wins, direct")
    await club.organise("season board")
    club.keep_post("live table", "Live")
    club.keep_post("pairings", "Round 1 of Spring")
    for member in (club.anna, club.ben, club.cem):
        club.keep(f"fixtures of {member.name}", await club.run(member, "fixtures"))
    club.keep_form("result", await club.fixture_button(club.anna, "Report"))
    club.keep_form("time", await club.fixture_button(club.anna, "Propose a time"))
    for member, name in ((club.ben, "proposed time"), (club.cem, "agreed time")):
        form = await club.fixture_button(member, "Propose a time")
        shown = club.keep(name, await member.submit_modal(form, {"day": ["2026-03-14"], "time": "19:30"}))
    await club.press(club.dora, shown, "Accept the time")
    await club.fixture_button(club.eva, "Claim a forfeit")
    club.keep_post("request", "Eva claims a forfeit")
    await club.preview("overdue", "season overdue")
    await club.fixture_button(club.finn, "Claim a forfeit")
    refused = club.posts("Finn claims a forfeit")[0]
    club.keep("standings", await club.run(club.anna, "standings"))
    await club.preview("Forfeit", "season forfeit", player="Dora")
    yield
    yield
    await club.press(club.olga, refused, "Refuse")
    await club.fixture_button(club.dora, "Ask to postpone")


async def entries(club):
    await club.add(club.anna, club.ben, club.cem, club.dora)
    yield
    await club.season("Open", "Anna", start=False)
    club.keep_post("sign-up", "Open for entries")
    await club.organise("season create", name="Doubles", team_size=2)
    club.keep_form("team", await club.press(club.cem, club.keep_post("doubles", "Doubles"), "Join"))
    for name in ("Swiss", "Swapped"):
        await club.season(name, f"{name} A, {name} B, {name} C, {name} D", False, format="swiss", rounds=3)
    await club.preview("NextRound", "season start", season="Swiss", days=3)
    to_swap = await club.preview("to swap", "season start", season="Swapped")
    club.keep_form("swap", await club.press(club.olga, to_swap, "Swap"))
    await club.season("Byes", "Dora, Kai, Lea, Mia", format="swiss", rounds=3)
    await club.season("Divided", "Dora, Kai, Lea, Mia", divisions=2)
    club.keep("fixtures", await club.run(club.dora, "fixtures"))
    club.keep("divisions", await club.run(club.dora, "standings", season="Divided"))
    await club.preview("Withdraw", "season withdraw", player="Mia", season="Byes")
    await club.season("Late", "Noah, Pia", start=False)
    yield
    yield
    await club.correct("season start", season="Late")
    await club.organise("season create", name="Autumn")


async def endings(club):
    yield
    for name in ("Closing", "Over", "Closed", "Followed", "Last"):
        await club.season(name, f"{name} A, {name} B")
        await club.correct("season forfeit", player=f"{name} B", season=name)
    await club.preview("CloseSeason", "season close", season="Closing")
    await club.preview("no more rounds", "season round", season="Over")
    for name in ("Closed", "Followed"):
        await club.correct("season close", season=name)
    club.keep_post("podium", "The podium of Closed")
    podium = club.posts("The podium of Followed")[0]
    club.keep("NextSeason", await club.press(club.olga, podium, "Start the next season"))
    yield
    yield
    await club.correct("season close", season="Last")


async def _final_played(club):
    await club.add(club.anna, club.ben, club.cem, club.dora)
    await club.season("Cup", "Anna, Ben, Cem, Dora", format="knockout")
    await club.win_fixture(club.anna, club.dora)
    await club.win_fixture(club.ben, club.cem)
    await club.correct("season round")
    await club.win_fixture(club.ben, club.anna)


async def bracket_asked(club):
    await _final_played(club)
    yield
    await club.correct("game amend", game=2, result="Cem beat Ben")
    await club.world.wait(60)
    club.keep_post("question", "A corrected result")


async def bracket_owed(club):
    await _final_played(club)
    yield
    yield
    await club.correct("game amend", game=2, result="Cem beat Ben")


SCENES = [
    *(reports, lists, previews, imports, moving, time_zone, leagues, looking, meetups, online),
    *(season, entries, endings, bracket_asked, bracket_owed),
]


async def test_write_the_fixture(world, config_file):
    async with FakeSites() as sites:
        config_file.write_text(
            f'lichess_url = "{sites.lichess_url}"\nchesscom_url = "{sites.chesscom_url}"\n'
        )
        world.config = load(config_file)
        await world.restart()
        clubs = {scene.__name__: Scene(world, scene.__name__, sites) for scene in SCENES}
        await world.env.settle()
        running = [scene(clubs[scene.__name__]) for scene in SCENES]

        async def next_stage():
            for scene in running:
                await anext(scene, None)

        await next_stage()
        await world.wait(2 * DAY + HOUR)
        await next_stage()
        await world.wait(60)
        world.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
        await next_stage()
        await world.wait(301)
        await world.env.bot.worker.stop()
        await next_stage()

    with closing(sqlite3.connect(world.config.database)) as connection:
        database = "\n".join([*connection.iterdump(), "PRAGMA user_version = 1;\n"])
        jobs, drafts = (
            {k for (k,) in connection.execute(f"SELECT kind FROM {t}")} for t in ("jobs", "drafts")
        )
    servers = {name: club.in_discord(database) for name, club in clubs.items()}
    discord = _a_line_each({"now": world.env.now().isoformat(), "servers": servers})
    folder = Path(__file__).parent
    (folder / "database.sql").write_text(database, "utf-8")
    (folder / "discord.json").write_text(discord + "\n", "utf-8")

    assert set(Chore) - jobs == set()
    assert {"question", "games", *(kind.__name__ for kind in Correction.__subclasses__())} - drafts == set()
    assert set(ACTIONS) - set(re.findall(r'"elo:([\w-]+)', discord)) == set()


def _a_line_each(value, depth=0):
    """JSON with a line for each message, form and member, which is short and still compares well."""
    if depth == 4 or not value or not isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        return "[\n" + ",\n".join(_a_line_each(one, depth + 1) for one in value) + "\n]"
    return (
        "{\n" + ",\n".join(f'"{key}": {_a_line_each(one, depth + 1)}' for key, one in value.items()) + "\n}"
    )
