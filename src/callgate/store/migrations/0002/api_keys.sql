-- A keyed hash of the rest of the row. The upgrade gives one to each key of format 1.
ALTER TABLE callgate_api_keys ADD COLUMN mac TEXT NOT NULL DEFAULT '';
