"""A club night in one paste: a game a line, one preview and one approval."""

from dataclasses import field, replace
from datetime import date

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.participants import Enrolment, NameBook, Participant, Stranger, names_of
from bot.club.core.previews import Change, Proposal, Wording
from bot.club.games import (
    fixture_matching,
    game_views,
    left_out,
    limits,
    reported_games,
    reporting,
    same_game,
)
from bot.club.games.fixture_matching import Match
from bot.club.games.left_out import LeftOut
from bot.club.games.reported_games import ReportedGame
from bot.club.games.same_game import Telling
from bot.club.transfer import imports
from bot.club.words.wording import describe, describe_game, first_few
from bot.formats.reading import at_line
from bot.locales import Joined, Layout, Plural, Text
from bot.model import jobs, position
from bot.model.errors import UserError
from bot.model.game import Game, Status
from bot.model.league import League
from bot.model.log import Action
from bot.model.player import Person, name_key
from bot.model.report import Referral, Report
from bot.model.result import Result
from bot.results import Ambiguous, Line, ListEntry, NotPlayed, parse_list
from bot.store import Store
from bot.store.tables.imports import Additions

MAX_GAMES = 100
Offers = list[tuple[Text, Proposal]]


class ClubNight(Proposal, name="ClubNight"):
    text: str
    league: int | None
    day: date
    """For the lines that no heading gives a date."""
    people: tuple[Person, ...] = ()
    author: Person | None = None
    """Who "me" is."""
    meanings: dict[str, int | None] = field(default_factory=dict)
    """For each unknown name the player it means, or None for a new player."""
    readings: dict[int, Result] = field(default_factory=dict)
    skip: bool = False
    rematches: bool = False
    friendlies: bool = False
    rematch_of: tuple[int, ...] = ()
    """The stored games whose lookalikes in the list are games of their own. With `rematches`, all are."""
    dated: bool = False
    """Somebody typed `day`."""

    def check(self, actor: Actor) -> None:
        """Anyone may paste a list. A member's goes to the organisers."""

    async def prepare(self, actor: Actor, store: Store) -> Change:
        if self.league is None and (choices := (await _league_for(actor, store, None))[1]):
            offers: Offers = [
                (Layout("{name}", name=one.name), replace(self, league=one.id)) for one in choices[:20]
            ]
            return Change(
                Wording(Text("Record games"), Text("Record games")),
                obstacle=Text("In which league?"),
                offers=offers,
            )
        stored = await (
            store.leagues.get(self.league) if self.league else lookup.league_or_none(actor, store, None)
        )
        league = stored or await lookup.first_league(actor, store)
        lookup.require_open(league)
        await limits.require_not_suspended(actor, store)
        writer = replace(actor, person=self.author, mentioned={person.user: person for person in self.people})
        book = NameBook(writer, await store.players.keys())
        entries = parse_list(self.text, lookup.dialect(league), book.knows, actor.today)
        if len(entries) > MAX_GAMES:
            raise UserError("A list can have at most {limit} games. Split it up.", limit=MAX_GAMES)
        question = Text("Record these games in {league}?", league=league.name)
        if asked := await self._ask(store, book, entries):
            return Change(Wording(question, question), obstacle=asked[0], offers=asked[1])
        enrolment = Enrolment(store)
        found: dict[int, Telling] = {}
        problems = []
        for entry in entries:
            try:
                game = await self._game(actor, store, league, book, enrolment, entry)
                found[entry.number] = Telling(game, self.dated or entry.day is not None)
            except NotPlayed:
                continue
            except UserError as error:
                problems.append(at_line(entry.number, error.text))
        new, repeated = await self._new_games(actor, store, league, found, enrolment.names)
        await limits.check_list(actor, store, len(new))
        filled = {} if self.friendlies else await _fill_fixtures(store, league, new)
        new = [filled[game.number].filled_by(game) if game.number in filled else game for game in new]
        enrolment.keep_only({player for game in new for player in game.players})
        # A member's whole list waits for an organiser. An organiser's own games wait where a report would.
        usual = [
            game
            for game in new
            if actor.organiser
            and not (await reporting.counts_at_once(actor, store, league, game, enrolment.players))[0]
        ]
        status = Status.COUNTED if actor.organiser else Status.PENDING
        listed = [game._replace(status=status) for game in new if game not in usual]
        lines = [
            Layout(
                "`#{n}` {game}",
                n=game.number,
                game=Joined(
                    " · ",
                    describe_game(game, enrolment.names),
                    None if game.day == actor.today else game.day,
                    filled[game.number].label if game.number in filled else None,
                ),
            )
            for game in new
        ]
        notes: list[Text] = []
        if usual:
            notes.append(Text("Your own games are reported one by one, for your opponents to confirm."))
        if new and not actor.organiser:
            notes.append(Text("These count when an organiser confirms them."))
        offers = []
        obstacle = None if new or repeated.confirmed else Text("There is no new game in this list.")
        if filled:
            offers.append((Text("All are friendlies"), replace(self, friendlies=True)))
        if repeated.twins:
            offers.append((Text("Add them as rematches"), replace(self, rematches=True)))
        if problems and not self.skip and obstacle is None:
            obstacle = Text("Edit the lines that I can't read, or skip them.")
            offers.append((Text("Skip them"), replace(self, skip=True)))
        if unplayed := sum(isinstance(entry.reading, NotPlayed) for entry in entries):
            problems.append(
                Plural(
                    "{n} game without a result is left out.",
                    "{n} games without a result are left out.",
                    unplayed,
                )
            )

        async def first(store: Store) -> None:
            if stored is None:
                await lookup.found_league(actor, store, league)
            await enrolment.save(store)

        async def then(store: Store) -> None:
            current = await reporting.played_here(actor, store, await lookup.league_by_id(store, league.id))
            for game in usual:
                await reporting.store_game(actor, store, current, game, enrolment.players, replying=False)
            for number, match in filled.items():
                await store.seasons.attach(number, match.fixture.id)
            await _file_list(actor, store, listed)
            await repeated.note_confirmations(actor, store)
            if new:
                additions = Additions(tuple(player.id for player in enrolment.new))
                await imports.keep_batch(actor, store, league, new, [(None, None)] * len(new), additions)

        done = Plural(
            "{n} game recorded in {league}",
            "{n} games recorded in {league}",
            len(new) + len(repeated.confirmed),
            league=league.name,
        )
        edits = [repeated.with_confirmations(Edit(league, new=listed))]
        return Change(
            Wording(
                question,
                done,
                [*problems, *repeated.notes, *lines, *notes],
                summary=[*lines, *repeated.notes, *notes],
            ),
            edits,
            first=first,
            then=then,
            offers=offers,
            obstacle=obstacle,
            facts=left_out.RowFacts(
                new_names=enrolment.names, rematches=repeated.choices, about=enrolment.players.keys()
            ),
        )

    def _line(self, entry: ListEntry) -> Line:
        reading = entry.reading
        if isinstance(reading, Ambiguous) and entry.number in self.readings:
            return Line(reading.sides, self.readings[entry.number], reading.ordered)
        if isinstance(reading, UserError):
            raise reading
        return reading

    def _meant(self, participant: Participant) -> Participant:
        if isinstance(participant, Stranger) and name_key(participant.name) in self.meanings:
            return self.meanings[name_key(participant.name)] or replace(participant, agreed=True)
        return participant

    async def _ask(
        self, store: Store, book: NameBook, entries: list[ListEntry]
    ) -> tuple[Text, Offers] | None:
        """The first thing that only the writer can settle."""
        strangers: dict[str, str] = {}
        for entry in entries:
            reading = entry.reading
            try:
                lineup = book.lineup(getattr(reading, "sides", ()))
            except UserError:
                continue
            if isinstance(reading, Ambiguous) and lineup and entry.number not in self.readings:
                names = await names_of(store, lineup)
                return at_line(entry.number, reading.text), [
                    (describe(names, result), replace(self, readings=self.readings | {entry.number: result}))
                    for result in reading.readings
                ]
            for one in (self._meant(one) for side in lineup for one in side):
                if isinstance(one, Stranger) and not one.agreed:
                    strangers.setdefault(name_key(one.name), one.name)
        if not strangers:
            return None
        key, name = next(iter(strangers.items()))
        similar = await store.players.names(reported_games.similar_players(name, book.keys))
        meanings: list[tuple[Text, dict[str, int | None]]] = [
            (Text("I meant {name}", name=known), {key: player}) for player, known in similar.items()
        ]
        meanings.append((Text("Add {name}", name=name), {key: None}))
        prompt = Text("I don't know “{name}”. Add them as a player who isn't on Discord?", name=name)
        if len(strangers) > 1:
            meanings.append((Text("Add all {count}", count=len(strangers)), dict.fromkeys(strangers)))
            others = first_few(list(strangers.values())[1:], 30)
            prompt = Joined("\n", prompt, Text("Also unknown: {names}", names=others))
        return prompt, [(label, replace(self, meanings=self.meanings | more)) for label, more in meanings]

    async def _game(
        self,
        actor: Actor,
        store: Store,
        league: League,
        book: NameBook,
        enrolment: Enrolment,
        entry: ListEntry,
    ) -> Game:
        line = self._line(entry)
        lineup = tuple(tuple(map(self._meant, side)) for side in book.lineup(line.sides))
        sides = await enrolment.sides(lineup)
        reporting.check_players(actor, {p: enrolment.players[p] for side in sides for p in side})
        reported = ReportedGame(league.id, lineup, line.result, entry.day or self.day, line.ordered)
        return await reporting.new_game(
            actor, store, league, await store.last_id("games") + 1, sides, reported
        )

    async def _new_games(
        self, actor: Actor, store: Store, league: League, found: dict[int, Telling], names: dict[int, str]
    ) -> tuple[list[Game], LeftOut]:
        """The games to add with their numbers, and what becomes of the other lines."""
        twins = await same_game.pair_up(actor, store, league.id, found, names)
        lines = {line: line for line in twins}
        repeated = await left_out.sort_out(
            actor, store, twins, lines, lambda _, game: self.rematches or game in self.rematch_of
        )
        kept = [told.game for line, told in found.items() if line not in repeated.twins]
        return [
            game._replace(number=number, position=position.with_number(game.position, number))
            for number, game in enumerate(kept, await store.last_id("games") + 1)
        ], repeated


