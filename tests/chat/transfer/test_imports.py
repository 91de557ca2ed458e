from datetime import date

import pytest

from tests.reference import elo
from tests.world import buttons, download, private, text

HEADER = "date,white,black,result\n"
ROWS = ["2026-01-05,Xia,Yuri,1-0\n", "2026-01-05,Xia,Yuri,1-0\n", "2026-01-12,Zoe,Xia,1/2-1/2\n"]
GAMES = [(0, "Xia", "Yuri", 1), (0, "Xia", "Yuri", 1), (0, "Zoe", "Xia", 0.5)]
FILE = HEADER + "".join(ROWS)


async def test_preview_and_then_all(club):
    preview = await club.upload(FILE + "2026-01-12,Zoe,Yuri,+:-\n2026-01-19,Zoe,Yuri,\n")
    for words in (
        "3 new rated games",
        "1 forfeit",
        "not played: line 6",
        "Xia · Yuri · Zoe",
        "white →",
        "` 1` 1536 Xia",
    ):
        assert words in text(preview)
    assert private(preview) and club.statuses() == []
    done = await club.press(club.olga, preview, "Apply")
    assert not private(done) and "4 games imported" in text(done)
    assert club.ratings() == pytest.approx(elo(GAMES))


async def test_bad_row_stops_the_import_unless_it_is_skipped(club):
    preview = await club.upload(FILE + "2026-01-19,Zoe,Yuri,3. Mrz\n")
    assert "Line 5" in text(preview) and "Apply" not in buttons(preview)
    await club.press(club.olga, await club.press(club.olga, preview, "Skip 1 row"), "Apply")
    assert len(club.statuses()) == 3


async def test_many_bad_rows_are_listed_in_a_file(club):
    preview = await club.upload(
        FILE * 1
        + "2026-01-19,Zoe,Yuri,1-0\n" * 200
        + "".join(f"2026-01-19,Zoe,Yuri,oops{n}\n" for n in range(60))
    )
    assert (await download(preview)).count(b"oops") == 60


async def test_file_again_or_grown_adds_only_new_rows(club):
    await club.load(HEADER + ROWS[0])
    await club.correct("game amend", game=1, result="draw", date="2026-01-04")
    await club.organise("player rename", player="Xia", name="Xia Li")
    assert "1 row was imported before" in text(await club.upload(FILE))
    await club.load(FILE.upper().replace(",", ";"))
    await club.correct("game void", game=3)
    assert "nothing new" in text(await club.upload(FILE))
    assert club.statuses() == ["counted", "counted", "void"]


async def test_row_whose_result_was_changed_is_pointed_out(club):
    await club.load(FILE)
    assert "with another result: #3" in text(await club.upload(FILE.replace("1/2-1/2", "1-0")))


async def test_row_that_was_reported_by_hand_is_left_out_unless_it_is_a_rematch(club):
    await club.play(club.anna, club.ben)
    preview = await club.upload(HEADER + "2026-03-10,Ben,Anna,0-1\n")
    assert "looks like a stored game" in text(preview) and "Apply" not in buttons(preview)
    await club.press(club.olga, await club.press(club.olga, preview, "Add it as a rematch"), "Apply")
    assert club.ratings() == pytest.approx(elo([(0, "Anna", "Ben", 1)] * 2))


async def test_file_without_dates_asks_for_one_and_is_known_again(club):
    undated = "white,black,result\nXia,Yuri,1-0\nZoe,Xia,1-0\nYuri,Zoe,1-0\n"
    form = await club.press(club.olga, await club.upload(undated), "Set the date")
    await club.press(club.olga, await club.olga.submit_modal(form, {"date": "1.3.2026"}), "Apply")
    await club.load(undated + "Xia,Zoe,1-0\n", date="yesterday")
    assert len(club.statuses()) == 4
    # Another evening's list shares a row with the first, and that is a new game.
    await club.load("white,black,result\nXia,Yuri,1-0\nZoe,Yuri,1-0\n", date="today")
    assert len(club.statuses()) == 6


async def test_ambiguous_dates_are_asked_about(club):
    preview = await club.upload(HEADER + "01/02/2026,Xia,Yuri,1-0\n")
    await club.press(club.olga, await club.press(club.olga, preview, "Month first"), "Apply")
    assert "2 Jan 2026" in text(await club.run(club.anna, "history", player="Xia"))


