"""Starting, resuming, retrying and aborting plans."""

from __future__ import annotations

import asyncio
import contextlib

from ..contract.errors import StoreError
from ..contract.principal import RESOLVE, Principal, require_name
from ..contract.refusals import Refusal, refusal
from ..contract.result import Result
from ..contract.values import canonical
from ..pipeline import operators, tracing
from ..pipeline.call import Proposal
from ..pipeline.engine import Engine
from ..pipeline.guard import STOPS
from ..pipeline.propose import NO_STORE, propose
from ..pipeline.trail import Trail
from ..store import plans
from ..store.audit import EventRow
from ..store.plans import BACK, FORWARD, PlanRow
from ..store.requests import Origin
from ..store.sql import Conflict, Now, insert
from . import check, progress, results
from .deciding import Mark, Move, decide, give_up
from .embedded import Runner
from .hands import GateHands
from .plan import Plan, PlanResult, Step, all_needs, resolved
from .progress import Script
from .shape import order

_AT_ONCE = 16


class Plans:
    def __init__(self, engine: Engine, runner: Runner) -> None:
        self.engine, self.runner = engine, runner

    async def run(self, origin: Origin, plan: Plan, *, dry_run: bool) -> PlanResult:
        """An application's plan, which counts as one call of its task."""
        name = require_name("A plan's id", plan.id)
        memory = self.engine.guard.of(origin)
        memory.calls += 1
        result = await self.propose(origin, name, plan, dry_run=dry_run, number=memory.calls)
        if result.status == "refused" and result.error and result.error.code not in STOPS:
            memory.failed(_identity(plan), result.error.code)
        return result

    async def propose(
        self, origin: Origin, name: str | None, plan: Plan, *, dry_run: bool, number: int | None = None
    ) -> PlanResult:
        """Without a `name`, the plan is known by its steps."""
        engine = self.engine
        engine.callers += 1
        try:
            try:
                steps = check.parsed(engine, plan.steps)
                if dry_run:
                    check.require_sound(engine, origin, steps)
                    return await self._preview(origin, steps)
                row = await self._stored(origin, name, plan, steps, number)
            except (Refusal, StoreError) as fault:
                return await self._refused(origin, name, fault)
            return await self._driven(row, origin)
        finally:
            engine.callers -= 1

    async def _stored(
        self, origin: Origin, name: str | None, plan: Plan, steps: list[Step], number: int | None
    ) -> PlanRow:
        engine, who = self.engine, origin.principal
        by_id = {s.id: [s.tool, s.arguments, set(s.needs), bool(s.optional)] for s in steps}
        fingerprint = engine.vault.hash("steps", canonical(by_id))
        key = engine.vault.hash(
            "plan", who.tenant, who.user, origin.task, *(("", fingerprint) if name is None else (name,))
        )
        while True:
            rows = await plans.select(engine.store, "key = :key ORDER BY generation DESC LIMIT 1", key=key)
            if rows and rows[0].fingerprint != fingerprint:
                raise refusal(
                    "KEY_REUSED",
                    "This task has run other steps under this plan's id. Give the plan a new id.",
                )
            if rows and (name is not None or not await self._lapsed(rows[0])):
                return await self._reopened(rows[0], who.user) if rows[0].state == "needs_attention" else rows[0]
            if number is not None:
                engine.guard.of(origin).check(number, lambda: _identity(plan))
            check.require_sound(engine, origin, steps)
            made = engine.store.ids.new("pl")
            columns = {
                "id": made,
                "key": key,
                "generation": rows[0].generation + 1 if rows else 0,
                "revision": 0,
                "name": name or f"proposed-{fingerprint[:12]}",
                "fingerprint": fingerprint,
                "tenant": who.tenant,
                "user_id": who.user,
                "task": origin.task,
                "state": "running",
                "direction": FORWARD,
                # Recovery leaves it to its caller for a moment.
                "lease_until": Now(min(engine.limits.lease, 1)),
                "created_at": Now(),
                "updated_at": Now(),
                "request": Script.seal(engine.vault, origin, steps, made),
            }
            outline = {step.id: step.tool for step in steps}
            event = self._event(origin, "plan_started", plan_id=made, plan=columns["name"], steps=outline)
            with contextlib.suppress(Conflict):
                await engine.store.commit([insert(plans.TABLE, columns, required=True)], [event])
                if row := await plans.load(engine.store, made):
                    return row

    async def _lapsed(self, row: PlanRow) -> bool:
        """Whether a model that proposes these steps again means a new plan."""
        if row.state in ("failed", "compensated"):
            return True
        finished = not row.task and row.state not in plans.UNFINISHED
        return finished and await self.engine.store.now() - row.updated_at >= self.engine.limits.repeat_window

    async def _driven(self, row: PlanRow, caller: Origin | None) -> PlanResult:
        try:
            if row.state in plans.UNFINISHED:
                await self.runner.drive(row, caller, wait=True)
            return await results.result(self.engine, await plans.load(self.engine.store, row.id) or row, caller)
        except StoreError:
            return PlanResult(
                "waiting",
                message="The ledger can't be reached. The plan goes on when it is back.",
                plan_id=row.id,
            )

    async def _reopened(self, row: PlanRow, by: str) -> PlanRow:
        """Forget the failures that stopped the plan, so that those steps or compensations are tried again."""
        while row.state == "needs_attention":
            now = await progress.read(self.engine, row)
            back = row.direction == BACK
            failed = [n.id for n in now.board.nodes if (n.undo if back else n.mark) == Mark.FAILED]
            if not failed:
                break
            changes = [plans.change(row, state="running"), plans.forget_steps(row.id, row.direction, failed)]
            event = self._event(now.script.origin, "plan_retried", plan_id=row.id, plan=row.name, by=by)
            with contextlib.suppress(Conflict):
                await self.engine.store.commit(changes, [event])
            row = await plans.load(self.engine.store, row.id) or row
        return row

    async def retry(self, plan_id: str, by: Principal) -> PlanResult:
        return await self._driven(await self._reopened(await self._for_operator(plan_id, by), by.user), None)

    async def abort(self, plan_id: str, by: Principal) -> PlanResult:
        while True:
            row = await self._for_operator(plan_id, by)
            board = (await progress.read(self.engine, row)).board
            for node in board.nodes:
                if {node.mark, node.undo} & {Mark.UNSETTLED, Mark.STUCK}:
                    raise ValueError(f"Step {node.id} has a write that isn't settled: resolve that first.")
            failed = tuple(node.id for node in board.nodes if node.mark == Mark.FAILED)
            move = decide(board) if board.back else give_up(board, failed)
            if not move.turn and move.state not in ("failed", "compensated"):
                move = Move(state="aborted", because=failed)
            if await GateHands(self.engine, row).conclude(row.revision, move, by=by.user):
                return await self._driven(await plans.load(self.engine.store, row.id) or row, None)

    async def _for_operator(self, plan_id: str, by: Principal) -> PlanRow:
        operators.require(by, RESOLVE)
        if (row := await plans.load(self.engine.store, str(plan_id))) is None:
            raise LookupError("There is no such plan. Use the id under which plans are listed.")
        operators.require(by, RESOLVE, row.tenant)
        if row.state not in plans.UNFINISHED:
            raise ValueError(f"This plan has finished: it is {row.state}.")
        return row

    async def resume(self, wait: bool) -> None:
        """Recovery's part: drive each plan that can move and that nobody is driving."""
        room = asyncio.Semaphore(_AT_ONCE)

        async def one(plan_id: str) -> None:
            async with room:
                if (row := await plans.load(self.engine.store, plan_id)) and await self._can_move(row):
                    await self.runner.drive(row, None, wait=wait)

        await asyncio.gather(*map(one, await plans.undriven(self.engine.store)))

    async def _can_move(self, row: PlanRow) -> bool:
        engine = self.engine
        script = Script.of(engine.vault, row)
        if not all(engine.catalogue.find(step.tool, script.origin, engine.controls) for step in script.steps.values()):
            return False
        return decide((await progress.read(engine, row, script)).board).state != row.state

    async def _preview(self, origin: Origin, steps: list[Step]) -> PlanResult:
        done: dict[str, Result] = {}
        for step in order(steps):
            if any(done[need].error for need in all_needs(step)):
                done[step.id] = Result("refused", error=results.NOT_RUN, tool=step.tool)
                continue
            try:
                arguments = resolved(
                    step.arguments, {name: done[name].data for name in all_needs(step) if done[name].ok}
                )
            except LookupError as missing:
                message = f"Nothing was done or checked: it takes {missing}, which a dry run doesn't have."
                done[step.id] = Result("previewed", message=message, tool=step.tool)
            else:
                proposal = Proposal(origin, step.tool, arguments, dry_run=True, step_id=step.id)
                done[step.id] = await propose(self.engine, proposal)
        why = next((done[step.id].error for step in steps if done[step.id].error and not step.optional), None)
        return PlanResult(
            "failed" if why else "previewed", done, message="Nothing was done: this is a dry run.", error=why
        )

    async def _refused(self, origin: Origin, name: str | None, fault: Refusal | StoreError) -> PlanResult:
        why = fault.error if isinstance(fault, Refusal) else NO_STORE
        by_step = fault.by_step if isinstance(fault, check.Unsound) else {}
        trail = Trail(self.engine.store, origin, "", "")
        event = self._event(
            origin,
            "plan_refused",
            plan=name,
            status="refused",
            code=why.code,
            message=trail.clean(why.message),
        )
        self.engine.keeper.trail(event)
        if isinstance(fault, Refusal):
            with contextlib.suppress(StoreError):
                await self.engine.keeper.flush()
        steps = {step: Result("refused", error=found) for step, found in by_step.items()}
        return PlanResult("refused", steps, message=why.message, error=why)

    def _event(self, origin: Origin, kind: str, **facts: object) -> EventRow:
        return Trail(self.engine.store, origin, "", tracing.trace_id()).event(kind, None, tool=None, **facts)


def _identity(plan: Plan) -> str:
    return f"plan {plan.id} {hash(repr(plan.steps))}"
