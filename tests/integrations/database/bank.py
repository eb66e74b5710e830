"""An application with one table and one tool. `main` is a worker, which stops itself where it is told to."""

import asyncio
import signal

import pytest
from sqlalchemy import create_engine, text
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.orm import Session

from callgate import Context, Gate, Limits, Principal, Retry
from callgate.integrations.sqlalchemy import Database

ALICE = Principal("alice")
LIMITS = Limits(lease=0.3)
WRITE = {"effect": "write", "permission": None, "intent": "all", "retry": Retry(delay=0.01)}
# Nothing in it stops a payment from being booked twice.
TABLE = "CREATE TABLE payments (ref text, attempt integer)"
BOOK = text("INSERT INTO payments VALUES (:ref, :attempt)")
each_once = pytest.mark.parametrize("app", ["sqlite-async", "postgres-sync"], indirect=True)
"""Each database and each kind of engine, for what doesn't depend on how they are combined."""


def engine_for(url, is_async, **options):
    url = url.replace("postgresql:", "postgresql+psycopg:")
    if is_async:
        return create_async_engine(url.replace("sqlite:", "sqlite+aiosqlite:"), **options)
    return create_engine(url, **options)


def declare(db, work, returns=dict, name="pay", **options):
    """A tool that runs `work(session, ctx, ref)`, which is written for a sync session, on either kind of engine."""

    def pay(session: Session, ctx: Context, ref: str) -> returns:
        return work(session, ctx, ref)

    async def pay_async(session: AsyncSession, ctx: Context, ref: str) -> returns:
        return await session.run_sync(work, ctx, ref)

    return db.tool(name=name, **WRITE | options)(pay_async if db.engine.dialect.is_async else pay)


def book(session, ctx, ref):
    session.execute(BOOK, {"ref": ref, "attempt": ctx.attempt})
    return {"ref": ref, "attempt": ctx.attempt}


def round_commit(engine, step):
    """Puts `step(commit)` in the place of the first commit that carries a payment."""
    dialect = engine.dialect
    commit = dialect.do_commit

    def do_commit(connection):
        if connection.info.pop("booked", False):
            dialect.do_commit = commit
            return step(lambda: commit(connection))
        return commit(connection)

    dialect.do_commit = do_commit


def book_and_mark(session, ctx, ref):
    session.connection().info["booked"] = True
    return book(session, ctx, ref)


async def work(pipe, store, url, is_async, stop, where):
    halted = []

    def halt(here):
        if here == where and not halted:
            halted.append(here)
            pipe.send("halting")
            # Frozen in the middle of its upkeep, it would keep the SQLite store locked.
            with writing:
                # At this very thread, which would otherwise run on until another had taken the signal.
                signal.raise_signal(signal.Signals[stop])

    def halting(session, ctx, ref):
        booked = book_and_mark(session, ctx, ref)
        halt("inside")
        return booked

    engine = engine_for(url, is_async)
    connect = engine.dialect.connect
    engine.dialect.connect = lambda *given, **named: halt("connecting") or connect(*given, **named)
    round_commit(engine, lambda commit: (halt("before commit"), commit(), halt("after commit")))
    async with Gate([declare(Database(engine), halting, timeout=0.3)], store, limits=LIMITS) as gate:
        writing = gate._engine.store.driver._writing
        result = await gate.task("t", ALICE).call("pay", {"ref": "A"})
    if is_async:
        await engine.dispose()
    return result.status, result.data


def main(pipe, *arguments):
    pipe.send(asyncio.run(work(pipe, *arguments)))
