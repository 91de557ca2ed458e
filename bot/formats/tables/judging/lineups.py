"""The plausible answers to “which columns are which side?”, each with points for what speaks for it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.formats.tables.content import is_game
from bot.formats.tables.headers import ASIDE, ID, Meaning, side_labels, tokens
from bot.formats.tables.judging.belongings import are_people, belong_to
from bot.formats.tables.judging.counterparts import counterparts
from bot.formats.tables.judging.listings import listings
from bot.formats.tables.judging.partitions import Sides, partitions, team_points
from bot.formats.tables.judging.pools import echoes, meet_themselves, overlap, pools, strays
from bot.formats.tables.judging.profiles import Profile, share
from bot.formats.tables.layout import SIDES
from bot.formats.tables.rows.winners import BLACK
from bot.formats.tables.words import LOST, OPPOSING, OWNERS, PERSONS, PLACE_WORDS, TEAMS, WON
from bot.formats.values import Role
from bot.results.scores import GO

_SEATS = (*SIDES, Role.PLAYER)
_BY_RANK = {0: 6, 1: 5, 2: 2, ID: 3}
"""The points for known headers, by their rank. A team may be only the club that a player took."""
_CLUBS = TEAMS - {"t"}
_UNHEADED = 1
_NARROW = 8
"""Among more columns than this, a few rows will have some that happen to look like scores."""
_ORDINALS = {
    "first": 1,
    "second": 2,
    "runner": 2,
    "third": 3,
    "fourth": 4,
    "fifth": 5,
    "sixth": 6,
    "last": 99,
}
_ORDINALS |= {"erster": 1, "zweiter": 2, "dritter": 3, "vierter": 4, "letzter": 99}
_ORDINALS |= {"gold": 1, "silver": 2, "bronze": 3} | dict.fromkeys(WON, 1) | dict.fromkeys(LOST, 99)
_CODES = re.compile(r"(?:(?:[0-9a-f-]{20,40}|rec[A-Za-z0-9]{14})(?: & |$)){1,20}")
"""The ids that databases give."""
_ORDINAL = re.compile(r"\d(?:st|nd|rd|th)\b")


@dataclass(frozen=True, eq=False)
class Lineup:
    sides: Sides
    roles: Sequence[Role]
    """Each side's role."""
    points: float
    shaky: bool = False
    """Nothing shows that these are opponents, so only a result that is written out can vouch for them."""

    @property
    def seats(self) -> list[Profile]:
        return [column for side in self.sides for column in side]

    @property
    def ranked(self) -> bool:
        return self.roles[0] in (Role.WINNER, Role.PLACE)

    @cached_property
    def labels(self) -> list[frozenset[str]]:
        return side_labels([[column.header for column in side] for side in self.sides])

    @property
    def meanings(self) -> dict[int, Meaning]:
        return {
            column.at: Meaning(role, 0, number, column.meant.tag)
            for number, (side, role) in enumerate(zip(self.sides, self.roles, strict=True), 1)
            for column in side
        }


def lineups(columns: Sequence[Profile]) -> list[Lineup]:
    """The lineups that agree with the organiser's roles, the best first."""
    headed = _from_headers(columns)
    if headed and any(column.chosen for column in headed.seats) and _obeys(headed, columns):
        return [headed]
    names = [c for c in columns if (c.is_open and c.holds_names) or c.chosen in _SEATS]
    groups = pools(names, counterparts(names, columns))
    groups = [group for group in groups if not any(belong_to(group, other) for other in groups)]
    numbered = [c for c in names if c.meant.role in (Role.FIRST, Role.SECOND, Role.PLAYER) and c.meant.side]
    numbered = [column for column in numbered if column.meant.rank < ID or not column.tokens & _CLUBS]
    if headed and (further := [c for c in numbered if c.meant.rank == headed.seats[0].meant.rank]):
        seats = sorted({*further, *headed.seats}, key=lambda column: column.at)
        groups += [seats] if len(seats) > 2 and headed.roles[0] is Role.FIRST else []
    found = [headed] if headed else list(_in_words(columns, headed_only=bool(groups)))
    found += (lineup for group in groups for lineup in _from_pool(group, columns))
    if headed:
        found += (_duel([g[:1], g[1:]], headed.points) for g in groups if _field_the_sides(g, headed))
    found = found or [Lineup([[column]], [role], 5) for column, role in listings(columns)]
    found = found or list(_without_pool(names, columns))
    best: dict[object, Lineup] = {}
    for lineup in sorted((_weighed(one, columns) for one in found), key=lambda one: -one.points):
        if _obeys(lineup, columns) and not (headed and _splits_a_team(lineup, headed)):
            best.setdefault((lineup.ranked, frozenset(map(frozenset, lineup.sides))), lineup)
    return list(best.values())[:8]


