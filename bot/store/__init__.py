"""All SQL. `Database` hands out a `Store`, which sees one club inside one transaction."""

from bot.store.database import Database
from bot.store.files.club_files import Unusable
from bot.store.store import Store

__all__ = ["Database", "Store", "Unusable"]
