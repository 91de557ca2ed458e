"""A file's bytes as text."""

from charset_normalizer import from_bytes


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows text. Anything else comes back empty."""
    # The library's defaults misread short German files.
    return str(from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best() or "")
