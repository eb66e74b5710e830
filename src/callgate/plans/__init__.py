"""Steps with dependencies and compensation."""
