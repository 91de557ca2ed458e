"""The Discord client: its command tree, its translations, and its start and stop."""

import asyncio
import logging
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import discord
from discord import app_commands

import bot.chat.commands  # noqa: F401
from bot.chat.cards.layout import Card
from bot.chat.jobs.upkeep import Upkeep
from bot.chat.jobs.worker import Worker
from bot.chat.plumbing import channel_alerts, channels, routing
from bot.chat.plumbing.syncing import sync_if_changed
from bot.club.core import rounds
from bot.club.core.actor import operator
from bot.club.core.analysis_queue import AnalysisQueue
from bot.club.leagues import rating_roles, removal
from bot.config import Config
from bot.locales import language_of, speaking, translate
from bot.sites import Sites
from bot.store import Database, Unusable
from bot.workers.pool import Pool

log = logging.getLogger(__name__)

THREADS = 16
"""Python would allow five on one core, and a backup or a busy worker holds one for minutes."""

_Where = app_commands.TranslationContextLocation


class Translator(app_commands.Translator):
    """Descriptions are translated. The names of slash commands are the same in every language."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_of(locale.value)
        named = context.location in (_Where.command_name, _Where.group_name, _Where.parameter_name)
        if language == "en" or (named and not isinstance(context.data, app_commands.ContextMenu)):
            return None
        with speaking(language):
            return translate(string.message)


class Tree(app_commands.CommandTree["Elobot"]):
    async def on_error(
        self, interaction: routing.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Errors from before our handlers, such as an option that can't be converted."""

        async def fail(actor: object) -> Card:
            raise error

        await routing.handle(
            interaction, str(interaction.command.name if interaction.command else None), fail
        )


class Elobot(discord.AutoShardedClient):
    def __init__(self, config: Config, db: Database, sites: Sites) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=config.shards.count,
            shard_ids=list(config.shards.ids),
        )
        self.config = config
        self.db = db
        db.workers = self.pool = Pool()
        self.worker = Worker(self, db, sites, config.shards)
        self.upkeep = Upkeep(self, config, db)
        self.sites = sites
        self.analyses = AnalysisQueue(config.stockfish)
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in routing.TOP_LEVEL:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        await self.db.open()
        await self.tree.set_translator(Translator())
        # The commands and the web server belong to the application, so they are left to the process with shard 0.
        if 0 in self.config.shards.ids:
            await sync_if_changed(self.tree, self.config.data_dir / "commands-synced")
            await self.db.set_web_host(self.config.site_url)

    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def on_ready(self) -> None:
        log.info("ready in %d servers", len(self.guilds))
        self.worker.start()
        self.upkeep.start()
        # Discord doesn't tell us about permissions that changed while we were offline.
        for guild in self.guilds:
            channels.forget_refusals(self, guild.id)
        clubs = await self.db.survey(self.config.shards)
        waiting = [club for club, facts in clubs.items() if facts.holds_posts and self.get_guild(club)]
        await rounds.for_each(self.db, waiting, partial(channel_alerts.permissions_changed, self))

    async def on_error(self, event: str, /, *arguments: object, **options: object) -> None:
        """The log has been told of a club whose file is lost."""
        if not isinstance(sys.exception(), Unusable):
            await super().on_error(event, *arguments, **options)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        # Before we are ready, every server arrives here, and the upkeep notes them all at once.
        if self.is_ready():
            await removal.joined(self.db, [guild.id])
            await channel_alerts.permissions_changed(self, guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A server that we joined while the connection was down arrives this way."""
        await self.on_guild_join(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """The bot was really removed: an outage arrives as another event, `guild_unavailable`."""
        await removal.removed(self.db, guild.id, channels.now())

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        """We may just have been given the permission that posts or rating roles were waiting for."""
        if before.permissions != after.permissions:
            await channel_alerts.permissions_changed(self, after.guild.id)
        if actor := await operator(self.db, after.guild.id, discord.utils.utcnow()):
            await rating_roles.sync_soon(actor)

    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        me = after.guild.me
        if me is not None and before.permissions_for(me) != after.permissions_for(me):
            await channel_alerts.permissions_changed(self, after.guild.id)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Without the members intent, Discord sends this only about the bot itself."""
        await channel_alerts.permissions_changed(self, after.guild.id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        """We were added to a private thread, or an archived one was opened again."""
        await channel_alerts.permissions_changed(self, thread.guild.id)

    async def on_interaction(self, interaction: routing.Interaction) -> None:
        await routing.route(interaction)

    async def on_message(self, message: discord.Message) -> None:
        await routing.read(self, message, edited=False)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """No messages are cached, so only the raw event tells of an edit."""
        await routing.read(self, event.message, edited=True)

    async def release(self) -> None:
        """Stop our own work and close the database."""
        await self.analyses.close()
        await self.upkeep.stop()
        await self.worker.stop()
        await self.pool.close()
        await self.sites.close()
        await self.db.close()

    async def close(self) -> None:
        try:
            # Those who wait for an analysis are told while Discord can still be reached.
            await self.analyses.close()
            await super().close()
        finally:
            await self.release()
