"""A season's options. Each is declared once, on its field of `SeasonRules`."""

import re
from dataclasses import dataclass
from datetime import time
from enum import StrEnum
from typing import Annotated

from pydantic import ConfigDict, with_config

from bot.locales import Joined, Plural, Text, mark
from bot.model.errors import UserError, excerpt
from bot.model.game import BEST_OF_RANGE
from bot.model.points import half_points
from bot.model.rules import RATING_RANGE
from bot.model.setting import Setting, settings_of

USUAL_NO_SHOWS = 2


class TieBreak(StrEnum):
    DIRECT = "direct"
    BUCHHOLZ = "buchholz"
    BUCHHOLZ_CUT = "buchholz_cut"
    SONNEBORN = "sonneborn"
    WINS = "wins"
    DIFFERENCE = "difference"
    BOARD_POINTS = "board_points"
    TEAM_DIRECT = "team_direct"
    TEAM_SONNEBORN = "team_sonneborn"


TIE_BREAKS = {
    TieBreak.DIRECT: Text("Direct encounter"),
    TieBreak.BUCHHOLZ: Text("Buchholz"),
    TieBreak.BUCHHOLZ_CUT: Text("Buchholz cut 1"),
    TieBreak.SONNEBORN: Text("Sonneborn-Berger"),
    TieBreak.WINS: Text("Number of wins"),
    TieBreak.DIFFERENCE: Text("Score difference"),
    TieBreak.BOARD_POINTS: Text("Board points"),
    TieBreak.TEAM_DIRECT: Text("Extended direct encounter"),
    TieBreak.TEAM_SONNEBORN: Text("Extended Sonneborn-Berger"),
}


def _parse_points(text: str) -> tuple[float, float, float]:
    try:
        win, draw, loss = (
            float(part.replace(",", ".").replace("½", ".5"))
            for part in re.split(r"\s*[-–/:]\s*|\s+", text.strip())
        )
        if 100 >= win > draw >= loss >= 0:
            return win, draw, loss
    except ValueError:
        pass
    raise UserError(
        "I can't read the points “{text}”. Give a win, a draw and a loss, like 3-1-0.", text=excerpt(text)
    )


def _parse_tie_breaks(text: str) -> tuple[TieBreak, ...]:
    words = [re.sub(r"[\s-]+", "_", part.strip().casefold()) for part in text.split(",")]
    if unknown := [word for word in words if word not in list(TieBreak)]:
        raise UserError(
            "I don't know the tie-break “{name}”. List some of these, with commas: {names}.",
            name=excerpt(unknown[0]),
            names=list(TieBreak),
        )
    return tuple(dict.fromkeys(map(TieBreak, words)))


def parse_clock(text: str) -> time:
    found = re.fullmatch(r"(\d{1,2})(?:[:.](\d\d))?\s*(am|pm|h|uhr)?", text.strip().casefold())
    if found and int(found[1]) < (13 if found[3] in ("am", "pm") else 24) and int(found[2] or 0) < 60:
        hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] in ("am", "pm") else int(found[1])
        return time(hour, int(found[2] or 0))
    raise UserError("I can't read the time “{text}”. Write it like “19:30”.", text=excerpt(text))


def _points_words(rules: "SeasonRules") -> Text:
    win, draw, loss = map(half_points, rules.points)
    return Text("Points: win {win}, draw {draw}, loss {loss}", win=win, draw=draw, loss=loss)


def _tie_break_words(rules: "SeasonRules") -> Text:
    return Text("Tie-breaks: {names}", names=[TIE_BREAKS[one] for one in rules.tie_breaks])


def _division_words(rules: "SeasonRules") -> Text:
    if rules.equal_groups:
        return Text("{count} groups", count=rules.divisions)
    return Text("{count} divisions", count=rules.divisions)


def _rating_limit_words(rules: "SeasonRules") -> Text | None:
    limits = [
        Text("from {rating}", rating=rules.min_rating) if rules.min_rating else None,
        Text("up to {rating}", rating=rules.max_rating) if rules.max_rating else None,
    ]
    return Text("Ratings: {limits}", limits=Joined(" ", *limits)) if any(limits) else None


def _drawn_tie_words(rules: "SeasonRules") -> Text:
    if rules.seed_wins_draws:
        return Text("After a draw the better seed goes on.")
    return Text("A draw is played again.")


def _round_length_words(rules: "SeasonRules") -> Text:
    return Plural(
        "{n} day a round, until {time} club time",
        "{n} days a round, until {time} club time",
        rules.round_days,
        time=f"{rules.deadline:%H:%M}",
    )


