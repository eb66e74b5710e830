-- The numbered places of a rate, a concurrency limit or a lock. A free one has a `held_until` that has passed.
CREATE TABLE callgate_places (
    name {name} NOT NULL,
    number BIGINT NOT NULL,
    holder {name} NOT NULL,
    held_until DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (name, number)
) {clustered};
CREATE INDEX callgate_places_free ON callgate_places (name, held_until);

-- One row for each system, or tool without a system, that has ever failed.
CREATE TABLE callgate_breakers (
    name {name} PRIMARY KEY,
    revision BIGINT NOT NULL,
    failures INTEGER NOT NULL,
    open_until DOUBLE PRECISION
) {clustered};

-- What each process has counted of a task's calls, retries and errors. `task` is a keyed hash.
CREATE TABLE callgate_counts (
    task BYTEA NOT NULL,
    counter BYTEA NOT NULL,
    counts TEXT NOT NULL,
    updated_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (task, counter)
) {clustered};

-- What a plan that is at rest waits for: its own revision, its writes' revisions, and its requests.
CREATE TABLE callgate_rests (
    plan_id {name} NOT NULL,
    watched {name} NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (plan_id, watched)
) {clustered};

-- The writes that have given their shares of a quota back.
CREATE INDEX callgate_executions_failed ON callgate_executions (tool, tenant, updated_at)
    WHERE state IN ('FAILED_RETRYABLE', 'FAILED_FINAL');

-- Every user's standing task is named '', so a task is found together with its user.
DROP INDEX callgate_executions_task;
DROP INDEX callgate_approvals_task;
DROP INDEX callgate_plans_task;
CREATE INDEX callgate_executions_user ON callgate_executions (user_id, id);
CREATE INDEX callgate_approvals_user ON callgate_approvals (user_id, id);
CREATE INDEX callgate_plans_user ON callgate_plans (user_id, id);
CREATE INDEX callgate_executions_task ON callgate_executions (task, user_id, id);
CREATE INDEX callgate_approvals_task ON callgate_approvals (task, user_id, id);
CREATE INDEX callgate_plans_task ON callgate_plans (task, user_id, id);
