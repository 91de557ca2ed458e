"""An organiser's rulings: voiding and restoring a game, and letting a disputed result stand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Proposal, Wording, Write
from bot.club.games import confirmations, fixture_matching, game_views, lookalikes, season_effects
from bot.club.games.game_views import GameView
from bot.club.games.series import restored
from bot.club.words.wording import describe_game, first_move
from bot.locales import Joined, Layout, Text
from bot.model.errors import UserError
from bot.model.game import Game, Status
from bot.model.league import League
from bot.model.log import Action
from bot.model.player import Player
from bot.model.report import Report
from bot.model.rules import rules_at
from bot.ratings.registry import check_sides
from bot.store import Store


async def judged(actor: Actor, store: Store, number: int) -> GameView:
    view = await game_views.load(store, number)
    await game_views.require_judge(actor, store, view.game, view.players)
    return view


def require_not_void(game: Game) -> None:
    if game.status in (Status.VOID, Status.WITHDRAWN):
        raise UserError(
            "Game #{number} is void. Bring it back with `/game restore` first.", number=game.number
        )


def closed(report: Report) -> Report:
    """The report once an organiser has changed its game."""
    return replace(report, dispute=None, undo_until=None, echoed_by=None, ranks=())


def ruling(actor: Actor, view: GameView, new: Game, action: Action, reason: str | None) -> Write:
    async def write(store: Store) -> None:
        ruled = view.report.ruled or view.report.dispute is not None
        await store.reports.save(replace(closed(view.report), ruled=ruled))
        await store.jobs.cancel(*confirmations.deadlines(new.number))
        before, after = game_views.logged(view.game), game_views.logged(new)
        await actor.log(store, action, reason, game=new.number, league=new.league, before=before, after=after)

    return write


def game_line(game: Game, names: dict[int, str], league: League) -> Text:
    first = first_move(game, names, league)
    weight = Text("weight {weight}", weight=game.weight) if game.weight else None
    return Layout(
        "{game} ({facts})", game=describe_game(game, names), facts=Joined(", ", game.day, first, weight)
    )


async def repeat_warnings(
    actor: Actor, store: Store, game: Game, names: dict[int, str], after: int = 0
) -> list[Text]:
    """A warning if the game may have been reported again meanwhile, and would then count twice.

    Games up to the number `after` are known to be others.
    """
    told = lookalikes.as_told(game, (await store.games.sources([game.number]))[game.number])
    warnings = []
    for other, agrees, amended, _ in await lookalikes.resembling(actor, store, told, names):
        number = other.number
        if amended or number == game.number or number <= after or other.status is Status.VOID:
            continue
        if game.series and other.series and game.whole != other.whole:
            warnings.append(Text("Game #{number} may tell the same series. If so, void one.", number=number))
        elif agrees and not (game.series > 0 and number < game.number):
            warnings.append(
                Text(
                    "Game #{number} has the same players and result. If it is this game, void one.",
                    number=number,
                )
            )
    return warnings[:3]


def reason_line(reason: str | None) -> list[Text]:
    return [Text("Reason: {reason}", reason=reason)] if reason else []


class Void(Proposal, name="Void"):
    game: int
    reason: str | None = None

    async def prepare(self, actor: Actor, store: Store) -> Change:
        view = await judged(actor, store, self.game)
        if view.game.status in (Status.VOID, Status.WITHDRAWN):
            raise UserError(
                "Game #{number} doesn't count anyway. `/game restore` brings it back.", number=self.game
            )
        new = view.game._replace(status=Status.VOID)
        return Change(
            Wording(
                Text("Void game #{number}?", number=self.game),
                Text("Game #{number} is void", number=self.game),
                [
                    game_line(new, view.names, view.league),
                    *await season_effects.notes(actor, store, [view.game], [new]),
                    *reason_line(self.reason),
                ],
            ),
            [Edit(view.league, [view.game], [new])],
            then=ruling(actor, view, new, Action.VOID, self.reason),
        )


class LetStand(Proposal, name="LetStand"):
    """Rejects a dispute. The game counts as it was reported."""

    game: int

    async def prepare(self, actor: Actor, store: Store) -> Change:
        view = await game_views.load(store, self.game)
        confirmations.require_dispute(view)
        await game_views.require_judge(actor, store, view.game, view.players)
        new = view.game._replace(status=Status.COUNTED)
        line = game_line(new, view.names, view.league)
        return Change(
            Wording(
                Text("Let the result of game #{number} stand?", number=self.game),
                Text("The result of game #{number} stands", number=self.game),
                [
                    line,
                    Text("This rejects the dispute: “{reason}”", reason=view.report.dispute),
                    Text("The game counts, and can't be disputed again."),
                    *await season_effects.notes(actor, store, [view.game], [new]),
                ],
                summary=[line, Text("An organiser rejected the dispute.")],
            ),
            [Edit(view.league, [view.game], [new])] if new != view.game else [],
            then=ruling(actor, view, new, Action.UPHOLD, None),
        )


def require_unmerged(players: Mapping[int, Player]) -> None:
    if any(player.merged_into for player in players.values()):
        raise UserError("Two players of this game were merged. Undo that with `/player merge` first.")


async def refilled(store: Store, games: Sequence[Game]) -> dict[int, int]:
    """By the number of each restored game, its fixture, where that is still open."""
    filled: dict[int, int] = {}
    for game in (game for game in games if game.round):
        for one in fixture_matching.open_for(await fixture_matching.running(store, game.league), game.sides):
            own = (one.state.season.event, str(one.fixture.round)) == (game.event, game.round)
            if own and one.fixture.id not in filled.values():
                filled[game.number] = one.fixture.id
                break
    return filled


def refilling(filled: Mapping[int, int]) -> Write:
    async def write(store: Store) -> None:
        for number, fixture in filled.items():
            await store.seasons.attach(number, fixture)

    return write


ANOTHER_SERIES = Text("That was another series")


class Restore(Proposal, name="Restore"):
    game: int
    reason: str | None = None
    another_series: bool = False

    async def prepare(self, actor: Actor, store: Store) -> Change:
        view = await judged(actor, store, self.game)
        if view.game.status not in (Status.VOID, Status.WITHDRAWN):
            raise UserError("Game #{number} isn't void, so there is nothing to restore.", number=self.game)
        require_unmerged(view.players)
        new = view.game._replace(status=Status.COUNTED)
        check_sides(rules_at(view.league.rulebook, new.position), new.sides)
        doubt, filled = await restored.doubt(store, [new]), await refilled(store, [new])
        asks = doubt is not None and not self.another_series
        return Change(
            Wording(
                Text("Restore game #{number}?", number=self.game),
                Text("Game #{number} counts again", number=self.game),
                [
                    game_line(new, view.names, view.league),
                    *([] if doubt else await repeat_warnings(actor, store, new, view.names)),
                    *await season_effects.notes(actor, store, [view.game], [new], filled),
                    *reason_line(self.reason),
                ],
            ),
            [Edit(view.league, [view.game], [new])],
            first=refilling(filled),
            offers=[(ANOTHER_SERIES, replace(self, another_series=True))] if asks else [],
            obstacle=doubt if asks else None,
            then=ruling(actor, view, new, Action.RESTORE, self.reason),
        )
