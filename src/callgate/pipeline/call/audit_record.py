"""What is gathered about one call for its audit events. The pipeline writes to it, and decides nothing from it."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator, Sequence
from typing import Any

from ...contract.refusals import Refusal
from ...contract.result import Result
from ...contract.returns import Answer
from ...contract.secrets.redaction import Redactor, describe, hide, scrub
from ...contract.tool import AnyTool
from ...contract.values import plain
from ...protocol.execution import ExecutionRow
from ...store.audit import events
from ...store.store import Store
from ...store.tables.requests import Origin
from ..runtime import tracing
from ..runtime.keeper import log

_ANY = Redactor(None)
LONGEST_TEXT = 2000


class AuditRecord:
    """Makes the events of one call, with its secrets masked."""

    def __init__(self, store: Store, origin: Origin, name: str, trace_id: str) -> None:
        self._store = store
        self._began = time.perf_counter()
        self.origin = origin
        self.name = name
        self.trace_id = trace_id
        self.traced = False
        self.tool: AnyTool | None = None
        self.arguments: Any = None
        self.secrets: list[str] = []
        self.searchable: Sequence[str] = ()
        """The exact values by which its events can be found. Only keyed hashes of them are stored."""
        self.repairs: list[str] = []
        self.gates: dict[str, str] = {}
        self.notes: dict[str, Any] = {}
        """From `ctx.note`; not yet redacted."""
        self.facts: dict[str, Any] = {}

    def gate(self, name: str) -> contextlib.AbstractContextManager[object]:
        """Records the decision of the gate inside it."""
        return self._traced_gate(name) if self.traced else _Decision(self.gates, name)

    @contextlib.contextmanager
    def _traced_gate(self, name: str) -> Iterator[None]:
        with tracing.span(f"callgate.gate {name}", {}) as span:
            try:
                with _Decision(self.gates, name):
                    yield
            finally:
                span.set_attribute("callgate.decision", self.gates.get(name, "undecided"))

    def clean(self, text: str | None) -> str | None:
        """A text as an event may hold it: without secrets, and of bounded length."""
        return None if text is None else scrub(text[: 4 * LONGEST_TEXT], self.secrets)[:LONGEST_TEXT]

    def business_id(self, exact: str | None) -> str | None:
        """A business id as the trail and the ledger's clear column may hold it."""
        if exact is None or self.tool is None:
            return self.clean(exact)
        shown, may_be_searched = self.tool._returns.id_for_trail(Answer(business_id=exact), self.secrets)
        # One that is in the clear is found by its column.
        if may_be_searched and shown != exact and exact not in self.searchable:
            self.searchable = [*self.searchable, exact]
        return shown

    def fault(self, where: str, error: BaseException) -> None:
        """An exception is for the log and the audit trail, never for the model."""
        self.facts["exception"] = text = f"{where}: {describe(error, self.secrets)}"
        log.warning("%s, trace %s, %s", self.clean(self.name), self.trace_id, text)

    def event(self, kind: str, write: ExecutionRow | None = None, **facts: Any) -> events.EventRow:
        origin, tool = self.origin, self.tool
        known = {
            "task": origin.task,
            "tool": tool.name if tool else self.clean(self.name),
            "version": tool.version if tool else None,
            "system": tool.system if tool else None,
            "agent": origin.agent,
            "arguments": self.arguments,
            "gates": self.gates or None,
            "trace_id": self.trace_id,
        }
        if origin.purpose is not None:
            known["purpose"] = self.clean(origin.purpose)
        if origin.agent_version is not None:
            known["agent_version"] = origin.agent_version
        if origin.prompt_version is not None:
            known["prompt_version"] = origin.prompt_version
        known |= self.facts
        if self.repairs:
            known["repairs"] = list(map(self.clean, self.repairs))
        if write:
            known |= {
                "execution_id": write.id,
                "idempotency_key": write.downstream_key,
                "attempt": write.attempt,
                "business_id": write.business_id,
                "approval_id": write.approval_id,
                "plan_id": write.plan_id,
            }
        if self.notes:
            notes = self._redacted_notes()
            known |= {"downstream_request_id": notes.pop("downstream_request_id", None), "notes": notes or None}
        known |= facts
        known["searchable"] = self.searchable
        return events.event(self._store, kind, origin.principal.tenant, origin.principal.user, **known)

    def answer(
        self, result: Result, kind: str = "call", write: ExecutionRow | None = None, **facts: Any
    ) -> events.EventRow:
        """The one event that says what the caller was told."""
        told = {"execution_id": result.execution_id, "approval_id": result.approval_id}
        facts |= {name: value for name, value in told.items() if value}
        if error := result.error:
            facts |= {"code": error.code, "message": self.clean(error.message)}
            facts["fields"] = [self.clean(f"{item.path} {item.problem}") for item in error.fields] or None
        return self.event(
            kind,
            write,
            status=result.status,
            business_id=self.business_id(result.business_id),
            replayed=result.replayed,
            **self.timed(),
            **facts,
        )

    def timed(self) -> dict[str, Any]:
        """The facts that make an event the call's answer."""
        return {"answered": True, "duration": time.perf_counter() - self._began}

    def _redacted_notes(self) -> dict[str, Any]:
        notes = {}
        for name, value in list(self.notes.items()):
            try:
                notes[name] = plain(value)
            except Exception:
                notes[name] = f"a {type(value).__name__}"
        notes = hide(_ANY.redact(notes), self.secrets)
        return {name: self.clean(value) if isinstance(value, str) else value for name, value in notes.items()}


class _Decision:
    __slots__ = ("_gates", "_name")

    def __init__(self, gates: dict[str, str], name: str) -> None:
        self._gates, self._name = gates, name

    def __enter__(self) -> None:
        self._gates.pop(self._name, None)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None:
            self._gates.setdefault(self._name, events.PASSED)
        elif isinstance(error, Refusal):
            self._gates[self._name] = error.error.code
