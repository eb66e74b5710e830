"""What an upstream MCP server learns of a call, over each transport."""

import asyncio
import contextlib
import json

import pytest
import uvicorn
from mcp.server import MCPServer
from mcp.server.mcpserver import Context

from callgate import Principal
from callgate.integrations.mcp import load_gate
from tests.integrations.http.service import Recorder
from tests.integrations.mcp.test_proxy import ADD, ALICE, NOTE, WRITE
from tests.support.waiting import eventually


@contextlib.asynccontextmanager
async def served(app):
    config = uvicorn.Config(app, host="127.0.0.1", port=0, log_config=None, timeout_graceful_shutdown=1)
    web = uvicorn.Server(config)
    serving = asyncio.create_task(web.serve())
    try:
        await eventually(lambda: web.started)
        yield f"http://127.0.0.1:{web.servers[0].sockets[0].getsockname()[1]}"
    finally:
        web.should_exit = True
        await serving


async def test_the_user_and_the_task_are_in_meta(notes):
    async with notes.gate(ADD) as gate:
        assert (await gate.task("chat-1", ALICE).call("add_note", NOTE)).ok
    meta = json.loads((notes.folder / "meta.json").read_text())
    assert {"callgate/user": "alice", "callgate/tenant": "default", "callgate/task": "chat-1"}.items() <= meta.items()


async def test_set_declined_and_returns_apply_to_an_mcp_server(notes):
    keys = "set: {reference: ctx.principal.user}, declined: result.id == 1, returns: result.id"
    async with notes.gate(f"add_note: {{{WRITE}, {keys}}}") as gate:
        first, second = [await gate.task("t", ALICE).call("add_note", {"text": text}) for text in "ab"]
    assert (first.data, second.status, notes.seen()[0]) == (0, "failed", {"text": "a", "reference": "alice"})


@pytest.mark.parametrize("path", ["mcp", "sse"])
async def test_each_call_has_its_own_users_headers_over_either_transport(notes, path):
    seen, sdk = {}, MCPServer("notes", log_level="ERROR")

    @sdk.tool()
    def add_note(text: str, context: Context) -> None:
        seen[text] = context.request_context.request.headers

    async def add(user):
        return await gate.task("t", Principal(user, permissions={"notes"})).call("add_note", {"text": user})

    with Recorder() as issuer:
        issuer.answer = lambda request: {"access_token": "sesame", "token_type": "Bearer"}
        server = "user_headers: {X-User: ctx.principal.user}\nkey_header: X-Key\n"
        server += f"oauth: {{token_url: '{issuer.url}', client_id: a, client_secret: b}}"
        async with served(sdk.sse_app() if path == "sse" else sdk.streamable_http_app()) as url:
            gate = await asyncio.to_thread(load_gate, notes.write(ADD, server, address=f"url: {url}/{path}"))
            async with gate:
                assert all(result.ok for result in await asyncio.gather(*map(add, "abcd")))
    assert {user: headers["X-User"] for user, headers in seen.items()} == {user: user for user in "abcd"}
    assert {headers["Authorization"] for headers in seen.values()} == {"Bearer sesame"} and len(issuer.seen) == 1
    assert len({headers["X-Key"] for headers in seen.values()}) == 4


def test_a_url_that_is_no_mcp_server_is_named_as_that(notes, caplog):
    with Recorder() as other:
        other.answer = lambda request: (404, {})
        notes.gate(ADD, address=f"url: {other.url}")
    assert "neither streamable HTTP nor SSE" in caplog.text
