"""`callgate doctor` finds what a deploy has broken, and changes nothing."""

import asyncio
import time
from pathlib import Path

import apsw
import pytest

from callgate import Approval, Gate, Principal, tool
from callgate.notify import Webhook
from callgate.store.audit import events
from callgate.store.opening import open_store
from callgate.store.tables import receivers
from tests.cli import running

ALICE, BOB = Principal("alice"), Principal("bob", permissions={"approve"})


def tools(ran, kind=str, version=1):
    @tool(effect="write", permission=None, intent="all", version=version)
    def pay(payee: kind):
        """Pay."""
        ran.append(payee)
        raise TimeoutError

    @tool(effect="write", permission=None, intent="all", version=version, approval=Approval("approve", run="on_commit"))
    def close(account: kind):
        """Close an account."""
        ran.append(account)

    return [pay, close]


@pytest.fixture
def deploy(cli, monkeypatch):
    monkeypatch.setattr("callgate.internal.doctor._file_system", lambda path: "ext4")

    def deployed(*given, **options):
        cli.build = lambda: Gate(given, cli.store, **options)
        monkeypatch.setattr(f"{running.APP}.gate", cli.build)

    return deployed


def problems(cli, *words, code):
    found = cli.json("doctor", *words, code=code)
    assert found["ok"] == (code == 0)
    wrong = [finding for finding in found["findings"] if finding["status"] != "ok"]
    assert all(finding["mend"] for finding in wrong)
    return {finding["check"]: finding for finding in wrong}


def rows(cli):
    database = apsw.Connection(cli.store.removeprefix("sqlite:///"))
    tables = [name for (name,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    return {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in tables}


def in_store(cli, work):
    async def opened():
        store = await open_store(cli.store, None)
        try:
            await work(store)
        finally:
            await store.close()

    asyncio.run(opened())


def test_open_work_that_a_deploy_has_stranded_is_named(cli, deploy):
    async def leave_open(gate):
        write = await gate.task("t", ALICE).call("pay", {"payee": "S1"})
        asked = await gate.task("t", ALICE).call("close", {"account": "A1"})
        await gate.approve(asked.approval_id, by=BOB)
        return write.execution_id, asked.approval_id

    ran = []
    deploy(*tools(ran))
    write, request = cli.prepare(leave_open)
    before = rows(cli)
    assert problems(cli, "--strict", code=0) == {}
    for changed, cause in (
        (tools(ran, version=2), "doesn't have that version"),
        (tools(ran, int), "no longer validate"),
    ):
        deploy(*changed)
        found = problems(cli, code=1)
        assert (found["writes"]["ids"], found["approvals"]["ids"]) == ([write], [request])
        assert cause in found["writes"]["detail"] and cause in found["approvals"]["detail"]
    assert write in cli("doctor", code=1).stdout
    assert rows(cli) == before and ran == ["S1"]


def test_no_store_is_made_and_a_wrong_secret_is_named(cli, deploy):
    deploy(secret="short")
    assert "no store" in problems(cli, code=5)["store"]["detail"]
    assert not Path(cli.store.removeprefix("sqlite:///")).exists()
    cli.make_store()
    assert problems(cli, code=0).keys() == problems(cli, "--strict", code=1).keys() == {"secret"}
    deploy(secret="another")
    assert "Wrong secret" in problems(cli, code=5)["store"]["detail"]


def test_a_skewed_clock_and_a_chain_that_has_stopped_are_warned_of(cli, deploy, monkeypatch):
    deploy()
    cli.make_store()
    real = time.time_ns
    monkeypatch.setattr(time, "time_ns", lambda: real() - 3600 * 10**9)
    monkeypatch.setattr(time, "time", lambda: time.time_ns() / 1e9)
    in_store(cli, lambda store: store.commit([], [events.event(store, "call", "default", "alice")]))
    found = problems(cli, code=0)
    assert "3600 s behind" in found["clock"]["detail"] and "chained" in found["chain"]["detail"]


def test_a_receiver_that_is_gone_is_a_fault(cli, deploy):
    async def answered_410(store):
        [row] = await receivers.listed(store)
        await store.commit([receivers.take_turn(row, 1)])
        await store.commit([receivers.end_turn(row, 0, gone=1)])

    deploy(notify=[Webhook("http://127.0.0.1:1/never-asked", secret="whsec_" + "a" * 32)])
    cli.make_store()
    in_store(cli, answered_410)
    assert "gone" in problems(cli, code=1)["notices"]["detail"]


def test_postgres_settings_that_lose_commits_are_faults(cli, deploy, postgres, postgres_url):
    cli.store = postgres_url
    deploy()
    cli.make_store()
    for setting in ("synchronous_commit = off", "default_transaction_read_only = on"):
        postgres.execute(f"ALTER DATABASE {postgres_url.rpartition('/')[2]} SET {setting}")
    said = cli("doctor", code=1).stdout
    assert all(words in said for words in ("Set fsync = on", "Set synchronous_commit = on", "read-only"))
