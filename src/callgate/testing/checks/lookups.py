"""Whether a lookup says "not there" when the truth is that it can't tell.

It is asked about a write that it has just found, so "not there" is wrong whatever it did or didn't try to reach.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

from ... import internal
from .outage import Kind, outage
from .report import Failed
from .trial import Trial

Question = Callable[[], Any]
"""The lookup, with the arguments that the gate gave it."""

_OUTAGES: dict[Kind, str] = {"unreachable": "its downstream can't be reached", "503": "its downstream answers 503"}


@contextlib.contextmanager
def questions_to_lookup(trial: Trial) -> Iterator[list[Question]]:
    """Gather what the gate asks the tool's lookup during the block, so that it can be asked the very same again."""
    questions: list[Question] = []
    if (hook := internal.hooks_of(trial.tool).lookup) is None:
        yield questions
        return
    lookup = hook.function

    def noted(**given: Any) -> Any:
        questions.append(functools.partial(lookup, **given))
        return lookup(**given)

    with mock.patch.object(hook, "function", noted):
        yield questions


async def require_truth_in_outage(trial: Trial, questions: list[Question]) -> bool:
    """Ask the last question again in each kind of outage. Returns whether the lookup met one, and so was tested."""
    hook = internal.hooks_of(trial.tool).lookup
    if hook is None or not questions:
        return False
    ask = functools.partial(internal.run_hook, trial.gate, is_async=hook.is_async)
    found, _ = await ask(questions[-1])
    if found is None:
        return False
    met = False
    for kind, when in _OUTAGES.items():
        async with outage(kind) as down:
            found, error = await ask(functools.partial(down.call, questions[-1]))
        if down.met and found is None and error is None:
            raise Failed(
                f'Its lookup answers "not there" when {when}, so in an outage the write would be sent twice. '
                "Let the error through: return None only when the downstream has said that it has no such thing."
            )
        met |= down.met
    return met
