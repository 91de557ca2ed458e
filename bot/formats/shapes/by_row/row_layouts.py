"""Which rows make a game, once it is settled which column holds the players."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from bot.formats.shapes import marks
from bot.formats.shapes.by_row.groupings import GAME_KEY, Grouping, numbers_games
from bot.formats.shapes.by_row.row_tables import NUMBERING, Layout, RowTable
from bot.formats.shapes.contests import Seat
from bot.formats.shapes.game_traits import Games, share, varies
from bot.formats.shapes.sample import Sample
from bot.formats.shapes.verdicts import Verdicts, camped, is_decided
from bot.formats.tables.cells import is_blank
from bot.formats.tables.grid import Row
from bot.formats.values import Role
from bot.model.game import MAX_PLAYERS
from bot.results import spelling

_CATEGORY = re.compile(r"[ck]ategor")


def best_layout(table: RowTable, player: int) -> Layout | None:
    sample = table.sample
    layouts, tried = [], set()
    for grouping in table.groupings:
        groups = grouping.sampled(sample, player)
        starts = (_evidence(table, grouping), *((group[0][0], len(group)) for group in groups))
        if starts in tried or player in grouping.keys:
            continue
        tried.add(starts)
        if layout := _layout(table, player, grouping, list(filter(None, map(table.present, groups)))):
            layouts.append(layout)
    return max(layouts, key=partial(_merit, table), default=None)


def _merit(table: RowTable, layout: Layout) -> tuple[bool, int, bool, bool, int]:
    """The games' own numbers come first, then the fit, the keys' headers, and the count of games."""
    return (
        numbers_games(table.sample, layout.grouping),
        layout.rows,
        *_evidence(table, layout.grouping),
        layout.sound,
    )


def _evidence(table: RowTable, grouping: Grouping) -> tuple[bool, bool]:
    """Whether headers say that the keys number the games, and whether there are keys at all."""
    sample, keys = table.sample, [at for at in grouping.keys if at != table.date]
    counted = any(sample.columns[at][0][-1:].isdecimal() for at in keys)
    return counted and all(sample.says(at, NUMBERING) for at in keys), table.is_keyed(grouping)


def _layout(table: RowTable, player: int, grouping: Grouping, groups: Games) -> Layout | None:
    several = [rows for rows in groups if len(rows) > 1]
    games: Games = [
        r for r in several if len({table.name(row, player) for row in r}) == len(r) <= MAX_PLAYERS
    ]
    total = sum(map(len, groups))
    if len(games) < max(2, 0.75 * len(several)) or 2 * sum(map(len, games)) < total:
        return None
    # Many plays that all won or lost together don't speak against the games' own numbers.
    if numbers_games(table.sample, grouping):
        games = table.candidates.contested(games)
    verdicts = table.candidates.verdicts(games, player, [at for at in table.texts if at != player])
    keyed = table.is_keyed(grouping)
    headed = grouping.is_headed(table.sample)
    if table.tallied and not (headed and verdicts.ranked):
        return None
    if not verdicts.ranked and verdicts.score is None:
        asks = keyed and table.candidates.could_decide(games)
        return Layout(player, grouping, verdicts, games) if asks else None
    if not (
        verdicts.ranked or verdicts.team_scores or verdicts.sets or share(games, varies, verdicts.score or 0)
    ):
        return None  # These are partners, and no opponents.
    seats = table.seats(games, player, verdicts)
    teamed = verdicts.team is not None and any(table.sample.columns[verdicts.team])
    camps = teamed or (camped(seats) and len(games) == len(groups))
    one_loser = verdicts.flags.get("true") == 0
    sound = [game for game in seats if verdicts.outsiders or _is_sound(game, camps or one_loser)]
    needed = 1 if grouping.size else 0.5 if keyed else 0.8
    if len(sound) < max(2, needed * len(games)):
        return None
    layout = Layout(player, grouping, verdicts, games, sum(map(len, sound)), len(sound))
    in_turn = verdicts.ranked and len(games) >= max(4, len(groups))
    if grouping.size and not (in_turn or names_again(table, layout)):
        return None
    # Kinds of points with no total are parts of one game.
    if any(_are_kinds(table.sample, games, at) for at in table.texts):
        return Layout(player, grouping, Verdicts(), games)
    # A season's final table looks like one game.
    seasons = [at for at in range(len(table.sample.columns)) if table.sample.role(at) is Role.SEASON]
    if any(len({rows[0][at] for rows in games}) == len(games) for at in seasons):
        return None
    return None if grouping.scattered and not (verdicts.ranked or headed) else layout


def names_again(table: RowTable, layout: Layout) -> bool | None:
    """Whether another column names each player's opponent in the same game.

    It is None if a column names players from outside the game, as in a table with a game a row.
    """
    names, player = set(table.sample.columns[layout.player]) - {""}, layout.player
    mirrored = False
    for at in table.texts:
        cells = [cell for cell in table.sample.columns[at] if cell]
        if at == player or (
            at not in table.opponents and 4 * sum(map(names.__contains__, cells)) < len(cells)
        ):
            continue
        if share(layout.games, _mirror, player, at) >= 0.9:
            mirrored |= not _are_partners(table, layout, at)
        elif share(layout.games, _one_of_them, player, at) < 0.8 and not _is_aside(table, layout, at):
            return None
    return mirrored


def _are_partners(table: RowTable, layout: Layout, at: int) -> bool:
    """Whether each player has the same outcome as the one whom this column names."""
    verdicts, player = layout.verdicts, layout.player
    outcome = next((own for own in (verdicts.flag, verdicts.place, verdicts.score) if own is not None), None)

    def alike(rows: Sequence[Row], outcome: int) -> bool:
        return {(row[player], row[outcome]) for row in rows} == {(row[at], row[outcome]) for row in rows}

    return outcome is not None and share(layout.games, alike, outcome) >= 0.9


def _is_aside(table: RowTable, layout: Layout, at: int) -> bool:
    """Whether, in games that plainly are games, a column names the host, or others of the same game."""
    sample, games, player = table.sample, layout.games, layout.player
    numbered = any(
        sample.says(key, GAME_KEY) and any(map(str.isdecimal, sample.columns[key][0]))
        for key in layout.grouping.keys
    )
    if not (numbered or layout.verdicts.place is not None) or share(games, lambda rows: len(rows) > 2) < 0.8:
        return False
    if not share(games, varies, at):
        return sample.role(at) is Role.IGNORE or sample.headers[at].casefold() == "host"
    return share(games, _among_them, player, at) >= 0.9


def _are_kinds(sample: Sample, games: Games, at: int) -> bool:
    """Whether a “category” changes from each supposed game to the next, while the first column stays the same."""
    if not sample.says(at, _CATEGORY) or share(games, varies, at):
        return False
    steps = [a[0][at] != b[0][at] and len(a) == len(b) and a[0][0] == b[0][0] for a, b in pairwise(games)]
    return 2 * sum(steps) > len(games)


def _is_sound(seats: Sequence[Seat], camps: bool) -> bool:
    if seats[0].points is not None:
        return is_decided([seat.points for seat in seats], camps)
    if seats[0].place is not None:
        return marks.is_ranking([seat.place for seat in seats])
    scores = [seat.score for seat in seats]
    return len(set(scores)) > 1 or (len(scores) == 2 and None not in scores)


def _mirror(rows: Sequence[Row], player: int, other: int) -> bool:
    pairs = {(row[player], row[other]) for row in rows}
    return all(a != b and (b, a) in pairs for a, b in pairs)


def _among_them(rows: Sequence[Row], player: int, other: int) -> bool:
    return all(any(own[player] in row[other] for own in rows) for row in rows if not is_blank(row[other]))


def _one_of_them(rows: Sequence[Row], player: int, other: int) -> bool:
    """Whether a column says one thing of the whole game, such as which of its players won or dealt."""
    said = {row[other] for row in rows} - {""}
    return len(said) < 2 and all(
        any(row[player] in cell for row in rows) or spelling.DREW.fullmatch(cell) for cell in said
    )
