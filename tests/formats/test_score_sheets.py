"""Which score wins, and sheets and lines whose cells could be taken for something else."""

import json

import pytest

from bot.formats.values import CloseReadings, HighOrLow, ReadOptions
from bot.results import Dialect
from tests.formats.shaped import games, read

HIGH = ["Ida > Jon > Kai", "Jon > Kai > Ida"]
LOW = ["Kai > Jon > Ida", "Ida > Kai > Jon"]
DOUBLES = ["Ida+Jon > Kai+Lea", "Jon+Uma > Kai+Lea"]
DUELS = ["Ida > Jon", "Kai > Ida", "Jon > Kai"]


def by_rows(header, title="Tiles"):
    seats = ["1,{},Ida,9", "1,{},Jon,7", "1,{},Kai,3", "2,{},Ida,20", "2,{},Jon,41", "2,{},Kai,33"]
    return " / ".join([f"Id,Title,Name,{header}", *(seat.format(title) for seat in seats)])


def pad(parts):
    return (
        f"Id,Name,{parts}, / 1,Ida,5,3,1,9 / 1,Jon,1,4,2,7 / 1,Kai,1,1,1,3 / "
        "2,Ida,2,9,9,20 / 2,Jon,30,1,10,41 / 2,Kai,11,20,2,33"
    )


@pytest.mark.parametrize(
    ("table", "expected", "reason"),
    [
        (by_rows("VP"), HIGH, "victory points"),
        (by_rows("Strokes"), LOW, "strokes"),
        (by_rows("Penalty points"), LOW, "penalties"),
        (pad("Birds,Eggs,Round goals"), HIGH, "sum"),
        ("Game,Ida,Jon,Kai,Winner / Tiles,9,7,3,Kai / Rails,20,41,33,", LOW, "names a winner"),
        ("Game,Ida,Jon,Kai,Winner / Tiles,9,7,3,Ida / Rails,20,41,33,", HIGH, "names a winner"),
        ("Ida 9, Jon 7, Kai 3 / Jon 41, Kai 33, Ida 20 / Ida 8, Jon 2, Kai 1", [*HIGH, HIGH[0]], "first"),
        ("Kai 3, Jon 7, Ida 9 / Ida 20, Kai 33, Jon 41 / Kai 1, Jon 2, Ida 8", [*LOW, LOW[0]], "first"),
        ("Ida 9, Jon 7, Kai 3* / Ida 20, Jon 41, Kai 33", LOW, "names a winner"),
        (
            "Ida 10, Jon 7, Kai 3 / Ida 2, Jon 10, Kai 8 / Ida 10, Jon 9, Kai 6 / Ida 4, Jon 10, Kai 5",
            HIGH * 2,
            "reaches",
        ),
        ("Victory points,,, / Game,Ida,Jon,Kai / Tiles,3,2,1 / Rails,1,3,2", HIGH, "victory points"),
    ],
)
def test_the_file_shows_which_score_wins(table, expected, reason):
    reading = read(table)
    assert games(reading) == expected
    assert any("score to win" in note and reason in note for note in map(str, reading.notes))


@pytest.mark.parametrize(
    "table",
    [
        by_rows("Score"),
        by_rows("Points"),
        by_rows("Punkte"),
        "Player 1,Points 1,Player 2,Points 2,Player 3,Points 3 / Ida,9,Jon,7,Kai,3 / Ida,20,Jon,41,Kai,33",
        "Player 1,Stars 1,Player 2,Stars 2,Player 3,Stars 3 / Ida,3,Jon,2,Kai,1 / Ida,1,Jon,3,Kai,2",
        "Ida score,Jon score,Kai score / 12,80,41 / 85,8,48 / 34,90,3 / 19,57,95 / 81,28,6",
        'Players,Result / "Ida, Jon, Kai","3, 2, 1" / "Jon, Kai, Ida","1, 3, 2"',
        "Points,,, / Game,Ida,Jon,Kai / Tiles,3,2,1 / Rails,1,3,2",
        by_rows("Points", "Hearts"),
        pad("Hand 1,Hand 2,Hand 3"),
        "Ida 9, Jon 7, Kai 3 / Ida 20, Jon 41, Kai 33",
        "Game,Ida,Jon,Kai / Tiles,9,7,3 / Rails,41,33,20 / Dice,18,12,4",
        "Game,Ida,Jon,Kai / Tiles,3,2,1 / Rails,1,3,2 / Total,4,5,3",
        "Game,Ida,Jon,Kai,Lea / Tiles,3,2,1,0 / Rails,0,3,2,1",
        "Game,Ida,Jon,Kai,Winner / Tiles,9,7,3,Kai / Dice,8,4,2,Ida / Rails,20,41,33,",
        "Ida score,Jon score,Kai score / 72,80,91 / 85,78,88 / 74,90,83 / 79,77,95 / 81,88,76",
    ],
)
def test_without_evidence_it_is_asked(table):
    assert isinstance(read(table).obstacle, HighOrLow)


