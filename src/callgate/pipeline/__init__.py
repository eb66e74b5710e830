"""The one way of a call."""
