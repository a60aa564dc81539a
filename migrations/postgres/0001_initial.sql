-- Times are milliseconds since 1970. A game's `key` is made from its id, and grows with its creation time.

CREATE TABLE meta (name TEXT PRIMARY KEY, number BIGINT, text TEXT);
INSERT INTO meta (name, number) VALUES ('beat', 0), ('notice', 0), ('ratings', 0);

-- `login` (the name without case) and `shape` (the name as it looks) are set only for registered players.
CREATE TABLE players (
    id UUID PRIMARY KEY,
    name TEXT NOT NULL,
    login TEXT,
    shape TEXT,
    password TEXT,
    banned BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX players_login ON players (login) WHERE login IS NOT NULL;
CREATE UNIQUE INDEX players_shape ON players (shape) WHERE shape IS NOT NULL;

CREATE TABLE tokens (hash BYTEA PRIMARY KEY, player UUID NOT NULL, created_at BIGINT NOT NULL);
CREATE INDEX tokens_player ON tokens (player);

-- `summary` is JSON without the names of people, which are only in `players`.
CREATE TABLE games (
    key BIGINT PRIMARY KEY,
    id UUID NOT NULL,
    code TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    kind TEXT NOT NULL,
    size BIGINT,
    seats BIGINT NOT NULL,
    source TEXT NOT NULL,
    rated BIGINT NOT NULL,
    listed BIGINT NOT NULL,
    creator UUID NOT NULL,
    nonce TEXT,
    summary TEXT NOT NULL
);
CREATE UNIQUE INDEX games_nonce ON games (creator, nonce) WHERE nonce IS NOT NULL;
CREATE INDEX games_status ON games (status, key);
CREATE INDEX games_kind ON games (kind, key);
CREATE INDEX games_size ON games (size, key);
CREATE INDEX games_seats ON games (seats, key);
CREATE INDEX games_source ON games (source, key);
CREATE INDEX games_rated ON games (key) WHERE rated = 1;
CREATE INDEX games_creator ON games (creator, key);

-- What changes with every move, with room on each page to update it in place. `n` counts the game's events.
CREATE TABLE heads (
    game BIGINT PRIMARY KEY,
    n BIGINT NOT NULL DEFAULT 0,
    plies BIGINT NOT NULL DEFAULT 0,
    turn BIGINT,
    due BIGINT
) WITH (fillfactor = 70);

-- The journal. Of two nodes that append at the same `n`, the key lets one win. `author` is set for chat.
CREATE TABLE events (
    game BIGINT NOT NULL,
    n BIGINT NOT NULL,
    at BIGINT NOT NULL,
    author UUID,
    body TEXT NOT NULL,
    PRIMARY KEY (game, n)
);
CREATE INDEX events_author ON events (author) WHERE author IS NOT NULL;

-- `score` is null while the game is open, then 0 for no result, 1 for a loss, 2 for a draw and 3 for a win.
CREATE TABLE seats (
    game BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    player UUID,
    name TEXT,
    rank BIGINT,
    score BIGINT,
    PRIMARY KEY (game, seat)
);
CREATE INDEX seats_player ON seats (player, game) WHERE player IS NOT NULL;
CREATE INDEX seats_name ON seats (name, game) WHERE name IS NOT NULL;
CREATE INDEX seats_open ON seats (player, game) WHERE score IS NULL AND player IS NOT NULL;
CREATE INDEX seats_won_player ON seats (player, game) WHERE score = 3;
CREATE INDEX seats_won_name ON seats (name, game) WHERE score = 3;

-- The first moves of each finished public game, each padded to five characters.
CREATE TABLE openings (
    size BIGINT NOT NULL,
    line TEXT COLLATE "C" NOT NULL,
    game BIGINT NOT NULL,
    winner BIGINT NOT NULL,
    PRIMARY KEY (size, line, game)
);

-- The sums of `openings` for the first two moves, which would otherwise be counted over most of all games.
CREATE TABLE opening_counts (
    size BIGINT NOT NULL,
    prefix TEXT COLLATE "C" NOT NULL,
    next TEXT COLLATE "C" NOT NULL,
    games BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    PRIMARY KEY (size, prefix, next)
) WITH (fillfactor = 70);
-- Its argument is 1 or -1. Rows are taken in order, so that nodes seldom wait for each other in a circle.
CREATE FUNCTION count_openings() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO opening_counts AS counts
    SELECT size, substr(line, 1, 5 * ply), substr(line, 5 * ply + 1, 5),
           TG_ARGV[0]::BIGINT * count(*), TG_ARGV[0]::BIGINT * count(*) FILTER (WHERE winner = ply)
    FROM changed CROSS JOIN (VALUES (0), (1)) AS plies (ply) WHERE length(line) > 5 * ply
    GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
    ON CONFLICT (size, prefix, next) DO UPDATE SET games = counts.games + excluded.games, wins = counts.wins + excluded.wins;
    RETURN NULL;
END $$;
CREATE TRIGGER opening_added AFTER INSERT ON openings REFERENCING NEW TABLE AS changed
    EXECUTE FUNCTION count_openings('1');
CREATE TRIGGER opening_removed AFTER DELETE ON openings REFERENCING OLD TABLE AS changed
    EXECUTE FUNCTION count_openings('-1');

CREATE TABLE ratings (
    player UUID NOT NULL,
    kind TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (player, kind)
);
CREATE INDEX ratings_best ON ratings (kind, rating);

CREATE TABLE rating_points (
    player UUID NOT NULL,
    kind TEXT NOT NULL,
    n BIGINT NOT NULL,
    game BIGINT NOT NULL,
    at BIGINT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player, kind, n)
);

-- Stretches in which no server could take a move.
CREATE TABLE outages (began BIGINT PRIMARY KEY, ended BIGINT NOT NULL);

-- Changes that running servers must hear of, such as a ban.
CREATE TABLE notices (id BIGINT PRIMARY KEY, at BIGINT NOT NULL, kind TEXT NOT NULL, subject UUID NOT NULL);

-- The nodes of a cluster, and who is connected to each. `seats` is a bit for each seat.
CREATE TABLE nodes (id UUID PRIMARY KEY, at BIGINT NOT NULL);
CREATE TABLE presence (
    game BIGINT NOT NULL,
    node UUID NOT NULL,
    seats BIGINT NOT NULL,
    watchers BIGINT NOT NULL,
    PRIMARY KEY (game, node)
);
