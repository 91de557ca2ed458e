"""Lays out JSON records as a table: a row for each game, or a row for each of its players."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, combinations
from typing import NamedTuple

from bot.formats.shapes.marks import TEAMING, WINNING, in_words
from bot.formats.sources.json.columns import FIGURE, Columns, Part
from bot.formats.sources.json.games import (
    RANKED,
    SCORE,
    WIDEST,
    Lists,
    among,
    has_outcome,
    header,
    name_path,
    opposed,
    rosters,
    seats_of,
    teams_of,
)
from bot.formats.sources.json.ids import PEOPLE, SEATS, is_id, words
from bot.formats.sources.json.lists import Path
from bot.formats.sources.json.sets import in_order_of_sides, own_sets, sets_in
from bot.formats.sources.json.text import NESTED
from bot.formats.sources.json.winners import team_scores, with_plain_winner
from bot.formats.tables.headers import meaning
from bot.formats.values import Role
from bot.model.errors import UserError
from bot.model.game import MAX_PLAYERS

_ONE_SET = re.compile(r"(?:set|satz|game|leg)[ _]?\d", re.IGNORECASE)
_NO_SETS = re.compile(r"rating|\b(?:elos?|mmrs?|ids?|deltas?|changes?|before|after|mu|sigma)\b")


class Layout(NamedTuple):
    owners: Sequence[int]
    """For each row, the record that it comes from."""
    columns: list[tuple[str, list[str]]]


def lay_out(columns: Columns) -> Layout:
    columns = _without_lists_of_ids(columns)
    listed = rosters(columns)
    columns = with_plain_winner(columns, listed)
    seats = seats_of(columns)
    sides = {path: (seats | listed)[path] for path in opposed(seats | listed)}
    seated = [list(chain.from_iterable(row)) for row in zip(*sides.values(), strict=True)]
    # Beside a winner and a loser, a list may hold further players.
    whole = [path for path in listed if path not in sides and (not sides or _outgrows(listed[path], seated))]
    if {Role.FIRST, Role.SECOND} <= {meaning(header(path)).role for path in sides} and has_outcome(columns):
        whole = [path for path in whole if PEOPLE.search(header(path))]
    if whole and _needs_rows(columns, whole[0], listed[whole[0]]):
        return _by_player(columns, whole[0], listed)
    found = _by_game(columns, listed, sides)
    # What the paths of all sides begin with says nothing, as in “fields.white” and “fields.black”.
    if len(starts := {path[0] for path in sides}) == 1 and all(len(path[-1]) > 2 for path in sides):
        wrapper = f"{starts.pop()}."
        found = [(title.removeprefix(wrapper), cells) for title, cells in found]
    return Layout(range(columns.count), found)


def _without_lists_of_ids(columns: Columns) -> Columns:
    """A team may be given twice, as `teamIds` and as `teamNames`."""
    named = {_subject(path) for path in columns.lists if "names" in words(header(path))}
    lists = {
        path: own for path, own in columns.lists.items() if not (is_id(path[-1]) and _subject(path) in named)
    }
    return replace(columns, lists=lists)


def _subject(path: Path) -> tuple[str, ...]:
    return tuple(word for word in words(header(path)) if word != "names" and not is_id(word))


def _outgrows(roster: Lists, seated: Lists) -> bool:
    return among(seated, roster) and any(len(a) > len(b) > 0 for a, b in zip(roster, seated, strict=True))


def _needs_rows(columns: Columns, path: Path, roster: Lists) -> bool:
    if path in columns.parts:
        others = Columns(columns.count, columns.cells, columns.lists, dict(columns.parts))
        del others.parts[path]
        part = columns.parts[path]
        return any(len(span) != 2 for span in part.spans) or not (has_outcome(others) or own_sets(part))
    others_ = [lists for other, lists in columns.lists.items() if other != path]
    if RANKED.search(header(path)) or any(among(lists, roster) for lists in others_):
        return True
    parallel = any(_parallel(lists, roster) for lists in others_)
    told = parallel or any(among(seat, roster) for seat in seats_of(columns).values())
    return told and any(len(names) > 2 for names in roster)


def _parallel(first: Lists, second: Lists) -> bool:
    return all(len(a) in (0, len(b)) for a, b in zip(first, second, strict=True))


def _by_player(columns: Columns, path: Path, listed: dict[Path, Lists]) -> Layout:
    roster = listed[path]
    owners = [at for at, names in enumerate(roster) for _ in names]
    players = list(chain.from_iterable(roster))
    own = [("player", players)]
    if path in columns.parts:
        own += _of_entries(path, columns.parts[path], players)
    elif RANKED.search(header(path)) and not any(
        _parallel(v, roster) for v in columns.lists.values() if v != roster
    ):
        own.append(("place", [str(place) for names in roster for place, _ in enumerate(names, 1)]))
    shared: list[Path] = []
    if scores := team_scores(columns, own, owners):
        shared += scores.paths
        own = [("team" if cells is scores.teams else title, cells) for title, cells in own]
        own.append(("total score", scores.cells))
    for other, lists in (seats_of(columns) | columns.lists).items():
        if (
            other != path
            and among(lists, roster)
            and (other in columns.lists or _always_among(lists, roster))
        ):
            flags = (str(name in lists[at]).lower() for at, name in zip(owners, players, strict=True))
            # Beside a winner's flag, a loser's would make the two look like the sides of a game.
            if meaning(header(other)).role is not Role.LOSER or len(seats_of(columns) | listed) < 3:
                own.append((header(other), list(flags)))
            shared.append(other)
        elif other != path and other in columns.lists and _parallel(lists, roster):
            cells = (cell for a, b in zip(lists, roster, strict=True) for cell in a or [""] * len(b))
            own.append((header(other), list(cells)))
        elif other != path and other in columns.lists and (by_team := _by_team(lists, owners, own)):
            own.append((header(other), by_team))
    for other, part in columns.parts.items():
        if other != path and other in listed and among(listed[other], roster):
            own += _looked_up(other, part, owners, players)
        elif other != path:
            own += _of_teams(part, owners, own)
    rest = [
        (header(p), [cells[at] for at in owners]) for p, cells in columns.cells.items() if p not in shared
    ]
    # An entry's own “rating” or “score” is the one that counts.
    rest = [(f"game.{name}" if name in (*dict(own), "name") else name, cells) for name, cells in rest]
    # A host, or who knocked a player out, would look like their opponent.
    others = [column for column in (*own[1:], *rest) if not _names_others(*column, players)]
    return Layout(owners, [("game no", [str(at + 1) for at in owners]), own[0], *others])


def _names_others(title: str, cells: list[str], players: list[str]) -> bool:
    if (
        meaning(title).role in set(SEATS) - {Role.FIRST}
        or TEAMING.search(in_words(title))
        or WINNING.search(in_words(title))
    ):
        return False
    names = set(cells) - {""}
    return 2 * len(names.intersection(players)) > len(names) and not all(map(str.isdecimal, names))


def _by_team(lists: Lists, owners: Sequence[int], own: list[tuple[str, list[str]]]) -> list[str]:
    """Each player's value in a list that has one for each team, if the teams are numbered from 0 or from 1."""
    teams = dict(own).get("team", [])
    numbers = {str(number): number for number in range(1 + max(map(len, lists)))}
    if not teams or not numbers.keys() >= set(teams):
        return []
    start = int("0" not in teams)
    places = [numbers[team] - start for team in teams]
    counts = Counter(owner for owner, _ in set(zip(owners, places, strict=True)))
    if not all(0 <= place < len(lists[at]) == counts[at] for at, place in zip(owners, places, strict=True)):
        return []
    return [lists[at][place] for at, place in zip(owners, places, strict=True)]


