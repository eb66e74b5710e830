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
import openai
import pytest
import requests
import urllib3

from callgate.contract.errors import Declined, Inconclusive, RequestDeclined, Unavailable
from callgate.contract.http import http_errors, is_transient, judge_returned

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


async def through_httpx_over_aiohttp(url, connect=20, read=20, early=False, method="POST"):
    async with openai.DefaultAioHttpClient(
        timeout=httpx2.Timeout(20, connect=connect, read=read), verify=TLS
    ) as client:
        (await client.request(method, url)).raise_for_status()


CLIENTS = {
    "httpx-over-aiohttp": through_httpx_over_aiohttp,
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

    do_GET = do_PUT = do_DELETE = do_POST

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


async def raised(kind, request, **options):
    with pytest.raises(kind) as caught, http_errors(**options):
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
    assert error.code == "UNAVAILABLE"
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
        error = await raised(RequestDeclined, post(server.url, early=early))
        assert error.code == f"HTTP_{status}"
        assert "hush" not in f"{error} {error.message}" and "127.0.0.1" not in f"{error} {error.message}"
        assert not is_transient(error.__cause__)


async def test_a_status_that_proves_nothing_is_named_and_worth_another_attempt(post, server):
    for status in (408, 425, 499, 500, 502, 503, 504):
        server.script = [answer(status, {"retry-after": 3})]
        error = await raised(Inconclusive, post(server.url))
        assert (error.status, error.retry_after, error.declined) == (status, 3, None)


async def test_a_conflict_is_final_only_after_a_lookup_unless_the_tool_declares_it(post, server):
    server.script = [answer(409), answer(409), answer(503)]
    error = await raised(Inconclusive, post(server.url))
    assert (error.status, error.declined.code) == (409, "HTTP_409")
    assert (await raised(RequestDeclined, post(server.url), declined=[409, 503])).code == "HTTP_409"
    assert (await raised(RequestDeclined, post(server.url), declined=503)).code == "HTTP_503"


@pytest.mark.parametrize("early", [False, True])
async def test_the_message_is_read_from_the_clients_response(post, server, early):
    def why(response):
        return response.headers["Why"]

    server.script = [answer(422, {"Why": "No funds."}), answer(409, {"Why": "Closed."}), answer(422)]
    assert (await raised(RequestDeclined, post(server.url, early=early), message=why)).message == "No funds."
    assert (await raised(Inconclusive, post(server.url, early=early), message=why)).declined.message == "Closed."
    assert "HTTP 422" in (await raised(RequestDeclined, post(server.url, early=early), message=why)).message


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
        error = await raised(Unavailable, post(server.url))
        assert (error.code, error.retry_after) == ("RATE_LIMITED", wait)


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
    await raised(RequestDeclined, through_aiohttp(server.url, method="DELETE", early=True))
    await raised(Inconclusive, through_aiohttp(server.url, method="DELETE", early=True))


@pytest.mark.parametrize("client", [through_aiohttp, through_httpx_over_aiohttp])
@pytest.mark.parametrize("method", ["PUT", "DELETE"])
async def test_a_resend_that_the_response_doesnt_show_proves_nothing(server, client, method):
    server.script = [hang_up, answer(404)]
    error = await raised(Inconclusive, client(server.url, method=method), declined=[404])
    assert (server.seen, error.status, error.declined.code) == (2, 404, "HTTP_404")


def retrying_delete(url):
    with requests.Session() as session:
        retry = urllib3.Retry(total=1, status_forcelist=[502])
        session.mount("http://", requests.adapters.HTTPAdapter(max_retries=retry))
        session.delete(url, timeout=20).raise_for_status()


async def test_a_refusal_of_urllib3s_own_resend_proves_nothing(server, closed_url):
    server.script = [answer(404), hang_up, answer(404), answer(502), answer(429)]
    await raised(RequestDeclined, asyncio.to_thread(retrying_delete, server.url))
    await raised(Inconclusive, asyncio.to_thread(retrying_delete, server.url))
    await raised(Inconclusive, asyncio.to_thread(retrying_delete, server.url))
    assert server.seen == 5
    await raised(Unavailable, asyncio.to_thread(retrying_delete, closed_url))


@pytest.mark.parametrize(
    "delete",
    [
        lambda url: asyncio.to_thread(retrying_delete, url),
        lambda url: through_aiohttp(url, method="DELETE"),
        lambda url: through_httpx_over_aiohttp(url, method="DELETE"),
    ],
)
async def test_not_connecting_to_resend_proves_nothing(delete):
    async def read_and_die(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        listener.close()
        writer.close()

    listener = await asyncio.start_server(read_and_die, "127.0.0.1", 0)
    await raised(Inconclusive, delete(f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}/"))


@pytest.mark.parametrize("post", [CLIENTS["httpx"], CLIENTS["httpx2"], through_requests])
async def test_a_second_try_inside_the_block_is_judged_with_the_first(post, server, closed_url):
    async def twice(first, second):
        try:
            await post(first)
        except Exception:
            await post(second)

    server.script = [hang_up, hang_up, answer(404), answer(401), answer(404)]
    await raised(Inconclusive, twice(server.url, closed_url))
    await raised(Inconclusive, twice(server.url, server.url))
    await raised(RequestDeclined, twice(server.url, server.url))
    await raised(Unavailable, twice(closed_url, closed_url))


async def test_an_error_that_was_caught_before_the_block_is_no_part_of_it(server, closed_url):
    server.script = [hang_up]
    with httpx.Client(verify=TLS) as client:
        try:
            client.get(server.url)
        except httpx.HTTPError:
            with pytest.raises(Unavailable), http_errors():
                client.post(closed_url)


def test_a_hook_that_cant_connect_says_nothing_of_the_request_before_it(server, closed_url):
    server.script = [answer(201)]
    hooks = {"response": [lambda _: httpx.post(closed_url, verify=TLS)]}
    with httpx.Client(verify=TLS, event_hooks=hooks) as client, pytest.raises(Inconclusive), http_errors():
        client.post(server.url)


async def aiohttp_response(url):
    async with aiohttp.ClientSession() as session, session.post(url) as response:
        return response


@pytest.mark.parametrize(
    "send",
    [
        lambda url: asyncio.to_thread(httpx.post, url, verify=TLS),
        lambda url: asyncio.to_thread(httpx2.post, url, verify=TLS),
        lambda url: asyncio.to_thread(requests.post, url),
        aiohttp_response,
    ],
)
async def test_a_returned_response_is_judged_by_its_status(server, send):
    kinds = {201: type(None), 404: RequestDeclined, 409: Inconclusive, 429: Unavailable, 500: Inconclusive}
    for status, kind in kinds.items():
        server.script = [answer(status)]
        assert type(judge_returned(await send(server.url))) is kind


@pytest.mark.parametrize("value", [None, 500, {"status": 500, "status_code": 500}, httpx.Response(204)])
def test_other_returned_values_are_left_alone(value):
    assert judge_returned(value) is None


def test_the_log_says_what_is_known_of_a_request():
    assert str(judge_returned(httpx.Response(504))) == "after HTTP 504, the request may have had its effect"
    assert str(Unavailable()) == "nothing happened"
    assert str(Unavailable(retry_after=2)) == "nothing happened; asked to wait 2 seconds"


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
from callgate.contract.http import is_transient, judge_returned
assert not is_transient(ValueError()) and not judge_returned({})
assert not {"httpx", "httpx2", "requests", "aiohttp"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
