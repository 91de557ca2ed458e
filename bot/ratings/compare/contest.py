"""Runs a comparison: which sets of rules take part, and whether any beats the current ones."""

from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice, pairwise
from operator import attrgetter
from typing import NamedTuple

from bot.locales import Joined, Text
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import LONGEST_EVENT, Adjustment, Event, Game, Reset
from bot.model.league import Policy
from bot.model.packed import Packed
from bot.model.rules import DatedRules, Period, Rulebook, Rules
from bot.ratings.compare import forecasts, margin_tuning, sport, tuning
from bot.ratings.compare.adopting import adopted, defaults_for
from bot.ratings.compare.scales import same_scale, translated
from bot.ratings.compare.scoring import Scorer, real_leads
from bot.ratings.compare.values import TUNED, Comparison, Row
from bot.ratings.compare.verdict import WORTH_A_SWITCH, gain, verdict
from bot.ratings.registry import SYSTEMS, system_for
from bot.ratings.timeline import Record
from bot.ratings.unrated import as_newcomers

FEWEST_GAMES = 30
BASELINE: Rulebook = (DatedRules(0, Rules("elo")),)

Tuner = Callable[[Rules, Sequence[Game], Sequence[Adjustment], Sequence[Reset]], tuple[Rulebook, Text]]
"""Improves on a system's default rules, given only the games that aren't scored."""