def _field_the_sides(pool: Sequence[Profile], headed: Lineup) -> bool:
    """Whether these are coaches or owners who each have several of the sides, and so may be the players."""
    if len(pool) != 2 or len(headed.seats) != 2 or not all(column.tokens & OWNERS for column in pool):
        return False
    if any(seat.meant.rank == 0 or seat in pool for seat in headed.seats):
        return False
    seats = sorted(headed.seats, key=lambda seat: seat.at)
    pairs = {
        pair
        for own, seat in zip(pool, seats, strict=True)
        for pair in zip(own.cells, seat.cells, strict=True)
    }
    return len(pairs) > 1.3 * len({owner for owner, _ in pairs})


def _obeys(lineup: Lineup, columns: Sequence[Profile]) -> bool:
    """Whether every seat that the organiser gave is kept. Beside two sides, the winner's column is no seat."""
    roles = {at: meant.role for at, meant in lineup.meanings.items()}
    beside = () if lineup.ranked else (Role.WINNER, Role.LOSER)
    return all(
        roles.get(column.at) is column.chosen or (column.at not in roles and column.chosen in beside)
        for column in columns
        if column.chosen in (*_SEATS, Role.GAME)
    )


def _splits_a_team(lineup: Lineup, headed: Lineup) -> bool:
    """Whether the lineup keeps a team that the headers give, but only a part of the other."""
    sizes, full = (sorted(map(len, one.sides)) for one in (lineup, headed))
    return set(lineup.seats) < set(headed.seats) and len(full) == 2 and full[0] == full[1] == sizes[-1]


def _weighed(lineup: Lineup, columns: Sequence[Profile]) -> Lineup:
    """The lineup with fewer points if its players are codes, leave others out or meet themselves. In go, Black is first."""
    sides = lineup.sides
    plays_go = any("komi" in c.tokens or c.mostly(GO.fullmatch) for c in columns[:30])
    if plays_go and len(sides) == 2 and lineup.labels[1] & BLACK and not any(c.chosen for c in lineup.seats):
        sides = sides[::-1]
    points = lineup.points - 6 * bool(strays(columns, lineup.seats))
    points -= 6 * all(not seat.chosen and seat.mostly(_CODES.fullmatch) for seat in lineup.seats)
    return Lineup(sides, lineup.roles, points - 3 * meet_themselves(sides), lineup.shaky)


def _named(columns: Sequence[Profile], role: Role) -> list[Profile]:
    """The columns whose header gives them the role: those with names if there are any, and of the best rank."""
    having = [column for column in columns if column.meant.role is role]
    unchosen = [column for column in having if not column.chosen]
    fitting = [column for column in unchosen if column.holds_text or not column.said]
    if not any(column.said for column in fitting) and len(unchosen) == len(having):
        # Players may go by numbers, but not by yes and no.
        fitting = [c for c in unchosen if not c.said or (c.holds_numbers and not set(c.figures) <= {0, 1})]
    # A column that only ever says “Team 1” holds the side's label.
    fitting = [
        c for c in fitting if len(set(c.said)) != 1 or len(c.said) < 8 or not tokens(c.said[0]) & TEAMS
    ]
    rivals = [c for c in having if c.chosen or (c in fitting and c.said)]
    best = min((column.meant.rank for column in rivals if column.meant.tag != "partner"), default=ID)
    kept = [column for column in fitting if column.meant.rank <= best or column.meant.tag == "partner"]
    if best == ID:  # The id of a player's team is no further player.
        kept = [column for column in kept if not column.tokens & _CLUBS] or kept
    return [column for column in having if column.chosen or column in kept]


