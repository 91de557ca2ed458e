"""A file for Discord that is written piece by piece, and never held whole if it is too large."""

import io
import zipfile
from typing import IO

from bot.model.errors import UserError


class Parcel:
    """It becomes a zip once it passes the limit, and is refused once the zip does."""

    def __init__(self, name: str, limit: int | None) -> None:
        self._name, self._limit = name, limit
        self._held = io.BytesIO()
        self._into: IO[bytes] = self._held
        self._archive: zipfile.ZipFile | None = None

    def write(self, piece: bytes) -> None:
        self._into.write(piece)
        if self._archive is None and not self._fits():
            plain, self._held = self._held.getvalue(), io.BytesIO()
            self._archive = zipfile.ZipFile(self._held, "w", zipfile.ZIP_DEFLATED)
            self._into = self._archive.open(self._name, "w")
            self._into.write(plain)
        if not self._fits():
            self.finish()

    def finish(self) -> tuple[str, bytes]:
        """The file's name and its bytes."""
        if self._archive is None:
            return self._name, self._held.getvalue()
        self._into.close()
        self._archive.close()
        if not self._fits():
            raise UserError(
                "This export is too large for Discord, even zipped. Whoever hosts me can run `elobot export`."
            )
        return f"{self._name}.zip", self._held.getvalue()

    def _fits(self) -> bool:
        return self._limit is None or self._held.tell() <= self._limit
