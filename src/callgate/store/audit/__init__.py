"""The audit trail: its events, the chain that authenticates them, and their counts."""
