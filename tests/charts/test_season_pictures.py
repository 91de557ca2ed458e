import io
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from bot.charts.bracket import bracket, side_mark
from bot.charts.crosstable import WON, cells_of, crosstable, mark_of
from bot.locales import Text
from bot.model.result import DOUBLE_FORFEIT, DRAW, FORFEIT_WIN, LOSS, WIN, Kind, Result, from_scores
from bot.model.season import Division, Entrant, SeasonRules, Standing, Tie

# matplotlib only warns of a character that it can't draw.
pytestmark = pytest.mark.filterwarnings("error:Glyph")

TITLE = Text("{name}", name="Spring $x^$ league 春季 · Division 1")
NAMES = [
    "Anna",
    "W" * 64,
    r"$\nonsense{$",
    "王小明",
    "Müller, Friedrich",
    "Дмитрий",
    "🙂",
    "Ben",
    "Cem Yılmaz",
]
CHESS = [WIN, WIN, LOSS, LOSS, DRAW, DRAW, FORFEIT_WIN, None]
GOALS = [*map(from_scores, [(2, 1), (0, 3), (4, 0)]), Result((1, 1), (1.0, 1.0), shootout=(2, 1)), None]
FULL, HALF = (Result((1,), (points,), Kind.BYE) for points in (1.0, 0.5))


def field(count, format):
    entrants = tuple(Entrant(1, n, (n,), seed=n, withdrawn=n == 8) for n in range(1, count + 1))
    return Division(SeasonRules(format), entrants), {n: NAMES[(n - 1) % 9] for n in range(1, count + 1)}


