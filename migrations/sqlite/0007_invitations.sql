PRAGMA user_version = 7;

-- The player whom a waiting game keeps this seat for, until they take it.
ALTER TABLE seats ADD COLUMN invitee BLOB;
CREATE INDEX seats_invitee ON seats (invitee, game) WHERE invitee IS NOT NULL;
