"""Two replicas on PostgreSQL take load, with every write sent to both, while one and then the other is killed.

It passes if the payment service's books hold each refund exactly once, and the answers, the ledger and the audit
trail agree with them. The service never dedupes.
"""

import argparse
import asyncio
import contextlib
import itertools
import os
import random
import secrets
import statistics
import sys
import time
from collections import Counter
from dataclasses import dataclass, field

import aiohttp

from bench import load_shop
from callgate import Gate, Principal, internal
from callgate.demo.payments import Payments
from callgate.store.tables import api_keys
from tests.server.replica import Replica
from tests.support.postgres import Postgres
from tests.support.waiting import eventually

ORDERS = [f"A{number}" for number in range(1000)]
LOST_REPLIES = 0.02
PATIENCE = 90


@dataclass
class Intent:
    """Its amount is its own, and names it in the books."""

    amount: int
    order: str
    keyed: bool
    told: set = field(default_factory=set)
    """The refund ids that `succeeded` answers gave."""


class Load:
    def __init__(self, replicas, session, gate, payments, seed):
        self.replicas, self.session, self.gate, self.payments = replicas, session, gate, payments
        self.random, self.amounts = random.Random(seed), itertools.count(1)
        self.intents, self.latencies, self.traces = [], [], set()
        self.answers, self.served = Counter(), Counter()
        self.over = False

    def new_intent(self, order=None):
        intent = Intent(next(self.amounts), order or self.random.choice(ORDERS), self.random.random() < 0.5)
        self.intents.append(intent)
        return intent

    async def send(self, replica, intent, reason):
        # Under a key, even a call from another task is the same write.
        task = f"{intent.amount}-{replica.port}" if intent.keyed else intent.amount
        headers = {"Idempotency-Key": f'"refund-{intent.amount}"'} if intent.keyed else {}
        arguments = {"order_id": intent.order, "amount": intent.amount, "reason": reason}
        url, began = f"{replica.url}/v1/tasks/{task}/calls", time.perf_counter()
        try:
            body = {"name": "create_refund", "arguments": arguments}
            async with self.session.post(url, json=body, headers=headers) as response:
                result = await response.json() if response.status == 200 else None
        except (aiohttp.ClientError, TimeoutError):
            self.answers["no answer"] += 1
            return
        if result is None:
            self.answers[f"HTTP {response.status}"] += 1
            return
        self.latencies.append(time.perf_counter() - began)
        self.traces.add(result["trace_id"])
        self.served[replica.port] += 1
        self.answers["replayed" if result["replayed"] else (result["error"] or {}).get("code", result["status"])] += 1
        if result["status"] == "succeeded":
            intent.told.add(result["business_id"])

    async def carry_out(self, intent):
        give_up = time.monotonic() + PATIENCE
        while True:
            await asyncio.gather(*(self.send(one, intent, f"as told to {one.port}") for one in self.replicas))
            if intent.told or time.monotonic() > give_up:
                return
            await asyncio.sleep(0.2)

    async def client(self):
        while not self.over:
            if self.random.random() < LOST_REPLIES:
                self.payments.lose_next_reply()
            await self.carry_out(self.new_intent())

    async def kill(self, victim, group):
        unpaid, paid = self.new_intent("unpaid"), self.new_intent("paid")
        hanging = [
            group.create_task(self.send(victim, unpaid, load_shop.HANG_BEFORE)),
            group.create_task(self.send(victim, paid, load_shop.HANG_AFTER)),
        ]

        async def both_hang():
            claimed = await self.gate.executions(newest_first=True, limit=200)
            return paid.amount in self.payments.refunded("paid") and any(
                execution.arguments["amount"] == unpaid.amount for execution in claimed
            )

        await eventually(both_hang, PATIENCE)
        victim.kill()
        await asyncio.gather(*hanging)
        for intent in (unpaid, paid):
            group.create_task(self.carry_out(intent))

    async def run(self, seconds, clients, kills):
        began = time.monotonic()
        async with asyncio.TaskGroup() as group:
            for _ in range(clients):
                group.create_task(self.client())
            await eventually(lambda: len(self.served) == 2, PATIENCE)
            for number in range(1, kills + 1):
                await asyncio.sleep(began + seconds * number / (kills + 1) - time.monotonic())
                victim = self.replicas[number % 2]
                await self.kill(victim, group)
                if number < kills:
                    victim.start()
                    await until_ready(victim)
            await asyncio.sleep(began + seconds - time.monotonic())
            self.over = True
        return time.monotonic() - began

    async def faults(self):
        """Each count must be 0."""
        books = self.payments.books()
        times_paid = Counter(refund.amount for refund in books)
        booked = {refund.amount: refund.id for refund in books}
        recorded = Counter((e.state, e.business_id) for e in await self.gate.executions(limit=1_000_000))
        expected = Counter(("SUCCEEDED", refund.id) for refund in books)
        audited = {event.trace_id for event in await self.gate.audit(limit=1_000_000) if event.answered}
        return {
            "duplicate effects": sum(times - 1 for times in times_paid.values()),
            "lost writes": sum(not intent.told or intent.amount not in booked for intent in self.intents),
            "untrue answers": sum(len(intent.told - {booked.get(intent.amount)}) for intent in self.intents),
            "ledger rows unlike the books": ((recorded - expected) + (expected - recorded)).total(),
            "answers not audited": len(self.traces - audited),
            "breaks in the audit chain": int(not (await self.gate.verify_audit()).ok),
            "HTTP errors": sum(count for answer, count in self.answers.items() if answer.startswith("HTTP")),
        }


