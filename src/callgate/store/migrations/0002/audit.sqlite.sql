-- Every name starts with callgate_, so that a store can share a database with an application's own tables.
-- SQLite can't rename an index, so each is dropped and made again.
DROP INDEX audit_events_id;
DROP INDEX audit_events_link;
DROP INDEX audit_events_tenant;
DROP INDEX audit_events_kind;
DROP INDEX audit_events_status;
DROP INDEX audit_events_tool;
DROP INDEX audit_events_code;
DROP INDEX audit_events_user;
DROP INDEX audit_events_task;
DROP INDEX audit_events_business;
DROP INDEX audit_events_execution;
ALTER TABLE audit_events RENAME TO callgate_audit_events;

CREATE INDEX callgate_audit_events_id ON callgate_audit_events (id) WHERE link IS NOT NULL;
CREATE INDEX callgate_audit_events_link ON callgate_audit_events (link) WHERE link IS NOT NULL;
-- Of those that fit a search, SQLite takes the one made last, so they go from the broadest to the narrowest.
CREATE INDEX callgate_audit_events_tenant ON callgate_audit_events (tenant, id) WHERE link IS NOT NULL;
CREATE INDEX callgate_audit_events_kind ON callgate_audit_events (kind, id) WHERE link IS NOT NULL;
CREATE INDEX callgate_audit_events_status ON callgate_audit_events (status, id) WHERE link IS NOT NULL AND status IS NOT NULL;
CREATE INDEX callgate_audit_events_tool ON callgate_audit_events (tool, id) WHERE link IS NOT NULL;
CREATE INDEX callgate_audit_events_code ON callgate_audit_events (code, id) WHERE link IS NOT NULL AND code IS NOT NULL;
CREATE INDEX callgate_audit_events_user ON callgate_audit_events (user_id, id) WHERE link IS NOT NULL;
CREATE INDEX callgate_audit_events_task ON callgate_audit_events (task, id) WHERE link IS NOT NULL;
CREATE INDEX callgate_audit_events_business ON callgate_audit_events (business_id, id)
    WHERE link IS NOT NULL AND business_id IS NOT NULL;
CREATE INDEX callgate_audit_events_execution ON callgate_audit_events (execution_id, id)
    WHERE link IS NOT NULL AND execution_id IS NOT NULL;