def _from_headers(columns: Sequence[Profile]) -> Lineup | None:
    """The sides as the organiser and the headers give them."""
    first, second, winner, loser, place = (_named(columns, role) for role in SIDES)
    if all(c.holds_numbers and not c.chosen for c in first) and any(c.holds_text for c in second):
        first = []  # Beside an opponent's name, the numbers under “Me” are a score.
    if games := [column for column in columns if column.chosen is Role.GAME]:
        return Lineup([games[:1]], [Role.GAME], 6)
    if teams := _against_opponents(columns):
        return _headed(teams, [Role.FIRST, Role.SECOND], columns)
    if place:
        place.sort(key=lambda column: (_place(column) or 0) if all(map(_place, place)) else 0)
        sides = [winner, *([column] for column in place), loser]
        roles = [Role.WINNER, *[Role.PLACE] * len(place), Role.LOSER]
        return Lineup(list(filter(None, sides)), [r for r, side in zip(roles, sides, strict=True) if side], 6)
    players = [c for c in _named(columns, Role.PLAYER) if c.chosen or (not c.meant.side and c.holds_text)]
    partners = [column for column in players if column.meant.tag == "partner" and not column.chosen]
    players = [column for column in players if column not in partners]
    if len(players) == 2 and players[0].header == players[1].header and not (first or second or loser):
        first, second, players = players[:1], players[1:], []
    if second and not first and not players:  # Whoever reports a game against an opponent has played it.
        reporters = [c for c in columns if c.meant == ASIDE and not c.chosen and c.holds_names]
        players = [c for c in reporters if overlap(c, second[0]) and not echoes(c, second)]
    if any(c.meant.role is Role.SECOND and c.meant.rank == 2 and c not in second for c in columns):
        players = [
            c for c in players if c.chosen or c.meant.rank < 2
        ]  # Their club meets the opponent's club.
    if second and not first and players:
        first, players, partners = [players[0], *partners], players[1:], []
    # “Player 1, Partner, Player 2, Partner”, or one header merged over a team's columns
    unheaded = [c for c in columns if not c.header and c.is_open and c.holds_names]
    seats = first + second + winner + loser
    merged = [c for c in unheaded if any(seat.at + 1 == c.at and seat.meant.rank == 2 for seat in seats)]
    merged = merged if len(merged) == len(seats) == 2 and not any(echoes(c, seats) for c in merged) else []
    for partner in partners + (merged or strays(unheaded, seats)):
        for side in (first, second, winner, loser):
            if any(column.at == partner.at - 1 for column in side):
                side.append(partner)
    further = [[column] for column in players if column.chosen]
    ranked = winner and loser and not any(column.chosen for column in first + second)
    if first and second and not (ranked and any(column.chosen for column in winner + loser)):
        return _headed(
            [first, second, *further], [Role.FIRST, Role.SECOND, *[Role.PLAYER] * len(further)], columns
        )
    if winner and loser:
        return _headed([winner, loser], [Role.WINNER, Role.LOSER], columns)
    if any(column.chosen or column.meant.tag == "opponent" for column in second):
        return Lineup([partners, second], [Role.PLAYER, Role.SECOND], 0)
    if further and any(column.chosen for column in winner + loser):
        return Lineup(further, [Role.PLAYER] * len(further), 6)
    return None


def _against_opponents(columns: Sequence[Profile]) -> Sides:
    """Beside “Opponent 1” and “Opponent 2”, the numbers of the other two count partners and not sides."""
    seats = [c for c in columns if c.meant.role in (Role.FIRST, Role.SECOND, Role.PLAYER) and c.holds_names]
    people = [column for column in seats if column.meant.rank < 2]
    theirs = [column for column in people if column.meant.tag == "opponent"]
    own = [column for column in people if column not in theirs]
    return [own, theirs] if len(own) == len(theirs) > 1 and not any(c.chosen for c in seats) else []


