"""The rules of a write, as pure functions. Nothing here reads a clock or a store, waits, or logs."""
