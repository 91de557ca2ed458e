"""Making two players one, and taking them apart again."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain

from bot.club.core import ledger, lookup, previews, recognition
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.players import claims, merged_duplicates, unmerging
from bot.club.players.roster import describe_adjustment
from bot.club.seasons.teams import reseating
from bot.club.views import season_state
from bot.club.views.lists import groups
from bot.club.words.wording import first_few
from bot.locales import Plural, Text
from bot.model.choices import Unclear
from bot.model.errors import UserError, excerpt
from bot.model.game import Adjustment, Game, Status
from bot.model.log import Action
from bot.model.packed import Packed
from bot.model.player import Player, name_key
from bot.model.seasons.season import Fixture
from bot.store import Store
from bot.store.tables.identities import Merge

MOST_LINES = 500
"""Of the lines that each name one game."""


def swapped(game: Game, old: int, new: int) -> Game:
    return game._replace(
        sides=tuple(_side_with(side, old, new) if old in side else side for side in game.sides)
    )


@lru_cache(1024)
def _side_with(side: tuple[int, ...], old: int, new: int) -> tuple[int, ...]:
    """Packed games stay small only if equal sides are one object."""
    return tuple(new if one == old else one for one in side)


def _first_lines(lines: list[Text]) -> list[Text]:
    more = [Text("and {count} more", count=len(lines) - MOST_LINES)] if len(lines) > MOST_LINES else []
    return [*lines[:MOST_LINES], *more]


async def edits_by_league(
    store: Store, pairs: Iterable[tuple[Game, Game]], old: list[Adjustment], new: list[Adjustment]
) -> list[Edit]:
    before: dict[int, Packed[Game]] = defaultdict(lambda: Packed(Game))
    after: dict[int, Packed[Game]] = defaultdict(lambda: Packed(Game))
    for was, game in pairs:
        before[was.league].append(was)
        after[was.league].append(game)
    return [
        Edit(
            await lookup.league_by_id(store, league),
            before[league],
            after[league],
            [one for one in old if one.league == league],
            [one for one in new if one.league == league],
        )
        for league in sorted({*before, *(one.league for one in (*old, *new))})
    ]


async def _adjustment_lines(
    store: Store, old: list[Adjustment], new: list[Adjustment], target: Player
) -> list[Text]:
    lines = []
    for one in old:
        league = await lookup.league_by_id(store, one.league)
        named = {"league": league.name, "name": target.name, "what": describe_adjustment(one)}
        lines.append(
            Text("Moves to {name} in {league}. {what}.", **named)
            if replace(one, player=target.id) in new
            else Text("Dropped, as {name} has a start of their own in {league}. {what}.", **named)
        )
    return lines


async def _require_one_entry(store: Store, *players: Player) -> None:
    for season in await store.seasons.unclosed():
        state = await season_state.load(store, season)
        entered = {
            p
            for number, entrant in state.entrants.items()
            if not entrant.withdrawn
            for p in state.side(number)
        }
        entered |= {p for one in state.unsettled() if one.match for side in state.sides(one) for p in side}
        entered |= {one.id for one in state.roll.pool}
        if all(player.id in entered for player in players):
            raise UserError(
                "Both are in {season}. Take one out with `/season withdraw` first.", season=season.name
            )


async def _require_settled_link(store: Store, player: Player) -> None:
    """A merge would join a history that may be somebody else's, and the link couldn't be taken back after it."""
    if trial := await recognition.on_trial(store, player.user):
        raise UserError(
            "The member {member} plays as {name} on trial. Settle that first with `/player link` for {name}: "
            "give `member` if they are one person, or `undo` if not.",
            member=trial.name,
            name=player.name,
        )


class MergePlayers(Proposal, name="MergePlayers"):
    source: int
    target: int
    rematches: bool = False
    """Games that both have a copy of were really played twice."""

    async def prepare(self, actor: Actor, store: Store) -> Change:
        source, target = [await lookup.player_by_id(store, number) for number in (self.source, self.target)]
        if source.id == target.id:
            raise UserError("Both names are {name} already. Choose two players.", name=target.name)
        for player in (source, target):
            await _require_settled_link(store, player)
        await _require_one_entry(store, source, target)
        played = await store.games.packed_of_player(source.id)
        moved = Packed(Game, (game for game in played if target.id not in game.players))
        voided = [
            g for g in played if target.id in g.players and g.status in (Status.COUNTED, Status.PENDING)
        ]
        both_played = [f"#{game.number}" for game in voided]

        reseated = partial(swapped, old=source.id, new=target.id)
        twins = (
            [] if self.rematches else await merged_duplicates.find(actor, store, moved, target.id, reseated)
        )
        voided += [copy for copy, _ in twins]
        copies = {copy.number for copy, _ in twins}
        moved = Packed(Game, (game for game in moved if game.number not in copies))
        old = await store.games.adjustments_of(source.id)
        starts = {one.league for one in await store.games.adjustments_of(target.id) if one.position == 0}
        new = [replace(one, player=target.id) for one in old if one.position or one.league not in starts]
        merged = replace(
            target,
            user=target.user or source.user,
            birth_year=target.birth_year or source.birth_year,
            short_name=target.short_name or source.short_name,
            time_zone=target.time_zone or source.time_zone,
            suspended=target.suspended or source.suspended,
        )
        accounts = await store.accounts.of_player(source.id)
        own = await store.accounts.of_player(target.id)
        proved = {one.site for one in own if one.code is None}
        record = Merge(
            source.id,
            target.id,
            (source, target),
            tuple(await store.players.names_of(source.id)),
            tuple(game.number for game in moved),
            tuple((game.number, game.status) for game in voided),
            tuple(old),
            tuple(one.site for one in accounts if one.site not in proved),
            (*accounts, *own),
        )
        details: list[Text] = [
            Plural("{n} game moves to {name}.", "{n} games move to {name}.", len(moved), name=target.name)
        ]
        details += await _adjustment_lines(store, old, new, target)
        inside = await groups.chosen(store)
        joined = [
            one.name
            for one in await store.groups.all()
            if inside[one.id] & {source.id, target.id} == {source.id}
        ]
        if joined:
            details.append(Text("{name} joins these groups: {groups}", name=target.name, groups=joined))
        if source.suspended and not target.suspended:
            details.append(Text("The suspension moves to {name}.", name=target.name))
        if both_played:
            details.append(
                Plural(
                    "Both played in {n} game, which is voided: {games}. Are they really one person?",
                    "Both played in {n} games, which are voided: {games}. Are they really one person?",
                    len(both_played),
                    games=first_few(both_played, 20),
                )
            )
        of_games = [
            Text(
                "Game #{copy} is the same game as #{number}, so it is voided.",
                copy=copy.number,
                number=kept.number,
            )
            for copy, kept in twins
        ]
        reports = await store.reports.some(game.number for game in voided)
        of_games += [
            Text("That ends the dispute about game #{number}.", number=report.game)
            for report in reports.values()
            if report.dispute is not None
        ]
        details += _first_lines(of_games)
        dropped = [one for one in accounts if one.site in proved]
        dropped += [one for one in own if one.site in record.accounts]
        details += [
            Text("The link to {account} on {site} is dropped.", account=one.name, site=one.site.label)
            for one in dropped
        ]
        warnings = [
            Text("They are two Discord accounts. Only that of {name} stays linked.", name=target.name)
        ]

        async def write(store: Store) -> None:
            await store.players.update(replace(source, user=None, merged_into=target.id))
            await store.players.update(merged)
            await store.players.move_names(record.names, target.id)
            for site in record.accounts:
                # An account that is still to be proved gives way.
                await store.accounts.drop(target.id, site)
            for account in accounts:
                await store.accounts.move(account.site, source.id, target.id)
                await store.accounts.drop(source.id, account.site)
            await store.identities.save_merge(record)
            await claims.settle(actor, store, merged.user)
            await store.reports.end_disputes([number for number, _ in record.clashes])
            await actor.log(store, Action.MERGE, player=target.id, before={"player": source.id})

        pairs = chain(
            ((game, reseated(game)) for game in moved),
            ((game, game._replace(status=Status.VOID)) for game in voided),
        )
        years = {target.id: merged.birth_year} if merged.birth_year != target.birth_year else {}
        return Change(
            Wording(
                Text("Merge {source} into {target}?", source=source.name, target=target.name),
                Text("{source} and {target} are now one player", source=source.name, target=target.name),
                [*details, *(warnings if source.user and target.user else [])],
            ),
            await ledger.with_birth_years(store, await edits_by_league(store, pairs, old, new), years),
            first=write,
            offers=[(Text("Count them as rematches"), replace(self, rematches=True))] if twins else [],
        )


async def _boards_after_unmerging(store: Store, merge: Merge) -> list[Fixture]:
    """A played board follows its game, and an open one goes to whichever of the two is in the squad."""
    changed, moved = [], set(merge.games)
    for season in await store.seasons.all():
        if season.rules.boards == 1:
            continue
        state = await season_state.load(store, season)
        for board in (one for one in state.fixtures if one.players):
            seats = []
            for team, player in zip((board.first, board.second), board.players or (), strict=True):
                if team and player in (merge.source, merge.target):
                    if state.games_of(board):
                        player = merge.source if board.game in moved else merge.target
                    elif merge.source in state.entrants[team].players:
                        player = merge.source
                seats.append(player)
            if tuple(seats) != board.players:
                changed.append(replace(board, players=(seats[0], seats[1])))
    return changed


class Unmerge(Proposal, name="Unmerge"):
    source: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        merge = next((one for one in await store.identities.merges() if one.source == self.source), None)
        if merge is None:
            raise UserError("That name wasn't merged into another player. Give the name that disappeared.")
        source, was = merge.before
        target = await store.players.get(merge.target)
        if target is None or target.merged_into is not None:
            raise UserError("{name} was merged again since. Undo that merge first.", name=was.name)
        moved = await store.games.packed(merge.games)
        returned = (
            (game, swapped(game, target.id, source.id)) for game in moved if target.id in game.players
        )
        statuses = dict(merge.clashes)
        clashes = [
            game
            for game in await store.games.some(statuses)
            if game.status is Status.VOID and {source.id, target.id} & set(game.players)
        ]
        revived = [game._replace(status=statuses[game.number]) for game in clashes]
        pairs = chain(returned, zip(clashes, revived, strict=True))
        account_lines, part_accounts = await unmerging.accounts(store, merge)
        report_lines, reopen_reports = await unmerging.reports(actor, store, revived)
        ids = {one.id for one in merge.adjustments}
        old = [one for one in await store.games.adjustments_of(target.id) if one.id in ids]
        leagues = {league.id for league in await store.leagues.all()}
        kept = {one.id for one in old}
        back = [
            one
            for one in merge.adjustments
            if one.league in leagues and (one.id in kept or one.position == 0)
        ]
        parted = replace(
            target,
            user=was.user if target.user == source.user else target.user,
            birth_year=was.birth_year if target.birth_year == source.birth_year else target.birth_year,
            time_zone=was.time_zone if target.time_zone == source.time_zone else target.time_zone,
            suspended=target.suspended and (was.suspended or not source.suspended),
        )
        owner = await store.players.of_user(source.user)
        restored = source if owner is None or owner.id == target.id else replace(source, user=None)
        if name_key(target.name) in map(name_key, merge.names):
            raise UserError("Rename {name} first, so that the two don't share a name.", name=target.name)

        boards = await _boards_after_unmerging(store, merge)

        async def write(store: Store) -> None:
            await reseating.save(store, boards)
            await store.players.update(parted)
            await store.players.update(restored)
            await store.players.move_names(merge.names, source.id, owner=target.id)
            await part_accounts(store)
            await reopen_reports(store)
            await store.identities.drop_merge(source.id)
            await actor.log(store, Action.UNMERGE, player=target.id, after={"player": source.id})

        years = {target.id: parted.birth_year} if parted.birth_year != target.birth_year else {}
        return Change(
            Wording(
                Text("Take {source} and {target} apart again?", source=source.name, target=target.name),
                Text("{source} and {target} are two players again", source=source.name, target=target.name),
                [
                    Text("Games since the merge stay with {name}.", name=target.name),
                    *_first_lines(report_lines),
                    *account_lines,
                ],
            ),
            await ledger.with_birth_years(store, await edits_by_league(store, pairs, old, back), years),
            first=write,
        )


async def merge(actor: Actor, player: str, into: str | None, undo: bool) -> Preview:
    actor.require_organiser()
    async with actor.read() as store:
        if undo:
            merges = [
                m for m in await store.identities.merges() if name_key(player) in map(name_key, m.names)
            ]
            if not merges and (gone := [m.before[0].name for m in await store.identities.merges()]):
                question = Text(
                    "“{name}” wasn't merged into another player. Who should come back?", name=excerpt(player)
                )
                raise Unclear(question, lookup.nearest_first(player, gone), option="player")
            # A name that went through two merges comes back by the later one first.
            proposal: Proposal = Unmerge(max(merges, key=lambda m: len(m.names)).source if merges else 0)
        elif into is None:
            name = (await lookup.player(actor, store, player)).name
            alike = [other for other in await lookup.near_players(store, name) if other != name]
            raise Unclear(Text("Who stays? Name that player with `into`."), alike, option="into")
        else:
            source, target = [await lookup.player(actor, store, name) for name in (player, into)]
            proposal = MergePlayers(source.id, target.id)
    return await previews.propose(actor, proposal)