async def _fill_fixtures(store: Store, league: League, new: list[Game]) -> dict[int, Match]:
    seasons = await fixture_matching.running(store, league.id)
    filled: dict[int, Match] = {}
    for game in new:
        if matches := fixture_matching.open_for(
            seasons, game.sides, {match.fixture.id for match in filled.values()}
        ):
            filled[game.number] = matches[0]
    return filled


async def _file_list(actor: Actor, store: Store, listed: list[Game]) -> None:
    referral = None if actor.organiser else Referral.LIST
    for game in listed:
        await store.reports.save(
            Report(game.number, actor.user, actor.time, actor.channel, referral=referral)
        )
        await actor.log(
            store, Action.REPORT, game=game.number, league=game.league, after=game_views.logged(game)
        )
    if listed and referral:
        await store.jobs.schedule(
            jobs.AlertAboutList(listed[0].number, listed[-1].number, actor.channel), actor.time
        )


async def league_for(actor: Actor, league: str | None) -> tuple[int | None, list[League]]:
    """The league that a list goes to, or else those to choose from."""
    async with actor.read() as store:
        return await _league_for(actor, store, league)


async def _league_for(actor: Actor, store: Store, league: str | None) -> tuple[int | None, list[League]]:
    try:
        found = await lookup.league_or_none(actor, store, league)
    except UserError:
        if league:
            raise
        return None, [one for one in await store.leagues.all() if not one.archived]
    return found.id if found else None, []
