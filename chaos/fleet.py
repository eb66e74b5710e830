"""Plays the script: hands intents to workers, and kills, freezes and replaces them on the way."""

import asyncio
import contextlib
import itertools
import multiprocessing
import os
import random
import signal
from collections import Counter, deque

from chaos import timing, worker
from chaos.workload import FREEZE, KILL, RESTART, Intent

# Each worker's share of the kills. One lives long, or no slow call would ever finish.
_RISKS = (1, 10, 20, 20)
_LANES = 32
_TRIES = 25


class _Worker:
    def __init__(self, process, pipe, risk):
        self.process, self.pipe, self.risk = process, pipe, risk
        self.jobs = {}
        self.awake = False


class Fleet:
    def __init__(self, seed, folder, store, downstream, postgres, sabotage):
        self.faults = Counter()
        self.died = []
        """Exit codes of workers that ended by themselves."""
        self._seed, self._folder, self._postgres = seed, folder, postgres
        self._arguments = (store, downstream, sabotage)
        self._rng = random.Random(f"{seed} fleet")
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload(
            ["chaos.worker", "callgate.store.drivers.sqlite", "callgate.store.drivers.postgres"]
        )
        self._numbers = itertools.count()
        self._workers = []
        self._again = deque()
        self._tries, self._handed = Counter(), Counter()
        self._resting = 0
        self._restarting = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def running(self):
        try:
            for risk in _RISKS:
                self._start(risk)
            yield
            for each in self._workers:
                asyncio.get_running_loop().remove_reader(each.pipe)
                each.pipe.send(None)
            for each in self._workers:
                await asyncio.to_thread(each.process.join, 60)
                if each.process.exitcode != 0:
                    self.died.append(each.process.exitcode)
        finally:
            for each in list(self._workers):
                self._bury(each)

    async def play(self, script):
        script = deque(script)
        async with asyncio.TaskGroup() as background:
            while script or self._again or self._resting or any(each.jobs for each in self._workers):
                if len(self.died) > len(_RISKS):
                    raise RuntimeError(f"Workers keep dying by themselves, with exit codes {self.died}.")
                queue = self._again or script
                awake = [each for each in self._workers if each.awake]
                free = [each for each in awake if len(each.jobs) < _LANES]
                if not (queue and free):
                    await asyncio.sleep(0.005)
                elif isinstance(item := queue.popleft(), Intent):
                    self._hand(self._rng.choice(free), item)
                else:
                    await asyncio.sleep(self._rng.uniform(0.005, 0.05))
                    await self._disrupt(item, background)

    async def _disrupt(self, name, background):
        self.faults[name] += 1
        if name == RESTART:
            background.create_task(self._restart(crash=self.faults[name] % 2 == 1))
            return
        while not (awake := [each for each in self._workers if each.awake]):
            await asyncio.sleep(0.005)
        busy = [each for each in awake if each.jobs] or awake
        if name == KILL:
            self._replace(self._rng.choices(busy, [each.risk for each in busy])[0])
        elif name == FREEZE:
            victim = self._rng.choice(busy)
            victim.awake = False
            os.kill(victim.process.pid, signal.SIGSTOP)
            background.create_task(self._thaw(victim, self._rng.uniform(*timing.FREEZE)))

    async def _thaw(self, victim, after):
        await asyncio.sleep(after)
        os.kill(victim.process.pid, signal.SIGCONT)
        victim.awake = True

    async def _restart(self, crash):
        async with self._restarting:
            await asyncio.to_thread(self._postgres.restart, crash)

    def _hand(self, to, intent):
        number = next(self._numbers)
        to.jobs[number] = intent
        self._handed[intent.ref] += 1
        seed = f"{self._seed} {intent.ref} {self._handed[intent.ref]}"
        # If it has died, that is found when its pipe is read.
        with contextlib.suppress(ConnectionError):
            to.pipe.send((number, intent, seed, not self._tries[intent.ref]))

    def _hear(self, sender):
        try:
            message = sender.pipe.recv()
        except (EOFError, ConnectionError):
            self._replace(sender)
            self.died.append(sender.process.exitcode)
            return
        if message == "open":
            sender.awake = True
            return
        number, over = message
        intent = sender.jobs.pop(number)
        self._tries[intent.ref] += 1
        if not over and self._tries[intent.ref] < _TRIES:
            self._resting += 1
            asyncio.get_running_loop().call_later(min(0.1 * self._tries[intent.ref], 1), self._rested, intent)

    def _rested(self, intent):
        self._resting -= 1
        self._again.append(intent)

    def _start(self, risk):
        ours, theirs = self._context.Pipe()
        path = self._folder / f"{next(self._numbers)}.journal"
        process = self._context.Process(target=worker.main, args=(theirs, path, *self._arguments), daemon=True)
        process.start()
        theirs.close()
        self._workers.append(started := _Worker(process, ours, risk))
        asyncio.get_running_loop().add_reader(ours, self._hear, started)

    def _replace(self, victim):
        self._bury(victim)
        self._again.extend(victim.jobs.values())
        self._start(victim.risk)

    def _bury(self, victim):
        self._workers.remove(victim)
        asyncio.get_running_loop().remove_reader(victim.pipe)
        victim.process.kill()
        victim.process.join()
        victim.pipe.close()
