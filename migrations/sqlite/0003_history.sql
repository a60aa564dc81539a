PRAGMA user_version = 3;

-- `day` is the date in an import's record, and `ended` when a game's end, or an import, was stored.
-- `bytes` is what an import counts against its owner.
ALTER TABLE games ADD COLUMN day TEXT;
ALTER TABLE games ADD COLUMN ended INTEGER;
ALTER TABLE games ADD COLUMN event TEXT;
ALTER TABLE games ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;
UPDATE games SET ended = coalesce(
    CASE WHEN json_valid(summary) THEN CAST(round(unixepoch(summary ->> 'ended_at', 'subsec') * 1000) AS INTEGER) END,
    key / 1048576
) WHERE source = 'played' AND status IN ('finished', 'aborted');
-- Version 0.1 left a record's notes out of its nonce.
UPDATE games SET ended = key / 1048576, bytes = 2048, nonce = 'old-' || nonce,
    day = CASE WHEN json_valid(summary) THEN substr(summary ->> 'started_at', 1, 10) END
WHERE source = 'imported';
CREATE INDEX games_day ON games (day) WHERE day IS NOT NULL;
CREATE INDEX games_ended ON games (ended) WHERE ended IS NOT NULL;
CREATE INDEX games_long ON games (key) WHERE ended > key / 1048576 + 86400000;
CREATE INDEX games_event ON games (event) WHERE event IS NOT NULL;

CREATE TABLE import_totals (player BLOB PRIMARY KEY, bytes INTEGER NOT NULL) STRICT, WITHOUT ROWID;
INSERT INTO import_totals SELECT creator, sum(bytes) FROM games WHERE bytes > 0 GROUP BY creator;
CREATE TRIGGER import_added AFTER INSERT ON games WHEN NEW.bytes > 0 BEGIN
    INSERT INTO import_totals VALUES (NEW.creator, NEW.bytes) ON CONFLICT DO UPDATE SET bytes = bytes + excluded.bytes;
END;
CREATE TRIGGER import_removed AFTER DELETE ON games WHEN OLD.bytes > 0 BEGIN
    UPDATE import_totals SET bytes = bytes - OLD.bytes WHERE player = OLD.creator;
END;

-- The first 12 characters from each place of each name on a seat, so that any part of a name is found by an index.
CREATE TABLE name_parts (part TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (part, name)) STRICT, WITHOUT ROWID;
CREATE VIEW name_places AS
    WITH RECURSIVE places (place) AS (SELECT 1 UNION ALL SELECT place + 1 FROM places WHERE place < 256)
    SELECT place FROM places;
INSERT OR IGNORE INTO name_parts SELECT substr(name, place, 12), name
FROM (SELECT DISTINCT name FROM seats) CROSS JOIN name_places WHERE place <= length(name);
CREATE VIEW changed_names (gone, added) AS SELECT '', '' WHERE 0;
CREATE TRIGGER name_gone INSTEAD OF INSERT ON changed_names
WHEN NEW.gone IS NOT NULL AND NOT EXISTS (SELECT 1 FROM seats WHERE name = NEW.gone) BEGIN
    DELETE FROM name_parts WHERE name = NEW.gone
    AND part IN (SELECT substr(NEW.gone, place, 12) FROM (SELECT place FROM name_places LIMIT length(NEW.gone)));
END;
CREATE TRIGGER name_added INSTEAD OF INSERT ON changed_names
WHEN NEW.added IS NOT NULL AND NOT EXISTS (SELECT 1 FROM name_parts WHERE part = substr(NEW.added, 1, 12) AND name = NEW.added) BEGIN
    INSERT INTO name_parts SELECT substr(NEW.added, place, 12), NEW.added
    FROM (SELECT place FROM name_places LIMIT length(NEW.added)) WHERE true ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER seat_added AFTER INSERT ON seats WHEN NEW.name IS NOT NULL BEGIN
    INSERT INTO changed_names VALUES (NULL, NEW.name);
END;
CREATE TRIGGER seat_renamed AFTER UPDATE OF name ON seats WHEN NEW.name IS NOT OLD.name BEGIN
    INSERT INTO changed_names VALUES (OLD.name, NEW.name);
END;
CREATE TRIGGER seat_removed AFTER DELETE ON seats BEGIN
    INSERT INTO changed_names VALUES (OLD.name, NULL);
END;

-- Results against each opponent, and with the player as their own opponent against all. Public games count
-- under the nil `viewer`, and unlisted ones under each of their players. Bots, whose ids are the lowest, have none.
CREATE TABLE tallies (
    player BLOB NOT NULL,
    opponent BLOB NOT NULL,
    viewer BLOB NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (player, opponent, viewer)
) STRICT, WITHOUT ROWID;
CREATE VIEW results AS
    SELECT g.key AS game, s.player, o.player AS opponent, coalesce(v.player, zeroblob(16)) AS viewer,
           CASE WHEN o.seat = s.seat THEN s.score ELSE 2 + sign(o.rank - s.rank) END AS score
    FROM games g CROSS JOIN seats s CROSS JOIN seats o
    LEFT JOIN seats v ON g.listed = 0 AND v.game = g.key AND +v.player > x'000000000000000000000000000000ff'
    WHERE s.game = g.key AND s.score > 0 AND +s.player > x'000000000000000000000000000000ff'
      AND o.game = g.key AND +o.player > x'000000000000000000000000000000ff';
