"""The gate: it opens the store, makes tasks, and does what approvers and operators ask."""

from __future__ import annotations

import asyncio
import copy
import functools
import os
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, Unpack

from .contract.errors import DeclarationError
from .contract.options import Limits
from .contract.principal import Principal, names, require_name
from .contract.tool import AnyTool
from .contract.values import mend
from .notify.notifier import Notifier
from .notify.receiver import Receiver
from .notify.route import Notifying
from .notify.status import ReceiverStatus, statuses
from .pipeline.actions import decisions, edits, operators, switches, verdicts
from .pipeline.actions import undo_tool as undo_write
from .pipeline.actions.approved import ApprovedCalls
from .pipeline.execution.recovery import Recovery
from .pipeline.runtime.engine import Engine
from .pipeline.runtime.settings import Settings
from .plans import plan_tool as run_plan
from .plans.actions import Plans
from .plans.plan import PlanResult
from .plans.runners.embedded import Embedded, Runner
from .plans.stored import listing, readers
from .plans.stored.listing import PlanRun
from .registry.catalogue import Catalogue
from .store.audit import chain, feed, search
from .store.audit.chain import AuditCheck
from .store.audit.events import AuditEvent
from .store.location import DEFAULT_STORE, located
from .store.opening import open_store
from .store.pages import Filters, Page
from .store.purge import Purged
from .store.sql import PATIENCE
from .store.tables import approval_requests, executions
from .store.tables.approval_requests import ApprovalRequest
from .store.tables.controls import Controls, Rollout, Switch
from .store.tables.executions import Execution
from .store.tables.requests import Origin
from .task import Task

if TYPE_CHECKING:
    from .registry.stats import Stats


@dataclass(frozen=True)
class _Opened:
    engine: Engine
    plans: Plans
    recovery: Recovery
    approved: ApprovedCalls
    notifier: Notifier

    async def stop_background_work(self) -> None:
        await self.approved.close()
        await self.recovery.close()


def _text(fact: object) -> str | None:
    return None if fact is None else mend(str(fact))


