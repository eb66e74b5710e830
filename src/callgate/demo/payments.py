"""The demo's payment service: a real HTTP server on loopback, whose faults can be scripted.

It never dedupes and never checks a balance, so a second send or an overdraft shows in its books.

    POST /refunds               {"order_id", "amount", "reference"} -> 201 and the refund
    GET  /refunds?reference=R   the refunds made under that reference
    GET  /orders/ID             {"order_id", "paid", "refundable"}
"""

import json
import socket
import threading
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from decimal import Decimal
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any, Self
from urllib.parse import parse_qs, quote, unquote, urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from .records import Records

__all__ = ["HeldReply", "Payments", "PaymentsClient", "Refund"]

ORDERS = {"A1024": 1000, "A1025": 300, "B2048": 5000}


@dataclass(frozen=True)
class Refund:
    """One refund in the service's books. `reference` is whatever its caller sent along."""

    id: str
    order_id: str
    amount: Decimal
    reference: str


@dataclass(frozen=True)
class _Reply:
    status: int
    body: object
    retry_after: float | str | None = None


# A fault is given the function that makes the refund. It returns the reply, or None to hang up.
_Fault = Callable[[Callable[[], _Reply]], _Reply | None]


class HeldReply:
    """A refund that is made at once and answered only on `release`."""

    def __init__(self) -> None:
        self.landed = threading.Event()
        self._released = threading.Event()

    def wait(self, timeout: float = 30) -> None:
        """Block until the refund is in the books. In async code, poll `landed.is_set`."""
        if not self.landed.wait(timeout):
            raise TimeoutError(f"No refund arrived in {timeout} seconds.")

    def release(self) -> None:
        """Let the service answer at last."""
        self._released.set()

    def _hold(self, pay: Callable[[], _Reply]) -> _Reply:
        reply = pay()
        self.landed.set()
        self._released.wait()
        return reply


class Payments:
    """The service, running inside its `with` block. `orders` maps ids to amounts paid.

    Each scripted fault meets one `POST /refunds`, in the order given. Reads are never disturbed.
    Given `records`, it keeps its books there, so that they can outlive the process.
    """

    def __init__(self, orders: Mapping[str, Decimal | int | str] | None = None, records: Records | None = None) -> None:
        self.orders = {id: Decimal(paid) for id, paid in (ORDERS if orders is None else orders).items()}
        self.requests = 0
        """How many refunds were asked for, made or not."""
        self._refunds: list[Refund] = []
        self._records = records
        self._faults: deque[_Fault] = deque()
        self._on_close: list[Callable[[], None]] = []
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        self._server = _Server(self)
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        for finish in self._on_close:
            finish()

    def books(self) -> list[Refund]:
        """Every refund made, oldest first."""
        if self._records:
            return list(map(_read_refund, self._records.all("refund")))
        with self._lock:
            return list(self._refunds)

    def refunded(self, order_id: str) -> list[Decimal]:
        """The amount of each refund that was paid on this order."""
        return [refund.amount for refund in self.books() if refund.order_id == order_id]

    def lose_next_request(self) -> None:
        """Hang up without refunding."""
        self._faults.append(lambda pay: None)

    def lose_next_reply(self) -> None:
        """Refund, then hang up."""

        def fault(pay: Callable[[], _Reply]) -> None:
            pay()

        self._faults.append(fault)

    def land_next_late(self, seconds: float) -> None:
        """Hang up, and refund later, like a request that was waiting in a proxy."""

        def fault(pay: Callable[[], _Reply]) -> None:
            timer = threading.Timer(seconds, pay)
            self._on_close.append(timer.cancel)
            timer.start()

        self._faults.append(fault)

    def answer_next(self, status: int, retry_after: float | str | None = None) -> None:
        """Answer with this status, without refunding."""
        self._faults.append(lambda pay: _Reply(status, {"error": "scripted"}, retry_after))

    def hold_next_reply(self) -> HeldReply:
        """Pay the next refund, but keep its reply back until it is released."""
        held = HeldReply()
        self._on_close.append(held.release)
        self._faults.append(held._hold)  # noqa: SLF001
        return held

    def _post(self, body: bytes) -> _Reply | None:
        with self._lock:
            self.requests += 1
            fault = self._faults.popleft() if self._faults else None
        return fault(lambda: self._pay(body)) if fault else self._pay(body)

    def _pay(self, body: bytes) -> _Reply:
        try:
            fields = json.loads(body, parse_float=Decimal)
            order_id, amount = str(fields["order_id"]), Decimal(fields["amount"])
            if not amount.is_finite():
                raise ValueError(amount)
        except (ValueError, KeyError, TypeError, ArithmeticError):
            return _Reply(400, {"error": "Send JSON with order_id, amount and reference."})
        if order_id not in self.orders:
            return _Reply(404, {"error": "No such order."})
        return _Reply(201, asdict(self._book(order_id, amount, str(fields.get("reference", "")))))

    def _book(self, order_id: str, amount: Decimal, reference: str) -> Refund:
        if self._records:
            return _read_refund(self._records.add("refund", "R", order_id=order_id, amount=amount, reference=reference))
        with self._lock:
            refund = Refund(f"R{len(self._refunds) + 1}", order_id, amount, reference)
            self._refunds.append(refund)
        return refund

    def _get(self, target: str) -> _Reply:
        url = urlsplit(target)
        if url.path == "/refunds":
            references = parse_qs(url.query).get("reference", [])
            return _Reply(200, [asdict(refund) for refund in self.books() if refund.reference in references])
        order_id = unquote(url.path.removeprefix("/orders/"))
        if order_id not in self.orders:
            return _Reply(404, {"error": "No such order."})
        paid = self.orders[order_id]
        left = paid - sum(self.refunded(order_id))
        return _Reply(200, {"order_id": order_id, "paid": paid, "refundable": left})


