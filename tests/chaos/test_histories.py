"""Random histories of one user through two real gates on one store, with every answer held against the books.

Nothing here predicts an answer. It asks of each one whether the downstream's effects bear it out, of each effect
whether anything called for it, and of each call that didn't run whether it could have been a new wish.
"""

import json
import random
from collections import Counter
from typing import NamedTuple

from callgate import Gate, Limits, Plan, Principal, Step
from tests.chaos.books import FAULTS, LARGE, LASTING_FAULTS, Books, tools
from tests.gate.shop import code

HISTORIES, EVENTS = 30, 16
# By tool: the kind of thing that it changes, and the values that it is called with.
WISHES = {
    "add_credit": ("credit", (10, 10, 30, LARGE)),
    "set_address": ("address", ("home", "office")),
    "set_tier": ("tier", ("gold", "plain")),
    "create_box": ("box", (True,)),
    "delete_box": ("box", (False,)),
}
FAMILIES = (["add_credit"], ["add_credit", "set_address"], ["set_address", "set_tier"], ["create_box", "delete_box"])


class Call(NamedTuple):
    task: str | None
    tool: str
    account: str
    value: object
    key: str | None = None
    delivery: str | None = None
    """The id of the reply that holds it, if a model made it."""

    @property
    def thing(self):
        return f"{WISHES[self.tool][0]}:{self.account}"

    @property
    def name(self):
        """What says "this very call" for certain."""
        return self.key or (self.delivery and (self.task, self.delivery))

    @property
    def arguments(self):
        return {"account": self.account} | ({} if self.tool.endswith("_box") else {"value": self.value})

    def means(self, effect):
        return (effect.tool, effect.thing, effect.value) == (self.tool, self.thing, self.value)


