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

-- Every draft is a JSON list of objects.
UPDATE drafts SET body = '[{"numbers":[' || replace(body, ' ', ',') || ']}]' WHERE kind = 'games';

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
    kind TEXT NOT NULL CHECK (kind IN ('user', 'name', 'nickname')),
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

-- bot/store/restoring.py makes these two tables in a restored backup of format 1, so they may exist.

-- Stretches of time that the club's data knows nothing of, in Unix milliseconds. The numbers in a
-- message from such a time may mean something else now. "until" is NULL while the end isn't known.
CREATE TABLE IF NOT EXISTS gaps (
    club INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    since INTEGER NOT NULL,
    until INTEGER
) STRICT;
CREATE INDEX gaps_by_club ON gaps (club);

-- Players whom a restore brought back, until they have been forgotten again.
CREATE TABLE IF NOT EXISTS to_forget (
    club INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    player INTEGER NOT NULL,
    PRIMARY KEY (club, player)
) STRICT, WITHOUT ROWID;

-- The keys of an account's running games against linked members. NULL until the site was asked for them.
ALTER TABLE accounts ADD COLUMN running TEXT;

-- Format 1 took commands from servers that the bot wasn't in. With a row here, the next start finds the
-- bot absent, and their 30 days begin. What came with the command line's last import proves no such use.
WITH imported AS (SELECT club, max(id) AS entry FROM log WHERE action = 'import' AND actor IS NULL GROUP BY club)
INSERT OR IGNORE INTO memberships (club)
SELECT club FROM organisers
UNION SELECT club FROM drafts WHERE owner != 0
UNION SELECT club FROM log LEFT JOIN imported USING (club) WHERE actor IS NOT NULL AND id > coalesce(entry, 0)
UNION SELECT club FROM players WHERE club NOT IN (SELECT club FROM imported)
UNION SELECT club FROM name_claims WHERE club NOT IN (SELECT club FROM imported);

-- What it takes to undo a change of system, a merge, a season's closing, and a Leave.
ALTER TABLE leagues ADD COLUMN former_rulebooks TEXT NOT NULL DEFAULT '[]';
ALTER TABLE merges ADD COLUMN accounts_before TEXT NOT NULL DEFAULT '[]';
ALTER TABLE seasons ADD COLUMN closing TEXT;
ALTER TABLE seasons ADD COLUMN handover TEXT;
ALTER TABLE seasons ADD COLUMN kept_places TEXT NOT NULL DEFAULT '[]';

PRAGMA user_version = 2;
COMMIT;
