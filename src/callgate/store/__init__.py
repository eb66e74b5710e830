"""The store, on SQLite and PostgreSQL: the ledger of writes, the approvals, the plans and the audit trail."""
