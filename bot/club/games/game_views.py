"""One game as its card shows it, and who may do what with it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from bot.club.core import heavy, lookup, periods, shares
from bot.club.core.actor import Actor
from bot.club.core.periods import Located
from bot.club.core.shares import Share
from bot.club.games.series import finding
from bot.club.views import season_state
from bot.club.views.season_state import SeasonState
from bot.locales import Text
from bot.model.errors import NotAllowed
from bot.model.game import Event, Game
from bot.model.league import League
from bot.model.player import Player
from bot.model.report import Report
from bot.ratings.system import Entry, State
from bot.seasons.series import Series
from bot.store import Store
from bot.store.tables.fair_play.screenshots import Pictures


@dataclass(frozen=True, slots=True)
class GameView:
    game: Game
    report: Report
    league: League
    players: Mapping[int, Player]
    event: Event | None = None
    located: Located | None = None
    """Its step holds no game but this one."""
    changes: Mapping[int, Entry] = field(default_factory=dict)
    """What the game's period does to each player, or what the game would do if it counted."""
    site: str | None = None
    earlier: Mapping[int, State] = field(default_factory=dict)
    shares: Mapping[int, Share] = field(default_factory=dict)
    """The game's own part of each player's change, if it is rated together with others."""
    round: Text | None = None
    """What the game's round is called, such as “Round 2” or “Final”."""
    pictures: Pictures = field(default_factory=Pictures)
    in_series: finding.Place = field(default_factory=finding.Place)

    @property
    def series(self) -> Series | None:
        """Its series, as this game left it."""
        return self.in_series.so_far

    @property
    def names(self) -> dict[int, str]:
        return {number: player.name for number, player in self.players.items()}

    @property
    def confirmers(self) -> list[int]:
        return confirmers(self.game, self.report.reporter, self.players)

    @property
    def awaited(self) -> list[str]:
        """The names of those who can confirm."""
        return [player.name for player in self.players.values() if player.user in self.confirmers]

    @property
    def to_tell(self) -> list[int]:
        """Everybody who played, but the reporter. A teammate's rating is at stake too."""
        users = (self.players[player].user for player in self.game.players)
        return [user for user in users if user is not None and user != self.report.reporter]


def side_of_user(game: Game, user: int | None, players: Mapping[int, Player]) -> int | None:
    if user is None:
        return None
    return next((game.side_of(number) for number in game.players if players[number].user == user), None)


def confirmers(game: Game, reporter: int | None, players: Mapping[int, Player]) -> list[int]:
    """The users whose word makes a report count: the lowest-placed side other than the reporter's."""
    places = game.result.places
    own = side_of_user(game, reporter, players)
    others = [side for side in range(len(places)) if side != own]
    sides = [side for side in others if places[side] == max(places[other] for other in others)]
    users = (players[player].user for side in sides for player in game.sides[side])
    return [user for user in users if user is not None]


async def load(store: Store, number: int) -> GameView:
    """The game without its ratings, which is enough to check who may act."""
    game = await lookup.game(store, number)
    report = await store.reports.get(number) or Report(number, None, 0)
    league = await lookup.league_by_id(store, game.league)
    players = await store.players.some(game.players)
    return GameView(game, report, league, players, await store.leagues.event(game.event))


async def view(store: Store, number: int) -> GameView:
    bare = await load(store, number)
    game, league = bare.game, bare.league
    site = (await store.imports.sites([number])).get(number)
    bare = replace(
        bare, site=site, pictures=await store.screenshots.of(number), round=await _round(store, game, {})
    )
    bare = replace(bare, in_series=await finding.place_of(store, game))
    if not game.ratable:
        return bare
    located = await periods.locate(store, league, game)
    if located.alone:
        earlier, changes = await periods.rate_again(store, league, located.step)
        own = {}
    else:
        earlier, changes, parts = await shares.outcome(store, league, located.step, game.players)
        own = {player: share for (player, of_game), share in parts.items() if of_game == number}
    # The period's other games may be too many to bring from a worker.
    located = located._replace(step=located.step._replace(games=(game,)))
    return replace(bare, located=located, changes=changes, earlier=earlier, shares=own)


async def several(store: Store, numbers: Iterable[int]) -> list[GameView]:
    """The games with their players, events and rounds, but without reports and ratings."""
    games = sorted(await store.games.some(numbers))
    leagues = {league.id: league for league in await store.leagues.all()}
    players = await store.players.some({player for game in games for player in game.players})
    events = {number: await store.leagues.event(number) for number in {game.event for game in games}}
    seasons: dict[int, SeasonState] = {}
    return [
        GameView(
            game,
            Report(game.number, None, 0),
            leagues[game.league],
            {player: players[player] for player in game.players},
            events[game.event],
            round=await _round(store, game, seasons),
        )
        for game in games
    ]


async def _round(store: Store, game: Game, loaded: dict[int, SeasonState]) -> Text | None:
    """`loaded` keeps the seasons that were read, for the next game."""

    async def state_of(season: int) -> SeasonState:
        if season not in loaded:
            loaded[season] = await season_state.load(store, season)
        return loaded[season]

    if not game.round:
        return None
    if fixture := await store.seasons.fixture_of(game.number):
        return (await state_of(fixture.season)).words.tie_name(fixture)
    # A voided game keeps its round's name once another game has filled its fixture.
    if game.round.isdecimal() and (season := await store.seasons.of_event(game.event)):
        return (await state_of(season.id)).words.round_name(int(game.round))
    return Text("Round {round}", round=game.round)


@heavy.when_large
async def show(actor: Actor, number: int) -> GameView:
    async with actor.read() as store:
        return await view(store, number)


async def may_judge(actor: Actor, store: Store, game: Game, players: Mapping[int, Player]) -> bool:
    if not actor.organiser:
        return False
    if side_of_user(game, actor.user, players) is None:
        return True
    involved = {players[player].user for player in game.players}
    organisers = set(await store.club.organisers())
    # Where no other member played, a server owner who has never used the bot isn't worth waiting for.
    if involved <= {actor.user, None} and organisers <= involved:
        return True
    return not await actor.has_colleague(organisers, involved)


async def require_judge(actor: Actor, store: Store, game: Game, players: Mapping[int, Player]) -> None:
    actor.require_organiser()
    if not await may_judge(actor, store, game, players):
        raise NotAllowed(
            "You played in game #{number}, so ask another organiser to decide.", number=game.number
        )


async def require_judge_of_all(actor: Actor, store: Store, games: Iterable[Game]) -> None:
    line_ups = {frozenset(game.players): game for game in games}
    players = await store.players.some({player for line_up in line_ups for player in line_up})
    for game in line_ups.values():
        await require_judge(actor, store, game, players)


def logged(game: Game) -> dict[str, object]:
    return {"sides": game.sides, "result": game.result, "day": game.day.isoformat(), "league": game.league}
