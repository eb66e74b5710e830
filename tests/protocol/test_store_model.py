"""The checker's model of the ledger, against the real stores. Each operation must do the same in both."""

import random
from collections import Counter

import pytest

from callgate.protocol import claim as claiming
from callgate.protocol import outcome
from callgate.protocol.change import NOW
from callgate.protocol.execution import TRANSITIONS, Cause, ExecutionRow
from callgate.store.opening import open_store
from callgate.store.sql import Conflict
from callgate.store.tables import executions, names, repeats, revisions, views
from explore import calls
from explore.histories import ADD, CHOOSE, PUT, SUBTRACT
from explore.store import Store

LEASE, TIMEOUT = 1000, 2000
TIMES = [name for name in ExecutionRow._fields if name.endswith(("_at", "_until")) or name == "deadline"]
HASHES = ("key", "own_key", "intent", "terms", "likeness", "resource")


def in_hex(text):
    """The model has readable texts where a store takes only hashes."""
    return text and text.encode().hex()


def outline(value):
    """What must be equal. The two have their own clocks, so of a time only its presence counts."""
    if not isinstance(value, ExecutionRow):
        return value
    return value._replace(request=None, **{name: getattr(value, name) is not None for name in TIMES})


class Twins:
    """A real store and the model. `seen` holds earlier readings of both, from which stale changes are made."""

    def __init__(self, real, seed, counts):
        self.real, self.model, self.now = real, Store(), 0
        self.random, self.prefix, self.counts = random.Random(seed), f"{seed}:", counts
        self.seen, self.views = [], []

    def call(self):
        pick = self.random.choice
        tool = pick([ADD, ADD, SUBTRACT, PUT, CHOOSE])
        # Sequences share a store, and keep apart by their names.
        tool = tool._replace(resource=tool.resource and self.prefix)
        value, task = self.prefix + pick("aaAb"), self.prefix + pick("112")
        call = calls.call(tool, value, task=task, key=pick([None, None, value]), call_id=pick([None, "c1", "c2"]))
        return call._replace(**{name: in_hex(getattr(call, name)) for name in HASHES})

    async def commit(self, what, statements, modelled):
        """The real transaction must be a Conflict exactly when the model's is."""
        try:
            await self.real.commit(statements)
        except Conflict:
            assert modelled is None, what
        else:
            assert modelled is not None, what
            self.model = modelled
        self.counts[what, modelled is not None] += 1

    async def read(self, execution_id):
        (real,) = await executions.among(self.real, [execution_id])
        assert outline(real) == outline(self.model.row(execution_id))
        self.seen.append((real, self.model.row(execution_id)))
        return self.seen[-1]

    async def any_row(self):
        if self.seen and self.random.random() < 0.3:
            return self.random.choice(self.seen[-6:])
        return await self.read(self.random.choice(self.model.rows).id)

    async def view(self):
        call, claimed = self.call(), self.random.choice([None, *(row.id for row in self.model.rows)])
        same = ("task", "key", "intent", "terms", "likeness", "resource", "own_key", "delivery", "detail")
        values = {name: getattr(call, name) for name in same} | {"tenant": calls.TENANT, "user": calls.USER}
        real = await views.view(self.real, values | {"given": "00", "id": claimed}, None)
        modelled = self.model.view(call, self.now, claimed)
        assert list(map(outline, real[1:])) == list(map(outline, modelled[1:]))
        self.counts.update((name, True) for name, row in real._asdict().items() if isinstance(row, ExecutionRow))
        self.views.append((call, real, modelled))

    async def claim(self):
        await self.view()
        call, real, modelled = self.random.choice(self.views[-3:])
        # Two claims in one millisecond would be ordered by their ids, which the model doesn't do.
        await self.next_instant()
        revision, latest = f"{self.prefix}{self.now}", modelled.by_key
        again = latest is not None and latest.reclaimable
        execution_id = latest.id if again else f"{self.prefix}ex{self.now:04}"
        undoes = modelled.undoable and modelled.undoable.id
        row = calls.proposed(call, execution_id, latest.generation + 1 if latest else 0, undoes)
        row = row._replace(downstream_key=in_hex(row.downstream_key))
        stored, model = row._replace(request=b""), self.model.lock(call.resource, modelled.revision, revision)
        if again:
            statement = executions.change(claiming.retry(real.by_key, stored, LEASE, TIMEOUT))
            model = model and model.commit(claiming.retry(latest, row, LEASE, TIMEOUT), self.now)
        else:
            statement = executions.create(stored, LEASE, TIMEOUT)
            model = model and model.create(row, self.now, LEASE, TIMEOUT)
        statements = [revisions.advance(call.resource, real.revision, revision), statement]
        if call.delivery:
            statements.append(names.bind(call.task, call.delivery, execution_id, call.detail))
        await self.commit("claim", statements, model and model.bind(call, execution_id))

    async def next_instant(self):
        began = await self.real.now()
        while await self.real.now() <= began:
            pass

    async def change(self):
        real, modelled = await self.any_row()
        cause = self.random.choice([cause for state, cause in TRANSITIONS if state == real.state] or [None])
        ends = self.random.random() < 0.5

        def decide(row):
            if cause is Cause.CLAIMED:
                change = claiming.resend(row, PUT.policy, LEASE, TIMEOUT)
                return change.also(straggles_until=float(self.now))
            change = (outcome.move(row, cause) if cause else outcome.note(row)).change
            if "straggles_until" in change.columns:
                change = change.also(straggles_until=float(self.now))
            if undo := calls.compensation(modelled.request):
                change = change.also(undo_intent=in_hex(undo.intent))
            change = change.also(outcome=b"")
            return change.also(ended_at=NOW) if ends else change

        if cause is Cause.CLAIMED:
            await self.next_instant()
        await self.commit("change", [executions.change(decide(real))], self.model.commit(decide(modelled), self.now))

    async def renew(self):
        """A renewal leaves the revision alone, and stops only a change that was decided from the attempt's end."""
        before, modelled = await self.read(self.random.choice(self.model.rows).id)
        attempt = self.random.choice([before.attempt, before.attempt, before.attempt - 1])
        statement = executions.renew([(before.id, attempt)], LEASE + self.now)
        await self.commit("renew", [statement], self.model.renew(before.id, attempt, 2 * self.now + LEASE))
        same_end = self.random.random() < 0.7
        late, late_in_model = (outcome.note(row).change._replace(same_end=same_end) for row in (before, modelled))
        await self.commit("after renewal", [executions.change(late)], self.model.commit(late_in_model, self.now))

    async def tell(self):
        (real, _), call = await self.any_row(), self.call()
        statements = [executions.hear([real.id]), *names.link(call.task, real.id, call.intent, call.likeness)]
        await self.commit("allow", [repeats.allow(real.id, call.task)], self.model.allow_repeat(real.id, call.task))
        for statement in statements:
            await self.real.commit([statement])
        self.model = self.model.hear(real.id, self.now).link(call, real.id)

    async def since(self):
        real, modelled = await self.read(self.random.choice(self.model.rows).id)
        task, resource = self.call().task, self.random.choice([real.resource, real.resource, None])
        changed_by, undoing = await executions.since(self.real, real, task, [resource] if resource else [])
        assert (changed_by is not None, undoing is not None) == self.model.since(modelled, task, resource)
        self.counts["changed", changed_by is not None] += 1


@pytest.fixture
async def real(store):
    opened = await open_store(store, None)
    yield opened
    await opened.close()


async def test_the_model_does_what_the_store_does(real):
    counts = Counter()
    for seed in range(6):
        twins = Twins(real, seed, counts)
        operations = [twins.claim, *[twins.change] * 4, *[twins.view] * 3, twins.renew, twins.tell, twins.since]
        for twins.now in range(1, 90):
            await twins.random.choice(operations if twins.model.rows else [twins.claim])()
        for row in twins.model.rows:
            await twins.read(row.id)

    # The sequences must have met every case, or their agreeing would show little.
    fields = ("by_key", "holder", "straggler", "undoable", "by_intent", "by_likeness", "by_link", "unheard")
    assert [name for name in (*fields, "under_key", "by_delivery", "by_id") if not counts[name, True]] == []
    both_ways = ("claim", "change", "after renewal", "allow", "changed")
    assert [name for name in both_ways if not (counts[name, True] and counts[name, False])] == []
