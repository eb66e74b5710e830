"""An impatient model: it rewords, repeats and abandons its calls, and tries again whatever it is told."""

import asyncio
import contextlib
import json
import time

from callgate import ApprovalError, Plan, Principal, Step, StoreError
from chaos.tools import APPROVER, WITHOUT_LOOKUP
from chaos.workload import AMOUNT, STEPS

_SUPERVISOR = Principal("supervisor", permissions={APPROVER})
_FINAL = ("OVERDRAWN", "QUOTA_EXCEEDED", "APPROVAL_REJECTED")


class Caller:
    def __init__(self, gate, journal, intent, rng, first):
        self._gate, self._journal, self._intent, self._rng, self._first = gate, journal, intent, rng, first
        # An application's own key holds across tasks.
        name = f"{intent.ref} {rng.randrange(3)}" if intent.kind == "payout" else intent.ref
        self._task = gate.task(name, Principal(intent.group))

    async def pursue(self):
        """True if there is no point in asking again."""
        work = {"plan": self._plan, "grant": self._grant}.get(self._intent.kind, self._pay)
        patience = self._rng.uniform(0, 0.05) if self._first and self._rng.random() < 0.1 else None
        try:
            async with asyncio.timeout(patience):
                return await work()
        except TimeoutError:
            self._journal.write("cancelled", self._intent.ref)
            return False

    async def _pay(self):
        result = await self._call(f"wording {self._rng.random()}")
        if result.status == "unknown" and self._intent.kind == WITHOUT_LOOKUP:
            return not self._first
        return _over(result) or result.status == "needs_approval"

    async def _grant(self):
        intent, memo = self._intent, "as shown to the approver"
        asked = await self._call(memo)
        if asked.status != "needs_approval":
            return _over(asked)
        # Its twin may have got there first.
        with contextlib.suppress(ApprovalError, StoreError):
            if intent.twist == "rejected":
                await self._gate.reject(asked.approval_id, by=_SUPERVISOR, reason="No.")
            else:
                self._journal.write("approving", intent.ref, approval=asked.approval_id, amount=AMOUNT, memo=memo)
                await self._gate.approve(asked.approval_id, by=_SUPERVISOR)
        if intent.twist == "tampered" and self._first:
            await self._call(*self._rng.choice([(memo, AMOUNT + 1), ("changed since", AMOUNT)]))
        commits = [self._commit(asked.approval_id) for _ in range(2)]
        return any(map(_over, await asyncio.gather(*commits, self._call(memo))))

    async def _commit(self, approval_id):
        return await self._told(self._task.commit(approval_id), "commit")

    async def _plan(self):
        ref, steps, after = self._intent.ref, [], ""
        for name in STEPS:
            steps.append(Step(name, name, {"ref": ref, "declines": self._intent.twist, "after": after}))
            after = {"$from": f"{name}.id"}
        try:
            result = await self._task.run(Plan(ref, steps))
        except StoreError:
            return False
        self._journal.write("plan", ref, status=result.status)
        # A plan that is waiting is left to recovery.
        return result.status != "refused"

    async def _call(self, memo, amount=AMOUNT):
        intent = self._intent
        arguments = {"ref": intent.ref, "account": intent.group, "amount": amount, "memo": memo}
        if intent.kind == "payout":
            return await self._told(self._task.call(intent.kind, arguments, key=intent.ref), "call")
        return await self._told(self._as_model(json.dumps(arguments)), "call")

    async def _as_model(self, arguments):
        function = {"name": self._intent.kind, "arguments": arguments}
        call = {"id": f"call_{self._rng.getrandbits(64):x}", "type": "function", "function": function}
        return (await self._task.handle({"role": "assistant", "content": None, "tool_calls": [call]})).results[0]

    async def _told(self, call, way):
        began = time.time()
        result = await call
        self._journal.write(
            "told",
            self._intent.ref,
            way=way,
            began=began,
            status=result.status,
            code=result.error and result.error.code,
            replayed=result.replayed,
            business_id=result.business_id,
            execution=result.execution_id,
            trace=result.trace_id,
        )
        return result


def _over(result):
    return result.ok or (result.error is not None and result.error.code in _FINAL)
