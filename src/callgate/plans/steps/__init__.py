"""A plan's steps as calls."""
