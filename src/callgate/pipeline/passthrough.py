"""The calls of a reply that are to the application's own tools, and so are handed on unanswered."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from .. import wire
from ..contract.arguments.parser import parse
from ..contract.options import Limits
from ..contract.principal import names
from ..contract.refusals import Refusal, error
from ..contract.result import Error, Unhandled
from ..contract.values import dumps, plain
from ..store.tables.requests import Origin
from .gates.arguments import CUT_OFF
from .runtime.engine import Engine


def pick(
    engine: Engine, origin: Origin, reply: wire.Reply, passthrough: Collection[str]
) -> dict[int, Unhandled | Error]:
    """Those calls by their place in the reply, each as it is handed on, or else why it can't be."""
    own = names(passthrough)
    for name in own:
        if not isinstance(name, str):
            raise TypeError(f"passthrough= takes the names of tools, not a {type(name).__name__}.")
        if engine.catalogue.find(name, origin, engine.controls, hidden=True):
            raise ValueError(f"{name!r} is a tool of this gate, so it can't be in passthrough=. Rename one of the two.")
    picked: dict[int, Unhandled | Error] = {}
    calls = reply.calls[: engine.limits.calls_per_reply] if own else ()
    for index, (call, id) in enumerate(zip(calls, reply.answer_ids, strict=False)):
        meant = next(filter(own.__contains__, wire.spellings(call.name)), None)
        if meant is not None and not engine.catalogue.find(call.name, origin, engine.controls):
            try:
                picked[index] = Unhandled(id, meant, _whole_arguments(call, engine.limits), index)
            except Refusal as refused:
                picked[index] = refused.error
    return picked


def _whole_arguments(call: wire.Proposed, limits: Limits) -> dict[str, Any] | str:
    if call.cut_off:
        raise Refusal(CUT_OFF)
    if not (call.takes_text and isinstance(call.arguments, str)):
        return parse(call.arguments, limits, [])
    if len(call.arguments.encode(errors="surrogatepass")) > limits.argument_bytes:
        raise Refusal(error("TOO_LARGE", f"The input is longer than {limits.argument_bytes} bytes."))
    return call.arguments


def completed(reply: wire.Reply, ours: Sequence[wire.Answer | None], theirs: Sequence[object]) -> list[Any]:
    """The reply's messages, with the application's answers in the places that the gate left empty."""
    texts = (answer if isinstance(answer, str) else dumps(plain(answer)) for answer in theirs)
    return reply.messages([answer or wire.Answer(next(texts), False) for answer in ours])
