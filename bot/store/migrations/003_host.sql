BEGIN IMMEDIATE;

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

PRAGMA user_version = 3;
COMMIT;
