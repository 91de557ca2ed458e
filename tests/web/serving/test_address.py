"""/league website, and what the server then answers."""

import asyncio
import io
import logging
import sqlite3
import zipfile
from dataclasses import replace

import pytest

from bot.config import load
from bot.model.errors import UserError
from bot.model.player import shortened
from bot.store.backups import Backups
from bot.store.database import ReadOnlyDatabase
from bot.web.serving import archive, server
from tests.web.serving.hosting import CONFIG, HOST, change, fetch, publish, secret_in
from tests.web.visiting import crawl
from tests.world import Server, buttons, message_of, private, raw, text


@pytest.fixture
def config_file(config_file):
    config_file.write_text(config_file.read_text() + CONFIG)
    return config_file


@pytest.fixture
async def port(world):
    async with ReadOnlyDatabase(world.config.database) as db, server.listening(db, "127.0.0.1", 0) as port:
        yield port


async def test_address_works_from_apply_until_it_is_replaced_or_switched_off(club, port, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "aiohttp")
    await club.play(club.anna, club.ben)
    preview = await club.organise("league website")
    assert "Publish a website for Club?" in text(preview) and club.sql("SELECT * FROM websites") == []
    done = await club.press(club.olga, preview, "Apply")
    first = secret_in(done)
    assert private(done) and f"{HOST}/{first}/games-1.html#game-1" in raw(club.posts("Anna beat Ben")[0])
    await club.organise("league website", name="Rooks & <Co>")
    assert "Rooks &amp; &lt;Co&gt;" in (await fetch(port, f"/{first}/")).body

    second = secret_in(await change(club, "Replace the address"))
    assert secret_in(club.posts("Anna beat Ben")[0]) == second != first
    assert (await fetch(port, f"/{second}/")).status == 200
    wrong = await fetch(port, f"/{'0' * 32}/")
    assert wrong.status == 404 and await fetch(port, f"/{first}/") == wrong
    records = [(await club.export("json")).decode(), str(club.sql("SELECT * FROM log")), caplog.text]
    assert not [one for one in records if first in one or second in one]

    await change(club, "Switch off")
    assert await fetch(port, f"/{second}/") == wrong and HOST not in raw(club.posts("Anna beat Ben")[0])
    assert await publish(club) not in (first, second)


async def test_server_reveals_nothing_and_takes_nothing(club, world, port, monkeypatch):
    other = Server(world, "Other")
    await world.env.settle()
    await other.play(other.anna, other.ben)
    theirs, ours = await publish(other), await publish(club)
    assert (await fetch(port, f"/{theirs}/player-1.html")).status == 200
    wrong = await fetch(port, f"/{'0' * 32}/")
    for path in (
        "player-1.html",
        "games-1.html",
        f"../{theirs}/",
        "..%2Fsite.py",
        "%00",
        "templates/base.html",
    ):
        assert await fetch(port, f"/{ours}/{path}") == wrong
    assert await fetch(port, "/") == await fetch(port, f"/{'0' * 32}") == wrong
    assert (await fetch(port, f"/{ours}")).headers["Location"] == f"{ours}/"
    assert "Disallow: /\n" in (await fetch(port, "/robots.txt")).body
    head, post = await fetch(port, f"/{ours}/", "HEAD"), await fetch(port, f"/{ours}/", "POST")
    assert (head.status, head.body, post.status) == (200, "", 405)
    for _, headers, _ in (head, post, wrong):
        assert (
            "default-src 'none'" in headers["Content-Security-Policy"]
            and "noindex" in headers["X-Robots-Tag"]
        )
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
    monkeypatch.setattr(server, "MOST_WAITING", 2)
    crowd = await asyncio.gather(*(fetch(port, f"/{ours}/") for _ in range(20)))
    assert {one.status for one in crowd} == {200, 503} and (await fetch(port, f"/{ours}/")).status == 200
    world.sql("REPLACE INTO memberships VALUES (?, 1 << 40, 0)", club.guild.id)
    assert await fetch(port, f"/{ours}/") == wrong


async def test_next_load_shows_a_confirmed_game_and_no_forgotten_player(club, world, port):
    secret = await publish(club)
    report = await club.report(club.anna, club.ben)
    assert HOST not in raw(report) and "Anna" not in (await fetch(port, f"/{secret}/games-1.html")).body
    await club.press(club.ben, report, "Confirm")
    await club.organise("league board")
    await club.organise("season create", name="Spring")
    await club.organise("season enter", players="Anna, Ben")
    await club.correct("season start")
    commands = ("leaderboard", "profile", "standings")
    cards = [message_of(report), *club.posts("Live"), *[await club.run(club.anna, one) for one in commands]]
    for card in cards:
        path = raw(card).partition(f"]({HOST}")[2].rstrip(")").partition("#")[0].partition(")")[0]
        assert "Anna" in (await fetch(port, path)).body, path
    await club.press(club.anna, await club.run(club.anna, "me forget"), "Forget for good")
    page = await fetch(port, f"/{secret}/games-1.html")
    assert "Ben" in page.body and "Anna" not in page.body


