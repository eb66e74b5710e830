"""`callgate check` fails a lookup that takes an outage for "not there", whichever client it uses."""

import asyncio
import json
import re
import socket
import sqlite3
import ssl
import threading
import urllib.request
from contextlib import AsyncExitStack, closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import aiohttp
import apsw
import httpx
import httpx2
import psycopg
import pytest
import requests
import sqlalchemy

from callgate import Context, Gate, tool
from callgate.testing import Checks
from callgate.testing.checks.outage import outage

TLS = ssl.create_default_context()


class Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_GET(self):
        self.server.seen += 1
        found = self.path[1:] in self.server.keys
        self.wfile.write(b"HTTP/1.1 %d X\r\nContent-Length: 2\r\n\r\n{}" % (200 if found else 404))

    def log_message(self, *_):
        pass


@pytest.fixture
def service():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.keys, server.seen, server.url = ["there"], 0, f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield server
        server.shutdown()


async def run(function):
    """As a hook is run: on a thread, and then awaited if it is async."""
    value = await asyncio.to_thread(function)
    return await value if asyncio.iscoroutine(value) else value


def urllib_status(url):
    try:
        with urllib.request.urlopen(url, timeout=20) as response:
            return response.status
    except urllib.error.HTTPError as error:
        return error.code


async def http_client(name, stack, url):
    """A function that gives the status of a GET, over a client that keeps its connection; and that client's error."""
    library = httpx2 if "httpx2" in name else httpx
    if name == "urllib":
        return lambda: urllib_status(url), urllib.error.URLError
    if name == "requests":
        session = stack.enter_context(requests.Session())
        return lambda: session.get(url).status_code, requests.ConnectionError
    if name == "aiohttp":
        session = await stack.enter_async_context(aiohttp.ClientSession(url.removesuffix("there")))

        async def status():
            async with session.get("/there") as response:
                return response.status

        return status, aiohttp.ClientConnectionError
    if name.endswith("async"):
        client = await stack.enter_async_context(library.AsyncClient(verify=TLS))

        async def status():
            return (await client.get(url)).status_code

        return status, library.ConnectError
    transport = library.MockTransport(lambda _: library.Response(200)) if "mock" in name else None
    client = stack.enter_context(library.Client(verify=TLS, transport=transport))
    return lambda: client.get(url).status_code, library.ConnectError


@pytest.mark.parametrize(
    "name", ["httpx", "httpx async", "httpx mock", "httpx2", "httpx2 async", "requests", "aiohttp", "urllib"]
)
async def test_an_http_client_meets_each_outage_and_works_afterwards(service, name):
    async with AsyncExitStack() as stack:
        status, error = await http_client(name, stack, service.url + "there")
        assert await run(status) == 200
        seen = service.seen
        async with outage("unreachable") as down:
            with pytest.raises(error):
                await run(lambda: down.call(status))
        async with outage("503") as down:
            assert await run(lambda: down.call(status)) == 503
            assert service.seen == seen
            # It is only for the function that it was given.
            assert await run(status) == 200
        assert await run(status) == 200


async def meets_the_outage(query, error):
    await run(query)
    async with outage("unreachable") as down:
        with pytest.raises(error, match="injected"):
            await run(lambda: down.call(query))
    await run(query)
    return down.met


async def test_open_sqlite_connections_meet_the_outage(tmp_path):
    engine = sqlalchemy.create_engine(f"sqlite:///{tmp_path / 'a.db'}")
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as plain, engine.connect() as alchemy:
        assert await meets_the_outage(lambda: plain.execute("SELECT 1"), sqlite3.OperationalError)
        assert await meets_the_outage(lambda: plain.cursor().execute("SELECT 1"), sqlite3.OperationalError)
        assert await meets_the_outage(lambda: alchemy.scalar(sqlalchemy.select(1)), sqlalchemy.exc.OperationalError)
    engine.dispose()
    with closing(apsw.Connection(":memory:")) as other:
        assert await meets_the_outage(lambda: other.execute("SELECT 1").fetchall(), apsw.BusyError)


async def test_open_postgres_connections_meet_the_outage(postgres_url):
    with psycopg.connect(postgres_url) as blocking:
        assert await meets_the_outage(lambda: blocking.execute("SELECT 1"), psycopg.OperationalError)
    async with await psycopg.AsyncConnection.connect(postgres_url) as connection:
        assert await meets_the_outage(lambda: connection.execute("SELECT 1"), psycopg.OperationalError)


async def test_any_new_connection_meets_the_outage(service):
    async def connect():
        _, writer = await asyncio.open_connection(*service.server_address)
        writer.close()

    assert await meets_the_outage(lambda: socket.create_connection(service.server_address).close(), OSError)
    assert await meets_the_outage(connect, OSError)


def sound(service, key):
    try:
        with urllib.request.urlopen(service.url + key, timeout=20) as response:
            return {"id": key, **json.load(response)}
    except urllib.error.HTTPError as error:
        if error.code != 404:
            raise


def swallows_everything(service, key):
    try:
        return sound(service, key)
    except Exception:
        return None


async def swallows_everything_async(service, key):
    return await asyncio.to_thread(swallows_everything, service, key)


def takes_any_status_for_absence(service, key):
    return {"id": key} if urllib_status(service.url + key) == 200 else None


def needs_no_io(service, key):
    try:
        return {"id": service.keys[service.keys.index(key)]}
    except Exception:
        return None


def swallows_only_its_telemetry(service, key):
    swallows_everything(service, "telemetry")
    return needs_no_io(service, key)


@pytest.mark.parametrize(
    ("lookup", "probed", "status", "words"),
    [
        (sound, True, "passed", "In an outage"),
        (needs_no_io, True, "passed", "the results were true.$"),
        (swallows_only_its_telemetry, True, "passed", "In an outage"),
        (swallows_everything, True, "failed", "can't be reached"),
        (swallows_everything_async, True, "failed", "can't be reached"),
        (takes_any_status_for_absence, True, "failed", "answers 503"),
        (swallows_everything, False, "failed", "can't be reached"),
        (sound, False, "not checked", "no probe"),
    ],
)
async def test_the_timeout_check_judges_the_lookup(service, lookup, probed, status, words):
    @tool(effect="write", permission=None, intent="all", settle=0.05, examples=[{}])
    def pay(ctx: Context) -> dict:
        service.keys.append(ctx.idempotency_key)
        return {"id": ctx.idempotency_key}

    pay.lookup(lambda ctx: lookup(service, ctx.idempotency_key))
    report = await Checks(probes={"pay": lambda: service.keys} if probed else {}).run(Gate([pay]), writes=True)
    (found,) = (result for result in report.results if result.kind == "timeout")
    assert found.status == status and re.search(words, found.detail), found
