"""The roster: adding and renaming players, their standing, and changes to their ratings."""

from dataclasses import replace
from datetime import date

from bot.club.core import forgotten, heavy, ledger, lookup, previews, recognition
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.participants import Enrolment
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.games.corrections import reason_line
from bot.club.seasons.teams import line_ups
from bot.locales import Digits, Layout, Text
from bot.model import position
from bot.model.choices import Choice, Unclear
from bot.model.errors import UserError
from bot.model.game import Adjustment
from bot.model.log import Action
from bot.model.player import Person, Player, checked_name
from bot.model.rules import K_RANGE, RATING_RANGE
from bot.model.setting import check_range
from bot.ratings.registry import kind_of
from bot.results import parse_day
from bot.store import Store


async def require_free(store: Store, name: str, player: int | None = None) -> None:
    owner = await store.players.named(name)
    if owner is not None and owner.id != player:
        raise UserError("The name “{name}” belongs to {owner}. Choose another.", name=name, owner=owner.name)


async def _require_newcomer(store: Store, member: Person, named: bool) -> None:
    if member.bot:
        raise UserError("{name} is a bot, and bots don't play. Choose a member.", name=member.name)
    if not named and (likely := await recognition.candidates(store, member)):
        raise UserError(
            "There is a player called {name}. If that is this member, use `/player link`. If not, give a `name` too.",
            name=likely[0].name,
        )


@heavy.when_large
async def add(
    actor: Actor, name: str | None, member: Person | None, rating: float | None, league: str | None
) -> tuple[Player, Text | None]:
    """Returns the player, and a line if a league had to be founded for the start rating."""
    actor.require_organiser()
    founded = None
    check_range("rating", rating, RATING_RANGE)
    async with actor.write() as store:
        if member is not None and (known := await store.players.of_user(member.user)):
            raise UserError("{name} is a player already. `/player rating` changes a rating.", name=known.name)
        enrolment = Enrolment(store)
        if name is not None:
            await require_free(store, name := checked_name(name))
        if member is not None:
            await _require_newcomer(store, member, named=name is not None)
            player = await enrolment.add_member(member)
        elif name is not None:
            player = await enrolment.add(name)
        else:
            raise UserError("Give a `name`, a `member`, or both, as in `/player add name:Anna`.")
        if name is not None:
            enrolment.new[0] = player = replace(player, name=name, follows_discord=False)
        await enrolment.save(store, actor)
        await actor.log(store, Action.ADD_PLAYER, player=player.id)
        if rating is not None:
            chosen, founded = await lookup.league_or_founded(actor, store, league, ask=True)
            start = Adjustment(await store.next_id("adjustments"), chosen.id, player.id, 0, rating)
            await ledger.change(actor, store, Edit(chosen, new_adjustments=[start]))
            await actor.log(
                store, Action.ADJUST, player=player.id, league=chosen.id, after={"rating": rating}
            )
    return player, founded


async def rename(actor: Actor, player: str, name: str) -> tuple[str, str]:
    """The old name stays as an alias, so old lists can still be pasted."""
    actor.require_organiser()
    name = checked_name(name)
    async with actor.write() as store:
        found = await lookup.player(actor, store, player)
        await require_free(store, name, found.id)
        if name == found.name and not found.follows_discord:
            raise UserError("{name} has that name already.", name=name)
        await store.players.save(replace(found, name=name, follows_discord=False))
        await actor.log(store, Action.RENAME, player=found.id)
        await store.followers.touch(actor.time)
    return found.name, name


async def suspend(actor: Actor, player: str, suspended: bool, reason: str | None) -> Player:
    actor.require_organiser()
    async with actor.write() as store:
        mention = lookup.MENTION.fullmatch(player.strip())
        found = await forgotten.suspended(store, int(mention[1])) if mention else None
        found = found or await lookup.player(actor, store, player, former=True)
        same = await forgotten.same_person(store, found)
        if all(one.suspended == suspended for one in same):
            raise UserError(
                Text("{name} is suspended already. `/player suspend undo:True` lifts that.", name=found.name)
                if suspended
                else Text("{name} isn't suspended, so there is nothing to lift.", name=found.name)
            )
        for one in same:
            await store.players.update(replace(one, suspended=suspended))
            await line_ups.follow(actor, store, one.id)
        await actor.log(store, Action.SUSPEND, reason, player=found.id, after={"suspended": suspended})
        await store.followers.touch(actor.time)
    return replace(found, suspended=suspended)


