"""Lichess and Chess.com on a loopback port, answering as their published interfaces say."""

import asyncio
import hashlib
import json
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from datetime import UTC, datetime

from aiohttp import web

LICHESS, CHESSCOM = "lichess", "chesscom"
NDJSON = "application/x-ndjson"
PAGE = "<!DOCTYPE html><html><body><h1>Something went wrong</h1></body></html>"
PAGES = {"html": 503, "html200": 200, "html404": 404}
FAILURES = {*PAGES, "401", "403", "404", "410", "429", "500"}
FAILURES |= {"cut", "cut-line", "unframed", "bad-json", "stall", "redirect", "ok"}
RUNNING = ("created", "started")
LICHESS_VARIANTS = {v.lower(): v for v in ("kingOfTheHill", "racingKings", "threeCheck", "fromPosition")}
CHESSCOM_LOSSES = {"mate": "checkmated", "outoftime": "timeout", "timeout": "abandoned"}


@dataclass
class Account:
    name: str
    number: int
    about: str = ""
    ratings: dict = field(default_factory=dict)
    closed: bool = False


@dataclass
class Game:
    site: str
    number: int
    white: str | None
    black: str | None
    winner: str | None
    at: int
    started: int
    status: str
    speed: str
    variant: str
    rated: bool
    tournament: str | None
    moves: str = "1. e4"
    fields: dict = field(default_factory=dict)
    """Laid over the game's JSON, for a test that needs something unusual."""

    @property
    def address(self):
        if self.site == LICHESS:
            return f"https://lichess.org/Gm{self.number:06}"
        kind = "daily" if self.speed == "correspondence" else "live"
        return f"https://www.chess.com/game/{kind}/{1_000_000 + self.number}"

    @property
    def month(self):
        return f"{datetime.fromtimestamp(self.at, UTC):%Y/%m}"

    @property
    def pgn(self):
        """The PGN from the players' tags on."""
        result = (
            "*" if self.status in RUNNING else {"white": "1-0", "black": "0-1", None: "1/2-1/2"}[self.winner]
        )
        tags = {
            "White": self.white or "?",
            "Black": self.black or "?",
            "Result": result,
            "TimeControl": "300+0",
        }
        return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{self.moves} {result}\n"

    def has(self, name):
        return name.lower() in ((self.white or "").lower(), (self.black or "").lower())


