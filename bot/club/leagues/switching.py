"""Changing a league's rating system, so that changing back gives the same ratings."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.club.core.ledger import Edit
from bot.model import position
from bot.model.errors import UserError
from bot.model.league import League
from bot.model.rules import DatedRules, Rulebook, Rules
from bot.model.setting import Changes, settings_of
from bot.ratings.registry import check_sides, check_team_size, checked, has_setting, kind_of
from bot.ratings.unrated import as_newcomers, loses_unrated, start_in
from bot.store import Store


def changed_rules(rules: Rules, wanted: Changes[Rules]) -> Rules:
    """The rules after the changes. A new system takes over the settings that it has too."""
    system = wanted.applied_to(rules).system
    if system != rules.system:
        rules = replace(rules, start=start_in(system, rules))
        shared = tuple(name for name, one in settings_of(Rules).items() if has_setting(system, one))
        rules, periods = Changes(rules, shared).applied_to(Rules()), kind_of(system).periods
        if rules.period not in periods:
            rules = replace(rules, period=periods[0])
    return checked(wanted.applied_to(rules))


def former_rulebook(league: League, system: str) -> Rulebook | None:
    return next((book for book in league.former_rulebooks if book[-1].rules.system == system), None)


def rulebook_for(league: League, wanted: Changes[Rules], zone: ZoneInfo) -> Rulebook | None:
    """The league's whole rulebook after a switch, or None if `wanted` asks for no switch.

    A system that the league had before gets its settings back, with their dates. Naming nothing but the
    present system takes back a switch to a tuned version of it.
    """
    system = wanted.values.system
    if "system" not in wanted or (system == league.rules.system and len(wanted) > 1):
        return None
    former = former_rulebook(league, system)
    if former is None:
        same = system == league.rules.system
        return None if same else (DatedRules(0, changed_rules(league.rules, wanted)),)
    # The club's time zone may have changed while these rules were set aside.
    dated = (
        DatedRules(
            since if made_at is None else position.rezoned(since, made_at, zone),
            changed_rules(rules, wanted),
            made_at,
        )
        for since, rules, made_at in former
    )
    return tuple(sorted(dated, key=lambda one: one.since))


def switched(league: League, rulebook: Rulebook) -> League:
    """The league under the new rulebook, with its present one set aside."""
    replaced = (league.rules.system, rulebook[-1].rules.system)
    others = (book for book in league.former_rulebooks if book[-1].rules.system not in replaced)
    return replace(league, rulebook=rulebook, former_rulebooks=(*others, league.rulebook))


async def require_possible(store: Store, league: League, rules: Rules) -> None:
    """Refuse a system that can't rate what the league holds, or is about to get."""
    kind = kind_of(rules.system)
    if not kind.teams:
        for game in await store.games.packed_between(league.id):
            if game.ratable:
                check_sides(rules, game.sides)
        for season in await store.seasons.unclosed():
            if season.league == league.id:
                check_team_size(rules, season.rules.team_size)
    if kind.decimals != kind_of(league.rules.system).decimals and await store.games.adjustments(league.id):
        raise UserError(
            "The two systems have different scales, and this league has start ratings or adjustments. "
            "Remove those with `/player rating` first, or start a new league."
        )


async def edit_for(store: Store, old: League, new: League) -> Edit:
    """The edit that rates all games anew. Whoever was entered as unrated becomes a newcomer."""
    stored = await store.games.adjustments(old.id)
    zeros = [made for made in stored if made.rating == 0]
    if not zeros or not loses_unrated(old.rules.system, new.rules.system):
        return Edit(new, since=0)
    ids = {made.id for made in zeros}
    cleared = [
        made for made in as_newcomers(stored, await store.games.packed_between(old.id)) if made.id in ids
    ]
    if any(made.rating == 0 for made in cleared):
        raise UserError(
            "A player's rating was later set to 0, which means “no rating” only in FIDE and DWZ. "
            "Remove that with `/player rating` first, or start a new league."
        )
    return Edit(new, old_adjustments=zeros, new_adjustments=cleared, since=0)
