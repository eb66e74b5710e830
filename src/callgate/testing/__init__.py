"""Checks, fault injection and golden sets."""

from .scripted import ScriptedModel

__all__ = [
    "ScriptedModel",
]
