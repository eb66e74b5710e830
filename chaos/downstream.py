"""An HTTP service that books whatever it is sent. It never looks at a balance, and dedupes for only one tool."""

import asyncio
import contextlib
import random
import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from aiohttp import web

from chaos import timing
from chaos.workload import KEYED, SETS_A_STATE, deck

LOST_REQUEST, LOST_REPLY, LATE, BUSY, BROKEN = "lost request", "lost reply", "late landing", "429", "5xx"
STALE, OVERSTAYED, DROPPED = "stale lookup", "thread past its timeout", "dropped as too old"
DEDUPED, SET_AGAIN = "resend, dropped by its key", "resend of a state"
FAULTS = (LOST_REQUEST, LOST_REPLY, LATE, BUSY, BROKEN, STALE, OVERSTAYED, DEDUPED, SET_AGAIN)

_FAULT_CARDS = [
    (LOST_REQUEST, "hang up"),
    (LOST_REQUEST, "silence"),
    (LOST_REQUEST, STALE),
    (LOST_REQUEST, STALE),
    (LOST_REPLY, "hang up"),
    (LOST_REPLY, "silence"),
    (LATE, "hang up"),
    (LATE, 504),
    (BUSY, 429),
    (BUSY, 429),
    (BROKEN, 503),
    (BROKEN, 500),
]
_NO_FAULT = (None, 201)


@dataclass
class Effect:
    id: str
    ref: str
    tool: str
    account: str
    amount: int
    memo: str
    key: str
    attempt: int
    trace: str
    sent_at: float
    lands_at: float
    """Nobody can see it before this. A time, not a timer, so that a slow machine can't make it later."""
    completes_at: float


class Downstream:
    def __init__(self, seed, balances):
        self.books = []
        self.faults = Counter()
        self.requests = 0
        self._balances = balances
        self._rng = random.Random(f"{seed} delays")
        self._cards = deck(random.Random(f"{seed} faults"), [*_FAULT_CARDS, *[_NO_FAULT] * 68])
        # These tools are there to be resent, so that even a short run must see it happen to each.
        self._harsher_cards = {
            tool: deck(random.Random(f"{seed} faults of {tool}"), [*_FAULT_CARDS, *[_NO_FAULT] * 14])
            for tool in (KEYED, SETS_A_STATE)
        }
        self._by_key, self._by_account = defaultdict(list), defaultdict(list)
        self._stale = {}

    @contextlib.asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.router.add_post("/effects", self._write)
        app.router.add_get("/effects/{key}", self._look_up)
        app.router.add_get("/balances/{account}", self._balance)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
            yield f"http://127.0.0.1:{runner.addresses[0][1]}"
        finally:
            await runner.cleanup()

    async def _write(self, request):
        try:
            body = await request.json()
        except ConnectionError:
            return web.Response(status=400)
        self.requests += 1
        now, deadline = time.time(), body.pop("deadline")
        # What a proxy's own timeout does. Without it a stalled machine would break the limit that `settle` declares.
        if now > deadline + timing.SETTLE:
            self.faults[DROPPED] += 1
            return web.Response(status=504)
        if body.pop("decline"):
            return web.Response(status=422)
        fault, reply = next(self._harsher_cards.get(body["tool"], self._cards))
        self.faults[fault] += 1
        if reply == STALE:
            self._stale[body["key"]] = (now + timing.SETTLE, [1.2, 1.2, 0.4])
        effect = None
        if fault in (None, LOST_REPLY, LATE) or reply == 500:
            delay = self._rng.uniform(*timing.LATE) if fault == LATE else 0
            effect = self._book(body, min(now, deadline) + delay if delay else now)
        if isinstance(reply, int):
            answer = {"id": effect.id} if reply == 201 else {}
            return web.json_response(answer, status=reply, headers={"Retry-After": "0.1"} if fault == BUSY else None)
        if reply == "silence":
            await asyncio.sleep(2 * timing.TIMEOUT)
        if request.transport:
            request.transport.abort()
        return web.Response()

    def _book(self, body, lands_at):
        earlier = self._by_key[body["key"]]
        if earlier and body["tool"] == KEYED:
            self.faults[DEDUPED] += 1
            # Whichever send lands first has the effect, and the other is dropped.
            earlier[0].lands_at = earlier[0].completes_at = min(earlier[0].lands_at, lands_at)
            return earlier[0]
        self.faults[SET_AGAIN] += bool(earlier) and body["tool"] == SETS_A_STATE
        takes = self._rng.uniform(0, 0.5) if body["tool"] == "transfer" else 0
        effect = Effect(f"e{len(self.books)}", **body, lands_at=lands_at, completes_at=lands_at + takes)
        self.books.append(effect)
        self._by_key[effect.key].append(effect)
        self._by_account[effect.account].append(effect)
        self.faults[OVERSTAYED] += effect.tool == "overstay"
        return effect

    async def _look_up(self, request):
        key, now = request.match_info["key"], time.time()
        found = [{"id": e.id, "complete": e.completes_at <= now} for e in self._by_key[key] if e.lands_at <= now]
        since, delays = self._stale.get(key, (now, []))
        if delays and now > since and not found:
            # "Not there" is true now, and may be false by the time that it is heard.
            self.faults[STALE] += 1
            await asyncio.sleep(delays.pop())
        return web.json_response(found)

    async def _balance(self, request):
        account, now = request.match_info["account"], time.time()
        spent = sum(effect.amount for effect in self._by_account[account] if effect.lands_at <= now)
        return web.json_response(self._balances[account] - spent)