@pytest.mark.parametrize(
    "table",
    [
        "Game,Ida,Jon,Kai / Tiles,1,2,3 / Rails,3,1,2 / Dice,1,2,3",
        "Name,Game 1,Game 2,Game 3 / Ida,1,3,1 / Jon,2,1,2 / Kai,3,2,3",
    ],
)
def test_bare_ranks_may_be_places_or_points(table):
    assert isinstance(read(table, ReadOptions(Dialect(high_wins=True))).obstacle, CloseReadings)
    places, points = read(table).obstacle.alternatives
    assert (places.game.result.places, points.game.result.places) == ((1, 2, 3), (3, 2, 1))
    assert games(read(table, ReadOptions(columns=places.columns))) == [*HIGH, HIGH[0]]
    assert games(read(table, ReadOptions(columns=points.columns))) == [*LOW, LOW[0]]
    assert games(read(table, ReadOptions(Dialect(high_wins=False)))) == [*HIGH, HIGH[0]]


def test_a_result_of_1_2_3_in_a_row_per_player_is_asked_about():
    table = "Id,Name,Result / 1,Ida,1 / 1,Jon,2 / 1,Kai,3 / 2,Ida,3 / 2,Jon,1 / 2,Kai,2"
    league = Dialect(high_wins=True)
    places, points = read(table, ReadOptions(league)).obstacle.alternatives
    assert games(read(table, ReadOptions(league, columns=places.columns))) == HIGH
    assert games(read(table, ReadOptions(league, columns=points.columns))) == LOW


@pytest.mark.parametrize(
    "table",
    [
        'Players,Word / "Ida, Jon, Kai","3, 2, 1" / "Jon, Kai, Ida","3, 2, 1"',
        "Player 1,Word 1,Player 2,Word 2,Player 3,Word 3 / Ida,3,Jon,2,Kai,1 / Ida,1,Jon,3,Kai,2",
    ],
)
def test_a_league_of_high_scores_does_not_turn_places_upside_down(table):
    league = ReadOptions(Dialect(high_wins=True))
    assert "places or scores" in str(read(table, league).obstacle.text)
    assert games(read(table.replace("Word", "Score"), league)) == HIGH
    assert games(read(table.replace("Word", "Place"), league)) == LOW


def test_teams_count_though_the_first_hundreds_of_rows_have_none():
    duels = [f"{n},Ida,{n % 2},, / {n},Jon,{1 - n % 2},," for n in range(1, 200)]
    doubles = "200,Ida,1,,A / 200,Jon,1,,A / 200,Kai,0,,B / 200,Lea,0,,B"
    assert games(read(" / ".join(["Id,Name,Won,Team role,Team", *duels, doubles])))[-1] == DOUBLES[0]


