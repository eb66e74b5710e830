"""The checks that a call must pass: one file for each, and their order in `table`."""
