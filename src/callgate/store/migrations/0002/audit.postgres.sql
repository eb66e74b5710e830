-- Every name starts with callgate_, so that a store can share a schema with an application's own tables.
ALTER TABLE audit_events RENAME TO callgate_audit_events;
ALTER INDEX audit_events_pkey RENAME TO callgate_audit_events_pkey;
ALTER INDEX audit_events_waiting RENAME TO callgate_audit_events_waiting;
ALTER INDEX audit_events_link RENAME TO callgate_audit_events_link;
ALTER INDEX audit_events_tenant RENAME TO callgate_audit_events_tenant;
ALTER INDEX audit_events_kind RENAME TO callgate_audit_events_kind;
ALTER INDEX audit_events_status RENAME TO callgate_audit_events_status;
ALTER INDEX audit_events_tool RENAME TO callgate_audit_events_tool;
ALTER INDEX audit_events_code RENAME TO callgate_audit_events_code;
ALTER INDEX audit_events_user RENAME TO callgate_audit_events_user;
ALTER INDEX audit_events_task RENAME TO callgate_audit_events_task;
ALTER INDEX audit_events_business RENAME TO callgate_audit_events_business;
ALTER INDEX audit_events_execution RENAME TO callgate_audit_events_execution;
