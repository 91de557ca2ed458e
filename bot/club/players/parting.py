"""Takes back a link that was on trial: the member keeps what they did, and the player what they had."""

from dataclasses import dataclass, replace
from functools import partial

from bot.club.core import lookup, periods, recognition
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.participants import Enrolment
from bot.club.core.previews import Write
from bot.club.games import confirmations, game_views
from bot.club.games.meetups import upkeep as meetups
from bot.club.players.merging import edits_by_league, swapped
from bot.club.seasons.teams import reseating
from bot.club.words.wording import first_few
from bot.locales import Plural, Text
from bot.model.game import Game, Status
from bot.model.log import Action
from bot.model.player import Person, Player
from bot.model.report import Referral, Report
from bot.model.seasons.season import Attendance, Entrant
from bot.model.site import Site
from bot.store import Store
from bot.store.tables.identities import Answer, Recognition


@dataclass(frozen=True, slots=True)
class Parting:
    asked: Recognition
    player: Player
    own: Player | None
    """The member's new player. There is none if nothing is theirs yet."""
    moved: list[Game]
    unproved: list[Game]
    """The games that stay with the player, but that waited or counted only because of the link."""
    entrants: list[Entrant]
    attendance: list[Attendance]
    sites: list[Site]
    edits: list[Edit]

    @property
    def lines(self) -> list[Text]:
        name, own = self.player.name, self.own.name if self.own else self.asked.name
        lines = [Text("{name} keeps the earlier games, and is no longer linked to this member.", name=name)]
        if self.moved:
            lines.append(
                Plural("{n} game moves to {name}.", "{n} games move to {name}.", len(self.moved), name=own)
            )
        if self.unproved:
            numbers = first_few([f"#{game.number}" for game in self.unproved], 20)
            lines.append(
                Text("These stay with {name} and wait for an organiser: {games}", name=name, games=numbers)
            )
        if self.entrants or self.attendance:
            lines.append(Text("The season entries made since the link move to {name}.", name=own))
        lines += [
            Text("The account on {site} moves to {name}.", site=one.label, name=own) for one in self.sites
        ]
        if self.player.suspended and self.own:
            lines.append(Text("The suspension moves to {name}.", name=own))
        return lines

    def writes(self, actor: Actor, answer: Answer) -> tuple[Write, Write]:
        """What comes before the edits, and what comes after them."""
        return partial(self._write_players, actor, answer), partial(self._refer, actor)

    async def _write_players(self, actor: Actor, answer: Answer, store: Store) -> None:
        player, own = self.player, self.own
        await meetups.drop_player(actor, store, player.id)
        await store.players.update(
            replace(player, user=None, time_zone=None, suspended=player.suspended and own is None)
        )
        if own is not None:
            await store.next_id("players")
            await store.players.save(own)
            for entrant in self.entrants:
                side = tuple(own.id if one == player.id else one for one in entrant.players)
                await store.seasons.save_entrants(replace(entrant, players=side))
                await _move_seats(store, entrant.season, entrant.id, player.id, own.id)
            for record in self.attendance:
                await store.seasons.move_attendance(record, own.id)
                if record.joined:
                    await _move_seats(store, record.season, None, player.id, own.id)
            for site in self.sites:
                await store.accounts.move(site, player.id, own.id)
        parted = replace(self.asked, player=None, answer=answer, offered=(player.id,), games=())
        await store.identities.save_recognition(parted)
        await actor.log(store, Action.LINK, player=player.id, after={"linked": False})

    async def _refer(self, actor: Actor, store: Store) -> None:
        for game in self.unproved:
            view = await game_views.load(store, game.number)
            report = replace(view.report, ranks=(), undo_until=None)
            await confirmations.refer(actor, store, replace(view, report=report), Referral.NOT_ON_DISCORD)


async def _move_seats(store: Store, season: int, team: int | None, old: int, new: int) -> None:
    """Move a player's boards for one team, or for all of them."""
    for board in await store.seasons.fixtures(season):
        if board.players and old in board.players and team in (None, board.first, board.second):
            first, second = (new if one == old else one for one in board.players)
            await reseating.save(store, [replace(board, players=(first, second))])


async def _entries_since(
    store: Store, asked: Recognition, player: int
) -> tuple[list[Entrant], list[Attendance]]:
    """The entries made since the link. A place in a drafted team is as old as the joining that led to it."""
    entrants, attendance = [], []
    for season in await store.seasons.all():
        records = [one for one in await store.seasons.attendance(season.id) if one.player == player]
        if any(0 < one.joined <= asked.last_entrant for one in records):
            continue
        later = [
            one
            for one in await store.seasons.entrants(season.id)
            if one.id > asked.last_entrant and player in one.players
        ]
        entrants += later
        attendance += [one for one in records if one.joined or later]
    return entrants, attendance


async def plan(store: Store, asked: Recognition) -> Parting:
    assert asked.player is not None
    player = await lookup.player_by_id(store, asked.player)
    entrants, attendance = await _entries_since(store, asked, player.id)
    sites = [one.site for one in await store.accounts.of_player(player.id) if one.site not in asked.sites]
    since = [
        game
        for game in await store.games.of_player(player.id)
        if game.number > asked.last_game or game.number in asked.games
    ]
    reports = await store.reports.some(game.number for game in since)
    online = await store.imports.sites([game.number for game in since])
    organisers = set(await store.club.organisers()) - {asked.user}
    moved, unproved = [], []
    for game in since:
        report = reports.get(game.number)
        said = await recognition.stood_behind(store, game.number) if report else set()
        if fixture := await store.seasons.fixture_of(game.number):
            theirs = any(one.id in (fixture.first, fixture.second) for one in entrants)
            theirs |= any(one.joined and one.season == fixture.season for one in attendance)
        else:
            theirs = game.number in asked.games or asked.user in said or bool(sites and game.number in online)
        if theirs:
            moved.append(game)
        elif (
            report
            and game.number not in online
            and await _rests_on_link(store, game, report, asked.user, said, organisers)
        ):
            unproved.append(game)
    own = None
    if moved or entrants or attendance or sites or player.suspended:
        enrolment = Enrolment(store)
        own = await enrolment.add_member(Person(asked.user, asked.name))
        own = replace(own, suspended=player.suspended, notify=player.notify, time_zone=player.time_zone)
        own = replace(own, short_name=own.short_name or player.short_name)
    pairs = [(game, swapped(game, player.id, own.id)) for game in moved if own]
    pairs += [
        (game, game._replace(status=Status.PENDING)) for game in unproved if game.status is Status.COUNTED
    ]
    edits = await edits_by_league(store, pairs, [], [])
    return Parting(asked, player, own, moved, unproved, entrants, attendance, sites, edits)


async def _rests_on_link(
    store: Store, game: Game, report: Report, user: int, said: set[int | None], organisers: set[int]
) -> bool:
    """`said` has those who reported or confirmed the game."""
    players = await store.players.some(game.players)
    if game.status is Status.PENDING:
        waits = report.referral in (None, Referral.UNANSWERED) and report.dispute is None
        return waits and (user in said or game_views.confirmers(game, report.reporter, players) == [user])
    if game.status is not Status.COUNTED or report.ruled or said & organisers:
        return False
    return user in said or game_views.confirmers(game, report.reporter, players) == [user]


async def changes_published_list(actor: Actor, store: Store, edits: list[Edit]) -> bool:
    """Only an organiser may do that."""
    for edit in edits:
        for game in edit.old:
            if game.status is Status.COUNTED and await periods.is_closed(store, edit.league, game, actor):
                return True
    return False
