"""The CPU time of a read of 1,000 new rows in a gate that keeps sources, against one that doesn't. On SQLite."""

import asyncio
import itertools
import statistics
import tempfile
import time

from callgate import Gate, Limits, Principal, tool
from callgate.contract.sizes import LARGE_RESULT, is_large

ROUNDS = 100
_pages = itertools.count()
_waiting = []


def page_of(status):
    page = next(_pages)
    return [
        {"id": f"A{page}-{n}", "customer": f"Customer {n}", "total": n * 1.5, "status": status, "items": n % 7}
        for n in range(1000)
    ]


@tool(effect="read", permission=None)
async def list_orders(status: str) -> list[dict]:
    return _waiting.pop()


def shop(store, sourced, result_chars):
    @tool(effect="write", permission=None, intent="all", sourced=sourced)
    async def cancel_order(order_id: str) -> None: ...

    return Gate([list_orders, cancel_order], store, limits=Limits(result_chars=result_chars))


async def measure(result_chars):
    # Paced work is traced, which would add the same large cost to both sides and so hide their difference.
    assert not is_large(page_of("paid"), LARGE_RESULT), "a page of this size is paced now"
    with tempfile.TemporaryDirectory() as folder:
        without = shop(f"sqlite:///{folder}/a.db", (), result_chars)
        keeping = shop(f"sqlite:///{folder}/b.db", ("order_id",), result_chars)
        times = {(what, gate): [] for what in ("call", "call and for_model") for gate in (without, keeping)}
        async with without, keeping:
            # In turn, so that whatever else the machine does falls on both.
            for gate in [without, keeping] * ROUNDS:
                # Making the rows is the tool's own work, and no part of either side.
                _waiting.append(page_of("paid"))
                began = time.process_time()
                result = await gate.task("chat", Principal("alice")).call("list_orders", {"status": "paid"})
                times["call", gate].append(time.process_time() - began)
                assert result.ok and result.for_model()
                times["call and for_model", gate].append(time.process_time() - began)
    for what in ("call", "call and for_model"):
        plain, kept = (statistics.median(times[what, gate]) * 1000 for gate in (without, keeping))
        print(f"result_chars={result_chars:,}, {what}: {plain:.1f} ms, {kept:.1f} with sources, {kept / plain:.2f}x")


if __name__ == "__main__":
    for chars in (Limits().result_chars, 1_000_000):
        asyncio.run(measure(chars))
