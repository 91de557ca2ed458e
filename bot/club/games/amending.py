"""An organiser's version of a game, and reading it from what they typed."""

from dataclasses import replace
from datetime import date

from bot.club.core import league_lists, lookup, member_names, previews, typed_names
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.participants import Enrolment, Lineup, NameBook
from bot.club.core.previews import Change, Facts, Preview, Proposal, Wording
from bot.club.games import filing, fixture_matching, game_views, season_effects
from bot.club.games.corrections import (
    game_line,
    judged,
    reason_line,
    repeat_warnings,
    require_not_void,
    ruling,
)
from bot.club.games.game_views import GameView
from bot.club.games.series import amended
from bot.club.games.series.scores import Doubt
from bot.club.words.list_split import filing_rule
from bot.club.words.wording import describe_game
from bot.locales import Joined, Text
from bot.model.errors import UserError
from bot.model.game import Game, Status
from bot.model.log import Action
from bot.model.result import Result
from bot.model.rules import rules_at
from bot.ratings.registry import check_sides
from bot.results import Ambiguous, Line, Told, parse_day, parse_line, parse_result
from bot.store import Store


class Amend(Proposal, name="Amend"):
    """An organiser's version of a game. It counts, whether or not the report was confirmed."""

    game: int
    result: Result | None = None
    lineup: Lineup | None = None
    ordered: bool = False
    day: date | None = None
    league: int | None = None
    reason: str | None = None
    neutral: bool | None = None
    weight: float | None = None
    round: int | None = None
    """The round of the fixture that the game fills, or 0 for none."""
    read_from: int | None = None
    """The side whose point of view `result` was read from, if it was typed without names."""
    note: str | None = None
    """The game's new note. An empty one removes it."""
    whole: bool | None = None
    """Whether the result is that of a whole series, once the organiser has been asked."""

    async def prepare(self, actor: Actor, store: Store) -> Change:
        view = await judged(actor, store, self.game)
        old = view.game
        require_not_void(old)
        named = await lookup.league_by_id(store, self.league or old.league)
        lists = await league_lists.of(store, named)
        league = lists.for_sides(self.lineup or old.sides)
        enrolment = Enrolment(store)
        new = old._replace(league=league.id, result=self.result or old.result, status=Status.COUNTED)
        if self.lineup is not None:
            new = new._replace(sides=await enrolment.sides(self.lineup), first_moves=self.ordered)
            await game_views.require_judge(actor, store, new, enrolment.players)
            if not self.ordered and (result := new.result_in_order_of(old)):
                new = new._replace(sides=old.sides, result=result, first_moves=old.first_moves)
        first_moves = new.first_moves if self.neutral is None else not self.neutral
        new = new._replace(first_moves=first_moves, weight=self.weight or old.weight)
        new = await self._moved(actor, store, old, new)
        filled = await store.seasons.fixture_of(old.number)
        fixture, notes = filled.id if filled else None, []
        if self.round:
            match = await fixture_matching.in_round(store, new, self.round)
            new, fixture, notes = (
                match.filled_by(new),
                match.fixture.id,
                [Text("Counts for: {fixture}", fixture=match.label)],
            )
        elif filled and (self.round == 0 or new.league != old.league or new.result_in_order_of(old) is None):
            event = await store.leagues.event_on(new.league, new.day)
            new = new._replace(event=event.id if event else None, round=None, unrated=False)
            fixture, notes = None, [Text("It becomes a friendly.")]

        names = view.names | enrolment.names
        read = await amended.read(store, league, old, new, fixture, names, self.whole)
        if isinstance(read, Doubt):
            typed = await enrolment.sides(self.lineup) if self.lineup else old.sides
            return self._ask(read, turned=typed != new.sides)
        new = read
        notes += await amended.notes(store, old, new, fixture, names)
        notes += await season_effects.notes(actor, store, [old], [new], {old.number: fixture})

        async def first(store: Store) -> None:
            await enrolment.save(store, actor)
            await store.seasons.attach(old.number, fixture)

        reading, offers = self._readings(view)
        note = view.report.note if self.note is None else self.note or None
        if note != view.report.note:
            none = Text("no note")
            notes.append(Text("Note: {old} → {new}", old=view.report.note or none, new=note or none))
        unchanged = (new, fixture, note) == (old, filled.id if filled else None, view.report.note)
        if unchanged and not offers and named.id != league.id:
            raise UserError(filing_rule(lists))
        if unchanged and not offers:
            raise UserError(
                "That is how game #{number} stands already. Give what should change.", number=self.game
            )
        check_sides(rules_at(league.rulebook, new.position), new.sides)
        details = [
            Text("Was: {game}", game=game_line(old, names, view.league)),
            Text("Now: {game}", game=game_line(new, names, league)),
        ]
        notes += await repeat_warnings(actor, store, new, names) + reason_line(self.reason)
        edits = [Edit(league, [old], [new])]
        if league.id != old.league:
            details.append(Text("Moves from {old} to {new}", old=view.league.name, new=league.name))
            edits = [Edit(view.league, old=[old]), Edit(league, new=[new])]
        return Change(
            Wording(
                Text("Amend game #{number}?", number=self.game),
                Text("Game #{number} was amended", number=self.game),
                details + reading + notes,
                summary=details + notes,
            ),
            edits,
            first=first,
            then=ruling(
                actor, replace(view, report=replace(view.report, note=note)), new, Action.AMEND, self.reason
            ),
            offers=offers,
            obstacle=Text("That is how the game stands already.") if unchanged else None,
            facts=Facts(new_names=enrolment.names),
        )

    def _ask(self, doubt: Doubt, turned: bool) -> Change:
        """With `turned`, the doubt has the sides the other way round than they were typed."""
        title = Text("Amend game #{number}?", number=self.game)
        offers: list[tuple[Text, Proposal]] = [
            (label, replace(self, result=result.flipped() if turned else result, whole=whole))
            for label, (result, whole) in doubt.options
        ]
        return Change(Wording(title, title), offers=offers, obstacle=doubt.prompt)

    def _readings(self, view: GameView) -> tuple[list[Text], list[tuple[Text, Proposal]]]:
        """Say from whose side a result without names was read, and offer the other side."""
        if self.read_from is None or self.result is None or self.result == self.result.flipped():
            return [], []
        own = side_name(view, self.read_from)
        other = describe_game(view.game._replace(result=self.result.flipped()), view.names)
        flipped = replace(self, result=self.result.flipped(), read_from=1 - self.read_from)
        return [Text("The result was read from the side of {name}.", name=own)], [
            (Text("I meant: {game}", game=other), flipped)
        ]

    async def _moved(self, actor: Actor, store: Store, old: Game, new: Game) -> Game:
        if self.day not in (None, old.day):
            moved = await filing.date_game(actor, store, new, self.day)
            event = await store.leagues.event(old.event)
            stays = event is not None and not event.gathers and new.league == old.league
            return moved._replace(event=old.event) if stays else moved
        if new.league != old.league:
            event = await store.leagues.event_on(new.league, new.day)
            return new._replace(event=event.id if event else None)
        return new


