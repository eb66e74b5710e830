"""An impatient model: it rewords, repeats and abandons its calls, and tries again whatever it is told."""

import asyncio
import contextlib
import json
import time

from callgate import ApprovalError, Plan, Principal, Step, StoreError
from chaos.tools import WITHOUT_LOOKUP
from chaos.workload import AMOUNT, APPROVERS, EDITED_AMOUNT, STEPS

_OBJECTOR = Principal("another supervisor", permissions={"supervisor"})
_FINAL = ("OVERDRAWN", "QUOTA_EXCEEDED", "APPROVAL_REJECTED")


class Caller:
    def __init__(self, gate, journal, intent, rng, first):
        self._gate, self._journal, self._intent, self._rng, self._first = gate, journal, intent, rng, first
        # An application's own key holds across tasks.
        name = f"{intent.ref} {rng.randrange(3)}" if intent.kind == "payout" else intent.ref
        self._task = gate.task(name, Principal(intent.group))

    async def pursue(self):
        """True if there is no point in asking again."""
        work = {"plan": self._plan, **dict.fromkeys(APPROVERS, self._ask)}.get(self._intent.kind, self._pay)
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
        if result.ok and self._intent.kind == "withdraw" and self._rng.random() < 0.15:
            # Callgate can't know that it is the same thing, as the downstream does, so the answer is `duplicate`.
            await self._call("in capitals", ref=self._intent.ref.upper())
        return _over(result) or result.status == "needs_approval"

    async def _ask(self):
        """Plays the approvers too. Its twin may get to any of their steps first."""
        intent, memo = self._intent, "as shown to the approver"
        asked = await self._call(memo)
        if asked.status != "needs_approval":
            return _over(asked)
        try:
            request = await self._decide(asked.approval_id)
            if intent.twist == "left":
                # The conversation is over, so only a gate can run it.
                return request.state in ("approved", "spent")
            if intent.twist == "tampered" and self._first:
                await self._call(*self._rng.choice([(memo, AMOUNT + 1), ("changed since", AMOUNT)]))
            if self._rng.random() < 0.3:
                await self._told(self._task.wait(asked.approval_id, 1), "wait")
        except StoreError:
            return False
        commits = [self._commit(asked.approval_id) for _ in range(2)]
        results = await asyncio.gather(*commits, self._call(memo))
        return any(map(_over, results)) or intent.twist == "one yes short"

    async def _decide(self, approval_id):
        """Gives the request as it then stands."""
        twist, people = self._intent.twist, APPROVERS[self._intent.kind]
        if twist == "rejected":
            return await self._reject(approval_id)
        # One person's second yes mustn't stand in for another's.
        for person in (people[0], people[0]) if twist == "one yes short" else people:
            await self._approve(approval_id, person, edits=twist == "edited" and person == people[-1])
        if twist == "edited":
            # The others said yes to another amount, so they are asked afresh.
            for person in people[:-1]:
                await self._approve(approval_id, person, edits=False)
        if twist == "taken back":
            # It races the gates that are about to run it.
            await asyncio.sleep(self._rng.uniform(0, 0.6))
            return await self._reject(approval_id)
        return await self._read(approval_id)

    async def _read(self, approval_id):
        (request,) = await self._gate.approvals(id=approval_id)
        return await self._read(request.replaced_by) if request.replaced_by else request

    async def _approve(self, approval_id, person, edits):
        request, ref = await self._read(approval_id), self._intent.ref
        edit = {"amount": EDITED_AMOUNT} if edits else {}
        self._journal.write("approving", ref, approval=request.id, by=person, arguments={**request.arguments, **edit})
        with contextlib.suppress(ApprovalError):
            decided = await self._gate.approve(request.id, by=Principal(person, permissions={person}), arguments=edit)
            if decided.state in ("approved", "spent"):
                self._journal.write("approved", ref, approval=decided.id)

    async def _reject(self, approval_id):
        request = await self._read(approval_id)
        with contextlib.suppress(ApprovalError):
            request = await self._gate.reject(request.id, by=_OBJECTOR, reason="No.", revision=request.revision)
            self._journal.write("rejected", self._intent.ref, approval=request.id)
        return request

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

    async def _call(self, memo, amount=AMOUNT, ref=None):
        intent = self._intent
        arguments = {"ref": ref or intent.ref, "account": intent.group, "amount": amount, "memo": memo}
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
    return result.status in ("succeeded", "duplicate") or (result.error is not None and result.error.code in _FINAL)
