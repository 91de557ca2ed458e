"""Taking an estimate as a newcomer's start rating."""

from dataclasses import replace

from bot.club.core import drafts, lookup, previews
from bot.club.core.actor import Actor
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.players.roster import Adjust
from bot.club.strength import findings
from bot.club.strength.findings import UNEVEN, Findings, Performer, span
from bot.locales import Plural, Text
from bot.model.errors import UserError
from bot.model.league import League
from bot.model.result import Scoring
from bot.ratings.classes import is_chess
from bot.ratings.registry import kind_of
from bot.store import Store

MOST_OFFERS = 10


async def _leagues(store: Store) -> list[League]:
    """The open chess leagues with ratings of Elo's size. A club without any may play chess in a plain league."""
    leagues = [
        league
        for league in sorted(await store.leagues.all(), key=lambda league: league.id)
        if not (league.archived or league.policy.doubles or kind_of(league.rules.system).decimals)
    ]
    return list(filter(is_chess, leagues)) or [one for one in leagues if one.policy.scoring is Scoring.PLAIN]


async def _new_in(store: Store, player: int | None) -> list[League]:
    """Those of the leagues in which the player has neither a game nor a rating."""
    leagues = await _leagues(store)
    if player is None:
        return leagues
    rated = {one.league for one in await store.games.adjustments_of(player) if one.rating or one.points}
    return [one for one in leagues if one.id not in rated and not await store.games.count(player, one.id)]


def _rated_already(name: str) -> UserError:
    return UserError(
        "{name} has games or a rating already, so isn't a newcomer. `/player rating` changes a rating.",
        name=name,
    )


async def _scale(store: Store, league: League) -> list[Text]:
    """What a figure on the Lichess scale means in this league."""
    if league.rules.system in ("fide", "dwz"):
        meaning = Text(
            "That is on the Lichess scale, and I don't convert it. A club player's {system} rating is often "
            "a few hundred points lower.",
            system=kind_of(league.rules.system).label,
        )
    else:
        meaning = Text(
            "That is on the Lichess scale, and I don't convert it. It fits {league} only if its players' ratings "
            "are close to those they have on Lichess.",
            league=league.name,
        )
    ratings = [round(entry.state.rating) for entry in await store.ratings.standings(league.id)]
    if len(ratings) < 2:
        return [meaning]
    return [meaning, Text("Ratings here run from {low} to {high}.", low=min(ratings), high=max(ratings))]


class EstimatedStart(Proposal, name="EstimatedStart"):
    league: int
    player: int
    rating: int
    low: int
    high: int
    games: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        player = await lookup.player_by_id(store, self.player)
        lookup.require_open(league := await lookup.league_by_id(store, self.league))
        if league.id not in (one.id for one in await _leagues(store)):
            raise UserError(drafts.EXPIRED)
        others = {one.id: one for one in await _new_in(store, player.id)}
        if others.pop(league.id, None) is None:
            raise _rated_already(player.name)
        change = await Adjust(league.id, player.id, self.rating, start=True).prepare(actor, store)
        names = {"name": player.name, "league": league.name, "rating": self.rating}
        basis = Plural(
            "It is a rough estimate from the moves of {n} game, played like {low}–{high}.",
            "It is a rough estimate from the moves of {n} games, played like {low}–{high}.",
            self.games,
            low=self.low,
            high=self.high,
        )
        wording = Wording(
            Text("Start {name} at {rating} in {league}?", **names),
            Text("{name} starts at {rating} in {league}", **names),
            [
                basis,
                *await _scale(store, league),
                UNEVEN,
                Text("For another figure, cancel and use `/player rating`."),
            ],
            summary=[basis],
        )
        offers = [
            (Text("In {league} instead", league=one.name), replace(self, league=one.id))
            for one in others.values()
        ]
        return replace(change, wording=wording, offers=offers[:MOST_OFFERS])


async def candidates(actor: Actor, found: Findings) -> dict[int, Performer]:
    """Those whom the actor could give a start rating, by their place among the performers."""
    if not actor.organiser:
        return {}
    async with actor.read() as store:
        return {index: one for index, one in enumerate(found.performers) if await _new_in(store, one.player)}


async def performer(actor: Actor, draft: int, index: int) -> Performer:
    actor.require_organiser()
    found = dict(enumerate((await findings.kept(actor, draft)).performers))
    if index not in found:
        raise UserError(drafts.EXPIRED)
    return found[index]


async def propose(actor: Actor, who: Performer, name: str | None = None) -> Preview:
    """`name` says which player it is, if the games don't. The channel's league is offered first."""
    actor.require_organiser()
    async with actor.read() as store:
        if who.player is not None:
            player = await lookup.player_by_id(store, who.player)
        else:
            player = await lookup.player(actor, store, name or "")
        if not await _leagues(store):
            raise UserError(
                "This club has no open chess league with ratings like Elo's. `/league create` starts one."
            )
        leagues = await _new_in(store, player.id)
        usual = (await store.leagues.channels()).get(actor.channel or 0)
    if not leagues:
        raise _rated_already(player.name)
    league, estimate = next((one for one in leagues if one.id == usual), leagues[0]), who.estimate
    start = EstimatedStart(
        league.id, player.id, round(estimate.rating, -1), games=estimate.games, **span(estimate)
    )
    return await previews.propose(actor, start)
