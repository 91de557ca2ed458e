"""One club's data inside one transaction."""

from bot.store.clubs import Clubs
from bot.store.drafts import Drafts
from bot.store.games import Games
from bot.store.jobs import Jobs
from bot.store.leagues import Leagues
from bot.store.log import Log
from bot.store.players import Players
from bot.store.ratings import Ratings
from bot.store.reports import Reports
from bot.store.scope import Scope


class Store:
    def __init__(self, scope: Scope) -> None:
        self.next_id = scope.next_id
        self.last_id = scope.last_id
        self.club = Clubs(scope)
        self.drafts = Drafts(scope)
        self.games = Games(scope)
        self.jobs = Jobs(scope)
        self.leagues = Leagues(scope)
        self.log = Log(scope)
        self.players = Players(scope)
        self.ratings = Ratings(scope)
        self.reports = Reports(scope)
