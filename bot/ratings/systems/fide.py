"""FIDE's handbook B.02 of 1 March 2024, as amended on 1 October 2025."""

import math
from collections.abc import Sequence
from datetime import date
from itertools import chain
from typing import Any

from bot.locales import Text
from bot.model import position
from bot.model.game import Game
from bot.model.rules import Period
from bot.ratings import lines
from bot.ratings.equations import exact
from bot.ratings.lines import Working
from bot.ratings.system import Role, State, States, Strength, Terms, shown
from bot.ratings.systems import federation
from bot.ratings.systems.elo import capped_k
from bot.ratings.systems.federation import Federation, Played, recall, remember
from bot.ratings.systems.fide_first import LOWEST, StoredGame, first_rating, unexpired
from bot.ratings.systems.fide_tables import expected, hundredths, row_of

_LONGEST_EVENT = 30


def counted_gap(own: float, other: float) -> float:
    """8.3.1: a gap over 400 counts as 400, for a player under 2650."""
    return own - other if own >= 2650 else max(-400.0, min(400.0, own - other))


class Lists:
    """The ratings that one period's games are played at.

    A state's `extra` holds `events` (each with its first day) and `changes` (each with its period's
    last day) for this, `uncounted` games for K, and while unrated the `stored` games and the `debut`.
    """

    def __init__(self, now: dict[int, float], states: States, games: Sequence[Game], dated: bool) -> None:
        self.now = now
        self.facts = {player: recall(states[player]) for player in now}
        self.began: dict[int, int] = {}
        if dated:
            known = [pair for facts in self.facts.values() for pair in facts.get("events", ())]
            played = (
                (game.event, position.ordinal(game.position)) for game in games if game.event is not None
            )
            for event, day in chain(known, played):
                self.began[event] = min(day, self.began.get(event, day))

    def rating(self, player: int, game: Game) -> float:
        """7.1: a game counts at the ratings in force when its event began.

        They are found by undoing the later periods' changes, so that an organiser's adjustments stay in.
        """
        rating = self.now[player]
        began = None if game.event is None else self.began.get(game.event)
        if rating and began is not None and position.ordinal(game.position) - began < _LONGEST_EVENT:
            for day, change in self.facts[player].get("changes", ()):
                if day >= began:
                    rating -= change
        return rating

    def events(self, player: int, played: list[Played], day: int) -> list[tuple[int, int]]:
        """The player's events that may still go on, with their first days.

        These are the recent ones, and a long one for as long as the player has games in it.
        """
        kept = {
            event for event, began in self.facts[player].get("events", ()) if day - began < _LONGEST_EVENT
        }
        kept.update(game.event for game, *_ in played if game.event in self.began)
        return [(event, self.began[event]) for event in sorted(kept) if event in self.began]


