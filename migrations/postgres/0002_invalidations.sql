ALTER TABLE notices RENAME TO invalidations;
ALTER INDEX notices_pkey RENAME TO invalidations_pkey;
UPDATE meta SET name = 'invalidation' WHERE name = 'notice';
DELETE FROM meta WHERE name = 'ratings';
