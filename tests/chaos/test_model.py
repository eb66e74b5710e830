"""Two gates on one store against a model of the ledger, in histories that hypothesis writes."""

import asyncio
import contextlib
import itertools
from collections import Counter
from dataclasses import dataclass, field

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from callgate import Approval, Context, Declined, Gate, Limits, Principal, Retry, ToolCall, Unavailable, tool
from tests.gate.shop import code

PAID, LARGE = 100, 60
# For each fault: whether the refund is made, and what its caller must hear.
FAULTS = {
    "none": (True, "succeeded"),
    "lost reply": (True, "succeeded"),
    "lost request": (False, "UNAVAILABLE"),
    "unavailable": (False, "UNAVAILABLE"),
    "declined": (False, "NO"),
    "lost reply, lookup down": (True, "OUTCOME_UNKNOWN"),
    "lost request, lookup down": (False, "OUTCOME_UNKNOWN"),
}


@dataclass
class Bank:
    """It never dedupes."""

    refunds: dict = field(default_factory=dict)
    taken_back: list = field(default_factory=list)
    hidden: set = field(default_factory=set)
    fault: str = "none"

    def find(self, wanted):
        return next(({"id": id} for id, (key, _) in self.refunds.items() if key == wanted), None)

    def standing(self):
        return [refund for id, refund in self.refunds.items() if id not in self.taken_back]

    def left(self, order):
        return PAID - sum(amount for _, (_, of, amount) in self.standing() if of == order)


COMMON = {"effect": "write", "permission": None, "resource": "{order}", "breaker": None}


@tool(
    intent=("order", "amount"),
    business_id="id",
    settle=0,
    retry=Retry(attempts=1, within=0),
    approval=Approval("requester", when=lambda amount: amount >= LARGE),
    **COMMON,
)
async def refund(ctx: Context, order: str, amount: int, reason: str):
    bank = ctx.deps[ctx.principal.tenant]
    if bank.fault == "declined":
        raise Declined("NO", "No.")
    if bank.fault == "unavailable":
        raise Unavailable
    if "lookup down" in bank.fault:
        bank.hidden.add(ctx.idempotency_key)
    if FAULTS[bank.fault][0]:
        bank.refunds[f"R{len(bank.refunds)}"] = (ctx.idempotency_key, (ctx.task_id, order, amount))
    if bank.fault != "none":
        raise ConnectionResetError
    return bank.find(ctx.idempotency_key)


@refund.lookup
async def find(ctx: Context):
    bank = ctx.deps[ctx.principal.tenant]
    return False if ctx.idempotency_key in bank.hidden else bank.find(ctx.idempotency_key)


@refund.rule
async def within_amount_paid(ctx: Context, order: str, amount: int):
    if amount > ctx.deps[ctx.principal.tenant].left(order):
        raise Declined("TOO_MUCH", "That is more than is left.")


@refund.compensate
async def undo(order: str, result):
    return ToolCall("take_back", {"order": order, "id": result["id"]})


@tool(intent="all", hidden=True, **COMMON)
async def take_back(ctx: Context, order: str, id: str):
    ctx.deps[ctx.principal.tenant].taken_back.append(id)


gates = st.integers(0, 1)
intents = st.tuples(st.sampled_from("tu"), st.sampled_from("AAB"), st.sampled_from([10, 10, 30, LARGE]))
reasons = st.sampled_from(["late", "it was late"])
faults = st.sampled_from(["none", "none", *FAULTS])


