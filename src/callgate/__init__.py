"""The layer between a model's tool calls and the systems they change.

The public interface is what is listed here and in the `__all__` of `callgate.integrations`,
`callgate.notify`, `callgate.server` and `callgate.testing`. Everything else may change.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .blocking import BlockingGate, BlockingTask
    from .contract.arguments.signature import Plain, Sensitive
    from .contract.errors import (
        ApprovalError,
        DeclarationError,
        Declined,
        InvalidResult,
        StaleRevision,
        StoreError,
        Unavailable,
    )
    from .contract.http import http_errors
    from .contract.options import Approval, Breaker, Keyed, Limits, Quota, Retry
    from .contract.principal import Context, Principal
    from .contract.result import Error, FieldProblem, Outcome, Result, ToolCall, Turn, Unhandled
    from .contract.tool import Tool, tool
    from .gate import Gate
    from .plans.core.step import Step
    from .plans.plan import Plan, PlanResult
    from .plans.stored.listing import PlanRun
    from .store.audit.events import AuditEvent
    from .store.tables.approval_requests import ApprovalRequest, Related
    from .store.tables.executions import Execution
    from .task import Task

__all__ = [
    "Approval",
    "ApprovalError",
    "ApprovalRequest",
    "AuditEvent",
    "BlockingGate",
    "BlockingTask",
    "Breaker",
    "Context",
    "DeclarationError",
    "Declined",
    "Error",
    "Execution",
    "FieldProblem",
    "Gate",
    "InvalidResult",
    "Keyed",
    "Limits",
    "Outcome",
    "Plain",
    "Plan",
    "PlanResult",
    "PlanRun",
    "Principal",
    "Quota",
    "Related",
    "Result",
    "Retry",
    "Sensitive",
    "StaleRevision",
    "Step",
    "StoreError",
    "Task",
    "Tool",
    "ToolCall",
    "Turn",
    "Unavailable",
    "Unhandled",
    "http_errors",
    "tool",
]

# Each is imported on first use, so that a module that only declares tools doesn't load the store and the pipeline.
_HOMES = {
    "blocking": ("BlockingGate", "BlockingTask"),
    "contract.errors": (
        "ApprovalError",
        "DeclarationError",
        "Declined",
        "InvalidResult",
        "StaleRevision",
        "StoreError",
        "Unavailable",
    ),
    "contract.http": ("http_errors",),
    "contract.options": ("Approval", "Breaker", "Keyed", "Limits", "Quota", "Retry"),
    "contract.principal": ("Context", "Principal"),
    "contract.result": ("Error", "FieldProblem", "Outcome", "Result", "ToolCall", "Turn", "Unhandled"),
    "contract.arguments.signature": ("Plain", "Sensitive"),
    "contract.tool": ("Tool", "tool"),
    "gate": ("Gate",),
    "plans.core.step": ("Step",),
    "plans.plan": ("Plan", "PlanResult"),
    "plans.stored.listing": ("PlanRun",),
    "store.tables.approval_requests": ("ApprovalRequest", "Related"),
    "store.audit.events": ("AuditEvent",),
    "store.tables.executions": ("Execution",),
    "task": ("Task",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = found = getattr(importlib.import_module(f".{module}", __name__), name)
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
