-- `given` and the two likenesses are keyed hashes, which the upgrade works out for the writes of format 1.
ALTER TABLE callgate_executions ADD COLUMN given BYTEA NOT NULL DEFAULT '';
ALTER TABLE callgate_executions ADD COLUMN likeness BYTEA NOT NULL DEFAULT '';
ALTER TABLE callgate_executions ADD COLUMN undo_likeness {name};
ALTER TABLE callgate_executions ADD COLUMN gives_default SMALLINT NOT NULL DEFAULT 0;
ALTER TABLE callgate_executions ADD COLUMN with_nulls {name};
ALTER TABLE callgate_executions ADD COLUMN kind TEXT NOT NULL DEFAULT 'proposal';
ALTER TABLE callgate_executions ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE callgate_executions ADD COLUMN unheard SMALLINT NOT NULL DEFAULT 0;
ALTER TABLE callgate_executions ADD COLUMN relied_on SMALLINT NOT NULL DEFAULT 0;

-- Only such a store pays for looking a call up in the ways of format 1.
INSERT INTO callgate_meta (name, value) SELECT 'old_writes', 'yes'
WHERE EXISTS (SELECT 1 FROM callgate_executions) OR EXISTS (SELECT 1 FROM callgate_approvals);

UPDATE callgate_executions SET unheard = 1 WHERE holding = 1;
UPDATE callgate_executions SET kind = CASE WHEN step_id IS NULL THEN 'plan_compensation' ELSE 'plan_step' END
    WHERE plan_id IS NOT NULL;
UPDATE callgate_executions SET attention = CASE
    WHEN attention LIKE 'The call that undoes it%' THEN 'crossed'
    WHEN attention LIKE 'It was accepted%' THEN 'overdue'
    ELSE 'late' END
    WHERE attention IS NOT NULL;

-- For the reason of `|| ''`, see SAME_TASK in tables/executions.py.
CREATE INDEX callgate_executions_likeness ON callgate_executions (likeness, (task || ''), started_at);
-- Most writes are in neither of these two: their key is their intent, which is then left empty, and their likeness
-- finds them by what was given.
DROP INDEX callgate_executions_intent;
CREATE INDEX callgate_executions_intent ON callgate_executions (intent, started_at) WHERE length(intent) > 0;
CREATE INDEX callgate_executions_given ON callgate_executions (given, (task || ''), (user_id || ''), started_at)
    WHERE gives_default = 1;
CREATE INDEX callgate_executions_nulls ON callgate_executions (with_nulls, (task || ''), started_at)
    WHERE with_nulls IS NOT NULL;
CREATE INDEX callgate_executions_resource ON callgate_executions (resource, started_at);
-- With `holding` as a column too, SQLite prefers it to the index above, which has a resource's whole history.
DROP INDEX callgate_executions_holding;
CREATE INDEX callgate_executions_holding ON callgate_executions (resource, holding) WHERE holding = 1;
-- NOT NULL keeps each for the queries that give its column. PostgreSQL would read the other through, dead rows and all.
CREATE INDEX callgate_executions_unheard ON callgate_executions (likeness) WHERE unheard = 1 AND likeness IS NOT NULL;
CREATE INDEX callgate_executions_unheard_terms ON callgate_executions (terms, (user_id || ''))
    WHERE unheard = 1 AND terms IS NOT NULL;
CREATE INDEX callgate_executions_unheard_given ON callgate_executions (given, (user_id || ''))
    WHERE unheard = 1 AND gives_default = 1;
CREATE INDEX callgate_executions_unheard_nulls ON callgate_executions (with_nulls)
    WHERE unheard = 1 AND with_nulls IS NOT NULL;
CREATE INDEX callgate_executions_undo_likeness ON callgate_executions (undo_likeness, (task || ''), started_at)
    WHERE undo_likeness IS NOT NULL;
CREATE INDEX callgate_executions_undoes ON callgate_executions (undoes) WHERE undoes IS NOT NULL;

-- What else a task knows an execution or a plan by: a delivery, or the intent of another task's write.
CREATE TABLE callgate_names (
    task {name} NOT NULL,
    name {name} NOT NULL,
    detail {name} NOT NULL,
    target {name} NOT NULL,
    PRIMARY KEY (task, name, detail, target)
) {clustered};

-- A repeat of a write that a task has allowed, and the execution that last took it.
CREATE TABLE callgate_repeats (
    execution_id {name} NOT NULL,
    task {name} NOT NULL,
    revision INTEGER NOT NULL,
    used_by {name},
    PRIMARY KEY (execution_id, task)
) {clustered};

INSERT INTO callgate_repeats (execution_id, task, revision, used_by)
SELECT done.id, done.task, 0, (
    SELECT min(later.id) FROM callgate_executions later
    WHERE later.key IN (done.key, done.intent) AND later.id <> done.id AND later.started_at >= done.started_at
        AND later.state NOT IN ('FAILED_RETRYABLE', 'FAILED_FINAL', 'COMPENSATED'))
FROM callgate_executions done WHERE done.freed = 'repeat allowed';
ALTER TABLE callgate_executions DROP COLUMN freed;

ALTER TABLE callgate_executions ADD COLUMN straggles_until DOUBLE PRECISION;
CREATE INDEX callgate_executions_straggling ON callgate_executions (resource, straggles_until)
    WHERE straggles_until IS NOT NULL;
