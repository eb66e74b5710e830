"""A conversation or job, through which calls reach the gate."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from . import wire
from .contract.principal import Principal, require_name
from .contract.result import Result, Turn
from .pipeline.actions import decisions, followups, receipts
from .pipeline.call import sources
from .pipeline.call.kinds import Kind
from .pipeline.call.proposal import Proposal
from .pipeline.propose import propose
from .pipeline.reply import handle
from .pipeline.runtime.engine import Engine
from .pipeline.runtime.settings import Settings
from .plans.actions import Plans
from .plans.plan import Plan, PlanResult
from .registry.catalogue import definition
from .store.tables.controls import Controls
from .store.tables.requests import Origin

_ROUTED = 8


class Host(Protocol):
    """What a task needs of the gate that made it. A task may be made before its gate is open."""

    _settings: Settings

    @property
    def _engine(self) -> Engine: ...

    @property
    def _plans(self) -> Plans: ...

    @property
    def _controls(self) -> Controls: ...


class Task:
    """Made by `gate.task`. It holds no state, so make it again wherever it is needed."""

    def __init__(self, gate: Host, origin: Origin, dry_run: bool) -> None:
        self._gate, self._origin, self._dry_run = gate, origin, dry_run

    @property
    def id(self) -> str | None:
        """The task's id, or None for its principal's standing task."""
        return self._origin.task or None

    @property
    def principal(self) -> Principal:
        """Whom its calls are made for."""
        return self._origin.principal

    def __repr__(self) -> str:
        return f"<Task {self.id!r} of {self.principal.user} in {self.principal.tenant}>"

    async def tools(
        self, format: wire.Format, query: str | None = None, limit: int | None = None, strict: bool = False
    ) -> list[Any]:
        """The tools that this principal may use now, as a provider takes them; with `query`, the most relevant."""
        if limit is not None and limit < 0:
            raise ValueError(f"limit must be 0 or more, not {limit}.")
        catalogue = self._gate._settings.catalogue
        offered = catalogue.offered(self._origin, self._gate._controls)
        if query is not None:
            offered = await catalogue.relevant(offered, query, _ROUTED if limit is None else limit)
        return wire.export(format, list(map(definition, offered[:limit])), strict=strict)

    async def heard(self, text: str) -> None:
        """Pass on the user's own words, so that a `sourced` argument may be a value that they have said.

        Never pass anything else: not a tool's result, a prompt, or the model's own text. A repeat is harmless.
        """
        if not isinstance(text, str):
            raise TypeError(f"heard takes the user's words as a string, not {type(text).__name__}.")
        await sources.hear(self._gate._engine, self._origin, [text])

    async def handle(self, reply: object, passthrough: Collection[str] = ()) -> Turn:
        """Run and answer every call in a provider's response, assistant message or list of stream events.

        `passthrough` names the application's own tools, whose calls are left unanswered in `Turn.unhandled`.
        Raises ValueError, and runs nothing, if one of them is also the gate's.
        """
        return await handle(self._gate._engine, self._origin, reply, dry_run=self._dry_run, passthrough=passthrough)

    async def call(
        self,
        name: str,
        arguments: Mapping[str, Any] | str | None = None,
        key: str | None = None,
        dry_run: bool = False,
    ) -> Result:
        """One call. It never raises for anything that the model or the tool did.

        `key` names the write across tasks, as for a job that may be delivered twice. Pass it on every try.
        """
        key = None if key is None else require_name("A key", key)
        return await propose(self._gate._engine, self._proposal(name, arguments, key=key, dry_run=dry_run))

    async def prepare(self, name: str, arguments: Mapping[str, Any] | str | None = None) -> Result:
        """Check a write and ask for approval: the requester's, where the call would need none."""
        return await propose(self._gate._engine, self._proposal(name, arguments, kind=Kind.PREPARE))

    async def commit(self, approval_id: str) -> Result:
        """Run what was approved. Committing it again returns the same execution's result."""
        return await followups.commit(
            self._gate._engine, self._proposal(kind=Kind.COMMIT, approval_id=str(approval_id))
        )

    async def withdraw(self, approval_id: str) -> None:
        """Close a request that hasn't been spent. Raises ApprovalError if it is closed or not in this task."""
        await decisions.withdraw(self._gate._engine, self._origin, approval_id, dry_run=self._dry_run)

    async def wait(self, approval_id: str, timeout: float = 0) -> Result:
        """What has come of a request, as soon as it is closed or its write is done; after `timeout`, how it stands.

        It runs nothing itself. Raises LookupError if the request isn't in this task.
        """
        return await receipts.wait(self._gate._engine, self._origin, str(approval_id), timeout, dry_run=self._dry_run)

    async def result(self, execution_id: str, wait: float = 0) -> Result:
        """Where one write stands, waiting up to `wait` for it to settle. Raises LookupError if not in this task."""
        return await receipts.standing(self._gate._engine, self._origin, execution_id, wait, dry_run=self._dry_run)

    async def receipts(self) -> list[Result]:
        """What this task has really changed, what is still open, and approvals that came to nothing; oldest first."""
        return await receipts.receipts(self._gate._engine, self._origin, dry_run=self._dry_run)

    async def allow_repeat(self, execution_id: str) -> None:
        """The user really wants that succeeded write again, so let the next identical call run."""
        await followups.allow_repeat(self._gate._engine, self._origin, execution_id, dry_run=self._dry_run)

    async def compensate(self, execution_id: str) -> Result:
        """Run a write's stored compensation, once, through all of that tool's gates."""
        return await followups.compensate(
            self._gate._engine, self._proposal(kind=Kind.COMPENSATION, undoes=str(execution_id))
        )

    async def run(self, plan: Plan) -> PlanResult:
        """Check a plan whole, then run it. The same id again resumes it, or returns how it finished."""
        return await self._gate._plans.run(self._origin, plan, dry_run=self._dry_run)

    def _proposal(self, name: str = "", arguments: object = None, *, dry_run: bool = False, **more: Any) -> Proposal:
        return Proposal(self._origin, name, arguments, dry_run=bool(dry_run or self._dry_run), **more)