async def test_organiser_changes_how_a_column_is_read(club):
    preview = await club.upload("date,white,black,result,checked\n2026-01-05,Xia,Yuri,1-0,0-1\n")
    for column, role in (("4 result", "ignore"), ("5 checked", "result")):
        form = await club.choose(club.olga, preview, "Read a column", column)
        assert form.modal["title"] == f"Column “{column[2:]}”"
        preview = await club.olga.submit_modal(form, {"role": [role]})
    await club.press(club.olga, preview, "Apply")
    assert club.ratings() == {"Xia": 1480, "Yuri": 1520}


async def test_likely_matches_are_shown_and_can_be_corrected(club):
    for name in ("Anna Müller", "Benjamin Otto"):
        await club.organise("player add", name=name)
    preview = await club.upload(HEADER + '2026-01-05,"Müller, Anna",Benjamin Ott,1-0\n')
    assert "“Müller, Anna” is taken to be Anna Müller" in text(preview)
    assert "“Benjamin Ott” is a new player, but looks like Benjamin Otto" in text(preview)
    await club.press(
        club.olga, await club.choose(club.olga, preview, "Correct who", "1Benjamin Ott"), "Apply"
    )
    assert club.ratings() == {"Anna Müller": 1520, "Benjamin Otto": 1480}


async def test_roster_gives_start_ratings_k_and_birth_years(club):
    await club.load(HEADER + ROWS[0])
    roster = "name;rating;k;birth year;date\nXia;1600;20;2010;\nYuri;1800;20;;\nZoe;1700;;;01.02.2026\n"
    await club.load(roster)
    assert club.ratings() == pytest.approx({"Xia": 1615.2, "Yuri": 1784.8, "Zoe": 1700}, abs=0.01)
    assert club.sql("SELECT birth_year FROM players WHERE name = 'Xia'") == [(2010,)]
    assert "nothing new" in text(await club.upload(roster))
    await club.correct("data undo")
    assert club.ratings() == {"Xia": 1520, "Yuri": 1480}
    assert club.sql("SELECT name, birth_year FROM players") == [("Xia", None), ("Yuri", None)]


async def test_undo_takes_the_whole_import_back(club):
    await club.play(club.anna, club.ben)
    await club.load("date,white,black,result,event\n2026-01-05,Ben,Xia,1-0,Cup\n")
    await club.load(FILE, league="Old")
    await club.correct("data undo", number=1)
    await club.correct("data undo")
    assert club.ratings() == {"Anna": 1520, "Ben": 1480}
    assert [club.sql(f"SELECT count(*) FROM {table}") for table in ("leagues", "events", "games")] == [
        [(1,)],
        [(0,)],
        [(1,)],
    ]
    assert "no import to take back" in text(await club.organise("data undo"))
    assert "3 new rated games" in text(await club.upload(FILE))


async def test_import_survives_a_restart_and_a_game_in_between(club, world):
    await club.play(club.anna, club.ben)
    preview = await club.upload(FILE)
    await world.restart()
    await club.play(club.cem, club.dora)
    again = await club.press(club.olga, preview, "Apply")
    if "Apply" in buttons(again):
        await club.press(club.olga, again, "Apply")
    assert club.ratings() == pytest.approx(elo([*GAMES, (0, "Anna", "Ben", 1), (0, "Cem", "Dora", 1)]))


async def test_oversized_upload_is_refused_before_it_is_fetched(club):
    assert "larger than 25 MB" in text(await club.upload(b"x" * (25 * 2**20 + 1)))


async def test_long_import_shows_progress(club):
    await club.upload(HEADER + "2026-01-05,Xia Li,Yuri Grau,1-0\n" * 12_000)
    said = [
        (request.json or {}).get("content") for request in club.env.http_requests if request.method == "PATCH"
    ]
    assert said[:2] == ["Reading the file …", "Rating the games …"]


