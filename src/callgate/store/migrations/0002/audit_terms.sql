-- An event's search terms: keyed hashes of the values that find it. Events of format 1 have none.
ALTER TABLE callgate_audit_events ADD COLUMN terms TEXT;

-- The index of those terms. An event enters it when it is chained, and leaves it when it is purged.
CREATE TABLE callgate_audit_terms (
    term BIGINT NOT NULL,
    event_id {name} NOT NULL,
    PRIMARY KEY (term, event_id)
) {clustered};
