"""Faults in tools that can be seen without running them."""

from .findings import RULES, Finding
from .linter import lint

__all__ = ["RULES", "Finding", "lint"]
