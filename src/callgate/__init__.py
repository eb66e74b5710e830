"""The layer between a model's tool calls and the systems they change.

The public interface is what is listed here and in the `__all__` of `callgate.integrations`,
`callgate.server` and `callgate.testing`. Everything else may change.
"""

from .blocking import BlockingGate, BlockingTask
from .contract.errors import ApprovalError, DeclarationError, Declined, StoreError, Unavailable
from .contract.http import http_errors
from .contract.options import Approval, Breaker, Keyed, Limits, Quota, Retry
from .contract.principal import Context, Principal
from .contract.result import Error, FieldProblem, Outcome, Result, ToolCall, Turn
from .contract.signature import Sensitive
from .contract.tool import Tool, tool
from .gate import Gate
from .plans.plan import Plan, PlanResult, Step
from .plans.results import PlanRun
from .store.approvals import ApprovalRequest
from .store.audit import AuditEvent
from .store.executions import Execution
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
    "Keyed",
    "Limits",
    "Outcome",
    "Plan",
    "PlanResult",
    "PlanRun",
    "Principal",
    "Quota",
    "Result",
    "Retry",
    "Sensitive",
    "Step",
    "StoreError",
    "Task",
    "Tool",
    "ToolCall",
    "Turn",
    "Unavailable",
    "http_errors",
    "tool",
]
