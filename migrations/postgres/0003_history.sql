-- Whole tables are read here, which the writer's connection otherwise avoids.
SET LOCAL enable_seqscan = on;

-- `day` is the date in an import's record, and `ended` when a game's end, or an import, was stored.
-- `bytes` is what an import counts against its owner.
ALTER TABLE games ADD COLUMN day TEXT COLLATE "C", ADD COLUMN ended BIGINT, ADD COLUMN event TEXT,
    ADD COLUMN bytes BIGINT NOT NULL DEFAULT 0;
UPDATE games SET ended = coalesce(
    extract(epoch FROM substring(summary FROM '"ended_at":"(\d{4}-\d\d-\d\dT[0-9:.]{12}Z)"')::timestamptz) * 1000,
    key / 1048576
) WHERE source = 'played' AND status IN ('finished', 'aborted');
-- Version 0.1 left a record's notes out of its nonce.
UPDATE games SET ended = key / 1048576, bytes = 2048, nonce = 'old-' || nonce,
    day = substring(summary FROM '"started_at":"(\d{4}-\d\d-\d\d)')
WHERE source = 'imported';
CREATE INDEX games_day ON games (day, key) WHERE day IS NOT NULL;
CREATE INDEX games_ended ON games (ended, key) WHERE ended IS NOT NULL;
CREATE INDEX games_long ON games (key) WHERE ended > key / 1048576 + 86400000;
CREATE INDEX games_event ON games (event, key) WHERE event IS NOT NULL;

CREATE TABLE import_totals (player UUID PRIMARY KEY, bytes BIGINT NOT NULL) WITH (fillfactor = 70);
INSERT INTO import_totals SELECT creator, sum(bytes) FROM games WHERE bytes > 0 GROUP BY creator;

-- The first 12 characters from each place of each name on a seat, so that any part of a name is found by an index.
CREATE TABLE name_parts (part TEXT COLLATE "C" NOT NULL, name TEXT NOT NULL, PRIMARY KEY (part, name));
CREATE FUNCTION parts_of(name TEXT) RETURNS SETOF TEXT LANGUAGE sql IMMUTABLE AS $$
    SELECT substr(name, place, 12) FROM generate_series(1, least(length(name), 256)) AS place WHERE name IS NOT NULL
$$;
INSERT INTO name_parts SELECT parts_of(name), name FROM (SELECT DISTINCT name FROM seats) names ON CONFLICT DO NOTHING;
CREATE FUNCTION index_name() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.name IS NOT NULL AND NOT EXISTS (SELECT 1 FROM seats WHERE name = OLD.name) THEN
        DELETE FROM name_parts WHERE name = OLD.name AND part = ANY (ARRAY(SELECT parts_of(OLD.name)));
    END IF;
    IF NEW.name IS NOT NULL AND NOT EXISTS (SELECT 1 FROM name_parts WHERE part = left(NEW.name, 12) AND name = NEW.name) THEN
        INSERT INTO name_parts SELECT parts_of(NEW.name), NEW.name ON CONFLICT DO NOTHING;
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER seat_added AFTER INSERT ON seats FOR EACH ROW WHEN (NEW.name IS NOT NULL) EXECUTE FUNCTION index_name();
CREATE TRIGGER seat_renamed AFTER UPDATE OF name ON seats FOR EACH ROW WHEN (NEW.name IS DISTINCT FROM OLD.name)
    EXECUTE FUNCTION index_name();
CREATE TRIGGER seat_removed AFTER DELETE ON seats FOR EACH ROW EXECUTE FUNCTION index_name();

-- Results against each opponent, and with the player as their own opponent against all. Public games count
-- under the nil `viewer`, and unlisted ones under each of their players. Bots, whose ids are the lowest, have none.
CREATE TABLE tallies (
    player UUID NOT NULL,
    opponent UUID NOT NULL,
    viewer UUID NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    PRIMARY KEY (player, opponent, viewer)
) WITH (fillfactor = 70);
CREATE FUNCTION results_of(key BIGINT, listed BIGINT) RETURNS TABLE (player UUID, opponent UUID, viewer UUID, score BIGINT)
LANGUAGE sql STABLE AS $$
    WITH people AS MATERIALIZED (SELECT * FROM (SELECT * FROM seats WHERE game = key OFFSET 0) s
                                 WHERE score > 0 AND player > '00000000-0000-0000-0000-0000000000ff')
    SELECT s.player, o.player, coalesce(v.player, '00000000-0000-0000-0000-000000000000'),
           CASE WHEN o.seat = s.seat THEN s.score ELSE 2 + sign(o.rank - s.rank)::BIGINT END
    FROM people s CROSS JOIN people o LEFT JOIN people v ON listed = 0
$$;
-- `sign` is 1 or -1. Rows are taken in order, so that nodes seldom wait for each other in a circle.
CREATE FUNCTION count_results(keys BIGINT[], listed BIGINT[], sign BIGINT) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF keys IS NULL THEN RETURN; END IF;
    INSERT INTO tallies AS t
    SELECT r.player, r.opponent, r.viewer, sign * count(*) FILTER (WHERE r.score = 3),
           sign * count(*) FILTER (WHERE r.score = 2), sign * count(*) FILTER (WHERE r.score = 1)
    FROM unnest(keys, listed) AS g (key, is_listed) CROSS JOIN results_of(g.key, g.is_listed) r GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
    ON CONFLICT (player, opponent, viewer)
    DO UPDATE SET wins = t.wins + excluded.wins, draws = t.draws + excluded.draws, losses = t.losses + excluded.losses;
