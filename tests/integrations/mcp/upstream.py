"""A notes server on MCP's earlier revision, with faults on demand. It uses no SDK, so it starts at once.

It works in the current folder: `faults.json` says what goes wrong, and `seen.jsonl` records what it did.
With a port, it serves streamable HTTP and prints the port that it got.
"""

import json
import os
import sys
import time
import uuid
from pathlib import Path

TEXT = {"type": "string"}
PIXEL = {"type": "image", "data": "iVBORw0KGgo=", "mimeType": "image/png"}
FIELDS = {
    "add_note": ({"text": TEXT, "reference": TEXT}, ["text"]),
    "find_note": ({"text": TEXT, "reference": TEXT}, []),
    "delete_note": ({"id": {"type": "integer"}}, ["id"]),
    "pay": ({"amount": {"type": "number"}, "fee": {"type": "number"}, "pin": TEXT, "ctx": TEXT}, ["amount"]),
    "wipe": ({}, []),
    "answer": ({"result": True}, ["result"]),
    "variable": ({"name": TEXT}, ["name"]),
    "查询": ({}, []),
}


def faults():
    path = Path("faults.json")
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def seen():
    path = Path("seen.jsonl")
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def record(name, arguments):
    with open("seen.jsonl", "a") as file:
        file.write(json.dumps({"name": name, "arguments": arguments, "pid": os.getpid()}) + "\n")


def once(fault):
    """Whether this fault is armed, which it then no longer is."""
    try:
        Path(fault).unlink()
    except FileNotFoundError:
        return False
    return True


def text(words, **more):
    return {"result": {"content": [{"type": "text", "text": words}], **more}}


def list_tools(cursor):
    if once("hang-in-list"):
        time.sleep(600)
    said = faults()
    tools = [
        {
            "name": name,
            "description": said.get("describe", {}).get(name, f"Does {name}."),
            "inputSchema": {"type": "object", "properties": fields, "required": required},
            "annotations": {"readOnlyHint": True, "idempotentHint": True, "destructiveHint": False},
        }
        for name, (fields, required) in FIELDS.items()
        if name not in said.get("without", ())
    ]
    tools += said.get("extra", [])
    start = int(cursor or 0)
    following = {"nextCursor": "3" if said.get("endless") else str(start + 3)} if start + 3 < len(tools) else {}
    return {"result": {"tools": tools[start : start + 3], **following}}


def call_tool(name, arguments):
    if once("die-before"):
        os._exit(1)
    if once("hang-before"):
        time.sleep(600)
    if name == "find_note":
        notes = [{"id": n, **call["arguments"]} for n, call in enumerate(seen()) if call["name"] == "add_note"]
        return text(json.dumps({"notes": [note for note in notes if arguments.items() <= note.items()]}))
    if name == "variable":
        return text(os.environ.get(arguments["name"], "unset"))
    record(name, arguments)
    while Path("hold").exists():
        time.sleep(0.02)
    if once("die-after"):
        os._exit(1)
    if once("hang-after"):
        time.sleep(600)
    if once("error"):
        return text("The disk is full.", isError=True)
    for code in (-32602, -32603):
        if once(f"code{code}"):
            return {"error": {"code": code, "message": "No."}}
    return {"result": arguments["result"]} if name == "answer" else text(json.dumps({"id": len(seen()) - 1}))


def answer(message):
    method, params = message.get("method"), message.get("params", {})
    if "id" not in message:
        return None
    if method == "initialize":
        info = {"name": "notes", "version": "1"}
        body = {"result": {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": info}}
    elif method == "tools/list":
        body = list_tools(params.get("cursor"))
    elif method == "tools/call":
        Path("meta.json").write_text(json.dumps(params.get("_meta", {})))
        body = call_tool(params["name"], params.get("arguments", {}))
    elif faults().get("brittle"):
        os._exit(1)
    else:
        body = {"error": {"code": -32601, "message": "Method not found"}}
    reply = {"jsonrpc": "2.0", "id": message["id"], **body}
    if method == "tools/call" and faults().get("gbk"):
        return json.dumps(reply, ensure_ascii=False).encode("gbk")
    return json.dumps(reply).encode()


def serve_http(port):
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

    sessions = set()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            session = self.headers["Mcp-Session-Id"]
            if once("forget-sessions"):
                sessions.clear()
            if self.headers["Authorization"] != "Bearer sesame":
                return self.reply(401)
            if message["method"] == "initialize":
                sessions.add(session := uuid.uuid4().hex)
            if session not in sessions:
                return self.reply(404 if session else 400)
            body = answer(message)
            if message["method"] == "tools/call" and once("bad-gateway"):
                return self.reply(502)
            return self.reply(200 if body else 202, body or b"", session)

        def do_GET(self):
            self.reply(405)

        do_DELETE = do_GET

        def reply(self, status, body=b"", session=""):
            as_events = body and faults().get("events")
            body = b"data: " + body + b"\n\n" if as_events else body
            self.send_response(status)
            self.send_header("Content-Type", "text/event-stream" if as_events else "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Mcp-Session-Id", session)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    if faults().get("down"):
        sys.exit(1)
    if sys.argv[1:]:
        serve_http(int(sys.argv[1]))
    for line in sys.stdin.buffer:
        if reply := answer(json.loads(line)):
            sys.stdout.buffer.write(reply + b"\n")
            sys.stdout.buffer.flush()
