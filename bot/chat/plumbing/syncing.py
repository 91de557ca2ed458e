"""Tells Discord our commands, if it doesn't have them already."""

import hashlib
import json
import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from discord import app_commands

log = logging.getLogger(__name__)


def _digest(value: object) -> bytes:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest().encode()


def _registered(commands: Iterable[app_commands.AppCommand]) -> bytes:
    return _digest(sorted((command.id, command.name) for command in commands))


async def sync_if_changed(tree: app_commands.CommandTree[Any], memory: Path) -> None:
    """`memory` holds what we last sent, and what Discord made of it: another program may have replaced that."""
    assert tree.translator is not None
    payload = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
    ours = _digest([tree.client.application_id, payload])
    sent, _, registered = (memory.read_bytes() if memory.exists() else b"").partition(b" ")
    if sent == ours and registered == _registered(await tree.fetch_commands()):
        return
    registered = _registered(await tree.sync())
    log.info("synced the commands")
    try:
        memory.touch(mode=0o600)
        memory.write_bytes(ours + b" " + registered)
    except OSError as error:
        log.warning("can't note that the commands are synced: %s", error)