class History:
    def __init__(self, seed, gates, books, seen):
        self.random, self.gates, self.books, self.seen = random.Random(seed), gates, books, seen
        self.user = Principal("alice", tenant=f"seed {seed}")
        self.boss = Principal("boss", tenant=self.user.tenant, permissions={"approve", "callgate:resolve"})
        self.tools, self.log, self.calls = self.random.choice(FAMILIES), [], []
        self.judged = 0
        """How many of the effects have been accounted for."""
        self.named, self.executions, self.requests = {}, {}, {}
        """The effect of each name, the execution of each effect, and the calls that wait for each approval."""
        self.heard, self.repeats = set(), set()
        """Effects that a caller knows of, and pairs of a task and an effect of which it has allowed a repeat."""
        self.used_repeats = set()
        """Those repeats that a write may have used up."""
        self.links = set()
        """Pairs of a task or a name, and an execution from which it has been answered."""

    async def play(self):
        events = {
            self.new_call: 10,
            self.call_again: 6,
            self.compensate: 2,
            self.approve: 4,
            self.plan: 2,
            self.mend: 2,
        }
        for _ in range(EVENTS):
            await self.random.choices(list(events), list(events.values()))[0]()
        await self.mend()
        await self.check_ledger()

    def task(self, name):
        return self.random.choice(self.gates).task(name, self.user)

    def wish(self, task, tool):
        return Call(task, tool, self.random.choice("AAAAB"), self.random.choice(WISHES[tool][1]))

    def any_task(self):
        return self.random.choice(["one", "one", "one", "two", None])

    def break_next(self, tool, faults):
        self.books.faults = {tool: self.random.choice(faults)} if self.random.random() < 0.35 else {}
        self.log += [f"  fault: {fault}" for fault in self.books.faults.values()]

    # What can happen.

    async def new_call(self):
        call, name = self.wish(self.any_task(), self.random.choice(self.tools)), f"n{len(self.calls)}"
        self.calls.append(self.random.choice([call, call, call._replace(key=name), call._replace(delivery=name)]))
        await self.send(self.calls[-1])

    async def call_again(self):
        if self.calls:
            call = self.random.choice(self.calls[-4:])
            await self.send(call._replace(task=self.any_task()) if call.key else call)

    async def send(self, call):
        self.break_next(call.tool, FAULTS + LASTING_FAULTS)
        is_faulty, task = bool(self.books.faults), self.task(call.task)
        if call.delivery:
            function = {"name": call.tool, "arguments": json.dumps(call.arguments)}
            message = {"role": "assistant", "tool_calls": [{"id": "c0", "type": "function", "function": function}]}
            reply = {"id": call.delivery, "choices": [{"message": message, "finish_reason": "tool_calls"}]}
            (result,) = (await task.handle(reply)).results
        else:
            result = await task.call(call.tool, call.arguments, key=call.key)
        self.judge(call, result, self.new_effects(), is_faulty)
        if result.status == "duplicate" and self.random.random() < 0.5:
            self.log.append(f"a repeat of {result.business_id} is allowed")
            await task.allow_repeat(result.execution_id)
            self.repeats.add((call.task, self.effect(result.business_id)))
            await self.send(call)

    async def compensate(self):
        undoable = [effect for effect in self.executions if effect.tool in ("add_credit", "create_box")]
        if not undoable:
            return
        await self.mend()
        effect = self.random.choice(undoable)
        self.break_next("take_back", FAULTS)
        result = await self.task(effect.task).compensate(self.executions[effect])
        self.log.append(f"compensating {effect.id} -> {code(result)}")
        was_undone, new = effect.undone, self.new_effects(undoing=effect)
        assert len(new) == (result.ok and not was_undone), "a compensation runs once"
        assert result.ok == effect.undone
        if result.business_id:
            self.heard.add(self.effect(result.business_id))
        self.seen["compensated"] += len(new)

    async def approve(self):
        if not self.requests:
            return
        await self.mend()
        approval_id = self.random.choice(list(self.requests))
        calls = self.requests.pop(approval_id)
        waiting = await self.gates[0].approvals(tenant=self.user.tenant, state="pending")
        if approval_id in [request.id for request in waiting]:
            self.break_next("add_credit", ["lost reply"])
            await self.gates[0].approve(approval_id, by=self.boss)
            await self.recover()
        new = self.new_effects()
        self.log.append(f"the request of {calls[0]} is decided -> {[effect.id for effect in new]}")
        assert len(new) <= 1
        for effect in new:
            self.check_called_for(calls[0], effect, approved=True)
            self.named |= {call.name: effect for call in calls if call.name}
            self.seen["approved"] += 1
        if not new or self.random.random() < 0.5:
            result = await self.task(calls[0].task).wait(approval_id)
            self.log.append(f"  waiting for it -> {code(result)}")
            assert result.ok if new else code(result) in ("APPROVAL_INVALID", "duplicate"), "it runs, or that is told"
            if result.business_id:
                self.heard.add(self.effect(result.business_id))

    async def plan(self):
        await self.mend()
        name = self.any_task()
        calls = [self.wish(name, tool) for tool in self.random.sample(["add_credit", "set_address", "create_box"], 2)]
        calls = [call._replace(value=30) if call.value == LARGE else call for call in calls]
        first, last = calls
        steps = [
            Step(first.tool, first.tool, first.arguments),
            Step(last.tool, last.tool, last.arguments, [first.tool]),
        ]
        self.break_next(last.tool, FAULTS)
        is_faulty, task, plan = bool(self.books.faults), self.task(name), Plan(f"plan{len(self.log)}", steps)
        result = await task.run(plan)
        self.log.append(f"a plan of {calls} -> {result.status}")
        self.seen[f"plan {result.status}"] += 1
        new = self.new_effects()
        if result.status in ("compensated", "failed"):
            assert all(effect.undone for effect in new if any(call.means(effect) for call in calls))
            if (step := result.steps[first.tool]).ok and step.replayed:
                self.judge(first, step, [], is_faulty)
        else:
            assert result.status in ("succeeded", "needs_attention")
            assert not result.ok or all(result.steps[call.tool].ok for call in calls)
            for call in calls:
                step, its = result.steps.get(call.tool), [effect for effect in new if call.means(effect)]
                if its or (step is not None and code(step) != "DEPENDENCY_FAILED"):
                    self.judge(call, step, its, is_faulty)
        if result.status == "needs_attention":
            await self.gates[1].abort_plan(result.plan_id, by=self.boss)
        else:
            assert (await task.run(plan)).status == result.status
        undoing = self.new_effects()
        assert len(undoing) <= (result.status == "needs_attention") * len(new)
        self.heard.update(new, undoing)

    async def mend(self):
        self.books.faults = {}
        if self.books.hidden:
            self.log.append("the lookup is back")
            self.books.hidden.clear()
            await self.recover()
            assert not self.new_effects(), "recovery sends nothing"

    async def recover(self):
        for gate in self.gates:
            await gate.recover()

    # What the books say of it.

    def effect(self, business_id):
        return self.books.effects[int(business_id[1:])]

    def new_effects(self, undoing=None):
        """Those since this was last asked. It marks what they undo."""
        new, self.judged = self.books.effects[self.judged :], len(self.books.effects)
        for effect in new:
            if effect.tool == "take_back":
                assert not self.effect(effect.value).undone, "undone twice"
                self.effect(effect.value).undone = True
            elif effect.tool == "delete_box" and (created := undoing or self.box_of(effect)):
                created.undone = True
        return new

    def box_of(self, deletion):
        """The creation whose exact compensation it is."""
        earlier = reversed(self.books.effects[: self.books.effects.index(deletion)])
        its = ("create_box", deletion.thing, deletion.task, False)
        return next((one for one in earlier if (one.tool, one.thing, one.task, one.undone) == its), None)

    def changed_since(self, effect, call):
        later = self.books.effects[self.books.effects.index(effect) + 1 :]
        return any(one.task == call.task and one.thing == call.thing and not call.means(one) for one in later)

    def judge(self, call, result, new, is_faulty):
        said = "replayed" if result.ok and result.replayed else code(result)
        self.log.append(f"{call} -> {said} {result.business_id or ''} {[effect.id for effect in new]}")
        self.seen[said] += 1
        assert len(new) <= 1 and all(map(call.means, new))
        if said != "OUTCOME_UNKNOWN":
            assert bool(new) == (said == "succeeded"), "a false answer"
        for effect in new:
            self.check_called_for(call, effect)
        if said in ("succeeded", "replayed", "duplicate"):
            effect = self.effect(result.business_id)
            assert call.means(effect) and (new or not effect.undone), "a false answer"
            if said == "replayed":
                self.check_not_wanted(call, effect, result.execution_id)
            if said == "duplicate":
                self.check_in_doubt(call, effect)
            self.heard.add(effect)
            self.executions[effect] = result.execution_id
            if result.ok and call.name:
                self.named[call.name] = effect
        elif said == "needs_approval":
            assert call.value == LARGE
            assert call.name not in self.named or self.may_repeat(call, self.named[call.name]), "asked twice"
            self.requests.setdefault(result.approval_id, []).append(call)
        elif said == "ALREADY_COMPENSATED":
            assert self.named[call.name].undone
        elif said in ("OUTCOME_UNKNOWN", "EARLIER_CALL_UNSETTLED"):
            assert is_faulty or self.books.hidden, "nothing is in doubt"
        elif said == "APPROVAL_INVALID":
            assert call.delivery and call.name not in self.named, "its request has run"
        else:
            assert said in ("NO", "UNAVAILABLE")
            assert is_faulty or call.tool.endswith("_box") or call.delivery, "a wanted write was refused"
        self.links.add((call.task, result.execution_id))
        if call.name and said != "duplicate":
            self.links.add((call.name, result.execution_id))

    def may_repeat(self, call, effect):
        return any(allowed is effect and (call.key or task == call.task) for task, allowed in self.repeats)

    def check_called_for(self, call, effect, *, approved=False):
        """No write happens twice."""
        assert call.means(effect) and (approved or call.value != LARGE)
        earlier = [one for one in self.books.effects[: self.books.effects.index(effect)] if call.means(one)]
        if (same := self.named.get(call.name)) and (call.tool != "set_tier" or same in self.heard):
            assert call.key and self.may_repeat(call, same), "a second effect under one name"
        elif not call.key and call.tool != "set_tier":
            standing = [one for one in earlier if not one.undone]
            assert self.heard.issuperset(standing), "a second effect, though nobody has heard of the first"
            here = [one for one in standing if one.task == call.task]
            # There is a new box to delete.
            if here and not (call.tool == "delete_box" and self.changed_since(here[-1], call)):
                assert any(self.may_repeat(call, one) for one in standing), "a second effect in one task"
        if call.name:
            self.named[call.name] = effect
        self.used_repeats |= {
            pair for pair in self.repeats if call.means(pair[1]) and (call.key or pair[0] == call.task)
        }

    def check_not_wanted(self, call, effect, execution_id):
        """A call that is told `succeeded` without running mustn't be one that could be a new wish."""
        if self.named.get(call.name) is effect or (call.name and (call.name, execution_id) in self.links):
            return
        assert not call.key, "dropped, though it has a key of its own"
        assert call.tool != "set_tier", "dropped, though it sets a state"
        assert effect.task == call.task or (call.task, execution_id) in self.links, (
            "dropped, for another conversation's"
        )
        assert call.task or effect not in self.heard, "dropped, though it may be another conversation"
        assert not self.changed_since(effect, call), "dropped, though its thing has changed since"
        assert (call.task, effect) not in self.repeats - self.used_repeats, "dropped, though its repeat was allowed"

    def check_in_doubt(self, call, effect):
        """`duplicate` is no answer to a call that is known to be wanted."""
        assert call.tool != "set_tier" or call.key
        assert not call.key or sum(line.count(f"key='{call.key}'") for line in self.log) > 1
        assert (call.task, effect) not in self.repeats - self.used_repeats or call.value == LARGE

    async def check_ledger(self):
        ledger = await self.gates[0].executions(tenant=self.user.tenant)
        assert {effect.key for effect in self.books.effects} <= {write.idempotency_key for write in ledger}
        for write in ledger:
            its = [effect for effect in self.books.effects if effect.key == write.idempotency_key]
            if write.tool != "set_tier":
                assert len(its) == (write.state in ("SUCCEEDED", "COMPENSATED")), write
                assert write.state != "UNKNOWN" and (write.state != "COMPENSATED" or its[0].undone), write


async def test_every_answer_is_borne_out_by_the_books_and_no_wanted_write_is_dropped(store):
    books, seen, limits = {}, Counter(), Limits(same_error=1000)
    old, new = (Gate(tools(version), store, deps=books, limits=limits) for version in (1, 2))
    async with old, new:
        for seed in range(HISTORIES):
            history = History(seed, [old, new], books.setdefault(f"seed {seed}", Books()), seen)
            try:
                await history.play()
            except AssertionError as fault:
                fault.add_note("\n".join([f"The history of seed {seed}:", *history.log]))
                raise
        assert (await old.verify_audit()).ok
    answers = {"succeeded", "replayed", "duplicate", "needs_approval", "OUTCOME_UNKNOWN", "EARLIER_CALL_UNSETTLED"}
    assert set(+seen) >= answers | {"approved", "compensated", "plan succeeded", "plan compensated"}
