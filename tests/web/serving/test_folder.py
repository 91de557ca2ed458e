"""`elobot site`, and the files that it may touch."""

import json

import pytest

from bot.model.errors import UserError
from bot.web.routing import HTML, File
from bot.web.serving.folder import RECORD, write
from tests.cli.running import elobot


async def pages(**bodies):
    for name, body in bodies.items():
        yield name.replace("_", "."), File(200, HTML, body.encode())


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir() if file.name != RECORD}


async def test_forgotten_player_is_gone_after_the_next_write(club, config_file, tmp_path):
    await club.play(club.anna, club.ben)
    await club.organise("league website", name="The Rooks")
    command = ("site", "--club", club.guild.id, "--output", out := tmp_path / "www", "--config", config_file)
    assert elobot(*command).stdout == f"{out / 'index.html'}\n"
    assert "The Rooks" in (out / "index.html").read_text() and "Anna" in (out / "player-1.html").read_text()
    await club.correct("player forget", player="Anna")
    assert elobot(*command).returncode == 0
    assert not [file for file in out.iterdir() if b"Anna" in file.read_bytes()]


async def test_only_its_own_files_are_replaced_or_deleted(tmp_path):
    theirs = {"about.html": "us", "robots.txt": "ours"}
    for name, body in theirs.items():
        (tmp_path / name).write_text(body)
    await write(tmp_path, pages(index_html="1", old_html="1", robots_txt="1"))
    assert await write(tmp_path, pages(index_html="2", robots_txt="2")) == (1, 1)
    assert contents(tmp_path) == theirs | {"index.html": "2"}


@pytest.mark.parametrize("name", ["index.html", "old.html", "new.html"])
@pytest.mark.parametrize("link", [False, True])
async def test_file_in_the_way_stops_everything(tmp_path, name, link):
    await write(out := tmp_path / "www", pages(index_html="1", old_html="1"))
    (tmp_path / "elsewhere").write_text("1")
    (out / name).unlink(missing_ok=True)
    (out / name).symlink_to(tmp_path / "elsewhere") if link else (out / name).write_text("by hand")
    before = contents(out)
    with pytest.raises(UserError, match=name):
        await write(out, pages(index_html="2", new_html="2"))
    assert contents(out) == before


async def test_interrupted_write_can_be_repeated(tmp_path):
    (tmp_path / RECORD).write_text(json.dumps({"index.html": "under way"}))
    (tmp_path / "index.html").write_text("hal")
    await write(tmp_path, pages(index_html="half and half"))
    assert contents(tmp_path) == {"index.html": "half and half"}


@pytest.mark.parametrize("record", ["{", "[]", '{"../notes.txt": "under way"}'])
async def test_damaged_record_deletes_nothing(tmp_path, record):
    (out := tmp_path / "www").mkdir()
    (tmp_path / "notes.txt").write_text("mine")
    (out / RECORD).write_text(record)
    with pytest.raises(UserError, match="damaged"):
        await write(out, pages(index_html="1"))
    assert (tmp_path / "notes.txt").exists() and contents(out) == {}
