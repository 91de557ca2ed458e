"""Which role each of a table's columns has."""

from collections.abc import Callable, Sequence

from bot.formats.tables.content import Cells, guess_roles, is_game, is_number, is_result, mostly
from bot.formats.tables.dates import looks_like_date, looks_like_time, might_be_date
from bot.formats.tables.grid import Row
from bot.formats.tables.headers import UNKNOWN, Meaning, meaning
from bot.formats.tables.layout import DATE_PARTS, SAMPLE, SIDES, FileTable
from bot.formats.values import Role
from bot.locales import Plural
from bot.model.errors import UserError, excerpt
from bot.model.player import name_key

_ROSTER = (Role.RATING, Role.GAMES, Role.K, Role.BIRTH_YEAR)
_SINGLE = (
    Role.DATE,
    Role.TIME,
    Role.GAME,
    Role.EVENT,
    Role.SEASON,
    Role.ROUND,
    Role.NEUTRAL,
    Role.WEIGHT,
    Role.SITE,
)


def assign_roles(table: FileTable, overrides: dict[str, Role]) -> None:
    """Give each column a role.

    The organiser's `overrides` come first, then the headers. Roles that are still missing are guessed from
    the cells.
    """
    columns: list[Cells] = [[row[at] for row in table.rows[:SAMPLE]] for at in range(len(table.headers))]
    said = [meaning(header) for header in table.headers]
    chosen = {at: role for key, role in overrides.items() for at in _named(key, table.headers)}
    meanings = [
        _checked(meant, cells, said) if at not in chosen else _overridden(meant, chosen[at])
        for at, (meant, cells) in enumerate(zip(said, columns, strict=True))
    ]
    table.meanings = meanings
    _pair_up(table, columns, chosen)
    _drop_surplus_columns(table, columns, chosen)
    roles = [meant.role for meant in meanings]
    free = [at for at, meant in enumerate(said) if meant == UNKNOWN and at not in chosen]
    guess_roles(columns, roles, free, headed=any(table.headers))
    guessed = [at for at in free if roles[at] is not meanings[at].role]
    for at in guessed:
        meanings[at] = Meaning(roles[at])
    if guessed and any(table.headers):
        table.notes.append(
            Plural(
                "Column {columns} has no header that I know, so I went by its content.",
                "Columns {columns} have no header that I know, so I went by their content.",
                len(guessed),
                columns=[at + 1 for at in guessed],
            )
        )


def _named(key: str, headers: Row) -> list[int]:
    if key.strip().isdecimal() and len(key) < 6 and 1 <= int(key) <= len(headers):
        return [int(key) - 1]
    if found := [at for at, header in enumerate(headers) if header and name_key(header) == name_key(key)]:
        return found
    raise UserError(
        "The table has no column “{column}”. Give its header, or its number from 1 to {count}.",
        column=excerpt(key),
        count=len(headers),
    )


def _overridden(meant: Meaning, role: Role) -> Meaning:
    return meant if meant.role is role else Meaning(role)


def _checked(meant: Meaning, cells: Cells, said: Sequence[Meaning]) -> Meaning:
    """Check a header's meaning against its cells: “Time” may be a time control, and “Day” a weekday."""
    if meant.tag in DATE_PARTS and {other.tag for other in said} >= set(DATE_PARTS):
        whole = any(other.role is Role.DATE and not other.tag for other in said)
        if not whole:
            return Meaning(Role.DATE, tag=meant.tag)
    if not any(cells):
        return meant
    if meant.role is Role.TIME:
        if not any(other.role is Role.DATE for other in said) and mostly(cells, might_be_date):
            return Meaning(Role.DATE, 4)
        return meant if mostly(cells, looks_like_time) else UNKNOWN
    if meant.role is Role.DATE and meant.rank and not mostly(cells, might_be_date):
        return UNKNOWN
    if meant.role is Role.ROUND and mostly(cells, looks_like_date):
        return meant if any(other.role is Role.DATE for other in said) else Meaning(Role.DATE, 4)
    if meant.role is Role.GAME:
        sided = any(other.role in (Role.FIRST, Role.SECOND, Role.LOSER) for other in said)
        return meant if not sided and mostly(cells[:12], is_game) else UNKNOWN
    return meant


