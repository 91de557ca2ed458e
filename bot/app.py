"""Wires the parts together."""

import discord

from bot.chat.client import Elobot
from bot.config import Config
from bot.sites.setup import sites_for
from bot.store import Database


def create_bot(config: Config) -> Elobot:
    """The bot, not yet connected. It opens its database when it logs in."""
    sites = sites_for(config, lambda: discord.utils.utcnow().timestamp())
    return Elobot(config, Database(config.database), sites)