class Contender(NamedTuple):
    """A set of rules, or a yardstick such as a coin, with its forecasts.

    It becomes one row of the comparison.
    """

    name: str
    forecasts: Sequence[float]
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
        current: Rulebook | None = None,
        policy: Policy | None = None,
    ) -> None:
        if any(one.position > two.position for one, two in pairwise(games)):
            games = sorted(games, key=attrgetter("position"))
        self.games = Packed(Game, (game for game in games if game.rated))
        if len(self.games) < FEWEST_GAMES:
            raise UserError(
                "A comparison needs at least {fewest} rated games, not {count}. Try again after more games.",
                fewest=FEWEST_GAMES,
                count=len(self.games),
            )
        self.resets = resets
        self.current = current or BASELINE
        own = self.current[-1].rules
        self.adjustments = as_newcomers(adjustments, games) if SYSTEMS[own.system].unrated else adjustments
        self.teams = bool(policy and (policy.teams or policy.doubles)) or any(
            len(game.players) > 2 for game in self.games
        )
        self.chess = sport.is_chess(self.games, own, policy)
        self.birth_years = birth_years
        # An event that the caller says nothing of is taken to have ended with its last game.
        named = {game.event for game in self.games if game.event is not None}
        self.events = {number: events.get(number) or _ended(number) for number in named}
        self.half = len(self.games) // 2
        halves = islice(self.games, self.half), islice(self.games, self.half, None)
        self.winner_first = any(map(sport.names_winner_first, halves))
        self.orderless = any(game.first_moves for game in self.games) and (
            self.winner_first or sport.has_no_home(own, policy)
        )
        # An order that follows the result would give it away, so neither a forecast nor the tuning sees it.
        self.seen = (
            Packed(Game, (game._replace(first_moves=False) for game in self.games))
            if self.orderless
            else self.games
        )
        self.asked = forecasts.SidePairs(self.seen, self.half)
        self.left_out: list[Text] = []

    def judge(self) -> Comparison:
        contenders = self.contenders()
        scorer = Scorer(self.asked)
        losses = {contender.name: scorer.log_losses(contender.forecasts) for contender in contenders}
        rows = [
            Row(name, float(losses[name].mean()), scorer.brier(made), book, words, scorer.calibration(made))
            for name, made, book, words in contenders
        ]
        own = next(row for row in rows if _same(row.rulebook, self.current))
        rows.sort(key=lambda row: (round(row.log_loss, 9), row is not own))
        rivals = [row for row in rows if row.rulebook and row is not own]
        real = real_leads(losses[own.name], [losses[row.name] for row in rivals]) if rivals else []
        # Once any row is shown to beat the current rules, the one that did best is the best bet.
        best = rivals[0] if any(real) and gain(rivals[0], own) >= WORTH_A_SWITCH else None
        answer = verdict(own, best, rivals[0] if rivals else None, len(self.games))
        return Comparison(rows, len(self.games) - self.half, own, best, answer, self.left_out)

    def contenders(self) -> list[Contender]:
        """Each contender with its forecasts for the second half of the games."""
        self.left_out = []
        if self.winner_first:
            self.left_out.append(Text("Advantage is left out: these games seem to name the winner first."))
        contenders = [*self._systems(), *self._tuned()]
        if not any(_same(contender.rulebook, self.current) for contender in contenders):
            contenders.append(self._under("current", self.current))
        return [
            *contenders,
            Contender("universal", array("d", forecasts.by_universal(self.games, self.asked))),
            Contender("coin", array("d", (0.5 for _ in self.asked))),
        ]

    def _systems(self) -> Iterator[Contender]:
        for name, kind in SYSTEMS.items():
            if not kind.available():
                self.left_out.append(Text("{name} is left out: it isn't installed.", name=kind.label))
            elif self.teams and not kind.teams:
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

    def _defaults(self, name: str) -> Rules:
        rules = defaults_for(name, self.current, self.adjustments)
        return sport.without_advantage(rules) if self.orderless else rules

    def _at_defaults(self, name: str) -> Contender | None:
        rules = self._defaults(name)
        record = self._record(adopted((DatedRules(0, rules),), self.current))
        monthly = _in_months(record) if rules.period is Period.EVENT else None
        record, settings = monthly or (record, None)
        last = self.games[-1].position
        if not any(step.games and step.position < last for step in forecasts.closed_steps(record)):
            return None
        return self._contender(name, record, settings, monthly is None)

    def _tuned(self) -> Iterator[Contender]:
        known = Packed(Game, islice(self.seen, self.half))
        tuners: dict[str, Tuner] = {"elo": tuning.tune, "margin": margin_tuning.tune}
        # Without scores or weights to go by, tuned football is tuned Elo over again.
        if any(game.result.scores or game.weight for game in known):
            tuners["football"] = tuning.tune
        for name, tune in tuners.items():
            base = self._defaults(name)
            rulebook, settings = tune(base, known, self._adjustments(base), self.resets)
            yield self._under(name + TUNED, adopted(rulebook, self.current), settings)

    def _under(self, name: str, rulebook: Rulebook, settings: Text | None = None) -> Contender:
        return self._contender(name, self._record(rulebook), settings)

    def _contender(
        self, name: str, record: Record, settings: Text | None, as_played: bool = True
    ) -> Contender:
        """A league can switch to a row only if its own record, unchanged, gives the row's figures."""
        steps = forecasts.closed_steps(record)
        made = array("d", forecasts.by_rules(record.rulebook, steps, self._age, self.asked))
        kinds = (SYSTEMS[book[0].rules.system] for book in (self.current, record.rulebook))
        if self.adjustments and (not same_scale(*kinds) or record.adjustments != list(self.adjustments)):
            note = Text("start ratings translated to its scale")
            return Contender(name, made, None, Joined(", ", settings, note))
        suits = (
            self.chess
            or not SYSTEMS[record.rulebook[0].rules.system].chess
            or _same(record.rulebook, self.current)
        )
        return Contender(name, made, record.rulebook if as_played and suits else None, settings)

    def _record(self, rulebook: Rulebook) -> Record:
        adjustments = self._adjustments(rulebook[0].rules)
        return Record(rulebook, self.games, date.max, adjustments, self.events, self.resets)

    def _adjustments(self, rules: Rules) -> list[Adjustment]:
        return translated(self.adjustments, system_for(self.current[0].rules), system_for(rules), self.games)

    def _age(self, player: int, year: int) -> int | None:
        return year - self.birth_years[player] if player in self.birth_years else None


def _ended(number: int) -> Event:
    return Event(number, 0, "", date.min, date.max)


def _in_months(record: Record) -> tuple[Record, Text] | None:
    """The record with months as events, if it has no events or some that are too long to be one."""
    began: dict[int, int] = {}
    cut: set[int | None] = set()
    for game in record.games:
        day = position.ordinal(game.position)
        if game.event is not None and day - began.setdefault(game.event, day) > LONGEST_EVENT:
            cut.add(game.event)
    if began and not cut:
        return None
    words = Text("events of over a year cut into months") if cut else Text("each month as one event")
    # Months get negative numbers, which no real event has.
    games = Packed(Game)
    games.extend(
        game._replace(event=-12 * game.day.year - game.day.month) if game.event in cut or not began else game
        for game in record.games
    )
    numbers = {game.event for game in games if game.event is not None}
    events = {number: record.events.get(number) or _ended(number) for number in numbers}
    return record._replace(games=games, events=events), words


def _same(one: Rulebook | None, other: Rulebook) -> bool:
    return one is not None and [dated[:2] for dated in one] == [dated[:2] for dated in other]
