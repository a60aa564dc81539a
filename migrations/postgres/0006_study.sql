-- A review needs a finding for each of its `positions`, and has those before `done`.
CREATE TABLE reviews (game BIGINT PRIMARY KEY, requester UUID, positions BIGINT NOT NULL, done BIGINT NOT NULL);
CREATE INDEX reviews_unfinished ON reviews (requester) WHERE done < positions;
CREATE TABLE findings (game BIGINT NOT NULL, ply BIGINT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (game, ply));

-- `game` is the public game that a puzzle is from, and null in the starter set.
CREATE TABLE puzzles (
    id UUID PRIMARY KEY,
    kind TEXT NOT NULL,
    game UUID,
    body TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    attempts BIGINT NOT NULL
);
CREATE INDEX puzzles_rating ON puzzles (kind, rating);
CREATE INDEX puzzles_game ON puzzles (game) WHERE game IS NOT NULL;

-- The games of the last day that have been searched for puzzles.
CREATE TABLE searched_games (game BIGINT PRIMARY KEY, at BIGINT NOT NULL);
CREATE INDEX searched_games_at ON searched_games (at);

-- Each player's first result at a puzzle, which is the one that is rated.
CREATE TABLE puzzle_results (player UUID NOT NULL, puzzle UUID NOT NULL, solved BIGINT NOT NULL, PRIMARY KEY (player, puzzle));
CREATE TABLE solvers (
    player UUID NOT NULL,
    kind TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    attempts BIGINT NOT NULL,
    PRIMARY KEY (player, kind)
);
