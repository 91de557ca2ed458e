"""What Chess.com's Published-Data API sends, and what it means to us."""

import re
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from bot.model.game_address import game_key
from bot.model.result import DRAW, LOSS, WIN
from bot.model.site import Ending, Site, SiteAccount, SiteGame, Speed, WithMoves
from bot.sites.connection import Sent

_DRAWS = {"agreed", "repetition", "stalemate", "insufficient", "50move", "timevsinsufficient"}
_VARIANTS = {"chess": "standard", "oddschess": "fromposition"}
_USUAL_SETUP = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
_COMPUTER = re.compile(r'^\[Event "(?:Play )?vs\.? (?:Coach|Bot|Computer)"\]', re.MULTILINE)
_START = re.compile(r'\[UTCDate "([0-9.]{10})"\]\s*\[UTCTime "([0-9:]{8})"\]')


class _Last(Sent):
    rating: int


class _Pool(Sent):
    last: _Last | None = None


class Stats(Sent):
    chess_bullet: _Pool = _Pool()
    chess_blitz: _Pool = _Pool()
    chess_rapid: _Pool = _Pool()
    chess_daily: _Pool = _Pool()


class Player(Sent):
    player_id: int
    username: str
    status: str
    url: str = ""
    name: str = ""
    location: str = ""

    def account(self, stats: Stats) -> SiteAccount:
        pools = {
            Speed.BULLET: stats.chess_bullet,
            Speed.BLITZ: stats.chess_blitz,
            Speed.RAPID: stats.chess_rapid,
            Speed.CORRESPONDENCE: stats.chess_daily,
        }
        # `username` is in lower case. The profile's address has the owner's capitals.
        spelled = self.url.rpartition("/")[2]
        return SiteAccount(
            id=str(self.player_id),
            name=spelled if spelled.lower() == self.username.lower() else self.username,
            about="\n".join(filter(None, (self.name, self.location))),
            ratings={speed: pool.last.rating for speed, pool in pools.items() if pool.last},
        )


class Archives(Sent):
    archives: list[Annotated[str, Field(pattern=r"/[0-9]{4}/[0-9]{2}$")]]

    def months(self) -> list[str]:
        """The months, spelled as `2026/03`, oldest first. The rest of each address is ignored."""
        return sorted({address[-7:] for address in self.archives})


class _Side(Sent):
    username: str
    result: str


class _Game(Sent):
    url: str
    white: _Side
    black: _Side
    end_time: int
    start_time: int | None = None
    time_class: Speed | Literal["daily"]
    rules: str
    rated: bool
    initial_setup: str = ""
    pgn: str = ""

    def game(self, key: str, owner: str) -> SiteGame:
        codes = (self.white.result, self.black.result)
        by_winner = {(True, False): WIN, (False, True): LOSS}.get((codes[0] == "win", codes[1] == "win"))
        result = DRAW if _DRAWS.issuperset(codes) else by_winner
        # A computer opponent's name can be that of a real account.
        computer = _COMPUTER.search(self.pgn)
        white, black = (
            None if computer and side.username.lower() != owner.lower() else side.username
            for side in (self.white, self.black)
        )
        set_up = self.rules == "chess" and self.initial_setup.partition(" ")[0] not in ("", _USUAL_SETUP)
        return SiteGame(
            site=Site.CHESSCOM,
            key=key,
            white=white,
            black=black,
            ending=Ending.FINISHED if result else Ending.NEVER_PLAYED,
            result=result,
            started=self._started(),
            ended=self.end_time,
            speed=self.time_class if isinstance(self.time_class, Speed) else Speed.CORRESPONDENCE,
            variant="fromposition" if set_up else _VARIANTS.get(self.rules, self.rules),
            rated=self.rated,
        )

    def _started(self) -> int:
        """When the game began.

        Only daily games have `start_time`, and a live game may have the time in its PGN.
        """
        if self.start_time is not None:
            return self.start_time
        tags = _START.search(self.pgn)
        try:
            start = tags and datetime.fromisoformat(f"{tags[1].replace('.', '-')}T{tags[2]}Z")
        except ValueError:
            start = None
        return min(int(start.timestamp()), self.end_time) if start else self.end_time


class Month(Sent):
    games: list[_Game]

    def games_of(self, owner: str) -> list[SiteGame]:
        """The month's games, except those whose address isn't that of a live or daily game.

        They would have no key.
        """
        return [game.game(key, owner) for game in self.games if (key := game_key(game.url))]

    def with_moves(self, owner: str) -> list[WithMoves]:
        """The same games with their moves."""
        return [WithMoves(one.game(key, owner), one.pgn) for one in self.games if (key := game_key(one.url))]
