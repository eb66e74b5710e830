"""Stand-ins for the people whom a request waits for."""

from __future__ import annotations

import contextlib

from .. import ApprovalRequest
from ..contract.errors import ApprovalError
from ..contract.options import REQUESTER
from ..contract.principal import Principal
from ..gate import Gate


async def approve_in_full(gate: Gate, request: ApprovalRequest, requester: Principal) -> None:
    """Say yes in each of the request's places, as a different person each time."""
    # The requester first: were theirs the last yes, the call would wait for a commit.
    for number, place in enumerate(sorted(request.needed, key=lambda place: place != REQUESTER), 1):
        other = Principal(f"{requester.user}'s approver {number}", requester.tenant, [place])
        # Of several identical calls, another may have been first.
        with contextlib.suppress(ApprovalError):
            await gate.approve(request.id, by=requester if place == REQUESTER else other)
