"""What the way in which an attempt ended says of the downstream's health."""

from __future__ import annotations

from ...contract.errors import Declined, Inconclusive, Unavailable
from ...contract.http_clients import answer_in, is_transient
from .threads import Ending

_OVERLOADED = (408, 429)
_LONGEST_CHAIN = 10


def is_healthy(ending: Ending | None) -> bool | None:
    """True if the downstream answered, even with a refusal. False if it failed, or didn't answer in time.

    None for any other exception. That is a bug in the tool or a value that it didn't expect, and if it opened the
    breaker, one caller with a bad id could switch a system off for all the others.
    """
    if ending is None:
        return False
    raised = ending[1]
    if raised is None or isinstance(raised, Declined):
        return True
    if isinstance(raised, Unavailable | Inconclusive):
        return isinstance(raised, Inconclusive) and raised.declined is not None
    # An SDK's own error has its client's as its cause.
    for _ in range(_LONGEST_CHAIN):
        if answer := answer_in(raised):
            return answer.status < 500 and answer.status not in _OVERLOADED
        if is_transient(raised):
            return False
        if (raised := raised.__cause__) is None:
            break
    return None
