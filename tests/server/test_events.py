"""The feed of events over HTTP, and the audit list's search."""

import asyncio

import pytest

from callgate import Principal
from callgate.server import auth, feed
from callgate.store.tables import api_keys
from tests.server.serving import problem, refund


async def echo(served, user, tenant="acme", number=0):
    await served.gate.task("t", Principal(user, tenant)).call("echo", {"number": number})


async def read_all(client, **query):
    items, page = [], {"more": True}
    while page["more"]:
        page = (await client.get("/v1/events", params=query)).json()
        assert len(page["items"]) <= query.get("limit", 100)
        items, query["after"] = items + page["items"], page["next"]
    return items, page["next"]


@pytest.fixture
def waiting(served, monkeypatch):
    """Set once a request is reading the feed."""
    began, events = asyncio.Event(), served.gate.events
    monkeypatch.setattr(served.gate, "events", lambda *given, **named: began.set() or events(*given, **named))
    return began


async def test_each_caller_gets_what_the_audit_list_gives_once_whatever_the_page_size(served, monkeypatch):
    monkeypatch.setattr(feed, "_SCANNED", 4)
    callers = [await served.caller("alice"), await served.caller("olga", "callgate:audit")]
    callers.append(await served.caller("root", "callgate:admin", tenant="ops"))
    for number in range(12):
        await echo(served, "alice" if number % 2 else "bob", "acme" if number % 3 else "globex", number)
    for client in callers:
        listed = (await client.get("/v1/audit")).json()["items"]
        for limit in (1, 3, 100):
            assert (await read_all(client, limit=limit))[0] == listed != []
    for query in ({"user": "bob"}, {"tenant": "globex"}):
        problem(await callers[0].get("/v1/events", params=query), 403)
    for query in ({"after": "7.x.y"}, {"wait": 31}, {"wait": "nan"}, {"tool": "echo"}):
        problem(await callers[0].get("/v1/events", params=query), 422)


async def test_a_long_poll_waits_through_the_events_of_others(served, waiting):
    alice = await served.caller("alice")
    _, cursor = await read_all(alice)
    assert (await alice.get("/v1/events", params={"after": cursor, "wait": 0.01})).json()["items"] == []
    waiting.clear()
    poll = asyncio.create_task(alice.get("/v1/events", params={"after": cursor, "wait": 30}))
    await waiting.wait()
    waiting.clear()
    await echo(served, "alice", "globex")
    await waiting.wait()
    await echo(served, "alice", number=7)
    assert [event["arguments"]["number"] for event in (await poll).json()["items"]] == [7]


async def test_a_key_that_is_revoked_during_the_wait_gets_nothing(served, waiting, monkeypatch):
    monkeypatch.setattr(auth, "_FRESH", 0)
    key = await served.key("olga", "callgate:audit")
    poll = asyncio.create_task(served.client(key).get("/v1/events", params={"user": "alice", "wait": 30}))
    await waiting.wait()
    await api_keys.revoke(served.gate._engine.store, api_keys.id_of(key), by="root")
    await echo(served, "alice")
    problem(await poll, 401)


async def test_the_audit_list_is_searched_by_a_value_and_by_who_decided(served, agent):
    asked = (await agent.post("/v1/tasks/t/calls", json=refund(800))).json()["approval_id"]
    paid = (await agent.post("/v1/tasks/t/calls", json=refund(5, "B2048"))).json()["business_id"]
    bob = await served.caller("bob", "refund:approve", "callgate:audit")
    await bob.post(f"/v1/approvals/{asked}/reject", json={"reason": "No."})
    for value in (paid, "B2048"):
        found = (await bob.get("/v1/audit", params={"value": value})).json()["items"]
        assert {event["arguments"]["order_id"] for event in found} == {"B2048"}
    assert [event["kind"] for event in (await bob.get("/v1/audit?by=bob")).json()["items"]] == ["approval_rejected"]
    assert (await (await served.caller("carl")).get(f"/v1/audit?value={paid}")).json()["items"] == []