@pytest.mark.parametrize(
    ("name", "rated", "unrated"),
    [
        ("office_ladder.csv", 176, 0),
        ("chess_circle.csv", 70, 0),
        ("club_championship.csv", 165, 29),
        ("table_tennis_doubles.csv", 78, 0),
        ("round_robin.pgn", 45, 0),
        ("world_rapid_swiss.pgn", 605, 0),
        ("lichess_export.pgn", 150, 0),
        ("lichess_swiss.trf", 36, 9),
        ("open_284_players.trf", 970, None),
    ],
)
async def test_real_files(club, samples, name, rated, unrated):
    data = (samples / name).read_bytes()
    await club.load(data, name, date="2026-01-01")
    kinds = dict(club.sql("SELECT result ->> 2 = 'played', count(*) FROM games GROUP BY 1"))
    assert kinds[1] == rated and unrated in (None, kinds.get(0, 0))
    assert "nothing new" in text(await club.upload(data, name, date="2026-01-01"))


async def test_same_pairing_in_another_event_is_a_new_game(club):
    for event in ("Rapid", "Blitz"):
        await club.load(f"date,event,white,black,result\n2026-03-01,{event},Xia,Yuri,1-0\n")
    assert len(club.statuses()) == 2


async def test_row_that_was_edited_away_is_pointed_out(club):
    await club.load(FILE)
    assert "no longer in it, and stays: #3" in text(await club.upload(FILE.replace("01-12", "01-13")))


@pytest.mark.parametrize("event", ["", "Open"])
async def test_next_years_tournament_is_another_event(club, event):
    await club.organise("league create", name="Cups", period="event")
    for day in ("2024-05-01", "2025-05-01"):
        await club.load(f"date,white,black,result,event\n{day},Xia,Yuri,1-0,{event}\n")
    assert club.ratings() == pytest.approx(elo(GAMES[:2]))


async def test_rosters_are_undone_in_order(club):
    for rating in (1600, 1700):
        await club.load(f"player,rating\nXia,{rating}\n")
    assert "Take that one back first" in text(await club.organise("data undo", number=1))
    await club.correct("data undo")
    assert club.ratings() == {"Xia": 1600}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('date,white,black,result,note\n2026-01-05,A,B,1-0,"\n2026-01-06,C,D,1-0,"\n', "quotation mark"),
        ("Weiß;Schwarz;Ergebnis;;Weiß;Schwarz;Ergebnis\nAnna;Ben;1-0;;Emil;Fritz;0-1\n", "side by side"),
        (
            "date,player,opponent,result\n" + "2026-01-05,Xia,Yuri,W\n2026-01-05,Yuri,Xia,L\n" * 2,
            "2 new rated games",
        ),
        (HEADER + ROWS[0] + "2026-01-05,Zoe,frei,1-0\n", "1 bye"),
    ],
)
async def test_awkward_tables_are_not_misread(club, content, words):
    assert words in text(await club.upload(content))


@pytest.mark.parametrize(("day", "used"), [("", date(2026, 3, 9)), ("2026-03-01", date(2026, 3, 1))])
async def test_roster_takes_the_date_of_the_import(club, day, used):
    await club.play(club.anna, club.ben, date="2026-02-28")
    await club.load(f"player,rating,date\nAnna,1800,{day}\n", date="yesterday")
    assert club.ratings() == {"Anna": 1800, "Ben": 1480}
    assert "1800" in await club.board(as_of=used.isoformat())
    assert "1800" not in await club.board(as_of=date.fromordinal(used.toordinal() - 1).isoformat())


@pytest.mark.parametrize("as_one_event", [False, True])
async def test_a_file_whose_event_goes_on_for_years_can_be_imported_again(club, as_one_event):
    rows = [f"{year}-{month:02}-01,Xia,Yuri,1-0,Friendly\n" for year in (2023, 2024) for month in (1, 5, 9)]
    content = "date,white,black,result,event\n" + "".join(rows)
    await club.load(content)
    if as_one_event:
        # This is how the first release stored such a file.
        club.sql("UPDATE games SET event = 1")
        club.sql("UPDATE events SET last_day = (SELECT max(last_day) FROM events)")
        club.sql("DELETE FROM events WHERE id > 1")
    query = "SELECT event FROM games ORDER BY number"
    events = [(1,)] * 4 + [(1 if as_one_event else 2,)] * 2
    assert "Apply" not in buttons(await club.upload(content)) and club.sql(query) == events
    await club.load(content + "2024-06-01,Xia,Zoe,0-1,Friendly\n")
    assert club.sql(query) == [*events, events[-1]]
