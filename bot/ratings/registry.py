"""The rating systems by name, and which rules each can follow."""

from bot.locales import Text
from bot.model.choices import Choice, Unclear
from bot.model.errors import UserError, excerpt
from bot.model.game import Sides
from bot.model.rules import PERIODS, Rules
from bot.model.setting import Setting, settings_of
from bot.ratings.system import Ages, System, no_ages
from bot.ratings.systems.dwz import Dwz
from bot.ratings.systems.elo import Elo
from bot.ratings.systems.fide import Fide
from bot.ratings.systems.fifa import Fifa
from bot.ratings.systems.football import Football
from bot.ratings.systems.glicko import Glicko
from bot.ratings.systems.glicko2 import Glicko2
from bot.ratings.systems.lichess import Lichess
from bot.ratings.systems.margin import Margin
from bot.ratings.systems.openskill import OpenSkill
from bot.ratings.systems.trueskill import TrueSkill

SYSTEMS: dict[str, type[System]] = {
    "elo": Elo,
    "fide": Fide,
    "dwz": Dwz,
    "glicko": Glicko,
    "glicko2": Glicko2,
    "lichess": Lichess,
    "openskill": OpenSkill,
    "trueskill": TrueSkill,
    "football": Football,
    "fifa": Fifa,
    "margin": Margin,
}


def kind_of(name: str) -> type[System]:
    if name not in SYSTEMS:
        raise UserError(
            "I don't know the rating system “{name}”. Choose one of: {names}.",
            name=excerpt(name),
            names=list(SYSTEMS),
        )
    return SYSTEMS[name]


def system_for(rules: Rules, ages: Ages = no_ages) -> System:
    return kind_of(rules.system)(rules, ages)


def has_setting(system: str, setting: Setting) -> bool:
    return setting.always or setting.name in kind_of(system).options


def checked(rules: Rules) -> Rules:
    """Refuse rules that the system would ignore or can't follow."""
    kind = kind_of(rules.system)
    if not kind.available():
        raise UserError(
            "{system} isn't installed. Whoever hosts the bot can add it with `pip install {name}`.",
            system=kind.label,
            name=rules.system,
        )
    if rules.period not in kind.periods:
        question = Text(
            "{system} can't be rated that way. Which games should be rated together?", system=kind.label
        )
        raise Unclear(question, [Choice(PERIODS[one], one.value) for one in kind.periods], option="period")
    settings = settings_of(Rules).values()
    for setting in settings:
        if not has_setting(rules.system, setting) and not setting.is_default(rules):
            question = Text(
                "{system} has no setting “{name}”.", system=kind.label, name=setting.label or setting.name
            )
            without = Choice(Text("Go on without it"), None)
            raise Unclear(question, [without], option=setting.name)
    for setting in settings:
        setting.check(rules)
    return rules


def check_sides(rules: Rules, sides: Sides) -> None:
    if len(sides) > 2 or any(len(side) > 1 for side in sides):
        require_teams(rules)


def check_team_size(rules: Rules, size: int) -> None:
    if size > 1:
        require_teams(rules)


def require_teams(rules: Rules) -> None:
    """Refuse a system that rates only one against one."""
    kind = kind_of(rules.system)
    if not kind.teams:
        raise UserError(
            "{system} rates only games of one against one. Teams and free-for-alls need another system.",
            system=kind.label,
        )
