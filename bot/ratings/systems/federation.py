"""What the chess federations' systems share: whole ratings, ages, and players without a rating."""

import json
from array import array
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.locales import Digits, Text
from bot.model.game import Game
from bot.model.rules import Rules
from bot.ratings import held_games
from bot.ratings.equations import exact
from bot.ratings.system import Role, State, System, Terms, duels, shown

FEWEST_GAMES = 5
"""The games needed for a first rating, by FIDE's rules and the DWZ's alike."""

Played = tuple[Game, int, float, int]
"""A game, the opponent, the player's points, and out of how many games."""


def recall(state: State) -> dict[str, Any]:
    """The facts that `remember` put in the state's `extra`."""
    return json.loads(state.extra) if state.extra else {}


def remember(**facts: object) -> str | None:
    """`State.extra` for these facts. Empty ones are left out, since history holds every copy."""
    kept = {name: fact for name, fact in facts.items() if fact}
    return json.dumps(kept) if kept else None


class _PlayedWhenAsked(Mapping[int, list[Played]]):
    """Each player's games in a period that is too large to hold everybody's at once."""

    def __init__(self, games: Sequence[Game], rules: Rules) -> None:
        self._games, self._rules = games, rules
        self._places: dict[int, array[int]] = {}
        for place, game in enumerate(games):
            for side in game.sides[:2]:
                self._places.setdefault(side[0], array("I")).append(place)

    def __getitem__(self, player: int) -> list[Played]:
        games = map(self._games.__getitem__, self._places[player])
        return [(game, *duel[1:]) for game in games for duel in duels(game, self._rules) if duel[0] == player]

    def __iter__(self) -> Iterator[int]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class Federation(System):
    options = frozenset({"start", "k", "split_matches", "first_rating"})
    chess = True
    by_age = True
    whole = True
    unrated = True

    def start(self) -> State:
        if self.rules.first_rating:
            return State(0.0)
        # A start of 0 would mean unrated, with no way to earn a rating.
        rating = shown(self.rules.start or 0) or 1500.0
        return State(rating, peak=rating)

    def uncertain(self, state: State) -> bool:
        return state.rating <= 0 or (state.games < 10 and not self.rules.first_rating)

    def listed(self, state: State) -> float:
        """The whole rating that someone plays at, or 0 while they are unrated."""
        rating = shown(state.rating)
        return rating if rating > 0 else self.start().rating

    def played(self, games: Sequence[Game]) -> Mapping[int, list[Played]]:
        if len(games) > held_games.MOST_LOOSE:
            return _PlayedWhenAsked(games, self.rules)
        found: dict[int, list[Played]] = {}
        for game in games:
            for player, other, points, length in duels(game, self.rules):
                found.setdefault(player, []).append((game, other, points, length))
        return found

    def explain_listed(self, player: int, state: State, terms: Terms) -> None:
        listed = self.listed(state)
        if listed != state.rating:
            if state.rating > 0:
                text = Text("{rating} counts as {listed}", rating=exact(state.rating), listed=exact(listed))
            else:
                text = Text("Without a rating, a player starts at {listed}", listed=exact(listed))
            terms.add(player, text, listed - state.rating, figure=exact(listed), role=Role.START)


def explain_rounding(player: int, rule: Text, unrounded: float, whole: float, terms: Terms) -> None:
    terms.add(player, rule, whole - unrounded, figure=exact(whole), role=Role.ROUNDING)


def explain_uncounted(player: int, game: Game, terms: Terms) -> None:
    terms.add(player, Text("The opponent is unrated, so the game doesn't count"), game=game.number)


def explain_towards_first(
    player: int, game: Game, other: float, points: float, length: int, terms: Terms
) -> None:
    score = Digits(f"{points:g}" if length == 1 else f"{points:g} / {length}")
    text = Text("Towards a first rating: {points} against {other}", points=score, other=other)
    terms.add(player, text, game=game.number)


def explain_waiting(player: int, games: int, terms: Terms) -> None:
    if games < FEWEST_GAMES:
        terms.add(player, Text("Still unrated: {games} of 5 games against rated players", games=games))
    else:
        terms.add(player, Text("Still unrated: a first rating needs half a point"))