def _no_show_words(rules: "SeasonRules") -> Text | None:
    if not rules.no_shows:
        return None
    return Plural(
        "After {n} no-show, a player is left out until they say that they are back.",
        "After {n} no-shows, a player is left out until they say that they are back.",
        rules.no_shows,
    )


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class SeasonRules:
    """How a season is played. The fields' names are stored, so none may be renamed.

    `/season create` offers the options in this order. The sign-up card shows those that have `show`.
    """

    format: Annotated[str, Setting(help=mark("Who plays whom. A round robin, if left out"))] = ""
    """A name in the registry of formats. The default is none of them, so a missing name is an error."""
    rounds: Annotated[
        int | None,
        Setting(
            help=mark("How many rounds a Swiss has"),
            limits=(1, 30),
            show=lambda rules: Plural("{n} round", "{n} rounds", rules.rounds),
        ),
    ] = None
    """With None, the format decides by the size of the field."""
    playoffs: Annotated[
        int | None,
        Setting(
            help=mark("How many in all go on to a knockout at the end"),
            limits=(2, 64),
            show=lambda rules: Text("playoffs of {count}", count=rules.playoffs),
        ),
    ] = None
    reach: Annotated[
        int | None, Setting(help=mark("Ladder: how many places up a challenge may go"), limits=(1, 25))
    ] = None
    """Every ladder has one, and no other season."""
    divisions: Annotated[
        int,
        Setting(
            help=mark("Into how many divisions the field is split, by rating"),
            limits=(1, 12),
            show=_division_words,
        ),
    ] = 1
    equal_groups: Annotated[bool, Setting(help=mark("Make them groups of equal strength instead"))] = False
    """The divisions are groups of equal strength, with no promotion."""
    promote: Annotated[
        int, Setting(help=mark("How many go up and down between two divisions"), limits=(0, 10))
    ] = 2
    points: Annotated[
        tuple[float, float, float],
        Setting(
            help=mark("For a win, a draw and a loss: 1-½-0 or 3-1-0"), parse=_parse_points, show=_points_words
        ),
    ] = (1.0, 0.5, 0.0)
    """Whoever forfeits gets no points, not even those for a loss."""
    tie_breaks: Annotated[
        tuple[TieBreak, ...],
        Setting(
            help=mark("In order, from: direct, buchholz, buchholz_cut, sonneborn, wins, difference"),
            parse=_parse_tie_breaks,
            show=_tie_break_words,
        ),
    ] = ()
    team_size: Annotated[
        int,
        Setting(
            help=mark("Players in each fixed team"),
            limits=(1, 12),
            show=lambda rules: Text("teams of {size}", size=rules.team_size),
        ),
    ] = 1
    boards: Annotated[
        int,
        Setting(
            help=mark("Teams meet on this many boards, one against one"),
            limits=(1, 12),
            show=lambda rules: Text("teams on {count} boards", count=rules.boards),
        ),
    ] = 1
    best_of: Annotated[
        int,
        Setting(
            help=mark("Each tie is a series of up to this many games"),
            limits=BEST_OF_RANGE,
            show=lambda rules: Text("best of {count}", count=rules.best_of) if rules.best_of > 1 else None,
        ),
    ] = 1
    """A new season takes its league's."""
    min_rating: Annotated[
        float | None,
        Setting(help=mark("The lowest rating that may join"), limits=RATING_RANGE, show=_rating_limit_words),
    ] = None
    max_rating: Annotated[
        float | None, Setting(help=mark("The highest rating that may join"), limits=RATING_RANGE)
    ] = None
    rated: Annotated[
        bool,
        Setting(
            help=mark("Whether its games change ratings"),
            show=lambda rules: None if rules.rated else Text("unrated"),
        ),
    ] = True
    annul_on_withdrawal: Annotated[
        bool,
        Setting(
            help=mark("What happens when someone leaves"),
            option="withdrawal",
            choices={"forfeit": Text("Forfeit the open fixtures"), "annul": Text("Annul the open fixtures")},
            parse=lambda picked: picked == "annul",
        ),
    ] = False
    seed_wins_draws: Annotated[
        bool,
        Setting(
            help=mark("Knockout: what a draw without a shoot-out means"),
            option="drawn_ties",
            choices={"replay": Text("Play again"), "seed": Text("The better seed goes on")},
            parse=lambda picked: picked == "seed",
            show=_drawn_tie_words,
        ),
    ] = False
    third_place: Annotated[
        bool,
        Setting(
            help=mark("Knockout: add a match for third place"),
            show=lambda rules: Text("match for third place") if rules.third_place else None,
        ),
    ] = False
    round_days: Annotated[
        int,
        Setting(help=mark("Days for each round"), limits=(1, 365), option="days", show=_round_length_words),
    ] = 7
    deadline: Annotated[
        time, Setting(help=mark("The time of day at which a round ends: 23:55"), parse=parse_clock)
    ] = time(23, 55)
    automatic: Annotated[bool, Setting(help=mark("Publish each round by itself when the last one ends"))] = (
        False
    )
    settle: Annotated[
        bool, Setting(help=mark("Settle overdue games and uncontested claims without an organiser"))
    ] = False
    no_shows: Annotated[
        int,
        Setting(
            help=mark("After this many no-shows, a player must say that they are back"),
            limits=(0, 10),
            show=_no_show_words,
        ),
    ] = 0
    """With 0, no-shows aren't counted. A new season with `settle` gets `USUAL_NO_SHOWS`."""

    cup_minutes: int | None = None
    """The minutes for a game of a one-evening cup, whose ties open one by one. None in any other season."""

    @property
    def for_teams(self) -> bool:
        return self.team_size > 1 or self.boards > 1

    def words(self, *names: str) -> list[object]:
        """Those options as the sign-up card shows them."""
        return [settings_of(SeasonRules)[name].words(self) for name in names]