END $$;
SELECT count_results(array_agg(key), array_agg(listed), 1) FROM games WHERE status = 'finished';
-- A game's seats are written before it, and deleted after it.
CREATE FUNCTION count_games() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM count_results(array_agg(key), array_agg(listed), TG_ARGV[0]::BIGINT) FROM changed WHERE status = 'finished';
    INSERT INTO import_totals AS t SELECT creator, TG_ARGV[0]::BIGINT * sum(bytes) FROM changed WHERE bytes > 0 GROUP BY 1 ORDER BY 1
    ON CONFLICT (player) DO UPDATE SET bytes = t.bytes + excluded.bytes;
    RETURN NULL;
END $$;
CREATE FUNCTION count_finished() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM count_results(array_agg(key), array_agg(listed), 1) FROM changed
    WHERE status = 'finished' AND key NOT IN (SELECT key FROM earlier WHERE status = 'finished');
    RETURN NULL;
END $$;
CREATE TRIGGER game_added AFTER INSERT ON games REFERENCING NEW TABLE AS changed EXECUTE FUNCTION count_games('1');
CREATE TRIGGER game_removed AFTER DELETE ON games REFERENCING OLD TABLE AS changed EXECUTE FUNCTION count_games('-1');
CREATE TRIGGER game_finished AFTER UPDATE ON games REFERENCING OLD TABLE AS earlier NEW TABLE AS changed
    EXECUTE FUNCTION count_finished();

ALTER TABLE rating_points ADD COLUMN earlier DOUBLE PRECISION NOT NULL DEFAULT 1500;
UPDATE rating_points r SET earlier = p.rating FROM rating_points p WHERE p.player = r.player AND p.kind = r.kind AND p.n = r.n - 1;
CREATE INDEX rating_points_game ON rating_points (game);

-- `low` and `high` are the players' ratings before the game. An import with an `original` is a copy of that
-- game, and is not counted.
ALTER TABLE openings ADD COLUMN imported BIGINT NOT NULL DEFAULT 0, ADD COLUMN low BIGINT, ADD COLUMN high BIGINT,
    ADD COLUMN original BIGINT;
CREATE INDEX openings_game ON openings (game);
UPDATE openings SET imported = 1 WHERE game IN (SELECT key FROM games WHERE source = 'imported');
UPDATE openings SET low = r.low, high = r.high
FROM (SELECT game, round(min(earlier)) AS low, round(max(earlier)) AS high FROM rating_points GROUP BY game) r
WHERE r.game = openings.game;
UPDATE openings SET original = twins.first FROM (
    SELECT o.game, first_value(o.game) OVER (
        PARTITION BY o.size, o.line, o.winner, h.plies, a.name, b.name, substring(g.summary FROM '"started_at":"(\d{4}-\d\d-\d\d)')
        ORDER BY o.imported, o.game
    ) AS first
    FROM openings o, games g, heads h, seats a, seats b
    WHERE EXISTS (SELECT 1 FROM games WHERE source = 'imported')
      AND g.key = o.game AND h.game = o.game AND a.game = o.game AND a.seat = 0 AND b.game = o.game AND b.seat = 1
) twins WHERE twins.game = openings.game AND twins.first <> twins.game AND imported = 1;
CREATE INDEX openings_copies ON openings (original) WHERE original IS NOT NULL;
CREATE INDEX openings_rated ON openings (size, line) INCLUDE (low, high, winner, imported, original) WHERE low IS NOT NULL;

DELETE FROM opening_counts;
ALTER TABLE opening_counts ADD COLUMN imported BIGINT NOT NULL, DROP CONSTRAINT opening_counts_pkey,
    ADD PRIMARY KEY (size, prefix, next, imported);
INSERT INTO opening_counts
SELECT size, substr(line, 1, 5 * ply), substr(line, 5 * ply + 1, 5), count(*), count(*) FILTER (WHERE winner = ply), imported
FROM openings CROSS JOIN (VALUES (0), (1)) AS plies (ply) WHERE length(line) > 5 * ply AND original IS NULL
GROUP BY 1, 2, 3, 6;
CREATE OR REPLACE FUNCTION count_openings() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO opening_counts AS counts
    SELECT size, substr(line, 1, 5 * ply), substr(line, 5 * ply + 1, 5),
           TG_ARGV[0]::BIGINT * count(*), TG_ARGV[0]::BIGINT * count(*) FILTER (WHERE winner = ply), imported
    FROM changed CROSS JOIN (VALUES (0), (1)) AS plies (ply) WHERE length(line) > 5 * ply AND original IS NULL
    GROUP BY 1, 2, 3, 6 ORDER BY 1, 2, 3, 6
    ON CONFLICT (size, prefix, next, imported)
    DO UPDATE SET games = counts.games + excluded.games, wins = counts.wins + excluded.wins;
    RETURN NULL;
END $$;
ANALYZE games, openings, name_parts, tallies;
