BEGIN IMMEDIATE;

-- The result that a dispute holds against the game's, for the same order of sides.
ALTER TABLE reports ADD COLUMN counter TEXT;

-- The remarks that came with a typed result.
ALTER TABLE reports ADD COLUMN note TEXT;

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
ALTER TABLE seasons ADD COLUMN playoffs TEXT;
ALTER TABLE seasons ADD COLUMN awaited TEXT;
ALTER TABLE seasons ADD COLUMN kept_places TEXT NOT NULL DEFAULT '[]';

-- The public messages that show a subject; bot/model/stored/subjects.py has the kinds and the topics.
-- "due" is when one must be drawn again: 0 after a change, NULL if nothing is owed.
CREATE TABLE cards (
    club INTEGER NOT NULL REFERENCES clubs,
    message INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,  -- JSON: the subject's fields
    topic TEXT NOT NULL,
    key INTEGER NOT NULL,
    digest TEXT,
    due INTEGER,
    changes INTEGER NOT NULL DEFAULT 0,
    attempts INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (club, message)
) STRICT, WITHOUT ROWID;
CREATE INDEX cards_by_topic ON cards (club, topic, key);
CREATE INDEX cards_due ON cards (club, due, message DESC) WHERE due IS NOT NULL;

INSERT OR IGNORE INTO cards (club, message, channel, kind, subject, topic, key)
SELECT club, message, channel, 'game', json_object('game', game), 'game', game FROM reports
UNION ALL SELECT club, json_extract(value, '$[1]'), json_extract(value, '$[0]'), 'game',
    json_object('game', game), 'game', game FROM reports, json_each(copies)
UNION ALL SELECT club, message, channel, 'meetup', json_object('meetup', id), 'meetup', id FROM meetups
UNION ALL SELECT club, message, channel, 'sign_up', json_object('season', id), 'season', id FROM seasons;

ALTER TABLE reports DROP COLUMN message;
ALTER TABLE reports DROP COLUMN copies;
ALTER TABLE meetups DROP COLUMN message;
ALTER TABLE seasons DROP COLUMN message;

-- The game that was reported with the meetup's buttons.
ALTER TABLE meetups ADD COLUMN game INTEGER;

-- What became of a claim. A settled one stays until its cards and its member have been told.
ALTER TABLE name_claims ADD COLUMN outcome TEXT;

CREATE VIEW open_games (club, game) AS
SELECT club, number FROM games INDEXED BY games_pending WHERE status = 'pending'
UNION ALL SELECT club, game FROM reports INDEXED BY reports_disputed WHERE dispute IS NOT NULL;

-- A due card needs the club's redraw job. One that has begun may have passed the card, so it is replaced.
-- An upsert that fires a trigger overrides its conflict clauses, so these statements have none.
CREATE TRIGGER owe_redraw AFTER UPDATE OF changes ON cards WHEN new.due = 0 BEGIN
    DELETE FROM jobs WHERE club = new.club AND kind = 'cards' AND due != 0;
    INSERT INTO jobs (club, kind, subject, detail, due) SELECT new.club, 'cards', 0, 0, 0
    WHERE NOT EXISTS (SELECT 1 FROM jobs WHERE club = new.club AND kind = 'cards');
END;

-- SQLite has no procedures. These empty views stand in for them: an INSERT is a call.
CREATE VIEW changed_topic (club, topic, key) AS SELECT 0, '', 0 WHERE FALSE;
CREATE TRIGGER mark_topic INSTEAD OF INSERT ON changed_topic BEGIN
    UPDATE cards SET due = 0, changes = changes + 1 WHERE club = new.club AND message IN (
        SELECT message FROM cards INDEXED BY cards_by_topic
        WHERE club = new.club AND topic = new.topic AND key = new.key
    );
END;

-- Series: bot/model/game.py and bot/model/seasons/season.py explain the columns.
ALTER TABLE games ADD COLUMN series INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fixtures ADD COLUMN earlier TEXT NOT NULL DEFAULT '[]';
CREATE INDEX fixtures_with_series ON fixtures (club, game) WHERE earlier != '[]';
-- A fixture is shown by its season's cards, but for those that are about another round.
CREATE VIEW changed_round (club, season, round) AS SELECT 0, 0, 0 WHERE FALSE;
CREATE TRIGGER mark_round INSTEAD OF INSERT ON changed_round BEGIN
    UPDATE cards SET due = 0, changes = changes + 1 WHERE club = new.club AND message IN (
        SELECT message FROM cards INDEXED BY cards_by_topic
        WHERE club = new.club AND topic = 'season' AND key = new.season
        AND coalesce(json_extract(subject, '$.round') = new.round, TRUE)
    );