def test_the_league_overrules_the_file():
    assert games(read(by_rows("VP"), ReadOptions(Dialect(high_wins=False)))) == LOW


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Ida,Jon,Kai,Lea,Uma,Result / 1,1,2,2,0,1 / 0,2,1,1,2,2", DOUBLES),
        (
            "Date,Ida,Jon,Kai,Lea,Uma,Winner / 2026-02-02,B,B,A,A,,Team B / 2026-02-03,,A,B,B,A,Team A",
            DOUBLES,
        ),
        ("Ida,Jon,Kai,Lea,Uma,Goals 1,Goals 2 / 1,1,2,2,,7,4 / ,2,1,1,2,3,5", DOUBLES),
        ("Ida,Jon,Kai,Lea,Uma,Vak" + " / 1,1,2,2,0,1 / 0,2,1,1,2,2" * 2, DOUBLES * 2),
        (
            "IdaDeck,IdaGoals,JonDeck,JonGoals,KaiDeck,KaiGoals / Elf,9,Orc,7,Imp,3 / Orc,2,Imp,41,Elf,33",
            HIGH,
        ),
        ("place_Ida,place_Jon,place_Kai,score_Ida,score_Jon,score_Kai / 1,2,3,4,5,6 / 3,1,2,9,2,5", HIGH),
        (
            "Game,Ida,Victor,Kai / Tiles,1.,2.,3. / Rails,3.,1.,2.",
            [game.replace("Jon", "Victor") for game in HIGH],
        ),
        (
            "Game,Ida,Jon,Kai L / Tiles,1.,2.,3. / Rails,3.,1.,2.",
            [game.replace("Kai", "Kai L") for game in HIGH],
        ),
        ("Places / Game,Ida,Jon,Kai / Tiles,1,2.5,2.5 / Rails,3,1,2", ["Ida > Jon = Kai", HIGH[1]]),
        (
            "Id,Name,Won,Place / 1,Ida,1,1.0 / 1,Jon,0,2.5 / 1,Kai,0,2.5 / 2,Ida,1,1.5 / 2,Jon,1,1.5 / "
            "3,Jon,1,1.0 / 3,Kai,0,2.0 / 4,Kai,1,1.0 / 4,Ida,0,2.0",
            ["Ida > Jon = Kai", "Ida = Jon", "Jon > Kai", "Kai > Ida"],
        ),
        (
            "Play,Player id,Winner / a,17,true / a,4,false / b,17,false / b,9,true / c,4,true / c,9,false",
            ["17 > 4", "9 > 17", "4 > 9"],
        ),
        (
            "Play,Player id,Alias,Won / 1,17,Ida,1 / 1,4,Jon,0 / 2,17,Ida,0 / 2,9,Kai,1 / 3,4,Jon,1 / 3,9,Kai,0",
            DUELS,
        ),
        (
            "Owner,Deck,Match,Place / Ida,Elf,0,0 / Ida,Orc,0,0 / Jon,Imp,0,0 / Kai,Ent,0,0 / Ida,Elf,1,1 / "
            "Jon,Imp,1,2 / Ida,Orc,2,2 / Kai,Ent,2,1 / Jon,Imp,3,1 / Kai,Ent,3,2",
            DUELS,
        ),
        ("7 : Ida 10 * , Jon 10 / 8 : Kai 10*, Ida 4 / 9 : Kai 3, Jon 10 (W)", DUELS),
        ("Ida 3 x 1 Jon / Ida 0 x 2 Kai / Jon 2 x 1 Kai", DUELS),
        ("Ida bat Jon / Kai wint van Ida / Jon d. Kai", DUELS),
        ("```csv / Id,Name,Place / 1,Ida,1 / 1,Jon,2 / 2,Ida,2 / 2,Kai,1 / ```", DUELS[:2]),
        ('// Our games / [{"winner": "Ida", "loser": "Jon"}]', DUELS[:1]),
        ("Ida,Jon,Kai,Lea,Uma / 1,1,-1,-1,0 / 0,1,-1,-1,1", DOUBLES),
        ("Ida,Jon vs Kai,Lea 10-4 / Kai,Lea vs Jon,Uma 3-10", DOUBLES),
        ("Ida vs Jon, winner: Ida / Ida vs Kai (W) / Jon (W) vs Kai", DUELS),
        ("1. Ida / 2. Jon / 3. Kai /  / 1. Jon / 2. Kai / 3. Ida /  / 1. Kai / 2. Ida", [*HIGH, DUELS[1]]),
        ("Game 1 / Ida: 9 / Jon: 7 / Game 2 / Ida: 2 / Kai: 30 / Game 3 / Jon: 8 / Kai: 1", DUELS),
        (
            "Player A,Player B,G1,G2,G3,G4,G5,Winner / Ida,Jon,A,B,A,B,A,A / Ida,Kai,B,B,A,A,B,B / Jon,Kai,A,A,B,B,A,A",
            DUELS,
        ),
        ("Ida:Jon:3:1 / Ida:Kai:0:2 / Jon:Kai:2:1", DUELS),
        ('["Ida beat Jon 3-1", "Ida - Kai 0-1", "Jon beat Kai"]', DUELS),
        (
            "1 / Ida vs Jon / Ida wins 2-0 / 2 / Ida (3 pts) vs Kai (0 pts) / Kai wins 2-1 / Jon vs Kai / 2-1",
            DUELS,
        ),
        ("Paarung,Résultat,Rated / Ida - Jon,1-0,1 / Ida - Kai,0-1,1 / Jon - Kai,1-0,0", DUELS),
        (
            "Ida,Jon,Kai,Lea,1-0,Fox / Kai,Lea,Jon,Uma,0-1,Yak / Uma,Ida,Lea,Jon,1-0,Fox / Lea,Uma,Ida,Kai,1-0,Yak",
            [*DOUBLES, "Uma+Ida > Lea+Jon", "Lea+Uma > Ida+Kai"],
        ),
    ],
)
def test_the_games_are_read_with_no_option(table, expected):
    reading = read(table)
    assert (games(reading), list(reading.problems)) == (expected, [])


