"""This stands in for a payment service. Like many real ones, it pays every request that it gets."""

import json
import os
import signal
from pathlib import Path

BOOKS = Path("books.jsonl")


def refunds() -> list[dict]:
    lines = BOOKS.read_text().splitlines() if BOOKS.exists() else []
    return [json.loads(line) for line in lines]


def refund(order_id: str, amount: int, reference: str) -> dict:
    paid = {"order_id": order_id, "amount": amount, "reference": reference}
    with BOOKS.open("a") as books:
        books.write(json.dumps(paid) + "\n")
    if order_id == os.environ.get("DIE_AFTER_PAYING"):
        # The worst moment for a crash: the money has gone, and nobody has heard.
        os.kill(os.getpid(), signal.SIGKILL)
    return paid
