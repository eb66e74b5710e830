"""Timing contenders in turns, so that a machine that speeds up or slows down treats them all alike."""

import asyncio
import inspect
import itertools
import os
import statistics
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

_NUMBERS = itertools.count()
_PROCESS = os.getpid()


def new_name():
    return f"A{_PROCESS}-{next(_NUMBERS)}"


@dataclass(frozen=True)
class Contender:
    call: Callable[[str], object]
    """Makes one call, sync or async, under a name that has never been used."""
    settle: Callable[[], Awaitable[None]] | None = None
    """Finishes whatever the calls have left for the background."""
    prepare: Callable[[str], Awaitable[None]] | None = None
    """Runs before each call, with its name. A latency leaves this out."""


@dataclass(frozen=True)
class Latency:
    median: float
    p99: float


async def _turn(contender, seconds, callers):
    """Each call's time, and the whole turn's with its background work."""
    times, began = [], time.perf_counter()

    async def caller():
        while time.perf_counter() < began + seconds:
            name = new_name()
            if contender.prepare:
                await contender.prepare(name)
            start = time.perf_counter()
            if inspect.isawaitable(made := contender.call(name)):
                await made
            times.append(time.perf_counter() - start)

    await asyncio.gather(*(caller() for _ in range(callers)))
    if contender.settle:
        await contender.settle()
    return times, time.perf_counter() - began


async def _rounds(contenders, rounds, seconds, callers):
    turns = {name: [] for name in contenders}
    for contender in contenders.values():
        await _turn(contender, seconds / 4, callers)
    for _ in range(rounds):
        for name, contender in contenders.items():
            turns[name].append(await _turn(contender, seconds, callers))
    return turns


async def latencies(contenders, rounds, seconds=0.5):
    """Of one call at a time."""
    found = {}
    for name, turns in (await _rounds(contenders, rounds, seconds, 1)).items():
        times = sorted(itertools.chain.from_iterable(times for times, _ in turns))
        found[name] = Latency(statistics.median(times), times[int(len(times) * 0.99)])
    return found


async def rates(contenders, rounds, callers, seconds=1.0):
    """Calls a second, in the median round. The time of their background work counts."""
    return {
        name: statistics.median(len(times) / took for times, took in turns)
        for name, turns in (await _rounds(contenders, rounds, seconds, callers)).items()
    }


async def repeat(contender, count, callers):
    """Untimed: exactly `count` calls."""
    left = iter(range(count))

    async def caller():
        for _ in left:
            await contender.call(new_name())

    await asyncio.gather(*(caller() for _ in range(callers)))
    await contender.settle()
