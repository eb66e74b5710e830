"""The tables' rows, queries and statements. A table has a file of its own, and some have another for a view of it."""