def _of_teams(
    part: Part, owners: Sequence[int], own: list[tuple[str, list[str]]]
) -> list[tuple[str, list[str]]]:
    """What a list of teams says of each player, whose own entry has their team's label or id."""
    teams = next((cells for title, cells in own if TEAMING.search(in_words(title))), None)
    for key, labels in part.entries.cells.items() if teams else ():
        where = {(owner, labels[at]): at for owner, span in enumerate(part.spans) for at in span}
        pairs = list(zip(owners, teams or (), strict=True))
        if len(where) == len(labels) and where.keys() == set(pairs):
            taken = {"name", *dict(own)}
            return [
                (
                    f"team {header(inner)}" if header(inner) in taken else header(inner),
                    [cells[where[pair]] for pair in pairs],
                )
                for inner, cells in part.entries.cells.items()
                if inner != key
            ]
    return []


def _always_among(seat: Lists, roster: Lists) -> bool:
    return all(not any(a) or a[0] in b for a, b in zip(seat, roster, strict=True))


def _of_entries(path: Path, part: Part, players: list[str]) -> list[tuple[str, list[str]]]:
    """What each player's entry says. If the entries are teams, their players share it."""
    entries, found = part.entries, []
    name = name_path(entries)
    sources: Sequence[int] = range(entries.count)
    if not (name and entries.cells[name] == players) and (teams := teams_of(entries)):
        sources = [at for at, team in enumerate(teams) for _ in team]
        places = [str(place) for span in part.spans for place, _ in enumerate(span, 1)]
        # A ranking's inner lists are its places. With several names, they could be teams or ties.
        ranked = RANKED.search(header(path)) and list(entries.lists) == [("",)] and not entries.cells
        if ranked:
            found.append(("place", [places[at] for at in sources]))
        if not ranked or 2 * sum(len(team) > 1 for team in teams) > len(teams):
            found.append(("team", [places[at] for at in sources]))
    for inner, cells in entries.cells.items():
        title = header(inner) or ("place" if re.match("place|rank", path[-1], re.IGNORECASE) else path[-1])
        if title == path[-1] and PEOPLE.search(title) and not all(map(FIGURE.fullmatch, filter(None, cells))):
            title = "role"  # Under “players”, words such as decks would look like further players.
        if cells != players and not (found and inner == name):
            found.append((title, [cells[at] for at in sources]))
    if RANKED.search(header(path)) and not found:
        found.append(("place", [str(place) for span in part.spans for place, _ in enumerate(span, 1)]))
    return found


