"""Callgate beside the floor and its peers, in one run. Exits with 1 if a figure misses its limit."""

import argparse
import asyncio
import contextlib
import os
import secrets
import statistics
import subprocess
import sys
import time
from pathlib import Path

from bench import calls, peers, report, shop, stores, timing
from bench.report import Figure, ms
from callgate import Gate, tool

CALLERS = 32
MOST_OVER_FLOOR = {"SQLite": 3.5, "PostgreSQL": 3}
LEAST_OVER_DBOS = {"SQLite": 12, "PostgreSQL": 6}
MOST_BYTES = {"SQLite": 2500, "PostgreSQL": 4000}
MOST_OVER_FASTMCP = {"SQLite": 1, "PostgreSQL": None}


async def writes(databases, rounds, panels):
    on = databases.name
    async with contextlib.AsyncExitStack() as stack:
        gate = await stack.enter_async_context(Gate(shop.TOOLS, databases.new()))
        ours = {"Callgate": calls.write(gate)}
        others = {
            "DBOS": await stack.enter_async_context(peers.dbos(databases.new())),
            "LangGraph": await stack.enter_async_context(peers.langgraph(databases.new())),
            "Mycelium": await stack.enter_async_context(peers.mycelium(databases.new())),
        }
        http = {"over HTTP": await stack.enter_async_context(calls.over_http(databases.new()))}
        tenth = {"as a task's tenth": calls.write(gate, earlier=9)}
        variants = {
            "without a resource, a rule or a lookup": calls.write(gate, "bare_refund"),
            "with arguments 10 times the size": calls.write(gate, times=10),
            **http,
        }
        shared = {"rate": calls.write(gate, "rated_refund"), "concurrency": calls.write(gate, "seated_refund")}
        floors = await stack.enter_async_context(databases.floors())
        took = await timing.latencies(floors | ours | tenth | variants | shared | others, rounds, 0.3)
        rate = await timing.rates(ours | others | http, (rounds + 1) // 2, CALLERS)
    panels[f"{on}: a write's median, ms"] = {name: took[name].median * 1000 for name in ("floor", *ours, *others)}
    panels[f"{on}: writes a second, {CALLERS} callers"] = {name: rate[name] for name in (*ours, *others)}

    def over_floor(measure, name, at_most=None):
        detail = f"{ms(took[name].median)}, P99 {ms(took[name].p99)}"
        return Figure(f"{on}: {measure} ÷ floor", took[name].median / took["floor"].median, detail, at_most=at_most)

    yield over_floor("typical write", "Callgate", MOST_OVER_FLOOR[on])
    for name in tenth:
        yield over_floor(f"typical write {name}", name, MOST_OVER_FLOOR[on])
    for name in variants:
        yield over_floor(f"write {name}", name)
    for name in (*floors, *others):
        yield over_floor(name, name)
    for name in shared:
        added = took[name].median - took["Callgate"].median
        yield Figure(f"{on}: what a shared {name} adds ÷ floor", added / took["floor"].median, ms(added))
    for name in others:
        yield Figure(
            f"{on}: typical writes a second, {CALLERS} callers ÷ {name}",
            rate["Callgate"] / rate[name],
            f"{rate['Callgate']:,.0f} ÷ {rate[name]:,.0f}",
            at_least=LEAST_OVER_DBOS[on] if name == "DBOS" else None,
        )
    yield Figure(f"{on}: typical writes a second over HTTP, {CALLERS} callers", rate["over HTTP"])


async def processes(databases, rounds):
    found = {1: [], 2: []}
    for _ in range((rounds + 4) // 5):
        for count, rates in found.items():
            rates.append(await calls.rate_of_processes(databases.new(), count, CALLERS, 2))
    one, two = map(statistics.median, found.values())
    yield Figure(f"{databases.name}: writes a second, two processes ÷ one", two / one, f"{two:,.0f} ÷ {one:,.0f}")


async def _bytes_a_call(databases, make, count=2000):
    url = databases.new()
    async with Gate(shop.TOOLS, url) as gate:
        before = databases.size(url)
        await timing.repeat(make(gate), count, CALLERS)
        return (databases.size(url) - before) / count


async def sizes(databases):
    """Of several stores, since PostgreSQL adds many empty pages to a table whenever two writers extend it at once."""
    for name, make, most in (("typical write", calls.write, MOST_BYTES[databases.name]), ("read", calls.read, None)):
        found = [await _bytes_a_call(databases, make) for _ in range(5)]
        detail = f"{min(found):,.0f} to {max(found):,.0f}"
        yield Figure(f"{databases.name}: bytes stored for a {name}", statistics.median(found), detail, at_most=most)


async def reads(databases, rounds):
    async with Gate(shop.TOOLS, databases.new()) as gate:
        rate = await timing.rates({"ours": calls.read(gate), "theirs": peers.fastmcp()}, rounds, 1, 0.3)
    detail = f"{ms(1 / rate['ours'])} ÷ {ms(1 / rate['theirs'])}"
    on, ratio = databases.name, rate["theirs"] / rate["ours"]
    yield Figure(f"{on}: audited read ÷ FastMCP's unaudited", ratio, detail, at_most=MOST_OVER_FASTMCP[on])


async def scale(databases, rounds):
    others = [
        tool(name=f"get_{n}", effect="read", permission=None)(shop.get_order) for n in range(10_000 - len(shop.TOOLS))
    ]
    async with (
        Gate(shop.TOOLS + others[: 10 - len(shop.TOOLS)], databases.new()) as few,
        Gate(shop.TOOLS + others, databases.new()) as many,
    ):
        for name, make in (("read", calls.read), ("write", calls.write)):
            took = await timing.latencies({"few": make(few), "many": make(many)}, rounds, 0.2)
            slow, quick = took["many"].median, took["few"].median
            yield Figure(f"{name} with 10,000 tools ÷ with 10", slow / quick, f"{ms(slow)} ÷ {ms(quick)}", at_most=1.2)
        took = await timing.latencies({steps: calls.plan(few, steps) for steps in (100, 1000)}, (rounds + 1) // 2)
        detail = f"{took[1000].median:.3g} s ÷ {took[100].median:.3g} s"
        yield Figure("plan of 1,000 steps ÷ of 100", took[1000].median / took[100].median, detail)


def imports(rounds):
    """Callgate's names are loaded on first use, so what a program really imports is shown too."""
    bare, whole = "import callgate", "from callgate import Gate, tool"
    took = {bare: [], whole: [], "import dbos": []}
    for _ in range((rounds + 1) // 2 + 1):
        for line, times in took.items():
            program = f"import time; t = time.perf_counter(); {line}; print(time.perf_counter() - t)"
            times.append(float(subprocess.check_output([sys.executable, "-c", program])))
    theirs = statistics.median(took["import dbos"][1:])
    for line, most in ((bare, 0.5), (whole, None)):
        ours = statistics.median(took[line][1:])
        yield Figure(f"{line} ÷ import dbos", ours / theirs, f"{ms(ours)} ÷ {ms(theirs)}", at_most=most)


def measure(kind, rounds, panels):
    async def gathered(part):
        return [figure async for figure in part]

    with contextlib.ExitStack() as stack:
        databases = stores.KINDS[kind](stack)
        parts = [writes(databases, rounds, panels), reads(databases, rounds), processes(databases, rounds)]
        # An event loop each, since DBOS takes over a loop's default executor and shuts it down.
        for part in [*parts, sizes(databases), *([scale(databases, rounds)] if kind == "sqlite" else [])]:
            print(f"{time.strftime('%X')} {databases.name}: {part.__name__}", file=sys.stderr)
            yield from asyncio.run(gathered(part))


def main():
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("--store", choices=stores.KINDS, help="only this one")
    parser.add_argument("--rounds", type=int, default=9, help="turns for each contender")
    parser.add_argument("--chart", type=Path, help="write an SVG chart here")
    options = parser.parse_args()
    os.environ["CALLGATE_SECRET"] = secrets.token_hex()
    figures, panels = [], {}
    for kind in [options.store] if options.store else stores.available():
        figures += measure(kind, options.rounds, panels)
    figures += imports(options.rounds)
    if options.chart:
        options.chart.write_text(report.chart(panels), encoding="utf-8")
    return report.show(figures)


if __name__ == "__main__":
    sys.exit(main())
