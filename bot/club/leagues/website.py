"""The club's website: whether it is on, at which address, and what it calls the club."""

import secrets
from dataclasses import dataclass, replace
from ipaddress import ip_address
from urllib.parse import urlsplit

from bot.club.core import ledger, previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.locales import Layout, Markup, Plural, Text
from bot.model.errors import UserError
from bot.model.log import Action
from bot.model.player import MAX_NAME, checked_name, tidy
from bot.model.website import Website
from bot.store import Store
from bot.store.tables.groups import Basis

NOT_SERVED = Text(
    "Whoever hosts me serves no website. Ask them to set `web_port` and `web_url` in my config. "
    "Until then, `/data export` gives the website as a zip for any web space."
)


@dataclass(frozen=True, slots=True)
class Status:
    website: Website
    host: str | None
    """Where the host serves the websites, if at all."""
    shortened: int
    """How many players' names are shortened."""

    @property
    def address(self) -> str | None:
        return f"{self.host}/{self.website.secret}/" if self.host and self.website.secret else None

    @property
    def lines(self) -> list[Text]:
        """The address, and what keeps members from opening it."""
        if self.host is None:
            return [NOT_SERVED]
        shown = [Layout("<{address}>", address=Markup(self.address))] if self.address else []
        local = Text(
            "The address opens only on the computer that I run on. "
            "Whoever hosts me can set `web_url` to change that."
        )
        return [*shown, local] if _is_local(self.host) else [*shown]


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


async def _status(actor: Actor, store: Store) -> Status:
    website = await store.website.get() or Website(tidy(actor.server_name)[:MAX_NAME])
    return Status(website, await store.website.host(), len(await store.website.shortened()))


async def name_of(actor: Actor) -> str:
    """What the pages call the club. It is empty if nobody has said, and the actor is in no server."""
    async with actor.read() as store:
        return (await _status(actor, store)).website.name


async def address_of(actor: Actor) -> str | None:
    async with actor.read() as store:
        return await store.website.address()


async def manage(actor: Actor, name: str | None) -> Status | Preview:
    """Name the club, if a name is given. A site that could be on but is off gives the preview of publishing it."""
    actor.require_organiser()
    name = None if name is None else checked_name(name)
    async with actor.write() as store:
        status = await _status(actor, store)
        if status.website.secret or not status.host:
            if name is not None:
                status = replace(status, website=replace(status.website, name=name))
                await store.website.save(status.website)
                await actor.log(store, Action.WEBSITE, after={"site_name": name})
            return status
    return await previews.propose(actor, PublishWebsite(name))


def _with_new_secret(status: Status, name: str) -> Status:
    # Hexadecimal digits mean nothing to Discord's formatting.
    return replace(status, website=Website(name, secrets.token_hex(16)))


def _change(actor: Actor, wording: Wording, website: Website, logged: dict[str, object]) -> Change:
    async def write(store: Store) -> None:
        await store.website.save(website)
        await actor.log(store, Action.WEBSITE, after=logged)

    return Change(replace(wording, public=False), then=write)


async def _running(actor: Actor, store: Store) -> Status:
    status = await _status(actor, store)
    if status.website.secret is None:
        raise UserError("The website is off. `/league website` switches it on.")
    return status


class PublishWebsite(Proposal, name="PublishWebsite"):
    name: str | None = None

    async def prepare(self, actor: Actor, store: Store) -> Change:
        status = await _status(actor, store)
        if status.website.secret:
            raise UserError("The website is on already. `/league website` shows its address.")
        if status.host is None:
            raise UserError(NOT_SERVED)
        new = _with_new_secret(status, self.name or status.website.name)
        details = [
            Text(
                "Anybody who has its address can read it, with no Discord account. Cards here will link to it, "
                "so every member can pass it on. Search engines are told to stay out."
            ),
            Text(
                "**It shows** every league's players by name, with their ratings, groups, games and seasons."
            ),
            Text("**It never shows** Discord ids, birth years, reasons, screenshots or reports that wait."),
            *await _about_ages(store),
            Text(
                "Members can shorten their name there with `/me notify`. "
                "For children and other players, use `/league website shorten` first."
            ),
            *shortened_lines(status),
            Text("`/league website name` gives the club another name there."),
            *status.lines,
        ]
        summary = [*new.lines, Text("`/league website` replaces the address, or switches the website off.")]
        question = Text("Publish a website for {club}?", club=new.website.name)
        wording = Wording(question, Text("The website is on"), details, summary)
        return _change(actor, wording, new.website, {"site_on": True, "site_name": new.website.name})


async def _about_ages(store: Store) -> list[Text]:
    """What a visitor can work out, though no birth year is shown."""
    lines = []
    if any(map(ledger.by_age, await store.leagues.all())):
        by_k = Text(
            "In FIDE and DWZ leagues, a junior's K is higher, and anybody can work it out from a rating change. "
            "That tells who is young, and the year in which it drops can tell their birth year."
        )
        lines.append(by_k)
    if any(group.basis is Basis.AGE for group in await store.groups.all()):
        by_group = Text(
            "A group by age tells who is that old. The year of joining or leaving it tells a birth year."
        )
        lines.append(by_group)
    return lines


def shortened_lines(status: Status) -> list[Text]:
    count = status.shortened
    return [Plural("{n} name is shortened.", "{n} names are shortened.", count)] if count else []


class ReplaceAddress(Proposal, name="ReplaceAddress"):
    async def prepare(self, actor: Actor, store: Store) -> Change:
        status = await _running(actor, store)
        new = _with_new_secret(status, status.website.name)
        details = [
            Text("The present address stops working at once, in bookmarks and on printouts too."),
            Text("My recent cards that stay current get the new one. Links on other cards stop working."),
        ]
        question, done = Text("Replace the website's address?"), Text("The website has a new address")
        wording = Wording(question, done, details, new.lines, for_good=Text("Replace the address"))
        return _change(actor, wording, new.website, {"new_address": True})


class CloseWebsite(Proposal, name="CloseWebsite"):
    async def prepare(self, actor: Actor, store: Store) -> Change:
        status = await _running(actor, store)
        details = [
            Text("The present address stops working at once, in bookmarks and on printouts too."),
            Text("If you switch the website on again, it gets a new address."),
            Text("Files that were exported stay wherever they were uploaded."),
        ]
        question, done = Text("Switch the website off?"), Text("The website is off")
        wording = Wording(question, done, details, details[1:], for_good=Text("Switch off"))
        return _change(actor, wording, Website(status.website.name), {"site_on": False})