def league(count, format, rounds, results=CHESS):
    """Paired by the circle method. The table is made up."""
    (division, names), pick = field(count, format), random.Random(1)
    circle, ties = [*names, *[None] * (count % 2)], []
    for number in range(1, rounds + 1):
        for board in range(len(circle) // 2):
            first, second = sorted((circle[board], circle[-1 - board]), key=lambda one: one is None)
            result = pick.choice(results if second else [FULL, HALF])
            ties.append(Tie(number, board + 1, first, second, result, annulled=pick.random() < 0.04))
        circle.insert(1, circle.pop())
    table = [Standing(n, 2 if n == 3 else n, (count - n) / 2, 0, 0, 0) for n in names]
    return division._replace(ties=tuple(ties)), table, names


def knockout(count, rounds, results=CHESS):
    (division, names), pick = field(count, "knockout"), random.Random(1)
    left, ties, winners = [1], [], {}
    while len(left) < count:
        left = [one for seed in left for one in (seed, 2 * len(left) + 1 - seed)]
    for number in range(1, rounds + 1):
        for board, (first, second) in enumerate(zip(left[::2], left[1::2], strict=True), 1):
            result = pick.choice(results[:-1]) if second <= count else FULL
            ties.append(Tie(number, board, first, second if second <= count else None, result))
            winners[number, board] = first if (result.shootout or result.places)[0] == 1 else second
        left = [winner for (at, _), winner in winners.items() if at == number]
    return division._replace(ties=tuple(ties)), names, winners


def opened(picture):
    return Image.open(io.BytesIO(picture.png)).convert("RGB")


def has_colour(picture, colour):
    return any(f"#{bytes(one).hex()}" == colour for _, one in opened(picture).getcolors(1 << 20))


@pytest.mark.parametrize(
    ("tie", "signs"),
    [
        (Tie(1, 1, 1, 2, WIN), ["3", "0"]),
        (Tie(1, 1, 1, 2, DRAW), ["1", "1"]),
        (Tie(1, 1, 1, 2, from_scores((1.5, 2.5))), ["1½:2½", "2½:1½"]),
        (Tie(1, 1, 1, 2, GOALS[3]), ["1:1", "1:1*"]),
        (Tie(1, 1, 1, 2, FORFEIT_WIN), ["+", "−"]),
        (Tie(1, 1, 1, 2, DOUBLE_FORFEIT), ["−", "−"]),
        (Tie(1, 1, 1, 2, WIN, annulled=True), ["×", "×"]),
        (Tie(1, 1, 1, 2), ["?", "?"]),
        (Tie(1, 1, 1, None, FULL), ["●"]),
        (Tie(1, 1, 1, None, HALF), ["◐"]),
    ],
)
def test_each_side_sees_its_own_result(tie, signs):
    assert [mark_of(tie, side, (3, 1, 0)).sign for side in range(len(signs))] == signs


def test_opponents_go_by_row_and_a_cell_holds_both_games_in_order():
    division = field(2, "double_round_robin")[0]._replace(ties=(Tie(2, 1, 2, 1, DRAW), Tie(1, 1, 1, 2, LOSS)))
    table = [Standing(2, 1, 1.5, 1, 1, 0), Standing(1, 2, 0.5, 0, 1, 1)]

    def read(grid):
        cells = cells_of(division, table, grid)
        return {place: [cell.opponent + cell.mark.sign for cell in games] for place, games in cells.items()}

    assert read(grid=True) == {(2, 2): ["1", "½"], (1, 1): ["0", "½"]}
    assert read(grid=False) == {(2, 1): ["2b1"], (2, 2): ["2w½"], (1, 1): ["1w0"], (1, 2): ["1b½"]}


@pytest.mark.parametrize("format", ["round_robin", "double_round_robin", "swiss"])
@pytest.mark.parametrize(("count", "rounds"), [(2, 0), (2, 1), (10, 5)])
def test_small_crosstable_keeps_its_type_above_ten_pixels_on_a_phone(format, count, rounds):
    picture = crosstable(TITLE, *league(count, format, rounds))
    points = opened(picture).width * 72 / 250
    assert 9 * 390 / points > 10
    assert f"of {count} entrants. 1. Anna with" in str(picture.alt) and "Only" not in str(picture.alt)


def test_huge_crosstable_says_what_it_leaves_out():
    picture = crosstable(TITLE, *league(71, "round_robin", 20, GOALS))
    assert str(picture.alt).endswith("Only rounds 6 to 20 are shown. Only the first 64 of 71 are shown.")
    assert len(str(picture.alt)) <= 1024 and len(picture.png) < 4e6


def test_bracket_has_its_whole_shape_from_the_start():
    empty, begun, done = (bracket(TITLE, *knockout(10, rounds)) for rounds in (0, 1, 4))
    assert opened(empty).width == opened(done).width and 10 * 390 / (opened(done).width * 72 / 250) > 10
    assert has_colour(done, WON) and not has_colour(empty, WON)
    assert "No tie" in str(empty.alt) and "Round 1: " in str(begun.alt) and "winner" not in str(begun.alt)


def test_whoever_is_through_stands_in_the_next_round_before_it_is_published():
    division = field(4, "knockout")[0]._replace(ties=(Tie(1, 1, 1, 4), Tie(1, 2, 2, 3)))
    names = dict(enumerate(["Anna", "Ben", "Cem", "Dora"], 1))

    def final(winners):
        image = opened(bracket(TITLE, division, names, winners))
        return image.crop((image.width * 0.6, 0, image.width, image.height * 0.6)).tobytes()

    assert final({(1, 1): 1}) != final({(1, 1): 4})


def test_final_follows_the_given_winner_and_shows_each_sides_score():
    tie = Tie(1, 1, 1, 2, GOALS[3])
    division = field(2, "knockout")[0]._replace(ties=(tie,))
    alt = bracket(TITLE, division, {1: "Anna", 2: "Ben"}, {(1, 1): 2}).alt
    assert str(alt).endswith("Ben is the winner. Final: Ben knocked out Anna.")
    assert [side_mark(tie, side).sign for side in (0, 1)] == ["1", "1*"]


@pytest.mark.parametrize(("rounds", "said"), [(1, "first 32 of 64 ties"), (3, "before round 2")])
def test_huge_bracket_says_what_it_leaves_out(rounds, said):
    alt = str(bracket(TITLE, *knockout(100, rounds)).alt)
    assert said in alt and len(alt) <= 1024


def test_threads_draw_alike():
    with ThreadPoolExecutor(3) as threads:
        assert len(set(threads.map(lambda _: bracket(TITLE, *knockout(5, 2)).png, range(3)))) == 1


@pytest.mark.parametrize("name", ["\u200b", "\u2800", " ", r"a\$b$", "e" + "\u0301" * 63, "مريم"])
def test_odd_names_are_drawn(name):
    division, table, names = league(2, "swiss", 1)
    title, names = Text("{name}", name=name), dict.fromkeys(names, name)
    assert has_colour(crosstable(title, division, table, names), WON)
    assert has_colour(bracket(title, division, names, {(1, 1): 1}), WON)
