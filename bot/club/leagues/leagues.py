"""Creating leagues and changing their settings."""

from dataclasses import asdict, fields, replace
from typing import TypeVar

from bot.club.core import league_lists, ledger, lookup, previews
from bot.club.core.actor import Actor
from bot.club.core.ledger import Edit
from bot.club.core.previews import Change, Preview, Proposal, Wording
from bot.club.leagues import doubles, naming, switching
from bot.club.leagues.switching import changed_rules
from bot.club.words.settings import dated_lines, differences, limits_of, rule_changes, rule_lines
from bot.locales import Joined, Markup, Plural, Text
from bot.model import position
from bot.model.choices import Choice, Unclear
from bot.model.errors import UserError, excerpt
from bot.model.league import PRESETS, Confirmation, League, Policy
from bot.model.lists import Lists
from bot.model.log import Action
from bot.model.rules import DatedRules, Rulebook, Rules, rules_at
from bot.model.setting import Changes
from bot.ratings.registry import kind_of, require_teams
from bot.ratings.timeline import period_end
from bot.store import Store

USUAL_DECAYS = (5, 10, 25)
AS_IN_PRESET = Changes(Rules())
SHARED = (
    "confirmation",
    "confirm_hours",
    "inactive_days",
    "digest",
    "scoring",
    "best_of",
    "high_wins",
    "placement_games",
    "reset_every",
    "reset_ratings",
)
"""The settings that singles and doubles have in common. Each list has its own rating settings."""
R = TypeVar("R", Rules, Policy)


def _require_teams_rated(rules: Rules, policy: Policy) -> None:
    if policy.teams or policy.doubles:
        require_teams(rules)


async def new_league(
    actor: Actor, store: Store, name: str, preset: str = "plain", wanted: Changes[Rules] = AS_IN_PRESET
) -> League:
    """A league that isn't stored yet."""
    if preset not in PRESETS:
        raise UserError(
            "There is no preset “{name}”. Choose one of: {names}.", name=excerpt(preset), names=[*PRESETS]
        )
    await naming.require_room(store)
    rulebook = (DatedRules(0, changed_rules(PRESETS[preset].rules, wanted)),)
    _require_teams_rated(rulebook[0].rules, PRESETS[preset].policy)
    number = await store.last_id("leagues") + 1
    name = await naming.free_name(store, name)
    return League(number, name, rulebook, actor.today, PRESETS[preset].policy, channel=actor.channel)


async def create(
    actor: Actor, name: str, preset: str = "plain", wanted: Changes[Rules] = AS_IN_PRESET
) -> Lists:
    actor.require_organiser()
    async with actor.write() as store:
        league = await new_league(actor, store, name, preset, wanted)
        lists = Lists(league, league)
        if PRESETS[preset].two_lists and doubles.can_split(league):
            await naming.require_room(store, 2)
            lists = await doubles.with_doubles(actor, store, league, league.id + 1)
        for one in lists.all:
            await lookup.found_league(actor, store, one)
    return lists


async def overview(actor: Actor) -> list[tuple[League, int, list[int]]]:
    """Each league with its number of games and the channels that default to it."""
    actor.require_organiser()
    async with actor.read() as store:
        totals, channels = await store.games.totals(), await store.leagues.channels()
        leagues = sorted(await store.leagues.all(), key=lambda league: league.archived)
    return [
        (one, totals.get(one.id, 0), [c for c, to in channels.items() if to == one.id]) for one in leagues
    ]


