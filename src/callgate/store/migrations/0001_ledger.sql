-- {name} is text that sorts by code point. Times are seconds on the database's clock.
-- BYTEA columns are encrypted; key, intent, terms, resource, scope and bucket are keyed hashes.

CREATE TABLE callgate_meta (
    name {name} PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE callgate_executions (
    id {name} PRIMARY KEY,
    key {name} NOT NULL,
    generation INTEGER NOT NULL,
    intent {name} NOT NULL,
    terms TEXT NOT NULL,
    resource {name} NOT NULL,
    tenant {name} NOT NULL,
    user_id {name} NOT NULL,
    task {name} NOT NULL,
    tool {name} NOT NULL,
    version INTEGER NOT NULL,
    state TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    downstream_key TEXT NOT NULL,
    holding SMALLINT NOT NULL,
    in_doubt SMALLINT NOT NULL,
    doubted SMALLINT NOT NULL,
    freed TEXT,
    settle DOUBLE PRECISION NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    first_sent_at DOUBLE PRECISION NOT NULL,
    started_at DOUBLE PRECISION NOT NULL,
    lease_until DOUBLE PRECISION NOT NULL,
    deadline DOUBLE PRECISION NOT NULL,
    ended_at DOUBLE PRECISION,
    updated_at DOUBLE PRECISION NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    attention TEXT,
    business_id {name},
    approval_id TEXT,
    plan_id {name},
    step_id {name},
    undoes TEXT,
    undone_by TEXT,
    undo_intent {name},
    request BYTEA NOT NULL,
    outcome BYTEA,
    CHECK (state = 'PENDING' OR state = 'SUCCEEDED' OR state = 'ACCEPTED' OR state = 'UNKNOWN'
        OR state = 'FAILED_RETRYABLE' OR state = 'FAILED_FINAL' OR state = 'COMPENSATED'),
    CHECK (holding = 0 OR state = 'PENDING' OR state = 'ACCEPTED' OR state = 'UNKNOWN'),
    CHECK (state = 'PENDING' OR state = 'UNKNOWN' OR outcome IS NOT NULL)
);
CREATE UNIQUE INDEX callgate_executions_key ON callgate_executions (key, generation);
CREATE INDEX callgate_executions_intent ON callgate_executions (intent, started_at);
CREATE INDEX callgate_executions_task ON callgate_executions (task, id);
CREATE INDEX callgate_executions_holding ON callgate_executions (resource) WHERE holding = 1;
CREATE INDEX callgate_executions_unknown ON callgate_executions (id) WHERE state = 'UNKNOWN';
CREATE INDEX callgate_executions_attention ON callgate_executions (id) WHERE attention IS NOT NULL;
CREATE INDEX callgate_executions_business ON callgate_executions (business_id) WHERE business_id IS NOT NULL;
CREATE INDEX callgate_executions_plan ON callgate_executions (plan_id, step_id) WHERE plan_id IS NOT NULL;
CREATE INDEX callgate_executions_undo ON callgate_executions (undo_intent, started_at)
    WHERE undo_intent IS NOT NULL;

-- One row a resource or quota bucket. Whoever decided from one revision can only write while it stands.
CREATE TABLE callgate_revisions (
    id {name} PRIMARY KEY,
    revision TEXT NOT NULL,
    updated_at DOUBLE PRECISION NOT NULL
) {clustered};

CREATE TABLE callgate_shares (
    bucket {name} NOT NULL,
    holder {name} NOT NULL,
    amount TEXT NOT NULL,
    expires_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (bucket, holder)
);
CREATE INDEX callgate_shares_window ON callgate_shares (bucket, expires_at);

CREATE TABLE callgate_approvals (
    id {name} PRIMARY KEY,
    revision INTEGER NOT NULL,
    scope {name} NOT NULL,
    intent TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    resource TEXT NOT NULL,
    tenant {name} NOT NULL,
    user_id {name} NOT NULL,
    task {name} NOT NULL,
    tool {name} NOT NULL,
    version INTEGER NOT NULL,
    state TEXT NOT NULL,
    closed SMALLINT NOT NULL,
    approver TEXT NOT NULL,
    ttl DOUBLE PRECISION NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    expires_at DOUBLE PRECISION NOT NULL,
    updated_at DOUBLE PRECISION NOT NULL,
    decided_by TEXT,
    decided_at DOUBLE PRECISION,
    execution_id TEXT,
    plan_id {name},
    step_id TEXT,
    request BYTEA NOT NULL,
    note BYTEA,
    CHECK (state IN ('pending', 'approved', 'rejected', 'spent', 'expired', 'withdrawn', 'superseded', 'void')),
    CHECK ((state = 'spent') = (execution_id IS NOT NULL))
);
CREATE INDEX callgate_approvals_scope ON callgate_approvals (scope);
CREATE INDEX callgate_approvals_task ON callgate_approvals (task, id);
CREATE INDEX callgate_approvals_state ON callgate_approvals (state, expires_at);

CREATE TABLE callgate_plans (
    id {name} PRIMARY KEY,
    key {name} NOT NULL,
    generation INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    name TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    tenant {name} NOT NULL,
    user_id {name} NOT NULL,
    task {name} NOT NULL,
    state TEXT NOT NULL,
    direction TEXT NOT NULL,
    driver TEXT,
    lease_until DOUBLE PRECISION NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    updated_at DOUBLE PRECISION NOT NULL,
    request BYTEA NOT NULL,
    note BYTEA,
    CHECK (state IN ('running', 'waiting', 'needs_attention', 'succeeded', 'failed', 'compensated', 'aborted')),
    CHECK (direction IN ('forward', 'back'))
);
CREATE UNIQUE INDEX callgate_plans_key ON callgate_plans (key, generation);
CREATE INDEX callgate_plans_task ON callgate_plans (task, id);
CREATE INDEX callgate_plans_state ON callgate_plans (state, id);

CREATE TABLE callgate_steps (
    plan_id {name} NOT NULL,
    step_id {name} NOT NULL,
    direction {name} NOT NULL,
    execution_id {name},
    outcome BYTEA NOT NULL,
    PRIMARY KEY (plan_id, step_id, direction)
);
CREATE INDEX callgate_steps_execution ON callgate_steps (execution_id) WHERE execution_id IS NOT NULL;

-- Kill switches and rollouts.
CREATE TABLE callgate_controls (
    id {name} PRIMARY KEY,
    kind TEXT NOT NULL,
    body TEXT NOT NULL
);

CREATE TABLE callgate_api_keys (
    id {name} PRIMARY KEY,
    hash {name} NOT NULL UNIQUE,
    tenant {name} NOT NULL,
    user_id {name} NOT NULL,
    body TEXT NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    expires_at DOUBLE PRECISION,
    revoked_at DOUBLE PRECISION
);

-- Ids sort by time. `at` and `duration` are whole microseconds, so that they authenticate exactly.
CREATE TABLE audit_events (
    id {name} NOT NULL,
    at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    tenant {name} NOT NULL,
    user_id {name} NOT NULL,
    task {name},
    tool {name},
    version INTEGER,
    system TEXT,
    agent TEXT,
    status TEXT,
    code TEXT,
    business_id {name},
    execution_id TEXT,
    plan_id TEXT,
    answered SMALLINT NOT NULL,
    replayed SMALLINT NOT NULL,
    attempt INTEGER,
    duration BIGINT,
    detail TEXT NOT NULL,
    mac TEXT NOT NULL,
    link BIGINT
);
-- An event enters the search indexes when it is chained, which keeps them off the hot path.
{event_ids}
CREATE INDEX audit_events_link ON audit_events (link) WHERE link IS NOT NULL;
-- Of those that fit a search, SQLite takes the one made last, so they go from the broadest to the narrowest.
CREATE INDEX audit_events_tenant ON audit_events (tenant, id) WHERE link IS NOT NULL;
CREATE INDEX audit_events_kind ON audit_events (kind, id) WHERE link IS NOT NULL;
CREATE INDEX audit_events_status ON audit_events (status, id) WHERE link IS NOT NULL AND status IS NOT NULL;
CREATE INDEX audit_events_tool ON audit_events (tool, id) WHERE link IS NOT NULL;
CREATE INDEX audit_events_code ON audit_events (code, id) WHERE link IS NOT NULL AND code IS NOT NULL;
CREATE INDEX audit_events_user ON audit_events (user_id, id) WHERE link IS NOT NULL;
CREATE INDEX audit_events_task ON audit_events (task, id) WHERE link IS NOT NULL;
CREATE INDEX audit_events_business ON audit_events (business_id, id)
    WHERE link IS NOT NULL AND business_id IS NOT NULL;
CREATE INDEX audit_events_execution ON audit_events (execution_id, id)
    WHERE link IS NOT NULL AND execution_id IS NOT NULL;

CREATE TABLE callgate_audit_links (
    number BIGINT PRIMARY KEY,
    events INTEGER NOT NULL,
    digest TEXT NOT NULL
);

-- Counts of the audit trail up to the link 'tallied', by minute, hour and day; span 0 is all time.
CREATE TABLE callgate_tallies (
    span INTEGER NOT NULL,
    at BIGINT NOT NULL,
    tenant {name} NOT NULL,
    tool {name} NOT NULL,
    version INTEGER NOT NULL,
    measure {name} NOT NULL,
    label {name} NOT NULL,
    count BIGINT NOT NULL,
    total BIGINT NOT NULL,
    PRIMARY KEY (span, at, tenant, tool, version, measure, label)
) {clustered};
INSERT INTO callgate_meta (name, value) VALUES ('tallied', '0');

-- The agents and plans that have lately called each tool.
CREATE TABLE callgate_callers (
    tenant {name} NOT NULL,
    tool {name} NOT NULL,
    version INTEGER NOT NULL,
    kind {name} NOT NULL,
    name {name} NOT NULL,
    calls BIGINT NOT NULL,
    last_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, tool, version, kind, name)
) {clustered};
