"""Ids that sort by time, so that indexes grow at one end and lists need no other order."""

from __future__ import annotations

import random
import time


class Ids:
    """The source of one open store's ids."""

    def __init__(self) -> None:
        self.at = 0
        """The time in the latest id, in microseconds."""
        # An id is no credential, and os.urandom costs a system call.
        self._bits = random.Random().getrandbits

    def new(self, prefix: str) -> str:
        """An id such as `ev_…`: the prefix, 14 hex digits of the time, and 12 random ones."""
        # Never backwards within a gate, even if the clock is.
        self.at = now = max(time.time_ns() // 1000, self.at + 1)
        return f"{prefix}_{(now << 48 | self._bits(48)).to_bytes(13).hex()}"

    def trace(self) -> str:
        """A random trace id, in the form that OpenTelemetry uses."""
        return self._bits(128).to_bytes(16).hex()


def first_id(prefix: str, at: float) -> str:
    """What every id made at or after that time sorts from."""
    return f"{prefix}_{round(min(max(at * 1e6, 0), 2**55)):014x}"


def microseconds(made: str) -> int:
    """The time at which an id was made."""
    return int(made[-26:-12], 16)
