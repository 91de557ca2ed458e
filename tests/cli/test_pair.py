import pytest
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json

from bot.cli.pair import pair
from bot.model.errors import UserError
from bot.seasons.pairing import next_round
from bot.seasons.trf import to_trf
from tests.seasons.playing import changed, field, played


@pytest.fixture
def paired(tmp_path, capsys):
    def run(text):
        (tmp_path / "open.trf").write_text(text)
        pair(tmp_path / "open.trf")
        out, run.notes = capsys.readouterr()
        count, *lines = out.splitlines()
        assert int(count) == len(lines)
        return [tuple(map(int, line.split())) for line in lines]

    return run


def trf(*players, head=""):
    lines = (f"001 {n:4}      {f'Player {n}':66} 0.0    0  {rounds}" for n, rounds in enumerate(players, 1))
    return head + "\n".join(lines)


def test_first_round_follows_the_files_first_colour(paired):
    assert paired(trf(*[""] * 5)) == [(1, 3), (4, 2), (5, 0)]
    assert paired(trf(*[""] * 5, head="XXC black1\n")) == [(3, 1), (2, 4), (5, 0)]


def test_forfeits_without_colour_blank_rounds_and_entered_byes(paired):
    text = trf(
        "   3 - +",
        "   4 b 1",
        "   1 - -",
        "   2 w 0  0000 - H",
        "",
        "          0000 - Z",
        "0000 - Z  0000 - F",
    )
    assert paired(text) == [(2, 1), (3, 5)]
    assert "blank: 5." in paired.notes


def test_it_says_what_it_assumes(paired):
    assert len(paired(trf("   3 w", "   4 b 1", "   1 b", "   2 w 0", head="XXA    1  1.0\n"))) == 2
    assert "XXA" in paired.notes and "count as draws" in paired.notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("white,black\n", "no players"),
        (trf("   2 w 1", "   1 b 0", head="XXR 1\n"), "Round 1 was the last"),
        (trf("   2 w 1", "   1 b 0"), "Round 2 has no pairing"),
        (trf("   2 w 1", "   1 b 1"), "Line 1: round 1 doesn't match"),
        (trf("   7 w 1", ""), "number 7"),
        (trf("   2 w 1", "   1 w 0"), "who had White"),
        (trf("0000 - Z", ""), "Fewer than two"),
    ],
)
def test_refusals(paired, text, cause):
    with pytest.raises(UserError, match=cause):
        paired(text)


def test_an_exported_season_pairs_as_in_the_bot(paired):
    division = changed(changed(played(field("swiss", 13), [1, 2]), 4, withdrawn=True), 7, byes=(3,))
    text = to_trf("Open", division, {n: f"Player {n}" for n in range(1, 14)}, [])
    assert paired(text) == [(tie.first, tie.second or 0) for tie in next_round(division, 3) if tie.first != 7]


def test_round_five_of_a_real_open_equals_gacrux_reading_the_file_itself(paired, samples):
    lines = (samples / "open_284_players.trf").read_text().splitlines()
    players = [line[:129] for line in lines if line.startswith("001")]
    mended = []
    for number, line in enumerate(players, 1):
        cells = [line[at : at + 8].strip() or "0000 - Z" for at in range(91, 129, 10)]
        cells = [
            cell.replace(" - ", " w " if number < int(cell.split()[0]) else " b ") if cell[0] != "0" else cell
            for cell in cells
        ]
        points = sum({"1": 1, "+": 1, "=": 0.5}.get(cell[-1], 0) for cell in cells)
        mended.append(f"{line[:80]}{points:4.1f}{line[84:89]}" + "".join(f"{cell:>10}" for cell in cells))
    reader = trf2json()
    reader.parse_file("\n".join(["XXR 7", *mended]), 0)
    brackets = pairing_dutch(reader.get_tournament(1), 5, {"experimental": [], "verbose": 0}).compute_pairing(
        False
    )
    boards = paired("\n".join(players))
    assert len(boards) == 142
    assert set(boards) == {(pair["w"], pair["b"]) for bracket in brackets for pair in bracket["pairs"]}


def test_whole_real_files(paired, samples):
    boards = paired((samples / "open_284_players.trf").read_text())
    assert sorted(number for board in boards for number in board) == list(range(1, 285))
    with pytest.raises(UserError, match="Round 9 was the last"):
        paired((samples / "lichess_swiss.trf").read_text())
