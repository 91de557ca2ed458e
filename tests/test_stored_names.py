"""What one release stores, the next must read. `stored_names.txt` pins every stored name and field."""

from dataclasses import make_dataclass

import pytest

from bot.chat.cards.action import Action
from bot.chat.jobs.registry import DOERS
from bot.chat.plumbing.routing import ACTIONS
from bot.model.stored.job import Work
from tests.stored_names import Description, breaks, describe, pinned


def test_stored_names_and_fields_are_as_pinned():
    old, new = pinned(), describe()
    if broken := list(breaks(old, new)):
        pytest.fail("\n".join(broken), pytrace=False)
    changed = [title for title in new if title not in old or list(new[title]) != list(old[title])]
    assert not changed, "Stored data survives these changes. Pin them with `python -m tests.stored_names`."


def test_every_action_has_a_handler():
    assert ACTIONS.keys() == Action.kinds.keys(), "Register one with `@on_press` or `@on_entry`."


def test_every_job_has_a_doer():
    assert DOERS.keys() == set(Work.kinds.values()), "Register one with `@does`."


def button(*fields):
    found = Description()
    found.add("button", make_dataclass("Button", fields), ordered=True)
    return found


@pytest.mark.parametrize(
    ("changed", "complaint"),
    [
        ({}, "[button] was removed or renamed"),
        (button(("game", int)), "page was removed or renamed"),
        (button(("number", int), ("page", int)), "game was removed or renamed"),
        (button(("page", int), ("game", int)), "is now “int, at position 2”"),
        (button(("game", str), ("page", int)), "is now “str"),
        (button(("game", int), ("page", int), ("size", int)), "Give it a default"),
    ],
)
def test_change_that_breaks_stored_data_is_named(changed, complaint):
    assert complaint in "\n".join(breaks(button(("game", int), ("page", int)), changed))


@pytest.mark.parametrize(
    ("line", "safe"),
    [
        ("int | None, in the column body, default null", True),
        ("int, in the column body, default 5", False),
        ("bool, in the column detail, default false", True),
        ("int, in the column detail, default 5", False),
    ],
)
def test_new_field_of_a_job_must_default_to_its_empty_column(line, safe):
    assert (not list(breaks({"job": {}}, {"job": {"new": line}}))) == safe


def test_new_field_with_a_default_breaks_nothing():
    assert not list(breaks(button(("game", int)), button(("game", int), ("page", int, 0))))