class Settings(Proposal, name="Settings"):
    """New settings for a league."""

    league: int
    name: str
    rules: Rules
    policy: Policy
    channel: int | None = None
    all_games: bool = False
    rulebook: Rulebook | None = None
    """Replaces the whole rulebook, if the rules change over time. It ends in `rules`."""
    given: tuple[str, ...] | None = None
    """The names of the settings to change, or None for all. The others may change while the preview waits."""

    def _asked(self, record: R) -> Changes[R]:
        names = (field.name for field in fields(record))
        return Changes(record, tuple(name for name in names if self.given is None or name in self.given))

    async def prepare(self, actor: Actor, store: Store) -> Change:
        old = await lookup.league_by_id(store, self.league)
        name = self.name if self.given is None or "name" in self.given else old.name
        policy, wanted = self._asked(self.policy).applied_to(old.policy), self._asked(self.rules)
        # The league may have got its second list while the preview waited.
        policy = replace(policy, other_list=old.policy.other_list, doubles=old.policy.doubles)
        new = replace(old, name=await naming.free_name(store, name, old.id), policy=policy)
        switch = self.rulebook or switching.rulebook_for(old, wanted, actor.club.zone)
        rules = switch[-1].rules if switch else changed_rules(old.rules, wanted)
        details = differences(old, replace(new, rulebook=(DatedRules(0, rules),)))
        rules_differ = bool(rule_changes(old.rules, rules))
        if self.channel is not None and (await store.leagues.channels()).get(self.channel) != old.id:
            details.append(
                Text("It is the default league of {channel}.", channel=Markup(f"<#{self.channel}>"))
            )
        edits = []
        if switch and switch != old.rulebook:
            await switching.require_possible(store, old, rules)
            _require_teams_rated(rules, policy)
            new = switching.switched(new, switch)
            edits = [await switching.edit_for(store, old, new)]
            details = [*(details or rule_lines(rules)), *_switch_lines(old, switch)]
        elif not switch and (rules_differ or (self.all_games and len(old.rulebook) > 1)):
            rulebook, when = await self._rulebook(actor, store, old, rules)
            new = replace(new, rulebook=rulebook)
            edits = [Edit(new, since=rulebook[-1].since)]
            details = [*(details or rule_lines(rules)), *when]
        if not details:
            raise UserError("Those are the settings already. Give one that should change.")
        changed = [(old, new)]
        if other := await league_lists.other(store, old):
            follower, lines = await _following(actor, store, other, old, new)
            changed += [(other, follower)] if follower != other else []
            details += lines

        async def write(store: Store) -> None:
            for before, after in changed:
                await _save_settings(actor, store, before, after)
            if self.channel is not None:
                await store.leagues.set_channel(self.channel, new.id)

        from_now = any(edit.since for edit in edits)
        offers = [(Text("All games instead"), replace(self, all_games=True))] if from_now else []
        question = Text("Change the settings of {league}?", league=old.name)
        return Change(
            Wording(question, Text("New settings for {league}", league=new.name), details),
            edits,
            first=write,
            offers=offers,
        )

    async def _rulebook(
        self, actor: Actor, store: Store, league: League, rules: Rules
    ) -> tuple[Rulebook, list[Text]]:
        """The rulebook with the new rules in it, and the lines that say from when they apply."""
        if self.all_games or await store.games.newest_of(league.id) is None:
            return (DatedRules(0, rules),), [
                *_dropped_changes(league),
                Text("Applies to all games, past ones too."),
            ]
        now = await ledger.present(actor, store)
        new = DatedRules(now, rules, actor.time)
        when = Text("Applies from now on. Past games stay as they were rated.")
        if rules_at(league.rulebook, now).period.by_calendar:
            new = DatedRules(period_end(league.rulebook, now) + 1, rules)
            when = Text("Applies from the next period, on {day}.", day=position.day_of(new.since))
        return (*(dated for dated in league.rulebook if dated.since < new.since), new), [when]


async def _save_settings(actor: Actor, store: Store, old: League, new: League) -> None:
    await ledger.save_league(actor, store, new)
    before, after = (asdict(league.rules) | asdict(league.policy) for league in (old, new))
    changed = [name for name in after if after[name] != before[name]]
    facts = {"before": {n: before[n] for n in changed}, "after": {n: after[n] for n in changed}}
    await actor.log(store, Action.SETTINGS, None, league=new.id, **facts)


