"""Finds the season or the entrant that someone named."""

from collections.abc import Sequence

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.views.season_state import SeasonState, load
from bot.locales import Joined, Text
from bot.model.choices import Unclear
from bot.model.errors import UserError, excerpt
from bot.model.player import name_key
from bot.model.seasons.season import Phase
from bot.store import Store

MOST_CHOICES = 10
"""How many names a question offers in place of one that doesn't fit."""


def how_to_create(actor: Actor) -> Text:
    if actor.organiser:
        return Text("Open a season with `/season create`.")
    return Text("An organiser opens a season with `/season create`.")


async def named(
    actor: Actor, store: Store, name: str | int | None, phases: Sequence[Phase] = tuple(Phase)
) -> SeasonState:
    """The season of that name or id. Without one: the only current one, else this channel's, else the latest."""
    if isinstance(name, int):
        return await load(store, name)
    seasons = await store.seasons.all()
    if name and seasons:
        found = [season for season in seasons if name_key(season.name) == name_key(name)]
        if not found:
            offered = [season for season in seasons if season.phase in phases] or seasons
            raise Unclear(
                Text("There is no season “{name}”. Which do you mean?", name=excerpt(name)),
                lookup.nearest_first(name, (season.name for season in offered))[:MOST_CHOICES],
                option="season",
            )
        return await load(store, found[0])
    fitting = [season for season in seasons if season.phase in phases]
    current = [season for season in fitting if season.phase is not Phase.CLOSED] or fitting[:1] or seasons[:1]
    if not current:
        raise UserError(Joined(" ", Text("This club has no season yet."), how_to_create(actor)))
    if len(current) > 1:
        current = [season for season in current if not season.on_hold] or current
        current = [season for season in current if season.channel == actor.channel] or current
    if len(current) > 1:
        raise Unclear(Text("Which season?"), [season.name for season in current], option="season")
    return await load(store, current[0])


async def entrant_named(actor: Actor, store: Store, state: SeasonState, text: str) -> int:
    """Find an entrant by a team's name, or by any of its players."""
    active = sorted(state.entrants, key=lambda one: state.entrants[one].withdrawn)
    if team := next((one for one in active if name_key(state.name(one)) == name_key(text)), None):
        return team
    player = await lookup.player(actor, store, text)
    if entrant := next((one for one in active if player.id in state.side(one)), None):
        return entrant
    if not active:
        raise UserError("{season} has no entrants yet. `/season enter` adds some.", season=state.season.name)
    raise Unclear(
        Text("{name} isn't in {season}. Who do you mean?", name=player.name, season=state.season.name),
        lookup.nearest_first(player.name, map(state.name, active))[:MOST_CHOICES],
        typed=text,
    )


async def suggest(actor: Actor, text: str) -> list[str]:
    async with actor.read() as store:
        return [
            season.name for season in await store.seasons.all() if name_key(text) in name_key(season.name)
        ]