END;

-- A game is shown by its own cards, and by those of its list, its season and a doubt about it.
CREATE VIEW changed_game (club, game) AS SELECT 0, 0 WHERE FALSE;
CREATE TRIGGER mark_game INSTEAD OF INSERT ON changed_game BEGIN
    INSERT INTO changed_round SELECT club, season, round FROM fixtures WHERE club = new.club AND game = new.game
    UNION ALL SELECT club, season, round FROM fixtures INDEXED BY fixtures_with_series
    WHERE club = new.club AND game > new.game AND earlier != '[]'
    AND new.game IN (SELECT value FROM json_each(earlier));
    INSERT INTO changed_topic SELECT new.club, 'game', new.game
    UNION ALL SELECT club, 'doubt', id FROM doubts WHERE club = new.club AND twin = new.game
    UNION ALL SELECT * FROM (
        SELECT club, topic, key FROM cards WHERE club = new.club AND topic = 'list' AND key <= new.game
        ORDER BY key DESC LIMIT 1
    );
END;

-- What any card may show, such as a name, reaches the cards of open games and the newest 200.
-- With a player, the cards of other people's games are left out.
CREATE VIEW changed_widely (club, player) AS SELECT 0, 0 WHERE FALSE;
CREATE TRIGGER mark_widely INSTEAD OF INSERT ON changed_widely BEGIN
    INSERT INTO changed_topic SELECT club, 'game', game FROM open_games WHERE club = new.club;
    UPDATE cards SET due = 0, changes = changes + 1 WHERE club = new.club AND message IN (
        SELECT message FROM cards WHERE club = new.club AND (
            new.player IS NULL OR topic != 'game'
            OR EXISTS (SELECT 1 FROM seats WHERE club = new.club AND player = new.player AND game = cards.key)
        ) ORDER BY message DESC LIMIT 200
    );
END;

CREATE TRIGGER games_updated AFTER UPDATE ON games BEGIN
    INSERT INTO changed_game VALUES (new.club, new.number);
END;
CREATE TRIGGER games_deleted AFTER DELETE ON games BEGIN
    INSERT INTO changed_game VALUES (old.club, old.number);
END;
CREATE TRIGGER reports_inserted AFTER INSERT ON reports BEGIN
    INSERT INTO changed_game VALUES (new.club, new.game);
END;
CREATE TRIGGER reports_updated AFTER UPDATE ON reports BEGIN
    INSERT INTO changed_game VALUES (new.club, new.game);
END;
CREATE TRIGGER meetups_updated AFTER UPDATE ON meetups BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'meetup', new.id);
END;
CREATE TRIGGER meetups_deleted AFTER DELETE ON meetups BEGIN
    INSERT INTO changed_topic VALUES (old.club, 'meetup', old.id);
END;
CREATE TRIGGER name_claims_updated AFTER UPDATE ON name_claims BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'claim', new.user);
END;
CREATE TRIGGER name_claims_deleted AFTER DELETE ON name_claims BEGIN
    INSERT INTO changed_topic VALUES (old.club, 'claim', old.user);
END;
-- A member whose name fitted an unlinked player's, and what they answered to "Is that you?".
CREATE TABLE recognitions (
    club INTEGER NOT NULL REFERENCES clubs,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    player INTEGER,
    offered TEXT NOT NULL,
    answer TEXT NOT NULL,
    changes INTEGER NOT NULL,
    channel INTEGER,
    last_game INTEGER NOT NULL,
    last_entrant INTEGER NOT NULL,
    sites TEXT NOT NULL,
    games TEXT NOT NULL,
    account TEXT NOT NULL,
    PRIMARY KEY (club, user),
    FOREIGN KEY (club, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TRIGGER recognitions_updated AFTER UPDATE ON recognitions BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'claim', new.user);
END;
CREATE TRIGGER recognitions_deleted AFTER DELETE ON recognitions BEGIN
    INSERT INTO changed_topic VALUES (old.club, 'claim', old.user);
END;
CREATE TRIGGER doubts_updated AFTER UPDATE ON doubts BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'doubt', new.id);
END;
CREATE TRIGGER doubts_deleted AFTER DELETE ON doubts BEGIN
    INSERT INTO changed_topic VALUES (old.club, 'doubt', old.id);
