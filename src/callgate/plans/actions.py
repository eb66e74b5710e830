"""What a task or an operator can ask of a plan: run, retry and abort."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Awaitable, Callable

from ..contract.errors import StaleRevision, StoreError
from ..contract.principal import RESOLVE, Principal, require_name
from ..contract.refusals import Refusal
from ..contract.result import Result
from ..contract.sentences import Sentence
from ..contract.sizes import is_large
from ..pipeline.actions import operators
from ..pipeline.call.audit_record import AuditRecord
from ..pipeline.propose import NO_STORE
from ..pipeline.runtime.engine import Engine
from ..store.sql import Conflict
from ..store.tables import plans
from ..store.tables.names import Delivery
from ..store.tables.plans import BACK, PlanRow
from ..store.tables.requests import Origin
from .checks import soundness
from .checks.shape import order
from .core.decision import decide
from .plan import Plan, PlanResult
from .runners.embedded import Runner
from .runners.resumer import Resumer
from .steps.hands import GateHands
from .steps.preview import preview
from .steps.sources import of_literals
from .stored import listing, progress, results, runs
from .stored.progress import Progress
from .stored.script import Script

_STORE_LOST = "The ledger can't be reached. The plan goes on when it is back."
_PERHAPS_STORED = (
    "The ledger went away while the plan was being stored. Run the same plan again: nothing is done twice."
)


class Plans:
    def __init__(self, engine: Engine, runner: Runner) -> None:
        self.engine, self.runner = engine, runner
        self.resume = Resumer(engine, runner).resume

    async def run(self, origin: Origin, plan: Plan, *, dry_run: bool) -> PlanResult:
        """An application's plan, which counts as one call of its task."""
        if not isinstance(plan, Plan):
            raise TypeError(f"Expected a Plan, not {type(plan).__name__}. Plan.load reads one from a file.")
        name = require_name("A plan's id", plan.id)
        memory = self.engine.guard.of(origin, dry_run=dry_run)
        number = memory.count()

        def identity() -> str:
            return self.engine.vault.hash("plan", name, repr(plan.steps))

        async def within_budget() -> None:
            await memory.refresh(self.engine.store)
            memory.check(number, identity)

        proposing = self.propose(origin, name, plan, within_budget, dry_run=dry_run)
        result = await (self.engine.fairness.take(origin.caller, proposing) if is_large(plan.steps) else proposing)
        if result.status == "refused" and result.error:
            memory.failed(result.error, identity)
        return result

    async def propose(
        self,
        origin: Origin,
        name: str | None,
        plan: Plan,
        admit_new: Callable[[], Awaitable[object]],
        *,
        dry_run: bool,
        delivery: Delivery | None = None,
        reply_mark: str | None = None,
    ) -> PlanResult:
        """Without a `name` it is a model's plan. `admit_new` may refuse a plan that hasn't been started before."""
        engine = self.engine
        engine.work.callers += 1
        try:
            steps = await soundness.compute(origin, plan.steps, soundness.parsed, engine, plan.steps)
            if dry_run:
                await admit_new()
                await soundness.compute(origin, steps, soundness.require_sound, engine, origin, steps)
                vouched = await of_literals(engine, origin, steps, reply_mark)
                ordered = {step.id: step for step in order(steps)}
                return await preview(engine, Script(origin, ordered, name is None, vouched))
            row = await runs.stored(engine, origin, name, steps, admit_new, delivery, reply_mark)
        except runs.Unacknowledged as lost:
            return PlanResult("waiting", message=_PERHAPS_STORED, plan_id=lost.plan_id)
        except (Refusal, StoreError) as fault:
            return await self._refused(origin, name, fault)
        else:
            done = await self._driven(row, origin)
            if row.state not in plans.UNFINISHED:
                return dataclasses.replace(done, replayed=True)
            if any(step.ok and step.execution_id and not step.replayed for step in done.steps.values()):
                engine.guard.changed(origin)
            return done
        finally:
            engine.work.callers -= 1

    async def retry(self, plan_id: str, by: Principal, revision: int | None, *, repeat: bool) -> PlanResult:
        """Try again what stopped the plan. With `repeat`, its duplicate steps are run rather than taken as done."""
        while True:
            now = await self._for_operator(plan_id, by, revision)
            with contextlib.suppress(Conflict):
                row = await runs.reopen(self.engine, now, by.user, as_operator=True, repeat=repeat, seen=revision)
                break
        return await self._driven(row)

    async def abort(self, plan_id: str, by: Principal, revision: int | None) -> PlanResult:
        """Keep the wish to give the plan up, and carry it out as far as is possible now."""
        engine = self.engine
        while True:
            now = await self._for_operator(plan_id, by, revision)
            row = now.row
            goes_on_for_another = row.retried_by not in (None, by.user) and row.state != "needs_attention"
            if revision is None and goes_on_for_another and row.direction != BACK and not row.aborting:
                raise StaleRevision(
                    Sentence("{user} has retried this plan. To overrule that, give its revision.", user=row.retried_by)
                )
            with contextlib.suppress(Conflict):
                await runs.abort(engine, now, by.user, revision)
                break
        # Turning back or closing takes no runner, so it needn't wait for one.
        row = await plans.load(engine.store, row.id) or row
        if row.state in plans.UNFINISHED:
            move = decide((await progress.read(engine, row)).board)
            if move.turn or move.state:
                await GateHands(engine, row).conclude(row.revision, move, by=by.user)
        return await self._driven(await plans.load(engine.store, row.id) or row)

    async def _for_operator(self, plan_id: str, by: Principal, revision: int | None) -> Progress:
        operators.require(by, RESOLVE)
        if (row := await plans.load(self.engine.store, str(plan_id))) is None:
            raise LookupError("There is no such plan. Use the id under which plans are listed.")
        operators.require(by, RESOLVE, row.tenant)
        now = await progress.read(self.engine, row)
        if revision is not None and revision != (await listing.public(self.engine, now)).revision:
            raise StaleRevision(Sentence("This plan has changed since you looked at it, so nothing was done."))
        if row.state not in plans.UNFINISHED:
            raise ValueError(Sentence("This plan has finished: it is {state}.", state=row.state))
        return now

    async def _driven(self, row: PlanRow, caller: Origin | None = None) -> PlanResult:
        engine, resumed = self.engine, row.revision > 0
        try:
            if row.state in plans.UNFINISHED:
                if caller:
                    row = await runs.reopened(engine, row, caller.principal.user)
                await self.runner.drive(row, caller, wait=True)
                row = await plans.load(engine.store, row.id) or row
            return await results.result(engine, row, caller, resumed=resumed)
        except StoreError:
            return PlanResult("waiting", message=_STORE_LOST, plan_id=row.id)

    async def _refused(self, origin: Origin, name: str | None, fault: Refusal | StoreError) -> PlanResult:
        engine = self.engine
        why = fault.error if isinstance(fault, Refusal) else NO_STORE
        facts = {
            "status": "refused",
            "code": why.code,
            "message": AuditRecord(engine.store, origin, "", "").clean(why.message),
        }
        engine.keeper.store_soon(runs.event(engine, origin, "plan_refused", plan=name, **facts))
        if isinstance(fault, Refusal):
            with contextlib.suppress(StoreError):
                await engine.keeper.flush()
        by_step = fault.by_step if isinstance(fault, soundness.Unsound) else {}
        steps = {step: Result("refused", error=found) for step, found in by_step.items()}
        return PlanResult("refused", steps, message=why.message, error=why)
