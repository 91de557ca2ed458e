import re
import shutil
import subprocess

import pytest

from bot.charts import canvas
from bot.charts.sheet import Chart, Paragraph, Table, to_pdf

pytestmark = pytest.mark.filterwarnings("error")


def page_count(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def pages(pdf):
    """The text that a reader could select, page by page."""
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext isn't installed")
    read = subprocess.run(["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True, check=True)
    return [re.sub(" +", " ", page) for page in read.stdout.decode().split("\f")[:-1]]


def players(count):
    return Table("Standings", ["#", "Name"], [[n, f"player{n}"] for n in range(count)], "><")


def test_a_long_table_repeats_its_header_and_loses_no_row():
    found = pages(to_pdf("Season", [players(120)]))
    assert ["# Name" in page for page in found] == [True] * 3
    assert re.findall(r"player(\d+)", "".join(found)) == [str(n) for n in range(120)]


def test_a_heading_stays_with_its_first_row():
    first, second = pages(to_pdf("Season", [players(45), Table("Round 2", ["White"], [["Anna"]])]))
    assert "player44" in first and second.split()[:4] == ["Round", "2", "White", "Anna"]


def test_one_page_shrinks_to_a4():
    pdf = to_pdf("Season", [Paragraph("word " * 300), players(70)], one_page=True)
    assert page_count(pdf) == 1 and b"/MediaBox [ 0 0 595.28 841.89 ]" in pdf


def test_any_words_stay_text_and_only_long_cells_are_shortened():
    def draw(axes):
        axes.set_xticks([0, 1], [canvas.label("$a$"), canvas.label("李")])
        axes.set_ylabel(canvas.label("李"))

    table = Table(
        None, ["Name", "Other", "Points"], [["W" * 200, r"$\nonsense{$ Дима", "12½"], ["李🙂", "", 1]]
    )
    (page,) = pages(to_pdf("$5 for 李 $", [Paragraph("word " * 100), table, Chart("Chart", draw)]))
    assert page.count("word") == 100 and "$5 for" in page and "$a$" in page
    assert r"… $\nonsense{$ Дима 12½" in page and 20 < page.count("W") < 50


def test_nothing_to_print_is_one_page():
    assert page_count(to_pdf("Empty", [Table(None, ["Name"], [])])) == 1


@pytest.mark.parametrize(
    "name",
    ["Łukasz Żółć", "Şükrü Işık İğdır", "<b>Anna &amp; <br/>", '<img src="none.png"/>', "&#65; <para", "דוד"],
)
def test_a_name_is_printed_as_it_was_typed(name):
    (page,) = pages(to_pdf(name, [Paragraph(name), Table(name, [name], [[name]])]))
    assert page.count(name) == 5


def test_arabic_letters_are_joined():
    (page,) = pages(to_pdf("علي", []))
    assert "\ufecb\ufee0\ufef2" in page


def test_only_several_pages_are_numbered():
    first, second = pages(to_pdf("Season", [players(60)]))
    assert "1/2" in first.replace(" ", "") and "2/2" in second.replace(" ", "")
    assert "/" not in pages(to_pdf("Season", [players(5)]))[0]


def test_a_long_table_starts_on_the_page_that_has_room():
    first, _ = pages(to_pdf("Season", [Table(None, ["White"], [["Anna"]] * 20), players(45)]))
    assert "player0" in first
