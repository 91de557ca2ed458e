import pytest

from tests.cli.running import elobot, refusal, rows

FILE = "Datum;Weiß;Schwarz;Ergebnis\n05.01.2026;Jörg;=1+1;1:0\n12.01.2026;JÖRG;Zoe;0,5:0,5\n"


@pytest.fixture
def games(tmp_path):
    (file := tmp_path / "games.csv").write_text(FILE, "cp1252")
    return file


def test_import_twice_export_and_move(games, config_file, tmp_path):
    here = ["--club", 7, "--config", config_file]
    assert "2 games imported into Blitz" in elobot("import", games, "--league", "Blitz", *here).stdout
    again = elobot("import", games, *here)
    assert again.returncode == 0 and "2 rows were imported before" in again.stderr
    assert len(rows(elobot("export", "--format", "csv", *here))) == 2
    elobot("export", "--format", "json", "-o", tmp_path / "club.json", *here)
    (other := tmp_path / "other.toml").write_text('data_dir = "other"')
    there = ["--club", 7, "--config", other]
    assert elobot("import", tmp_path / "club.json", *there).returncode == 0
    standings = rows(elobot("export", "--what", "standings", *there))
    assert [(row["player"], row["rating"]) for row in standings] == [
        ("Jörg", "1518.85"),
        ("Zoe", "1501.15"),
        ("'=1+1", "1480"),
    ]
    assert rows(elobot("rate", tmp_path / "club.json", "--format", "csv"))[0]["rating"] == "1518.85"
    assert "no club 8" in refusal(elobot("export", "--club", 8, "--config", other))


def test_bad_row_imports_nothing(games, config_file):
    games.write_text(FILE + "19.01.2026;Zoe;Jörg;oops\n")
    here = ["--club", 7, "--config", config_file]
    assert "Line 4" in refusal(elobot("import", games, *here))
    assert "2 games imported" in elobot("import", games, "--skip-bad-rows", *here).stdout


def test_rate_with_a_roster_and_chosen_columns(tmp_path):
    (games := tmp_path / "games.csv").write_text('a,b,c\n"Müller, Anna",Ben,1-0\n')
    (roster := tmp_path / "roster.csv").write_text(
        "player,rating,k\nAnna Müller,1600,20\nben,1800,20\nCem,1234,\n"
    )
    columns = ["--column", "a=first", "--column", "2=second", "--column", "c=result"]
    table = rows(elobot("rate", games, "--players", roster, "--format", "csv", *columns))
    assert [(row["player"], row["rating"]) for row in table] == [
        ("ben", "1784.81"),
        ("Anna Müller", "1615.19"),
        ("Cem", "1234.00"),
    ]


def test_football_is_read_whole(samples):
    table = rows(elobot("rate", samples / "international_football.csv", "--format", "csv"))
    assert sum(int(row["games"]) for row in table) == 2 * 49_520