class Fide(Federation):
    label = Text("FIDE")
    method = Text(
        "The change is K × (points − expected score). A win is 1 point and a draw ½. "
        "FIDE has no formula for the expected score, but a table: 8.1.2 of its handbook."
    )
    periods = (Period.MONTH, Period.EVENT, Period.GAME, Period.DAY, Period.WEEK)

    def seeded(self, state: State, rating: float, games: int | None) -> State:
        """A rating set by hand replaces every earlier list.

        K depends on `games`, so without them it stays as it was.
        """
        uncounted = recall(state).get("uncounted") if games is None else None
        return state._replace(
            rating=shown(rating) or self.start().rating, extra=remember(uncounted=uncounted)
        )

    def expect(self, game: Game, states: States) -> float:
        """The forecast is FIDE's table, kept between 1% and 99%.

        The 400 rule only limits changes, so it is left out.
        """
        own, other = (self.listed(states[side[0]]) for side in game.sides)
        return max(0.01, min(0.99, expected(own - other))) if own and other else 0.5

    def rate(
        self, games: Sequence[Game], states: States, day: int, terms: Terms | None = None
    ) -> dict[int, Strength]:
        everybody, dated = self.played(games), self.rules.period.by_calendar
        lists = Lists({player: self.listed(states[player]) for player in everybody}, states, games, dated)
        rated: dict[int, Strength] = {}
        for player, played in everybody.items():
            own = terms if terms is not None and terms.wants(player) else None
            if own is not None:
                self.explain_listed(player, states[player], own)
            rule = self._established if lists.now[player] else self._newcomer
            rating, facts = rule(player, states[player], played, lists, day, own)
            events = lists.events(player, played, day) if dated else None
            rated[player] = (rating, 0.0, 0.0, remember(events=events, **facts))
        return rated

    def _established(
        self, player: int, state: State, played: list[Played], lists: Lists, day: int, terms: Terms | None
    ) -> tuple[float, dict[str, Any]]:
        # 8.3.2, in whole hundredths. 8.3.1: games against the unrated don't count.
        surplus = count = total = 0
        for game, other, points, length in played:
            total += length
            if lists.now[other]:
                gap = counted_gap(lists.rating(player, game), lists.rating(other, game))
                surplus += int(100 * points) - length * hundredths(gap)
                count += length
        facts, before = lists.facts[player], lists.now[player]
        uncounted = facts.get("uncounted", 0)
        earlier = max(0, state.games - uncounted)
        full = self._k(player, state, earlier, day)
        k = capped_k(full, count)
        # 8.3.4: the change is rounded once, halves away from zero.
        change = int(math.copysign((abs(k * surplus) + 50) // 100, surplus))
        # 7.2.1 makes a player under 1400 unrated. Without it, only 0 has to be kept free.
        dropped = self.rules.first_rating and before + change < LOWEST
        rating = 0.0 if dropped else max(1.0, before + change)
        if terms is not None:
            if count:
                self._explain_k(player, state, earlier, full, terms)
            if k != full:
                terms.add(player, lines.k_capped(k, count))
            for one in played:
                _explain_game(player, one, lists, k, terms)
            if count:
                rule = Text("Rounded to whole points, halves away from zero")
                federation.explain_rounding(player, rule, k * surplus / 100, change, terms)
            if dropped:
                terms.add(player, Text("Under 1400: unrated again"), -before - change, role=Role.RATING)
            elif lift := rating - before - change:
                Working(terms, player).floor(rating, lift)
        if dropped:
            return rating, {}
        changes = [pair for pair in facts.get("changes", ()) if day - pair[0] < _LONGEST_EVENT]
        if self.rules.period.by_calendar and rating != before:
            changes.append((day, int(rating - before)))
        return rating, {"changes": changes, "uncounted": uncounted + total - count}

    def _newcomer(
        self, player: int, state: State, played: list[Played], lists: Lists, day: int, terms: Terms | None
    ) -> tuple[float, dict[str, Any]]:
        facts = lists.facts[player]
        stored = [StoredGame(*game) for game in facts.get("stored", ())]
        for game, other, points, length in played:
            if lists.now[other]:
                opponent, event = lists.rating(other, game), -day if game.event is None else game.event
                stored.append(StoredGame(position.ordinal(game.position), event, opponent, points, length))
                if terms is not None:
                    federation.explain_towards_first(player, game, opponent, points, length, terms)
            elif terms is not None:
                federation.explain_uncounted(player, game, terms)
        debut = facts.get("debut", stored[0].event if stored else 0)
        stored = unexpired(stored, day)
        rating, count = first_rating(player, stored, debut, terms)
        if rating:
            return rating, {"uncounted": state.games + sum(length for *_, length in played) - count}
        return rating, {"stored": stored, "debut": debut}

    def _k(self, player: int, state: State, games: int, day: int) -> float:
        """K by 8.3.3. Which of its cases comes first is inferred from FIDE's rating lists."""
        if chosen := state.k or self.rules.k:
            return chosen
        if state.peak >= 2400:
            return 10
        if games < 30:
            return 40
        age = self.ages(player, date.fromordinal(day).year)
        return 40 if age is not None and age <= 18 and state.peak < 2300 else 20

    def _explain_k(self, player: int, state: State, games: int, k: float, terms: Terms) -> None:
        if chosen := lines.k_chosen(state, self.rules):
            terms.add(player, chosen)
        elif k == 40 and games >= 30:
            private = Text("K 40: 18 or younger this year, and has never reached 2300")
            terms.add(player, Text("K 40: by FIDE's rule"), private=private)
        else:
            terms.add(player, lines.k_at_top(k) if k == 10 else lines.k_by_games(k, games))


def _explain_game(player: int, played: Played, lists: Lists, k: float, terms: Terms) -> None:
    game, opponent, points, length = played
    if not lists.now[opponent]:
        federation.explain_uncounted(player, game, terms)
        return
    own, other = lists.rating(player, game), lists.rating(opponent, game)
    gap = counted_gap(own, other)
    working = Working(terms, player, game.number)
    if (own, other) != (lists.now[player], lists.now[opponent]):
        working.say(Text("The ratings are those from when the event began"))
    working.gap([own], [other])
    if gap != own - other:
        working.capped(gap)
    elif abs(gap) > 400:
        working.say(Text("The 400 rule doesn't apply from 2650"))
    score, (least, most) = exact(hundredths(gap) / 100), row_of(gap)
    row = f"{least}+" if most is None else f"{least}–{most}"
    working.say(Text("Expected score: {score} (table, gap {row})", score=score, row=row))
    change = k * (100 * points - length * hundredths(gap)) / 100
    working.change(k * working.surplus(points, score, length), change)
