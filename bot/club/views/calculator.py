"""Reads what someone typed into the calculator. It only ever reads the store."""

import math
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.club.core import lookup
from bot.club.core.actor import Actor
from bot.club.views import boards
from bot.locales import Text
from bot.model.choices import Choice, Unclear
from bot.model.errors import UserError, excerpt
from bot.model.league import League
from bot.model.player import Player
from bot.model.rules import RATING_RANGE, Rules
from bot.model.setting import check_range
from bot.ratings.registry import kind_of, system_for
from bot.ratings.system import State, shown
from bot.ratings.systems.federation import recall
from bot.store import Store

SYSTEMS = ("elo", "fide")
ESTABLISHED = 30
# FIDE's rules take 0 for “unrated”.
_RANGE = (1, RATING_RANGE[1])
_FIGURES = re.compile(r"[-+−]?[\d.,]*\d")
_RATING = re.compile(r"-?\d+(?:\.\d\d?)?")


class CalcOptions(NamedTuple):
    """None leaves an option to the player, the league or the default."""

    league: str | None = None
    system: str | None = None
    cap_400: bool | None = None
    k: float | None = None
    games: int | None = None


@dataclass(frozen=True, slots=True)
class Calculation:
    """All that a calculation depends on, to two decimals, so that a button can ask it again."""

    rules: Rules
    state: State
    typed_k: bool = False
    opponent: float = 0.0
    league: int | None = None
    players: tuple[int | None, int | None] = (None, None)


class ClubFacts(NamedTuple):
    """What the club's data adds to the figures that were typed."""

    league: League | None
    names: tuple[str | None, str | None]
    percentile: int | None


def is_number(text: str) -> bool:
    """Whether the text is meant as a rating. A player with such a name has to be mentioned."""
    return _FIGURES.fullmatch(text.strip()) is not None


def read_rating(text: str) -> float:
    figures = text.replace(",", ".").replace("−", "-").removeprefix("+")
    if not _RATING.fullmatch(figures):
        raise UserError("I can't read the rating “{text}”. Write it like 1600 or 1615.2.", text=excerpt(text))
    check_range(Text("Rating"), float(figures), _RANGE)
    return float(figures)


def kept(rating: float, rules: Rules) -> float:
    """The rating as a calculation keeps it. It is cut off, since rounding up could cross a class's limit."""
    return shown(rating) if kind_of(rules.system).whole else math.floor(round(rating * 100, 6)) / 100


def _rules(choices: CalcOptions, league: League | None) -> Rules:
    """The rules to calculate by. A league's settings apply only if the calculation uses its system."""
    theirs = league.rules if league and league.rules.system in SYSTEMS else Rules()
    rules = Rules(choices.system or theirs.system)
    if rules.system == theirs.system:
        rules = replace(
            rules, k=theirs.k, newcomer_k=theirs.newcomer_k, floor=theirs.floor, cap_400=theirs.cap_400
        )
    if rules.system == "fide" and choices.cap_400 is False:
        question = Text("FIDE always has the 400 rule under 2650. Only Elo can do without it.")
        with_it = Choice(Text("Use the 400 rule"), None)
        raise Unclear(question, [with_it], option="cap_400")
    return rules if choices.cap_400 is None else replace(rules, cap_400=choices.cap_400)


async def entrant(
    actor: Actor, store: Store, text: str, league: League | None
) -> tuple[Player | None, State]:
    """A typed rating, or the player of that name with their state in the league."""
    if is_number(text):
        rating = read_rating(text)
        return None, State(rating, games=ESTABLISHED, peak=rating)
    try:
        player = await lookup.player(actor, store, text)
    except Unclear:
        raise
    except UserError as error:
        raise UserError("{cause} Or type a rating, like 1600.", cause=error.text) from None
    league = league or await lookup.league(actor, store, None)
    kind = kind_of(league.rules.system)
    if kind.decimals:
        cause = Text(
            "{league} is rated with {system}, whose ratings aren't on Elo's scale. Type a rating, like 1600.",
            league=league.name,
            system=kind.label,
        )
        others = [one for one in await store.leagues.all() if not kind_of(one.rules.system).decimals]
        if others:
            raise lookup.which_league(others, Text("{cause} Or use another league.", cause=cause))
        raise UserError(cause)
    entry = (await store.ratings.before(league.id, [player.id])).get(player.id)
    state = entry.state if entry else system_for(league.rules).start()
    if state.rating < _RANGE[0]:
        raise UserError("{name} has no rating yet. Type a rating, like 1600.", name=player.name)
    uncounted = recall(state).get("uncounted", 0) if league.rules.system == "fide" else 0
    return player, State(state.rating, games=max(0, state.games - uncounted), peak=state.peak, k=state.k)


