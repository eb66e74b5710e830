"""Starts the backend, and plays a customer and a supervisor against it."""

import asyncio
import json
import os
import socket
from contextlib import asynccontextmanager

import httpx2
import uvicorn
from callgate import ToolCall
from callgate.testing import ScriptedModel

from app import app
from shop import Base, Order, engine, sessions

ALICE = {"Authorization": "Bearer alice-token"}
WANG = {"Authorization": "Bearer wang-token"}


def script(order_id: int) -> list:
    """What the model says, unless MODEL_URL names a real one."""
    return [
        ["Let me look. ", ToolCall("get_order", {"order_id": order_id})],
        ToolCall("create_refund", {"order_id": order_id, "amount": 800, "reason": "It came broken."}),
        "A supervisor has to approve this refund.",
        # Models repeat themselves, often in other words.
        ToolCall("create_refund", {"order_id": order_id, "amount": 800, "reason": "The customer asked again."}),
        "Your 800 yuan have been refunded.",
    ]


@asynccontextmanager
async def backend():
    """Serve the application on a free port, and give a client for it."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        serving = asyncio.create_task(server.serve([listener]))
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            async with httpx2.AsyncClient(base_url=url, timeout=60, trust_env=False) as http:
                yield http
        finally:
            server.should_exit = True
            await serving


async def say(http: httpx2.AsyncClient, chat: str, text: str) -> None:
    print(f"alice: {text}")
    async with http.sse(f"/chats/{chat}/messages", method="POST", json={"text": text}, headers=ALICE) as events:
        print("model: ", end="")
        async for event in events:
            data = json.loads(event.data)
            if event.event == "result":
                data = f"[{data['tool']}: {data['status']}{', replayed' if data['replayed'] else ''}] "
            print(data, end="", flush=True)
    print()


async def place_order() -> int:
    async with engine.begin() as connection:
        await connection.run_sync(Base.metadata.create_all)
    async with sessions.begin() as session:
        session.add(order := Order(customer="alice", item="a tea set and a kettle", paid=2000))
    return order.id


async def play(order_id: int) -> None:
    chat = f"chat-{order_id}"
    async with backend() as http:
        await say(http, chat, f"The kettle of order {order_id} came broken. Please refund its 800 yuan.")

    print("(The backend is restarted.)")
    async with backend() as http:
        for request in (await http.get("/approvals", headers=WANG)).json():
            print(f"wang approves: {request['preview']}")
            (await http.post(f"/approvals/{request['id']}/approve", headers=WANG)).raise_for_status()
            result = (await http.get(f"/chats/{chat}/approvals/{request['id']}", headers=ALICE)).json()
            print(f"alice's page hears: {result['status']}")
        await say(http, chat, "Is my refund done?")


async def main() -> None:
    order_id = await place_order()
    with ScriptedModel(script(order_id)) as scripted:
        if "MODEL_URL" not in os.environ:
            os.environ.update(MODEL_URL=scripted.url, MODEL="scripted", MODEL_KEY="none")
        await play(order_id)
    async with sessions() as session:
        print(f"Refunded in the database: {(await session.get_one(Order, order_id)).refunded} yuan")
    await engine.dispose()


if __name__ == "__main__":
    asyncio.run(main())