class Ledger(RuleBasedStateMachine):
    """An intent is a task, an order and an amount. Each history has a tenant to itself."""

    def __init__(self, run, gates, tenant, bank, heard):
        super().__init__()
        self.run, self.gates, self.bank, self.heard = run, gates, bank, heard
        self.user = Principal("alice", tenant=tenant, permissions={"callgate:resolve"})
        self.made = {}
        """The intent of each execution that has succeeded."""
        self.undone, self.holds = set(), {}
        self.unknown = {}
        """By order: the intent, the execution, and whether it happened."""
        self.requests = {}
        """By task and order: the call that was asked about, the request's id, and whether it is approved."""

    def expect(self, intent, reason, fault):
        task, order, amount = intent
        if intent in self.holds:
            return "replayed"
        if order in self.unknown:
            return "OUTCOME_UNKNOWN" if self.unknown[order][0] == intent else "EARLIER_CALL_UNSETTLED"
        if amount > self.bank.left(order):
            return "TOO_MUCH"
        asked, _, approved = self.requests.get((task, order), (None, None, False))
        if asked != (amount, reason):
            self.requests.pop((task, order), None)
        elif approved:
            return FAULTS[fault][1]
        return "needs_approval" if amount >= LARGE else FAULTS[fault][1]

    def send(self, gate, intent, reason):
        task, order, amount = intent
        arguments = {"order": order, "amount": amount, "reason": reason}
        return self.gates[gate].task(task, self.user).call("refund", arguments)

    def check(self, intent, reason, fault, call):
        task, order, amount = intent
        expected, self.bank.fault = self.expect(intent, reason, fault), fault
        result = self.run(call)
        self.heard[expected] += 1
        assert ("replayed" if result.ok and result.replayed else code(result)) == expected
        if expected == "replayed":
            assert result.execution_id == self.holds[intent]
        elif expected == "succeeded":
            assert self.bank.refunds[result.business_id][1] == intent
            self.succeeded(intent, result.execution_id)
        elif expected == "OUTCOME_UNKNOWN":
            self.unknown.setdefault(order, (intent, result.execution_id, FAULTS[fault][0]))
        elif expected == "needs_approval":
            request = self.requests.setdefault((task, order), ((amount, reason), result.approval_id, False))
            assert result.approval_id == request[1]
        elif expected == "NO":
            self.requests.pop((task, order), None)

    def succeeded(self, intent, execution):
        assert execution not in self.made
        self.made[execution], self.holds[intent] = intent, execution
        self.requests.pop(intent[:2], None)

    @rule(gate=gates, intent=intents, reason=reasons, fault=faults)
    def call(self, gate, intent, reason, fault):
        self.check(intent, reason, fault, self.send(gate, intent, reason))

    @rule(intent=intents, reason=reasons)
    def call_through_both_gates_at_once(self, intent, reason):
        async def both():
            one, two = await asyncio.gather(self.send(0, intent, reason), self.send(1, intent, reason))
            assert (code(one), one.execution_id) == (code(two), two.execution_id)
            return two if one.replayed else one

        self.check(intent, reason, "none", both())

    @precondition(lambda self: self.requests)
    @rule(gate=gates, data=st.data(), fault=faults)
    def approve_and_call_again(self, gate, data, fault):
        task, order = data.draw(st.sampled_from(sorted(self.requests)))
        (amount, reason), request, approved = self.requests[task, order]
        if not approved:
            self.run(self.gates[gate].approve(request, by=self.user))
            self.requests[task, order] = ((amount, reason), request, True)
        self.call(1 - gate, (task, order, amount), reason, fault)

    @precondition(lambda self: self.unknown)
    @rule(gate=gates, data=st.data(), by_hand=st.booleans())
    def settle(self, gate, data, by_hand):
        intent, id, happened = self.unknown.pop(data.draw(st.sampled_from(sorted(self.unknown))))
        gate = self.gates[gate]
        (execution,) = (each for each in self.run(gate.executions(tenant=self.user.tenant)) if each.id == id)
        if by_hand:
            result = self.bank.find(execution.idempotency_key)
            self.run(gate.resolve(id, by=self.user, happened=happened, note="Asked.", result=result))
        self.bank.hidden.remove(execution.idempotency_key)
        assert self.run(gate.task(intent[0], self.user).result(id, wait=60)).ok == happened
        if happened:
            self.succeeded(intent, id)

    @precondition(lambda self: self.made)
    @rule(gate=gates, data=st.data())
    def allow_repeat(self, gate, data):
        execution, intent = self.pick(data)
        self.run(self.gates[gate].task(intent[0], self.user).allow_repeat(execution))
        self.release(execution)

    @precondition(lambda self: self.made)
    @rule(gate=gates, data=st.data())
    def compensate(self, gate, data):
        execution, (task, order, _) = self.pick(data)
        result = self.run(self.gates[gate].task(task, self.user).compensate(execution))
        if order in self.unknown and execution not in self.undone:
            assert code(result) == "EARLIER_CALL_UNSETTLED"
            return
        assert (result.status, result.replayed) == ("succeeded", execution in self.undone)
        self.heard["compensated"] += 1
        self.undone.add(execution)
        self.release(execution)

    def pick(self, data):
        return list(self.made.items())[data.draw(st.integers(0, len(self.made) - 1))]

    def release(self, execution):
        if self.holds.get(self.made[execution]) == execution:
            del self.holds[self.made[execution]]

    @invariant()
    def the_books_hold_what_callers_were_told(self):
        told = [intent for execution, intent in self.made.items() if execution not in self.undone]
        unseen = [intent for intent, _, happened in self.unknown.values() if happened]
        assert Counter(intent for _, intent in self.bank.standing()) == Counter(told + unseen)
        assert len(self.bank.taken_back) == len(self.undone)
        assert len({key for key, _ in self.bank.refunds.values()}) == len(self.bank.refunds)
        assert min(map(self.bank.left, "AB")) >= 0

    def teardown(self):
        ledger = self.run(self.gates[0].executions(tenant=self.user.tenant))
        expected = {id: "COMPENSATED" if id in self.undone else "SUCCEEDED" for id in self.made}
        expected |= {id: "UNKNOWN" for _, id, _ in self.unknown.values()}
        kept = [each for each in ledger if each.tool == "refund" and not each.state.startswith("FAILED")]
        assert {each.id: each.state for each in kept} == expected


def test_every_history_goes_as_the_model_says(store):
    banks, heard, numbers = {}, Counter(), itertools.count()
    limits = Limits(same_error=1000)
    with asyncio.Runner() as runner:
        stack = contextlib.AsyncExitStack()

        def history():
            tenant = f"tenant{next(numbers)}"
            return Ledger(runner.run, both, tenant, banks.setdefault(tenant, Bank()), heard)

        try:
            unopened = [Gate([refund, take_back], store, deps=banks, limits=limits) for _ in range(2)]
            both = [runner.run(stack.enter_async_context(gate)) for gate in unopened]
            run_state_machine_as_test(history, settings=settings(max_examples=40, stateful_step_count=30))
            assert runner.run(both[0].verify_audit()).ok
        finally:
            runner.run(stack.aclose())
    refusals = {"TOO_MUCH", "EARLIER_CALL_UNSETTLED", "needs_approval"}
    assert set(heard) == {said for _, said in FAULTS.values()} | refusals | {"replayed", "compensated"}
