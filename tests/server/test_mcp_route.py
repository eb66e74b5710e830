import asyncio
import contextlib
import json
import sys
from decimal import Decimal

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.client.subscriptions import SubscriptionLost
from mcp.shared.auth import ProtectedResourceMetadata

from callgate import Principal
from callgate.integrations.mcp import tool_changes
from callgate.server import mcp_routes
from callgate.store.tables import api_keys
from tests.server import shop
from tests.server.serving import bearer, problem, refund, serving
from tests.server.test_credentials import ISSUER, SIGNER, published, token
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


async def test_a_host_without_a_token_is_told_who_issues_them(sqlite_url, served):
    plain = served.client()
    assert (await plain.post("/mcp")).headers["www-authenticate"] == "Bearer"
    problem(await plain.get("/.well-known/oauth-protected-resource/mcp"), 404)
    async with serving(shop.build(sqlite_url, ""), jwks=published(SIGNER), **ISSUER) as with_jwts:
        host, metadata = with_jwts.client(), f"{with_jwts.url}/.well-known/oauth-protected-resource/mcp"
        assert (await host.post("/mcp")).headers["www-authenticate"] == f'Bearer resource_metadata="{metadata}"'
        expired = (await host.post("/mcp", headers=bearer(token(exp=1)))).headers["www-authenticate"]
        assert metadata in expired and "invalid_token" in expired
        found = ProtectedResourceMetadata.model_validate_json((await host.get(metadata)).text)
        assert str(found.resource) == f"{with_jwts.url}/mcp"
        assert (await host.get(metadata.removesuffix("/mcp"))).json()["authorization_servers"] == [ISSUER["issuer"]]


async def test_a_page_of_a_foreign_origin_is_refused_and_runs_nothing(sqlite_url, payments):
    options = {"public_url": "https://gate.example/shop/", "allowed_origins": ["https://Chat.example:443"]}
    async with serving(shop.build(sqlite_url, payments.url), **options) as served:
        agent = await served.caller("alice", roles=["agent"])
        for origin in ("https://other.example", "http://chat.example", "http://localhost.example", "null", "http://["):
            # After DNS rebinding, the Host is the page's own.
            headers = ACCEPT | {"Origin": origin, "Host": "other.example"}
            assert "Origin" in problem(await agent.post("/mcp", content=call_of(5), headers=headers), 403)
        assert payments.requests == 0
        for amount, origin in enumerate(("https://chat.example", "https://gate.example", "http://localhost:6274"), 1):
            answer = await agent.post("/mcp", content=call_of(amount), headers=ACCEPT | {"Origin": origin})
            assert "succeeded" in answer.text
        assert (await agent.get("/v1/tools/openapi.json")).json()["servers"] == [{"url": "https://gate.example/shop"}]


@pytest.mark.parametrize("ending", ["revoked", "stopping"])
async def test_a_listener_hears_that_its_tools_changed_until_it_has_to_end(sqlite_url, monkeypatch, ending):
    monkeypatch.setattr(tool_changes, "_POLL", 0.02)
    monkeypatch.setattr(mcp_routes, "_RECHECK_SECONDS", 0)
    # With one place, a listener that took an agent's would leave none to list the tools.
    async with serving(shop.build(sqlite_url, ""), max_requests=1) as served:
        key = await served.key("alice")
        async with connected(served, key, "auto") as client, client.listen(tools_list_changed=True) as changes:
            await served.gate.disable(tool="echo", by=Principal("olga", "acme", {"callgate:switch"}), reason="down")
            await anext(changes)
            assert [tool.name for tool in (await client.list_tools()).tools] == ["get_customer"]
            if ending == "revoked":
                await api_keys.revoke(served.gate._engine.store, api_keys.id_of(key), by="olga")
            else:
                served.app.state.stopping = True
            with pytest.raises(SubscriptionLost):
                await anext(changes)
