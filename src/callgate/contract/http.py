"""What an HTTP client's error, or a response's status, proves about a request's effect."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from .errors import Inconclusive, RequestDeclined, Unavailable
from .http_clients import Answer, answer_in, answer_of, is_client_error, is_transient, sent_nothing

__all__ = ["http_errors", "is_transient", "judge_returned", "retry_after_in"]

_Message = Callable[[Any], object]
_TOO_MANY_REQUESTS = 429
# The request may have been running when it was given up: by the server (408), by nginx (444), by a load balancer
# (460) or by a gRPC gateway (499). 425 is also how some services say that an earlier send is still running.
_GIVEN_UP = {408, 425, 444, 460, 499}
# It may be about the very thing that this request, or an earlier send of it, has made.
_CONFLICT = 409
_LONGEST_MESSAGE = 1000
_PLAIN = {dict, list, str, type(None)}


@contextmanager
def http_errors(declined: Iterable[int] = (), message: Callable[[Any], object] | None = None) -> Iterator[None]:
    """Translate the errors of httpx, httpx2, requests and aiohttp, around the one request with the effect.

    Call `raise_for_status()` inside the block. Not connecting is `Unavailable`, and so is a 429, as `RATE_LIMITED`.
    Most other 4xx are `Declined`. Whatever proves nothing is unknown in a write, and tried again in a read: 408, 409,
    425, 499, a 5xx, an error after sending, and anything that follows a redirect or the client's own resend.

    `declined`: more statuses with which this service says that nothing happened, such as 409.
    `message`: gives the model the service's reason for declining, from the client's response. Without it, or if it
    fails, the model is told only the status, since a response's text may hold anything.

    Any error status of a PUT or DELETE through aiohttp is unknown, since aiohttp may have resent it unseen. With its
    own `raise_for_status=True` a resend shows, and the status is judged as usual.
    """
    statuses = {int(status) for status in ([declined] if isinstance(declined, int | str) else declined)}
    handled_outside = sys.exception()
    try:
        yield
    except Exception as error:
        if not is_client_error(error):
            raise
        is_first = not any(map(_may_have_had_effect, _errors_before(error, handled_outside)))
        if is_first and sent_nothing(error):
            raise Unavailable from error
        if answer := answer_in(error):
            raise _judge(answer, statuses, message, is_first=is_first) from error
        raise Inconclusive from error


def judge_returned(value: object) -> BaseException | None:
    """For a body that returned a client's response: what `http_errors()` would have raised for its status.

    It is None for a 2xx, and for any value that isn't a response of httpx, httpx2, requests or aiohttp.
    """
    answer = None if type(value) in _PLAIN else answer_of(value)
    if answer is None or 200 <= answer.status < 300:
        return None
    return _judge(answer)


def _judge(
    answer: Answer, declined: Collection[int] = (), message: _Message | None = None, *, is_first: bool = True
) -> Exception:
    status, retry_after = answer.status, retry_after_in(answer.headers)
    # An earlier request may have had the effect, whatever became of this one.
    speaks_for_all = is_first and answer.only_request
    is_refusal = status in declined or (400 <= status < 500 and status not in {*_GIVEN_UP, _TOO_MANY_REQUESTS})
    if is_refusal:
        refusal = RequestDeclined(f"HTTP_{status}", _reason(answer, message))
        if speaks_for_all and (status != _CONFLICT or status in declined):
            return refusal
        return Inconclusive(retry_after, status=status, declined=refusal)
    if status == _TOO_MANY_REQUESTS and speaks_for_all:
        limited = Unavailable(retry_after)
        limited.code = "RATE_LIMITED"
        return limited
    return Inconclusive(retry_after, status=status)


def _reason(answer: Answer, message: _Message | None) -> str:
    # An error page often isn't the JSON that `message` expects, and that mustn't turn a refusal into an unknown write.
    with suppress(Exception):
        reason = message(answer.response) if message else None
        if isinstance(reason, str | int | dict | list) and (text := str(reason).strip()):
            return text[:_LONGEST_MESSAGE]
    return f"The service refused the request (HTTP {answer.status})."


def _errors_before(error: BaseException, handled_outside: BaseException | None) -> Iterator[BaseException]:
    """The errors of earlier requests in the block, which the tool or a retrying transport caught and went on from."""
    wrapped, seen = error, {id(error)}
    while (earlier := wrapped.__context__) and earlier is not handled_outside and id(earlier) not in seen:
        seen.add(id(earlier))
        # What an error was raised `from` is the same failure, in the words of a lower layer.
        if earlier is not wrapped.__cause__ and is_client_error(earlier) and not isinstance(earlier, TimeoutError):
            yield earlier
        wrapped = earlier


def _may_have_had_effect(error: BaseException) -> bool:
    answer = answer_in(error)
    return not sent_nothing(error) and (answer is None or isinstance(_judge(answer), Inconclusive))


def retry_after_in(headers: Mapping[str, str]) -> float | None:
    """The seconds that a `Retry-After` header asks for, whether it gives a number or a date."""
    text = headers.get("Retry-After", "")
    try:
        date = parsedate_tz(text)
        seconds = mktime_tz(date) - time.time() if date else float(text)
    except (ValueError, OverflowError):
        return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
