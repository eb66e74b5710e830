"""Four `callgate serve` workers are sent more calls than one tool's rate and concurrency allow, and one is killed.

Calls are quick and slow by turns, so that each limit binds. It passes if the tool's own log shows that neither limit
was ever passed, that both were reached before the kill and again after it, and that no worker was left out.
"""

import argparse
import asyncio
import contextlib
import itertools
import math
import os
import secrets
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import aiohttp

from bench.limits_shop import CONCURRENCY, LEASE, RATE
from bench.load import PATIENCE, until_ready
from callgate import Gate, Principal, internal
from callgate.store.tables import api_keys
from tests.server.replica import Replica
from tests.support.postgres import Postgres
from tests.support.waiting import eventually

WORKERS, CLIENTS_EACH = 4, 4
QUICK, SLOW, PHASE = 0.0, 0.6, 3.0
RATE_SPAN = 0.975, 1.15
"""The least time in which one more than the rate begin. A busy machine may pause a worker as it enters the tool."""


class Run:
    def __init__(self, session, log):
        self.session, self.log = session, log
        self.numbers, self.answers = itertools.count(), Counter()
        self.seconds = QUICK
        self.killed, self.killed_at = None, math.inf

    async def client(self, worker):
        while worker.process:
            number = next(self.numbers)
            body = {"name": "send", "arguments": {"number": number, "seconds": self.seconds}}
            with contextlib.suppress(aiohttp.ClientError):
                async with self.session.post(f"{worker.url}/v1/tasks/{number}/calls", json=body) as response:
                    result = await response.json()
                error = result["error"] or {}
                self.answers[error.get("code", result["status"])] += 1
                # Sooner than it is told to, so that the rate is pressed as hard as the machine allows.
                await asyncio.sleep(min(error.get("retry_after") or 0, 0.05))

    async def phase(self, seconds, lasts=PHASE):
        self.seconds = seconds
        await asyncio.sleep(lasts)

    async def go(self, workers):
        clients = [asyncio.create_task(self.client(worker)) for worker in workers * CLIENTS_EACH]
        await self.phase(QUICK)
        await self.phase(SLOW)
        victim = workers[0]
        await eventually(lambda: self.running()[victim.process.pid], PATIENCE)
        self.killed = victim.process.pid
        victim.kill()
        self.killed_at = time.monotonic()
        await self.phase(SLOW, 2 * LEASE + PHASE)
        await self.phase(QUICK)
        for client in clients:
            client.cancel()
        await asyncio.gather(*clients, return_exceptions=True)

    def notes(self):
        lines = (line.split() for line in self.log.read_text().splitlines())
        return sorted((float(at), int(worker), what) for at, worker, what in lines)

    def running(self):
        running = Counter()
        for _, worker, what in self.notes():
            running[worker] += 1 if what == "began" else -1
        return running

    def findings(self):
        """Each is a sentence, and whether it is as it must be."""
        running, most, began = Counter(), Counter(), []
        for at, worker, what in self.notes():
            if after_kill := at > self.killed_at:
                del running[self.killed]
            running[worker] += 1 if what == "began" else -1
            most[after_kill] = max(most[after_kill], running.total())
            if what == "began":
                began.append((at, worker))
        spans = [(last - first, first) for (first, _), (last, _) in zip(began, began[RATE:], strict=False)]
        shares = sorted(Counter(worker for at, worker in began if at < self.killed_at).values())
        for after_kill, when in ((False, "before"), (True, "after")):
            yield f"at most {most[after_kill]} ran at once {when} the kill", most[after_kill] == CONCURRENCY
            span = min(span for span, first in spans if (first > self.killed_at) == after_kill)
            yield f"{RATE + 1} began within no less than {span:.3f} s {when} it", RATE_SPAN[0] < span < RATE_SPAN[1]
        yield f"the killed worker held {self.running()[self.killed]} seats", self.running()[self.killed] > 0
        yield f"until then the workers made {shares} attempts", len(shares) == WORKERS
        yield f"the answers were {dict(self.answers)}", set(self.answers) == {"succeeded", "RATE_LIMITED"}


async def run(store, log):
    log.write_text("")
    async with contextlib.AsyncExitStack() as stack:
        gate = await stack.enter_async_context(Gate([], store))
        key, _ = await api_keys.create(internal.store(gate), Principal("alice"))
        settings = {"LIMITS_STORE": store, "LIMITS_LOG": str(log)}
        workers = [stack.enter_context(Replica("bench.limits_shop:gate", **settings)) for _ in range(WORKERS)]
        session = await stack.enter_async_context(aiohttp.ClientSession(headers={"Authorization": f"Bearer {key}"}))
        await asyncio.gather(*map(until_ready, workers))
        done = Run(session, log)
        await done.go(workers)
    return list(done.findings())


def main():
    argparse.ArgumentParser(prog="python -m bench.limits", description=__doc__).parse_args()
    os.environ["CALLGATE_SECRET"] = secrets.token_hex()
    passed = True
    print(f'rate="{RATE}/second", concurrency={CONCURRENCY}, {WORKERS} workers, {os.cpu_count()} cores')
    with tempfile.TemporaryDirectory() as folder, Postgres(fsync=True) as postgres:
        for name, store in (("SQLite", f"sqlite:///{folder}/gate.db"), ("PostgreSQL", postgres.new_database())):
            print(f"\n{name}")
            for sentence, as_it_must in asyncio.run(run(store, Path(folder, "attempts.log"))):
                print(f"  {'ok    ' if as_it_must else 'FAILED'} {sentence}")
                passed &= as_it_must
    print("\nPassed." if passed else "\nFAILED.")
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
