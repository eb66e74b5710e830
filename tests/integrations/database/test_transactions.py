"""Each write has one effect or none, and is told which, on both databases and both kinds of engine."""

import asyncio
import contextlib
import threading
from typing import Annotated

import pytest
from pydantic import BaseModel
from sqlalchemy import create_engine, event, text
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column
from sqlalchemy.util import await_only, greenlet_spawn

from callgate import DeclarationError, Declined, Outcome, Retry, Sensitive
from callgate.integrations.sqlalchemy import Database
from tests.gate.shop import ADMIN, code
from tests.integrations.database import bank
from tests.integrations.database.bank import ALICE, WRITE, book, book_and_mark, each_once, round_commit
from tests.support.databases import sql
from tests.support.waiting import eventually

PIN = "plain-looking-words"


class Card(BaseModel):
    id: str
    pin: Annotated[str, Sensitive]


def loses_acknowledgement(commit):
    commit()
    raise ConnectionResetError


def loses_request(commit):
    raise ConnectionResetError


async def test_calls_that_come_together_have_one_effect_each(app):
    await app.open()
    tasks = [(app.gate.task(ref, ALICE), ref) for ref in "ABCD" * 2]
    results = await asyncio.gather(*(task.call("pay", {"ref": ref}) for task, ref in tasks))
    assert [result.data["ref"] for result in results] == [*"ABCD" * 2]
    assert [ref for ref, _ in app.payments] == [*"ABCD"]


async def test_a_lost_commit_is_found_or_made_again(app):
    await app.open(book_and_mark)
    for ref, fault, attempt in (("A", loses_acknowledgement, 1), ("B", loses_request, 2)):
        round_commit(app.db.engine, fault)
        assert (await app.pay(ref)).data == {"ref": ref, "attempt": attempt}
    assert app.payments == [("A", 1), ("B", 2)]


@each_once
async def test_a_found_result_is_the_returned_one_and_is_stored_encrypted(app):
    results = {"none": None, "empty": [], "card": Outcome(Card(id="same", pin=PIN), "Issued.", ["Post it."])}
    results["same id"] = results["card"]
    await app.open(lambda *given: book_and_mark(*given) and results[given[2]], returns=object, business_id="id")
    for ref in results:
        returned = await app.pay(ref)
        await app.task.allow_repeat(returned.execution_id)
        round_commit(app.db.engine, loses_acknowledgement)
        found = await app.pay(ref)
        assert (found.status, found.replayed) == ("succeeded", False)
        assert all(getattr(found, part) == getattr(returned, part) for part in ("data", "message", "next_actions"))
    assert (found.data["pin"], found.business_id, len(app.payments)) == (PIN, "same", 8)
    assert PIN not in found.for_model() + str(sql(app.url, "SELECT * FROM callgate_writes"))


async def test_any_error_is_a_rollback_and_is_failed(app, caplog):
    sql(app.url, "CREATE TABLE cards (id text PRIMARY KEY)")
    sql(app.url, "CREATE TABLE uses (card text REFERENCES cards DEFERRABLE INITIALLY DEFERRED)")
    if app.is_sqlite:
        sync_engine = getattr(app.db.engine, "sync_engine", app.db.engine)
        event.listen(sync_engine, "connect", lambda new, _: new.cursor().execute("PRAGMA foreign_keys = ON"))

    def swallowing(end):
        def ending(session):
            with contextlib.suppress(Exception):
                end(session)
            with contextlib.suppress(Exception):
                session.execute(bank.BOOK, {"ref": "afterwards", "attempt": 0})

        return ending

    def declines(session):
        session.commit()
        raise Declined("TOO_LATE", "It is closed.")

    endings = {
        "unique": lambda session: session.execute(text("INSERT INTO cards VALUES ('x'), ('x')")),
        "at the commit": lambda session: session.execute(text("INSERT INTO uses VALUES ('none')")),
        "declines after its own commit": declines,
        "bug": lambda session: session.execute(text("SELECT * FROM nowhere WHERE pin = :pin"), {"pin": PIN}),
        "commits the connection": swallowing(lambda session: session.connection().commit()),
        "rolls back the connection": swallowing(lambda session: session.connection().rollback()),
        "commits in SQL": swallowing(lambda session: session.execute(text("commit;"))),
        "fine": lambda session: None,
    }
    await app.open(lambda session, ctx, ref: book(session, ctx, ref) and endings[ref](session))
    results = [await app.pay(ref) for ref in endings]
    assert list(map(code, results)) == [*["CONSTRAINT_VIOLATED"] * 2, "TOO_LATE", *["ROLLED_BACK"] * 4, "succeeded"]
    assert ({result.status for result in results[:-1]}, app.payments) == ({"failed"}, [("fine", 1)])
    assert "nowhere" in caplog.text and "nowhere" not in results[3].for_model() and PIN not in caplog.text