async def retire(actor: Actor, player: str, retired: bool) -> Player:
    actor.require_organiser()
    async with actor.write() as store:
        found = await lookup.player(actor, store, player)
        if found.retired == retired:
            raise UserError(
                Text(
                    "{name} has retired already. `/player retire undo:True` brings them back.",
                    name=found.name,
                )
                if retired
                else Text("{name} hasn't retired, so there is nothing to undo.", name=found.name)
            )
        await store.players.save(found := replace(found, retired=retired))
        await line_ups.follow(actor, store, found.id)
        await actor.log(store, Action.RETIRE, player=found.id, after={"retired": retired})
        await store.followers.touch(actor.time)
    return found


class Adjust(Proposal, name="Adjust"):
    """A start rating, a dated change, or with `remove` the end of one made before."""

    league: int
    player: int
    rating: float | None = None
    points: float | None = None
    games: int | None = None
    k: float | None = None
    start: bool = False
    day: date | None = None
    remove: bool = False
    reason: str | None = None

    async def prepare(self, actor: Actor, store: Store) -> Change:
        league = await lookup.league_by_id(store, self.league)
        player = await lookup.player_by_id(store, self.player)
        made = [a for a in await store.games.adjustments_of(player.id) if a.league == league.id]
        if self.k and not self.remove and "k" not in kind_of(league.rules.system).options:
            raise Unclear(
                Text(
                    "{league} is rated with {system}, which has no K.",
                    league=league.name,
                    system=kind_of(league.rules.system).label,
                ),
                [Choice(Text("Go on without K"), None)]
                if self._changes_rating or self.games is not None
                else [],
                option="k",
            )
        if self.remove:
            old, new = self._to_remove(made, player), []
        else:
            old = [adjustment for adjustment in made if self.start and adjustment.position == 0]
            new = [await self._adjustment(actor, store, old)]

        async def write(store: Store) -> None:
            await store.next_id("adjustments", len(new))
            facts = {"before": _facts(old), "after": _facts(new)}
            await actor.log(store, Action.ADJUST, self.reason, player=player.id, league=league.id, **facts)

        return Change(
            Wording(
                *self._titles(name=player.name, league=league.name),
                [
                    *(Text("Removed: {adjustment}", adjustment=describe_adjustment(a)) for a in old),
                    *map(describe_adjustment, new),
                    *reason_line(self.reason),
                ],
            ),
            [Edit(league, old_adjustments=old, new_adjustments=new)],
            then=write,
        )

    @property
    def _changes_rating(self) -> bool:
        return self.rating is not None or bool(self.points)

    def _titles(self, **names: str) -> tuple[Text, Text]:
        if self.remove:
            return (
                Text("Take back an adjustment of {name} in {league}?", **names),
                Text("An adjustment of {name} in {league} was taken back", **names),
            )
        if self._changes_rating:
            return (
                Text("Change the rating of {name} in {league}?", **names),
                Text("The rating of {name} in {league} was changed", **names),
            )
        if self.k is not None:
            return (
                Text("Change the K of {name} in {league}?", **names),
                Text("The K of {name} in {league} was changed", **names),
            )
        return (
            Text("Change the number of games of {name} in {league}?", **names),
            Text("The number of games of {name} in {league} was changed", **names),
        )

    def _to_remove(self, made: list[Adjustment], player: Player) -> list[Adjustment]:
        if self.start:
            made = [adjustment for adjustment in made if adjustment.position == 0]
        elif self.day is not None:
            made = [adjustment for adjustment in made if position.day_of(adjustment.position) == self.day]
        if not made:
            raise UserError("{name} has no such adjustment. `/game log` shows those made.", name=player.name)
        return [max(made, key=lambda adjustment: adjustment.id)]

    async def _adjustment(self, actor: Actor, store: Store, replaced: list[Adjustment]) -> Adjustment:
        if self.start:
            at = position.BEGINNING
        elif self.day is not None:
            at = position.after(position.day_start(self.day))
        else:
            at = await ledger.present(actor, store)
        number = await store.last_id("adjustments") + 1
        new = Adjustment(
            number, self.league, self.player, at, self.rating, self.points or 0.0, self.games, self.k
        )
        if not self.start and self.day is None:
            new = replace(new, made_at=actor.time)
        for old in replaced:
            kept = {
                name: getattr(old, name) for name in ("rating", "games", "k") if getattr(new, name) is None
            }
            new = replace(new, **kept)
        return new


