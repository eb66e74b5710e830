"""Starts a Callgate server, makes TypeScript types from its OpenAPI document, and runs the agent against it."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2
from callgate import ToolCall
from callgate.testing import ScriptedModel

CALLGATE = [sys.executable, "-m", "callgate"]

# What the model says, unless MODEL_URL names a real one.
SCRIPT = [
    ToolCall("create_refund", {"order_id": "A1", "amount": -80, "reason": "It came broken."}),
    ToolCall("create_refund", {"order_id": "A1", "amount": 80, "reason": "It came broken."}),
    # Models repeat themselves, often in other words.
    ToolCall("create_refund", {"order_id": "A1", "amount": 80, "reason": "A broken cup."}),
    "I have refunded 80 yuan.",
]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def main() -> None:
    create_key = [*CALLGATE, "keys", "create", "shop.py:gate", "--user=alice", "--role=agent", "--expires-in=1h"]
    key = subprocess.run(create_key, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    os.environ.update(CALLGATE_URL=url, CALLGATE_KEY=key)

    with open("server.log", "w") as log:
        server = subprocess.Popen([*CALLGATE, "serve", "shop.py:gate", f"--port={port}"], stdout=log, stderr=log)
    try:
        with httpx2.Client(
            base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=60, trust_env=False
        ) as http:
            Path("openapi.json").write_bytes(openapi_document(http, server))
            subprocess.run(["npm", "run", "--silent", "types"], stdout=subprocess.DEVNULL, check=True)
            question = "The cup of order A1 came broken. Please refund its 80 yuan."
            subprocess.run(["npm", "start", "--silent", "--", question], check=True)
            call = {"name": "list_refunds", "arguments": {"order_id": "A1"}}
            print("Refunds at the bank:", http.post("/v1/tasks/demo/calls", json=call).json()["data"])
    finally:
        server.terminate()
        server.wait()


def openapi_document(http: httpx2.Client, server: subprocess.Popen) -> bytes:
    """Ask until the server has started."""
    while server.poll() is None:
        try:
            return http.get("/openapi.json").raise_for_status().content
        except httpx2.ConnectError:
            time.sleep(0.1)
    sys.exit("The server didn't start: see server.log.")


if __name__ == "__main__":
    if not Path("node_modules").exists():
        sys.exit("Run `npm install` first.")
    with ScriptedModel(SCRIPT) as scripted, TemporaryDirectory() as folder:
        # This bank starts empty and numbers its refunds from 1 again, so the gate must not remember earlier ones.
        os.environ["GATE_STORE"] = f"sqlite:///{folder}/gate.db"
        if "MODEL_URL" not in os.environ:
            os.environ.update(MODEL_URL=scripted.url, MODEL="scripted", MODEL_KEY="none")
        main()
