"""What can go wrong with a site."""

from bot.locales import Moment, Text
from bot.model.errors import UserError
from bot.model.site import Site

MAX_GAMES = 100_000


class SiteError(UserError):
    """The site gave no answer that we can use. Asking later may work."""


class NotThere(SiteError):
    """The site says that it has no such account, game or tournament."""


class Paused(SiteError):
    """The site asked us to slow down, so nothing is sent to it before `until`."""

    def __init__(self, site: Site, until: int) -> None:
        self.until = until
        super().__init__(
            Text(
                "{site} asked me to slow down. Try again after {time}.",
                site=site.label,
                time=Moment(until, "T"),
            )
        )


def no_account(site: Site, name: str) -> Text:
    return Text("{site} has no open account called “{name}”. Check the spelling.", site=site.label, name=name)


def closed_account(site: Site, name: str) -> Text:
    return Text("The {site} account “{name}” is closed. Use an open one.", site=site.label, name=name)


def unreadable(site: Site) -> SiteError:
    return SiteError(Text("I can't read what {site} answered. Try again later.", site=site.label))


def check_count(games: int) -> None:
    if games > MAX_GAMES:
        raise SiteError(
            Text("That is more than {limit} games. Choose fewer players or a shorter time.", limit=MAX_GAMES)
        )
