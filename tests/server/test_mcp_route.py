import asyncio
import contextlib
import json
import sys
from decimal import Decimal

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.server import shop
from tests.server.serving import bearer, problem, refund, serving
from tests.support.waiting import eventually

ACCEPT = {"Accept": "application/json, text/event-stream"}


@contextlib.asynccontextmanager
async def connected(served, key, mode, task=None):
    headers = bearer(key) | ({"Callgate-Task": task} if task else {})
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60, verify=False) as http,
        Client(streamable_http_client(f"{served.url}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


def call_of(amount):
    params = f'{{"name":"create_refund","arguments":{{"order_id":"A1024","amount":{amount}}}}}'
    return f'{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{params}}}'


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_real_client_writes_once_in_each_task(served, agent, payments, mode):
    key, replayed = await served.key("alice", roles=["agent"]), []
    for header, meta in (("t1", None), ("t1", "other"), (None, "t1"), ("t2", None)):
        async with connected(served, key, mode, header) as client:
            result = await client.call_tool(*refund().values(), meta={"callgate/task": meta} if meta else None)
            replayed.append(result.structured_content.get("replayed", False))
    assert replayed == [False, True, True, False] and payments.refunded("A1024") == [50, 50]
    assert len((await agent.get("/v1/tasks/t1/receipts")).json()) == 1
    async with connected(served, await served.key("mallory"), mode) as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == ["get_customer", "echo"]


async def test_numbers_stay_exact_and_a_repeated_key_is_refused(agent, payments):
    twice = (await agent.post("/mcp", content=call_of('1,"amount":9'), headers=ACCEPT)).json()["result"]
    assert twice["isError"] and "MALFORMED_ARGUMENTS" in json.dumps(twice)
    two_names = call_of(1).replace('"name"', '"name":"echo","name"')
    assert "twice" in problem(await agent.post("/mcp", content=two_names, headers=ACCEPT), 400)
    await agent.post("/mcp", content=call_of("12.000000000000000000001"), headers=ACCEPT)
    assert payments.refunded("A1024") == [Decimal("12.000000000000000000001")]


async def test_a_client_that_hangs_up_does_not_cancel_its_write(served, agent, payments):
    held = payments.hold_next_reply()
    running = asyncio.create_task(agent.post("/mcp", content=call_of(5), headers=ACCEPT))
    await eventually(held.landed.is_set)
    running.cancel()
    await agent.get("/v1/tools")
    held.release()
    await eventually(lambda: served.gate.executions(state="SUCCEEDED"))


async def test_what_is_not_a_request_gets_no_5xx(agent):
    listen = {"jsonrpc": "2.0", "id": 1, "method": "subscriptions/listen"}
    for body in ("", "[]", "7", "{}", '{"params":{"arguments":7}}', call_of('"\\ud800"'), json.dumps(listen)):
        for version in ("2025-06-18", "2026-07-28"):
            response = await agent.post("/mcp", content=body, headers=ACCEPT | {"MCP-Protocol-Version": version})
            assert (response.status_code < 500 and "error" in response.text) or problem(response, 400)
    problem(await agent.get("/mcp"), 405)


async def test_without_the_extra_there_is_no_route(sqlite_url, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "mcp", None)
        async with serving(shop.build(sqlite_url, "")) as served:
            problem(await (await served.caller("alice")).post("/mcp"), 404)
