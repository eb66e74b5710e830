-- Every name starts with callgate_, so that a store can share a schema with an application's own tables.
ALTER TABLE audit_events RENAME TO callgate_audit_events;
ALTER INDEX audit_events_pkey RENAME TO callgate_audit_events_pkey;
DROP INDEX audit_events_waiting;
DROP INDEX audit_events_link;
DROP INDEX audit_events_task;
CREATE INDEX callgate_audit_events_link ON callgate_audit_events (link);
CREATE INDEX callgate_audit_events_task ON callgate_audit_events (task, id);