@pytest.mark.parametrize("options", [{}, {"isolation_level": "AUTOCOMMIT"}], ids=["default", "autocommit"])
@each_once
async def test_the_functions_own_commits_stand_or_fall_with_the_write(app, options):
    def work(session, ctx, ref):
        with session.begin():
            book(session, ctx, f"{ref} kept")
        book(session, ctx, f"{ref} dropped")
        session.rollback()
        book_and_mark(session, ctx, f"{ref} kept too")
        session.commit()

    app.db = app.database(**options)
    await app.open(work)
    round_commit(app.db.engine, loses_request)
    assert ((await app.pay()).status, app.payments) == ("succeeded", [("A kept", 2), ("A kept too", 2)])


async def test_a_driver_that_autocommits_still_does_so_for_the_application(app):
    app.db = app.database(connect_args={"isolation_level": None} if app.is_sqlite else {"autocommit": True})
    await app.open(book_and_mark)
    round_commit(app.db.engine, loses_request)
    assert (await app.pay()).ok

    def applications_own():
        with getattr(app.db.engine, "sync_engine", app.db.engine).connect() as connection:
            connection.execute(bank.BOOK, {"ref": "B", "attempt": 0})

    await greenlet_spawn(applications_own)
    assert app.payments == [("A", 2), ("B", 0)]


@each_once
async def test_a_write_that_is_only_slow_is_not_fenced(app):
    async def timed_out():
        await eventually(lambda: app.gate.executions(state="UNKNOWN"))
        await app.gate.recover()

    def slow(session, ctx, ref):
        waiting = asyncio.run_coroutine_threadsafe(timed_out(), loop)
        await_only(asyncio.wrap_future(waiting)) if app.is_async else waiting.result()
        return book(session, ctx, ref)

    loop = asyncio.get_running_loop()
    await app.open(slow, timeout=0.05)
    assert ((await app.pay()).status, app.payments) == ("succeeded", [("A", 1)])


@each_once
async def test_a_key_holds_after_the_gate_has_forgotten_it_until_its_row_is_purged(app):
    await app.open(book_and_mark)
    round_commit(app.db.engine, loses_request)
    await app.pay(key="k")
    await app.gate.purge(older_than=0, by=ADMIN)
    assert await app.purge(60) == 0
    again = await app.pay(key="k")
    assert (again.data, again.replayed, app.payments) == ({"ref": "A", "attempt": 2}, False, [("A", 2)])
    assert (await app.purge(0), sql(app.url, "SELECT * FROM callgate_writes")) == (1, [])
    round_commit(app.db.engine, loses_request)
    assert (await app.pay("B")).ok


@each_once
async def test_a_purged_row_is_not_taken_for_a_write_that_never_happened(app):
    def purged_meanwhile(commit):
        commit()
        elsewhere = create_engine(app.url.replace("postgresql:", "postgresql+psycopg:"))
        Database(elsewhere).purge(older_than=0)
        elsewhere.dispose()
        raise ConnectionResetError

    await app.open(book_and_mark, retry=Retry(within=0))
    round_commit(app.db.engine, purged_meanwhile)
    assert [(await app.pay()).status for _ in range(2)] == ["unknown"] * 2
    assert app.payments == [("A", 1)]