def _facts(adjustments: list[Adjustment]) -> dict[str, object] | None:
    for made in adjustments:
        day = position.day_of(made.position).isoformat() if made.position else None
        facts = {
            "rating": made.rating,
            "points": made.points or None,
            "games": made.games,
            "k": made.k,
            "day": day,
        }
        return {name: value for name, value in facts.items() if value is not None}
    return None


def describe_adjustment(made: Adjustment) -> Text:
    parts = []
    if made.rating is not None:
        parts.append(Text("rating {rating}", rating=made.rating))
    if made.points:
        parts.append(Text("{points} points", points=Digits(f"{made.points:+g}".replace("-", "−"))))
    if made.games is not None:
        parts.append(Text("{games} earlier games", games=made.games))
    if made.k is not None:
        parts.append(Text("K {k}", k=made.k) if made.k else Text("K by the league's rule"))
    if made.position == 0:
        return Text("From the start: {parts}", parts=parts)
    return Text("From {day}: {parts}", day=position.day_of(made.position), parts=parts)


async def adjust(actor: Actor, player: str, league: str | None, when: str | None, wanted: Adjust) -> Preview:
    """`when` is a day, `start`, or None for now. Someone with no game yet gets a start rating."""
    actor.require_organiser()
    given = (wanted.rating, wanted.points or None, wanted.games, wanted.k)
    if not wanted.remove and all(value is None for value in given):
        raise UserError(
            "Give a `rating` to set, `points` to add, or a `k`, as in `rating:1600` or `points:-20`."
        )
    check_range("rating", wanted.rating, RATING_RANGE)
    check_range("points", wanted.points, (-RATING_RANGE[1], RATING_RANGE[1]))
    check_range("k", wanted.k or None, K_RANGE)
    async with actor.read() as store:
        chosen = await lookup.league(actor, store, league, ask=True)
        found = await lookup.player(actor, store, player, former=True)
        unplayed = not await store.games.count(found.id, chosen.id)
    start = (when or "").strip().casefold() in ("start", "beginning", "anfang", "beginn")
    day = parse_day(when, actor.today) if when and not start else None
    start = start or (unplayed and not when and not wanted.remove and not wanted.points)
    return await previews.propose(
        actor, replace(wanted, league=chosen.id, player=found.id, start=start, day=day)
    )


class SetBirthYear(Proposal, name="SetBirthYear"):
    player: int
    year: int | None

    async def prepare(self, actor: Actor, store: Store) -> Change:
        player, years = await lookup.player_by_id(store, self.player), {self.player: self.year}
        if self.year is not None:
            check_range("year", self.year, (actor.today.year - 120, actor.today.year))
        if self.year == player.birth_year:
            raise UserError("That changes nothing about the birth year of {name}.", name=player.name)

        async def write(store: Store) -> None:
            await store.players.set_birth_years(years)
            await actor.log(store, Action.BIRTH_YEAR, player=player.id)

        return Change(
            Wording(
                Text("Change the birth year of {name}?", name=player.name),
                Text("The birth year of {name} was changed", name=player.name),
                [
                    Layout(
                        "{old} → {new}", old=player.birth_year or Text("none"), new=self.year or Text("none")
                    )
                ],
                public=False,
            ),
            await ledger.with_birth_years(store, [], years),
            first=write,
        )


async def find(actor: Actor, player: str) -> Player:
    actor.require_organiser()
    async with actor.read() as store:
        return await lookup.player(actor, store, player)
