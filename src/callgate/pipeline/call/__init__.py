"""One call: what it is, its keys, its hooks and its audit record."""
