"""One club's data inside one transaction."""

from bot.store.dump import Dump
from bot.store.erasure import Erasure
from bot.store.scope import Scope
from bot.store.tables.accounts import Accounts
from bot.store.tables.cards import Cards
from bot.store.tables.clubs import Clubs
from bot.store.tables.drafts import Drafts
from bot.store.tables.fair_play.boosting_alerts import BoostingAlerts
from bot.store.tables.fair_play.screenshots import Screenshots
from bot.store.tables.fair_play.voided_together import VoidedTogether
from bot.store.tables.finals import Finals
from bot.store.tables.followers import Followers
from bot.store.tables.games import Games
from bot.store.tables.groups import Groups
from bot.store.tables.identities import Identities
from bot.store.tables.imports import Imports
from bot.store.tables.jobs import Jobs
from bot.store.tables.leagues import Leagues
from bot.store.tables.log import Log
from bot.store.tables.meetups import Meetups
from bot.store.tables.mentions import Mentions
from bot.store.tables.papers.lists import Lists
from bot.store.tables.players import Players
from bot.store.tables.public import PublicAccounts, PublicGames, PublicPlayers, PublicReports, PublicScope
from bot.store.tables.ratings import Ratings
from bot.store.tables.reports import Reports
from bot.store.tables.seasons import Seasons
from bot.store.tables.traces import Traces
from bot.store.tables.websites import WebHost, Websites


class Store:
    def __init__(self, scope: Scope, host: WebHost | None = None) -> None:
        self._scope = scope
        self._host = host
        self.next_id = scope.next_id
        self.last_id = scope.last_id
        self.attempt = scope.attempt
        self.accounts = Accounts(scope)
        self.cards = Cards(scope)
        self.club = Clubs(scope)
        self.drafts = Drafts(scope)
        self.dump = Dump(scope)
        self.identities = Identities(scope)
        self.imports = Imports(scope)
        self.erasure = Erasure(scope)
        self.finals = Finals(scope)
        self.followers = Followers(scope)
        self.meetups = Meetups(scope)
        self.mentions = Mentions(scope)
        self.seasons = Seasons(scope)
        self.games = Games(scope)
        self.groups = Groups(scope)
        self.jobs = Jobs(scope)
        self.leagues = Leagues(scope)
        self.lists = Lists(scope)
        self.log = Log(scope)
        self.players = Players(scope)
        self.ratings = Ratings(scope)
        self.reports = Reports(scope)
        self.traces = Traces(scope)
        self.website = Websites(scope, host)
        self.boosting_alerts = BoostingAlerts(scope)
        self.screenshots = Screenshots(scope)
        self.voided_together = VoidedTogether(scope)

    def public(self) -> "Store":
        """The same snapshot as a visitor of the website reads it."""
        store = Store(PublicScope(self._scope), self._host)
        store.players = PublicPlayers(self._scope)
        store.games = PublicGames(self._scope)
        store.reports = PublicReports(self._scope)
        store.accounts = PublicAccounts(self._scope)
        return store

    async def read_everything(self) -> None:
        """Raises if a row can't be read, as may happen to one that came from a file."""
        await self.identities.merges()
        await self.identities.claims()
        await self.identities.recognitions()
        await self.cards.all()
        await self.groups.all()
        await self.imports.all()
        await self.log.page(None, -1, 0)
        await self.reports.all()
        await self.jobs.all()
        await self.accounts.linked()
        await self.followers.all()
        await self.meetups.all()
        await self.voided_together.all()
        for league in await self.leagues.all():
            await self.boosting_alerts.of_league(league.id)
            await self.leagues.events(league.id)
            await self.finals.of(league.id)
