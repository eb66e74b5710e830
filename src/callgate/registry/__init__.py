"""Which tools exist, and which are offered."""