class _Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = socket.SOMAXCONN

    def __init__(self, payments: Payments) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.payments = payments


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def handle(self) -> None:
        # Callers are killed in mid-request on purpose.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        self._send(self.server.payments._get(self.path))  # noqa: SLF001

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path != "/refunds":
            self._send(_Reply(404, {"error": "No such path."}))
        elif reply := self.server.payments._post(body):  # noqa: SLF001
            self._send(reply)

    def _send(self, reply: _Reply) -> None:
        body = json.dumps(reply.body, default=str, ensure_ascii=False).encode()
        self.send_response(reply.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        if reply.retry_after is not None:
            self.send_header("Retry-After", str(reply.retry_after))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet: the books are the record."""


class PaymentsClient:
    """Sends each request once. An error status is `urllib.error.HTTPError`; a hang-up, `ConnectionError`."""

    def __init__(self, url: str, timeout: float = 30) -> None:
        self._url = url
        self._timeout = timeout
        # A proxy named in the environment can't reach this machine's loopback.
        self._opener = build_opener(ProxyHandler({}))

    def refund(self, order_id: str, amount: Decimal | float, reference: str = "") -> Refund:
        """Pay a refund. Sent twice, it is paid twice, whatever its reference."""
        body = json.dumps({"order_id": order_id, "amount": str(amount), "reference": reference})
        return _read_refund(self._request("/refunds", body.encode()))

    def find(self, reference: str) -> Refund | None:
        """The first refund with this reference, if there is one."""
        found = self._request("/refunds?" + urlencode({"reference": reference}))
        return _read_refund(found[0]) if found else None

    def refundable(self, order_id: str) -> Decimal:
        """How much of the order has not been refunded yet."""
        return Decimal(self._request("/orders/" + quote(order_id, safe=""))["refundable"])

    def _request(self, path: str, body: bytes | None = None) -> Any:
        request = Request(self._url + path, body, {"Content-Type": "application/json"})
        with self._opener.open(request, timeout=self._timeout) as response:
            return json.load(response)


def _read_refund(fields: dict[str, str]) -> Refund:
    return Refund(fields["id"], fields["order_id"], Decimal(fields["amount"]), fields["reference"])
