-- Work that must follow a commit. Whoever takes a job moves its `due` on, so it comes back if they die.
CREATE TABLE jobs (
    id UUID PRIMARY KEY,
    queue TEXT NOT NULL,
    body TEXT NOT NULL,
    due BIGINT NOT NULL,
    attempts BIGINT NOT NULL
);
CREATE INDEX jobs_due ON jobs (queue, due);

INSERT INTO jobs SELECT id, 'games', '{"withdraw":"' || id || '"}', 0, 0 FROM players
WHERE banned <> 0 OR name = '(erased)';

-- The name as it looks in the letter case in which it was registered. The program fills it in.
ALTER TABLE players ADD COLUMN cased_shape TEXT;
CREATE UNIQUE INDEX players_cased_shape ON players (cased_shape) WHERE cased_shape IS NOT NULL;
INSERT INTO meta (name, text) VALUES ('shapes_missing', '');

-- A node that has stopped keeps its rows for a while, so that its players get the time back that they take to return.
ALTER TABLE nodes ADD COLUMN stopped BOOLEAN NOT NULL DEFAULT false;
