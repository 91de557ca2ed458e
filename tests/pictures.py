"""Pictures for members to attach."""

import io

from PIL import Image, ImageDraw


def picture(colour="red", size=(640, 360), kind="PNG", words="", **options):
    image = Image.new("RGB", size, colour)
    ImageDraw.Draw(image).text((40, 40), words, fill="white", font_size=64)
    image.save(packed := io.BytesIO(), kind, **options)
    return f"shot.{kind.lower()}", packed.getvalue()


def colour_of(data):
    """The strongest of the three colours in the picture's corner."""
    levels = Image.open(io.BytesIO(data)).convert("RGB").getpixel((0, 0))
    return ("red", "green", "blue")[levels.index(max(levels))]
