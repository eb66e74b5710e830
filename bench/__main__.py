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
# The limit and the aim.
OVER_FLOOR = {"SQLite": (3.5, 2), "PostgreSQL": (3, 1.5)}
OVER_DBOS = {"SQLite": (15, 30), "PostgreSQL": (5, 10)}


async def writes(databases, rounds, panels, dbos_wal):
    on = databases.name
    async with contextlib.AsyncExitStack() as stack:
        gate = await stack.enter_async_context(Gate(shop.TOOLS, databases.new()))
        rivals = {
            "Callgate": calls.write(gate),
            "DBOS": await stack.enter_async_context(peers.dbos(databases.new(), wal=dbos_wal)),
            "LangGraph": await stack.enter_async_context(peers.langgraph(databases.new())),
        }
        http = {"over HTTP": await stack.enter_async_context(calls.over_http(databases.new()))}
        variants = {
            "with a rule and a lookup": calls.write(gate, "checked_refund"),
            "with arguments 10 times the size": calls.write(gate, times=10),
            **http,
        }
        floors = await stack.enter_async_context(databases.floors())
        took = await timing.latencies({**floors, **rivals, **variants}, rounds)
        rate = await timing.rates(rivals | http, (rounds + 1) // 2, CALLERS)
    floor, ours = took["floor"], took["Callgate"]
    panels[f"{on}: a write's median, ms"] = {name: took[name].median * 1000 for name in ("floor", *rivals)}
    panels[f"{on}: writes a second, {CALLERS} callers"] = {name: rate[name] for name in rivals}
    for name in floors:
        detail, bounds = f"{ms(ours.median)} ÷ {ms(took[name].median)}", OVER_FLOOR[on] if name == "floor" else ()
        yield Figure(f"{on}: write, median ÷ {name}", ours.median / took[name].median, detail, *bounds)
    yield Figure(f"{on}: write, P99 ÷ floor's P99", ours.p99 / floor.p99, f"{ms(ours.p99)} ÷ {ms(floor.p99)}")
    for name in (*variants, "DBOS", "LangGraph"):
        detail = f"{ms(took[name].median)}, P99 {ms(took[name].p99)}"
        how = name if name in variants else f"by {name}"
        yield Figure(f"{on}: write {how} ÷ floor", took[name].median / floor.median, detail)
    for name, bounds in (("DBOS", OVER_DBOS[on]), ("LangGraph", ())):
        detail = f"{rate['Callgate']:,.0f} ÷ {rate[name]:,.0f}"
        yield Figure(
            f"{on}: writes a second, {CALLERS} callers ÷ {name}", rate["Callgate"] / rate[name], detail, *bounds
        )
    yield Figure(f"{on}: writes a second over HTTP, {CALLERS} callers", rate["over HTTP"])


async def processes(databases, rounds):
    found = {1: [], 2: []}
    for _ in range((rounds + 3) // 4):
        for count, rates in found.items():
            rates.append(await calls.rate_of_processes(databases.new(), count, CALLERS, 3))
    one, two = map(statistics.median, found.values())
    yield Figure(f"{databases.name}: writes a second, two processes ÷ one", two / one, f"{two:,.0f} ÷ {one:,.0f}")


async def sizes(databases, count=2000):
    for name, make in (("write", calls.write), ("read", calls.read)):
        url = databases.new()
        async with Gate(shop.TOOLS, url) as gate:
            before, contender = databases.size(url), make(gate)
            await timing.repeat(contender, count, CALLERS)
            yield Figure(f"{databases.name}: bytes stored for a {name}", (databases.size(url) - before) / count)


async def reads(databases, rounds):
    async with Gate(shop.TOOLS, databases.new()) as gate:
        rate = await timing.rates({"ours": calls.read(gate), "theirs": peers.fastmcp()}, rounds, 1, 0.5)
    detail = f"{ms(1 / rate['ours'])} ÷ {ms(1 / rate['theirs'])}"
    yield Figure(f"{databases.name}: audited read ÷ FastMCP's unaudited", rate["theirs"] / rate["ours"], detail, 1, 0.5)


async def scale(databases, rounds):
    others = [tool(name=f"get_{n}", effect="read", permission=None)(shop.get_order) for n in range(9997)]
    async with (
        Gate(shop.TOOLS + others[:7], databases.new()) as few,
        Gate(shop.TOOLS + others, databases.new()) as many,
    ):
        for name, make in (("read", calls.read), ("write", calls.write)):
            took = await timing.latencies({"few": make(few), "many": make(many)}, rounds, 0.2)
            slow, quick = took["many"].median, took["few"].median
            yield Figure(f"{name} with 10,000 tools ÷ with 10", slow / quick, f"{ms(slow)} ÷ {ms(quick)}", 1.2, 1)
        took = await timing.latencies({steps: calls.plan(few, steps) for steps in (100, 1000)}, (rounds + 1) // 2)
        detail = f"{took[1000].median:.3g} s ÷ {took[100].median:.3g} s"
        yield Figure("plan of 1,000 steps ÷ of 100", took[1000].median / took[100].median, detail)


def imports(rounds):
    """Callgate's names are loaded on first use, so what a program really imports is shown too."""
    bare, whole = "import callgate", "from callgate import Gate, tool"
    took = {bare: [], whole: [], "import dbos": []}
    for _ in range(rounds + 1):
        for line, times in took.items():
            program = f"import time; t = time.perf_counter(); {line}; print(time.perf_counter() - t)"
            times.append(float(subprocess.check_output([sys.executable, "-c", program])))
    theirs = statistics.median(took["import dbos"][1:])
    for line, bounds in ((bare, (0.5, 0.3)), (whole, ())):
        ours = statistics.median(took[line][1:])
        yield Figure(f"{line} ÷ import dbos", ours / theirs, f"{ms(ours)} ÷ {ms(theirs)}", *bounds)


def measure(kind, rounds, panels, dbos_wal):
    async def gathered(part):
        return [figure async for figure in part]

    with contextlib.ExitStack() as stack:
        databases = stores.KINDS[kind](stack)
        parts = [writes(databases, rounds, panels, dbos_wal), reads(databases, rounds), processes(databases, rounds)]
        # An event loop each, since DBOS takes over a loop's default executor and shuts it down.
        for part in [*parts, sizes(databases), *([scale(databases, rounds)] if kind == "sqlite" else [])]:
            print(f"{time.strftime('%X')} {databases.name}: {part.__name__}", file=sys.stderr)
            yield from asyncio.run(gathered(part))


def main():
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    parser.add_argument("--store", choices=stores.KINDS, help="only this one")
    parser.add_argument("--rounds", type=int, default=9, help="turns for each contender")
    parser.add_argument("--dbos-wal", action="store_true", help="put DBOS's SQLite file in WAL mode first")
    parser.add_argument("--chart", type=Path, help="write an SVG chart here")
    options = parser.parse_args()
    os.environ["CALLGATE_SECRET"] = secrets.token_hex()
    figures, panels = [], {}
    for kind in [options.store] if options.store else stores.available():
        figures += measure(kind, options.rounds, panels, options.dbos_wal)
    figures += imports(options.rounds)
    if options.chart:
        options.chart.write_text(report.chart(panels), encoding="utf-8")
    return report.show(figures)


if __name__ == "__main__":
    sys.exit(main())
