"""Faults between the gate and a tool's body, on demand."""

from __future__ import annotations

import asyncio
import contextlib
import copy
import functools
import inspect
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NoReturn

from .. import internal
from ..contract.declaration import nearest
from ..contract.errors import Unavailable
from ..contract.options import require_number
from ..contract.tool import AnyTool

_Body = Callable[[], Any]
# It takes the body, and whether calling that returns at once with something to await.
_Fault = Callable[[_Body, bool], Any]


class Faults:
    """Give a gate `faults.wrap(tools)`, then order faults by a tool's name.

    Each fault meets one attempt, in the order given. Hooks are never disturbed.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, deque[_Fault]] = {}
        self._runs = Counter[str]()
        self._timeouts: dict[str, float] = {}
        self._late: set[asyncio.Task[None]] = set()

    def wrap(self, tools: Iterable[AnyTool]) -> list[AnyTool]:
        """Copies of these tools, which meet the faults. The tools themselves are left as they are."""
        return list(map(self._wrapped, tools))

    def lose_request(self, tool: str, *, times: int = 1) -> None:
        """The body isn't run, and the gate sees a broken connection."""
        self._order(tool, times, lambda body, is_async: _hang_up())

    def lose_reply(self, tool: str, *, times: int = 1) -> None:
        """The body runs, and in place of its result the gate sees a broken connection."""
        self._order(tool, times, lambda body, is_async: _after(body, _broken))

    def time_out(self, tool: str, *, times: int = 1) -> None:
        """The body runs, and no reply comes: once the tool's `timeout` has passed, its client gives up."""

        async def silence() -> NoReturn:
            await asyncio.sleep(self._timeouts[tool])
            raise TimeoutError("injected: no reply came")

        self._order(tool, times, lambda body, is_async: _after(body, silence))

    def land_late(self, tool: str, *, after: float, times: int = 1) -> None:
        """The gate sees a timeout at once, and the body runs `after` seconds later, like a request in a queue."""
        require_number("after=", after, zero=True)

        async def fault(body: _Body, is_async: bool) -> NoReturn:
            late = asyncio.create_task(_later(after, body, is_async))
            self._late.add(late)
            late.add_done_callback(self._late.discard)
            raise TimeoutError("injected: the request is delayed")

        self._order(tool, times, fault)

    def unavailable(self, tool: str, *, retry_after: float | None = None, times: int = 1) -> None:
        """The body isn't run, and the gate is told so."""

        def fault(body: _Body, is_async: bool) -> NoReturn:
            raise Unavailable(retry_after)

        self._order(tool, times, fault)

    def runs(self, tool: str) -> int:
        """How often the body has really been started."""
        self._queue(tool)
        return self._runs[tool]

    def pending(self) -> int:
        """The faults that no attempt has met yet, and the late requests that haven't landed."""
        return sum(map(len, self._waiting.values())) + len(self._late)

    def clear(self) -> None:
        """Forget the faults that no attempt has met."""
        for queue in self._waiting.values():
            queue.clear()

    def _order(self, tool: str, times: int, fault: _Fault) -> None:
        require_number("times=", times, whole=True)
        self._queue(tool).extend([fault] * times)

    def _queue(self, tool: str) -> deque[_Fault]:
        if tool not in self._waiting:
            hint = nearest(str(tool), self._waiting) or ". Give the gate faults.wrap(tools)."
            raise LookupError(f"No wrapped tool is named {tool!r}{hint}")
        return self._waiting[tool]

    def _wrapped(self, tool: AnyTool) -> AnyTool:
        queue = self._waiting.setdefault(tool.name, deque())
        self._timeouts[tool.name] = max(tool.timeout, self._timeouts.get(tool.name, 0))

        @functools.wraps(tool.function)
        def function(*args: Any, **kwargs: Any) -> Any:
            def body() -> Any:
                self._runs.update([tool.name])
                return tool.function(*args, **kwargs)

            try:
                fault = queue.popleft()
            except IndexError:
                fault = None
            return fault(body, internal.is_async(tool)) if fault else body()

        wrapped = copy.copy(tool)
        wrapped.function = function
        return wrapped


def _hang_up() -> NoReturn:
    raise ConnectionResetError("injected: the connection broke")


async def _broken() -> NoReturn:
    _hang_up()


def _after(body: _Body, then: Callable[[], Awaitable[object]]) -> Awaitable[object]:
    """A sync body runs here, in its thread. The gate awaits the rest."""
    returned = body()

    async def rest() -> object:
        await _finished(returned)
        return await then()

    return rest()


async def _finished(value: Any) -> None:
    while inspect.isawaitable(value):
        value = await value


async def _later(seconds: float, body: _Body, is_async: bool) -> None:
    await asyncio.sleep(seconds)
    # Nobody is listening any more, for a result or for an error.
    with contextlib.suppress(Exception):
        await _finished(body() if is_async else await asyncio.to_thread(body))