class Gate:
    """Stands between proposed calls and these tools. It opens nothing until it is entered, with `async with`.

    tools: what it serves. Several versions of one tool may stand side by side.
    store: `sqlite:///path` or `postgresql://...`. The default is a file beside the source file that builds the gate.
    secret: wraps the key that encrypts the store. The default is CALLGATE_SECRET or, for SQLite, a key file.
    roles: the permissions that each role gives.
    limits: its bounds and times.
    deps: what tools and hooks get as `ctx.deps`.
    identity: gives a stored principal as it is now, or None, before work that is done later. It only takes rights away.
    credentials: `function(principal, system)`, whose answer a tool gets as `ctx.credentials`. None refuses the call.
    runner: `temporal://host:port`, to run plans there and not in this process.
    plan_tool: offer the model `run_plan`.
    undo_tool: offer the model `undo_write`, which starts the stored compensation of one of its task's writes.
    notify: the receivers of notices, from `callgate.notify`.
    console_url: the server's address, for the links in notices.
    on_event: is given each audit event that this process stores, at most once. It can't affect a call.
    embeddings: True, or a model's name, to choose the tools for a query by meaning as well as by words.

    `identity` is given the stored principal without the permissions that came from roles, and those are worked out
    again from its answer. If the attributes have changed, `authorize` must pass with both.

    `credentials` is asked before each claim, read, lookup, `verify` and resend, but not for a replay. Return `{}` for a
    system that needs none. If it raises, a call is a retryable INTERNAL_ERROR, and an open write is asked about later.
    Its texts of six characters or more are masked wherever a result or an error repeats them, in `Result.data` too, so
    keep settings such as an address in `deps`.

    On PostgreSQL, leases and expiries use the database's clock, and any default isolation level will do. A URL with
    several hosts gets `target_session_attrs=read-write` and 2 seconds to connect to each, unless it says otherwise. A
    call waits 5 seconds for a store that is down. Only a successful read's audit event doesn't wait for the disk, so a
    power cut can lose the last of those.
    """

    def __init__(
        self,
        tools: Iterable[AnyTool],
        store: str = DEFAULT_STORE,
        *,
        secret: str | None = None,
        roles: Mapping[str, Collection[str]] | None = None,
        limits: Limits | None = None,
        deps: Any = None,
        identity: Callable[[Principal], Principal | Awaitable[Principal | None] | None] | None = None,
        credentials: Callable[[Principal, str | None], Any] | None = None,
        runner: str | None = None,
        plan_tool: bool = False,
        undo_tool: bool = False,
        on_event: Callable[[AuditEvent], object] | None = None,
        embeddings: str | bool = False,
        notify: Iterable[Receiver] | None = None,
        console_url: str | None = None,
    ) -> None:
        if runner is not None and not runner.startswith("temporal://"):
            raise DeclarationError("runner= is None, to run plans in this process, or temporal://host:port")
        if not isinstance(secret, str | None) or secret == "":
            raise DeclarationError("A gate's secret is a string that isn't empty; leave it out to use CALLGATE_SECRET")
        if not (credentials is None or callable(credentials)):
            raise DeclarationError("credentials= is a function of (principal, system), and not the credentials")
        catalogue = Catalogue(tools, embeddings)
        if plan_tool:
            catalogue.add(run_plan.plan_tool(catalogue))
        if undo_tool:
            catalogue.add(undo_write.undo_tool())
        granted = {role: names(permissions) for role, permissions in (roles or {}).items()}
        self._settings = Settings(catalogue, limits or Limits(), granted, deps, identity, on_event, credentials)
        self._store, self._secret, self._runner, self._plan_tool = located(store), secret, runner, plan_tool
        self._undo_tool = undo_tool
        self._notifying = Notifying.checked(notify, console_url)
        self._patience, self._may_create_store = PATIENCE, True
        self._open: _Opened | None = None
        self._entered = False
        self._opened_by = 0
        """The id of the process that last entered it."""

    async def __aenter__(self) -> Self:
        self._refuse_if_inherited()
        if self._entered:
            raise RuntimeError("This gate is open already.")
        self._entered, self._opened_by = True, os.getpid()
        engine, notifier = None, Notifier(self._notifying, self._settings)
        try:
            store = await open_store(self._store, self._secret, patience=self._patience, create=self._may_create_store)
            engine = Engine(self._settings, store)
            await engine.keeper.start()
            plans = Plans(engine, self._new_runner(engine))
            await notifier.start(store)
        except BaseException:
            self._entered = False
            await notifier.close(at_once=True)
            if engine:
                await engine.close()
            raise
        if self._plan_tool:
            engine.own_tools[run_plan.NAME] = functools.partial(run_plan.run_proposed, plans)
        if self._undo_tool:
            engine.own_tools[undo_write.NAME] = undo_write.run_proposed
        self._open = _Opened(
            engine, plans, Recovery(engine, plans.resume), ApprovedCalls(engine, plans.resume), notifier
        )
        return self

    async def __aexit__(self, *error: object) -> None:
        """Waits for the writes that are running."""
        if not self._is_inherited:
            await asyncio.shield(self._close(self._opened))

    async def _close(self, opened: _Opened) -> None:
        opened.engine.work.begin_closing()
        try:
            await opened.stop_background_work()
            await opened.plans.runner.close()
        finally:
            try:
                await opened.engine.close()
            finally:
                self._open, self._entered = None, False
                # Last, so that it can tell of the writes that were still running.
                await opened.notifier.close()

    def task(
        self,
        id: str | None,
        principal: Principal,
        purpose: str | None = None,
        agent: str | None = None,
        prompt_version: str | None = None,
        dry_run: bool = False,
        agent_version: str | None = None,
    ) -> Task:
        """A conversation or job of one principal. `id=None` is that principal's standing task. No I/O.

        `purpose`, `agent`, `agent_version` and `prompt_version` are recorded with each of its audit events.
        """
        name = "" if id is None else require_name("A task's id", id)
        facts = _text(purpose), _text(agent), _text(prompt_version)
        who = self._as(principal)
        by_role = self._settings.granted(who) if who.roles else ()
        return Task(self, Origin(who, name, *facts, by_role, agent_version=_text(agent_version)), bool(dry_run))

    async def approve(
        self,
        approval_id: str,
        *,
        by: Principal,
        note: str | None = None,
        arguments: Mapping[str, Any] | None = None,
        revision: int | None = None,
    ) -> ApprovalRequest:
        """Say yes. Once someone else has given the last yes needed, any open gate that has the tool runs the call.

        `arguments` changes `editable` ones; what is returned is then the new request that takes this one's place.
        If a validator converts a number that was typed, that request still waits for the editor's yes.
        With `revision`, it counts only if the request hasn't changed since. Reversing another's rejection needs that.
        Raises ApprovalError, and changes nothing, if `by` may not, or the request is closed, stale or not there.

        A compensation's arguments can't be edited.
        """
        engine, who = self._engine, self._as(by)
        if arguments is None:
            approval = await decisions.decide(engine, approval_id, who, "approved", note, revision)
        else:
            approval = await edits.approve_edited(engine, approval_id, who, arguments, note, revision)
        return (await approval_requests.public(engine.store, [approval]))[0]

    async def reject(
        self, approval_id: str, *, by: Principal, reason: str, revision: int | None = None
    ) -> ApprovalRequest:
        """The model hears the reason, and nobody is asked about that intent again in that task.

        It takes an approval back too, unless an attempt is running, unknown or done. Another's needs `revision`.

        Other calls of that tool on that resource in that task then need approval, whatever `when` says.
        """
        approval = await decisions.decide(self._engine, approval_id, self._as(by), "rejected", reason, revision)
        return (await approval_requests.public(self._engine.store, [approval]))[0]

    async def resolve(
        self,
        execution_id: str,
        *,
        by: Principal,
        happened: bool,
        note: str,
        result: object = None,
        revision: int | None = None,
    ) -> Execution:
        """Settle an unknown or accepted write. `happened=False` raises ValueError until it has ended and settled.

        `result` is what the tool would have returned. InvalidResult is raised if it doesn't fit the tool's return
        type, or lacks what a plan or a compensation will read. With the `revision` of the `Execution` that was looked
        at, StaleRevision is raised if the write has changed since.
        """
        verdict = verdicts.Verdict(happened, note, result, revision)
        write = await verdicts.resolve(self._engine, execution_id, self._as(by), verdict, readers.paths_read)
        return executions.public(self._engine.vault, write)

    async def retry_plan(
        self, id: str, *, by: Principal, revision: int | None = None, allow_repeat: bool = False
    ) -> PlanResult:
        """Try again the steps or compensations whose failure stopped a plan, as `PlanRun.on_retry` says.

        A duplicate step is taken as done or, with `allow_repeat`, run. With the `revision` of the `PlanRun` that was
        looked at, StaleRevision is raised if the plan has changed since.
        """
        return await self._plans.retry(id, self._as(by), revision, repeat=bool(allow_repeat))

    async def abort_plan(self, id: str, *, by: Principal, revision: int | None = None) -> PlanResult:
        """Give a plan up, as `PlanRun.on_abort` says: it is undone if all of it can be, or else closed as it stands.

        No further step runs. If one is unknown, the rest happens once that is settled. `revision` is as for
        `retry_plan`, and is needed while the plan is going on by someone else's retry.

        The plan's requests are withdrawn, and a failed compensation is tried once more. An abort is final.
        """
        return await self._plans.abort(id, self._as(by), revision)

    async def recover(self) -> int:
        """One pass of the recovery that an open gate also runs by itself. Returns how many writes it settled."""
        settled = await self._opened.recovery.run()
        await self._opened.approved.run()
        return settled

    async def disable(
        self,
        *,
        by: Principal,
        reason: str,
        tool: str | None = None,
        system: str | None = None,
        tenant: str | None = None,
        writes_only: bool = False,
    ) -> Switch:
        """The kill switch, for the calls that match all that is given. It reaches every process within a second.

        Raises LookupError if it could match nothing. If its tenant has made no call yet, it has a `warning`.
        """
        scope = {"tool": tool, "system": system, "tenant": tenant, "writes_only": writes_only}
        return await switches.disable(self._engine, self._as(by), reason, **scope)

    async def enable(
        self,
        *,
        by: Principal,
        reason: str | None = None,
        tool: str | None = None,
        system: str | None = None,
        tenant: str | None = None,
        writes_only: bool = False,
        set_by: str | None = None,
    ) -> list[Switch]:
        """Lift the switches that `by` made with this scope, and return them. `set_by` names a colleague instead."""
        scope = {"tool": tool, "system": system, "tenant": tenant, "writes_only": writes_only}
        return await switches.enable(self._engine, self._as(by), reason, set_by, **scope)

    async def switches(self) -> list[Switch]:
        """The kill switches that are on."""
        await self._engine.keeper.read_controls(self._engine.store)
        return list(self._controls.switches)

    async def rollout(self, name: str, *, version: int, percent: float, by: Principal) -> Rollout:
        """Send a sticky share of tasks to this version. `percent=0` rolls it back.

        A hash of tool, tenant, user and task decides, so raising the share only adds tasks. The rest get the last
        version that was at 100%, or else the lowest. Every process follows within a second. A task whose version
        changes must ask for approval again.
        """
        return await operators.roll_out(self._engine, self._as(by), name, version, percent)

    async def purge(self, *, older_than: float, by: Principal) -> Purged:
        """Remove what finished more than `older_than` seconds ago. A purged write is no longer replayed.

        An unknown `idempotent=True` write goes once it has freed its resource, and so do an idle task's budgets and
        sources. Undelivered notices stay. The result's `kept` lists what is old enough but still open, each kind with
        `why`, a `count` and the id of the `oldest`.
        """
        return await operators.purge_store(self._engine, self._as(by), older_than)

    async def change_secret(self, new: str, *, by: Principal) -> None:
        """Wrap the data key with a new secret. Open gates carry on, and keys keep their meaning."""
        await operators.change_secret(self._engine, self._as(by), new)
        self._secret = new

    async def executions(self, *, attention: bool | None = None, **filters: Unpack[Filters]) -> Page[Execution]:
        """Writes in the ledger, oldest first. `attention=True` finds those that were raised to an operator."""
        return await executions.listed(self._engine.store, {**filters, "attention": attention})

    async def approvals(self, **filters: Unpack[Filters]) -> Page[ApprovalRequest]:
        """Requests for approval, oldest first. `state="pending"` finds those that wait for a decision."""
        return await approval_requests.listed(self._engine.store, filters)

    async def plans(self, **filters: Unpack[Filters]) -> Page[PlanRun]:
        """Plans that have been started, oldest first."""
        return await listing.listed(self._engine, filters)

    async def audit(
        self,
        *,
        kind: str | None = None,
        code: str | None = None,
        execution_id: str | None = None,
        value: str | None = None,
        by: str | None = None,
        **filters: Unpack[Filters],
    ) -> Page[AuditEvent]:
        """Audit events, oldest first. `state` is a result's status.

        `value` is the exact value of a resource, an intent argument or a business id. `by` is a user's name, and finds
        what that person decided or did as an approver or an operator.

        A marked value or a credential is never found. In events of store format 1, `value` matches only business ids.
        """
        await self._engine.keeper.flush()
        own = {"kind": kind, "code": code, "execution_id": execution_id, "value": value, "by": by}
        return await search.listed(self._engine.store, {**filters, **own})

    async def events(self, after: str | None = None, wait: float = 0, *, limit: int = 1000) -> Page[AuditEvent]:
        """The audit trail as a feed: each event of every process once, from the beginning or from a cursor.

        The page's `next` is the cursor to pass as `after`, and is never None. If nothing is new, this waits up to
        `wait` seconds. Raises ValueError if `after` isn't a cursor of this store.

        A cursor that is ahead of a restored store raises too. A reader that falls behind a purge goes on from the
        oldest event left, and a warning is logged.
        """
        await self._engine.keeper.flush()
        return await feed.following(self._engine.store, after, wait, limit)

    async def receivers(self) -> list[ReceiverStatus]:
        """Each receiver of notices that the store knows, with how far behind it is and its last fault."""
        await self._engine.keeper.flush()
        return await statuses(self._engine.store, self._notifying)

    async def verify_audit(self, head: str | None = None) -> AuditCheck:
        """Check every event. With a `head` that was kept from an earlier check, also that it is still in the chain."""
        await self._engine.keeper.flush()
        return await chain.verify(self._engine.store, head)

    async def _stats(self, tenant: str | None = None, since: float | None = None) -> Stats:
        # Imported here, since only servers and commands show figures.
        from .registry.stats import collect

        await self._engine.keeper.flush()
        return await collect(self._engine.store, self._settings.catalogue, tenant=tenant, since=since)

    @property
    def _is_inherited(self) -> bool:
        """Whether it was open when this process was forked. Its threads are gone, and its connections the parent's."""
        return self._entered and self._opened_by != os.getpid()

    def _refuse_if_inherited(self) -> None:
        if self._is_inherited:
            raise RuntimeError(
                "This gate was opened before this process was forked, and works only in the parent. "
                "Open it after the fork, or build another gate in the child."
            )

    @property
    def _opened(self) -> _Opened:
        self._refuse_if_inherited()
        if self._open is None:
            raise RuntimeError("The gate isn't open: use it inside `async with gate:`.")
        if asyncio.get_running_loop() is not self._open.engine.loop:
            raise RuntimeError("This gate was opened on another event loop. Threads share a BlockingGate.")
        return self._open

    @property
    def _engine(self) -> Engine:
        return self._opened.engine

    @property
    def _plans(self) -> Plans:
        return self._opened.plans

    @property
    def _controls(self) -> Controls:
        return self._open.engine.controls if self._open else Controls()

    def _twin(self) -> Self:
        """The same gate, not open, whether or not this one is."""
        twin = copy.copy(self)
        twin._open, twin._entered = None, False
        return twin

    def _as(self, by: Principal) -> Principal:
        return self._settings.with_roles(by)

    def _new_runner(self, engine: Engine) -> Runner:
        if self._runner is None:
            return Embedded(engine)
        try:
            from .plans.runners.temporal.runner import Temporal
        except ModuleNotFoundError as fault:
            raise DeclarationError("A temporal:// runner needs its extra: pip install 'callgate[temporal]'") from fault
        return Temporal(engine, self._runner)
