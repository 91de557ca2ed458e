"""Puts a server that the first release left behind back into simcord, and starts today's bot on it."""

import json
import shutil
import sqlite3
from contextlib import closing
from copy import deepcopy
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

import discord
from simcord.backend import serializers
from simcord.backend.models import Message
from simcord.enums import InteractionType
from simcord.results import InteractionResult, ResponseMessage

from tests.world import Server

FOLDER = Path(__file__).parent
DISCORD = json.loads((FOLDER / "discord.json").read_text("utf-8"))


class OldServer(Server):
    """Its cards and forms have the names that `make.py` gave them."""

    def __init__(self, world, name):
        self.world, self.env, self.saved = world, world.env, DISCORD["servers"][name]
        env, saved = self.env, self.saved
        users = {
            name: self._with_id(one["id"], env.create_user, name) for name, one in saved["members"].items()
        }
        # Today's bot has more commands, so simcord may have given one of them the server's id.
        env.backend._reserved_ids.discard(saved["guild"])
        self.guild = env.create_guild(name, id=saved["guild"], owner=users.pop(f"owner of {name}"))
        self.channel = self._with_id(saved["channel"], self.guild.create_text_channel, "games")
        organising = discord.Permissions(manage_guild=True)
        staff = self._with_id(
            saved["roles"]["Staff"], self.guild.create_role, "Staff", permissions=organising
        )
        self.gold = self._with_id(saved["roles"]["Gold"], self.guild.create_role, "Gold")
        self.members = {}
        for name, user in users.items():
            roles = [role for role in (staff, self.gold) if role.id in saved["members"][name]["roles"]]
            self.members[user.id] = self.guild.add_member(user, roles=roles)
            setattr(self, name.lower(), self.members[user.id])
        for fields in deepcopy(saved["messages"]):
            self._put_back(fields.pop("user"), fields)

    def _with_id(self, id, create, name, **options):
        """simcord lets only a server choose its id."""
        with patch.object(self.env.backend, "snowflake", return_value=id):
            return create(name, **options)

    def _put_back(self, user, fields):
        backend = self.env.backend
        message = Message(channel_id=self.channel.id, author_id=backend.bot_user.id, **fields)
        if user is not None:
            message.interaction_metadata = {
                "id": str(message.id),
                "type": InteractionType.APPLICATION_COMMAND,
                "user": serializers.user_payload(backend.get_user(int(user))),
                "authorizing_integration_owners": {},
            }
        backend.messages[self.channel.id][message.id] = message

    def card(self, name):
        return ResponseMessage(
            self.env, self.env.backend.get_message(self.channel.id, self.saved["cards"][name])
        )

    async def click(self, member, name, label):
        return await self.press(member, self.card(name), label)

    async def submit(self, name, /, **values):
        """Send a form that was opened before the upgrade."""
        form = self.saved["forms"][name]
        opened = self.env.backend.new_interaction(
            InteractionType.MESSAGE_COMPONENT, self.channel.id, form["user"], self.guild.id
        )
        opened.source_message_id = form["message"]
        opened.show_modal(form["modal"])
        return await self.members[form["user"]].submit_modal(InteractionResult(self.env, opened), values)

    def column(self, column, table, where="1"):
        rows = self.sql(f"SELECT {column} FROM {table} WHERE club = ? AND {where}", self.guild.id)
        return [value for (value,) in rows]

    def has_gold(self, member):
        return self.gold.id in self.env.backend.guilds[self.guild.id].members[member.id].role_ids


async def upgrade(world, name):
    """Only this server and its club come back."""
    env = world.env
    env.backend.advance_clock((datetime.fromisoformat(DISCORD["now"]) - env.now()).total_seconds())
    server = OldServer(world, name)
    await env.settle()
    await env.bot.release()
    shutil.rmtree(world.config.data_dir / "clubs", ignore_errors=True)
    world.config.database.unlink()
    with closing(sqlite3.connect(world.config.database)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.executescript((FOLDER / "database.sql").read_text("utf-8"))
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
        for (table,) in connection.execute(tables).fetchall():
            column = "id" if table == "clubs" else "club"
            connection.execute(f"DELETE FROM {table} WHERE {column} != ?", (server.guild.id,))
        connection.commit()
    # In the same moment, simcord would give a new message the id of the last saved one.
    await world.restart(away=1)
    return server
