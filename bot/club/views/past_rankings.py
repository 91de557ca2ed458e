"""The archive of final boards, and a player's titles."""

from typing import NamedTuple

from bot.club.core import finals, lookup
from bot.club.core.actor import Actor
from bot.club.views.boards import PAGE, Board, BoardRow, page_listing, paged
from bot.model.errors import UserError
from bot.model.league import League
from bot.ratings.resets import ranks_of
from bot.store import Store


class Title(NamedTuple):
    place: int
    ranking: str
    corrected: bool


async def final_board(actor: Actor, league_id: int, reset_id: int, page: int | None = 0) -> Board:
    """One page of a final board. With None, it is the page that lists the actor."""
    async with actor.read() as store:
        league = await lookup.league_by_id(store, league_id)
        reset = finals.reset_by_id(league, reset_id)
        entries, me = await finals.board(store, league, reset), None
        ranks = ranks_of(entries)
        if page is None:
            player = await store.players.of_user(actor.user)
            if player is None or player.id not in ranks:
                raise UserError("You aren't on the final board of {name}.", name=reset.name)
            me, page = player.id, page_listing(player.id, entries)
        page, pages = paged(len(entries), page, PAGE)
        shown = entries[page * PAGE : (page + 1) * PAGE]
        names = await store.players.names(entry.player for entry in shown)
        kept = (await store.finals.of(league.id)).get(reset.id)
    rows = [BoardRow(p, names[p], ranks[p], state, False, state.rating, None) for p, _, _, state in shown]
    rules, corrected = finals.rules_of(league, reset), kept is not None and kept.corrected
    return Board(league, rows, page, pages, len(entries), rules, me=me, final=reset, corrected=corrected)


async def titles_of(store: Store, league: League, player: int) -> list[Title]:
    """The newest comes first."""
    kept = await store.finals.of(league.id) if league.resets else {}
    return [
        Title(place, reset.name, kept[reset.id].corrected)
        for reset in reversed(league.resets)
        if reset.id in kept and (place := dict(kept[reset.id].titles).get(player))
    ]