def _looked_up(
    path: Path, part: Part, owners: Sequence[int], players: list[str]
) -> list[tuple[str, list[str]]]:
    """What a list of entries says of these players, each in the record that owns them."""
    if not (name := name_path(part.entries)):
        return []
    names = part.entries.cells[name]
    where = {(owner, names[at]): at for owner, span in enumerate(part.spans) for at in span}
    places = [where.get(pair) for pair in zip(owners, players, strict=True)]
    return [
        (header(inner) or path[-1], ["" if at is None else cells[at] for at in places])
        for inner, cells in part.entries.cells.items()
        if inner != name
    ]


def _by_game(
    columns: Columns, listed: dict[Path, Lists], sides: dict[Path, Lists]
) -> list[tuple[str, list[str]]]:
    found = [(header(path), cells) for path, cells in columns.cells.items()]
    teams = [(header(path), lists) for path, lists in sides.items() if path in listed]
    ordered = in_order_of_sides(list(sides), list(sides))
    for path, part in columns.parts.items():
        if path in sides:
            continue
        if path in listed and not sides and all(len(span) == 2 for span in part.spans):
            members = teams_of(part.entries)
            name = name_path(part.entries)
            found += [("sets", sets)] if (sets := own_sets(part)) else []
            for side in (0, 1):
                places, title = (
                    [span[side] for span in part.spans],
                    f"{'team' if members else 'player'} {side + 1}",
                )
                if members:
                    teams.append((title, [members[at] for at in places]))
                for inner, cells in part.entries.cells.items():
                    if not (members and inner == name):
                        said = "" if inner == name else header(inner) or path[-1]
                        found.append((f"{title} {said}".strip(), [cells[at] for at in places]))
        elif path in listed and sides:
            for seat in filter(columns.cells.__contains__, sides):
                looked_up = _looked_up(path, part, range(columns.count), columns.cells[seat])
                found += [(f"{header(seat)} {title}", cells) for title, cells in looked_up]
        else:
            both = [sides[side] for side in ordered]
            names = [list(chain(*row)) for row in zip(*(both or list(listed.values())[:1]), strict=True)]
            found.append(
                (
                    header(path),
                    sets_in(part, list(sides), names) or [NESTED if span else "" for span in part.spans],
                )
            )
    lists = {path: cells for path, cells in columns.lists.items() if path not in sides}
    rest = _listed(lists, sides)
    if len(sides) == 2 and any(title == "sets" for title, _ in (*found, *rest)):
        # The sets give the first side's points first, so its players stand first too.
        first = header(ordered[0])
        teams.sort(key=lambda column: column[0] != first)
        found.sort(key=lambda column: column[0] != first)
    return _teams(teams) + found + rest


