"""A league's settings in words."""

from itertools import pairwise

from bot.locales import Joined, Layout, Plural, Text
from bot.model import position
from bot.model.league import Confirmation, League, Policy
from bot.model.result import Scoring
from bot.model.rules import Period, Rulebook, Rules
from bot.ratings.registry import system_for

PERIODS = {
    Period.GAME: Text("Each game"),
    Period.DAY: Text("Daily"),
    Period.WEEK: Text("Weekly"),
    Period.MONTH: Text("Monthly"),
    Period.EVENT: Text("Each event"),
}
SCORINGS = {
    Scoring.PLAIN: Text("Any points"),
    Scoring.CHESS: Text("Chess results"),
    Scoring.GOALS: Text("Goals"),
    Scoring.SETS: Text("Sets"),
}


def _figure(value: float | None, otherwise: Text) -> object:
    return otherwise if value is None else f"{value:g}"


def _switch(on: bool) -> Text:
    return Text("on") if on else Text("off")


def _rules(rules: Rules) -> dict[str, tuple[Text, object]]:
    system = system_for(rules)
    optional = {
        "start": (Text("Start rating"), f"{system.start().rating:g}"),
        "k": (Text("K"), _figure(rules.k, Text("by the system's rule"))),
        "newcomer_k": (
            Text("K for the first 30 games"),
            _figure(rules.newcomer_k, Text("by the system's rule")),
        ),
        "first_rating": (Text("Newcomers must earn a rating"), _switch(rules.first_rating)),
        "cap_400": (Text("400 rule"), _switch(rules.cap_400)),
        "floor": (Text("Rating floor"), _figure(rules.floor, Text("none"))),
        "advantage": (
            Text("First-move or home advantage"),
            _figure(rules.advantage, Text("by the system's rule")),
        ),
        "split_matches": (Text("A match counts as its games"), _switch(rules.split_matches)),
    }
    always = {"system": (Text("System"), system.label), "period": (Text("Rated"), PERIODS[rules.period])}
    decay = Text("{points} a month after {days} days", points=f"{rules.decay or 0:g}", days=rules.decay_days)
    always["decay"] = (Text("Decay"), decay if rules.decay else Text("off"))
    return always | {name: setting for name, setting in optional.items() if name in system.options}


def _policy(policy: Policy) -> dict[str, tuple[Text, object]]:
    confirmation = {
        Confirmation.OPPONENT: Text("by the other side"),
        Confirmation.AUTOMATIC: Plural(
            "automatic after {n} hour", "automatic after {n} hours", policy.confirm_hours
        ),
        Confirmation.NONE: Text("not needed"),
    }
    winner = {None: Text("ask"), True: Text("highest score"), False: Text("lowest score")}
    idle = (
        Plural("after {n} day", "after {n} days", policy.inactive_days)
        if policy.inactive_days
        else Text("never")
    )
    return {
        "confirmation": (Text("Confirmation"), confirmation[policy.confirmation]),
        "inactive_days": (Text("Inactive"), idle),
        "universal_weight": (Text("Weight in the universal rating"), f"{policy.universal_weight:g}"),
        "digest": (Text("Weekly digest"), _switch(policy.digest)),
        "scoring": (Text("Scores"), SCORINGS[policy.scoring]),
        "high_wins": (Text("Winner of a free-for-all"), winner[policy.high_wins]),
    }


def _lines(settings: dict[str, tuple[Text, object]]) -> list[Text]:
    return [Layout("{label}: {value}", label=label, value=value) for label, value in settings.values()]


def rule_lines(rules: Rules) -> list[Text]:
    return _lines(_rules(rules))


def setting_lines(league: League) -> list[Text]:
    return _lines(_rules(league.rules) | _policy(league.policy)) + limits_of(league.rules)


def limits_of(rules: Rules) -> list[Text]:
    """What an organiser should know of these rules before the first game."""
    kind = type(system_for(rules))
    notes = (
        []
        if kind.teams
        else [Text("{system} rates only one against one: no teams or free-for-alls.", system=kind.label)]
    )
    if rules.period is Period.EVENT:
        notes.append(Text("Open an event with `/league event`. A game outside any event is rated alone."))
    if kind.by_age:
        notes.append(Text("Birth years matter here. `/player born` sets one."))
    return notes


def _changes(before: dict[str, tuple[Text, object]], after: dict[str, tuple[Text, object]]) -> list[Text]:
    return [
        Layout("{label}: {old} → {new}", label=label, old=before[name][1], new=value)
        for name, (label, value) in after.items()
        if name in before and str(before[name][1]) != str(value)
    ]


def _own_settings(rules: Rules, other: Rules) -> dict[str, tuple[Text, object]]:
    """The settings that were chosen in `rules`, and that the other system doesn't have."""
    theirs, defaults = _rules(other), Rules()
    return {
        name: setting
        for name, setting in _rules(rules).items()
        if name not in theirs and getattr(rules, name) != getattr(defaults, name)
    }


def differences(old: League, new: League) -> list[Text]:
    before, after = (
        {"name": (Text("Name"), league.name)} | _rules(league.rules) | _policy(league.policy)
        for league in (old, new)
    )
    lost = [
        Text("{label}: {value} → not in this system", label=label, value=value)
        for label, value in _own_settings(old.rules, new.rules).values()
    ]
    return [*_changes(before, after), *lost, *_lines(_own_settings(new.rules, old.rules))]


def dated_lines(rulebook: Rulebook) -> list[Text]:
    """A line for each day on which the rules changed."""
    return [
        Text("• From {day}: {changes}", day=position.day_of(later.since), changes=Joined(" · ", *changes))
        for earlier, later in pairwise(rulebook)
        if (changes := _changes(_rules(earlier.rules), _rules(later.rules)))
    ]
