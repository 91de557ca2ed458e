import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from bot.charts import canvas
from bot.charts.calibration import calibration
from bot.ratings.compare import Bin, Row


def row(name):
    return Row(name, 0.6, 0.2, None, None, (Bin(0.6, 0.5, 30), Bin(0.8, 0.9, 10)))


def test_three_rows_on_an_opaque_ground():
    picture = calibration([row(name) for name in ("elo", "fide", "coin", "universal")])
    image = Image.open(io.BytesIO(picture.png)).convert("RGBA")
    colours = {f"#{bytes(colour).hex()}" for _, colour in image.getcolors(1 << 20)}
    assert [pen.colour + "ff" in colours for pen in canvas.PENS[:4]] == [True, True, True, False]
    assert image.getextrema()[3] == (255, 255)
    assert "Coin toss: 65% expected, 60% scored." in str(picture.alt) and "Universal" not in str(picture.alt)


def test_threads_draw_alike():
    rows = [row("elo"), row("elo-tuned")]
    with ThreadPoolExecutor(3) as threads:
        assert len({picture.png for picture in threads.map(calibration, [rows] * 3)}) == 1


def test_importing_loads_neither_numpy_nor_matplotlib():
    modules = "bot.charts.calibration, bot.ratings.compare, bot.ratings.registry, bot.ratings.universal"
    script = f"import sys, {modules}; print(set(sys.modules) & {{'numpy', 'matplotlib'}})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
