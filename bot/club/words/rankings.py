"""Rankings, their ends and placement games in words."""

from bot.club.words import figures
from bot.club.words.one_line import OneLine
from bot.locales import Layout, Markup, Plural, Text
from bot.model.game import Carry
from bot.model.league import REPEATS, League, Repeat
from bot.model.rules import Rules
from bot.ratings.resets import played
from bot.ratings.system import State

GAP = Layout("")
MEDALS = {1: Markup("🥇"), 2: Markup("🥈"), 3: Markup("🥉")}
_EFFECTS = {
    Carry.KEEP: Text("The ratings stay as they are."),
    Carry.PULL: Text("Every rating moves a third of the way to the mean."),
    Carry.RESET: Text("Every rating goes back to a newcomer's."),
}
OUTCOMES = {
    Carry.KEEP: Text("The next ranking began with these ratings."),
    Carry.PULL: Text("For the next ranking, every rating moved a third of the way to the mean."),
    Carry.RESET: Text("For the next ranking, every rating went back to a newcomer's."),
}


def effects(league: League, ratings: Carry) -> list[Text]:
    """What the end of a ranking does."""
    lines = [
        Text("Those who played in it are on its final board, and the first three get a title."),
        _EFFECTS[ratings],
        Text("Wins, draws, losses, streaks and peaks start again."),
    ]
    if least := max(league.policy.placement_games, int(ratings is Carry.RESET)):
        unranked = Plural(
            "Everybody is unranked, and without rating roles, until they have played {n} game.",
            "Everybody is unranked, and without rating roles, until they have played {n} games.",
            least,
        )
        lines.append(unranked)
    return lines


def repetition(repeat: Repeat) -> Text:
    if repeat is Repeat.NEVER:
        return Text("Rankings don't end by themselves.")
    return Text("A new ranking begins {when}, on the 1st.", when=REPEATS[repeat])


def podium_row(place: int, name: str, rating: float, rules: Rules) -> Text:
    row = Layout(
        "{medal} {name} {rating}", medal=MEDALS[place], name=name, rating=figures.rating(rating, rules)
    )
    return OneLine(row, [name])


def placement(state: State, least: int) -> Text | None:
    """How far a player is with their placement games. None once they have played more."""
    if not least or played(state) > least:
        return None
    return Text("placement {played} of {needed}", played=played(state), needed=least)
