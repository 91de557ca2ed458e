"""The operator's settings: a TOML file, and the token from the environment."""

import json
import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, SecretStr, ValidationError, ValidationInfo, field_validator

from bot.model.errors import UserError
from bot.model.shards import Shards

DEFAULT_FILE = Path("config.toml")
_WEB_URL = re.compile(r"https?://([A-Za-z0-9.-]+|\[[0-9A-Fa-f:]+\])(:\d{1,5})?(/[A-Za-z0-9._~%/-]*)?")


class Config(BaseModel, extra="forbid", frozen=True, defer_build=True):
    token: SecretStr = SecretStr("")
    data_dir: Path = Path("data")
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    lichess_url: str = Field(default="https://lichess.org", pattern="^https?://")
    chesscom_url: str = Field(default="https://api.chess.com/pub", pattern="^https?://")
    lichess_token: SecretStr = SecretStr("")
    contact: str = Field(default="", pattern="^[ -~]*$", max_length=200)
    backup_days: int = Field(default=14, ge=1, le=3650)
    shard_count: int = Field(default=1, ge=1, le=4096)
    shard_ids: tuple[int, ...] | None = None
    web_port: int | None = Field(default=None, ge=1, le=65535)
    web_host: str = Field(default="127.0.0.1", pattern=r"^[A-Za-z0-9.:-]+$")
    web_url: str | None = None
    stockfish: Path | None = None

    @field_validator("web_url")
    @classmethod
    def _a_served_address(cls, url: str | None, info: ValidationInfo) -> str | None:
        if url is not None and (len(url) > 200 or not _WEB_URL.fullmatch(url)):
            raise ValueError("write an address such as https://ratings.example.org, with no ? or #")
        if url is not None and info.data.get("web_port") is None:
            raise ValueError("nothing is served there until you also set web_port")
        return url and url.rstrip("/")

    @field_validator("shard_ids")
    @classmethod
    def _among_the_shards(cls, ids: tuple[int, ...] | None, info: ValidationInfo) -> tuple[int, ...] | None:
        count = info.data.get("shard_count", 1)
        if ids is not None and (not ids or len(set(ids)) < len(ids) or not set(ids) <= set(range(count))):
            raise ValueError(f"with shard_count = {count}, list numbers from 0 to {count - 1}, each once")
        return ids

    @property
    def shards(self) -> Shards:
        return Shards(self.shard_count, self.shard_ids or tuple(range(self.shard_count)))

    @property
    def serves_websites(self) -> bool:
        """Of several processes, the one with shard 0 serves every club's website."""
        return self.web_port is not None and 0 in self.shards.ids

    @property
    def local_web_host(self) -> str:
        """Where this machine reaches its own web server."""
        return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.web_host, self.web_host)

    @property
    def site_url(self) -> str | None:
        """What the address of each club's website begins with."""
        if self.web_port is None:
            return None
        host = self.local_web_host
        return self.web_url or f"http://{f'[{host}]' if ':' in host else host}:{self.web_port}"

    @property
    def database(self) -> Path:
        return self.data_dir / "elobot.sqlite3"


def _from_environment() -> dict[str, Any]:
    """A key that the file leaves out may come from the environment, as ELOBOT_DATA_DIR."""
    variables = {name.lower(): value for name, value in os.environ.items()}
    values = {key: variables[name] for key in Config.model_fields if (name := f"elobot_{key}") in variables}
    with suppress(KeyError, ValueError):
        values["shard_ids"] = json.loads(values["shard_ids"])
    return values


def load(path: Path | str | None = None) -> Config:
    """Read `path`, or else config.toml if there is one. A relative path in it starts at the file."""
    file = DEFAULT_FILE if path is None else Path(path)
    try:
        values = tomllib.loads(file.read_text("utf-8-sig")) if path is not None or file.exists() else {}
        if token := os.environ.get("DISCORD_TOKEN", "").strip():
            values["token"] = token
        config = Config.model_validate(_from_environment() | values)
    except OSError as error:
        raise UserError("Can't read {file}: {cause}.", file=str(file), cause=error.strerror) from None
    except UnicodeDecodeError:
        raise UserError("{file} isn't saved as UTF-8. Save it again as UTF-8.", file=str(file)) from None
    except tomllib.TOMLDecodeError as error:
        raise UserError("{file} isn't valid TOML: {cause}.", file=str(file), cause=str(error)) from None
    except ValidationError as error:
        # Pydantic's own message quotes the value, which may be the token.
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            raise UserError("{file}: unknown key “{key}”.", file=str(file), key=key) from None
        cause = problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "tuple_type":
            cause = "Write a list, such as [0, 1]"
        variable = f"ELOBOT_{key.upper()}"
        source = variable if key not in values and variable in os.environ else str(file)
        raise UserError("{file}: “{key}”: {cause}.", file=source, key=key, cause=cause) from None
    paths = {key: value for key, value in config if isinstance(value, Path)}
    return config.model_copy(
        update={key: (file.parent / value.expanduser()).resolve() for key, value in paths.items()}
    )
