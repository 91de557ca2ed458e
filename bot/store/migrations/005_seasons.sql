BEGIN IMMEDIATE;

-- What it takes to undo a change of system, a merge, a season's closing, and a Leave.
ALTER TABLE leagues ADD COLUMN former_rulebooks TEXT NOT NULL DEFAULT '[]';
ALTER TABLE merges ADD COLUMN accounts_before TEXT NOT NULL DEFAULT '[]';
ALTER TABLE seasons ADD COLUMN closing TEXT;
ALTER TABLE seasons ADD COLUMN handover TEXT;
ALTER TABLE seasons ADD COLUMN kept_places TEXT NOT NULL DEFAULT '[]';

PRAGMA user_version = 5;
COMMIT;
