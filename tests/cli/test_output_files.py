import json
import socket

import pytest

from tests.cli.running import elobot, refusal


@pytest.fixture
def export(config_file, tmp_path):
    (tmp_path / "games.csv").write_text("date,white,black,result\n2026-01-02,Anna,Ben,1-0\n")
    assert elobot("import", tmp_path / "games.csv", "--club", 7, "--config", config_file).returncode == 0
    return lambda file: elobot("export", "--club", 7, "--output", file, "--config", config_file)


def test_export_never_replaces_a_database(export, tmp_path):
    database = tmp_path / "data" / "elobot.sqlite3"
    before = database.read_bytes()
    for file in (database, f"{database}-wal"):
        assert "belongs to a database" in refusal(export(file))
    assert database.read_bytes() == before
    assert "There is no folder" in refusal(export(tmp_path / "missing" / "games.csv"))


def test_ending_chooses_the_format_and_the_whole_record_is_private(export, tmp_path):
    (file := tmp_path / "club.json").write_text("old")
    assert export(file).returncode == 0
    assert json.loads(file.read_text()) and file.stat().st_mode & 0o777 == 0o600


def test_doctor_names_a_club_of_another_shard_without_a_token(export, config_file):
    config_file.write_text("shard_count = 2\nshard_ids = [1]\n")
    assert "club 7: It belongs to shard 0" in elobot("doctor", "--config", config_file).stdout


def test_demo_on_a_busy_port_says_so():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in refusal(elobot("demo", "--no-browser", "--port", taken.getsockname()[1]))
