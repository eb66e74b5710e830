"""The same gate without `await`, for programs that have threads rather than an event loop."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import threading
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypedDict, TypeVar, Unpack

from .contract.options import Limits
from .contract.principal import Principal
from .contract.tool import AnyTool
from .gate import Gate
from .notify.receiver import Receiver
from .store.audit.events import AuditEvent
from .store.location import DEFAULT_STORE
from .task import Task

if TYPE_CHECKING:
    from anyio.from_thread import BlockingPortal

P = ParamSpec("P")
R = TypeVar("R")


class GateOptions(TypedDict, total=False):
    """The keyword options of `Gate`, which describes each."""

    secret: str | None
    roles: Mapping[str, Collection[str]] | None
    limits: Limits | None
    deps: Any
    identity: Callable[[Principal], Principal | Awaitable[Principal | None] | None] | None
    credentials: Callable[[Principal, str | None], Any] | None
    runner: str | None
    plan_tool: bool
    undo_tool: bool
    on_event: Callable[[AuditEvent], object] | None
    embeddings: str | bool
    notify: Iterable[Receiver] | None
    console_url: str | None


def _blocking(method: Callable[Concatenate[Any, P], Awaitable[R]]) -> Callable[Concatenate[Any, P], R]:
    @functools.wraps(method)
    def wait(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> R:
        self._front._inner._refuse_if_inherited()
        portal: BlockingPortal | None = self._front._portal
        if portal is None:
            raise RuntimeError("The gate isn't open: use it inside `with gate:`.")
        return portal.call(functools.partial(method, self._inner, *args, **kwargs))

    return wait


def _opening(task: Callable[Concatenate[Any, P], Task]) -> Callable[Concatenate[Any, P], BlockingTask]:
    @functools.wraps(task)
    def open_task(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> BlockingTask:
        return BlockingTask(self, task(self._inner, *args, **kwargs))

    return open_task


def _start_portal() -> tuple[BlockingPortal, threading.Thread]:
    """An event loop on a new thread, and the way in to it.

    anyio's `start_blocking_portal` waits for its thread when it is garbage-collected. In a forked child, which has
    no such thread, it would wait for ever.
    """
    from anyio.from_thread import BlockingPortal

    started: Future[BlockingPortal] = Future()

    async def serve() -> None:
        async with BlockingPortal() as portal:
            started.set_result(portal)
            await portal.sleep_until_stopped()

    def run() -> None:
        try:
            asyncio.run(serve())
        except BaseException as fault:
            if not started.done():
                started.set_exception(fault)

    thread = threading.Thread(target=run, name="callgate-blocking", daemon=True)
    thread.start()
    return started.result(), thread


class BlockingTask:
    """A `Task` whose methods need no `await`. `BlockingGate.task` makes one."""

    def __init__(self, front: BlockingGate, inner: Task) -> None:
        self._front, self._inner = front, inner

    @property
    def id(self) -> str | None:
        """The task's id, or None for its principal's standing task."""
        return self._inner.id

    @property
    def principal(self) -> Principal:
        """Whom its calls are made for."""
        return self._inner.principal

    tools = _blocking(Task.tools)
    heard = _blocking(Task.heard)
    handle = _blocking(Task.handle)
    call = _blocking(Task.call)
    prepare = _blocking(Task.prepare)
    commit = _blocking(Task.commit)
    withdraw = _blocking(Task.withdraw)
    wait = _blocking(Task.wait)
    result = _blocking(Task.result)
    receipts = _blocking(Task.receipts)
    allow_repeat = _blocking(Task.allow_repeat)
    compensate = _blocking(Task.compensate)
    run = _blocking(Task.run)


class BlockingGate:
    """A `Gate` whose methods need no `await`, with the same options. Use it inside `with gate:`.

    It runs on a thread of its own, and any number of threads may share it. A forked process opens its own.
    """

    def __init__(self, tools: Iterable[AnyTool], store: str = DEFAULT_STORE, **options: Unpack[GateOptions]) -> None:
        self._inner, self._front = Gate(tools, store, **options), self
        self._portal: BlockingPortal | None = None

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as opening:
            portal, thread = _start_portal()
            opening.callback(thread.join)
            opening.callback(lambda: portal.call(portal.stop))
            portal.call(self._inner.__aenter__)
            opening.callback(portal.call, self._inner.__aexit__)
            self._portal, self._closing = portal, opening.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        """Waits for the writes that are running."""
        if self._inner._is_inherited:
            return
        try:
            self._closing.close()
        finally:
            self._portal = None

    task = _opening(Gate.task)
    approve = _blocking(Gate.approve)
    reject = _blocking(Gate.reject)
    resolve = _blocking(Gate.resolve)
    retry_plan = _blocking(Gate.retry_plan)
    abort_plan = _blocking(Gate.abort_plan)
    recover = _blocking(Gate.recover)
    disable = _blocking(Gate.disable)
    enable = _blocking(Gate.enable)
    switches = _blocking(Gate.switches)
    rollout = _blocking(Gate.rollout)
    purge = _blocking(Gate.purge)
    change_secret = _blocking(Gate.change_secret)
    executions = _blocking(Gate.executions)
    approvals = _blocking(Gate.approvals)
    plans = _blocking(Gate.plans)
    audit = _blocking(Gate.audit)
    events = _blocking(Gate.events)
    receivers = _blocking(Gate.receivers)
    verify_audit = _blocking(Gate.verify_audit)
