"""What is worth a line in a rating-change reply."""

from collections.abc import Iterator, Mapping

from bot.club.games.game_views import GameView
from bot.locales import Text
from bot.model.game import Status
from bot.ratings import classes
from bot.ratings.registry import system_for
from bot.ratings.system import State, System, shown

UPSET = 0.2


def milestones(view: GameView) -> Iterator[Text]:
    if view.game.status is not Status.COUNTED or view.located is None or view.located.open:
        return
    system = system_for(view.located.step.rules)
    before = {player: view.earlier.get(player) or system.start() for player in view.game.players}
    yield from _upset(view, system, before)
    # A game that is reported for an earlier day may have been overtaken since.
    if not view.located.alone or view.game.played_at is None:
        return
    for player, was, rank in view.report.ranks:
        # A merge may have given the game to another player since.
        if rank == 1 and was not in (None, 1) and player in view.names:
            yield Text("{name} takes first place.", name=view.names[player])
    for player, old in before.items():
        name, new = view.names[player], view.changes[player].state
        # A newcomer's every win is a peak.
        if not system.uncertain(old) and shown(new.rating, system.decimals) > shown(
            old.peak, system.decimals
        ):
            if classes.apply_to(view.league) and classes.level(new.rating) > classes.level(old.peak):
                yield Text(
                    "{name} reaches a new class: {rank}.", name=name, rank=classes.class_of(new.rating)
                )
            else:
                yield Text("A new peak for {name}.", name=name)
        if new.games // 100 > old.games // 100:
            yield Text("{name} has now played {count} games.", name=name, count=new.games // 100 * 100)


def _upset(view: GameView, system: System, before: Mapping[int, State]) -> Iterator[Text]:
    game = view.game
    if len(game.sides) == 2 and game.result.points(0, 1) != 0.5:
        expected = system.expect(game, before)
        if (chance := expected if game.result.points(0, 1) else 1 - expected) <= UPSET:
            yield Text("An upset: the winner's expected score was {percent}%.", percent=round(100 * chance))
