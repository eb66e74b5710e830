"""How long the sending of notices waits, and what it does after a fault. No I/O."""

from __future__ import annotations

from dataclasses import dataclass

from .receiver import Fault, Trouble

ALONE_AFTER = 2
"""A notice that has been refused so often is no longer merged with others, in case it is itself the cause."""


@dataclass(frozen=True)
class Timing:
    """Waits, in seconds. Tests replace them."""

    poll: float = 0.2
    request: float = 15.0
    """The longest that one request may take."""
    lease: float = 10.0
    """How soon another process takes over from one that died while sending, unless `Limits.lease` is shorter."""
    closing: float = 5.0
    """How long a gate that is closing goes on sending."""
    first_pause: float = 1.0
    """After one failed request. It doubles with each one more."""
    longest_pause: float = 30.0
    first_retry_within: float = 45.0
    """Whatever the receiver has asked for. If it then asks again, it is obeyed."""
    longest_wait: float = 3600.0
    """The most that a receiver can ask for."""
    aside: float = 15.0
    """How long a notice that keeps being refused first lets the others pass. It doubles with each refusal."""
    longest_aside: float = 600.0
    upkeep: float = 3600.0
    give_up: float = 3 * 86400.0
    """The age at which a notice that keeps failing is given up."""

    def pause(self, fault: Fault, failures: int) -> float:
        """How long a receiver is left alone after a fault, which has followed `failures` others."""
        backoff = min(self.first_pause * 2.0 ** min(failures, 20), self.longest_pause)
        asked = min(fault.wait or 0, self.longest_wait if failures else self.first_retry_within)
        return max(backoff, asked)

    def steps_aside(self, fault: Fault, refusals: int) -> float:
        """How long a notice lets later ones pass, when it has met this fault after `refusals` earlier refusals."""
        if fault.trouble is not Trouble.REFUSED or refusals < ALONE_AFTER:
            return 0.0
        return min(self.aside * 2.0 ** min(refusals - ALONE_AFTER, 20), self.longest_aside)
