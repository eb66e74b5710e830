"""Conditions of the shipped protocol, broken one at a time, to show that the checker can fail."""

import contextlib
import inspect
import textwrap
from typing import NamedTuple

from callgate.protocol import claim, outcome, reconcile, replay
from callgate.protocol.change import Change
from callgate.protocol.execution import Moment

from . import histories
from .scenarios import (
    BARE,
    KEYED,
    LOOKUP,
    NEVER,
    NO_RESOURCE,
    SET,
    SET_LOOKUP,
    Scenario,
    a_b_a,
    a_then_b,
    another_task,
    compensation_twice,
    identical,
)
from .search import search

HISTORIES = range(20_000)


class Mutation(NamedTuple):
    """In the source of `function`, `old` becomes `new`. Without a `scenario`, it is for the histories to catch."""

    name: str
    function: object
    old: str
    new: str
    scenario: Scenario | None = None

    @contextlib.contextmanager
    def applied(self):
        """Swaps the function's code, which reaches everyone who has imported it."""
        function = getattr(self.function, "fget", self.function)
        source = textwrap.dedent(inspect.getsource(function)).removeprefix("@property\n")
        if source.count(self.old) != 1:
            raise LookupError(f"{function.__qualname__} doesn't have {self.old!r} exactly once.")
        namespace, original = dict(function.__globals__), function.__code__
        exec(f"from __future__ import annotations\n{source.replace(self.old, self.new)}", namespace)
        function.__code__ = namespace[function.__name__].__code__
        try:
            yield
        finally:
            function.__code__ = original

    def catch(self):
        """The trace that shows a promise broken, or None if the checker hasn't noticed."""
        with self.applied():
            if self.scenario is None:
                return histories.play(HISTORIES)[1]
            found = search(self.scenario)
        return found.broken and f"  {self.scenario}\n{found}"


_ONE_LOOKUP = identical(LOOKUP, 1, 1)

# fmt: off
MUTATIONS = (
    Mutation("a miss counts before the attempt has settled", reconcile._for_unknown,
             "Finding.NOT_THERE and settled:", "Finding.NOT_THERE:", _ONE_LOOKUP),
    Mutation("a lookup that can't tell counts as a miss", reconcile._for_unknown,
             "finding is Finding.NOT_THERE and settled:", "settled:", _ONE_LOOKUP),
    Mutation('a miss counts in spite of settle="never"', reconcile._for_unknown,
             "tool.miss_proves and at.has_settled", "at.has_settled", identical(NEVER, 1, 1)),
    Mutation("an abandoned body is taken to have stopped", reconcile._for_unknown,
             "write.attention == Attention.ABANDONED", "False", identical(LOOKUP, 1, 2)),
    Mutation("a state's resource is freed before it has settled", reconcile._for_unknown,
             "if tool.sets_state and settled:", "if tool.sets_state:", a_then_b(SET, 1)),
    Mutation("an expired lease is never noticed", Moment.lease_has_run_out,
             "write.lease_until < self.now", "False", _ONE_LOOKUP),
    Mutation("any tool's write is sent again", reconcile.may_resend,
             "tool.sets_state and caller_waits", "caller_waits", identical(BARE, 1, 1)),
    Mutation("a resend needs only to leave within the ttl", reconcile.may_resend,
             " - margin", "", identical(KEYED, 1, 1)),
    Mutation("a write that was given up is resent", reconcile.may_resend,
             "write.attention == Attention.REOPENED", "False", identical(SET, 1, 1)),
    Mutation("a refusal settles an earlier attempt too", outcome.weigh,
             "claimed.in_doubt and", "False and", identical(KEYED, 1, 1)),
    Mutation("a person's no is taken before it has settled", outcome.of_verdict,
             "not happened and not at.has_settled(write)", "False", identical(BARE, 1, 1)),
    Mutation("an open write holds up no other", replay.still_holds,
             "        return True", "        return False", a_then_b(SET, 1)),
    Mutation("the fence ignores the revision", Change.fence,
             ', "revision": seen.revision', "", identical(KEYED, 1, 1)),
    Mutation("the fence ignores a renewed lease", Change.fence,
             "if self.same_end:", "if False:", _ONE_LOOKUP),
    Mutation("a jump of the clock settles a request", Moment.has_settled,
             " and self.steady_for >= needed", "", identical(LOOKUP, 1, 2)),
    Mutation("a resend forgets the request before it", claim.resend,
             "if tool.sets_state else", "if False else", a_then_b(SET, 1)),
    Mutation("a jump of the clock ends a lost request", replay.could_overwrite_for,
             "since_jump, 0.0", "0.0", a_then_b(SET, 2)),
    Mutation("finding one attempt forgets the other", outcome.move,
             "write.may_set_state_again and", "False and", a_then_b(SET_LOOKUP, 2)),
    Mutation("A, B, A is replayed", replay._by_intent,
             "since.changed or undoes_later or", "undoes_later or", a_b_a(LOOKUP, 0)),
    Mutation("another task's unheard write is ignored", replay.matches,
             "unheard and unheard.id not in here", "False", another_task(NO_RESOURCE, 1)),
    Mutation("an allowed repeat is never used up", replay.repeat_is_free,
             "if used_by is None:", "if True:"),
    Mutation("an inexact compensation frees the call", replay._by_intent,
             "undoes_later and since.undoes_later_write", "undoes_later"),
    Mutation("a new key is answered by intent", replay._by_intent,
             "if call.has_key:", "if False:"),
    Mutation("a state that was set before isn't set again", replay._by_intent,
             "tool.sets_state and not is_awaited", "False"),
    Mutation("the standing task is one conversation", replay._by_intent,
             "Verdict.REPLAY if call.task or", "Verdict.REPLAY if True or"),
    Mutation("a call id alone names a call whose thing has changed", replay._by_name,
             "by is By.DELIVERY and since.changed", "False and since.changed"),
    Mutation("an undone write is run again under its name", replay._by_name,
             "else Verdict.UNDONE", "else Verdict.PASS"),
    Mutation("an allowed repeat undoes a write twice", replay._by_name,
             " and not call.compensates", "", compensation_twice(0)),
    Mutation("a write that is being undone is replayed", replay._by_name,
             "if since.being_undone:", "if False:"),
)
# fmt: on
