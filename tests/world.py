"""A simulated Discord server with the real bot in it, and the ways a member uses it."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import discord
from simcord import interactions
from simcord.backend import serializers
from simcord.results import InteractionResult

from bot.app import create_bot
from bot.club.core import audit
from bot.club.core.actor import operator
from bot.store import layout

HOUR = 3600
DAY = 24 * HOUR
START = datetime(2026, 3, 10, 12, tzinfo=UTC)


def message_of(shown):
    """The message that an interaction ended in."""
    if isinstance(shown, InteractionResult):
        return shown.followups[-1] if shown.followups else shown.response
    return shown


def raw(shown):
    message = message_of(shown)
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.description, embed.footer.text]
    return "\n".join(part for part in parts if part)


def text(shown):
    """A message as it reads, without its bold marks."""
    return re.sub(r"(?<!\\)\*\*", "", raw(shown))


def table(shown):
    """A card with columns as it reads: one space between the cells of a row."""
    return re.sub(r"`([^`\n]*)`", lambda cells: " ".join(cells[1].split()), text(shown))


def controls(shown):
    message = message_of(shown)
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def buttons(shown):
    return [control["label"] for control in controls(shown) if control["type"] == 2]


def private(shown):
    return message_of(shown).flags.ephemeral


async def download(shown):
    return await message_of(shown).attachments[0].read()


def sql(file, query, *values):
    with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", uri=True)) as connection, connection:
        return connection.execute(query, values).fetchall()


class Server:
    def __init__(self, world, name="Club", **options):
        self.world, self.env = world, world.env
        self.owner = self.env.create_user(f"owner of {name}")
        self.guild = self.env.create_guild(name, owner=self.owner, **options)
        self.channel = self.guild.create_text_channel("games")
        self.staff = self.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.olga = self.member("Olga", roles=[self.staff])
        self.anna, self.ben, self.cem, self.dora = map(self.member, ["Anna", "Ben", "Cem", "Dora"])

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def run(self, member, command, /, **options):
        return await member.slash(self.channel, command, **options)

    def addressed(self, words):
        return f"<@{self.env.bot.user.id}> {words}"

    async def send(self, member, words, channel=None):
        """Write a message that mentions the bot, and return that message."""
        return await member.send(channel or self.channel, self.addressed(words))

    def replies(self, message, channel=None):
        """The bot's messages that stand under a member's now, from the oldest."""
        history = (channel or self.channel).history()
        return [m for m in history if m.reference and m.reference.message_id == message.id]

    async def say(self, member, words):
        """Mention the bot, and return its reply, or None if it says nothing."""
        return next(iter(self.replies(await self.send(member, words))), None)

    async def edit(self, member, message, words):
        """Edit a message from `send`, and return the replies that then stand under it."""
        await member.edit(message, self.addressed(words))
        return self.replies(message)

    async def answer(self, member, question, label):
        """Press a button of the question under a message, and return the bot's newest reply to that message."""
        await self.press(member, question, label)
        return self.replies(discord.Object(question.reference.message_id))[-1]

    async def organise(self, command, /, **options):
        return await self.run(self.olga, command, **options)

    async def press(self, member, shown, label):
        return await member.click(message_of(shown), label=label)

    async def choose(self, member, shown, prompt, *values):
        menu = next(c for c in controls(shown) if c.get("placeholder", "").startswith(prompt))
        return await member.select(message_of(shown), list(values), custom_id=menu["custom_id"])

    async def correct(self, command, /, **options):
        """Run an organiser's command and agree to its preview."""
        label = "Forget for good" if command == "player forget" else "Apply"
        return await self.press(self.olga, await self.organise(command, **options), label)

    async def report(self, member, opponent, result="won", **options):
        return await self.run(member, "report", opponent=opponent, result=result, **options)

    async def as_rematch(self, member, shown):
        """Say that it was a game of its own, if the bot asks."""
        for label in {"That was another game", "Rematch"} & set(buttons(shown)):
            return await self.press(member, shown, label)
        return shown

    async def rematch(self, member, opponent, result="won", **options):
        return await self.as_rematch(member, await self.report(member, opponent, result, **options))

    async def paste(self, member, lines, **options):
        return await member.submit_modal(await self.run(member, "record", **options), {"games": lines})

    async def play(self, member, opponent, result="won", **options):
        shown = await self.rematch(member, opponent, result, **options)
        if "Confirm" in buttons(shown):
            await self.press(opponent, shown, "Confirm")
        return message_of(shown)

    async def dispute(self, member, shown, reason="I won that"):
        return await member.submit_modal(await self.press(member, shown, "Dispute"), {"reason": reason})

    async def let_stand(self, organiser, shown):
        return await self.press(organiser, await self.press(organiser, shown, "Result stands"), "Apply")

    async def upload(self, content, name="games.csv", **options):
        data = content.encode() if isinstance(content, str) else content
        return await self.organise("data import", file=(name, data), **options)

    async def load(self, content, name="games.csv", **options):
        return await self.press(self.olga, await self.upload(content, name, **options), "Apply")

    async def export(self, format, **options):
        return await download(await self.organise("data export", format=format, **options))

    async def board(self, **options):
        return table(await self.run(self.anna, "leaderboard", **options))

    def posts(self, containing, channel=None):
        return [m for m in (channel or self.channel).history() if containing in text(m) and not private(m)]

    @property
    def file(self):
        return layout.club_file(self.world.config.database, self.guild.id)

    def sql(self, query, *values):
        """Ask the club's own file. Until it has one, the host file's empty tables answer."""
        return sql(self.file if self.file.exists() else self.world.config.database, query, *values)

    def ratings(self, league=1):
        return dict(
            self.sql(
                "SELECT name, rating FROM standings s JOIN players p ON p.club = s.club AND p.id = player"
                " WHERE s.club = ? AND league = ?",
                self.guild.id,
                league,
            )
        )

    def statuses(self):
        rows = self.sql("SELECT status FROM games WHERE club = ? ORDER BY number", self.guild.id)
        return [status for (status,) in rows]

    def send_press(self, member, shown, custom_id):
        """Deliver a press without waiting for the bot, which simcord's own `click` always does."""
        backend, message = self.env.backend, message_of(shown)
        stored = backend.get_message(self.channel.id, message.id)
        record, payload = interactions.base_payload(
            backend,
            type=3,
            channel_id=self.channel.id,
            guild_id=self.guild.id,
            user_id=member.id,
            data={"custom_id": custom_id, "component_type": 2},
        )
        record.source_message_id = stored.id
        backend.emit(
            "INTERACTION_CREATE", payload | {"message": serializers.message_payload(backend, stored)}
        )
        return InteractionResult(self.env, record)


class World:
    def __init__(self, env, config):
        self.env, self.config = env, config

    def sql(self, query, *values):
        """Ask the host file."""
        return sql(self.config.database, query, *values)

    def stored_bytes(self):
        """All that lies in the data folder, but for the backups."""
        folder = self.config.data_dir
        files = [
            file
            for file in folder.rglob("*")
            if file.is_file() and not file.is_relative_to(folder / "backups")
        ]
        return b"".join(file.read_bytes() for file in files)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, away=0):
        await self.env.bot.release()
        self.env.backend.advance_clock(away)
        await self.env.restart_bot(create_bot(self.config))

    async def actor(self, club):
        return await operator(self.env.bot.db, club, self.env.now())

    async def wrong_ratings(self):
        clubs = await self.env.bot.db.clubs()
        return [
            name
            for club in clubs
            for found in await audit.check(await self.actor(club))
            for name in found.wrong
        ]
