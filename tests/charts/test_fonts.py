"""Names in pictures and PDFs, with the fonts of the Docker image and with none."""

import io
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.font_manager import findSystemFonts
from PIL import Image, ImageOps

from bot.charts import canvas
from bot.charts.page import Page, drawable
from bot.charts.sheet import Chart, Paragraph, Table, to_pdf
from bot.locales import Layout
from tests.charts.test_sheet import pages

# matplotlib only warns of a character that it can't draw.
pytestmark = pytest.mark.filterwarnings("error:Glyph")

SEED = Layout("Seed 1")
IN_NO_FONT = "\U000efffd"
PILE = "Z" + "\u0301\u0308\u0330" * 20 + "algo"


@pytest.fixture
def fallback_fonts():
    installed = " ".join(findSystemFonts())
    if "Symbola" not in installed or "wqy-microhei" not in installed:
        assert not os.environ.get("CI"), "CI needs fonts-symbola and fonts-wqy-microhei"
        pytest.skip("fonts-symbola and fonts-wqy-microhei aren't installed")


def on_a_page(name):
    with canvas.figure() as figure:
        page = Page(Layout(""), 100)
        page.box(0, 0, 1, 1, canvas.PAPER)
        page.write(0, 100, name)
        return page.picture(figure, 200, [], [], SEED).png


def in_a_legend(name):
    with canvas.figure(1.5, 2) as figure:
        axes = canvas.axes(figure, Layout("{name}", name=name))
        canvas.legend(axes, {axes.plot([0, 1])[0]: name})
        return canvas.picture(figure, SEED).png


def ink_height(png):
    _, top, _, bottom = ImageOps.invert(Image.open(io.BytesIO(png)).convert("L")).getbbox()
    return bottom - top


def run(code, **environment):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


@pytest.mark.parametrize(
    ("name", "other"), [("Anna 🔥", "Anna 🎲"), ("王小明", "李小明"), ("김민수", "이민수")]
)
def test_pictures_draw_a_name_from_an_installed_font(fallback_fonts, name, other):
    assert drawable(name, SEED) == name
    assert on_a_page(name) != on_a_page(other) and in_a_legend(name) != in_a_legend(other)


def test_a_pdf_prints_chinese_and_korean_everywhere(fallback_fonts):
    name = "Wang 王小明 김"
    chart = Chart("Chart", lambda axes: axes.set_xlabel(canvas.label(name)))
    (page,) = pages(to_pdf(name, [Paragraph(name), Table(name, [name], [[name]]), chart]))
    assert page.count(name) == 6


def test_only_what_no_font_has_is_dropped():
    assert drawable(f"Anna {IN_NO_FONT} B.", SEED) == "Anna B."
    assert drawable(IN_NO_FONT, SEED) == "Seed 1"
    (page,) = pages(to_pdf(f"Anna {IN_NO_FONT} B.", [Paragraph(IN_NO_FONT)]))
    assert page.split() == ["Anna", "B.", "…"]


def test_without_installed_fonts_a_name_keeps_the_rest():
    names = ["Anna 🔥", "Wang 王小明", "王小明", "Дима"]
    code = (
        f"from bot.charts.page import drawable; print(ascii([drawable(one, 'Seed 1') for one in {names!a}]))"
    )
    found = run(code, MPL_IGNORE_SYSTEM_FONTS="1")
    assert found.decode().strip() == ascii(["Anna", "Wang …", "Seed 1", "Дима"])


def test_a_pile_of_accents_stays_in_its_row():
    assert ink_height(on_a_page(PILE)) < 1.5 * ink_height(on_a_page("Äg"))
    assert drawable(PILE, SEED).endswith("algo") and drawable("Nguyễn Việt", SEED) == "Nguyễn Việt"
    assert len(pages(to_pdf(PILE, []))[0].strip()) <= len("Zalgo") + 2


def test_no_installed_font_is_opened_for_a_name_that_needs_none():
    code = (
        "from bot.charts import fonts, page, sheet; name = 'Müller Дима \\u2212 ½'\n"
        "page.drawable(name, ''); sheet.to_pdf(name, []); print(fonts._installed.cache_info().misses)"
    )
    assert run(code).strip() == b"0"


@settings(max_examples=20)
@given(st.text(max_size=12) | st.text("a王🔥🏽\u200d\ufe0f\u0301\u20ddعليד ", max_size=12))
def test_any_name_can_be_drawn_and_printed(name):
    assert drawable(name, SEED).strip()
    assert to_pdf(name, [Table(name, [name], [[name]])]).startswith(b"%PDF")


def test_a_name_is_never_a_formula():
    assert in_a_legend(r"$\nonsense{$") != in_a_legend(r"_a\$b$")