@pytest.mark.parametrize(
    "table",
    [
        "Ida,Jon,Kai,Lea,Uma,Result / 1,1,2,2,0,left / 0,2,1,1,2,right",
        "Game,Ida,Jon,Kai,Winner / Tiles,9,7,3,Ida / Dice,10,9,8,Kai / Rails,20,41,33,Jon",
        "Ida,Jon,Kai,Lea,Uma,Score / A,A,B,B,,6-2 / ,B,A,A,B,1-4 / B,A,,A,B,3-4",
        "Game,Dur,Ida,Jon / A,30,41,33 / B,45,22,38 / C,20,47,19 / D,60,28,52 / E,35,44,31 / F,25,18,46",
    ],
)
def test_team_numbers_running_totals_and_minutes_are_no_results(table):
    assert not read(table, ReadOptions(Dialect(high_wins=True))).games


def test_a_note_says_that_a_teams_scores_were_added():
    reading = read(
        "Id,Name,Team,Goals / 1,Ida,A,6 / 1,Jon,A,4 / 1,Kai,B,7 / 1,Lea,B,1 / "
        "2,Kai,A,2 / 2,Lea,A,3 / 2,Jon,B,1 / 2,Uma,B,9"
    )
    assert games(reading) == DOUBLES and "is the sum" in str(reading.notes[-1])


def test_games_kept_under_each_opponent_name_their_owner_as_a_winner():
    def days(*winners):
        played = [{"winner": winner, "kind": "full"} for winner in winners]
        return {"totals": {"won": 1, "lost": len(winners)}, "days": [{"on": "2026-02-02", "games": played}]}

    document = {"rivals": {"Jon": days("Ida", "Jon"), "Kai": days("Kai", "Ida", "Ida")}}
    expected = ["Ida > Jon", "Jon > Ida", "Kai > Ida", "Ida > Kai", "Ida > Kai"]
    assert games(read(json.dumps(document))) == expected


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["Ida<br>Rooks", "Jon<br>Pawns", "Kai<br>Rooks"], DUELS),
        (
            ["Ida<br><small>Rooks</small>", "Jon<br><small>Pawns</small>", "Kai<br><small>Kings</small>"],
            DUELS,
        ),
        (
            ["Ida<br>Lea", "Jon<br>Uma", "Kai<br>Ole"],
            ["Ida+Lea > Jon+Uma", "Kai+Ole > Ida+Lea", "Jon+Uma > Kai+Ole"],
        ),
    ],
)
def test_a_club_below_a_name_is_no_partner(cells, expected):
    rows = "".join(f"<tr><td>{cells[a]}<td>{cells[b]}" for a, b in ((0, 1), (2, 0), (1, 2)))
    assert games(read(f"<table><tr><th>Winner<th>Loser{rows}</table>")) == expected


def test_a_row_may_name_a_whole_team():
    table = "Game,Team,Score / 1,Ida & Jon,10 / 1,Kai & Lea,7 / 2,Kai & Lea,10 / 2,Ida & Jon,3"
    assert games(read(table)) == ["Ida+Jon > Kai+Lea", "Kai+Lea > Ida+Jon"]
