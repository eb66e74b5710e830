-- Whoever is sent notices. The id is a keyed hash: a receiver's URL is a secret, and is never stored.
CREATE TABLE callgate_receivers (
    id {name} PRIMARY KEY,
    name TEXT NOT NULL,
    tenant TEXT,
    kinds TEXT NOT NULL,
    link BIGINT NOT NULL,
    seen_at DOUBLE PRECISION NOT NULL,
    turn BIGINT NOT NULL DEFAULT 0,
    free_at DOUBLE PRECISION NOT NULL DEFAULT 0,
    gone SMALLINT NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    fault TEXT,
    fault_at DOUBLE PRECISION,
    delivered_at DOUBLE PRECISION
);

-- The notices that haven't been delivered yet. Each holds a copy of its audit event, which may be purged meanwhile.
CREATE TABLE callgate_notices (
    receiver {name} NOT NULL,
    link BIGINT NOT NULL,
    event_id {name} NOT NULL,
    event TEXT NOT NULL,
    refusals INTEGER NOT NULL,
    created_at DOUBLE PRECISION NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (receiver, link, event_id)
);
