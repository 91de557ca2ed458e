"""Turns a member's picture into a small one that holds nothing but its pixels."""

import io

from bot.model.errors import UserError

KINDS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_PIXELS = 20_000_000
LONGEST_SIDE = 1920
MOST_BYTES = 250_000


def shrunk(data: bytes) -> bytes:
    """The picture as JPEG of at most `MOST_BYTES`, without what a camera notes, such as the place."""
    from PIL import Image, ImageOps

    too_large = UserError(
        "That picture has more than {limit} million pixels. Crop it, and try again.",
        limit=MOST_PIXELS // 10**6,
    )
    try:
        with Image.open(io.BytesIO(data), formats=KINDS) as opened:
            # A camera's JPEG can be decoded at a fraction of its size.
            opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            opened.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise UserError("I can't read that file as a picture. Attach a PNG, JPEG, WebP or GIF.") from None
    picture = Image.new("RGB", upright.size, "white")
    picture.paste(upright, mask=upright)
    while True:
        picture.save(packed := io.BytesIO(), "JPEG", quality=75, optimize=True)
        if packed.tell() <= MOST_BYTES:
            return packed.getvalue()
        picture.thumbnail((max(picture.size) * 3 // 4,) * 2)
