"""Turns the rows of a file into games, events and adjustments."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from bot.formats.record import EDITION_GAP, adjustment_of, editions
from bot.formats.values import FileGame, FilePlayer, Problem
from bot.model import position
from bot.model.errors import UserError
from bot.model.game import LONGEST_EVENT, Adjustment, Event, Game, Status
from bot.model.lists import Lists
from bot.model.player import MAX_NAME, name_key
from bot.model.rules import rules_at
from bot.ratings.registry import check_sides


def as_games(
    rows: Sequence[FileGame], ids: Mapping[str, int], lists: Lists, day: date, zone: ZoneInfo
) -> list[Game]:
    """Games without numbers or events yet. `day` is for rows that have none."""
    games = []
    for row in rows:
        if row.played_at is None:
            at = position.day_start(row.day or day)
        else:
            at = position.of_moment(datetime.fromtimestamp(row.played_at, UTC), zone, 0)
        sides = tuple([tuple([ids[name] for name in side]) for side in row.sides])
        games.append(
            Game(
                0,
                lists.for_sides(sides).id,
                at,
                sides,
                row.result,
                Status.COUNTED,
                row.first_moves,
                None,
                row.weight,
                row.played_at,
                row.round,
            )
        )
    return games


def unfit(rows: Sequence[FileGame], games: Sequence[Game], lists: Lists) -> Iterator[tuple[int, Problem]]:
    """The rows that this league can't take, by index."""
    for index, game in enumerate(games):
        players = game.players
        if len(players) > 2 or players[0] in players[1:]:
            try:
                if len(set(players)) < len(players):
                    raise UserError("Two names in this game are the same player. Check the players.")
                check_sides(rules_at(lists.for_sides(game.sides).rulebook, game.position), game.sides)
            except UserError as error:
                yield index, Problem(rows[index].line, error.text)


def numbered(
    games: Sequence[Game], events: Sequence[int | None], stored: Sequence[Game], last: int
) -> list[Game]:
    """A game that gives only a day goes after those entered for it before."""
    latest = {position.ordinal(game.position): position.without_number(game.position) for game in stored}
    new = []
    for number, (game, event) in enumerate(zip(games, events, strict=True), last + 1):
        day = position.ordinal(game.position)
        latest[day] = moment = max(game.position, latest.get(day, 0))
        at = position.with_number(moment if game.played_at is None else game.position, number)
        new.append(Game._make((number, game.league, at, *game[3:7], event, *game[8:])))
    return new


def events_for(
    names: Sequence[str | None], games: Sequence[Game], stored: Mapping[int, Event], last_id: int
) -> tuple[list[int | None], list[Event]]:
    """Each game's event, and the events that gain games. Singles and doubles each have their own."""
    ids: dict[int, int | None] = {}
    changed: list[Event] = []
    for league in sorted({game.league for game in games}):
        own = [index for index, game in enumerate(games) if game.league == league]
        found, events = _events_in_league(
            [names[index] for index in own],
            [games[index] for index in own],
            {number: event for number, event in stored.items() if event.league == league},
            max([last_id, *(event.id for event in changed)]),
        )
        ids.update(zip(own, found, strict=True))
        changed += events
    return [ids[index] for index in range(len(games))], changed


def _events_in_league(
    names: Sequence[str | None], games: Sequence[Game], stored: Mapping[int, Event], last_id: int
) -> tuple[list[int | None], list[Event]]:
    by_key = {
        name_key(event.name): [e for e in stored.values() if e.name == event.name]
        for event in stored.values()
    }
    ids: list[int | None] = [None] * len(games)
    changed: dict[int, Event] = {}
    for name, indexes in editions(names, [game.position for game in games]):
        first, last = games[indexes[0]].day, games[indexes[-1]].day
        named = [changed.get(one.id, one) for one in by_key.get(name_key(name[:MAX_NAME]), ())]
        event = _edition_for(named, first, last)
        if event is None:
            event = Event(
                last_id := last_id + 1, games[0].league, name[:MAX_NAME], first, last, gathers=False
            )
        elif not event.gathers and event.last_day is not None:
            event = replace(event, first_day=min(first, event.first_day), last_day=max(last, event.last_day))
        changed[event.id] = event
        for index in indexes:
            ids[index] = event.id
    return ids, list(changed.values())


def _edition_for(events: Sequence[Event], first: date, last: date) -> Event | None:
    """The event that these days lie in, however long it is, or else a near one that they keep within a year."""
    for one in events:
        if one.first_day <= first and one.last_day is not None and last <= one.last_day:
            return one
    for one in events:
        near = max(one.first_day - last, first - (one.last_day or first)).days <= EDITION_GAP
        length = (max(last, one.last_day or last) - min(first, one.first_day)).days
        if near and (one.gathers or length <= LONGEST_EVENT):
            return one
    return None


def start_ratings(
    rows: Sequence[FilePlayer],
    ids: Mapping[str, int],
    league: int,
    stored: Sequence[Adjustment],
    last_id: int,
) -> tuple[list[Adjustment], list[Adjustment]]:
    """The adjustments that a roster replaces, and those it makes. One that is there already is left."""
    have = {(one.player, one.position): one for one in stored if not one.points}
    wanted = (adjustment_of(row, 0, league, ids[row.name]) for row in rows)
    old: list[Adjustment] = []
    new: list[Adjustment] = []
    for key, made in {(one.player, one.position): one for one in wanted if one}.items():
        if key not in have or replace(have[key], id=0) != made:
            old += [have[key]] if key in have else []
            new.append(replace(made, id=last_id + len(new) + 1))
    return old, new
