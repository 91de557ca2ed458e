BEGIN IMMEDIATE;

-- Every table but this one begins with its club, and ids count from 1 inside each club.
-- "position" is the order of play; bot/model/position.py has its layout.
CREATE TABLE clubs (
    id INTEGER PRIMARY KEY,
    language TEXT NOT NULL,
    time_zone TEXT NOT NULL,
    organiser_role INTEGER,
    results_channel INTEGER,
    organiser_channel INTEGER
) STRICT;

-- The last id given out per kind, so that none is used twice, and the club's revision.
CREATE TABLE counters (
    club INTEGER NOT NULL REFERENCES clubs,
    name TEXT NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (club, name)
) STRICT, WITHOUT ROWID;

-- Members who were organisers when last seen. Discord lists no members without a privileged intent.
CREATE TABLE organisers (
    club INTEGER NOT NULL REFERENCES clubs,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (club, user)
) STRICT, WITHOUT ROWID;

CREATE TABLE players (
    club INTEGER NOT NULL REFERENCES clubs,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    user INTEGER,
    follows_discord INTEGER NOT NULL,
    suspended INTEGER NOT NULL,
    retired INTEGER NOT NULL,
    birth_year INTEGER,
    merged_into INTEGER,
    notify TEXT NOT NULL,
    forgotten INTEGER NOT NULL,
    age_bands TEXT NOT NULL,
    PRIMARY KEY (club, id),
    UNIQUE (club, user)
) STRICT, WITHOUT ROWID;

