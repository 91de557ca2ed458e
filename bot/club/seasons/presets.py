"""The kinds of season that the form of `/season create` offers."""

from typing import NamedTuple

from bot.club.seasons.stages.cup import USUAL_MINUTES
from bot.locales import Text
from bot.model.seasons.rules import SeasonRules
from bot.model.setting import Changes


class Preset(NamedTuple):
    label: Text
    about: Text
    rules: Changes[SeasonRules]


_PLAIN = Changes(SeasonRules())
_UNATTENDED = _PLAIN.also(format="swiss", automatic=True, settle=True)
PRESETS = {
    "plain": Preset(
        Text("Round robin"), Text("Everybody meets everybody, and you publish each round"), _PLAIN
    ),
    "swiss": Preset(
        Text("Weekly Swiss"), Text("Single players, a round a week, and it runs itself"), _UNATTENDED
    ),
    "teams": Preset(
        Text("Team league"),
        Text("Teams on boards in a weekly Swiss, and it runs itself"),
        _UNATTENDED.also(boards=4),
    ),
    "cup": Preset(
        Text("One-evening cup"),
        Text("A knockout with a check-in, whose ties open by themselves"),
        _PLAIN.also(format="knockout", cup_minutes=USUAL_MINUTES),
    ),
    "double_cup": Preset(
        Text("One-evening cup, double knockout"),
        Text("The same, but it takes two losses to go out"),
        _PLAIN.also(format="double_knockout", cup_minutes=USUAL_MINUTES),
    ),
    "ladder": Preset(
        Text("Challenge ladder"),
        Text("No rounds: challenge someone above you, and win their place"),
        _PLAIN.also(format="ladder"),
    ),
}