END;
-- A podium names the season that follows.
CREATE TRIGGER seasons_updated AFTER UPDATE ON seasons BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'season', new.id), (new.club, 'season', new.previous);
END;
CREATE TRIGGER seasons_deleted AFTER DELETE ON seasons BEGIN
    INSERT INTO changed_topic VALUES (old.club, 'season', old.id);
END;
CREATE TRIGGER entrants_inserted AFTER INSERT ON entrants BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'season', new.season);
END;
CREATE TRIGGER entrants_updated AFTER UPDATE ON entrants BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'season', new.season);
END;
CREATE TRIGGER entrants_deleted AFTER DELETE ON entrants BEGIN
    INSERT INTO changed_topic VALUES (old.club, 'season', old.season);
END;
-- A game's card says where its series stands and whether it goes on, so a change reaches the games of the same
-- players around it.
CREATE VIEW changed_series (club, game, one, two) AS SELECT 0, 0, 0, 0 WHERE FALSE;
CREATE TRIGGER mark_series INSTEAD OF INSERT ON changed_series BEGIN
    INSERT INTO changed_topic SELECT * FROM (
        SELECT one.club, 'game', one.game FROM seats one CROSS JOIN seats two
        ON two.club = one.club AND two.game = one.game AND two.player = new.two
        WHERE one.club = new.club AND one.player = new.one AND one.game > new.game
        ORDER BY one.game LIMIT 50
    ) UNION ALL SELECT two.club, 'game', two.game FROM (
        SELECT game FROM seats WHERE club = new.club AND player = new.one AND game < new.game
        ORDER BY game DESC LIMIT 50
    ) one CROSS JOIN seats two ON two.club = new.club AND two.game = one.game AND two.player = new.two;
END;
CREATE TRIGGER series_inserted AFTER INSERT ON games WHEN new.series BEGIN
    INSERT INTO changed_series
    VALUES (new.club, new.number, json_extract(new.sides, '$[0][0]'), json_extract(new.sides, '$[1][0]'));
END;
CREATE TRIGGER series_updated AFTER UPDATE ON games WHEN old.series OR new.series BEGIN
    INSERT INTO changed_series
    VALUES (old.club, old.number, json_extract(old.sides, '$[0][0]'), json_extract(old.sides, '$[1][0]'));
END;
CREATE TRIGGER series_ruled AFTER UPDATE ON fixtures
WHEN old.ruling IS NOT new.ruling OR old.annulled != new.annulled BEGIN
    INSERT INTO changed_topic SELECT new.club, 'game', new.game WHERE new.game IS NOT NULL
    UNION ALL SELECT new.club, 'game', value FROM json_each(new.earlier);
END;
CREATE TRIGGER fixtures_inserted AFTER INSERT ON fixtures BEGIN
    INSERT INTO changed_round VALUES (new.club, new.season, new.round);
END;
CREATE TRIGGER fixtures_updated AFTER UPDATE ON fixtures BEGIN
    INSERT INTO changed_round VALUES (new.club, new.season, new.round);
END;
CREATE TRIGGER fixtures_deleted AFTER DELETE ON fixtures BEGIN
    INSERT INTO changed_topic VALUES (old.club, 'season', old.season);
END;
CREATE TRIGGER requests_inserted AFTER INSERT ON requests BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'season', new.season);
END;
CREATE TRIGGER requests_updated AFTER UPDATE ON requests BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'season', new.season);
END;
CREATE TRIGGER requests_deleted AFTER DELETE ON requests BEGIN
    INSERT INTO changed_topic VALUES (old.club, 'season', old.season);
END;
CREATE TRIGGER origins_inserted AFTER INSERT ON origins WHEN new.site IS NOT NULL BEGIN
    INSERT INTO changed_game VALUES (new.club, new.game);
END;
CREATE TRIGGER origins_updated AFTER UPDATE OF site ON origins BEGIN
    INSERT INTO changed_game VALUES (new.club, new.game);
END;
CREATE TRIGGER origins_deleted AFTER DELETE ON origins WHEN old.site IS NOT NULL BEGIN
    INSERT INTO changed_game VALUES (old.club, old.game);
