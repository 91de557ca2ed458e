"""Somebody tells the bot of games, and answers its questions truthfully by the test's list."""

import re
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from tests.life.club import TEAMS
from tests.life.games import Version, renamed
from tests.life.stored import players_of, sides_of
from tests.life.wording import NOT_THAT_GAME

ANOTHER_GAME = (*NOT_THAT_GAME, "Rematch", "The next game", "A new series")


class Line(NamedTuple):
    real: int
    words: frozenset
    """The ranking that is told, with the words that name its players."""
    day: date
    dated: bool
    number: int = 1
    note: str | None = None

    def version(self, *moments):
        """What the line says. A word means the player whom it meant at the first of these moments."""
        ranking = self.words
        for stored in moments:
            ranking = renamed(ranking, stored.meaning)
        return Version(ranking, self.day, self.dated)


@dataclass
class Telling:
    who: Any
    league: int
    lines: list[Line]
    """Empty for something that must add no game, such as the club's own export."""
    listed: bool = False
    file: bool = False
    again: bool = False
    """It is an earlier list, pasted again on another day."""
    rematches: set[int] = field(default_factory=set)
    """The real games of which the teller has said that they are new."""
    spoiled: bool = False
    """It is no longer true, so the teller will cancel it."""
    mention: int | None = None
    """The message to the bot in which it is told."""
    chosen: tuple[int, ...] = ()
    """The members who were picked from Discord's list or stand on a card, whatever the lines call them."""

    def known_as(self, club, line):
        return club.games.known_as(club.games.reals[line.real], line.version(club.stored).ranking)

    def _is_plain_in_a_series(self, club, line, told, league):
        """By docs/organisers/series.md, a report answers the other side's waiting game, or else is the next game."""
        waiting = {
            number: entry
            for number, entry in club.games.entries.items()
            if (entry.league, entry.status, sides_of(entry.game.ranking))
            == (league, "pending", sides_of(told.ranking))
        }
        known = self.known_as(club, line)
        if not known or self.file:
            return self.file or not waiting
        if known != list(waiting):
            return False
        me, reporter = map(club.stored.player_of, (self.who.id, waiting[known[0]].reporter))
        return any(me in side and reporter not in side for side in sides_of(told.ranking))

    def is_fair(self, club):
        """Whether it is still true, and gives the bot enough to recognise the games that it has."""
        for line in self.lines:
            real, told = club.games.reals.get(line.real), line.version(club.stored)
            league = club.games.filed(self.league, told.ranking)
            if real is None or (real.league, sides_of(real.ranking)) != (league, sides_of(told.ranking)):
                return False
            if real.versions.get(self.who.id, told.ranking) != told.ranking:
                return False
            if club.stored.has_series(league) and not self._is_plain_in_a_series(club, line, told, league):
                return False
            # A question that is answered tomorrow may date its game either day.
            days = {told.day} if told.dated or self.listed or self.mention else {told.day, club.today}
            if self.known_as(club, line) and (
                line.real in self.rematches
                or not (self.again or all(club.games.recognisable(real, told._replace(day=d)) for d in days))
            ):
                return False
        # A file that repeats a whole import can't be told from that file, so it brings no rematch of it.
        old = (
            club.games.imported_whole([line.version(club.stored) for line in self.lines]) if self.file else ()
        )
        if any(line.version(club.stored) in old and not self.known_as(club, line) for line in self.lines):
            return False
        return not self.spoiled and self.league in club.stored.leagues


async def carry_on(club, telling, card, patience=0.93):
    """Answer until the games are told. Now and then the teller walks off and leaves the card open."""
    for _ in range(12):
        if card is None or card.refusal:
            return None
        offered = {control.action for control in card.controls}
        if "choose" in offered:
            card = await _move_to_another_league(club, telling, card)
            continue
        if not {"answer", "cancel"} & offered:
            return _require_all_known(club, telling)
        if not club.chance(patience):
            return None
        answer = (_on_preview if telling.listed else _on_question) if telling.is_fair(club) else None
        label, values = answer(club, telling, card) if answer else ("Cancel", ())
        if label not in card:
            return None
        step = await club.press(telling.who, card, label, values, telling)
        if step.form:
            step = await club.submit(step, {"date": str(telling.lines[0].day)}, telling)
        card = step.reply
        if label == "Cancel":
            return None
    raise AssertionError("The bot's questions don't end.")


