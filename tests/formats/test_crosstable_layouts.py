"""One small tournament, as different programs and people print it."""

import pytest

from tests.formats.shaped import games, read

NAMES = ["Ida Berg", "Jon Falk", "Kai Lund", "Lea Roth", "Max Ahl", "Nina Eck"]
ROUNDS = [[(1, 4), (5, 2), (3, 6)], [(1, 5), (3, 2), (6, 4)], [(3, 1), (2, 4), (5, 6)]]
"""The winner's and the loser's number. The winner has White."""
EXPECTED = sorted(f"{NAMES[a - 1]} > {NAMES[b - 1]}" for pairs in ROUNDS for a, b in pairs)


def rounds_of(own):
    """Each round's opponent, and whether the player won."""
    return [(a + b - own, a == own) for pairs in ROUNDS for a, b in pairs if own in (a, b)]


@pytest.mark.parametrize(
    "cell",
    [
        lambda other, won: str(other if won else -other),
        lambda other, won: f"{other}{'LW'[won]}",
        lambda other, won: f"{'LW'[won]}-{other}",
        lambda other, won: f"{'bw'[won]}{other}{'-+'[won]}",
        lambda other, won: f"{int(won)} ({'BW'[won]}{other})",
        lambda other, won: f"{'LW'[won]} vs {NAMES[other - 1]}",
        lambda other, won: f"{NAMES[other - 1]},{'LW'[won]}",
    ],
)
def test_a_round_may_be_written_in_many_ways(cell):
    rows = [f"{n},{name},{','.join(cell(*own) for own in rounds_of(n))}" for n, name in enumerate(NAMES, 1)]
    assert sorted(games(read(" / ".join(rows)))) == EXPECTED


def test_a_wall_chart_has_running_totals_below_the_pairings():
    rows = ["#,Name,Rd 1,Rd 2,Rd 3"]
    for n, name in enumerate(NAMES, 1):
        rounds = rounds_of(n)
        rows.append(f"{n},{name}," + ",".join(f"{'BW'[won]} {other}" for other, won in rounds))
        rows.append(f",{1500 + n}," + ",".join(f"{sum(won for _, won in rounds[:r])}.0" for r in (1, 2, 3)))
    assert sorted(games(read(" / ".join(rows)))) == EXPECTED


def test_us_chess_prints_the_colours_in_a_second_line():
    rows = ["Pair | Player Name |Total|Round|Round|Round|", "-" * 40]
    for n, name in enumerate(NAMES, 1):
        rounds = rounds_of(n)
        rows.append(f"  {n} | {name} |2.0  |" + "".join(f"{'LW'[won]}   {other}|" for other, won in rounds))
        rows += [
            f" MI | 1200{n} R: 1500 |N:2  |" + "".join(f"{'BW'[won]}    |" for _, won in rounds),
            "-" * 40,
        ]
    reading = read(" / ".join(rows))
    assert sorted(games(reading)) == EXPECTED
    assert all(game.first_moves and game.result.places == (1, 2) for game in reading.games)


@pytest.mark.parametrize(
    ("won", "lost"),
    [("V5", "D3"), ("V", "2"), ("○", "●"), ("3/1", "1/3"), ("4-6 6-1 TB 10-7", "6-4 1-6 TB 7-10")],
)
def test_a_grid_may_have_a_sports_own_marks(won, lost):
    table = f"Name,1,2,3 / Ida,,{won},{lost} / Jon,{lost},,{won} / Kai,{won},{lost},"
    assert games(read(table)) == ["Ida > Jon", "Kai > Ida", "Jon > Kai"]


def test_a_grid_of_pairs_has_doubles():
    table = "Pair,1,2,3 / Ida/Jon,,2:0,1:2 / Kai/Lea,0:2,,2:1 / Max/Nina,2:1,1:2,"
    assert games(read(table))[0] == "Ida+Jon > Kai+Lea"


def test_a_printed_grid_is_found_by_its_stars():
    table = (
        "1 Ida Berg   1850 * 1 ½ 1  2.5 / 2 Jon Falk   1700 0 * 1 1  2.0 / "
        "3 Kai Lund   1720 ½ 0 * 1  1.5 / 4 Lea Roth   1600 0 0 0 *  0.0"
    )
    assert games(read(table))[:2] == ["Ida Berg > Jon Falk", "Ida Berg = Kai Lund"]