async def _following(
    actor: Actor, store: Store, other: League, old: League, new: League
) -> tuple[League, list[Text]]:
    """The other list after a change to this one, and the lines that say what it takes over."""
    follower = replace(other, policy=Changes(new.policy, SHARED).applied_to(other.policy))
    lines = []
    if follower != other:
        shared = differences(other, follower)
        everything = len(shared) == len(differences(old, new))
        also = Text("Also in {league}:", league=other.name)
        lines += [Text("This applies to {league} too.", league=other.name)] if everything else [also, *shared]
    if new.name != old.name and other.name == doubles.doubles_name(actor, old.name):
        name = await naming.free_name(store, doubles.doubles_name(actor, new.name), other.id)
        follower = replace(follower, name=name)
        lines.append(Text("{old} is now called {new}.", old=other.name, new=name))
    if new.rulebook != old.rulebook:
        lines.append(Text("{league} keeps its own rating settings.", league=other.name))
    return follower, lines


def _dropped_changes(league: League) -> list[Text]:
    lines = dated_lines(league.rulebook)
    return [Text("These earlier changes no longer apply:"), *lines] if lines else []


def _switch_lines(old: League, rulebook: Rulebook) -> list[Text]:
    dated = dated_lines(rulebook)
    rescaled = kind_of(old.rules.system).decimals != kind_of(rulebook[-1].rules.system).decimals
    scale = Text("The new system has another scale, so compare the players' order and not their points.")
    return [
        *([scale] if rescaled else []),
        *_dropped_changes(old),
        *([Text("The new settings change over time:"), *dated] if dated else []),
        Joined(" ", Text("Applies to all games, past ones too."), *limits_of(rulebook[-1].rules)),
        Text(
            "The settings so far are kept: `/league settings` with the system {system} brings them back.",
            system=kind_of(old.rules.system).label,
        ),
    ]


async def show(actor: Actor, name: str | None, to_change: bool = False, shared: bool = False) -> League:
    """A change that is `shared` by singles and doubles needs no choice between the two."""
    actor.require_organiser()
    async with actor.read() as store:
        ask = to_change and (not shared or await league_lists.several_games(store))
        return await lookup.league(actor, store, name, ask=ask)


async def lists_of(actor: Actor, league: League) -> Lists:
    async with actor.read() as store:
        return await league_lists.of(store, league)


async def show_by_id(actor: Actor, league: int) -> League:
    actor.require_organiser()
    async with actor.read() as store:
        return await lookup.league_by_id(store, league)


async def change_settings(
    actor: Actor,
    found: League,
    rules: Changes[Rules],
    policy: Changes[Policy],
    name: str | None = None,
    channel: int | None = None,
    all_games: bool = False,
) -> Preview:
    """Preview a change that ratings depend on. Any other is made at once."""
    actor.require_organiser()
    policy.check()
    if "confirm_hours" in policy and "confirmation" not in policy:
        # The hours mean nothing unless confirmation is automatic.
        policy = policy.also(confirmation=Confirmation.AUTOMATIC)
    switch = switching.rulebook_for(found, rules, actor.club.zone)
    new_rules = switch[-1].rules if switch else changed_rules(found.rules, rules)
    if "decay_days" in rules and "decay" not in rules and not new_rules.decay:
        raise Unclear(
            Text("Decay is off, so the days alone change nothing. How much should inactive players lose?"),
            [Choice(Plural("{n} point a month", "{n} points a month", n), float(n)) for n in USUAL_DECAYS],
            option="decay",
        )
    settings = Settings(
        found.id,
        name or found.name,
        new_rules,
        policy.applied_to(found.policy),
        channel,
        all_games,
        given=(*rules.names, *policy.names, *(["name"] if name else [])),
    )
    if settings.rules == found.rules and not all_games and not switch:
        return await previews.at_once(actor, settings)
    return await previews.propose(actor, settings)