async def until_ready(replica):
    await eventually(lambda: asyncio.to_thread(replica.ready), PATIENCE)


async def run(store, *, seconds, clients, kills, seed):
    """The finished load, how long it took, and its faults."""
    async with contextlib.AsyncExitStack() as stack:
        payments = stack.enter_context(Payments(dict.fromkeys([*ORDERS, "paid", "unpaid"], 0)))
        settings = {"LOAD_STORE": store, "LOAD_PAYMENTS": payments.url}
        replicas = [stack.enter_context(Replica("bench.load_shop:gate", **settings)) for _ in range(2)]
        gate = await stack.enter_async_context(Gate([], store))
        # It only looks: what a kill leaves behind is for the replicas to recover.
        await internal.stop_recovery(gate)
        key, _ = await api_keys.create(internal.store(gate), Principal("alice", "acme", {"refund:create"}))
        session = aiohttp.ClientSession(
            headers={"Authorization": f"Bearer {key}"}, connector=aiohttp.TCPConnector(limit=0)
        )
        await stack.enter_async_context(session)
        await asyncio.gather(*map(until_ready, replicas))
        load = Load(replicas, session, gate, payments, seed)
        took = await load.run(seconds, clients, kills)
        return load, took, await load.faults()


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.load", description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--clients", type=int, default=16, help="each has one write in flight, at both replicas")
    parser.add_argument("--kills", type=int, default=3, help="each but the last is followed by a restart")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.seconds <= 0 or options.clients < 1 or options.kills < 0:
        parser.error("--seconds and --clients must be more than 0, and --kills at least 0")
    os.environ["CALLGATE_SECRET"] = secrets.token_hex()
    with Postgres(fsync=True) as postgres:
        load, took, faults = asyncio.run(run(postgres.new_database(), **vars(options)))
    cuts = statistics.quantiles(load.latencies, n=100)
    print(f"{took:.0f} s, {options.clients} clients, {options.kills} kills, {os.cpu_count()} cores")
    print(f"{len(load.intents)} writes in {load.answers.total()} requests; {len(load.latencies) / took:.0f} answers/s")
    print("Latency:", ", ".join(f"P{at} {cuts[at - 1] * 1000:.0f} ms" for at in (50, 95, 99)))
    print("Answers:", ", ".join(f"{count} {answer}" for answer, count in load.answers.most_common()), end="\n\n")
    for fault, count in faults.items():
        print(f"{count:6} {fault}")
    print("\nFAILED." if any(faults.values()) else "\nPassed.")
    return int(any(faults.values()))


if __name__ == "__main__":
    sys.exit(main())
