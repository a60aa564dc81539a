-- Times are milliseconds since 1970. A game's `key` is made from its id, and grows with its creation time.

CREATE TABLE meta (name TEXT PRIMARY KEY, number INTEGER, text TEXT) STRICT, WITHOUT ROWID;
INSERT INTO meta (name, number) VALUES ('beat', 0), ('notice', 0), ('ratings', 0);

-- `login` (the name without case) and `shape` (the name as it looks) are set only for registered players.
CREATE TABLE players (
    id BLOB PRIMARY KEY,
    name TEXT NOT NULL,
    login TEXT,
    shape TEXT,
    password TEXT,
    banned INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX players_login ON players (login) WHERE login IS NOT NULL;
CREATE UNIQUE INDEX players_shape ON players (shape) WHERE shape IS NOT NULL;

CREATE TABLE tokens (hash BLOB PRIMARY KEY, player BLOB NOT NULL, created_at INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_player ON tokens (player);

-- `summary` is JSON without the names of people, which are only in `players`.
CREATE TABLE games (
    key INTEGER PRIMARY KEY,
    id BLOB NOT NULL,
    code TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    kind TEXT NOT NULL,
    size INTEGER,
    seats INTEGER NOT NULL,
    source TEXT NOT NULL,
    rated INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    creator BLOB NOT NULL,
    nonce TEXT,
    summary TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX games_nonce ON games (creator, nonce) WHERE nonce IS NOT NULL;
CREATE INDEX games_status ON games (status);
CREATE INDEX games_kind ON games (kind);
CREATE INDEX games_size ON games (size);
CREATE INDEX games_seats ON games (seats);
CREATE INDEX games_source ON games (source);
CREATE INDEX games_rated ON games (rated) WHERE rated = 1;
CREATE INDEX games_creator ON games (creator);

-- What changes with every move, kept narrow so that the busy games share a few pages.
-- `n` counts the game's events, and `event` is the last of them.
CREATE TABLE heads (
    game INTEGER PRIMARY KEY,
    n INTEGER NOT NULL DEFAULT 0,
    event INTEGER NOT NULL DEFAULT 0,
    plies INTEGER NOT NULL DEFAULT 0,
    turn INTEGER,
    due INTEGER
) STRICT;

-- The journal. A key of (game, n) would write a page for each move, so rows are only appended,
-- and each points to the one before it in its game. `author` is set for chat.
CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    prev INTEGER NOT NULL,
    n INTEGER NOT NULL,
    at INTEGER NOT NULL,
    author BLOB,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX events_author ON events (author) WHERE author IS NOT NULL;

-- `score` is null while the game is open, then 0 for no result, 1 for a loss, 2 for a draw and 3 for a win.
CREATE TABLE seats (
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    player BLOB,
    name TEXT,
    rank INTEGER,
    score INTEGER,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_player ON seats (player, game) WHERE player IS NOT NULL;
CREATE INDEX seats_name ON seats (name, game) WHERE name IS NOT NULL;
CREATE INDEX seats_open ON seats (player, game) WHERE score IS NULL AND player IS NOT NULL;
CREATE INDEX seats_won_player ON seats (player, game) WHERE score = 3;
CREATE INDEX seats_won_name ON seats (name, game) WHERE score = 3;

-- The first moves of each finished public game, each padded to five characters.
CREATE TABLE openings (
    size INTEGER NOT NULL,
    line TEXT NOT NULL,
    game INTEGER NOT NULL,
    winner INTEGER NOT NULL,
    PRIMARY KEY (size, line, game)
) STRICT, WITHOUT ROWID;

-- The sums of `openings` for the first two moves, which would otherwise be counted over most of all games.
CREATE TABLE opening_counts (
    size INTEGER NOT NULL,
    prefix TEXT NOT NULL,
    next TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (size, prefix, next)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER opening_added AFTER INSERT ON openings BEGIN
    INSERT INTO opening_counts
    SELECT NEW.size, substr(NEW.line, 1, 5 * ply), substr(NEW.line, 5 * ply + 1, 5), 1, NEW.winner = ply
    FROM (SELECT 0 AS ply UNION ALL SELECT 1) WHERE length(NEW.line) > 5 * ply
    ON CONFLICT DO UPDATE SET games = games + 1, wins = wins + excluded.wins;
END;
CREATE TRIGGER opening_removed AFTER DELETE ON openings BEGIN
    UPDATE opening_counts SET games = games - 1, wins = wins - (OLD.winner = length(prefix) / 5)
    WHERE size = OLD.size AND prefix IN ('', substr(OLD.line, 1, 5)) AND next = substr(OLD.line, length(prefix) + 1, 5);
END;

CREATE TABLE ratings (
    player BLOB NOT NULL,
    kind TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_best ON ratings (kind, rating);

CREATE TABLE rating_points (
    player BLOB NOT NULL,
    kind TEXT NOT NULL,
    n INTEGER NOT NULL,
    game INTEGER NOT NULL,
    at INTEGER NOT NULL,
    rating REAL NOT NULL,
    PRIMARY KEY (player, kind, n)
) STRICT, WITHOUT ROWID;

-- Stretches in which no server could take a move.
CREATE TABLE outages (began INTEGER PRIMARY KEY, ended INTEGER NOT NULL) STRICT;

-- Changes that running servers must hear of, such as a ban.
CREATE TABLE notices (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, kind TEXT NOT NULL, subject BLOB NOT NULL) STRICT;
