"""Starts the help desk, and lets a model use it through the gate that gate.yaml describes."""

import asyncio
import os
import threading
from http.server import HTTPServer
from tempfile import TemporaryDirectory
from uuid import uuid4

from callgate import Principal, ToolCall
from callgate.integrations import run_agent
from callgate.integrations.policy import load_gate
from callgate.testing import ScriptedModel
from openai import AsyncOpenAI

import desk

ALICE = Principal("alice", roles={"staff"})
WANG = Principal("wang", roles={"manager"})
REQUESTS = ["printer-3 is jammed. Please open a ticket.", "It works again. Please delete the ticket."]

# What the model says, unless MODEL_URL names a real one.
SCRIPT = [
    ToolCall("openTicket", {"device": "printer-3", "description": "It is jammed."}),
    # Models repeat themselves, often in other words.
    ToolCall("openTicket", {"device": "printer-3", "description": "Paper jam."}),
    "I have opened ticket 1.",
    ToolCall("deleteTicket", {"id": 1}),
    "I have deleted ticket 1.",
]


async def main() -> None:
    model = os.environ["MODEL"]
    client = AsyncOpenAI(base_url=os.environ["MODEL_URL"], api_key=os.environ["MODEL_KEY"])
    async with load_gate("gate.yaml") as gate, client:
        task = gate.task(str(uuid4()), ALICE)
        history = []
        for text in REQUESTS:
            print(f"alice: {text}")
            run = await run_agent(task, model, [*history, {"role": "user", "content": text}], client=client)
            while run.status == "needs_approval":
                for request in run.waiting:
                    print(f"wang approves: {request.preview.splitlines()[0]}")
                    await gate.approve(request.approval_id, by=WANG)
                    await task.wait(request.approval_id, timeout=30)
                run = await run_agent(task, model, run.messages, client=client)
            for result in run.results:
                print(f"  {result.tool}: {result.status}{', replayed' if result.replayed else ''}")
            print(f"model: {run.answer}")
            print(f"Tickets at the desk: {len(desk.tickets)}")
            history = run.messages


if __name__ == "__main__":
    service = HTTPServer(("127.0.0.1", 0), desk.Desk)
    threading.Thread(target=service.serve_forever, daemon=True).start()
    os.environ["DESK_URL"] = f"http://127.0.0.1:{service.server_port}"
    with ScriptedModel(SCRIPT) as scripted, TemporaryDirectory() as folder:
        # This desk starts empty and numbers its tickets from 1 again, so the gate must not remember earlier ones.
        os.environ["GATE_STORE"] = f"sqlite:///{folder}/gate.db"
        if "MODEL_URL" not in os.environ:
            os.environ.update(MODEL_URL=scripted.url, MODEL="scripted", MODEL_KEY="none")
        asyncio.run(main())
