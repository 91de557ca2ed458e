"""`/league reset`: ending a ranking, having it end again and again, and taking a reset back."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from bot.club.core import finals, league_lists, ledger, lookup, periods, previews
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.leagues.resets import ending
from bot.club.words import rankings
from bot.locales import Strong, Text, speaking
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import Carry
from bot.model.league import CARRIES, Ending, League, Repeat
from bot.model.log import Action
from bot.model.player import checked_name, name_key
from bot.model.rules import rules_at
from bot.model.stored.subjects import Topic
from bot.ratings.timeline import period_end
from bot.store import Store


async def _lists(store: Store, league_id: int) -> tuple[League, Sequence[League], list[Text]]:
    """The league, it and its other list, and the line that names the other."""
    league = await lookup.league_by_id(store, league_id)
    lookup.require_open(league)
    lists = (await league_lists.of(store, league)).all
    also = [Text("This applies to {league} too.", league=one.name) for one in lists if one.id != league.id]
    return league, lists, also


def _repeating(league: League, repeat: Repeat | None, ratings: Carry) -> League:
    if repeat is None:
        return league
    return replace(league, policy=replace(league.policy, reset_every=repeat, reset_ratings=ratings))


async def _save(actor: Actor, old: Sequence[League], new: Sequence[League], store: Store) -> None:
    for before, after in zip(old, new, strict=True):
        await ledger.save_league(actor, store, after)
        if before.policy != after.policy:
            was, now = (
                {"reset_every": one.policy.reset_every, "reset_ratings": one.policy.reset_ratings}
                for one in (before, after)
            )
            await actor.log(store, Action.SETTINGS, None, league=after.id, before=was, after=now)


class ResetRanking(Proposal, name="ResetRanking"):
    league: int
    name: str | None
    ratings: Carry
    repeat: Repeat | None = None
    at_once: bool = False
    """It doesn't wait for the end of a period whose games are pending."""

    def _name(self, actor: Actor, league: League) -> str:
        taken = {name_key(reset.name) for reset in league.resets}
        if self.name is not None:
            if name_key(self.name) in taken:
                raise UserError("A past ranking is called “{name}”. Choose another `name`.", name=self.name)
            return self.name
        with speaking(actor.club.language):
            numbers = range(len(taken) + 1, 2 * len(taken) + 2)
            names = [str(Text("Ranking {number}", number=number)) for number in numbers]
        return next(name for name in names if name_key(name) not in taken)

    async def prepare(self, actor: Actor, store: Store) -> Change:
        league, old, also = await _lists(store, self.league)
        lists = [_repeating(one, self.repeat, self.ratings) for one in old]
        name, now = self._name(actor, league), await ledger.present(actor, store)
        pending = [one for one in lists if await periods.pending(store, one)]
        period_ends = [
            position.day_of(period_end(one.rulebook, now))
            for one in pending
            if rules_at(one.rulebook, now).period.by_calendar
        ]
        offers: list[tuple[Text, Proposal]] = [
            (label, replace(self, ratings=other)) for other, label in CARRIES.items() if other != self.ratings
        ]
        effects = [*rankings.effects(league, self.ratings), *also]
        if period_ends and not self.at_once:
            if await ending.has_games(store, lists, now):
                offers.append((Text("End it now"), replace(self, at_once=True)))
            planned = Ending(max(period_ends), name, self.ratings)
            new = [replace(one, ending=planned) for one in lists]
            values = {"name": name, "day": planned.last_day}
            wording = Wording(
                Text("End the ranking of {league} after {day}, as “{name}”?", league=league.name, **values),
                Text("“{name}” ends after {day}", **values),
                [Text("It waits for the period's games to be rated."), *effects, *self._repeats(lists[0])],
            )
            return Change(wording, first=partial(_save, actor, old, new), offers=offers)
        if not await ending.has_games(store, lists, now):
            raise UserError(
                "No game has been rated in the running ranking of {league}, so there is nothing to end.",
                league=league.name,
            )
        made = await ending.edits(store, lists, now, name, self.ratings, actor.time)
        if period_ends:
            effects.append(Text("The pending games of this period count for the new ranking."))
        elif pending:
            effects.append(Text("An open event counts for the ranking in which its last game is played."))
        if league.ending and league.ending.name:
            effects.append(
                Text("It replaces the end that was planned for {day}.", day=league.ending.last_day)
            )
        effects += self._repeats(lists[0])
        podiums = [line for edit in made for line in await _podium(store, edit.league, len(made) > 1)]
        wording = Wording(
            Text("End the ranking of {league} as “{name}”?", league=league.name, name=name),
            Text("“{name}” has ended", name=name),
            [*effects, *podiums],
            [Text("I am posting the final board. `/league reset undo:True` takes this back.")],
            public=False,
        )
        first = partial(_save, actor, old, lists)
        return Change(wording, made, first, partial(ending.announce, actor, made), offers)

    def _repeats(self, league: League) -> list[Text]:
        repeat = league.policy.reset_every
        return [] if repeat is Repeat.NEVER and self.repeat is None else [rankings.repetition(repeat)]