def side_name(view: GameView, side: int) -> Text:
    return Joined(" & ", *(view.names[player] for player in view.game.sides[side]))


async def before_ruling(actor: Actor, number: int) -> GameView:
    actor.require_organiser()
    async with actor.read() as store:
        view = await judged(actor, store, number)
    require_not_void(view.game)
    return view


@member_names.searching
async def amend(
    actor: Actor,
    number: int,
    result: str | None,
    day: str | None,
    league: str | None,
    reason: str | None,
    neutral: bool | None = None,
    weight: float | None = None,
    round: int | None = None,
    note: str | None = None,
) -> Preview:
    """`result` is a whole game in words, or a result from the side of the game's first player."""
    actor.require_organiser()
    proposal = Amend(
        number,
        day=parse_day(day, actor.today) if day else None,
        reason=reason,
        neutral=neutral,
        weight=weight,
        round=round,
        note=note,
    )
    async with actor.read() as store:
        view = await game_views.load(store, number)
        target = await lookup.league(actor, store, league) if league else view.league
        if result:
            proposal = await _with_result(actor, store, proposal, result, view)
    return await previews.propose(actor, replace(proposal, league=target.id))


def _with_remarks(actor: Actor, proposal: Amend, said: Told | Line) -> Amend:
    """A note or a day in the result's words is as new as the result, so it goes before the form's other fields."""
    day = parse_day(said.when, actor.today) if said.when else proposal.day
    return replace(proposal, result=said.result, note=said.note or proposal.note, day=day)


def _result_alone(actor: Actor, proposal: Amend, text: str, view: GameView) -> Amend:
    dialect, names = (
        lookup.dialect(view.league),
        [[view.names[one] for one in side] for side in view.game.sides],
    )
    told = parse_result(text, dialect, names=names)
    # A text that names a player reads the other way round once the names are swapped.
    unnamed = told.result == parse_result(text, dialect, names=names[::-1]).result
    return replace(_with_remarks(actor, proposal, told), read_from=0 if unnamed else None)


async def _with_result(actor: Actor, store: Store, proposal: Amend, text: str, view: GameView) -> Amend:
    """A text that names both sides is the whole game, since it may change the players or their colours."""
    book = NameBook(actor, await store.players.keys())
    try:
        line = parse_line(text, lookup.dialect(view.league), book.knows)
    except UserError as error:
        if len(view.game.sides) != 2 or (isinstance(error, Ambiguous) and error.sides):
            raise
        return _result_alone(actor, proposal, text, view)
    named = [book.participant(name) for side in line.sides for name in side]
    settled = iter(await typed_names.in_option(actor, store, text, named))
    lineup = tuple(tuple(next(settled) for _ in side) for side in line.sides)
    return replace(_with_remarks(actor, proposal, line), lineup=lineup, ordered=line.ordered)
