"""What Lichess sends, after the schemas in lichess-org/api, and what it means to us."""

from typing import Literal

from pydantic import AliasChoices, Field

from bot.model.game_address import LICHESS_ID
from bot.model.result import DRAW, LOSS, WIN
from bot.model.site import Ending, Site, SiteAccount, SiteGame, Speed, WithMoves
from bot.sites.connection import Sent

_PLAYED_OUT = "mate resign stalemate timeout draw outoftime insufficientMaterialClaim variantEnd"
_ENDINGS = {
    **dict.fromkeys(_PLAYED_OUT.split(), Ending.FINISHED),
    "created": Ending.RUNNING,
    "started": Ending.RUNNING,
    "cheat": Ending.CHEAT,
}


class _Perf(Sent):
    rating: int | None = None
    prov: bool = False


class _Profile(Sent):
    bio: str = ""
    real_name: str = Field("", alias="realName")
    location: str = ""
    links: str = ""


class _Count(Sent):
    all: int = 0


class User(Sent):
    id: str
    username: str
    disabled: bool = False
    perfs: dict[str, _Perf] = Field(default_factory=dict)
    profile: _Profile = Field(default_factory=lambda: _Profile.model_validate({}))
    count: _Count = _Count()

    def account(self) -> SiteAccount:
        written = (self.profile.bio, self.profile.real_name, self.profile.location, self.profile.links)
        perfs = {speed: self.perfs.get(speed, _Perf()) for speed in Speed}
        ratings = {speed: perf.rating for speed, perf in perfs.items() if perf.rating and not perf.prov}
        return SiteAccount(self.id, self.username, "\n".join(filter(None, written)), ratings)


class _LightUser(Sent):
    name: str


class _Player(Sent):
    # An uploaded game has a `name` here instead. Anybody can type that, so it isn't read.
    user: _LightUser | None = None


class _Players(Sent):
    white: _Player
    black: _Player


class Game(Sent):
    id: str = Field(pattern=f"^{LICHESS_ID}$")
    rated: bool
    variant: str
    speed: Speed | Literal["ultraBullet"]
    created_ms: int = Field(alias="createdAt")
    moved_ms: int = Field(alias="lastMoveAt")
    status: str
    players: _Players
    winner: Literal["white", "black"] | None = None
    pgn: str = ""

    def with_moves(self) -> WithMoves:
        return WithMoves(self.game(), self.pgn)

    def game(self) -> SiteGame:
        # A status that we don't know must neither count nor hold up the games after it.
        ending = _ENDINGS.get(self.status, Ending.NEVER_PLAYED)
        result = {"white": WIN, "black": LOSS, None: DRAW}[self.winner]
        white, black = self.players.white.user, self.players.black.user
        return SiteGame(
            site=Site.LICHESS,
            key=f"lichess:{self.id}",
            white=white.name if white else None,
            black=black.name if black else None,
            ending=ending,
            result=result if ending in (Ending.FINISHED, Ending.CHEAT) else None,
            started=self.created_ms // 1000,
            ended=self.moved_ms // 1000,
            speed=self.speed if isinstance(self.speed, Speed) else Speed.BULLET,
            variant=self.variant.lower(),
            rated=self.rated,
        )


class Tournament(Sent):
    name: str = Field(validation_alias=AliasChoices("fullName", "name"))