-- A player's name and aliases. One spelling means one player.
CREATE TABLE names (
    club INTEGER NOT NULL,
    key TEXT NOT NULL,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (club, key),
    FOREIGN KEY (club, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX names_by_player ON names (club, player);

CREATE TABLE leagues (
    club INTEGER NOT NULL REFERENCES clubs,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    rulebook TEXT NOT NULL,
    today TEXT NOT NULL,
    policy TEXT NOT NULL,
    archived INTEGER NOT NULL,
    channel INTEGER,
    published INTEGER,
    PRIMARY KEY (club, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE channel_leagues (
    club INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    league INTEGER NOT NULL,
    PRIMARY KEY (club, channel),
    FOREIGN KEY (club, league) REFERENCES leagues
) STRICT, WITHOUT ROWID;

CREATE TABLE events (
    club INTEGER NOT NULL,
    id INTEGER NOT NULL,
    league INTEGER NOT NULL,
    name TEXT NOT NULL,
    first_day TEXT NOT NULL,
    last_day TEXT,
    gathers INTEGER NOT NULL,
    PRIMARY KEY (club, id),
    FOREIGN KEY (club, league) REFERENCES leagues
) STRICT, WITHOUT ROWID;

CREATE TABLE games (
    club INTEGER NOT NULL,
    number INTEGER NOT NULL,
    league INTEGER NOT NULL,
    position INTEGER NOT NULL,
    sides TEXT NOT NULL,  -- JSON: a list of player ids per side
    result TEXT NOT NULL,  -- JSON: places, scores, kind, shoot-out
    status TEXT NOT NULL CHECK (status IN ('pending', 'counted', 'void', 'withdrawn')),
    first_moves INTEGER NOT NULL,
    event INTEGER,
    weight REAL,
    played_at INTEGER,
    round TEXT,
    unrated INTEGER NOT NULL,
    PRIMARY KEY (club, number),
    FOREIGN KEY (club, league) REFERENCES leagues,
    FOREIGN KEY (club, event) REFERENCES events
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX games_in_order ON games (club, league, position);
CREATE INDEX games_by_event ON games (club, event, position) WHERE event IS NOT NULL;
CREATE INDEX games_pending ON games (club, number) WHERE status = 'pending';

-- An index of games.sides, kept by the triggers. Its key refuses a player who meets themselves.
CREATE TABLE seats (
    club INTEGER NOT NULL,
    player INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (club, player, game),
    FOREIGN KEY (club, player) REFERENCES players
) STRICT, WITHOUT ROWID;

CREATE TRIGGER seat_players AFTER INSERT ON games BEGIN
    INSERT INTO seats SELECT new.club, atom, new.number FROM json_tree(new.sides) WHERE atom IS NOT NULL;
END;
CREATE TRIGGER reseat_players AFTER UPDATE OF sides ON games WHEN old.sides != new.sides BEGIN
    DELETE FROM seats
    WHERE club = old.club AND game = old.number AND player IN (SELECT atom FROM json_tree(old.sides));
    INSERT INTO seats SELECT new.club, atom, new.number FROM json_tree(new.sides) WHERE atom IS NOT NULL;
END;
CREATE TRIGGER unseat_players AFTER DELETE ON games BEGIN
    DELETE FROM seats
    WHERE club = old.club AND game = old.number AND player IN (SELECT atom FROM json_tree(old.sides));
END;

CREATE TABLE reports (
    club INTEGER NOT NULL,
    game INTEGER NOT NULL,
    reporter INTEGER,
    reported_at INTEGER NOT NULL,
    channel INTEGER,
    message INTEGER,
    referral TEXT,
    undo_until INTEGER,
    echoed_by INTEGER,
    disputer INTEGER,
    dispute TEXT,
    ruled INTEGER NOT NULL,
    copies TEXT NOT NULL,
    ranks TEXT NOT NULL,
    PRIMARY KEY (club, game),
    FOREIGN KEY (club, game) REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX reports_by_time ON reports (club, reported_at);
CREATE INDEX reports_disputed ON reports (club, game) WHERE dispute IS NOT NULL;

CREATE TABLE adjustments (
    club INTEGER NOT NULL,
    id INTEGER NOT NULL,
    league INTEGER NOT NULL,
    player INTEGER NOT NULL,
    position INTEGER NOT NULL,
    rating REAL,
    points REAL NOT NULL,
    games INTEGER,
    k REAL,
    made_at INTEGER,
    PRIMARY KEY (club, id),
    FOREIGN KEY (club, league) REFERENCES leagues,
    FOREIGN KEY (club, player) REFERENCES players
) STRICT, WITHOUT ROWID;
CREATE INDEX adjustments_in_order ON adjustments (club, league, position);

CREATE TABLE imports (
    club INTEGER NOT NULL REFERENCES clubs,
    id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    league INTEGER,
    games INTEGER NOT NULL,
    additions TEXT NOT NULL,
    PRIMARY KEY (club, id)
) STRICT, WITHOUT ROWID;

-- Where a game came from: a row of an import, a site, or both.
CREATE TABLE origins (
    club INTEGER NOT NULL,
    game INTEGER NOT NULL,
    batch INTEGER,
    fingerprint INTEGER,
    site TEXT,
    PRIMARY KEY (club, game),
    FOREIGN KEY (club, game) REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX origins_by_site ON origins (club, site) WHERE site IS NOT NULL;

CREATE TABLE name_claims (
    club INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    player INTEGER NOT NULL,
    channel INTEGER,
    PRIMARY KEY (club, user),
    FOREIGN KEY (club, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE merges (
    club INTEGER NOT NULL,
    source INTEGER NOT NULL,
    target INTEGER NOT NULL,
    before TEXT NOT NULL,
    names TEXT NOT NULL,
    games TEXT NOT NULL,
    clashes TEXT NOT NULL,
    adjustments TEXT NOT NULL,
    accounts TEXT NOT NULL,
    PRIMARY KEY (club, source),
    FOREIGN KEY (club, source) REFERENCES players,
    FOREIGN KEY (club, target) REFERENCES players
) STRICT, WITHOUT ROWID;

-- Live messages and role updates. "kind" and "subject" are those of the job that updates one.
CREATE TABLE followers (
    club INTEGER NOT NULL REFERENCES clubs,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    league INTEGER,
    channel INTEGER,
    message INTEGER,
    done_at INTEGER NOT NULL,
    PRIMARY KEY (club, kind, subject),
    FOREIGN KEY (club, league) REFERENCES leagues ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE rating_roles (
    club INTEGER NOT NULL,
    role INTEGER NOT NULL,
    league INTEGER NOT NULL,
    rating REAL,
    rank INTEGER,
    warned INTEGER NOT NULL,
    PRIMARY KEY (club, role),
    FOREIGN KEY (club, league) REFERENCES leagues ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- The roles that we gave. Discord lists no role's members without a privileged intent.
CREATE TABLE grants (
    club INTEGER NOT NULL REFERENCES clubs,
    role INTEGER NOT NULL,
    user INTEGER NOT NULL,
    held INTEGER NOT NULL,
    PRIMARY KEY (club, role, user)
) STRICT, WITHOUT ROWID;

CREATE TABLE meetups (
    club INTEGER NOT NULL,
    id INTEGER NOT NULL,
    league INTEGER NOT NULL,
    stage TEXT NOT NULL,
    expires INTEGER NOT NULL,
    channel INTEGER,
    message INTEGER,
    waiting TEXT NOT NULL,
    size INTEGER NOT NULL,
    invited INTEGER,
    sides TEXT NOT NULL,
    PRIMARY KEY (club, id),
    FOREIGN KEY (club, league) REFERENCES leagues ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE TABLE seasons (
    club INTEGER NOT NULL,
    id INTEGER NOT NULL,
    league INTEGER NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    event INTEGER NOT NULL,
    channel INTEGER,
    message INTEGER,
    phase TEXT NOT NULL,
    round INTEGER NOT NULL,
    deadline INTEGER,
    told INTEGER NOT NULL,
    ended TEXT NOT NULL,
    previous INTEGER,
    archive TEXT NOT NULL,
    PRIMARY KEY (club, id),
    FOREIGN KEY (club, league) REFERENCES leagues,
    FOREIGN KEY (club, event) REFERENCES events
) STRICT, WITHOUT ROWID;

CREATE TABLE entrants (
    club INTEGER NOT NULL,
    season INTEGER NOT NULL,
    id INTEGER NOT NULL,
    players TEXT NOT NULL,
    name TEXT,
    division INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    rating REAL NOT NULL,
    first_round INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL,
    byes TEXT NOT NULL,
    PRIMARY KEY (club, season, id),
    FOREIGN KEY (club, season) REFERENCES seasons
) STRICT, WITHOUT ROWID;

-- "game" has no foreign key: a fixture whose game is void or gone is simply open again.
CREATE TABLE fixtures (
    club INTEGER NOT NULL,
    id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    division INTEGER NOT NULL,
    round INTEGER NOT NULL,
    board INTEGER NOT NULL,
    first INTEGER NOT NULL,
    second INTEGER,
    deadline INTEGER NOT NULL,
    game INTEGER,
    ruling TEXT,
    annulled INTEGER NOT NULL,
    advances INTEGER,
    time INTEGER,
    proposer INTEGER,
    asked INTEGER NOT NULL,
    published INTEGER NOT NULL,
    PRIMARY KEY (club, id),
    UNIQUE (club, game),
    FOREIGN KEY (club, season, first) REFERENCES entrants,
    FOREIGN KEY (club, season, second) REFERENCES entrants
) STRICT, WITHOUT ROWID;
CREATE INDEX fixtures_in_order ON fixtures (club, season, round, division, board);

CREATE TABLE requests (
    club INTEGER NOT NULL,
    id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    entrant INTEGER NOT NULL,
    wish TEXT NOT NULL,
    round INTEGER NOT NULL,
    fixture INTEGER,
    PRIMARY KEY (club, id),
    FOREIGN KEY (club, season, entrant) REFERENCES entrants
) STRICT, WITHOUT ROWID;

CREATE TABLE accounts (
    club INTEGER NOT NULL,
    player INTEGER NOT NULL,
    site TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    code TEXT,
    linked_at INTEGER NOT NULL,
    ratings TEXT NOT NULL,
    read_at INTEGER NOT NULL,
    polled_until INTEGER NOT NULL,
    PRIMARY KEY (club, player, site),
    FOREIGN KEY (club, player) REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX accounts_have_one_owner ON accounts (club, site, id) WHERE code IS NULL;

-- A site's game that looks like the hand-reported game "twin", until someone says whether it is.
CREATE TABLE doubts (
    club INTEGER NOT NULL,
    id INTEGER NOT NULL,
    site TEXT NOT NULL,
    twin INTEGER NOT NULL,
    claim TEXT NOT NULL,
    PRIMARY KEY (club, id),
    UNIQUE (club, site),
    FOREIGN KEY (club, twin) REFERENCES games ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- history and standings are a cache of the replay. standings holds each player's last history row.
CREATE TABLE history (
    club INTEGER NOT NULL,
    league INTEGER NOT NULL,
    player INTEGER NOT NULL,
    position INTEGER NOT NULL,
    before REAL NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    extra TEXT,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    peak REAL NOT NULL,
    last_day INTEGER NOT NULL,
    k REAL,
    PRIMARY KEY (club, league, player, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE standings (
    club INTEGER NOT NULL,
    league INTEGER NOT NULL,
    player INTEGER NOT NULL,
    position INTEGER NOT NULL,
    before REAL NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    extra TEXT,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    peak REAL NOT NULL,
    last_day INTEGER NOT NULL,
    k REAL,
    PRIMARY KEY (club, league, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_rating ON standings (club, league, rating DESC, last_day);
CREATE INDEX players_retired ON players (club, id) WHERE retired;

-- Who changed what. It holds ids and never a player's name.
CREATE TABLE log (
    club INTEGER NOT NULL REFERENCES clubs,
    id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    actor INTEGER,
    action TEXT NOT NULL,
    game INTEGER,
    player INTEGER,
    league INTEGER,
    before TEXT,
    after TEXT,
    reason TEXT,
    PRIMARY KEY (club, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX log_by_game ON log (club, game) WHERE game IS NOT NULL;

-- A preview or a question that waits for a button.
CREATE TABLE drafts (
    club INTEGER NOT NULL REFERENCES clubs,
    id INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    seen TEXT,  -- a digest of the effect that the owner was shown
    file BLOB,
    PRIMARY KEY (club, id)
) STRICT;

-- Deadlines and owed Discord actions. Scheduling one again replaces it, under a new id.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    club INTEGER NOT NULL REFERENCES clubs,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    detail INTEGER NOT NULL,
    due INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    body TEXT,
    UNIQUE (club, kind, subject, detail)
) STRICT;
CREATE INDEX jobs_by_due ON jobs (due);

-- The servers that the bot is in or was removed from, whether or not they have a club.
-- A club that only the command line has made has no row, and so is never deleted.
CREATE TABLE memberships (
    club INTEGER PRIMARY KEY,
    delete_at INTEGER,
    reprieved INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX memberships_ended ON memberships (club) WHERE delete_at IS NOT NULL;

PRAGMA user_version = 1;
COMMIT;
