import io
import random

import pytest
from PIL import Image

from bot.formats.pictures import shrunk
from bot.model.errors import UserError
from tests.pictures import colour_of, picture


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_each_kind_keeps_what_it_shows(kind):
    assert colour_of(shrunk(picture("blue", kind=kind)[1])) == "blue"


def test_a_photo_is_turned_upright_and_loses_what_the_camera_noted():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Annas phone"
    kept = shrunk(picture(size=(4000, 2000), kind="JPEG", exif=exif)[1])
    assert Image.open(io.BytesIO(kept)).size == (960, 1920)
    assert b"Annas phone" not in kept


def test_even_noise_fits_into_250_kb():
    Image.frombytes("RGB", (800, 800), random.Random(1).randbytes(1_920_000)).save(big := io.BytesIO(), "PNG")
    assert len(shrunk(big.getvalue())) <= 250_000


@pytest.mark.parametrize("data", [b"", b"<svg/>", picture()[1][:200], picture(kind="BMP")[1]], ids=len)
def test_what_is_no_picture_is_refused(data):
    with pytest.raises(UserError, match="can't read that file"):
        shrunk(data)


def test_a_small_file_with_too_many_pixels_is_refused():
    Image.new("1", (5000, 5000)).save(packed := io.BytesIO(), "PNG")
    with pytest.raises(UserError, match="20 million pixels"):
        shrunk(packed.getvalue())