INSERT INTO tallies SELECT player, opponent, viewer, sum(score IS 3), sum(score IS 2), sum(score IS 1) FROM results GROUP BY 1, 2, 3;
CREATE VIEW changed_results (game, sign) AS SELECT 0, 0 WHERE 0;
CREATE TRIGGER count_results INSTEAD OF INSERT ON changed_results BEGIN
    INSERT INTO tallies SELECT player, opponent, viewer, NEW.sign * (score IS 3), NEW.sign * (score IS 2), NEW.sign * (score IS 1)
    FROM results WHERE game = NEW.game
    ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws, losses = losses + excluded.losses;
END;
-- A game's seats are written before it, and deleted after it.
CREATE TRIGGER result_added AFTER INSERT ON games WHEN NEW.status = 'finished' BEGIN
    INSERT INTO changed_results VALUES (NEW.key, 1);
END;
CREATE TRIGGER game_finished AFTER UPDATE OF status ON games WHEN NEW.status = 'finished' AND OLD.status <> 'finished' BEGIN
    INSERT INTO changed_results VALUES (NEW.key, 1);
END;
CREATE TRIGGER result_removed BEFORE DELETE ON games WHEN OLD.status = 'finished' BEGIN
    INSERT INTO changed_results VALUES (OLD.key, -1);
END;

ALTER TABLE rating_points ADD COLUMN earlier REAL NOT NULL DEFAULT 1500;
UPDATE rating_points AS r SET earlier = p.rating FROM rating_points p WHERE p.player = r.player AND p.kind = r.kind AND p.n = r.n - 1;
CREATE INDEX rating_points_game ON rating_points (game);

-- `low` and `high` are the players' ratings before the game. An import with an `original` is a copy of that
-- game, and is not counted.
DROP TRIGGER opening_added;
DROP TRIGGER opening_removed;
DROP TABLE opening_counts;
ALTER TABLE openings ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
ALTER TABLE openings ADD COLUMN low INTEGER;
ALTER TABLE openings ADD COLUMN high INTEGER;
ALTER TABLE openings ADD COLUMN original INTEGER;
CREATE INDEX openings_game ON openings (game);
UPDATE openings SET imported = 1 WHERE game IN (SELECT key FROM games WHERE source = 'imported');
UPDATE openings SET low = r.low, high = r.high
FROM (SELECT game, round(min(earlier)) AS low, round(max(earlier)) AS high FROM rating_points GROUP BY game) r
WHERE r.game = openings.game;
UPDATE openings SET original = twins.first FROM (
    SELECT o.game, first_value(o.game) OVER (
        PARTITION BY o.size, o.line, o.winner, h.plies, a.name, b.name,
                     CASE WHEN json_valid(g.summary) THEN substr(g.summary ->> 'started_at', 1, 10) END
        ORDER BY o.imported, o.game
    ) AS first
    FROM openings o CROSS JOIN games g CROSS JOIN heads h CROSS JOIN seats a CROSS JOIN seats b
    WHERE EXISTS (SELECT 1 FROM games WHERE source = 'imported')
      AND g.key = o.game AND h.game = o.game AND a.game = o.game AND a.seat = 0 AND b.game = o.game AND b.seat = 1
) twins WHERE twins.game = openings.game AND twins.first <> twins.game AND imported = 1;
CREATE INDEX openings_copies ON openings (original) WHERE original IS NOT NULL;
CREATE INDEX openings_rated ON openings (size, line, low, high, winner, imported, original) WHERE low IS NOT NULL;

CREATE TABLE opening_counts (
    size INTEGER NOT NULL,
    prefix TEXT NOT NULL,
    next TEXT NOT NULL,
    imported INTEGER NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (size, prefix, next, imported)
) STRICT, WITHOUT ROWID;
INSERT INTO opening_counts
SELECT size, substr(line, 1, 5 * ply), substr(line, 5 * ply + 1, 5), imported, count(*), sum(winner = ply)
FROM openings CROSS JOIN (SELECT 0 AS ply UNION ALL SELECT 1) WHERE length(line) > 5 * ply AND original IS NULL
GROUP BY 1, 2, 3, 4;
CREATE TRIGGER opening_added AFTER INSERT ON openings WHEN NEW.original IS NULL BEGIN
    INSERT INTO opening_counts
    SELECT NEW.size, substr(NEW.line, 1, 5 * ply), substr(NEW.line, 5 * ply + 1, 5), NEW.imported, 1, NEW.winner = ply
    FROM (SELECT 0 AS ply UNION ALL SELECT 1) WHERE length(NEW.line) > 5 * ply
    ON CONFLICT DO UPDATE SET games = games + 1, wins = wins + excluded.wins;
END;
CREATE TRIGGER opening_removed AFTER DELETE ON openings WHEN OLD.original IS NULL BEGIN
    UPDATE opening_counts SET games = games - 1, wins = wins - (OLD.winner = length(prefix) / 5)
    WHERE size = OLD.size AND prefix IN ('', substr(OLD.line, 1, 5)) AND next = substr(OLD.line, length(prefix) + 1, 5)
      AND imported = OLD.imported;
END;
