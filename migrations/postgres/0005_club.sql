-- `role` is null, 'moderator' or 'admin'.
ALTER TABLE players ADD COLUMN role TEXT;
ALTER TABLE players ADD COLUMN engine BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN muted BIGINT NOT NULL DEFAULT 0;
CREATE INDEX players_role ON players (role) WHERE role IS NOT NULL;

-- A player's notices are numbered from 1. They have read those up to `read_n`.
CREATE TABLE inboxes (player UUID PRIMARY KEY, last_n BIGINT NOT NULL, read_n BIGINT NOT NULL DEFAULT 0);
CREATE TABLE notices (
    player UUID NOT NULL,
    n BIGINT NOT NULL,
    kind TEXT NOT NULL,
    at BIGINT NOT NULL,
    game UUID,
    tournament UUID,
    actor UUID,
    detail TEXT,
    PRIMARY KEY (player, n)
);

CREATE TABLE blocks (player UUID NOT NULL, blocked UUID NOT NULL, PRIMARY KEY (player, blocked));

-- The node that has a seek's socket keeps moving `expires` on.
CREATE TABLE seeks (
    player UUID PRIMARY KEY,
    id UUID NOT NULL UNIQUE,
    terms TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    at BIGINT NOT NULL,
    expires BIGINT NOT NULL
);

-- A subscription counts only while its `token` does.
CREATE TABLE push_subscriptions (
    endpoint TEXT PRIMARY KEY,
    player UUID NOT NULL,
    token BYTEA NOT NULL,
    public_key TEXT NOT NULL,
    auth TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX push_subscriptions_player ON push_subscriptions (player);

-- `events` has spaces between its words. `error` is that of the last delivery.
CREATE TABLE webhooks (
    id UUID PRIMARY KEY,
    url TEXT NOT NULL,
    format TEXT NOT NULL,
    secret TEXT NOT NULL,
    events TEXT NOT NULL,
    error TEXT
);

-- The ids of these two are of version 7, so they sort by time. A null `actor` is the host's command line.
CREATE TABLE reports (
    id UUID PRIMARY KEY,
    at BIGINT NOT NULL,
    reporter UUID NOT NULL,
    player UUID NOT NULL,
    game UUID,
    text TEXT NOT NULL
);
CREATE TABLE moderation_log (
    id UUID PRIMARY KEY,
    at BIGINT NOT NULL,
    actor UUID,
    action TEXT NOT NULL,
    player UUID,
    game UUID
);

CREATE TABLE password_resets (player UUID PRIMARY KEY, hash BYTEA NOT NULL UNIQUE, expires BIGINT NOT NULL);

-- `due` is when a tournament next needs a server. Each game that ends makes it due, and adds to `wakes`.
CREATE TABLE tournaments (
    id UUID PRIMARY KEY,
    created_at BIGINT NOT NULL,
    organiser UUID NOT NULL,
    listed BIGINT NOT NULL,
    terms TEXT NOT NULL,
    settings TEXT NOT NULL,
    status TEXT NOT NULL,
    round BIGINT NOT NULL,
    entrants BIGINT NOT NULL,
    due BIGINT,
    wakes BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX tournaments_created ON tournaments (created_at);
CREATE INDEX tournaments_status ON tournaments (status, created_at);
CREATE INDEX tournaments_due ON tournaments (due) WHERE due IS NOT NULL;
CREATE TABLE tournament_events (
    tournament UUID NOT NULL,
    n BIGINT NOT NULL,
    at BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (tournament, n)
);
CREATE TABLE entrants (player UUID NOT NULL, tournament UUID NOT NULL, PRIMARY KEY (player, tournament));
ALTER TABLE games ADD COLUMN tournament UUID;
CREATE INDEX games_tournament ON games (tournament, key) WHERE tournament IS NOT NULL;

-- When a rating last changed, since its uncertainty grows with absence.
ALTER TABLE ratings ADD COLUMN at BIGINT NOT NULL DEFAULT 0;
UPDATE ratings SET at = coalesce(
    (SELECT at FROM rating_points p WHERE p.player = ratings.player AND p.kind = ratings.kind AND p.n = ratings.games), 0
);

-- Who has a socket on each node, and the ids of those who watch a game there, with spaces between.
CREATE TABLE online (node UUID NOT NULL, player UUID NOT NULL, PRIMARY KEY (node, player));
ALTER TABLE presence ADD COLUMN named TEXT NOT NULL DEFAULT '';
