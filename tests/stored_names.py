"""Describes everything that is stored by name, and compares that with `stored_names.txt`.

`python -m tests.stored_names` adds what is new to that file.
"""

import dataclasses
import json
import re
import sys
from configparser import ConfigParser
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from pydantic_core import to_jsonable_python

import bot.app  # noqa: F401
from bot.chat.cards.action import Action, Entry
from bot.club.core.drafts import Draft
from bot.club.views import calculator
from bot.model.league import Policy
from bot.model.rules import Rules
from bot.model.seasons.rules import SeasonRules
from bot.model.stored.job import Work
from bot.model.stored.subjects import Subject, Topic
from bot.ratings.registry import SYSTEMS
from bot.seasons.formats.registry import FORMATS

SNAPSHOT = Path(__file__).with_suffix(".txt")
HEADING = """\
# Every name that is stored in a database or a posted button. See tests/stored_names.py.
# A section such as [draft Amend.result] describes what the field `result` of that draft holds.

"""
SETTINGS = {Rules: "rules", Policy: "policy", SeasonRules: "season rules"}
VALUE, DEFAULT = "a value", ", default "
KEEP_IT = (
    "Databases and posted buttons still have the old form, so put it back. If it really has to change, "
    "add a migration or a new stored name, and edit tests/stored_names.txt by hand."
)


class Description(dict):
    """A section for each stored kind, and in it a line for each field. Python's class names aren't stored."""

    def add(self, title, kind, ordered=False):
        lines = self[title] = {}
        hints = get_type_hints(kind, include_extras=True)
        for position, (name, default) in enumerate(_fields(kind).items(), 1):
            line = self._spell(hints[name], f"{title}.{name}")
            if issubclass(kind, Work):
                line += f", in the column {get_args(hints[name])[-1]}"
            if ordered:
                line += f", at position {position}"
            if default is not dataclasses.MISSING:
                line += DEFAULT + json.dumps(to_jsonable_python(default), ensure_ascii=False)
            lines[name] = line

    def add_values(self, title, values):
        self[title] = {str(value): VALUE for value in values}

    def _spell(self, hint, title):
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return self._spell(parts[0], title)
        if origin is Literal:
            self.add_values(title, parts)
            return "choice"
        if origin is not None:
            # Several objects in one field are told apart by their position.
            several = sum(part not in (NoneType, ...) for part in parts) > 1
            spelled = [
                self._spell(part, f"{title}.{n}" if several else title) for n, part in enumerate(parts, 1)
            ]
            return (
                " | ".join(spelled)
                if origin in (Union, UnionType)
                else f"{origin.__name__}[{', '.join(spelled)}]"
            )
        if hint in (NoneType, ...):
            return "None" if hint is NoneType else "..."
        if hint in SETTINGS:
            return SETTINGS[hint]
        if issubclass(hint, Enum):
            self.add_values(title, [member.value for member in hint])
            return "choice"
        if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
            self.add(title, hint, ordered=issubclass(hint, tuple))
            return "list" if issubclass(hint, tuple) else "object"
        return hint.__name__


def _fields(kind):
    """Each field's default, or MISSING."""
    if issubclass(kind, tuple):
        return {name: kind._field_defaults.get(name, dataclasses.MISSING) for name in kind._fields}
    return {
        field.name: field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        for field in dataclasses.fields(kind)
    }


def describe():
    found = Description()
    for name, kind in sorted(Work.kinds.items()):
        found.add(f"job {name}", kind)
    for name, kind in sorted(Draft.kinds.items()):
        found.add(f"draft {name}", kind)
    for name, kind in sorted(Subject.kinds.items()):
        found.add(f"subject {name}", kind)
    found.add_values("the topics of subjects", [topic.value for topic in Topic])
    for name, kind in sorted(Action.kinds.items()):
        found.add(f"{'menu or form' if issubclass(kind, Entry) else 'button'} {name}", kind, ordered=True)
    for kind, title in SETTINGS.items():
        found.add(title, kind)
    found.add_values("rules.system", SYSTEMS)
    found.add_values("season rules.format", FORMATS)
    found["the calculator's numbers for systems"] = {
        name: f"{VALUE}, stored as {number}" for number, name in enumerate(calculator.SYSTEMS)
    }
    return found


def pinned():
    parser = ConfigParser(delimiters=":", interpolation=None)
    parser.optionxform = str
    parser.read(SNAPSHOT, "utf-8")
    return {title: dict(parser[title]) for title in parser.sections()}


def breaks(old, new):
    """The differences that would make stored data unreadable, or change its meaning."""
    for title, before in old.items():
        if title not in new:
            yield f"[{title}] was removed or renamed. {KEEP_IT}"
            continue
        now = new[title]
        for name, line in before.items():
            if name not in now:
                yield f"[{title}] {name} was removed or renamed. {KEEP_IT}"
            elif now[name] != line:
                yield f"[{title}] {name} was “{line}” and is now “{now[name]}”. {KEEP_IT}"
        for name, line in now.items():
            if name in before or line.startswith(VALUE):
                continue
            if DEFAULT not in line:
                yield f"[{title}] {name} is new, so what is stored doesn't have it. Give it a default."
            elif re.search(rf"column (body{DEFAULT}(?!null$)|(subject|detail){DEFAULT}(?!(0|false)$))", line):
                yield (
                    f"[{title}] {name} is new, and waiting jobs have 0 as an unused subject or detail and None "
                    "as an unused body. Make that its default."
                )


if __name__ == "__main__":
    if broken := list(breaks(pinned(), describe())):
        sys.exit("\n".join(broken))
    sections = (
        "".join([f"[{title}]\n", *(f"{name}: {line}\n" for name, line in lines.items())])
        for title, lines in describe().items()
    )
    SNAPSHOT.write_text(HEADING + "\n".join(sections), "utf-8")
