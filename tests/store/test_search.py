"""The audit trail is found by values that it doesn't hold in the clear, and by who acted."""

import pytest

from callgate import Approval
from callgate.store.audit import events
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
    assert CARD not in repr([sql(store, f"SELECT * FROM callgate_audit_{table}") for table in ("events", "terms")])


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
    [purged] = await gate.audit()
    assert sql(store, "SELECT event_id FROM callgate_audit_terms") == [(purged.id,)]


async def test_an_event_that_was_taken_out_of_the_index_fails_the_check(open_gate, store):
    gate = await open_gate()
    await record(gate)
    assert (await gate.verify_audit()).ok
    sql(store, "DELETE FROM callgate_audit_terms WHERE term = (SELECT min(term) FROM callgate_audit_terms)")
    assert "hidden from searches" in (await gate.verify_audit()).problem
