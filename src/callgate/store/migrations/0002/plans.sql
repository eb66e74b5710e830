-- An operator's wish to abort a plan, which outlasts whatever the plan has to wait for first.
ALTER TABLE callgate_plans ADD COLUMN aborting TEXT;
ALTER TABLE callgate_plans ADD COLUMN retried_by TEXT;
