-- Version 0.1 reads this number, and refuses a file in which it is above 1.
PRAGMA user_version = 2;

ALTER TABLE notices RENAME TO invalidations;
UPDATE meta SET name = 'invalidation' WHERE name = 'notice';
DELETE FROM meta WHERE name = 'ratings';

-- Inserting here appends events to games, so that the moves of a whole commit take one statement.
-- An event that does not follow its game's head gets no `prev`, and fails.
CREATE VIEW new_events (game, n, plies, turn, due, at, author, body) AS SELECT 0, 0, 0, 0, 0, 0, NULL, '' WHERE 0;
CREATE TRIGGER append_event INSTEAD OF INSERT ON new_events BEGIN
    INSERT INTO heads (game) SELECT NEW.game WHERE NEW.n = 1;
    INSERT INTO events (prev, n, at, author, body)
    VALUES ((SELECT event FROM heads WHERE game = NEW.game AND n = NEW.n - 1), NEW.n, NEW.at, NEW.author, NEW.body);
    UPDATE heads SET n = NEW.n, event = last_insert_rowid(), plies = NEW.plies, turn = NEW.turn, due = NEW.due
    WHERE game = NEW.game;
END;