def _teams(teams: list[tuple[str, Lists]]) -> list[tuple[str, list[str]]]:
    """A cell for each team, or a column for each player where a cell could be taken for one name."""
    sizes = {
        frozenset(len(team) > 1 for team in row) for row in zip(*(lists for _, lists in teams), strict=True)
    }
    names = {name for _, lists in teams for team in lists for name in team}
    if (
        len(teams) > 1
        and sizes == {frozenset([True])}
        and not any(re.search("[&+/,]| [au]nd ", n) for n in names)
    ):
        return [(title, list(map(" & ".join, lists))) for title, lists in teams]
    return [column for title, lists in teams for column in _spread(title, lists, " player ")]


def _spread(title: str, lists: Lists, joint: str = " ") -> list[tuple[str, list[str]]]:
    width = max(map(len, lists))
    if width > MAX_PLAYERS:
        raise UserError("This game has too many players. It can have at most {limit}.", limit=MAX_PLAYERS)
    return [
        (
            f"{title}{joint}{at + 1}" if title and width > 1 else title,
            [row[at] if at < len(row) else "" for row in lists],
        )
        for at in range(width)
    ]


def _listed(columns: dict[Path, Lists], sides: Iterable[Path]) -> list[tuple[str, list[str]]]:
    found = []
    for path in [path for path in columns if _ONE_SET.fullmatch(path[-1])]:
        if all(len(pair) in (0, 2) for pair in columns[path]):
            found.append((path[-1], list(map("-".join, columns.pop(path)))))
    figures = [
        path for path, lists in columns.items() if all(map(FIGURE.fullmatch, chain.from_iterable(lists)))
    ]
    for first, second in combinations(figures[:WIDEST], 2):
        both = first in columns and second in columns and _parallel(columns[first], columns[second])
        differing = set(words(header(first))) ^ set(words(header(second)))
        opposite = differing <= {word for side in sides for word in words(header(side))}
        # Each side may also have a list of its players' ratings or ids.
        both = both and not _NO_SETS.search(in_words(*first, *second))
        if both and (opposite or len(set(map(len, columns[first])) - {0}) > 1):
            # Each side has a list of its points in every set.
            pairs = zip(*map(columns.pop, in_order_of_sides([first, second], list(sides))), strict=True)
            found.append(("sets", [" ".join(map("-".join, zip(a, b, strict=False))) for a, b in pairs]))
    for path, lists in columns.items():
        if all(map(SCORE.fullmatch, filter(None, chain.from_iterable(lists)))):
            found.append((header(path), [" ".join(row).strip() for row in lists]))
        elif max(map(len, lists)) <= 8 and (path in figures or not sides):
            found += _spread(header(path), lists)
        else:
            found.append((header(path), [NESTED if row else "" for row in lists]))
    return found
