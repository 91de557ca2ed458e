import io
import random
import zipfile

import pytest

from bot.formats.parcel import Parcel
from bot.model.errors import UserError


def sent(pieces, limit):
    parcel = Parcel("club.json", limit)
    for piece in pieces:
        parcel.write(piece)
    return parcel.finish()


@pytest.mark.parametrize("limit", [None, 4])
def test_file_that_fits_stays_as_it_is(limit):
    assert sent([b"ab", b"cd"], limit) == ("club.json", b"abcd")


def test_larger_file_is_zipped():
    name, data = sent([b"a" * 600, b"b" * 600, b"c" * 600], 1000)
    assert name == "club.json.zip" and len(data) <= 1000
    assert zipfile.ZipFile(io.BytesIO(data)).read("club.json") == b"a" * 600 + b"b" * 600 + b"c" * 600


def test_file_that_cannot_fit_is_refused_before_all_of_it_is_written():
    chance = random.Random(1)
    pieces = (chance.randbytes(20_000) for _ in range(100))
    with pytest.raises(UserError, match="even zipped"):
        sent(pieces, 100_000)
    assert len(list(pieces)) > 80
