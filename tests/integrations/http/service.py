"""A loopback HTTP service that records each request as it arrived, and answers as it is told."""

import contextlib
import itertools
import json
import textwrap
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from callgate import Principal
from callgate.integrations.policy import load_gate

ALICE = Principal("alice", tenant="acme", permissions={"shop"})
READ = {"effect": "read", "permission": "shop", "retry": {"delay": 0}}
WRITE = {"effect": "write", "permission": "shop", "intent": "all", "retry": {"delay": 0}, "breaker": False}
TEXT, INTEGER = {"type": "string"}, {"type": "integer"}
HANG_UP = object()


@dataclass
class Request:
    method: str
    target: str
    headers: Message
    body: bytes

    @property
    def path(self):
        return self.target.partition("?")[0]

    @property
    def query(self):
        return parse_qsl(self.target.partition("?")[2], keep_blank_values=True)

    @property
    def json(self):
        return json.loads(self.body)


class Recorder:
    """`answer(request)` gives a body, `(status, body)`, `(status, body, headers)` or HANG_UP."""

    def __init__(self):
        self.seen, self.answer = [], lambda request: {}
        recorder = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def respond(self):
                body = self.rfile.read(int(self.headers["Content-Length"] or 0))
                recorder.seen.append(request := Request(self.command, self.path, self.headers, body))
                answer = recorder.answer(request)
                if answer is HANG_UP:
                    self.close_connection = True
                    return
                status, body, headers = (*answer, {})[:3] if isinstance(answer, tuple) else (200, answer, {})
                if not isinstance(body, bytes):
                    body, headers = json.dumps(body).encode(), {"Content-Type": "application/json"} | headers
                with contextlib.suppress(ConnectionError):
                    self.send_response(status)
                    for name, value in ({"Content-Length": len(body)} | headers).items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(b"" if self.command == "HEAD" else body)

            do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = respond

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self._server.request_queue_size = 128
        self._server.server_bind()
        self._server.server_activate()
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def writes(self):
        return [request for request in self.seen if request.method != "GET"]


class Shop(Recorder):
    """A recorder with a folder, in which it writes documents and policies that point at it."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self._numbers = folder, itertools.count()

    def document(self, paths, *, swagger=False, schemas=None, **more):
        if swagger:
            root = {"swagger": "2.0", "definitions": schemas or {}}
        else:
            root = {"openapi": "3.0.3", "components": {"schemas": schemas or {}, **more.pop("components", {})}}
        root |= {"info": {"title": "Shop API", "version": "1"}, "paths": paths, **more}
        (self.folder / "api.json").write_text(json.dumps(root, ensure_ascii=False), encoding="utf-8")
        return self.folder / "api.json"

    def policy(self, tools, top=None, **server):
        described = {"openapi": "api.json"} if (self.folder / "api.json").exists() else {}
        section = {**described, "url": self.url, **server, "tools": tools}
        file = self.folder / "gate.json"
        section = {key: value for key, value in section.items() if value is not None}
        file.write_text(json.dumps({"servers": {"shop": section}, **(top or {})}, indent=1))
        return file

    def gate(self, tools, top=None, **server):
        return load_gate(self.policy(tools, top, **server))

    def yaml(self, tools):
        (file := self.folder / "gate.yaml").write_text(
            f"servers:\n  shop:\n    url: {self.url}\n    tools:\n" + textwrap.indent(textwrap.dedent(tools), " " * 6)
        )
        return file

    @contextlib.asynccontextmanager
    async def operation(self, path, operation, method="post", tool=WRITE, server=None, **document):
        """A function that calls a document's only operation. Its `schema` is the tool's."""
        self.document({path: {method: {"operationId": "op", **operation}}}, **document)
        async with self.gate({"op": tool}, **(server or {})) as gate:
            tasks = (gate.task(f"task-{number}", ALICE) for number in self._numbers)

            async def call(arguments=None):
                return await next(tasks).call("op", arguments or {})

            call.schema = (await next(tasks).tools("anthropic"))[0]["input_schema"]
            call.gate = gate
            yield call


def body(schema, media_type="application/json", **media):
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema, **media}}}}


def fields(required=(), **properties):
    return {"type": "object", "properties": properties} | ({"required": list(required)} if required else {})


def parameter(name, place, schema=TEXT, **more):
    return {"name": name, "in": place, "schema": schema, **more}


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def code(result):
    return result.error.code if result.error else result.status
