import io
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from bot.charts.bracket import bracket, side_mark
from bot.charts.bracket_layout import current_page, pages
from bot.charts.crosstable import WON, cells_of, crosstable, mark_of
from bot.locales import Text
from bot.model.result import DOUBLE_FORFEIT, DRAW, FORFEIT_WIN, LOSS, WIN, Kind, Result, from_scores
from bot.model.seasons.season import Division, Entrant, SeasonRules, Standing, Tie
from bot.seasons.formats.registry import format_of
from tests.seasons.playing import played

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


def knockout(count, rounds, format="knockout", **rules):
    division, names = field(count, format)
    division, pick = division._replace(rules=SeasonRules(format, **rules)), random.Random(1)
    return course_of(played(division, range(1, rounds + 1), lambda tie: pick.choice([WIN, LOSS]))), names


def course_of(division):
    return format_of(division.rules).course(division)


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

    def final(result):
        ties = (division.ties[0]._replace(result=result), division.ties[1])
        image = opened(bracket(TITLE, course_of(division._replace(ties=ties)), names))
        return image.crop((image.width * 0.6, 0, image.width, image.height * 0.6)).tobytes()

    assert final(WIN) != final(LOSS)


def test_final_follows_a_ruling_and_shows_each_sides_score():
    tie = Tie(1, 1, 1, 2, GOALS[3], advances=1)
    division = field(2, "knockout")[0]._replace(ties=(tie,))
    alt = bracket(TITLE, course_of(division), {1: "Anna", 2: "Ben"}).alt
    assert str(alt).endswith("Anna is the winner. Final: Anna beat Ben.")
    assert [side_mark(tie, side).sign for side in (0, 1)] == ["1", "1*"]


@pytest.mark.parametrize("count", [4, 8, 16, 32, 64, 300])
@pytest.mark.parametrize("format", ["knockout", "double_knockout"])
def test_the_pages_hold_every_tie_once(format, count):
    course, _ = knockout(count, 0, format, third_place=format == "knockout")
    shown = [slot for page in pages(course) for panel in page for column in panel for slot in column]
    size = 1 << (count - 1).bit_length()
    assert (
        len({slot.spot for slot in shown}) == len(shown) == (size if format == "knockout" else 2 * size - 2)
    )
    assert len(pages(course)) == 1 or count > 16


def test_the_fullest_page_is_readable_on_a_phone():
    course, names = knockout(64, 3, "double_knockout")
    fullest = max(range(len(pages(course))), key=lambda n: sum(len(one[0]) + 1 for one in pages(course)[n]))
    picture = bracket(TITLE, course, names, fullest)
    # Its letters of 10 points keep 10 pixels on a screen of 390 × 750.
    width, height = (side * 72 / 250 for side in opened(picture).size)
    assert width <= 390 and height <= 750 and len(str(picture.alt)) <= 1024


def test_a_bracket_opens_where_it_was_last_played():
    assert [current_page(knockout(64, rounds)[0]) for rounds in (0, 6)] == [0, 2]


def test_threads_draw_alike():
    with ThreadPoolExecutor(3) as threads:
        assert len(set(threads.map(lambda _: bracket(TITLE, *knockout(5, 2)).png, range(3)))) == 1


@pytest.mark.parametrize("name", ["\u200b", "\u2800", " ", r"a\$b$", "e" + "\u0301" * 63, "مريم"])
def test_odd_names_are_drawn(name):
    division, table, names = league(2, "swiss", 1)
    title, names = Text("{name}", name=name), dict.fromkeys(names, name)
    assert has_colour(crosstable(title, division, table, names), WON)
    assert has_colour(bracket(title, knockout(2, 1)[0], names), WON)
