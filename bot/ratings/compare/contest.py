"""Runs a comparison: which sets of rules take part, and whether any beats the current ones."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from bot.locales import Digits, Text
from bot.model.errors import UserError
from bot.model.game import Adjustment, Event, Game, Reset
from bot.model.rules import DatedRules, Period, Rulebook, Rules
from bot.ratings.compare import forecasts, tuning
from bot.ratings.compare.blend import blend
from bot.ratings.compare.scoring import Scorer, real_leads
from bot.ratings.compare.values import TUNED, Comparison, Row
from bot.ratings.registry import SYSTEMS
from bot.ratings.timeline import Record, Step, timeline

FEWEST_GAMES = 30
BASELINE = "elo"


class Contender(NamedTuple):
    """A set of rules, or a yardstick such as a coin, with its forecasts.

    It becomes one row of the comparison.
    """

    name: str
    forecasts: list[float]
    rulebook: Rulebook | None = None
    settings: Text | None = None


class Contest:
    def __init__(
        self,
        games: Sequence[Game],
        adjustments: Sequence[Adjustment] = (),
        birth_years: Mapping[int, int] = {},
        events: Mapping[int, Event] = {},
        resets: Sequence[Reset] = (),
    ) -> None:
        self.games = sorted((game for game in games if game.rated), key=attrgetter("position"))
        if len(self.games) < FEWEST_GAMES:
            raise UserError(
                "A comparison needs at least {fewest} rated games, not {count}. Try again after more games.",
                fewest=FEWEST_GAMES,
                count=len(self.games),
            )
        self.adjustments = adjustments
        self.resets = resets
        self.birth_years = birth_years
        # An event that the caller says nothing of is taken to have ended with its last game.
        named = {game.event for game in self.games if game.event is not None}
        self.events = {number: events.get(number) or _ended(number) for number in named}
        self.half = len(self.games) // 2
        # The blend learns from the second quarter, when the systems have had games to settle.
        self.practice = forecasts.side_pairs(self.games[: self.half], self.half // 2)
        self.asked = forecasts.side_pairs(self.games, self.half)
        self.left_out: list[Text] = []

    def judge(self, current: Rulebook | None) -> Comparison:
        contenders = self.contenders(current)
        scorer = Scorer(self.asked)
        losses = {contender.name: scorer.log_losses(contender.forecasts) for contender in contenders}
        rows = [
            Row(name, float(losses[name].mean()), scorer.brier(made), book, words, scorer.calibration(made))
            for name, made, book, words in contenders
        ]
        own = next(row for row in rows if _same(row.rulebook, current or _defaults(BASELINE)))
        rows.sort(key=lambda row: (round(row.log_loss, 9), row is not own))
        rivals = [row for row in rows if row.rulebook and row is not own]
        real = real_leads(losses[own.name], [losses[row.name] for row in rivals])
        best = rivals[0] if real[0] else None
        scored = len(self.games) - self.half
        return Comparison(rows, scored, own, best, _verdict(own, best, rivals[0], scored), self.left_out)

    def contenders(self, current: Rulebook | None = None) -> list[Contender]:
        """Each contender with its forecasts for the second half of the games."""
        self.left_out = []
        contenders = list(self._systems())
        for name in self._tunable():
            rulebook, settings = tuning.tune(name, self.games[: self.half], self.adjustments)
            contenders.append(self._under(name + TUNED, rulebook, settings))
        results = [pair.points for pair in self.practice]
        blended = blend([contender.forecasts for contender in contenders], results)
        if current and not any(_same(contender.rulebook, current) for contender in contenders):
            contenders.append(self._under("current", current))
        return [
            *(contender._replace(forecasts=contender.forecasts[len(results) :]) for contender in contenders),
            Contender("universal", list(forecasts.by_universal(self.games, self.asked))),
            Contender("blend", blended, settings=Text("all systems mixed, as a yardstick only")),
            Contender("coin", [0.5] * len(self.asked)),
        ]

    def _under(self, name: str, rulebook: Rulebook, settings: Text | None = None) -> Contender:
        steps = self._steps(rulebook, self.games, self.events)
        return Contender(name, self._forecasts(rulebook, steps), rulebook, settings)

    def _systems(self) -> Iterator[Contender]:
        teams = any(len(game.players) > 2 for game in self.games)
        for name, kind in SYSTEMS.items():
            if not kind.available():
                self.left_out.append(Text("{name} is left out: it isn't installed.", name=kind.label))
            elif teams and not kind.teams:
                self.left_out.append(
                    Text("{name} is left out: it rates only one against one.", name=kind.label)
                )
            elif contender := self._at_defaults(name):
                yield contender
            else:
                self.left_out.append(
                    Text(
                        "{name} is left out: none of its periods ends before the last game.", name=kind.label
                    )
                )

    def _at_defaults(self, name: str) -> Contender | None:
        rulebook = _defaults(name)
        games, events, settings = self.games, self.events, None
        by_month = rulebook[0].rules.period is Period.EVENT and not events
        if by_month:
            games = [game._replace(event=game.day.year * 12 + game.day.month) for game in games]
            events = {number: _ended(number) for number in {game.event or 0 for game in games}}
            settings = Text("each month as one event")
        steps = self._steps(rulebook, games, events)
        if not any(step.games and step.position < games[-1].position for step in steps):
            return None
        return Contender(name, self._forecasts(rulebook, steps), None if by_month else rulebook, settings)

    def _tunable(self) -> Iterator[str]:
        yield "elo"
        # Without scores or weights to go by, tuned football is tuned Elo over again.
        if any(game.result.scores or game.weight for game in self.games[: self.half]):
            yield "football"

    def _steps(self, rulebook: Rulebook, games: Sequence[Game], events: Mapping[int, Event]) -> list[Step]:
        return timeline(Record(rulebook, games, date.max, self.adjustments, events, self.resets)).closed

    def _forecasts(self, rulebook: Rulebook, steps: Sequence[Step]) -> list[float]:
        return list(forecasts.by_rules(rulebook, steps, self._age, self.practice + self.asked))

    def _age(self, player: int, year: int) -> int | None:
        return year - self.birth_years[player] if player in self.birth_years else None


def _ended(number: int) -> Event:
    return Event(number, 0, "", date.min, date.max)


def _defaults(name: str) -> Rulebook:
    return (DatedRules(0, Rules(name, SYSTEMS[name].periods[0])),)


def _same(one: Rulebook | None, other: Rulebook) -> bool:
    return one is not None and [dated[:2] for dated in one] == [dated[:2] for dated in other]


def _verdict(own: Row, best: Row | None, closest: Row, scored: int) -> Text:
    if best is not None:
        return Text(
            "{name} forecast the last {games} games better than the current rules "
            "(forecast error {loss} against {own}), by more than luck explains.",
            name=best.label,
            games=scored,
            loss=Digits(f"{best.log_loss:.4f}"),
            own=Digits(f"{own.log_loss:.4f}"),
        )
    if round(closest.log_loss, 4) < round(own.log_loss, 4):
        return Text(
            "These games can't tell: {name} is ahead of the current rules, but over {games} games "
            "that may be luck. Keep the rules as they are.",
            name=closest.label,
            games=scored,
        )
    return Text(
        "These games can't tell of anything better: no rules that a league can use forecast the last "
        "{games} games better than the current ones. Keep them.",
        games=scored,
    )
