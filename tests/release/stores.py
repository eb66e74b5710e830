"""Stores as each release left them. As a program, it saves one of today's format for each database."""

import asyncio
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import apsw

from callgate.store.schema import FORMAT
from callgate.store.tables import api_keys
from tests.release import shop
from tests.release.shop import ALICE, BOSS, PLAN, payment
from tests.support.postgres import Postgres
from tests.support.waiting import eventually

FOLDER = Path(__file__).parent / "formats"


def save(url, folder, postgres):
    if url.startswith("sqlite"):
        apsw.Connection(url.removeprefix("sqlite:///")).execute("VACUUM INTO ?", (str(folder / "store.sqlite"),))
        return
    dump = subprocess.check_output([postgres.programs / "pg_dump", "--no-owner", "--inserts", url], text=True)
    lines = [line for line in dump.splitlines() if line and not line.startswith(("--", "\\"))]
    (folder / "store.sql").write_text("\n".join(lines) + "\n", encoding="utf-8")


def restore(url, folder, postgres):
    """Returns what was true of the store when it was saved."""
    if url.startswith("sqlite"):
        shutil.copy(folder / "store.sqlite", url.removeprefix("sqlite:///"))
    else:
        postgres.execute((folder / "store.sql").read_bytes(), url=url)
    return json.loads(facts_of(url, folder).read_text(encoding="utf-8"))


def facts_of(url, folder):
    return folder / f"{url.partition(':')[0]}.json"


async def fill_and_save(url, folder, postgres):
    bank = shop.Bank([], faulty=True)
    async with shop.gate(url, bank) as gate:
        task = gate.task("会话-1", ALICE, purpose="退款")
        for order in ("paid", "declined", "unavailable", "lost"):
            await task.call("pay", payment(order))
        await task.call("pay", payment("keyed"), key="job-7")
        await task.compensate((await task.call("pay", payment("undone"))).execution_id)
        await task.call("transfer", payment("accepted"))
        await task.call("gift", payment("gift"))
        await task.call("pay", payment("asked", 600))
        await gate.reject((await task.call("pay", payment("rejected", 700))).approval_id, by=BOSS, reason="太多了")
        await task.run(PLAN)
        await gate.disable(by=BOSS, reason="It is retired.", tool="retired")
        api_key, _ = await api_keys.create(gate._engine.store, ALICE)
        # Saved with a write in flight, as a crash would leave it.
        running = asyncio.create_task(task.call("pay", payment("running")))
        await eventually(lambda: "running" in bank.orders())
        head = (await gate.verify_audit()).head
        await asyncio.to_thread(save, url, folder, postgres)
        facts = {"books": bank.books, "head": head, "api_key": api_key}
        facts_of(url, folder).write_text(json.dumps(facts, indent=1) + "\n", encoding="utf-8")
        await running


if __name__ == "__main__":
    target = FOLDER / str(FORMAT)
    if target.exists():
        sys.exit(f"{target} is saved already, and a released store is never replaced.")
    target.mkdir(parents=True)
    with Postgres() as server, tempfile.TemporaryDirectory() as scratch:
        for store in (f"sqlite:///{scratch}/gate.db", server.new_database()):
            asyncio.run(fill_and_save(store, target, server))
