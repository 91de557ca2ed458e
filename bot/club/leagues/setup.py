"""The club's own settings: time zone, language, organiser role and channels."""

import zoneinfo
from array import array
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import compress

from bot.club.core import ledger, previews
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.leagues import held_posts
from bot.locales import LANGUAGES, Markup, Text
from bot.model import position, zones
from bot.model.choices import Unclear
from bot.model.errors import NotAllowed, UserError, excerpt
from bot.model.game import Game
from bot.model.league import Club, League
from bot.model.log import Action
from bot.model.packed import Packed
from bot.store import Store
from bot.store.threads import compute


def zone_named(text: str) -> str:
    if found := zones.named(text):
        return found
    raise Unclear(
        Text(
            "I don't know the time zone “{name}”. Give a large city, as in Europe/Berlin.", name=excerpt(text)
        ),
        zones.spelled_like(text),
        option="time_zone",
    )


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


class Setup(Proposal, name="Setup"):
    club: Club

    async def prepare(self, actor: Actor, store: Store) -> Change:
        old, new = actor.club, self.club
        if new.organiser_role != old.organiser_role and not actor.manages_server:
            raise NotAllowed("Only someone with Manage Server can change the organiser role.")
        if new.organiser_role == new.id:
            raise UserError("That role would make everybody an organiser. Choose another.")
        if any(rule.role == new.organiser_role for rule in await store.followers.roles()):
            raise UserError("The organiser role can't be won by playing. Choose another.")
        for channel in (new.results_channel, new.organiser_channel):
            if channel not in (old.results_channel, old.organiser_channel):
                actor.require_can_post(channel)
        leagues = await store.leagues.all() if new.time_zone != old.time_zone else []
        edits = [await _rezoned(store, league, new.zone) for league in leagues]

        async def write(store: Store) -> None:
            await store.club.save(new)
            # Midnight has moved, and with it the end of every period.
            for league in await store.leagues.all():
                await ledger.save_league(replace(actor, club=new), store, league)
            await held_posts.release(actor, store)
            await actor.log(store, Action.SETUP, before=asdict(old), after=asdict(new))

        question, done = Text("Change the club's set-up?"), Text("The club is set up")
        return Change(Wording(question, done, setup_lines(new), public=False), edits, then=write)


def _rezoned_games(games: Sequence[Game], zone: zoneinfo.ZoneInfo) -> tuple[Packed[Game], Packed[Game]]:
    """The games that move, before and after. A game without a time stays behind those entered before it."""
    size = 1 + max((game.number for game in games), default=0)
    # Both go by a game's number, which puts a million games in that order without sorting them.
    places, timed = array("q", [0]) * size, bytearray(size)
    for game in games:
        if game.played_at is None:
            places[game.number] = game.position
        else:
            places[game.number] = position.rezoned(game.position, game.played_at, zone)
            timed[game.number] = True
    latest: dict[int, int] = {}
    for number in compress(range(size), places):
        day = position.ordinal(at := places[number])
        if not timed[number]:
            at = latest.get(day) or position.day_start(position.day_of(at))
        places[number] = position.with_number(at, number)
        latest[day] = max(places[number], latest.get(day, 0))
    old = Packed(Game, (game for game in games if places[game.number] != game.position))
    return old, Packed(Game, (game._replace(position=places[game.number]) for game in old))


async def _rezoned(store: Store, league: League, zone: zoneinfo.ZoneInfo) -> Edit:
    """Move games, adjustments, rules and resets that have an exact time to their day in the new zone."""
    games = await store.games.packed_between(league.id)
    old, new = await compute(len(games), lambda: _rezoned_games(games, zone))
    timed = [one for one in await store.games.adjustments(league.id) if one.made_at is not None]
    moved = [replace(one, position=position.rezoned(one.position, one.made_at or 0, zone)) for one in timed]
    dated = [
        one if one.made_at is None else one._replace(since=position.rezoned(one.since, one.made_at, zone))
        for one in league.rulebook
    ]
    rulebook = tuple(sorted(dated, key=lambda one: one.since))
    resets = [
        one
        if one.made_at is None
        else replace(one, position=position.rezoned(one.position, one.made_at, zone))
        for one in league.resets
    ]
    rezoned = replace(league, rulebook=rulebook, resets=tuple(sorted(resets, key=lambda one: one.position)))
    # A ranking that is going to end does so at midnight in the new zone.
    since = position.END if rezoned == league and not league.ending else position.BEGINNING
    return Edit(rezoned, old, new, timed, moved, since=since)


async def set_up(actor: Actor, wanted: Club) -> Preview:
    """A new time zone can move a game to another day. Only then is agreement asked for."""
    actor.require_organiser()
    if wanted.time_zone != actor.club.time_zone:
        wanted = replace(wanted, time_zone=zone_named(wanted.time_zone))
    preview = await previews.propose(actor, Setup(wanted))
    return (
        preview
        if any(effect.moves_anybody for effect in preview.effects)
        else await previews.agree(actor, preview.draft)
    )
