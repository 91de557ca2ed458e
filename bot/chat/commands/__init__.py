"""One module per command group. Importing a module registers its commands and buttons."""

from bot.chat.commands import game, help, league, player, reading, report

__all__ = ["game", "help", "league", "player", "reading", "report"]
