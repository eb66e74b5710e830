"""What the shop's tools share: the systems behind them, and who may touch which order."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field

from ..contract.principal import Context
from .payments import PaymentsClient
from .records import Records

OrderId = Annotated[str, Field(pattern=r"^[AB][0-9]{4,8}$", max_length=9, description="The order's id, such as A1024.")]
Money = Annotated[Decimal, Field(gt=0, le=10_000, decimal_places=2, description="An amount in yuan, such as 49.90.")]
Record = dict[str, Any]

# An order's id starts with its department's letter.
_LETTERS = {"retail": "A", "wholesale": "B"}


@dataclass(frozen=True)
class Services:
    """The gate's `deps`."""

    payments: PaymentsClient
    records: Records


def payments(ctx: Context) -> PaymentsClient:
    """The client of the payment service."""
    services: Services = ctx.deps
    return services.payments


def records(ctx: Context) -> Records:
    """The shop's back office."""
    services: Services = ctx.deps
    return services.records


def department_letter(ctx: Context) -> str | None:
    """The letter with which the orders of the caller's department begin, or None for an unknown department."""
    return _LETTERS.get(ctx.principal.attributes.get("department", "retail"))


def in_own_department(ctx: Context, order_id: str) -> bool:
    """Whether the order belongs to the caller's department."""
    return order_id[0] == department_letter(ctx)


def done(ctx: Context, kind: str, id_prefix: str, **facts: object) -> Record:
    """Do it in the back office, under this write's key."""
    return shown(records(ctx).add(kind, id_prefix, reference=ctx.idempotency_key, **facts))


def found(ctx: Context, kind: str) -> Record | None:
    """What the back office did under this write's key."""
    record = records(ctx).find(kind, reference=ctx.idempotency_key)
    return record and shown(record)


def shown(record: Record) -> Record:
    """A record without the fields that only the back office uses."""
    return {name: value for name, value in record.items() if name not in ("kind", "reference")}
