"""Checks, fault injection and golden sets."""