@each_once
async def test_a_read_gets_a_session_and_changes_nothing(app):
    def work(session, ctx, ref):
        if ref == "write":
            book(session, ctx, ref)
            session.commit()
        return session.scalar(text("SELECT 'alice'" if app.is_sqlite else "SELECT current_setting('callgate.user')"))

    await app.open(work, effect="read", returns=str)
    assert [(await app.pay()).data, code(await app.pay("write")), app.payments] == ["alice", "ROLLED_BACK", []]


async def test_a_database_that_cant_be_reached_is_unavailable(open_lite, tmp_path):
    db = Database(create_engine(f"sqlite:///{tmp_path}/missing/app.db"))
    result = await (await open_lite(bank.declare(db, book))).task("t", ALICE).call("pay", {"ref": "A"})
    assert (result.status, result.error.code) == ("failed", "UNAVAILABLE")


class Base(DeclarativeBase):
    pass


class Note(Base):
    __tablename__ = "notes"
    id: Mapped[int] = mapped_column(primary_key=True)
    words: Mapped[str] = mapped_column(unique=True)


async def test_pending_objects_are_flushed_and_the_bare_function_stays_callable(open_lite, tmp_path):
    engine = create_engine(url := f"sqlite:///{tmp_path}/app.db")
    Base.metadata.create_all(engine)

    @Database(engine).tool(**WRITE)
    def note(db: "Session", body: str) -> None:
        db.add(Note(words=body))

    assert list(note.schema["properties"]) == ["body"]
    gate = await open_lite(note)
    results = [await gate.task(task, ALICE).call("note", {"body": "gated"}) for task in "ab"]
    assert list(map(code, results)) == ["succeeded", "CONSTRAINT_VIOLATED"]
    with Session(engine) as session, session.begin():
        note(session, "bare")
    assert sql(url, "SELECT words FROM notes") == [("gated",), ("bare",)]
    engine.dispose()


def test_a_mistake_is_named_when_it_is_declared(tmp_path):
    async def awaited(session: AsyncSession): ...

    db = Database(create_engine(f"sqlite:///{tmp_path}/app.db"))
    for function in (awaited, lambda: None):
        with pytest.raises(DeclarationError, match="session: Session"):
            db.tool(**WRITE)(function)
    for engine, mend in ((create_engine("sqlite://"), "in a file"), ("sqlite:///app.db", "create_engine")):
        with pytest.raises(DeclarationError, match=mend):
            Database(engine)


@pytest.mark.parametrize("effect", ["read", "write"])
@each_once
async def test_rows_are_shown_with_their_columns_names(app, effect):
    def work(session, ctx, ref):
        query = text("SELECT 1 AS id, 'a' AS ref")
        found = {"one": session.execute(query).one(), "all": session.execute(query).all()}
        return Outcome(found | {"unread": session.execute(query)}, "Found.")

    await app.open(work, **({"effect": "read", "intent": ()} if effect == "read" else {}))
    row = {"id": 1, "ref": "a"}
    assert (await app.pay()).data == {"one": row, "all": [row], "unread": [row]}


async def test_serializable_writes_that_share_no_row_dont_undo_each_other(postgres_url, open_lite):
    together = threading.Barrier(3, timeout=20)

    def work(session, ctx, ref):
        if ref != "first":
            together.wait()
        return book(session, ctx, ref)

    sql(postgres_url, bank.TABLE)
    engine = bank.engine_for(postgres_url, False, isolation_level="SERIALIZABLE")
    gate = await open_lite(bank.declare(Database(engine), work, retry=Retry(attempts=1), timeout=20))
    assert (await gate.task("first", ALICE).call("pay", {"ref": "first"})).ok
    results = await asyncio.gather(*(gate.task(ref, ALICE).call("pay", {"ref": ref}) for ref in "ABC"))
    engine.dispose()
    assert [result.status for result in results] == ["succeeded"] * 3