async def ask(
    actor: Actor, rating: str, opponent: str | None, choices: CalcOptions, named: bool = False
) -> Calculation:
    """A league's rules apply where it or a player is named. `named` says that one was named elsewhere."""
    texts = [text.strip() for text in (rating, opponent) if text is not None]
    meant = named or bool(choices.league) or not all(is_number(text) for text in texts)
    async with actor.read() as store:
        try:
            league = await lookup.league_or_none(actor, store, choices.league)
        except UserError:
            # Plain numbers need no league, so nobody has to choose among several.
            if meant:
                raise
            league = None
        player, state = await entrant(actor, store, texts[0], league)
        other, theirs = await entrant(actor, store, texts[1], league) if opponent else (None, State(0))
    rules = _rules(choices, league if meant else None)
    own = kept(state.rating, rules)
    state = State(
        own,
        games=state.games if choices.games is None else choices.games,
        peak=math.floor(max(own, state.peak)),
        k=round(choices.k, 2) if choices.k else state.k,
    )
    number = league.id if league else None
    players = (player.id if player else None, other.id if other else None)
    return Calculation(rules, state, bool(choices.k), kept(theirs.rating, rules), number, players)


async def ask_curve(
    actor: Actor, rating: str | None, opponent: str | None, gap: int | None, choices: CalcOptions
) -> Calculation:
    if (rating is None) != (opponent is None) or (rating is not None and gap is not None):
        raise UserError("To mark a gap, give either `rating` and `opponent`, or `gap`.")
    # A bare gap is taken from an ordinary rating, to which FIDE's 400 rule applies.
    calculation = await ask(actor, rating or "1500", opponent, choices)
    if rating is None:
        calculation = replace(calculation, opponent=calculation.state.rating - (gap or 0))
    return calculation


async def club_facts(actor: Actor, calculation: Calculation) -> ClubFacts:
    async with actor.read() as store:
        league = await store.leagues.get(calculation.league) if calculation.league else None
        names = await store.players.names(player for player in calculation.players if player)
        percentile = None
        if league and not kind_of(league.rules.system).decimals:
            percentile = await boards.percentile(store, league, actor.today, calculation.state.rating)
    own, other = (names.get(player or 0) for player in calculation.players)
    return ClubFacts(league, (own, other), percentile)


class Packed(NamedTuple):
    """A calculation as whole numbers for a button. Ratings and K are in hundredths."""

    system: int
    cap_400: bool
    typed_k: bool
    games: int
    peak: int
    league: int | None
    player: int | None
    other: int | None
    rating: int
    opponent: int
    own_k: int | None
    k: int | None
    newcomer_k: int | None
    floor: int | None


def packed(calculation: Calculation) -> Packed:
    rules, state = calculation.rules, calculation.state
    own_k, k, newcomer_k, floor = (
        None if value is None else round(value * 100)
        for value in (state.k, rules.k, rules.newcomer_k, rules.floor)
    )
    return Packed(
        SYSTEMS.index(rules.system),
        rules.cap_400,
        calculation.typed_k,
        state.games,
        int(state.peak),
        calculation.league,
        *calculation.players,
        round(state.rating * 100),
        round(calculation.opponent * 100),
        own_k,
        k,
        newcomer_k,
        floor,
    )


def unpacked(given: Packed) -> Calculation:
    own_k, k, newcomer_k, floor = (
        None if value is None else value / 100
        for value in (given.own_k, given.k, given.newcomer_k, given.floor)
    )
    rules = Rules(SYSTEMS[given.system], k=k, cap_400=given.cap_400, floor=floor, newcomer_k=newcomer_k)
    state = State(given.rating / 100, games=given.games, peak=given.peak, k=own_k)
    return Calculation(
        rules, state, given.typed_k, given.opponent / 100, given.league, (given.player, given.other)
    )
