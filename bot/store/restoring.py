"""What a backup must learn about the time since it was made, before it becomes the database.

All of it blocks. It keeps the backup's format, so that an older release can still open it.
"""

import sqlite3
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime

from bot.model.seasons.season import Phase
from bot.model.stored.jobs import RedrawGame, RedrawSignUp
from bot.store import copying
from bot.store.tables.cards import DISTRUST
from bot.store.tables.gaps import LAST_ACTIVITY, LAST_ACTIVITY_IN_FORMAT_1, milliseconds

# The same as in the migration that follows format 1.
_TABLES = """
CREATE TABLE IF NOT EXISTS gaps (
    club INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    since INTEGER NOT NULL,
    until INTEGER
) STRICT;
CREATE TABLE IF NOT EXISTS to_forget (
    club INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    player INTEGER NOT NULL,
    PRIMARY KEY (club, player)
) STRICT, WITHOUT ROWID;
"""
# These run for each file, so a plus or a CROSS JOIN makes SQLite begin with the few rows of `other`.
_HIGHER_COUNTERS = """
INSERT INTO main.counters SELECT * FROM other.counters
WHERE +club IN (SELECT id FROM main.clubs) AND value BETWEEN 0 AND (1 << 24) - 1
ON CONFLICT DO UPDATE SET value = max(value, excluded.value)
"""
# A number alone proves nothing: the club may have been deleted and begun again in between. It is
# the same person if both files have one of their games, or if the other continues this one's log.
_FORGOTTEN_SINCE = """
INSERT OR IGNORE INTO to_forget
SELECT club, id FROM other.players AS gone CROSS JOIN main.players AS back USING (club, id)
WHERE gone.forgotten AND NOT back.forgotten AND (
    EXISTS (
        SELECT 1 FROM main.seats AS seat JOIN other.seats USING (club, player, game)
        JOIN main.games AS ours ON ours.club = seat.club AND ours.number = seat.game
        JOIN other.games AS theirs ON theirs.club = seat.club AND theirs.number = seat.game
        WHERE seat.club = back.club AND seat.player = back.id AND ours.position = theirs.position
    ) OR EXISTS (
        SELECT 1 FROM main.log AS ours JOIN other.log USING (club, id, at, action)
        WHERE ours.club = back.club AND ours.id = (SELECT max(id) FROM main.log WHERE club = back.club)
    )
)
"""
_REDRAWN_SINCE = """
UPDATE main.cards AS ours SET due = 0, changes = changes + 1 WHERE NOT EXISTS (
    SELECT 1 FROM other.cards WHERE club = ours.club AND message = ours.message AND digest IS ours.digest
) AND club IN (SELECT id FROM other.clubs)
"""
# The site shows the restored players at once, so a name that was shortened since must stay so.
_SHORTENED_SINCE = """
UPDATE main.players SET short_name = 1 WHERE (club, id) IN (SELECT club, id FROM other.players WHERE short_name)
"""
_PRESENT_WEBSITES = """
REPLACE INTO main.websites SELECT * FROM other.websites WHERE +club IN (SELECT id FROM main.clubs)
"""
_REDRAW_LIVE = (
    "REPLACE INTO jobs (club, kind, subject, detail, due) SELECT club, kind, subject, 0, ?1 FROM followers"
)
_REDRAW_CARDS_OF_FORMAT_1 = f"""
REPLACE INTO jobs (club, kind, subject, detail, due)
SELECT club, '{RedrawGame.stored_name}', game, 0, ?1 FROM reports WHERE message IS NOT NULL
    AND (dispute IS NOT NULL OR (club, game) IN (SELECT club, number FROM games WHERE status = 'pending'))
UNION ALL SELECT club, '{RedrawSignUp.stored_name}', id, 0, ?1 FROM seasons WHERE phase = '{Phase.ENTRY}'
"""


def note_copied(copy: sqlite3.Connection, now: datetime) -> None:
    """Write into a backup when it was made, as a gap that begins now. The file may be renamed."""
    copy.executescript(_TABLES)
    copy.execute("INSERT INTO gaps SELECT id, ?, NULL FROM clubs", (milliseconds(now),))
    _switch_websites_off(copy)


def _switch_websites_off(copy: sqlite3.Connection) -> None:
    """An address may be revoked after a copy was made, so no copy's address can be trusted."""
    if copying.has_table(copy, "websites"):
        copy.executescript("PRAGMA secure_delete = ON; UPDATE websites SET secret = NULL")


def catch_up(
    copy: sqlite3.Connection,
    made: datetime | None,
    now: datetime,
    replaced: Collection[str],
    backups: Iterable[str],
) -> None:
    """`made` is the time in the backup's name. The last two are the URIs of files that may know what came later.

    Only the files that are replaced know which addresses of websites still hold.
    """
    copy.executescript(_TABLES)
    _switch_websites_off(copy)
    for others, also in ((replaced, [_PRESENT_WEBSITES]), (backups, [])):
        for other in others:
            # A file that is replaced may well be lost or damaged.
            with suppress(sqlite3.DatabaseError):
                _learn_from(copy, other, also)
    ((version,),) = copy.execute("PRAGMA user_version")
    with copy:
        copy.execute("BEGIN")
        _note_gap(copy, made, now, LAST_ACTIVITY if version > 1 else LAST_ACTIVITY_IN_FORMAT_1)
        copy.execute(_REDRAW_LIVE, (int(now.timestamp()),))
        if version > 1:
            for statement in DISTRUST:
                copy.execute(statement, (None,))
        else:
            copy.execute(_REDRAW_CARDS_OF_FORMAT_1, (int(now.timestamp()),))


def _note_gap(copy: sqlite3.Connection, made: datetime | None, now: datetime, last_activity: str) -> None:
    until = milliseconds(now)
    # A backup from the future was dated by a wrong clock.
    copy.execute("DELETE FROM gaps WHERE until IS NULL AND since > ?", (until,))
    if made is not None and made <= now:
        since = milliseconds(made)
    else:
        ((since,),) = copy.execute(last_activity, (None, until))
    copy.execute(
        "INSERT INTO gaps SELECT id, ?, NULL FROM clubs"
        " WHERE id NOT IN (SELECT club FROM gaps WHERE until IS NULL)",
        (since,),
    )
    copy.execute("UPDATE gaps SET until = ? WHERE until IS NULL", (until,))


def _learn_from(copy: sqlite3.Connection, other: str, also: list[str]) -> None:
    """Give no number out twice, and note who was forgotten and which cards were redrawn."""
    with copying.attached(copy, other):
        # Discord drops a post whose nonce, which is made from the job's id, it has just seen.
        with suppress(sqlite3.DatabaseError):
            copying.raise_sequences(copy)
        for statement in (_HIGHER_COUNTERS, _FORGOTTEN_SINCE, _SHORTENED_SINCE, _REDRAWN_SINCE, *also):
            with suppress(sqlite3.DatabaseError):
                copy.executescript(statement)