async def _podium(store: Store, league: League, named: bool) -> list[Text]:
    reset = league.resets[-1]
    entries = await finals.board(store, league, reset)
    places = dict(finals.titles(entries))
    names, rules = await store.players.names(places), finals.rules_of(league, reset)
    rows = [
        rankings.podium_row(places[p], names[p], s.rating, rules) for p, _, _, s in entries if p in places
    ]
    heading = Text("Titles in {league}", league=league.name) if named else Text("Titles")
    return [rankings.GAP, Strong(heading), *(rows or [Text("Nobody has played enough games for one.")])]


class RepeatResets(Proposal, name="RepeatResets"):
    league: int
    repeat: Repeat
    ratings: Carry

    async def prepare(self, actor: Actor, store: Store) -> Change:
        league, old, also = await _lists(store, self.league)
        new = [_repeating(one, self.repeat, self.ratings) for one in old]
        if new == list(old):
            raise UserError("Those are the settings already. Give one that should change.")
        details = [rankings.repetition(self.repeat)]
        offers: list[tuple[Text, Proposal]] = []
        if due := new[0].next_ending(actor.today):
            details.append(Text("The running ranking ends after {day}.", day=due.last_day))
        if self.repeat is not Repeat.NEVER:
            details += rankings.effects(league, self.ratings)
            offers += [(label, replace(self, ratings=o)) for o, label in CARRIES.items() if o != self.ratings]
            if await ending.has_games(store, old):
                offers.append((Text("End it now"), ResetRanking(league.id, None, self.ratings, self.repeat)))
        question = Text("Change the settings of {league}?", league=league.name)
        wording = Wording(question, Text("New settings for {league}", league=league.name), [*details, *also])
        return Change(wording, first=partial(_save, actor, old, new), offers=offers)


class UndoReset(Proposal, name="UndoReset"):
    """Calls off an end that an organiser planned, or else takes back the latest reset."""

    league: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        league, lists, also = await _lists(store, self.league)
        if league.ending and league.ending.name:
            return _call_off(actor, lists, league.ending.name, league.ending.last_day, also)
        reset = league.last_reset()
        if reset is None:
            raise UserError("{league} has had no reset, so there is nothing to undo.", league=league.name)

        async def write(store: Store) -> None:
            for one in lists:
                await store.finals.delete(one.id, reset.id)
                await store.cards.touch(Topic.RANKING, one.id)
                await actor.log(store, Action.RESET, league=one.id, after={"undo": True})

        details = [
            Text(
                "Its final board and its titles go. The games played since are rated as if it had never ended."
            ),
            *also,
        ]
        if league.ending:
            details.append(Text("The running ranking ends after {day}.", day=league.ending.last_day))
        wording = Wording(
            Text("Take back the end of “{name}”?", name=reset.name),
            Text("“{name}” goes on", name=reset.name),
            details,
        )
        edits = [
            Edit(replace(one, resets=tuple(r for r in one.resets if r.id != reset.id)), since=reset.position)
            for one in lists
        ]
        return Change(wording, edits, then=write)


def _call_off(actor: Actor, lists: Sequence[League], name: str, day: date, also: list[Text]) -> Change:
    question = Text("Call off the end of “{name}” after {day}?", name=name, day=day)
    new = [replace(one, ending=None) for one in lists]
    wording = Wording(question, Text("“{name}” goes on", name=name), also)
    return Change(wording, first=partial(_save, actor, lists, new))


async def propose(
    actor: Actor,
    league: str | None,
    name: str | None,
    ratings: Carry | None,
    repeat: Repeat | None,
    undo: bool,
) -> Preview:
    """With `repeat` and no name, the running ranking goes on until it is due."""
    actor.require_organiser()
    if undo and (name or ratings or repeat):
        raise UserError("`undo` takes back the latest reset. Give it without `name`, `ratings` and `repeat`.")
    async with actor.read() as store:
        found = await lookup.league(actor, store, league, ask=await league_lists.several_games(store))
    ratings = ratings or found.policy.reset_ratings
    if undo:
        return await previews.propose(actor, UndoReset(found.id))
    if repeat and not name:
        return await previews.propose(actor, RepeatResets(found.id, repeat, ratings))
    return await previews.propose(actor, ResetRanking(found.id, name and checked_name(name), ratings, repeat))