def _pair_up(table: FileTable, columns: Sequence[Cells], chosen: dict[int, Role]) -> None:
    """Settle the headers whose meaning depends on another header, such as “Player” beside “Opponent”."""
    meanings = table.meanings

    def open_(role: Role) -> list[int]:
        return [at for at in table.having(role) if at not in chosen]

    def same_header(pair: list[int]) -> bool:
        return len(pair) == 2 and name_key(table.headers[pair[0]]) == name_key(table.headers[pair[1]])

    for side, (role, score) in enumerate([(Role.FIRST, Role.FIRST_SCORE), (Role.SECOND, Role.SECOND_SCORE)]):
        figures = [at for at in open_(role) if mostly(columns[at], is_number)]
        if len(figures) == 1 and same_header(open_(role)):  # “Home, Away, Home, Away”
            meanings[figures[0]] = Meaning(score, 3, side + 1)
    plain = [at for at in open_(Role.PLAYER) if not meanings[at].side]
    best = min((meanings[at].rank for at in plain), default=0)
    players = [at for at in plain if meanings[at].rank == best and not meanings[at].tag]
    if players and table.having(Role.SECOND) and not table.having(Role.FIRST):
        for at in (players[0], *(at for at in plain if meanings[at].tag == "partner")):
            meanings[at] = meanings[at]._replace(role=Role.FIRST, side=1)
    elif same_header(players) and not table.having(Role.FIRST, Role.SECOND, Role.LOSER):
        meanings[players[0]], meanings[players[1]] = Meaning(Role.FIRST), Meaning(Role.SECOND)
    # “Player 1, Partner, Player 2, Partner”
    for at in open_(Role.PLAYER):
        if at and meanings[at].tag == "partner" and not meanings[at].side and meanings[at - 1].role in SIDES:
            meanings[at] = meanings[at - 1]._replace(tag="partner")
    figures = [
        at for at in open_(Role.RESULT) if meanings[at].rank in (1, 2) and mostly(columns[at], is_number)
    ]
    first, second = table.having(Role.FIRST_SCORE), table.having(Role.SECOND_SCORE)
    if len(figures) == 1 and second and not first:
        meanings[figures[0]] = Meaning(Role.FIRST_SCORE)
    elif same_header(figures) and not first and not second:
        meanings[figures[0]], meanings[figures[1]] = Meaning(Role.FIRST_SCORE), Meaning(Role.SECOND_SCORE)
    elif len(figures) == 1 and not first and figures[0] + 1 < len(columns):
        # One header merged over both scores.
        beside = figures[0] + 1
        if not table.headers[beside] and beside not in chosen and mostly(columns[beside], is_number):
            meanings[figures[0]], meanings[beside] = Meaning(Role.FIRST_SCORE), Meaning(Role.SECOND_SCORE)
    elif len(first) == 1 and not second and not table.having(Role.RESULT) and first[0] not in chosen:
        meanings[first[0]] = Meaning(Role.RESULT)


def _drop_surplus_columns(table: FileTable, columns: Sequence[Cells], chosen: dict[int, Role]) -> None:
    """Leaves one column for each role that takes one, and only the roles that this kind of table has."""
    meanings = table.meanings

    def drop(unwanted: Sequence[int]) -> None:
        for at in unwanted:
            if at not in chosen:
                meanings[at] = UNKNOWN

    def keep_best(rivals: Sequence[int], test: Callable[[str], object] = bool) -> None:
        def order(at: int) -> tuple[bool, bool, int]:
            return at not in chosen, not mostly(columns[at], test), meanings[at].rank

        drop(sorted(rivals, key=order)[1:])

    for role in (*_SINGLE, *_ROSTER):
        if not (role is Role.DATE and {meanings[at].tag for at in table.having(role)} == set(DATE_PARTS)):
            keep_best(table.having(role))
    results = [at for at in table.having(Role.RESULT) if meanings[at].tag != "draw"]
    sets = [at for at in results if meanings[at].tag == "set"]
    if len(sets) < len(results) or table.having(Role.FIRST_SCORE):
        drop(sets)
        keep_best([at for at in results if at not in sets], is_result)
    scores = table.having(Role.FIRST_SCORE, Role.SECOND_SCORE)
    for role, side in {(meanings[at].role, max(meanings[at].side, 2)) for at in scores}:
        keep_best([at for at in table.having(role) if max(meanings[at].side, 2) == side])
    for role in SIDES:
        names = [at for at in table.having(role) if meanings[at].tag != "partner"]
        drop([at for at in names if meanings[at].rank > min(meanings[other].rank for other in names)])
    players = [at for at in table.having(Role.PLAYER) if not meanings[at].side]
    if table.having(*SIDES, Role.GAME):
        drop([*table.having(*_ROSTER), *players])
        if table.having(Role.FIRST) and table.having(Role.SECOND):
            drop(table.having(Role.LOSER))
    elif players:
        halves = [at for at in players if meanings[at].tag in ("given", "family")]
        keep_best([at for at in players if at not in halves])
        if len(halves) > 1:
            drop([at for at in players if at not in halves])
        drop(
            table.having(Role.TIME, Role.EVENT, Role.SEASON, Role.ROUND, Role.NEUTRAL, Role.WEIGHT, Role.SITE)
        )
        # A standings table has points, but a table of results isn't a roster.
        if table.having(Role.RATING, Role.K, Role.BIRTH_YEAR):
            drop([at for at in table.having(Role.RESULT) if meanings[at].rank])
