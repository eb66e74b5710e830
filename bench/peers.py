"""The peers, each with its defaults, doing the same nothing as Callgate's tools."""

import contextlib
from typing import TypedDict

import apsw

from bench import shop
from bench.timing import Contender


@contextlib.asynccontextmanager
async def dbos(url, *, wal):
    """A workflow with one step, under an id of its own, which is what makes it run once."""
    from dbos import DBOS, SetWorkflowID

    if wal and url.startswith("sqlite"):
        apsw.Connection(url.removeprefix("sqlite:///")).pragma("journal_mode", "wal")
    DBOS(config={"name": "bench", "system_database_url": url, "log_level": "ERROR"})
    step = DBOS.step()(shop.refund)

    @DBOS.workflow()
    async def workflow(**arguments):
        return await step(**arguments)

    async def call(name):
        with SetWorkflowID(name):
            assert await workflow(**shop.arguments(name)) == {"id": name}

    DBOS.launch()
    try:
        yield Contender(call)
    finally:
        DBOS.destroy(destroy_registry=True)


class _State(TypedDict, total=False):
    arguments: dict
    result: dict


@contextlib.asynccontextmanager
async def langgraph(url):
    """A graph of one node, which stores its checkpoint before it goes on."""
    from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
    from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
    from langgraph.graph import START, StateGraph

    async def node(state: _State):
        return {"result": await shop.refund(**state["arguments"])}

    saver = AsyncSqliteSaver if url.startswith("sqlite") else AsyncPostgresSaver
    async with saver.from_conn_string(url.removeprefix("sqlite:///")) as checkpointer:
        await checkpointer.setup()
        graph = StateGraph(_State).add_node(node).add_edge(START, "node").compile(checkpointer=checkpointer)

        async def call(name):
            thread = {"configurable": {"thread_id": name}}
            state = await graph.ainvoke({"arguments": shop.arguments(name)}, thread, durability="sync")
            assert state["result"] == {"id": name}

        yield Contender(call)


def fastmcp():
    from fastmcp import FastMCP

    server = FastMCP("bench")
    server.tool(shop.get_order)

    async def call(name):
        assert (await server.call_tool("get_order", {"order_id": name})).structured_content["id"] == name

    return Contender(call)
