-- An event's search terms: keyed hashes of the values that find it. Events of format 1 have none.
ALTER TABLE callgate_audit_events ADD COLUMN terms TEXT;
-- Nearly every event has these. Those of format 1 have them in their detail.
ALTER TABLE callgate_audit_events ADD COLUMN trace_id BYTEA;
ALTER TABLE callgate_audit_events ADD COLUMN idempotency_key BYTEA;

-- Which links have an event with a term, in each period of about a second. The upgrade fills it for format 1.
CREATE TABLE callgate_audit_index (
    term BIGINT NOT NULL,
    period BIGINT NOT NULL,
    link BIGINT NOT NULL,
    PRIMARY KEY (term, period, link)
) {clustered};

DROP INDEX audit_events_tenant;
DROP INDEX audit_events_kind;
DROP INDEX audit_events_status;
DROP INDEX audit_events_tool;
DROP INDEX audit_events_code;
DROP INDEX audit_events_user;
DROP INDEX audit_events_business;
DROP INDEX audit_events_execution;
