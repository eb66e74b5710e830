"""Console pages and lists with a million audit events, beside a small store: `make million`.

The store is filled with copies of the demo's real conversations, spread over 30 days, 5 tenants and 200 users.
The copies are indexed and tallied like any event, but not signed again, so `verify_audit` would refuse them.
"""

import argparse
import asyncio
import contextlib
import itertools
import logging
import os
import platform
import random
import statistics
import sys
import tempfile
import time
from datetime import UTC, datetime

import apsw
import psycopg

from callgate import internal
from callgate.demo import server as demo
from callgate.demo import shop
from callgate.demo.payments import Payments
from callgate.demo.traffic import Traffic
from callgate.protocol.execution import ExecutionRow
from callgate.server.console import sign_in
from callgate.store.audit import chain, index, tallies
from callgate.store.audit.events import AS_BYTES, COLUMNS, STORED, EventRow
from callgate.store.opening import open_store
from callgate.store.tables import api_keys, approvals, executions
from tests.server.serving import serving
from tests.support.postgres import Postgres

SECRET = "a secret for the benchmark"
SMALL = 5000
DAYS = 30
LINK_EVENTS = 1000
AS_AGENT = "`/v1/approvals`, as an agent with few of its own"
TENANTS = ["default"] * 6 + ["north", "south", "east", "west"]


async def conversations(folder, payments):
    """The events, executions and approvals of each finished task of a real run, with what they hold sealed."""
    async with demo.build(payments, f"sqlite:///{folder}/sample.db", SECRET) as gate:
        await Traffic(gate, payments).begin()
        await internal.chain_audit(gate)
        store = internal.store(gate)
        rows = await store.read(f"SELECT {COLUMNS} FROM callgate_audit_events WHERE task <> '' ORDER BY task, id")
        found = []
        for task, events in itertools.groupby(map(EventRow._make, rows), lambda event: event.task):
            execution_rows = await executions.select(store, "task = :task", task=task)
            approval_rows = await approvals.select(store, "task = :task", task=task)
            if not any(execution.holding for execution in execution_rows) and not any(
                t.state in approvals.LIVE for t in approval_rows
            ):
                opened = [
                    (e, store.vault.unseal(e.request, e.id), store.vault.unseal(e.outcome, e.id))
                    for e in execution_rows
                ]
                found.append((list(events), opened, [(t, store.vault.unseal(t.request, t.id)) for t in approval_rows]))
        return found


def copies(sample, vault, count):
    """Lists of events, of executions and of approvals, for each link of the chain."""
    chance, start = random.Random(1), time.time() - DAYS * 86400
    events, execution_rows, approval_rows, made = [], [], [], 0
    for number in itertools.count():
        originals, writes, asked = chance.choice(sample)
        at = round((start + (DAYS * 86400 - 60) * made / count) * 1e6)
        who = {"tenant": chance.choice(TENANTS), "user_id": f"user-{chance.randrange(200)}", "task": f"task-{number}"}
        ids = {execution.id: f"ex_{at + step:014x}{number:012x}" for step, (execution, _, _) in enumerate(writes)}
        for step, event in enumerate(originals):
            own = {"id": f"ev_{at + step:014x}{number:012x}", "at": at + step, "plan_id": None}
            business_id = event.business_id and f"{event.business_id}-{number}"
            events.append(
                event._replace(**who, **own, business_id=business_id, execution_id=ids.get(event.execution_id))
            )
        for execution, request, outcome in writes:
            new, key = ids[execution.id], chance.randbytes(16).hex()
            own = {"id": new, "key": key, "intent": key, "plan_id": None, "undo_intent": None}
            sealed = {"request": vault.seal(request, new), "outcome": vault.seal(outcome, new)}
            business_id = execution.business_id and f"{execution.business_id}-{number}"
            execution_rows.append(execution._replace(**who, **own, **sealed, business_id=business_id))
        for step, (approval, request) in enumerate(asked):
            new = f"ap_{at + step:014x}{number:012x}"
            own = {"id": new, "scope": new, "execution_id": ids.get(approval.execution_id), "note": None}
            approval_rows.append(approval._replace(**who, **own, request=vault.seal(request, new)))
        made += len(originals)
        if len(events) >= LINK_EVENTS or made >= count:
            yield events, execution_rows, approval_rows
            events, execution_rows, approval_rows = [], [], []
        if made >= count:
            return


@contextlib.contextmanager
def bulk_writer(url):
    """A function that adds rows to a table, all in one transaction."""
    if url.startswith("sqlite"):
        with contextlib.closing(apsw.Connection(url.removeprefix("sqlite:///"))) as connection:
            connection.execute("PRAGMA cache_size = -1000000")
            with connection:
                yield lambda table, columns, rows: connection.executemany(
                    f"INSERT INTO {table} ({columns}) VALUES (?{', ?' * columns.count(',')})", rows
                )
        return
    with psycopg.connect(url) as connection:

        def write(table, columns, rows):
            with connection.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)

        yield write
        # Autovacuum would have done this while the store grew.
        connection.execute("ANALYZE")


def as_stored(event):
    return [value and bytes.fromhex(value) if name in AS_BYTES else value for name, value in event._asdict().items()]


