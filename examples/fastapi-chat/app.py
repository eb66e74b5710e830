"""The chat backend: it streams the model's words, and puts each of its calls to the gate."""

import logging
import os
from collections.abc import AsyncIterable
from contextlib import asynccontextmanager
from typing import Annotated

from callgate import ApprovalError, Principal
from fastapi import Body, Depends, FastAPI, HTTPException, Path
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.sse import EventSourceResponse, ServerSentEvent
from openai import APIError, AsyncOpenAI
from sqlalchemy import select

from shop import Base, Message, engine, gate, sessions

MAX_STEPS = 10
PROMPT = "You help a shop's customers with their orders. Say that something is done only if a tool says so."

# This stands in for your sign-in. The principal comes from your application, never from the model.
USERS = {
    "alice-token": Principal("alice", roles={"customer"}),
    "wang-token": Principal("wang", roles={"supervisor"}),
}


def signed_in(bearer: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]) -> Principal:
    if bearer.credentials not in USERS:
        raise HTTPException(401, "Unknown token.")
    return USERS[bearer.credentials]


User = Annotated[Principal, Depends(signed_in)]
Chat = Annotated[str, Path(pattern=r"^[\w-]{1,100}$")]


@asynccontextmanager
async def lifespan(app: FastAPI):
    async with engine.begin() as connection:
        await connection.run_sync(Base.metadata.create_all)
    app.state.client = AsyncOpenAI(base_url=os.environ["MODEL_URL"], api_key=os.environ["MODEL_KEY"])
    # While the gate is open it runs approved calls, and settles the writes that a crash left behind.
    async with gate, app.state.client:
        yield
    await engine.dispose()


app = FastAPI(title="Shop chat", lifespan=lifespan)


async def load_history(user: Principal, chat: str) -> list[dict]:
    async with sessions() as session:
        query = select(Message.body).filter_by(user=user.user, chat=chat).order_by(Message.id)
        return list(await session.scalars(query))


async def add_to_history(user: Principal, chat: str, messages: list[dict]) -> None:
    async with sessions.begin() as session:
        session.add_all(Message(user=user.user, chat=chat, body=message) for message in messages)


@app.post("/chats/{chat}/messages", response_class=EventSourceResponse)
async def send_message(
    chat: Chat, text: Annotated[str, Body(embed=True)], user: User
) -> AsyncIterable[ServerSentEvent]:
    """Stream a `text` event for each piece of the answer, and a `result` event for each call."""
    await add_to_history(user, chat, [{"role": "user", "content": text}])
    try:
        async for event in answer(user, chat):
            yield event
    except APIError:
        logging.exception("The model failed")
        yield ServerSentEvent(event="error", data="The model failed. Please try again.")


async def answer(user: Principal, chat: str) -> AsyncIterable[ServerSentEvent]:
    task = gate.task(chat, user)
    for _ in range(MAX_STEPS):
        # The history may still say that a call waits for approval. The receipts say what has come of it.
        receipts = [f"{receipt.tool}: {receipt.for_model()}" for receipt in await task.receipts()]
        system = {"role": "system", "content": "\n".join([PROMPT, "The writes of this chat, as of now:", *receipts])}
        stream = await app.state.client.chat.completions.create(
            model=os.environ["MODEL"],
            messages=[system, *await load_history(user, chat)],
            tools=await task.tools("openai"),
            stream=True,
        )
        chunks = []
        async for chunk in stream:
            chunks.append(chunk)
            if chunk.choices and chunk.choices[0].delta.content:
                yield ServerSentEvent(event="text", data=chunk.choices[0].delta.content)

        turn = await task.handle(chunks)
        await add_to_history(user, chat, turn.messages)
        for result in turn.results:
            yield ServerSentEvent(event="result", data=result.to_dict())
        if turn.stop:
            return
    yield ServerSentEvent(event="error", data=f"The model had not finished after {MAX_STEPS} steps.")


@app.get("/chats/{chat}/approvals/{approval_id}")
async def wait_for_approval(chat: Chat, approval_id: str, user: User) -> dict:
    """Answer as soon as the request is closed or its refund is made. After 25 seconds, ask again."""
    try:
        result = await gate.task(chat, user).wait(approval_id, timeout=25)
    except LookupError as error:
        raise HTTPException(404, str(error)) from error
    return result.to_dict()


@app.get("/approvals")
async def list_approvals(user: User) -> list[dict]:
    # The gate checks who decides a request. Who sees the list is up to the application.
    if "supervisor" not in user.roles:
        raise HTTPException(403, "Only a supervisor sees the requests.")
    requests = await gate.approvals(tenant=user.tenant, state="pending")
    return [{"id": request.id, "user": request.user, "preview": request.preview} for request in requests]


@app.post("/approvals/{approval_id}/approve", status_code=204)
async def approve(approval_id: str, user: User) -> None:
    await gate.approve(approval_id, by=user)


@app.post("/approvals/{approval_id}/reject", status_code=204)
async def reject(approval_id: str, reason: Annotated[str, Body(embed=True)], user: User) -> None:
    await gate.reject(approval_id, by=user, reason=reason)


@app.exception_handler(ApprovalError)
async def refuse_decision(request, error: ApprovalError) -> JSONResponse:
    status = {"missing": 404, "forbidden": 403}.get(error.cause, 409)
    return JSONResponse({"detail": str(error)}, status)