class FakeSites:
    def __init__(self):
        self.requests = []
        """Paths. Those of Chess.com start with /pub."""
        self.seen = []
        """The same requests in full, for their queries and headers."""
        self.statuses = []
        self.games = {}
        self.streamed = 0
        self.delay = 0.0
        self.on_request = lambda: None
        self.retry_after = None
        self.most_at_once = Counter()
        self._at_once = Counter()
        self._accounts = {}
        self._tournaments = {}
        self._failures = {LICHESS: deque(), CHESSCOM: deque()}
        self._closing = asyncio.Event()

    async def __aenter__(self):
        app = web.Application(middlewares=[self._serve])
        for path, handler in {
            "/api/user/{name}": self._lichess_user,
            "/api/games/user/{name}": self._lichess_games,
            "/game/export/{id}": self._lichess_game,
            "/api/{kind:tournament|swiss}/{id}": self._tournament,
            "/api/{kind:tournament|swiss}/{id}/games": self._tournament_games,
            "/pub/player/{name}": self._chesscom_player,
            "/pub/player/{name}/stats": self._chesscom_stats,
            "/pub/player/{name}/games/archives": self._chesscom_archives,
            "/pub/player/{name}/games/{year}/{month}": self._chesscom_month,
        }.items():
            app.router.add_get(path, handler)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.lichess_url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.chesscom_url = f"{self.lichess_url}/pub"
        return self

    @property
    def config(self):
        """The lines of a config file that send the bot to this server."""
        return f'lichess_url = "{self.lichess_url}"\nchesscom_url = "{self.chesscom_url}"\n'

    async def __aexit__(self, *error):
        self._closing.set()
        await self._runner.cleanup()

    def add_account(self, site, name, about="", ratings=None, closed=False):
        """Calling it again keeps the id and replaces the rest. A rating such as "1500?" is provisional."""
        old = self._accounts.get((site, name.lower()))
        number = old.number if old else 1000 + len(self._accounts)
        ratings = {"blitz": 1850} if ratings is None else ratings
        self._accounts[site, name.lower()] = Account(name, number, about, ratings, closed)

    def add_game(
        self,
        site,
        white,
        black,
        winner="white",
        at=None,
        status=None,
        speed="blitz",
        variant="standard",
        rated=True,
        started=None,
        tournament=None,
        moves="1. e4",
    ):
        """Players without an account get one. A game starts five minutes before `at` unless told."""
        for name in filter(None, (white, black)):
            if (site, name.lower()) not in self._accounts:
                self.add_account(site, name)
        white, black = (name and self._accounts[site, name.lower()].name for name in (white, black))
        at = int(time.time() if at is None else at)
        started = at - 300 if started is None else int(started)
        status = status or ("resign" if winner else "draw")
        winner = None if status in (*RUNNING, "aborted") else winner
        number = len(self.games) + 1
        game = Game(
            site, number, white, black, winner, at, started, status, speed, variant, rated, tournament, moves
        )
        self.games[game.address] = game
        return game.address

    def finish(self, address, winner, at):
        game = self.games[address]
        game.winner, game.at, game.status = winner, int(at), "resign" if winner else "draw"

    def add_tournament(self, name, swiss=False):
        address = (
            f"https://lichess.org/{'swiss' if swiss else 'tournament'}/Tn{len(self._tournaments) + 1:06}"
        )
        self._tournaments[address] = name
        return address

    def fail(self, site, how, times=1):
        """Spoils the site's next requests, after those already spoiled. "ok" lets one through."""
        assert how in FAILURES
        self._failures[site].extend([how] * times)

    @web.middleware
    async def _serve(self, request, handler):
        site = CHESSCOM if request.path.startswith("/pub/") else LICHESS
        self.requests.append(request.path)
        self.seen.append(request)
        self.on_request()
        self._at_once[site] += 1
        self.most_at_once[site] = max(self.most_at_once[site], self._at_once[site])
        try:
            how = self._failures[site].popleft() if self._failures[site] else "ok"
            if "elobot" not in request.headers.get("User-Agent", ""):
                how = "html404" if site == LICHESS else "403"
            response = self._refusal(how)
            if response is None:
                response = await handler(request)
            if site == CHESSCOM and how == "ok" and response.status == 200:
                response = _unless_unchanged(request, response)
            self.statuses.append(response.status)
            return await self._send(request, response, how)
        finally:
            self._at_once[site] -= 1

    def _refusal(self, how):
        if how in PAGES:
            return web.Response(status=PAGES[how], text=PAGE, content_type="text/html")
        if how == "redirect":
            return web.Response(status=302, headers={"Location": f"{self.lichess_url}/elsewhere"})
        if how.isdigit():
            headers = {"Retry-After": self.retry_after} if self.retry_after else {}
            return web.json_response({"error": "No"}, status=int(how), headers=headers)
        return None

    async def _send(self, request, response, how):
        """Headers first and the body in chunks, so that an answer can break off."""
        if response.status != 200:
            return response
        body, stream = response.body, web.StreamResponse(headers=response.headers)
        first_line = body[: body.find(b"\n") + 1]
        if how == "unframed":
            head = f"HTTP/1.1 200 OK\r\nContent-Type: {response.content_type}\r\nConnection: close\r\n\r\n"
            request.transport.write(head.encode() + first_line)
            request.transport.close()
            return stream
        try:
            await stream.prepare(request)
            half = body[: len(body) // 2 - 1]
            await stream.write({"cut": first_line, "cut-line": half, "bad-json": half + b"}{"}.get(how, body))
            if self.delay:
                await asyncio.sleep(self.delay)
            if how == "stall":
                await self._closing.wait()
            if how in ("cut", "cut-line"):
                request.transport.close()
        except ConnectionError:
            pass
        return stream

    def _account(self, site, request):
        return self._accounts.get((site, request.match_info["name"].lower()))

    def _games_of(self, site, account):
        return [game for game in self.games.values() if game.site == site and game.has(account.name)]

    async def _lichess_user(self, request):
        if not (account := self._account(LICHESS, request)):
            return _not_found()
        user = {"id": account.name.lower(), "username": account.name}
        if account.closed:
            return web.json_response(user | {"disabled": True})
        user["perfs"] = {"storm": {"runs": 3, "score": 20}}
        for speed, rating in account.ratings.items():
            perf = {"games": 40, "rating": int(str(rating).rstrip("?")), "rd": 60, "prog": 0}
            user["perfs"][speed] = perf | ({"prov": True} if isinstance(rating, str) else {})
        user["count"] = {"all": len(self._games_of(LICHESS, account))}
        return web.json_response(user | ({"profile": {"bio": account.about}} if account.about else {}))

    async def _lichess_games(self, request):
        account, query = self._account(LICHESS, request), request.query
        if not account or account.closed:
            return _not_found()
        since, until = int(query.get("since", 1356998400070)), int(query.get("until", 2**62))
        if min(since, until) < 1356998400070:
            return web.json_response({"error": "Too early"}, status=400)
        games = [
            game
            for game in self._games_of(LICHESS, account)
            if since <= game.started * 1000 < until
            and game.has(query.get("vs", account.name))
            and (query.get("ongoing") == "true" or game.status not in RUNNING)
            and (query.get("finished") != "false" or game.status in RUNNING)
        ]
        games.sort(key=lambda game: game.started, reverse=query.get("sort") != "dateAsc")
        return self._lines(request, games[: int(query.get("max", len(games)))])

    async def _lichess_game(self, request):
        if not (game := self.games.get(f"https://lichess.org/{request.match_info['id']}")):
            return _not_found()
        return (
            web.json_response(_lichess_json(game, request.query))
            if _accepts(request, "application/json")
            else _pgn()
        )

    async def _tournament(self, request):
        kind, id = request.match_info["kind"], request.match_info["id"]
        if not (name := self._tournaments.get(f"https://lichess.org/{kind}/{id}")):
            return _not_found()
        return web.json_response({"id": id, "name" if kind == "swiss" else "fullName": name})

    async def _tournament_games(self, request):
        address = "https://lichess.org/{kind}/{id}".format_map(request.match_info)
        if address not in self._tournaments:
            return _not_found()
        games = [game for game in self.games.values() if game.tournament == address]
        return self._lines(request, sorted(games, key=lambda game: -game.started))

    def _lines(self, request, games):
        if not _accepts(request, NDJSON):
            return _pgn()
        self.streamed += len(games)
        lines = "".join(json.dumps(_lichess_json(game, request.query)) + "\n" for game in games)
        return web.Response(body=lines.encode(), content_type=NDJSON)

    async def _chesscom_player(self, request):
        if not (account := self._account(CHESSCOM, request)):
            return _not_found()
        player = {
            "player_id": account.number,
            "url": f"https://www.chess.com/member/{account.name}",
            "username": account.name.lower(),
            "status": "closed:fair_play_violations" if account.closed else "basic",
        }
        return web.json_response(player | ({"location": account.about} if account.about else {}))

    async def _chesscom_stats(self, request):
        if not (account := self._account(CHESSCOM, request)):
            return _not_found()
        pools = {
            f"chess_{_time_class(speed)}": {"last": {"rating": rating, "date": 1700000000, "rd": 60}}
            for speed, rating in account.ratings.items()
        }
        return web.json_response(pools | {"fide": 0})

    def _archived(self, account):
        """Chess.com publishes only games that were played to an end."""
        unplayed = (*RUNNING, "aborted", "noStart")
        return [game for game in self._games_of(CHESSCOM, account) if game.status not in unplayed]

    async def _chesscom_archives(self, request):
        if not (account := self._account(CHESSCOM, request)):
            return _not_found()
        # These lead nowhere, so a client that fetched them would fail.
        base = f"{self.lichess_url}/elsewhere/player/{account.name.lower()}/games"
        months = sorted({game.month for game in self._archived(account)})
        return web.json_response({"archives": [f"{base}/{month}" for month in months]})

    async def _chesscom_month(self, request):
        if not (account := self._account(CHESSCOM, request)):
            return _not_found()
        month = "{year}/{month}".format_map(request.match_info)
        games = sorted((game for game in self._archived(account) if game.month == month), key=lambda g: g.at)
        return web.json_response({"games": [_chesscom_json(game) for game in games]})


def _not_found():
    return web.json_response({"error": "Not found"}, status=404)


def _accepts(request, kind):
    return request.headers.get("Accept") == kind


def _pgn():
    return web.Response(text='[Event "?"]\n\n*\n', content_type="application/x-chess-pgn")


def _unless_unchanged(request, response):
    response.headers["ETag"] = etag = f'W/"{hashlib.sha256(response.body).hexdigest()[:32]}"'
    unchanged = request.headers.get("If-None-Match") == etag
    return web.Response(status=304, headers={"ETag": etag}) if unchanged else response


def _time_class(speed):
    return {"correspondence": "daily", "classical": "rapid"}.get(speed, speed)


def _lichess_json(game, query):
    def player(name):
        return {"user": {"name": name, "id": name.lower()}, "rating": 1850} if name else {"aiLevel": 3}

    return {
        "id": game.address[-8:],
        "rated": game.rated,
        "variant": LICHESS_VARIANTS.get(game.variant, game.variant),
        "speed": game.speed,
        "perf": game.speed,
        "createdAt": game.started * 1000,
        "lastMoveAt": game.at * 1000,
        "status": game.status,
        "players": {"white": player(game.white), "black": player(game.black)},
        **({"winner": game.winner} if game.winner else {}),
        **({"pgn": game.pgn} if query.get("pgnInJson") == "true" and query.get("moves") != "false" else {}),
        **game.fields,
    }


def _chesscom_json(game):
    def side(colour, name):
        lost = CHESSCOM_LOSSES.get(game.status, "resigned") if game.winner else "agreed"
        return {
            "username": name or "Coach-David",
            "rating": 1850,
            "result": "win" if game.winner == colour else lost,
        }

    event = "Live Chess" if game.white and game.black else "Play vs Coach"
    start = datetime.fromtimestamp(game.started, UTC)
    return {
        "url": game.address,
        "pgn": f'[Event "{event}"]\n[UTCDate "{start:%Y.%m.%d}"]\n[UTCTime "{start:%H:%M:%S}"]\n{game.pgn}',
        "end_time": game.at,
        **({"start_time": game.started} if game.speed == "correspondence" else {}),
        "rated": game.rated,
        "time_class": _time_class(game.speed),
        "rules": "chess" if game.variant == "standard" else game.variant,
        "white": side("white", game.white),
        "black": side("black", game.black),
        **game.fields,
    }