END;
-- An alert and a meetup's card link to the card of their game.
CREATE TRIGGER cards_inserted AFTER INSERT ON cards WHEN new.kind = 'game' BEGIN
    INSERT INTO changed_topic SELECT club, 'game', new.key FROM cards
    WHERE club = new.club AND topic = 'game' AND key = new.key AND kind = 'game_alert';
    INSERT INTO changed_topic SELECT club, 'meetup', id FROM meetups WHERE club = new.club AND EXISTS (
        SELECT 1 FROM seats WHERE club = new.club AND game = new.key AND player = json_extract(sides, '$[0][0]')
    );
END;
CREATE TRIGGER cards_deleted AFTER DELETE ON cards WHEN old.kind = 'game' BEGIN
    INSERT INTO changed_topic SELECT club, 'game', old.key FROM cards
    WHERE club = old.club AND topic = 'game' AND key = old.key AND kind = 'game_alert';
    INSERT INTO changed_topic SELECT club, 'meetup', id FROM meetups WHERE club = old.club AND EXISTS (
        SELECT 1 FROM seats WHERE club = old.club AND game = old.key AND player = json_extract(sides, '$[0][0]')
    );
END;

CREATE TRIGGER players_inserted AFTER INSERT ON players WHEN new.user IS NOT NULL BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'claim', new.user);
END;
CREATE TRIGGER players_updated AFTER UPDATE ON players
WHEN (old.name, old.user, old.suspended, old.retired, old.merged_into)
    IS NOT (new.name, new.user, new.suspended, new.retired, new.merged_into) BEGIN
    INSERT INTO changed_widely VALUES (new.club, new.id);
END;
CREATE TRIGGER leagues_updated AFTER UPDATE ON leagues
WHEN (old.name, old.rulebook, old.policy, old.archived) IS NOT (new.name, new.rulebook, new.policy, new.archived) BEGIN
    INSERT INTO changed_widely VALUES (new.club, NULL);
END;
CREATE TRIGGER events_updated AFTER UPDATE ON events WHEN old.name != new.name BEGIN
    INSERT INTO changed_widely VALUES (new.club, NULL);
END;
CREATE TRIGGER clubs_updated AFTER UPDATE ON clubs
WHEN (old.language, old.time_zone) != (new.language, new.time_zone) BEGIN
    INSERT INTO changed_widely VALUES (new.id, NULL);
END;

-- A request is kept with what became of it, and an agreed time holds while another is only proposed.
ALTER TABLE requests ADD COLUMN opponent INTEGER;
ALTER TABLE requests ADD COLUMN outcome TEXT;
ALTER TABLE requests ADD COLUMN deadline INTEGER;
ALTER TABLE fixtures ADD COLUMN agreed_before INTEGER;

-- A board of a match between teams: the match's fixture, and the two players as JSON.
ALTER TABLE fixtures ADD COLUMN match INTEGER;
ALTER TABLE fixtures ADD COLUMN players TEXT;

-- What a season needs to settle its games by itself; bot/model/seasons/conduct.py explains the JSON.
ALTER TABLE fixtures ADD COLUMN conduct TEXT NOT NULL DEFAULT '{}';
ALTER TABLE requests ADD COLUMN told INTEGER;

-- The zone in which a member types times. NULL until they were asked.
ALTER TABLE players ADD COLUMN time_zone TEXT;

-- The members' messages that mentioned the bot in the last days, so that an edit finds its report.
-- Of the text, only a digest is kept. bot/store/tables/mentions.py explains the columns.
CREATE TABLE mentions (
    club INTEGER NOT NULL REFERENCES clubs ON DELETE CASCADE,
    message INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    author INTEGER NOT NULL,
    written INTEGER NOT NULL,
    digest TEXT NOT NULL,
    game INTEGER,
    earlier TEXT NOT NULL,
    told INTEGER NOT NULL,
    reply INTEGER,
    draft INTEGER,
    PRIMARY KEY (club, message)
) STRICT, WITHOUT ROWID;
CREATE INDEX mentions_by_reply ON mentions (club, reply) WHERE reply IS NOT NULL;

