"""Seeded random histories: one user's calls in turn, with faults, over tools that add, set, create and delete.

They reach further than the interleavings can, and hold every answer against `expectations`.
"""

import random
from collections import Counter

from callgate.protocol import outcome, reconcile
from callgate.protocol.execution import FAILED, OPEN, Cause, Moment, State
from callgate.protocol.outcome import Objection, Report
from callgate.protocol.policy import Policy
from callgate.protocol.reconcile import Finding
from callgate.protocol.replay import Verdict

from . import expectations, gates
from .calls import Tool, call, compensation
from .expectations import Done, amend, find
from .gates import Claim, Wait
from .promises import DROPPED, FALSE_ANSWER, Broken
from .store import Store

LEASE, TIMEOUT, SETTLE, WINDOW = 30, 30, 30, 600
LENGTHS = (3, 4, 5, 6, 7, 8)

_LOOKUP = Policy(has_lookup=True, repeat_window=WINDOW)
SUBTRACT = Tool("subtract", _LOOKUP, SETTLE)
ADD = Tool("add", _LOOKUP, SETTLE, undone_by=SUBTRACT)
DELETE = Tool("delete", Policy(repeat_window=WINDOW), SETTLE)
CREATE = Tool("create", _LOOKUP, SETTLE, undone_by=DELETE)
SET = Tool("set", _LOOKUP, SETTLE)
PUT = Tool("put", Policy(sets_state=True, repeat_window=WINDOW), SETTLE)
CHOOSE = Tool("choose", _LOOKUP, SETTLE, resource=None)

# A history keeps to the tools of one thing, and repeats itself often. Otherwise few calls would meet an earlier one.
_TOOLS = ((ADD, ADD, SUBTRACT), (CREATE, DELETE), (SET,), (PUT,), (SET, PUT), (CHOOSE,))
_VALUES = ("a", "a", "a", "a", "b", "b", " A")
_TASKS = (("task 1",), ("task 1", "task 1", "task 2"), ("",), ("task 1", ""))
_KEYS = ((None,), (None, None, "k1", "k2"))
_IDS = ("none", "with reply id", "call id only")
_FATES = ("done",) * 9 + ("declined", "unavailable", "reply lost", "reply lost", "request lost", "crash after sending")
_EVENTS = ("call",) * 11 + ("again",) * 3 + ("recover", "recover", "allow", "undo", "undo", "wait", "receipts")
_CAUSES = {"done": Cause.RETURNED, "declined": Cause.DECLINED, "unavailable": Cause.UNAVAILABLE}


