"""A store that can't be opened says why, and no password or secret is in what it prints."""

import asyncio
import contextlib
import logging
import os
import traceback

import apsw
import pytest

from callgate import Gate, StoreError
from callgate.store.opening import open_store
from callgate.store.sql import Statement
from tests.gate.shop import ALICE, FIFTY
from tests.support.databases import sql
from tests.support.pgbouncer import PgBouncer

PASSWORD = "hunter2"


@pytest.fixture
def complaint(caplog):
    caplog.set_level(logging.DEBUG)

    async def complaint(url, **options):
        gate = Gate([], url, **options)
        with pytest.raises(StoreError) as caught:
            async with gate:
                pass
        assert PASSWORD not in "".join(traceback.format_exception(caught.value)) + caplog.text + repr(gate)
        assert "\n" not in str(caught.value)
        return str(caught.value)

    return complaint


def with_password(url):
    return url.replace("@", f":{PASSWORD}@")


async def test_a_wrong_secret_is_named_and_harms_nothing(store, complaint):
    async with Gate([], store, secret=f"right {PASSWORD}"):
        pass
    assert "Wrong secret" in await complaint(with_password(store), secret=f"wrong {PASSWORD}")
    async with Gate([], store, secret=f"right {PASSWORD}") as gate:
        assert (await gate.verify_audit()).ok


async def test_a_newer_store_is_named(store, complaint, request):
    async with Gate([], store):
        pass
    newer = "INSERT INTO callgate_migrations VALUES (99)"
    if store.startswith("sqlite"):
        apsw.Connection(store.removeprefix("sqlite:///")).execute(newer)
    else:
        request.getfixturevalue("postgres").execute(newer, url=store)
    assert "newer than this Callgate" in await complaint(with_password(store))


# `hostaddr` keeps a misread URL on loopback.
@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://postgres:{password}@{server}/absent", 'database "absent" does not exist'),
        ("postgresql://stranger:{password}@{server}/postgres", 'role "stranger" does not exist'),
        ("postgresql://stranger@{server}/postgres?password={password}", 'role "stranger" does not exist'),
        ("postgresql://stranger:{password}%40@{server}/postgres", 'role "stranger" does not exist'),
        ("postgresql://stranger:a?{password}#@{server}/postgres", 'role "stranger" does not exist'),
        ("postgresql://postgres:{password}@127.0.0.1:port/postgres", "port"),
        ("postgresql://postgres:{password}@{server}/postgres?sslmode=sometimes", "sslmode"),
        ("postgresql://postgres:{password}@{server}/postgres?colour=red", "URL can't be read"),
        ("postgresql://postgres:{password}%zz@{server}/postgres", "percent-encode"),
        ("postgresql://postgres:{password}%ff@{server}/postgres", "percent-encode"),
        ("postgresql://postgres:{password} x@{server}/postgres", "percent-encode"),
        ("postgresql://stranger:a@{password}@{server}/postgres?hostaddr=127.0.0.1", "Percent-encode"),
        ("postgresql://postgres:{password}/a@{server}/postgres?hostaddr=127.0.0.1", "Percent-encode"),
        ("postgresql+psycopg://postgres:{password}@{server}/postgres", "not with postgresql+psycopg://"),
        ("postgres:{password}@{server}/postgres", "must start with sqlite:/// or postgresql://"),
        ("host=127.0.0.1 password={password}", "must start with sqlite:/// or postgresql://"),
    ],
)
async def test_a_bad_postgresql_url_is_named(postgres, complaint, url, cause):
    assert cause in await complaint(url.format(password=PASSWORD, server=f"127.0.0.1:{postgres.port}"))


async def test_a_server_that_is_down_is_named(postgres, postgres_url, complaint):
    postgres.stop()
    said = await complaint(with_password(postgres_url))
    assert "Connection refused" in said
    assert str(postgres.port) in said


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite:///{folder}/absent/gate.db", "No such file or directory"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
        ("sqlite:///{folder}", "can't be opened"),
        ("sqlite:///:memory:", "outlive a crash"),
        ("{folder}/gate.db", "must start with sqlite:///"),
    ],
)
async def test_a_bad_sqlite_url_is_named(tmp_path, complaint, url, cause):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a ledger.\n" * 100)
    assert cause in await complaint(url.format(folder=tmp_path))
    assert notes.read_text() == "Not a ledger.\n" * 100


def without_tables(path):
    os.unlink(path)
    sql(f"sqlite:///{path}", "CREATE TABLE notes (text)")


@pytest.mark.parametrize("lose", [os.unlink, lambda path: os.truncate(path, 0), without_tables])
async def test_a_store_that_is_lost_beside_its_key_file_is_refused(sqlite_url, complaint, monkeypatch, lose):
    monkeypatch.delenv("CALLGATE_SECRET")
    path = sqlite_url.removeprefix("sqlite:///")
    async with Gate([], sqlite_url):
        pass
    lose(path)
    for _ in range(2):
        assert f"delete {path}.key" in await complaint(sqlite_url)
    os.unlink(f"{path}.key")
    async with Gate([], sqlite_url) as gate:
        assert (await gate.verify_audit()).ok


async def test_a_store_that_must_exist_is_not_made(store, tmp_path):
    for _ in range(2):
        with pytest.raises(StoreError, match="There is no store"):
            await open_store(store, None, create=False)
    assert list(tmp_path.iterdir()) == []
    for create in (True, False):
        await (await open_store(store, None, create=create)).close()


async def test_sqlite_asks_macos_to_flush_the_drives_cache(sqlite_url):
    async with Gate([], sqlite_url) as gate:
        writer = gate._engine.store.driver._writer
        assert writer.pragma("fullfsync") == writer.pragma("checkpoint_fullfsync") == 1


@pytest.mark.parametrize(("level", "pooled"), [("repeatable read", False), ("serializable", True)])
async def test_postgresql_works_under_any_default_isolation_level(postgres_url, books, level, pooled):
    database = postgres_url.rpartition("/")[2]
    sql(postgres_url, f"ALTER DATABASE {database} SET default_transaction_isolation = '{level}'")
    count = Statement("UPDATE callgate_migrations SET version = version - 1 WHERE version <= 1", {})

    async def work(url):
        async with Gate([books.tool()], url) as gate:
            # Writes to one row that no race can lose, as renewing a lease is.
            await asyncio.gather(*(gate._engine.store.commit([count]) for _ in range(10)))
            return (await gate.task("t", ALICE).call("refund", FIFTY)).status

    with PgBouncer(postgres_url) if pooled else contextlib.nullcontext() as pooler:
        statuses = await asyncio.gather(*(work(pooler.url if pooled else postgres_url) for _ in range(3)))
    assert (statuses, books.amounts) == (["succeeded"] * 3, [50])
    assert sql(postgres_url, "SELECT min(version) FROM callgate_migrations") == [(-29,)]
