"""The peers, each with its best documented settings for durable commits, doing the same nothing as Callgate's tools."""

import contextlib
import sqlite3
from typing import TypedDict

import apsw

from bench import shop
from bench.timing import Contender


@contextlib.asynccontextmanager
async def dbos(url):
    """A workflow with one step, under an id of its own, which is what makes it run once."""
    from dbos import DBOS, SetWorkflowID

    if url.startswith("sqlite"):
        # The mode stays with the file. DBOS is slower with SQLite's default journal.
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


@contextlib.asynccontextmanager
async def mycelium(url):
    """A function behind its action ledger, under a request id of its own."""
    from mycelium import PostgresLedgerStorage, SideEffectClass, SqliteLedgerStorage, ToolTransitionBinding, ledger

    with contextlib.ExitStack() as stack:
        if url.startswith("sqlite"):
            path = url.removeprefix("sqlite:///")
            storage = SqliteLedgerStorage(path)
            # It connects for each statement. While another connection is open, closing one costs no checkpoint.
            held = stack.enter_context(contextlib.closing(sqlite3.connect(path)))
            held.executescript("PRAGMA journal_mode = wal; SELECT * FROM sqlite_schema")
        else:
            storage = stack.enter_context(contextlib.closing(PostgresLedgerStorage(url)))
        binding = ToolTransitionBinding.for_tool(
            agent_id="bench", policy_version="1", side_effect_class=SideEffectClass.NON_IDEMPOTENT_MUTATE
        )
        # Its check for changed arguments reads the whole ledger at each call.
        refund = ledger(storage, transition_binding=binding, on_args_drift="off")(shop.refund)

        async def call(name):
            assert await refund(**shop.arguments(name), request_id=name) == {"id": name}

        yield Contender(call)


def fastmcp():
    from fastmcp import FastMCP

    server = FastMCP("bench")
    server.tool(shop.get_order)

    async def call(name):
        assert (await server.call_tool("get_order", {"order_id": name})).structured_content["id"] == name

    return Contender(call)
