"""One driver for each database. They run statements, and know nothing of what those mean."""