async def fill(url, sample, count):
    store = await open_store(url, SECRET)
    try:
        with bulk_writer(url) as write:
            for link, (events, execution_rows, approval_rows) in enumerate(copies(sample, store.vault, count), 1):
                write("callgate_audit_events", f"{STORED}, link", [(*as_stored(event), link) for event in events])
                stored = [tuple(executions.as_stored(row._asdict()).values()) for row in execution_rows]
                write(executions.TABLE, ", ".join(ExecutionRow._fields), stored)
                if signed := [approvals._stored(store.vault, approval) for approval in approval_rows]:
                    values = [tuple((row | {"updated_at": row["created_at"]}).values()) for row in signed]
                    write(approvals.TABLE, ", ".join(signed[0]), values)
                postings = index.postings(store.vault, link, map(index.columns_of, events))
                write(index.TABLE, "term, period, link", postings)
                write("callgate_audit_links", "number, events, digest", [(link, len(events), "copied")])
        await store.commit([chain._move(store.vault, "head", chain._Mark(0, ""), chain._Mark(link, "copied"))])
        await tallies.advance(store)
    finally:
        await store.close()


async def addresses(gate):
    """What is searched for is old, so that a scan from the latest event would show."""
    old = (await gate.executions(tenant="default", tool="create_refund", state="succeeded", limit=1))[0]
    unknown, plan = (await gate.executions(state="unknown"))[0], (await gate.plans(state="needs_attention"))[0]
    since, until = (f"{datetime.fromtimestamp(time.time() - days * 86400, UTC):%Y-%m-%dT%H:%M}" for days in (20, 15))
    return {
        "Dashboard, 1 hour": "/console",
        "Dashboard, 7 days": "/console?window=7d",
        "Dashboard, 30 days": "/console?window=30d",
        "Approvals": "/console/approvals",
        "Approvals, all": "/console/approvals?all=1",
        "Attention": "/console/attention",
        "An unknown write": f"/console/executions/{unknown.id}",
        "An old write": f"/console/executions/{old.id}",
        "A plan": f"/console/plans/{plan.id}",
        "A task": f"/console/task?id={old.task}&user={old.user}",
        "Tools": "/console/tools",
        "Audit, latest": "/console/audit",
        "Audit by user": f"/console/audit?user={old.user}",
        "Audit by tool": "/console/audit?tool=create_refund",
        "Audit by business id": f"/console/audit?business_id={old.business_id}",
        "Audit by time": f"/console/audit?since={since}&until={until}",
        "Audit by a rare code": "/console/audit?code=OUTCOME_UNKNOWN",
        "Audit by task and tool": f"/console/audit?task={old.task}&tool=create_refund",
        "Audit by user and tool, no match": "/console/audit?user=nobody&tool=create_refund",
        "`/metrics`": "/metrics",
        "`/v1/audit`": "/v1/audit?limit=100",
        "`/v1/audit` by a rare status": "/v1/audit?state=unknown",
        "`/v1/audit` by a rare kind": "/v1/audit?kind=key_created",
        "`/v1/executions`": "/v1/executions?limit=100",
        "`/v1/executions` by business id": f"/v1/executions?business_id={old.business_id}",
        "`/v1/executions` by user, no match": "/v1/executions?user=nobody",
        "`/v1/approvals`": "/v1/approvals",
        AS_AGENT: "/v1/approvals",
    }


async def measure(urls, rounds):
    """The median milliseconds for each page in each store. The stores take turns, so they meet the same noise."""
    async with contextlib.AsyncExitStack() as stack:
        visitors = []
        for url in urls:
            # Each plays the same conversations, whose orders can be refunded only once.
            payments = stack.enter_context(Payments())
            served = await stack.enter_async_context(serving(gate := demo.build(payments, url, SECRET)))
            await Traffic(gate, payments).begin()
            key, record = await api_keys.create(internal.store(gate), demo.OPERATOR)
            client = served.client(key)
            await client.get(await sign_in.link(internal.store(gate), record.id))
            agent = served.client((await api_keys.create(internal.store(gate), shop.AGENT))[0])
            visitors.append((client, agent, await addresses(gate)))
        medians = {}
        for name in visitors[0][-1]:
            times = [[] for _ in visitors]
            for (client, agent, paths), taken in list(zip(visitors, times, strict=True)) * rounds:
                began = time.perf_counter()
                (await (agent if name == AS_AGENT else client).get(paths[name])).raise_for_status()
                taken.append(1000 * (time.perf_counter() - began))
            medians[name] = list(map(statistics.median, times))
        return medians


async def main():
    parser = argparse.ArgumentParser(prog="python -m bench.million", description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--store", choices=["sqlite", "postgres"], help="only this one")
    options = parser.parse_args()
    logging.getLogger("callgate").setLevel(logging.ERROR)
    with contextlib.ExitStack() as stack:
        folder, payments = stack.enter_context(tempfile.TemporaryDirectory()), stack.enter_context(Payments())
        sample, stores = await conversations(folder, payments), {}
        for kind in [options.store] if options.store else ["sqlite", "postgres"]:
            server = stack.enter_context(Postgres()) if kind == "postgres" else None
            for size, count in (("small", SMALL), ("large", options.events)):
                url = server.new_database() if server else f"sqlite:///{folder}/{size}.db"
                print(f"Filling {kind} with {count:,} events", file=sys.stderr)
                await fill(url, sample, count)
                stores[f"{'PostgreSQL' if server else 'SQLite'}, {count:,}"] = url
        medians = await measure(stores.values(), options.rounds)
    machine = f"{os.cpu_count()} cores, {platform.machine()}, load {os.getloadavg()[0]:.1f}"
    print(f"Median of {options.rounds} requests, in ms. {machine}, Python {platform.python_version()}.\n")
    print("| Page |", " | ".join(stores), "|\n|---|" + "---:|" * len(stores))
    for name, row in medians.items():
        print(f"| {name} |", " | ".join(f"{taken:.0f}" for taken in row), "|")


if __name__ == "__main__":
    asyncio.run(main())
