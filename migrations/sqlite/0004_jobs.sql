PRAGMA user_version = 4;

-- Work that must follow a commit. Whoever takes a job moves its `due` on, so it comes back if they die.
CREATE TABLE jobs (
    id BLOB PRIMARY KEY,
    queue TEXT NOT NULL,
    body TEXT NOT NULL,
    due INTEGER NOT NULL,
    attempts INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX jobs_due ON jobs (queue, due);

INSERT INTO jobs SELECT id, 'games', '{"withdraw":"' || hex(id) || '"}', 0, 0 FROM players
WHERE banned <> 0 OR name = '(erased)';

-- The name as it looks in the letter case in which it was registered. The program fills it in.
ALTER TABLE players ADD COLUMN cased_shape TEXT;
CREATE UNIQUE INDEX players_cased_shape ON players (cased_shape) WHERE cased_shape IS NOT NULL;
INSERT INTO meta (name, text) VALUES ('shapes_missing', '');
