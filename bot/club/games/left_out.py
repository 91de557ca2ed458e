"""What a list or a file does about its lines that resemble stored games."""

from array import array
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import nsmallest
from typing import NamedTuple

from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Facts
from bot.club.games import confirmations, game_views
from bot.club.games.game_views import GameView
from bot.club.games.same_game import Twin
from bot.club.words.wording import describe_game
from bot.formats.reading import at_line
from bot.formats.values import in_table
from bot.locales import Joined, Plural, Text
from bot.model.game import Game, Status
from bot.model.portions import portions
from bot.store import Store

MOST_NAMED = 100


class Repeat(NamedTuple):
    """A row that resembles a stored game. `Twin` explains `agrees`, `amended` and `part`."""

    row: int
    line: int
    game: int
    agrees: bool
    amended: bool = False
    part: bool = False
    table: str = ""

    def said(self, text: Text) -> Text:
        return in_table(self.table, at_line(self.line, text))


@dataclass(frozen=True, slots=True)
class LeftOut:
    rows: Sequence[int] = ()
    """The rows that aren't added, by their index."""
    agreed: Sequence[int] = ()
    """The stored games that have the same result as one of those rows."""
    confirmed: Sequence[GameView] = ()
    """The waiting games that those rows confirm."""
    notes: Sequence[Text] = ()
    choices: Sequence[tuple[int, Text]] = ()
    """For each row that could be added as a rematch, the stored game's number and a label."""

    def with_confirmed(self, new: Mapping[int, int]) -> Counter[int]:
        """By league, how many games are new or are confirmed with those."""
        return Counter(new) + Counter(view.game.league for view in self.confirmed)

    @property
    def confirmed_numbers(self) -> tuple[int, ...]:
        return tuple(view.game.number for view in self.confirmed)

    def with_confirmations(self, edit: Edit) -> Edit:
        if not self.confirmed:
            return edit
        waiting = [view.game for view in self.confirmed]
        counted = [game._replace(status=Status.COUNTED) for game in waiting]
        return replace(edit, old=[*edit.old, *waiting], new=[*edit.new, *counted])

    async def note_agreement(self, actor: Actor, store: Store) -> None:
        """A game that an organiser's line has left out can't be undone by its reporter any more."""
        if actor.organiser:
            for numbers in portions(self.agreed, 10_000):
                await store.reports.end_undo(numbers)
        for view in self.confirmed:
            await confirmations.settled(actor, store, view)


@dataclass(frozen=True, kw_only=True)
class RowFacts(Facts):
    """What a list and a file have in common."""

    rematches: Sequence[tuple[int, Text]] = ()
    """For each line that could be added as a rematch, the stored game's number and a label."""


async def sort_out(
    actor: Actor, store: Store, repeats: Sequence[Repeat], is_rematch: Callable[[int, int], bool]
) -> LeftOut:
    """`is_rematch` takes a row's index and the stored game's number."""
    if not repeats:
        return LeftOut()
    waiting = {game.number for game in await store.games.open() if game.status is Status.PENDING}
    left, agreed, confirmed = array("i"), array("i"), {}
    for one in repeats:
        if is_rematch(one.row, one.game):
            continue
        left.append(one.row)
        if one.agrees:
            agreed.append(one.game)
        if one.agrees and one.game in waiting:
            view = await game_views.load(store, one.game)
            if await confirmations.agreement_counts(actor, store, view):
                confirmed[one.row] = view
    # A contradiction is the likeliest to be a game of its own, so it gets a place in the menu first.
    named = nsmallest(MOST_NAMED, repeats, key=lambda one: one.agrees)
    games = {game.number: game for game in await store.games.some({one.game for one in named})}
    names = await store.players.names({player for game in games.values() for player in game.players})
    out = {one.row for one in named if not is_rematch(one.row, one.game)}
    notes = []
    for one in sorted(named):
        twin = Twin(games[one.game], one.agrees, one.amended, one.part)
        notes.append(one.said(_fate(actor, twin, names, one.row in out, one.row in confirmed)))
    if more := len(repeats) - len(named):
        notes.append(
            Plural("{n} more line resembles a stored game.", "{n} more lines resemble stored games.", more)
        )
    # The games of a series share one choice.
    choices = {one.game: one.said(_rematch_of(games[one.game], names)) for one in named if one.row in out}
    return LeftOut(left, agreed, list(confirmed.values()), notes, list(choices.items()))


def _rematch_of(game: Game, names: Mapping[int, str]) -> Text:
    return Text("a rematch of #{number} ({game})", number=game.number, game=describe_game(game, names))


def _fate(actor: Actor, twin: Twin, names: Mapping[int, str], left_out: bool, confirms: bool) -> Text:
    day = None if twin.game.day == actor.today else twin.game.day
    facts = {"number": twin.game.number, "game": Joined(", ", describe_game(twin.game, names), day)}
    if not left_out:
        return Text("added as {rematch}", rematch=_rematch_of(twin.game, names))
    if confirms:
        return Text("confirms #{number} ({game}), which was waiting", **facts)
    if twin.part:
        return Text("left out, as #{number} ({game}) is the whole series", **facts)
    if not twin.agrees:
        return Text(
            "left out, as it contradicts #{number} ({game}). `/game amend` corrects that one.", **facts
        )
    if twin.game.status is Status.VOID:
        return Text("left out, as it is #{number} ({game}), which was voided", **facts)
    if twin.game.status is Status.PENDING:
        return Text("left out, as it is #{number} ({game}), which still waits to be confirmed", **facts)
    if twin.amended:
        return Text("left out, as it is #{number}, which was amended to: {game}", **facts)
    return Text("left out, as it is recorded already as #{number} ({game})", **facts)
