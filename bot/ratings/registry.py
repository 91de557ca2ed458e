"""The rating systems by name, and which rules each can follow."""

from bot.locales import Text
from bot.model.errors import UserError, excerpt
from bot.model.game import Sides
from bot.model.rules import Rules
from bot.ratings.system import Ages, System, no_ages
from bot.ratings.systems.dwz import Dwz
from bot.ratings.systems.elo import Elo
from bot.ratings.systems.fide import Fide
from bot.ratings.systems.fifa import Fifa
from bot.ratings.systems.football import Football
from bot.ratings.systems.glicko import Glicko
from bot.ratings.systems.glicko2 import Glicko2
from bot.ratings.systems.lichess import Lichess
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
}

RATING_RANGE = (0, 5000)
K_RANGE = (1, 200)
_RANGES = {
    "decay": (1, 200),
    "decay_days": (30, 3650),
    "start": RATING_RANGE,
    "floor": RATING_RANGE,
    "k": K_RANGE,
    "newcomer_k": K_RANGE,
    "advantage": (0, 400),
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


def check_range(name: str | Text, value: float | None, limits: tuple[float, float]) -> None:
    if value is not None and not limits[0] <= value <= limits[1]:
        raise UserError("“{name}” must be from {low} to {high}.", name=name, low=limits[0], high=limits[1])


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
        raise UserError(
            "{system} can't be rated per {period}. Choose the period {periods}.",
            system=kind.label,
            period=rules.period.value,
            periods=[period.value for period in kind.periods],
        )
    for option in (
        "start",
        "k",
        "cap_400",
        "floor",
        "advantage",
        "split_matches",
        "newcomer_k",
        "first_rating",
    ):
        value = getattr(rules, option)
        if value is not None and value is not False and option not in kind.options:
            raise UserError("{system} has no setting “{name}”. Leave it out.", system=kind.label, name=option)
    for option, limits in _RANGES.items():
        check_range(option, getattr(rules, option), limits)
    return rules


def check_sides(rules: Rules, sides: Sides) -> None:
    kind = kind_of(rules.system)
    if not kind.teams and (len(sides) > 2 or any(len(side) > 1 for side in sides)):
        raise UserError(
            "{system} rates only games of one against one. Teams and free-for-alls need another system.",
            system=kind.label,
        )
