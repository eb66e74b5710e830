"""The audit trail is found by values that it doesn't hold in the clear, and by who acted."""

import itertools
import random

import pytest

from callgate import Approval
from callgate.store.audit import chain, events, index
from tests.gate.shop import ADMIN, ALICE, BOSS, FIFTY
from tests.support.databases import sql

CARD = "4111111111111111"


async def record(gate):
    store = gate._engine.store
    facts = {
        "order": {"searchable": ["订单A1024", "50%"], "business_id": "R1"},
        "masked": {"searchable": ["订单A1024", CARD], "business_id": "[redacted]"},
        "mention": {"searchable": ["R1", CARD], "business_id": "R2"},
        "clear": {"business_id": "R1"},
        "acted": {"by": "R1"},
    }
    await store.commit([], [events.event(store, kind, "acme", "alice", **own) for kind, own in facts.items()])


@pytest.mark.parametrize("chained", [False, True], ids=["waiting", "chained"])
async def test_an_event_is_found_by_its_exact_values(open_gate, store, chained):
    gate = await open_gate()
    await record(gate)
    if chained:
        assert (await gate.verify_audit()).ok

    async def kinds(**filters):
        return [event.kind for event in await gate.audit(**filters)]

    assert await kinds(value="订单A1024") == ["order", "masked"]
    assert await kinds(value="R1") == ["order", "mention", "clear"]
    assert await kinds(business_id="R1") == ["order", "clear"]
    assert await kinds(business_id=CARD) == await kinds(value=CARD, business_id=CARD) == ["masked"]
    assert await kinds(by="R1") == ["acted"]
    assert await kinds(value="A1024") == await kinds(value="%") == await kinds(value="50%", tenant="other") == []
    first = await gate.audit(value="R1", newest_first=True, limit=2)
    assert await kinds(value="R1", newest_first=True, after=first.next) == ["order"]
    assert CARD not in repr([sql(store, f"SELECT * FROM callgate_audit_{table}") for table in ("inbox", "events")])


async def test_what_one_person_decided_or_did_is_found(open_gate, books):
    gate = await open_gate(books.tool(approval=Approval("approve")))
    asked = await gate.task("t", ALICE).call("refund", FIFTY)
    await gate.reject(asked.approval_id, by=BOSS, reason="No.")
    await gate.disable(by=ADMIN, reason="An incident.")
    assert [event.kind for event in await gate.audit(by=BOSS.user)] == ["approval_rejected"]
    assert [event.kind for event in await gate.audit(by=ADMIN.user)] == ["disabled"]


async def test_a_purge_takes_an_events_terms_with_it(open_gate, store):
    gate = await open_gate()
    await record(gate)
    await gate.purge(older_than=0, by=ADMIN)
    assert (await gate.verify_audit()).ok
    assert len(await gate.audit()) == 1
    assert sql(store, f"SELECT DISTINCT link FROM {index.TABLE}") == sql(store, f"SELECT link FROM {events.TABLE}")


async def test_an_event_that_was_taken_out_of_the_index_fails_the_check(open_gate, store):
    gate = await open_gate()
    await record(gate)
    assert (await gate.verify_audit()).ok
    sql(store, f"DELETE FROM {index.TABLE} WHERE term = (SELECT min(term) FROM {index.TABLE})")
    assert "hidden from searches" in (await gate.verify_audit()).problem


async def test_pages_of_a_search_are_what_going_through_every_event_would_give(open_gate):
    """Events of several seconds share a link, and come late, as those of a process with a slow clock do."""
    store, chance = (gate := await open_gate())._engine.store, random.Random(3)
    facts = {"user": "abc", "tool": "xy", "code": "PQRS"}
    made = []
    for _ in range(300):
        store.ids.at += chance.choice([1, 400_000, 3_000_000])
        user, tool, code = map(chance.choice, facts.values())
        made.append(events.event(store, "call", "acme", user, tool=tool, code=code))
    made.sort(key=lambda event: event.at + chance.uniform(0, 2e7))
    for start in range(0, len(made), 10):
        await chain.extend(store)
        await store.commit([], made[start : start + 10])

    searches = [{"user": "a"}, {"user": "b", "tool": "x"}, {"user": "c", "tool": "y", "code": "P"}, {"code": "none"}]
    every = await gate.audit(limit=1000)
    for filters, newest_first in itertools.product(searches, (False, True)):
        wanted = [event.id for event in every if all(getattr(event, name) == filters[name] for name in filters)]
        page = await gate.audit(**filters, newest_first=newest_first, limit=13)
        found = list(page)
        while page.next:
            page = await gate.audit(**filters, newest_first=newest_first, limit=13, after=page.next)
            found += page
        assert [event.id for event in found] == sorted(wanted, reverse=newest_first)
    assert len(every) == len(made)


@pytest.mark.parametrize("trace_id", ["a1", None], ids=["today's", "format 1"])
async def test_an_argument_named_by_is_not_taken_for_who_acted(open_gate, trace_id):
    gate = await open_gate()
    opened = gate._engine.store
    call = events.event(opened, "call", "acme", "alice", task="t", trace_id=trace_id, arguments={"by": "boss"})
    await opened.commit([], [call, events.event(opened, "acted", "acme", "boss", task="t", by="boss")])
    assert [event.kind for event in await gate.audit(by="boss", task="t")] == ["acted"]
