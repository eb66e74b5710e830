import asyncio
import errno
import socket
import ssl
import struct
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import ExitStack
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import aiohttp
import httpx
import httpx2
import pytest
import requests

from callgate.contract.errors import Declined, Inconclusive, Unavailable
from callgate.contract.http import http_errors, is_transient

TLS = ssl.create_default_context()


def through_httpx(library):
    def options(connect=20, read=20, early=False, hook=None):
        timeout = library.Timeout(20, connect=connect, read=read)
        hooks = {"response": [hook] if early else []}
        return {"timeout": timeout, "follow_redirects": True, "event_hooks": hooks, "verify": TLS}

    def check(response):
        if response.is_error:
            response.raise_for_status()

    async def acheck(response):
        check(response)

    async def blocking(url, **settings):
        with library.Client(trust_env=False, **options(hook=check, **settings)) as client:
            client.post(url).raise_for_status()

    async def asynchronous(url, **settings):
        async with library.AsyncClient(trust_env=False, **options(hook=acheck, **settings)) as client:
            (await client.post(url)).raise_for_status()

    return {library.__name__: blocking, f"{library.__name__}-async": asynchronous}


async def through_requests(url, connect=20, read=20, early=False):
    hooks = {"response": lambda response, **_: response.raise_for_status()} if early else {}
    response = await asyncio.to_thread(requests.post, url, timeout=(connect, read), hooks=hooks)
    response.raise_for_status()


async def through_aiohttp(url, connect=20, read=20, early=False, total=None, method="POST"):
    timeout = aiohttp.ClientTimeout(total=total, sock_connect=connect, sock_read=read)
    async with (
        aiohttp.ClientSession(timeout=timeout, raise_for_status=early) as session,
        session.request(method, url) as response,
    ):
        await response.read()
        response.raise_for_status()


CLIENTS = {
    **through_httpx(httpx),
    **through_httpx(httpx2),
    "requests": through_requests,
    "aiohttp": through_aiohttp,
}


@pytest.fixture(params=CLIENTS)
def post(request):
    """Sends one POST. With `early`, the client itself raises for the status, before it returns."""
    return CLIENTS[request.param]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.seen += 1
        self.server.script.pop(0)(self)

    do_GET = do_DELETE = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.script, server.done = 0, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_address[1]}/refunds?token=hush"
        threading.Thread(target=server.serve_forever, args=(0.005,)).start()
        yield server
        server.done.set()
        server.shutdown()


@pytest.fixture
def closed_url():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}/"


@pytest.fixture
def full_url():
    """A listener whose queue is full, so that connecting hangs."""
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0))
        for _ in range(200):
            try:
                stack.enter_context(socket.create_connection(listener.getsockname(), timeout=0.05))
            except TimeoutError:
                break
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"


def answer(status, headers=None):
    lines = [f"HTTP/1.1 {status} hush", "Content-Length: 4", "Connection: close"]
    lines += [f"{name}: {value}" for name, value in (headers or {}).items()]
    return lambda handler: handler.wfile.write("\r\n".join([*lines, "", "hush"]).encode())


def hang_up(handler):
    pass


def stay_silent(handler):
    handler.server.done.wait()


def garble(handler):
    handler.wfile.write(b"\x00not HTTP at all\r\n\r\n")


