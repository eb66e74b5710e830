"""A million typical writes, each in a new task: does a write get slower, or the process bigger?"""

import argparse
import asyncio
import contextlib
import os
import secrets
import sys

import psutil

from bench import calls, report, shop, stores, timing
from bench.report import Figure, ms
from callgate import Gate


def mebibytes():
    """The process's own pages, in memory or swapped out, so that a system that reclaims idle ones hides nothing."""
    used = psutil.Process().memory_full_info()
    return (used.rss - getattr(used, "shared", 0) + getattr(used, "swap", 0)) / 2**20


async def measure(databases, total):
    on, url, memory = databases.name, databases.new(), []
    async with Gate(shop.TOOLS, url) as full:
        for tenth in range(1, 11):
            await timing.repeat(calls.write(full), total // 10, 32)
            memory.append(mebibytes())
            print(f"{on}: {tenth * total // 10:,} writes, {memory[-1]:.0f} MiB", file=sys.stderr)
        size = databases.size(url)
        async with Gate(shop.TOOLS, databases.new()) as empty:
            took = await timing.latencies({"full": calls.write(full), "empty": calls.write(empty)}, 15)
    slow, quick = took["full"].median, took["empty"].median
    return [
        Figure(
            f"{on}: write with {total:,} stored ÷ with none", slow / quick, f"{ms(slow)} ÷ {ms(quick)}", at_most=1.3
        ),
        Figure(
            f"{on}: memory after {total:,} calls ÷ after {total // 10:,}",
            memory[-1] / memory[0],
            f"{memory[-1]:.0f} MiB ÷ {memory[0]:.0f} MiB",
            at_most=1.1,
        ),
        Figure(f"{on}: bytes stored for a write, over {total:,}", size / total),
    ]


def main():
    parser = argparse.ArgumentParser(prog="growth", description=__doc__)
    parser.add_argument("--store", choices=stores.KINDS, default="sqlite")
    parser.add_argument("--writes", type=int, default=1_000_000)
    options = parser.parse_args()
    os.environ["CALLGATE_SECRET"] = secrets.token_hex()
    with contextlib.ExitStack() as stack:
        return report.show(asyncio.run(measure(stores.KINDS[options.store](stack), options.writes)))


if __name__ == "__main__":
    sys.exit(main())
