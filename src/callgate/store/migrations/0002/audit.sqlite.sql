-- Every name starts with callgate_, so that a store can share a database with an application's own tables.
-- SQLite can't rename an index, so each is dropped and made again.
DROP INDEX audit_events_id;
DROP INDEX audit_events_link;
DROP INDEX audit_events_task;
ALTER TABLE audit_events RENAME TO callgate_audit_events;
CREATE INDEX callgate_audit_events_id ON callgate_audit_events (id);
CREATE INDEX callgate_audit_events_link ON callgate_audit_events (link);
CREATE INDEX callgate_audit_events_task ON callgate_audit_events (task, id);
