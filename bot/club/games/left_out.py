"""What a list or a file does about its lines that resemble stored games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Facts
from bot.club.games import confirmations, game_views
from bot.club.games.game_views import GameView
from bot.club.games.same_game import Twin
from bot.club.words.wording import describe_game
from bot.formats.reading import at_line
from bot.locales import Joined, Plural, Text
from bot.model.game import Game, Status
from bot.store import Store

MOST_NAMED = 100


@dataclass(frozen=True, slots=True)
class LeftOut:
    twins: Mapping[int, Twin] = field(default_factory=dict)
    """The rows that aren't added, by their index."""
    confirmed: Sequence[GameView] = ()
    """The waiting games that those rows confirm."""
    notes: Sequence[Text] = ()
    choices: Sequence[tuple[int, Text]] = ()
    """For each row that could be added as a rematch, the stored game's number and a label."""

    def affected(self, new: Sequence[Game]) -> list[Game]:
        """The new games, and the waiting ones that are confirmed with them."""
        return [*new, *(view.game for view in self.confirmed)]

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
            await store.reports.end_undo([twin.game.number for twin in self.twins.values() if twin.agrees])
        for view in self.confirmed:
            await confirmations.settled(actor, store, view)


@dataclass(frozen=True, kw_only=True)
class RowFacts(Facts):
    """What a list and a file have in common."""

    rematches: Sequence[tuple[int, Text]] = ()
    """For each line that could be added as a rematch, the stored game's number and a label."""


async def sort_out(
    actor: Actor,
    store: Store,
    twins: Mapping[int, Twin],
    lines: Mapping[int, int],
    is_rematch: Callable[[int, int], bool],
) -> LeftOut:
    """`twins` and `lines` are by each row's index. `is_rematch` takes that index and the stored game's number."""
    left = {row: twin for row, twin in twins.items() if not is_rematch(row, twin.game.number)}
    confirmed = {}
    for row, twin in left.items():
        if twin.agrees and twin.game.status is Status.PENDING:
            view = await game_views.load(store, twin.game.number)
            if await confirmations.agreement_counts(actor, store, view):
                confirmed[row] = view
    # A contradiction is the likeliest to be a game of its own, so it gets a place in the menu first.
    named = list(islice(sorted(twins, key=lambda row: twins[row].agrees), MOST_NAMED))
    names = await store.players.names({player for row in named for player in twins[row].game.players})
    notes = [
        at_line(lines[row], _fate(actor, twins[row], names, row in left, row in confirmed))
        for row in sorted(named)
    ]
    if more := len(twins) - len(named):
        notes.append(
            Plural("{n} more line resembles a stored game.", "{n} more lines resemble stored games.", more)
        )
    # The games of a series share one choice.
    choices = {
        twins[row].game.number: at_line(lines[row], _rematch_of(twins[row].game, names))
        for row in named
        if row in left
    }
    return LeftOut(left, list(confirmed.values()), notes, list(choices.items()))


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