def reset_in_mid_reply(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{")
    handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    handler.rfile.close()
    handler.connection.close()


async def raised(kind, request):
    with pytest.raises(kind) as caught, http_errors():
        await request
    assert type(caught.value) is kind
    return caught.value


async def test_a_success_is_left_alone(post, server):
    server.script = [answer(201)]
    with http_errors():
        await post(server.url)
    assert server.seen == 1


async def test_a_refused_connection_is_unavailable(post, closed_url):
    error = await raised(Unavailable, post(closed_url))
    assert is_transient(error.__cause__)


async def test_a_connect_timeout_is_unavailable(post, full_url):
    error = await raised(Unavailable, post(full_url, connect=0.05))
    assert is_transient(error.__cause__)


async def test_a_read_timeout_proves_nothing(post, server):
    server.script = [stay_silent]
    error = await raised(Inconclusive, post(server.url, read=0.05))
    assert is_transient(error.__cause__)


@pytest.mark.parametrize("fault", [hang_up, reset_in_mid_reply])
async def test_a_connection_lost_after_sending_proves_nothing(post, server, fault):
    server.script = [fault]
    error = await raised(Inconclusive, post(server.url))
    assert server.seen == 1
    assert is_transient(error.__cause__)


async def test_a_garbled_reply_is_not_a_refusal(post, server):
    server.script = [garble]
    await raised(Inconclusive, post(server.url))


@pytest.mark.parametrize("early", [False, True])
async def test_a_refusal_is_declined_without_its_url_or_body(post, server, early):
    for status in (400, 401, 403, 404, 422):
        server.script = [answer(status)]
        error = await raised(Declined, post(server.url, early=early))
        assert error.code == f"HTTP_{status}"
        assert "hush" not in f"{error} {error.message}" and "127.0.0.1" not in f"{error} {error.message}"
        assert not is_transient(error.__cause__)


async def test_408_409_and_5xx_prove_nothing(post, server):
    for status in (408, 409, 500, 502, 503, 504):
        server.script = [answer(status, {"retry-after": 3})]
        assert (await raised(Inconclusive, post(server.url))).retry_after == 3


async def test_429_is_unavailable_for_as_long_as_it_says(post, server):
    waits = {
        "7": 7,
        formatdate(time.time() + 3600, usegmt=True): pytest.approx(3600, abs=120),
        "Sunday, 06-Nov-94 08:49:37 GMT": 0,
        "-5": 0,
        "soon": None,
        "nan": None,
        "9" * 400: None,
        "Sun, 06 Nov 99999999999 08:49:37 GMT": None,
        None: None,
    }
    for header, wait in waits.items():
        server.script = [answer(429, header and {"Retry-After": header})]
        assert (await raised(Unavailable, post(server.url))).retry_after == wait


@pytest.mark.parametrize("early", [False, True])
async def test_a_refusal_after_a_redirect_proves_nothing(post, server, early):
    for redirect, status in ((303, 404), (307, 429)):
        server.script = [answer(redirect, {"Location": "/receipt"}), answer(status)]
        await raised(Inconclusive, post(server.url, early=early))
    assert server.seen == 4


async def test_not_connecting_after_a_redirect_proves_nothing(post, server, closed_url):
    for redirect in (303, 307):
        server.script = [answer(redirect, {"Location": closed_url})]
        await raised(Inconclusive, post(server.url))
    assert server.seen == 2


async def test_aiohttps_total_timeout_proves_nothing(server):
    server.script = [stay_silent]
    await raised(Inconclusive, through_aiohttp(server.url, total=0.05))


async def test_a_refusal_of_aiohttps_own_resend_proves_nothing(server):
    server.script = [answer(404), hang_up, answer(404)]
    await raised(Declined, through_aiohttp(server.url, method="DELETE", early=True))
    await raised(Inconclusive, through_aiohttp(server.url, method="DELETE", early=True))


def test_a_connect_error_of_unknown_origin_proves_nothing():
    with pytest.raises(Inconclusive), http_errors():
        raise httpx.ConnectError("raised outside the client")


@pytest.mark.parametrize("error", [KeyError("id"), Declined("OWN", "Mine."), asyncio.CancelledError()])
def test_other_errors_pass_through(error):
    with pytest.raises(type(error)) as caught, http_errors():
        raise error
    assert caught.value is error


def test_the_standard_librarys_connection_errors_are_transient(server, closed_url):
    server.script = [hang_up, reset_in_mid_reply, answer(404)]
    for url, transient in ((closed_url, True), (server.url, True), (server.url, True), (server.url, False)):
        with pytest.raises(Exception) as caught:
            urllib.request.urlopen(url, timeout=20).read()
        assert is_transient(caught.value) is transient
    assert is_transient(OSError(errno.EHOSTUNREACH, "No route to host"))
    assert is_transient(ExceptionGroup("both", [TimeoutError(), socket.gaierror()]))
    assert not is_transient(ExceptionGroup("one", [TimeoutError(), FileNotFoundError()]))


def test_no_client_is_imported():
    program = """
import sys
from callgate.contract.http import is_transient
assert not is_transient(ValueError())
assert not {"httpx", "httpx2", "requests", "aiohttp"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
