"""The example shop as a gate, and the people who work there.

Its paid orders are the payment service's: A1024 and A1025 are retail's, and B2048 is wholesale's. A principal
works in the department that its attribute `department` names, or else in retail.
"""

from typing import Any

from ..contract.principal import Principal
from ..gate import Gate
from . import orders, payouts, support
from .orders import order_plan
from .payments import PaymentsClient
from .records import Records
from .services import Services

__all__ = ["ADMIN", "AGENT", "ROLES", "SUPERVISOR", "TOOLS", "build", "order_plan"]

TOOLS = [*support.TOOLS, *orders.TOOLS, *payouts.TOOLS]

_READING = {"order:read", "ticket:read"}
_SELLING = {"order:create", "stock:reserve", "card:charge", "customer:notify"}
ROLES = {
    "viewer": _READING,
    "support": _READING | _SELLING | {"refund:create", "ticket:create"},
    "supervisor": _READING | {"refund:approve", "callgate:resolve", "callgate:switch"},
    "admin": {"callgate:admin"},
}

AGENT = Principal("alice", roles={"support"})
SUPERVISOR = Principal("bob", roles={"supervisor"})
ADMIN = Principal("carol", roles={"admin"})


def build(payments_url: str, store: str, *, records: Records | None = None, **gate_options: Any) -> Gate:
    """The shop's gate, not yet open. `records` is its back office, which is otherwise new and in memory."""
    services = Services(PaymentsClient(payments_url, timeout=5), records or Records())
    gate_options.setdefault("roles", ROLES)
    return Gate(TOOLS, store, deps=services, **gate_options)
