"""One file for each table: its row, and every query and statement on it."""
