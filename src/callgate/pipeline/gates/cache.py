"""Was this read answered a moment ago, for a principal with the same rights?"""

from __future__ import annotations

import copy

from ...contract.result import Result
from ...contract.returns import Answer
from ...contract.values import canonical, dumps
from ..call import visibility
from ..call.call import Call

_KEPT = "Nothing new was done: this answer was read a moment ago."


def declared(call: Call) -> bool:
    return bool(call.tool.cache)


async def check(call: Call) -> Result | None:
    if (kept := call.engine.cache.get(call.tool, await call.compute(key, call))) is None:
        return None
    answer = await call.compute_from(kept.answer.data, copy.deepcopy, kept.answer)
    answer = await visibility.of_read(call, kept.value, answer)
    return call.result("succeeded", answer, replayed=True, message=" ".join(filter(None, (_KEPT, answer.message))))


async def keep(call: Call, era: int, rows: object, answer: Answer) -> None:
    """`era` is the cache's from before the tool was run, and `rows` what that returned."""
    cache = call.engine.cache
    entry = await call.compute_from(answer.data, cache.entry, rows if call.tool._hooks.visible else None, answer)
    cache.put(call.tool, await call.compute(key, call), era, entry)


def key(call: Call) -> str:
    user, tenant, permissions, roles, attributes = call.origin.to_json()[0]
    who = dumps([user, tenant, sorted(permissions), sorted(roles), attributes])
    return call.engine.vault.hash(
        "cache", call.tool.name, str(call.tool.version), who, canonical(call.arguments.steady)
    )
