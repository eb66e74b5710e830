"""Telling that the event loop never does much in one go.

Work is counted in calls of Python functions and not in time, so that a slow machine gives the same count.
"""

import asyncio
import contextlib
import sys
import threading
from unittest import mock

from callgate.contract import pacing


@contextlib.contextmanager
def no_step_longer_than(most_calls):
    """Holds for the steps that the main thread's event loop begins inside it."""
    calls, longest, run = 0, 0, asyncio.Handle._run

    def count(frame, event, argument):
        nonlocal calls
        calls += event == "call"

    def counted(handle):
        nonlocal calls, longest
        if threading.current_thread() is not threading.main_thread():
            return run(handle)
        calls = 0
        sys.setprofile(count)
        try:
            return run(handle)
        finally:
            sys.setprofile(None)
            longest = max(longest, calls)

    with mock.patch.multiple(pacing, REST=0, _LONGEST_RUN=0), mock.patch.object(asyncio.Handle, "_run", counted):
        yield
    assert 0 < longest < most_calls
