"""One language's translations, read from its PO file."""

from collections.abc import Iterable
from gettext import c2py
from itertools import chain, groupby, islice

from babel.messages.pofile import read_po

BATCH = 100
"""So many entries are read at a time. Babel's form of a whole file takes megabytes that a process never gives back."""


class Catalogue:
    """A message that has no translation, or only a fuzzy one, stays English."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._forms: dict[str, tuple[str, ...]] = {}
        self._form_for = c2py("n != 1")
        entries = (list(entry) for blank, entry in groupby(lines, str.isspace) if not blank)
        header = next(entries, [])
        while batch := list(islice(entries, BATCH)):
            part = read_po(chain(header, *batch))
            self._form_for = c2py(part.plural_expr)
            for entry in part:
                if entry.id and entry.string and not entry.fuzzy:
                    self._forms[_listed(entry.id)[0]] = _listed(entry.string)

    def singular(self, message: str) -> str:
        return self._form(message, self._form_for(1)) or message

    def plural(self, one: str, many: str, n: int) -> str:
        return self._form(one, self._form_for(n)) or (one if n == 1 else many)

    def _form(self, message: str, index: int) -> str:
        forms = self._forms.get(message, ("",))
        return forms[min(index, len(forms) - 1)]


def _listed(forms: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (forms,) if isinstance(forms, str) else tuple(forms)
