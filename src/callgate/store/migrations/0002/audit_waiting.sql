-- A call stores its events here. They are moved to callgate_audit_events, and indexed, as they are chained.
CREATE TABLE callgate_audit_inbox (
    id {name} NOT NULL {inbox_key},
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
    terms TEXT,
    trace_id BYTEA,
    idempotency_key BYTEA,
    mac TEXT NOT NULL
);

INSERT INTO callgate_audit_inbox
SELECT id, at, kind, tenant, user_id, task, tool, version, system, agent, status, code, business_id, execution_id,
    plan_id, answered, replayed, attempt, duration, detail, terms, trace_id, idempotency_key, mac
FROM callgate_audit_events WHERE link IS NULL ORDER BY id;
DELETE FROM callgate_audit_events WHERE link IS NULL;
