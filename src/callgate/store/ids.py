"""Ids that sort by time, so that indexes grow at one end and lists need no other order."""

from __future__ import annotations

import random
import time


class Ids:
    def __init__(self) -> None:
        self.at = 0
        """The time in the latest id, in microseconds."""
        # An id is no credential, and os.urandom costs a system call.
        self._bits = random.Random().getrandbits

    def new(self, prefix: str) -> str:
        # Never backwards within a gate, even if the clock is.
        self.at = now = max(time.time_ns() // 1000, self.at + 1)
        return f"{prefix}_{(now << 48 | self._bits(48)).to_bytes(13).hex()}"

    def trace(self) -> str:
        return self._bits(128).to_bytes(16).hex()


def first_id(prefix: str, at: float) -> str:
    """What every id made at or after that time sorts from."""
    return f"{prefix}_{round(min(max(at * 1e6, 0), 2**55)):014x}"


def microseconds(made: str) -> int:
    return int(made[-26:-12], 16)
