"""The command `elobot run`, which runs the bot against Discord."""

import asyncio
import contextlib
import gc
import logging
import sys
from collections.abc import AsyncIterator, Iterator

from bot.cli import process
from bot.cli.common import ConfigFile, cancel_on_sigterm
from bot.config import Config, load
from bot.model.errors import UserError
from bot.store.backups import Backups
from bot.store.migrate import require_sqlite
from bot.web.serving.supervisor import serving

SHARDING_REQUIRED = 4011


class _Redacting(logging.Formatter):
    """Blanks out the tokens in every line of the log, in case a library quotes one."""

    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "[token]")
        return line


def start_logging(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        _Redacting([secret.get_secret_value() for secret in (config.token, config.lichess_token)])
    )
    # The libraries' own debug output quotes what members typed.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(config.log_level.upper())


def token_of(config: Config) -> str:
    token = config.token.get_secret_value()
    if not token:
        raise UserError("There is no token. Set DISCORD_TOKEN, or put `token` in config.toml.")
    if not token.isascii() or not token.isprintable():
        raise UserError(
            "The token has characters that no token has. Copy it again from the developer portal."
        )
    return token


@contextlib.contextmanager
def reaching_discord() -> Iterator[None]:
    """Turn a failure to log in or connect inside the block into a message for the host."""
    # Imported here, so that the other commands start without loading discord.py.
    import aiohttp
    import discord

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        yield
    except discord.LoginFailure:
        raise UserError(
            "Discord refused the token. Copy a new one from the Bot page of the developer portal."
        ) from None
    except (aiohttp.ClientError, discord.DiscordException, TimeoutError) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code == SHARDING_REQUIRED:
            raise UserError("Discord wants more shards for this many servers. Raise `shard_count`.") from None
        raise UserError(
            "Can't connect to Discord: {cause}", cause=" ".join(str(error).split())[:200]
        ) from None


@contextlib.asynccontextmanager
async def _web_server(config: Config) -> AsyncIterator[None]:
    async with contextlib.AsyncExitStack() as stack:
        if config.web_port and config.serves_websites:
            await stack.enter_async_context(serving(config.database, config.web_host, config.web_port))
            print(f"Serving the clubs' websites at {config.site_url}", flush=True)
        yield


async def serve(config: Config, token: str) -> None:
    from bot.app import create_bot
    from bot.chat.plumbing.permissions import invite_link

    async def stay_healthy() -> None:
        await bot.wait_until_ready()
        await process.beat(config, bot.is_connected)

    # What is loaded by now stays for good. Each full collection would stall the bot for 40 ms to walk it.
    gc.freeze()
    cancel_on_sigterm()
    with reaching_discord():
        # The web server ends first, so that the bot is the last to close the database, and folds its log in.
        async with create_bot(config) as bot, _web_server(config):
            await process.back_off(config)
            await bot.login(token)
            print(f"Invite the bot to a server: {invite_link(bot.application_id or 0)}", flush=True)
            heart = asyncio.create_task(stay_healthy())
            try:
                await bot.connect()
            finally:
                heart.cancel()


def run(config: ConfigFile = None) -> None:
    """Run the bot against Discord."""
    settings = load(config)
    token = token_of(settings)
    # These checks come before the login, so that a restart loop doesn't use up Discord's logins.
    require_sqlite()
    Backups(settings.database).refuse_if_database_lost()
    start_logging(settings)
    # After each read or write the event loop waits this long for a thread that is calculating.
    sys.setswitchinterval(0.0005)
    with contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(serve(settings, token))
