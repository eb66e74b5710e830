"""Plans on Temporal. Temporal hands out the work, and the ledger keeps it single."""
