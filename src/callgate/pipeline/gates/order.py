"""Have the writes before it in the model's reply succeeded? The model wrote this call expecting that they would."""

from __future__ import annotations

from ...contract.refusals import Refusal
from ..call.call import Call


def blocked(call: Call) -> bool:
    return call.proposal.blocked is not None


async def check(call: Call) -> None:
    if why := call.proposal.blocked:
        raise Refusal(why)
