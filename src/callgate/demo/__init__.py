"""An example shop. `callgate.demo:gate` is an APP to try every command on."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..gate import Gate


def gate() -> Gate:
    """The shop, with its ledger and its own records in the current folder, in files named callgate-demo*."""
    from .payments import Payments
    from .records import Records
    from .shop import build

    records = Records("callgate-demo-shop.db")
    # It serves until the process ends.
    payments = Payments(records=records).__enter__()
    return build(payments.url, "sqlite:///callgate-demo.db", records=records)
