-- The upgrade fills in `needed` and `agreed` for the requests of format 1, and signs them.
ALTER TABLE callgate_approvals ADD COLUMN likeness {name} NOT NULL DEFAULT '';
ALTER TABLE callgate_approvals ADD COLUMN needed TEXT NOT NULL DEFAULT '[]';
ALTER TABLE callgate_approvals ADD COLUMN agreed TEXT NOT NULL DEFAULT '[]';
ALTER TABLE callgate_approvals ADD COLUMN waits DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE callgate_approvals ADD COLUMN runs SMALLINT NOT NULL DEFAULT 0;
ALTER TABLE callgate_approvals ADD COLUMN code TEXT;
ALTER TABLE callgate_approvals ADD COLUMN replaces TEXT;
ALTER TABLE callgate_approvals ADD COLUMN replaced_by TEXT;
ALTER TABLE callgate_approvals ADD COLUMN fulfilled_by TEXT;
ALTER TABLE callgate_approvals ADD COLUMN due_at DOUBLE PRECISION;
ALTER TABLE callgate_approvals ADD COLUMN mac TEXT NOT NULL DEFAULT '';

DROP INDEX callgate_approvals_scope;
CREATE INDEX callgate_approvals_intent ON callgate_approvals (intent);
CREATE INDEX callgate_approvals_resource ON callgate_approvals (resource, expires_at);
CREATE INDEX callgate_approvals_rejected ON callgate_approvals (scope, resource, decided_at) WHERE state = 'rejected';
CREATE INDEX callgate_approvals_likeness ON callgate_approvals (likeness, expires_at);
CREATE INDEX callgate_approvals_due ON callgate_approvals (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX callgate_approvals_plan ON callgate_approvals (plan_id) WHERE plan_id IS NOT NULL;
