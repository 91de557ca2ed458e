"""Wires the parts together."""

from bot.chat.client import Elobot
from bot.config import Config
from bot.store import Database


def create_bot(config: Config) -> Elobot:
    """The bot, not yet connected. It opens its database when it logs in."""
    return Elobot(config, Database(config.database))