def _headed(sides: Sides, roles: Sequence[Role], columns: Sequence[Profile]) -> Lineup:
    seats = [column for side in sides for column in side]
    points = _header_points(seats) if any(column.holds_text for column in seats) else -2
    return Lineup(sides, roles, points + (team_points(sides, columns) + 2 if len(seats) > len(sides) else 0))


def _header_points(seats: Sequence[Profile]) -> float:
    headed = [column.meant for column in seats if column.header]
    if not headed or not all(meant.role in _SEATS for meant in headed):
        return _UNHEADED + 3 * are_people(seats)
    rank = min(meant.rank for meant in headed)
    if rank == ID and all(seat.tokens & _CLUBS for seat in seats):
        return _UNHEADED
    return _BY_RANK[1 if rank == 2 and are_people(seats) else rank]


def _from_pool(pool: list[Profile], columns: Sequence[Profile]) -> Iterator[Lineup]:
    # Two words that take turns are more often colours than people.
    few = len({name for column in pool for name in column.names}) <= 2
    points = _header_points(pool) - 2 * few
    places = list(map(_place, pool))
    in_order = len(set(places) - {None}) == len(pool) and (len(pool) > 2 or _says_place(pool[0]))
    if in_order:
        order = [[column] for column in sorted(pool, key=lambda column: _place(column) or 0)]
        yield Lineup(order, [Role.PLACE] * len(pool), points + 4)
    for listing, other in (pool, pool[::-1]) if len(pool) == 2 else ():
        # One cell lists all who played, and the other repeats the winner.
        if listing.names.total() > other.names.total() and echoes(other, [listing]) >= 0.6:
            if _header_points([listing]) > _UNHEADED or _meet_again(listing):
                yield Lineup([[listing]], [Role.PLAYER], points + 4)
            return
    if len(pool) == 2:
        yield _duel([pool[:1], pool[1:]], points)
        return
    for sides, bonus in () if in_order else partitions(pool, columns):
        yield _duel(sides, points + bonus)
    numbers = [column.meant.side for column in pool if column.meant.role in _SEATS and column.meant.side]
    if len(set(numbers)) < len(numbers):  # The headers put several players on one side.
        return
    everybody = [[column] for column in sorted(pool, key=lambda column: column.meant.side)]
    yield Lineup(everybody, [Role.FIRST, Role.SECOND, *[Role.PLAYER] * (len(pool) - 2)], points + 4)


def _meet_again(listing: Profile) -> bool:
    """Whether most of those listed are in different company too, unlike the parts of a path or a message."""
    companies = Counter(name for people in set(listing.people) for name in people)
    return (
        len(listing.said) < 8
        or 2 * sum(count > 1 for count in companies.values()) > len(companies)
        or len(companies) < 9
    )


def _says_place(column: Profile) -> bool:
    return bool(column.tokens & PLACE_WORDS or _ORDINAL.search(column.header.casefold()))


def _place(column: Profile) -> int | None:
    """The place that a header names, as “Winner”, “2nd” and “Platz 3” do."""
    if column.tokens & PERSONS and not column.tokens & PLACE_WORDS and _ORDINAL.search(column.header):
        return None  # The “1st player” began.
    number = re.search(r"\d{1,2}", column.header)
    if number and _says_place(column):
        return int(number[0])
    places = [_ORDINALS[word] for word in column.tokens if word in _ORDINALS]
    return None if number or not places or "player" in column.tokens else max(places)


