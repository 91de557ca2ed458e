"""The club's own settings: time zone, language, organiser role and channels."""

import zoneinfo
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from functools import cache, partial
from typing import Any

from bot.club import ledger, previews
from bot.club.actor import Actor
from bot.club.ledger import Edit
from bot.club.previews import Change, Correction, Preview
from bot.locales import LANGUAGES, Markup, Text
from bot.model import position
from bot.model.errors import NotAllowed, UserError, excerpt
from bot.model.game import Game
from bot.model.league import Club
from bot.model.log import Action
from bot.store import Store


@cache
def zone_names() -> list[str]:
    return sorted(name for name in zoneinfo.available_timezones() if name not in ("localtime", "Factory"))


def zone_named(text: str) -> str:
    """A zone by its full name or its city, in any letter case."""
    wanted = text.strip().replace(" ", "_").casefold()
    found = [name for name in zone_names() if name.casefold() == wanted]
    found += [name for name in zone_names() if name.casefold().endswith("/" + wanted)]
    if not found:
        raise UserError(
            "I don't know the time zone “{name}”. Give a large city, as in Europe/Berlin.", name=excerpt(text)
        )
    return found[0]


def setup_lines(club: Club) -> list[Text]:
    def channel(number: int | None) -> object:
        return Markup(f"<#{number}>") if number else Text("where the games are reported")

    role = Markup(f"<@&{club.organiser_role}>") if club.organiser_role else Text("none")
    return [
        Text("Time zone: {zone}", zone=club.time_zone),
        Text("Language: {language}", language=LANGUAGES[club.language]),
        Text("Organiser role: {role}", role=role),
        Text("Lists and notices: {channel}", channel=channel(club.results_channel)),
        Text("Disputes and referred reports: {channel}", channel=channel(club.organiser_channel)),
    ]


@dataclass(frozen=True)
class Setup(Correction):
    club: Club

    async def prepare(self, actor: Actor, store: Store) -> Change:
        old, new = actor.club, self.club
        if new.organiser_role != old.organiser_role and not actor.manages_server:
            raise NotAllowed("Only someone with Manage Server can change the organiser role.")
        if new.organiser_role == new.id:
            raise UserError("That role would make everybody an organiser. Choose another.")
        edits = []
        leagues = await store.leagues.all() if new.time_zone != old.time_zone else []
        for league in leagues:
            timed = [game for game in await store.games.between(league.id) if game.played_at is not None]
            edits.append(Edit(league, timed, await ledger.compute(len(timed), partial(self._moved, timed))))

        async def write(store: Store) -> None:
            await store.club.save(new)
            # Midnight has moved, and with it the end of every period.
            for league in await store.leagues.all():
                await ledger.save_league(replace(actor, club=new), store, league)
            await actor.log(store, Action.SETUP, before=asdict(old), after=asdict(new))

        question, done = Text("Change the club's set-up?"), Text("The club is set up")
        return Change(question, done, setup_lines(new), edits, then=write, public=False)

    def _moved(self, games: list[Game]) -> list[Game]:
        moments = [datetime.fromtimestamp(game.played_at or 0, UTC) for game in games]
        return [
            game._replace(position=position.of_moment(moment, self.club.zone, game.number))
            for game, moment in zip(games, moments, strict=True)
        ]


async def set_up(actor: Actor, **wanted: Any) -> Preview:
    """A new time zone can move a game to another day. Only then is agreement asked for."""
    actor.require_organiser()
    if "time_zone" in wanted:
        wanted["time_zone"] = zone_named(wanted["time_zone"])
    preview = await previews.propose(actor, Setup(replace(actor.club, **wanted)))
    return (
        preview
        if any(effect.moves for effect in preview.effects)
        else await previews.agree(actor, preview.draft)
    )