async def test_members_and_organisers_shorten_names(club, port):
    mia = club.member("Mia Kowalski")
    await club.play(mia, club.ben)
    await club.load("2026-03-02,Tim Zander,Ben,1-0\n")
    games = f"/{await publish(club)}/games-1.html"
    own = await club.press(mia, await club.run(mia, "me notify"), "Shorten my name")
    junior = await club.organise("league website", shorten="Tim Zander")
    page = (await fetch(port, games)).body
    assert "Mia K." in page and "Tim Z." in page and "Kowalski" not in page and "Zander" not in page
    assert not buttons(await club.organise("league website", shorten="Mia Kowalski"))

    files = zipfile.ZipFile(io.BytesIO(await club.export("site")))
    everything = b"".join(map(files.read, files.namelist()))
    assert "index.html" in files.namelist() and b"Mia K." in everything
    assert b"kowalski" not in everything.lower() and games.split("/")[1].encode() not in everything

    await club.press(mia, own, "Show my full name")
    await club.press(club.olga, junior, "Show the full name")
    page = (await fetch(port, games)).body
    assert "Mia Kowalski" in page and "Tim Zander" in page


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Anna Schmidt", "Anna S."),
        ("Schmidt, Anna Lena", "Anna S."),
        ("Anna Lena von Bergen", "Anna B."),
        ("Schmidt A.", "S. A."),
        ("Schmidt,", "S."),
        ("xX_Slayer_Xx", "x."),
        ("Anna 🎉", "A."),
        ("王小明", "王."),
        ("🎉", "…"),
    ],
)
def test_short_name_hides_the_surname(name, short):
    assert shortened(name) == short


async def test_export_gives_the_official_list_and_refuses_its_options_elsewhere(club):
    await club.load("2026-03-02,Xia,Yan,1-0\n")
    assert (await club.export("pdf", date="2026-03-03")).startswith(b"%PDF")
    assert "are for the PDF" in text(await club.organise("data export", format="site", date="2026-03-03"))


async def test_zip_over_the_upload_limit_says_what_to_do(club, world):
    await club.play(club.anna, club.ben)
    with pytest.raises(UserError, match=f"elobot site --club {club.guild.id} --output"):
        await archive.export(replace(await world.actor(club.guild.id), upload_limit=2000))


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("lost", [False, True])
async def test_restore_revives_no_address_and_no_full_name(club, world, lost, alone):
    await club.play(club.anna, club.ben)
    first, backups = await publish(club), Backups(world.config.database)
    backup = backups.make("manual", world.env.now())
    assert first.encode() not in backup.read_bytes()
    second = secret_in(await change(club, "Replace the address"))
    await club.organise("league website", shorten="Anna")
    backups.make("later", world.env.now())
    await world.env.bot.release()
    if lost:
        club.file.unlink()
    backups.restore(backup, world.env.now(), club.guild.id if alone else None)
    await world.restart()
    assert await world.env.bot.db.club_at(second) == (None if lost else club.guild.id)
    assert club.sql("SELECT secret FROM websites") == [(None if lost else second,)]
    assert club.sql("SELECT name FROM players WHERE short_name") == [("Anna",)]


async def test_cards_follow_the_hosts_config(club, world, config_file):
    await club.play(club.anna, club.ben)
    await publish(club)
    config_file.write_text(config_file.read_text().replace(CONFIG, ""))
    world.config = load(config_file)
    await world.restart()
    assert HOST not in raw(club.posts("Anna beat Ben")[0])
    await change(club, "Switch off")
    card = await club.organise("league website")
    assert "web_port" in text(card) and "/data export" in text(card) and not buttons(card)


async def test_the_servers_database_takes_no_write(club, world):
    async with ReadOnlyDatabase(world.config.database) as db, db.read(1) as store:
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            await store.next_id("games")


async def test_preview_says_what_tells_an_age(club):
    await club.play(club.anna, club.ben)
    assert "junior" not in text(await club.organise("league website"))
    await club.organise("league create", name="FIDE", preset="fide")
    club.sql("INSERT INTO player_groups VALUES (?, 1, 'U12', 'age', NULL, 12)", club.guild.id)
    preview = text(await club.organise("league website"))
    assert "a junior's K" in preview and "A group by age" in preview


async def test_zip_that_just_fits_is_not_refused_by_its_estimate(club, world):
    await club.load("date,white,black,result\n" + "".join(f"2024-01-01,A{n},B{n},1-0\n" for n in range(10)))
    actor = await world.actor(club.guild.id)
    size = len((await archive.export(actor)).data)
    assert (await archive.export(replace(actor, upload_limit=size + 100))).data


async def test_a_moved_club_is_private_and_keeps_its_shortened_names(club, world):
    await club.play(club.member("Zoe Quastenflosser"), club.ben)
    secret = await publish(club)
    await club.organise("league website", shorten="Zoe Quastenflosser")
    other = Server(world, "Other")
    await world.env.settle()
    await other.load(await club.export("json"), "club.json")
    assert club.sql("SELECT club, secret FROM websites") == [(club.guild.id, secret)]
    assert b"Zoe Q. beat Ben" in (await crawl(other))["index.html"]
