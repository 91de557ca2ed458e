"""The gallery's scenes still play, and leave nothing out."""

import pytest

from bot.chat.plumbing import routing
from tests.chat.walk import commands
from tests.gallery.stage import VARIANTS, play, scenes_of, topics
from tests.strength.samples import needs_stockfish


@needs_stockfish
@pytest.mark.long
async def test_every_command_and_action_is_shown_by_a_scene():
    """`empty` doesn't count: it runs every command, but mostly shows refusals."""
    shown, faults = set(), []
    for topic in topics():
        for scene in scenes_of(topic):
            shots, wrong = await play(scene, VARIANTS["en"], drawn=False)
            shown |= {shot.source for shot in shots if topic != "empty"}
            faults += [f"{topic}.{scene.__name__}: {fault}" for fault in wrong]
    handlers = {name: command.callback for name, command in commands().items()} | routing.ACTIONS
    missing = {}
    for name in sorted(handlers.keys() - shown):
        missing.setdefault(handlers[name].__module__, []).append(name)
    faults += [
        f"No scene shows, of {module}: {', '.join(names)}" for module, names in sorted(missing.items())
    ]
    assert not faults, "\n".join(faults)
