"""Checks, fault injection and golden sets."""

from .checks import CheckReport, CheckResult, Checks
from .faults import Faults
from .scripted_model import ScriptedModel

__all__ = [
    "CheckReport",
    "CheckResult",
    "Checks",
    "Faults",
    "ScriptedModel",
]
