PRAGMA user_version = 5;

-- `role` is null, 'moderator' or 'admin'.
ALTER TABLE players ADD COLUMN role TEXT;
ALTER TABLE players ADD COLUMN engine INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN muted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_role ON players (role) WHERE role IS NOT NULL;

-- A player's notices are numbered from 1. They have read those up to `read_n`.
CREATE TABLE inboxes (player BLOB PRIMARY KEY, last_n INTEGER NOT NULL, read_n INTEGER NOT NULL DEFAULT 0) STRICT, WITHOUT ROWID;
CREATE TABLE notices (
    player BLOB NOT NULL,
    n INTEGER NOT NULL,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    game BLOB,
    tournament BLOB,
    actor BLOB,
    detail TEXT,
    PRIMARY KEY (player, n)
) STRICT, WITHOUT ROWID;

CREATE TABLE blocks (player BLOB NOT NULL, blocked BLOB NOT NULL, PRIMARY KEY (player, blocked)) STRICT, WITHOUT ROWID;

-- The node that has a seek's socket keeps moving `expires` on.
CREATE TABLE seeks (
    player BLOB PRIMARY KEY,
    id BLOB NOT NULL UNIQUE,
    terms TEXT NOT NULL,
    rating REAL NOT NULL,
    at INTEGER NOT NULL,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- A subscription counts only while its `token` does.
CREATE TABLE push_subscriptions (
    endpoint TEXT PRIMARY KEY,
    player BLOB NOT NULL,
    token BLOB NOT NULL,
    public_key TEXT NOT NULL,
    auth TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX push_subscriptions_player ON push_subscriptions (player);

-- `events` has spaces between its words. `error` is that of the last delivery.
CREATE TABLE webhooks (
    id BLOB PRIMARY KEY,
    url TEXT NOT NULL,
    format TEXT NOT NULL,
    secret TEXT NOT NULL,
    events TEXT NOT NULL,
    error TEXT
) STRICT, WITHOUT ROWID;

-- The ids of these two are of version 7, so they sort by time. A null `actor` is the host's command line.
CREATE TABLE reports (
    id BLOB PRIMARY KEY,
    at INTEGER NOT NULL,
    reporter BLOB NOT NULL,
    player BLOB NOT NULL,
    game BLOB,
    text TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE moderation_log (
    id BLOB PRIMARY KEY,
    at INTEGER NOT NULL,
    actor BLOB,
    action TEXT NOT NULL,
    player BLOB,
    game BLOB
) STRICT, WITHOUT ROWID;

CREATE TABLE password_resets (player BLOB PRIMARY KEY, hash BLOB NOT NULL UNIQUE, expires INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- `due` is when a tournament next needs a server. Each game that ends makes it due, and adds to `wakes`.
CREATE TABLE tournaments (
    id BLOB PRIMARY KEY,
    created_at INTEGER NOT NULL,
    organiser BLOB NOT NULL,
    listed INTEGER NOT NULL,
    terms TEXT NOT NULL,
    settings TEXT NOT NULL,
    status TEXT NOT NULL,
    round INTEGER NOT NULL,
    entrants INTEGER NOT NULL,
    due INTEGER,
    wakes INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX tournaments_created ON tournaments (created_at);
CREATE INDEX tournaments_status ON tournaments (status, created_at);
CREATE INDEX tournaments_due ON tournaments (due) WHERE due IS NOT NULL;
CREATE TABLE tournament_events (
    tournament BLOB NOT NULL,
    n INTEGER NOT NULL,
    at INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (tournament, n)
) STRICT, WITHOUT ROWID;
CREATE TABLE entrants (player BLOB NOT NULL, tournament BLOB NOT NULL, PRIMARY KEY (player, tournament)) STRICT, WITHOUT ROWID;
ALTER TABLE games ADD COLUMN tournament BLOB;
CREATE INDEX games_tournament ON games (tournament, key) WHERE tournament IS NOT NULL;

-- When a rating last changed, since its uncertainty grows with absence.
ALTER TABLE ratings ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
UPDATE ratings SET at = coalesce(
    (SELECT at FROM rating_points p WHERE p.player = ratings.player AND p.kind = ratings.kind AND p.n = ratings.games), 0
);
