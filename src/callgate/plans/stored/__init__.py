"""A plan in the store: what it was started with, how far it has got, and how that is told."""