-- Who came to a season without a team, who is away when, and the seats for which substitutes are asked.
-- bot/model/seasons/season.py explains the columns.
CREATE TABLE attendance (
    club INTEGER NOT NULL,
    season INTEGER NOT NULL,
    player INTEGER NOT NULL,
    offer TEXT,
    joined INTEGER NOT NULL,
    away TEXT NOT NULL,
    PRIMARY KEY (club, season, player),
    FOREIGN KEY (club, season) REFERENCES seasons ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE vacancies (
    club INTEGER NOT NULL,
    fixture INTEGER NOT NULL,
    entrant INTEGER NOT NULL,
    season INTEGER NOT NULL,
    ceiling INTEGER,
    widens INTEGER NOT NULL,
    PRIMARY KEY (club, fixture, entrant),
    FOREIGN KEY (club, season) REFERENCES seasons ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TRIGGER vacancies_inserted AFTER INSERT ON vacancies BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'season', new.season);
END;
CREATE TRIGGER vacancies_updated AFTER UPDATE ON vacancies BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'season', new.season);
END;
CREATE TRIGGER attendance_inserted AFTER INSERT ON attendance BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'season', new.season);
END;
CREATE TRIGGER attendance_updated AFTER UPDATE ON attendance BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'season', new.season);
END;
CREATE TRIGGER attendance_deleted AFTER DELETE ON attendance BEGIN
    INSERT INTO changed_topic VALUES (old.club, 'season', old.season);
END;

-- The game is past the league's daily cap for its players. Like the ratings, this follows from the record.
ALTER TABLE games ADD COLUMN capped INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_capped ON games (club, league, position) WHERE capped;

-- The picture that came with a game's report, or with its open dispute.
CREATE TABLE screenshots (
    club INTEGER NOT NULL,
    game INTEGER NOT NULL,
    of_dispute INTEGER NOT NULL,
    sender INTEGER,
    sent_at INTEGER NOT NULL,
    size INTEGER NOT NULL,
    picture BLOB NOT NULL,
    PRIMARY KEY (club, game, of_dispute),
    FOREIGN KEY (club, game) REFERENCES games ON DELETE CASCADE
) STRICT;
CREATE INDEX screenshots_by_age ON screenshots (club, sent_at, game, of_dispute, size);
CREATE TRIGGER screenshots_inserted AFTER INSERT ON screenshots BEGIN
    INSERT INTO changed_game VALUES (new.club, new.game);
END;
CREATE TRIGGER screenshots_deleted AFTER DELETE ON screenshots BEGIN
    INSERT INTO changed_game VALUES (old.club, old.game);
END;
CREATE TRIGGER dispute_ended AFTER UPDATE OF dispute ON reports
WHEN old.dispute IS NOT NULL AND new.dispute IS NULL BEGIN
    DELETE FROM screenshots WHERE club = new.club AND game = new.game AND of_dispute;
END;

