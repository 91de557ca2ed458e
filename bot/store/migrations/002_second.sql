BEGIN IMMEDIATE;

-- The result that a dispute holds against the game's, for the same order of sides.
ALTER TABLE reports ADD COLUMN counter TEXT;

-- The newest game when the sides were formed. No game up to that one can be the meetup's.
ALTER TABLE meetups ADD COLUMN formed_after INTEGER NOT NULL DEFAULT 0;

UPDATE meetups SET formed_after = coalesce(
    (SELECT max(game) FROM reports WHERE club = meetups.club AND reported_at < meetups.expires - 7 * 86400), 0
) WHERE stage = 'ready';

-- An amended game is still recognised in the forms that it had before.
CREATE INDEX log_amendments ON log (club, json_extract(before, '$.day')) WHERE action = 'amend';

-- The players whose names stand in a draft's text or file.
ALTER TABLE drafts ADD COLUMN about TEXT NOT NULL DEFAULT '[]';

-- Nicknames and aliases that a player no longer has, so that forgetting can erase those too.
CREATE TABLE earlier_names (
    club INTEGER NOT NULL,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (club, player, name),
    FOREIGN KEY (club, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- Keyed hashes of a forgotten person's Discord id and names. "player" is their placeholder, and has
-- no row if they never were a player. Where the log and the reports had their id, they hold -player.
CREATE TABLE traces (
    club INTEGER NOT NULL REFERENCES clubs,
    kind TEXT NOT NULL CHECK (kind IN ('user', 'name')),
    hash TEXT NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (club, kind, hash, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE trace_keys (
    club INTEGER PRIMARY KEY REFERENCES clubs,
    key TEXT NOT NULL
) STRICT;

-- A placeholder can be named like any other player.
INSERT OR IGNORE INTO names
SELECT club, lower(name), id, name FROM players WHERE forgotten AND merged_into IS NULL;

PRAGMA user_version = 2;
COMMIT;
