"""The clients as the operator configured them."""

import time
from collections.abc import Callable

from bot.config import Config
from bot.sites import Sites


def sites_for(config: Config, clock: Callable[[], float] = time.time) -> Sites:
    token = config.lichess_token.get_secret_value()
    return Sites(config.lichess_url, config.chesscom_url, token, config.contact, clock)