class History:
    """A ledger and a downstream, and the methods by which they are driven. Each gives the answer that it got."""

    def __init__(self, seed):
        self._random = random.Random(seed).random
        self.store, self.books, self.now = Store(), (), 0.0
        self.calls, self.trace, self.failed_keys = [], [], set()
        self._tools, self._tasks = self._one_of(_TOOLS), self._one_of(_TASKS)
        self._keys, self._ids = self._one_of(_KEYS), self._one_of(_IDS)

    def _one_of(self, choices):
        return choices[int(self._random() * len(choices))]

    def play(self, answers):
        for _ in range(self._one_of(LENGTHS)):
            self.now += 1
            event = self._one_of(_EVENTS) if self.calls else "call"
            if answer := getattr(self, f"_{event}")():
                answers[answer] += 1
                self.trace.append(("    -> {}", answer))

    def _call(self):
        tool, value, number = self._one_of(self._tools), self._one_of(_VALUES), len(self.calls)
        # Without a resource or an id, A, B, A is beyond what the design promises to see.
        has_id = self._ids != "none" or not tool.resource
        key = self._one_of(self._keys)
        made = call(
            tool,
            value,
            note="partly" if tool in (SUBTRACT, DELETE) and self._random() < 0.3 else "",
            task=self._one_of(self._tasks),
            # An application doesn't use one key for two different writes.
            key=key and f"{key}{value}",
            call_id=f"c{number}" if has_id and not key else None,
            reply_id="r" if has_id and not key and self._ids == "with reply id" else None,
        )
        self.calls.append(made)
        return self._propose(made)

    def _again(self):
        return self._propose(self._one_of(self.calls))

    def _undo(self):
        row = self.store.rows and self._one_of(self.store.rows)
        return self._propose(compensation(row.request, row.id)) if row and row.undo_intent else None

    def _allow(self):
        row = self.store.rows and self._one_of(self.store.rows)
        if not (row and row.state == State.SUCCEEDED):
            return
        done = find(self.books, row.id)
        task = self._one_of([row.task, *sorted(done.told_in)])
        self.trace.append(("{} allows a repeat of {}", task or "the standing task", row.id))
        if store := self.store.allow_repeat(row.id, task):
            self.store, self.books = store, amend(self.books, row.id, allowed_in=done.allowed_in | {task})
            self._hear(row.id)

    def _receipts(self):
        task = self._one_of(self._tasks)
        self.trace.append(("{} reads its receipts", task or "the standing task"))
        for row in self.store.rows:
            if row.task == task and row.state == State.SUCCEEDED:
                self._hear(row.id)

    def _wait(self):
        self.trace.append(("more than the repeat window passes",))
        self.now += WINDOW + 1

    def _recover(self):
        """Recovery takes each open write as far as it can, and a person settles the rest."""
        self.trace.append(("recovery runs, once all has settled",))
        self.now += TIMEOUT + SETTLE + 1
        at = Moment(self.now)
        for row in self.store.rows:
            happened, policy = find(self.books, row.id) is not None, row.request.tool.policy
            finding = Finding.NOT_ASKED
            if policy.has_lookup:
                finding = Finding.FOUND if happened else Finding.NOT_THERE
            while (row := self.store.row(row.id)).holding:
                action = reconcile.next_step(row, policy, at, caller_waits=False, finding=finding).action
                ruling = gates.ruling_for(row, action) or outcome.of_verdict(row, happened, at)
                if isinstance(ruling, Objection):
                    raise Broken("left stuck", f"{row.id} stays {row.state}")
                self._record(ruling)

    def _record(self, ruling):
        self.store = gates.record(self.store, ruling.change, self.now)
        row = self.store.row(ruling.change.seen.id)
        done = find(self.books, row.id)
        if (row.state == State.SUCCEEDED and not done) or (row.state in FAILED and done):
            raise Broken(FALSE_ANSWER, f"{row.id} is recorded as {row.state}")
        if row.state in FAILED:
            self.failed_keys.add((row.request.own_key, row.task))
        elif row.state == State.SUCCEEDED and not row.unheard:
            self._hear(row.id)

    def _hear(self, execution_id):
        self.store = self.store.hear(execution_id, self.now)
        if find(self.books, execution_id).heard_at is None:
            self.books = amend(self.books, execution_id, heard_at=self.now)

    def _propose(self, made):
        self.trace.append(("{}", made))
        at = Moment(self.now)
        decision = gates.decide(self.store, made, self.now, lambda row: (row, at))
        if isinstance(decision, Claim):
            return self._run(made, decision)
        if isinstance(decision, Wait) or decision.verdict is Verdict.BEING_UNDONE:
            if not any(row.holding for row in self.store.rows):
                raise Broken(DROPPED, "it is held up, and nothing is open")
            return "held up"
        write = decision.write
        if decision.verdict is Verdict.FOLLOW:
            return "failed" if write.state in FAILED else "unknown"
        if decision.verdict is Verdict.UNDONE:
            if not find(self.books, write.id).undone:
                raise Broken(FALSE_ANSWER, f"{write.id} hasn't been undone")
            return "already compensated"
        return self._repeat(made, decision)

    def _repeat(self, made, answer):
        execution_id, is_replay = answer.write.id, answer.verdict is Verdict.REPLAY
        books = self.books
        if any(row.state in OPEN and row.likeness == made.likeness for row in self.store.rows):
            # That write may have used the repeat that was allowed, so the call can't count on it.
            books = amend(books, execution_id, allowed_in=frozenset())
        if is_replay:
            expectations.check_succeeded(books, made, execution_id)
        else:
            expectations.check_duplicate(books, made, execution_id, self.failed_keys)
        done = find(self.books, execution_id)
        delivered = done.delivered | {made} if is_replay and made.delivery else done.delivered
        told_in = done.told_in if made.task == done.call.task else done.told_in | {made.task}
        self.books = amend(self.books, execution_id, told_in=told_in, delivered=delivered)
        self.store = gates.tell(self.store, made, answer, self.now)
        self._hear(execution_id)
        return "replayed" if is_replay else "duplicate"

    def _run(self, made, claim):
        self.store = gates.claim(self.store, made, claim, self.now, LEASE, TIMEOUT)
        row, fate = self.store.rows[-1], self._one_of(_FATES)
        self.trace.append(("    runs as {}: {}", row.id, fate))
        needed = expectations.check_effect(self.books, made, self.now)
        # Of several repeats that would do, the protocol may use any, and may use one that it doesn't need.
        repeats = claim.repeat[0] if claim.repeat else needed
        if fate in ("done", "reply lost", "crash after sending"):
            if target := expectations.undone_by(self.books, made):
                self.books = amend(self.books, target.execution, undone=True)
            delivered = self._deliveries_of(row)
            self.books += (Done(row.id, made, delivered=delivered, repeats=repeats),)
        if fate == "crash after sending":
            return "unknown"
        ruling = outcome.of_attempt(row, Report(row.attempt, outcome.weigh(row, _CAUSES.get(fate, Cause.NO_ANSWER))))
        state = ruling.change.columns["state"]
        self._record(outcome.heard(ruling) if state == State.SUCCEEDED else ruling)
        return "succeeded" if state == State.SUCCEEDED else "failed" if state in FAILED else "unknown"

    def _deliveries_of(self, row):
        """A call whose own attempt had no effect is answered by the later attempt of the same execution."""
        ids = {name for _, name, _, target in self.store.names if target == row.id}
        return frozenset([made for made in self.calls if made.delivery in ids])

    def __str__(self):
        return "\n".join(f"  {template.format(*values)}" for template, *values in self.trace)


def play(seeds):
    """How often each answer was given, and a description of the first history that broke a promise, if one did."""
    answers = Counter()
    for seed in seeds:
        history = History(seed)
        try:
            history.play(answers)
        except Broken as broken:
            return answers, f"  history {seed}\n{history}\n       => {broken}"
    return answers, None
