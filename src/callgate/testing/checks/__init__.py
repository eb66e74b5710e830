"""Seven kinds of test, made from a tool's examples and run against the real tool."""

from .report import CheckReport, CheckResult
from .suite import Checks

__all__ = ["CheckReport", "CheckResult", "Checks"]
