"""What Callgate's outer packages need of the core, beyond its public interface. It is not public, and may change.

`cli`, `server`, `integrations`, `testing` and `demo` use a gate as any application does, and ask here for the
rest. They touch no private attribute of a gate, a task or a tool, and import nothing from `pipeline`, `plans` or
`protocol`; ruff and import-linter hold them to that. So the core can be rearranged by changing this package alone.

    approvals   the request that a model's call is waiting for, and whose yes that still needs
    doctor      checks of a deployment
    gates       what a gate was built with, copies of it, and what servers and commands ask of an open one
    operators   what the console and the checks ask beyond an operator's public methods
    plan_files  the steps of plan files that a change of tools breaks
    sources     the user's words in a history, and the values that only the user could vouch for
    tasks       the tools that a task is offered, and calls that a framework hands over one at a time
    tools       a tool's schema and hooks, and stand-ins for its body
"""

from ..pipeline.runtime.keeper import log
from ..pipeline.runtime.tracing import joined as joined_trace
from ..plans.plan import PlanStatus
from ..plans.stored.listing import StepRun
from ..plans.stored.wording import WORDS as REASON_WORDS
from ..plans.stored.wording import Reason
from ..protocol.execution import Cause
from .approvals import awaited_approval, awaits_requester, still_needed
from .doctor import Finding, examine
from .gates import (
    Setup,
    add_tool,
    async_gate,
    blocking_gate,
    chain_audit,
    connected_store,
    controls,
    fairness,
    flush_audit,
    is_open,
    is_plan_tool,
    may_decide,
    plan_worker,
    rights_now,
    run_hook,
    setup,
    share_index,
    stats,
    stop_recovery,
    store,
    stored_compensation,
    throwaway,
    unopened_copy,
    with_roles,
    with_tools,
    without_new_store,
)
from .operators import ResultWanted, allow_repeat, result_wanted, write_off
from .plan_files import with_broken_plans
from .sources import for_user_to_source, hear
from .tasks import (
    async_task,
    gate_of,
    held_up_by,
    lets_later_writes_run,
    may_need_approval,
    new_call_id,
    offered,
    relay,
    request_if_needed,
    resume,
    serving,
    start_on_gate,
    with_api_key,
    with_call_id,
    with_dry_run,
)
from .tools import (
    argument_names,
    hooks_of,
    is_async,
    reserve_hook_names,
    result_secrets,
    revived_result,
    run_body,
    schema_of,
    seal_result,
    set_fence,
    shown_data,
    shown_text,
    undone_by,
    unseal_result,
    with_body,
    with_data,
)

__all__ = [
    "REASON_WORDS",
    "Cause",
    "Finding",
    "PlanStatus",
    "Reason",
    "ResultWanted",
    "Setup",
    "StepRun",
    "add_tool",
    "allow_repeat",
    "argument_names",
    "async_gate",
    "async_task",
    "awaited_approval",
    "awaits_requester",
    "blocking_gate",
    "chain_audit",
    "connected_store",
    "controls",
    "examine",
    "fairness",
    "flush_audit",
    "for_user_to_source",
    "gate_of",
    "hear",
    "held_up_by",
    "hooks_of",
    "is_async",
    "is_open",
    "is_plan_tool",
    "joined_trace",
    "lets_later_writes_run",
    "log",
    "may_decide",
    "may_need_approval",
    "new_call_id",
    "offered",
    "plan_worker",
    "relay",
    "request_if_needed",
    "reserve_hook_names",
    "result_secrets",
    "result_wanted",
    "resume",
    "revived_result",
    "rights_now",
    "run_body",
    "run_hook",
    "schema_of",
    "seal_result",
    "serving",
    "set_fence",
    "setup",
    "share_index",
    "shown_data",
    "shown_text",
    "start_on_gate",
    "stats",
    "still_needed",
    "stop_recovery",
    "store",
    "stored_compensation",
    "throwaway",
    "undone_by",
    "unopened_copy",
    "unseal_result",
    "with_api_key",
    "with_body",
    "with_broken_plans",
    "with_call_id",
    "with_data",
    "with_dry_run",
    "with_roles",
    "with_tools",
    "without_new_store",
    "write_off",
]