async def _move_to_another_league(club, telling, card):
    """Where a league is archived, the teller may decide that games which the bot lacks belong to another."""
    reals = [club.games.reals.get(line.real) for line in telling.lines]
    label = club.pick(one.label for one in card.controls if club.stored.league_named(one.label))
    if any(len(players_of(line.words)) > 2 for line in telling.lines):
        label = club.league_name(TEAMS) if club.league_name(TEAMS) in card else None
    untold = [real for real in reals if real and all(e.real != real.id for e in club.games.entries.values())]
    if not (label and reals and untold == reals):
        return None
    telling.league = club.stored.league_named(label)
    for real in reals:
        real.league = club.games.filed(telling.league, real.ranking)
    club.tally["another league for a game", "chosen"] += 1
    return (await club.press(telling.who, card, label, (), telling)).reply


def _require_all_known(club, telling):
    for line in telling.lines:
        assert telling.known_as(club, line), f"The bot took the game of line {line.number}, and it is lost."


def _own_league(club, telling, card):
    return next((name for name in _lists(club, telling) if name in card), None)


def _lists(club, telling):
    return [club.league_name(league) for league in club.games.both_lists(telling.league)]


def _whom_a_name_means(card):
    """The test types a player's very name, or that of somebody new who isn't on Discord."""
    if shared := re.search("Which “(.+)” do you mean", card.text):
        assert f"I meant {shared[1]}" in card, "The player who has this very name isn't offered."
        return f"I meant {shared[1]}"
    new = r"Add (all \d+ players|both players|\w+)|Someone who isn't on Discord"
    adding = (one.label for one in reversed(card.controls) if re.fullmatch(new, one.label))
    return next(adding, None)


def _on_question(club, telling, card):
    if not telling.lines:
        return "Cancel", ()
    (line,) = telling.lines
    known = telling.known_as(club, line)
    if label := next((one for one in ANOTHER_GAME if one in card), None):
        if not known:
            club.tally["a rematch", "told apart"] += 1
            telling.rematches.add(line.real)
            return label, ()
        club.tally["a known game", "recognised"] += 1
        mine = int(re.search(r"Game #(\d+)", card.text)[1]) in known
        return "Dispute" if mine and "Dispute" in card else "Cancel", ()
    if "A friendly" in card:
        # A game that the bot has is a friendly or fills a fixture already, so it isn't this open one.
        return "A friendly" if known or club.chance(0.25) else card.controls[0].label, ()
    if label := _whom_a_name_means(card):
        return label, ()
    club.tally["another question", "cancelled"] += 1
    return "Cancel", ()


def _on_preview(club, telling, card):
    if label := _own_league(club, telling, card) or _whom_a_name_means(card):
        return label, ()
    lists = _lists(club, telling)
    if not card.title.endswith(tuple(f" {name}?" for name in [*lists, " and ".join(lists)])):
        return "Cancel", ()
    if "Set the date" in card:
        return "Set the date", ()
    left_out = {int(number) for number in re.findall(r"Line (\d+): (?!added).*#\d", card.text)}
    if wanted := _rematches(club, telling, left_out):
        telling.rematches |= {line.real for line in telling.lines if not telling.known_as(club, line)}
        club.tally["a rematch in a list", "told apart"] += len(wanted)
        menu = card.control("Add some as rematches")
        if menu and (len(wanted) < len(left_out) or club.chance(0.5)):
            lines = [int(re.match(r"Line (\d+):", option)[1]) for option in menu.options]
            assert set(wanted) <= set(lines), f"Lines {wanted} are new games, and aren't all in the menu."
            return menu.label, [
                value for line, value in zip(lines, menu.values, strict=True) if line in wanted
            ]
        label = "Add it as a rematch" if "Add it as a rematch" in card else "Add them as rematches"
        assert label in card, f"Lines {wanted} are new games, and can't be added."
        return label if len(wanted) == len(left_out) else "Cancel", ()
    if "All are friendlies" in card and club.chance(0.2):
        return "All are friendlies", ()
    club.tally["a known game in a list", "recognised"] += len(left_out)
    if "Apply" in card:
        return "Apply", ()
    if not re.search(r"Line \d+:(?!.*#\d)", card.text) and re.search("no new game|nothing new", card.text):
        _require_all_known(club, telling)
    return "Cancel", ()


def _rematches(club, telling, left_out):
    """The left-out lines to add. Among lines that say the same, only their number matters."""
    groups = {}
    for line in telling.lines:
        groups.setdefault(line.version(club.stored), []).append(line)
    wanted = []
    for lines in groups.values():
        new = sum(not telling.known_as(club, line) for line in lines)
        out = [line.number for line in lines if line.number in left_out]
        wanted += out[: max(0, new - (len(lines) - len(out)))]
    return wanted
