PRAGMA user_version = 6;

-- A review needs a finding for each of its `positions`, and has those before `done`.
CREATE TABLE reviews (game INTEGER PRIMARY KEY, requester BLOB, positions INTEGER NOT NULL, done INTEGER NOT NULL) STRICT;
CREATE INDEX reviews_unfinished ON reviews (requester) WHERE done < positions;
CREATE TABLE findings (game INTEGER NOT NULL, ply INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (game, ply)) STRICT, WITHOUT ROWID;

-- `game` is the public game that a puzzle is from, and null in the starter set.
CREATE TABLE puzzles (
    id BLOB PRIMARY KEY,
    kind TEXT NOT NULL,
    game BLOB,
    body TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    attempts INTEGER NOT NULL
) STRICT;
CREATE INDEX puzzles_rating ON puzzles (kind, rating);
CREATE INDEX puzzles_game ON puzzles (game) WHERE game IS NOT NULL;

-- The games of the last day that have been searched for puzzles.
CREATE TABLE searched_games (game INTEGER PRIMARY KEY, at INTEGER NOT NULL) STRICT;
CREATE INDEX searched_games_at ON searched_games (at);

-- Each player's first result at a puzzle, which is the one that is rated.
CREATE TABLE puzzle_results (player BLOB NOT NULL, puzzle BLOB NOT NULL, solved INTEGER NOT NULL, PRIMARY KEY (player, puzzle)) STRICT, WITHOUT ROWID;
CREATE TABLE solvers (
    player BLOB NOT NULL,
    kind TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    attempts INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;