-- The games that were voided together and are void still, each with the status that it had.
CREATE TABLE voided_together (
    club INTEGER NOT NULL,
    game INTEGER NOT NULL,
    batch INTEGER NOT NULL,
    status TEXT NOT NULL,
    PRIMARY KEY (club, game),
    FOREIGN KEY (club, game) REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TRIGGER void_ended AFTER UPDATE OF status ON games WHEN old.status = 'void' AND new.status != 'void' BEGIN
    DELETE FROM voided_together WHERE club = new.club AND game = new.number;
END;

-- Results that looked like boosting, of which the organisers were told.
-- bot/store/tables/fair_play/boosting_alerts.py explains the columns.
CREATE TABLE boosting_alerts (
    club INTEGER NOT NULL,
    id INTEGER NOT NULL,
    league INTEGER NOT NULL,
    winners TEXT NOT NULL,
    feeders TEXT NOT NULL,
    games TEXT NOT NULL,
    fine INTEGER NOT NULL,
    PRIMARY KEY (club, id),
    FOREIGN KEY (club, league) REFERENCES leagues ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TRIGGER boosting_alerts_updated AFTER UPDATE ON boosting_alerts BEGIN
    INSERT INTO changed_topic VALUES (new.club, 'boosting', new.id);
END;
CREATE TRIGGER boosting_alerts_deleted AFTER DELETE ON boosting_alerts BEGIN
    INSERT INTO changed_topic VALUES (old.club, 'boosting', old.id);
END;
CREATE TRIGGER alerted_game_updated AFTER UPDATE OF status ON games
WHEN old.status != new.status AND old.status != 'pending' BEGIN
    INSERT INTO changed_topic SELECT club, 'boosting', id FROM boosting_alerts
    WHERE club = new.club AND new.number IN (SELECT value FROM json_each(games));
END;

-- The ends of a league's rankings, and the next one; bot/model/game.py and league.py explain the JSON.
ALTER TABLE leagues ADD COLUMN resets TEXT NOT NULL DEFAULT '[]';
ALTER TABLE leagues ADD COLUMN ending TEXT;

-- bot/store/tables/finals.py explains the columns.
CREATE TABLE finals (
    club INTEGER NOT NULL,
    league INTEGER NOT NULL,
    reset INTEGER NOT NULL,
    seal TEXT NOT NULL,
    corrected INTEGER NOT NULL,
    titles TEXT NOT NULL,
    PRIMARY KEY (club, league, reset),
    FOREIGN KEY (club, league) REFERENCES leagues ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- These two indexes alone tell who is on a leaderboard.
DROP INDEX standings_by_rating;
CREATE INDEX standings_by_rating ON standings (club, league, rating DESC, last_day, player, wins, draws, losses);
CREATE INDEX players_unlisted ON players (club, id) WHERE retired OR suspended;

-- What has happened on a ladder, in order. bot/model/seasons/season.py explains the columns.
CREATE TABLE ladder_steps (
    club INTEGER NOT NULL,
    season INTEGER NOT NULL,
    number INTEGER NOT NULL,
    time INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key INTEGER NOT NULL,
    PRIMARY KEY (club, season, number),
    FOREIGN KEY (club, season) REFERENCES seasons ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
-- No challenge has the number 0, so this leaves out the cards of single challenges.
CREATE TRIGGER ladder_steps_inserted AFTER INSERT ON ladder_steps BEGIN
    INSERT INTO changed_round VALUES (new.club, new.season, 0);
END;

-- Groups of players. bot/store/tables/groups.py explains the columns.
CREATE TABLE player_groups (
    club INTEGER NOT NULL REFERENCES clubs,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    basis TEXT NOT NULL,
    least INTEGER,
    under INTEGER,
    PRIMARY KEY (club, id)
) STRICT, WITHOUT ROWID;
CREATE TABLE group_members (
    club INTEGER NOT NULL,
    player_group INTEGER NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (club, player_group, player),
    FOREIGN KEY (club, player_group) REFERENCES player_groups ON DELETE CASCADE,
    FOREIGN KEY (club, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- The secret is the unguessable part of the site's address, and NULL while the site is switched off.
CREATE TABLE websites (
    club INTEGER PRIMARY KEY REFERENCES clubs ON DELETE CASCADE,
    name TEXT NOT NULL,
    secret TEXT UNIQUE
) STRICT;
CREATE TRIGGER websites_inserted AFTER INSERT ON websites WHEN new.secret IS NOT NULL BEGIN
    INSERT INTO changed_widely VALUES (new.club, NULL);
END;
CREATE TRIGGER websites_updated AFTER UPDATE ON websites WHEN old.secret IS NOT new.secret BEGIN
    INSERT INTO changed_widely VALUES (new.club, NULL);
END;
-- Where the host serves the websites, if at all. The process that serves them tells the other shards here.
CREATE TABLE web_host (url TEXT NOT NULL) STRICT;
ALTER TABLE players ADD COLUMN short_name INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_shortened ON players (club, id) WHERE short_name;

-- In the host file: the clubs that have a file of their own. One whose file is missing must not begin anew.
CREATE TABLE club_files (club INTEGER PRIMARY KEY, deleting INTEGER NOT NULL DEFAULT 0) STRICT;
-- In the host file: the clubs whose cards must be drawn again, because web_host has changed.
CREATE TABLE stale_links (club INTEGER PRIMARY KEY) STRICT;
-- In the host file: in whose file to look for a website's secret. A hint may be outdated, but is never missing.
CREATE TABLE site_hints (
    hint INTEGER NOT NULL,
    club INTEGER NOT NULL,
    PRIMARY KEY (hint, club)
) STRICT, WITHOUT ROWID;

-- A small file is held against the earlier imports without reading them all.
CREATE INDEX origins_by_fingerprint ON origins (club, fingerprint) WHERE fingerprint IS NOT NULL;
CREATE INDEX origins_by_batch ON origins (club, batch) WHERE batch IS NOT NULL;
-- Taking an import back deletes its players, and SQLite looks for each one's rows in these tables.
CREATE INDEX adjustments_by_player ON adjustments (club, player);
CREATE INDEX group_members_by_player ON group_members (club, player);

PRAGMA user_version = 2;
COMMIT;