def _duel(sides: Sides, points: float, shaky: bool = False) -> Lineup:
    """Two sides, in the order that their headers give, or else in that of their columns."""
    labels = side_labels([[column.header for column in side] for side in sides])
    lean = [bool(label & WON) - bool(label & LOST) for label in labels]
    if not any(lean) and all(label & {"w", "l"} for label in labels):
        lean = [int("w" in label) for label in labels]
    if lean[0] != lean[1]:
        return Lineup(sides if lean[0] > lean[1] else sides[::-1], [Role.WINNER, Role.LOSER], points + 2)
    marks = [min((one for one in label if len(one) == 1), default="") for label in labels]
    said = [side[0].chosen or side[0].meant.role for side in sides]
    turned = said[0] is not said[1] and (said[0] is Role.SECOND or said[1] is Role.FIRST)
    turned |= bool(labels[0] & OPPOSING) and not labels[1] & OPPOSING and not any(s[0].chosen for s in sides)
    if turned or marks in (["2", "1"], ["1", "0"], ["b", "a"]):
        sides = sides[::-1]
    return Lineup(sides, [Role.FIRST, Role.SECOND], points, shaky)


def _without_pool(names: Sequence[Profile], columns: Sequence[Profile]) -> Iterator[Lineup]:
    """The lineups of a table in which no name changes sides: a short one, a single round or a team match."""
    if len(names) > 2:
        names = [column for column in names if column.mostly(lambda cell: len(cell) > 1)]
    crowded = len(names) > 2 and len(columns[0].cells) > 3
    pair = [column for column in names if not (crowded and _labels_games(column))]
    headless = not any(column.header for column in columns)
    if len(names) == 4 and headless and len(columns[0].cells) <= 3:
        yield _duel([names[:2], names[2:]], 0)
    for at, one in enumerate(names[:6]):
        for other in names[at + 1 : 6]:
            if _are_twins(one, other) or _have_twin_scores(one, other, columns):
                yield _duel([[one], [other]], _header_points([one, other]))
            elif pair == [one, other] and not any(column.meant.role is Role.PLAYER for column in pair):
                counts = sorted(len(set(column.said)) for column in pair)
                once = all(len(set(column.said)) == len(column.said) for column in pair)
                tiny = len(one.cells) <= 3 and len(columns) <= _NARROW
                if tiny or (headless and (counts[0] == 1 or 2 * counts[0] >= counts[1])):
                    yield _duel([[one], [other]], 0)
                elif once or counts[1] == 1:
                    yield _duel([[one], [other]], 0, shaky=once)


def _labels_games(column: Profile) -> bool:
    """Whether the column is the same throughout, as an event is, or counts the rows, as “M01”, “M02” does."""
    stems = {cell.rstrip("0123456789") for cell in column.said}
    return len(stems) == 1 and len(set(column.said)) in (1, len(column.cells))


def _in_words(columns: Sequence[Profile], headed_only: bool) -> Iterator[Lineup]:
    """The first column whose cells hold a pairing or a whole game."""
    for column in columns[:30]:
        headed, cells = column.meant.role is Role.GAME, column.said[:8]
        plausible = column.is_open and (headed or not headed_only) and column.holds_text
        if plausible and share(sum(map(is_game, cells)), len(cells)) >= 0.5:
            yield Lineup([[column]], [Role.GAME], 3 + 2 * headed)
            return


def _have_twin_scores(one: Profile, other: Profile, columns: Sequence[Profile]) -> bool:
    """Whether numbers follow each, under like headers that name a side: “Hosts, Goals hosts, Rest, Goals away”."""
    if other.at + 1 == len(columns):
        return False
    own, theirs = columns[one.at + 1], columns[other.at + 1]
    alike = own.holds_numbers and theirs.holds_numbers and (own.tokens & theirs.tokens) - one.tokens
    return bool(alike and one.tokens) and one.tokens < own.tokens


def _are_twins(one: Profile, other: Profile) -> bool:
    """Whether two headers differ only in a number or a letter, or name a winner and a loser."""
    if (one.tokens & WON and other.tokens & LOST) or (one.tokens & LOST and other.tokens & WON):
        return True
    difference = {word for word in one.tokens ^ other.tokens if " " not in word}
    return bool(one.tokens & other.tokens) and all(len(word) == 1 for word in difference)
