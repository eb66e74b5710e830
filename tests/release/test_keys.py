"""Stored keys depend on these bytes. If a vector fails, the code is wrong: users' writes would run a second time."""

import datetime
import enum
import hashlib
import uuid
from decimal import Decimal

import pytest
from pydantic import BaseModel

from callgate import Limits, Principal, Tool, tool
from callgate.contract.values import canonical
from callgate.pipeline.call import keys
from callgate.pipeline.call.proposal import Proposal
from callgate.store.store import Store
from callgate.store.tables.requests import Origin
from callgate.store.vault import Vault

DATA_KEY = bytes(range(32))


class Size(enum.Enum):
    LARGE = "L"


class Line(BaseModel):
    sku: str
    qty: int = 1


@pytest.mark.parametrize(
    ("spellings", "text"),
    [
        ([50, 50.0, Decimal("50.00"), Decimal("5E+1")], "5e1"),
        ([0, -0.0, Decimal("0.000")], "0"),
        ([-0.1, Decimal("-0.10")], "-1e-1"),
        ([1234567890123456789], "1234567890123456789e0"),
        ([Decimal("0.1234567890123456789012345678901")], "1234567890123456789012345678901e-31"),
        (['退款 "😀"\n\x00'], '"退款 \\"😀\\"\\n\\u0000"'),
        ([[True, None], (True, None)], "[true,null]"),
        ([{"b": 1, "a": 2}, {"a": 2.0, "b": 1}], '{"a":2e0,"b":1e0}'),
        ([{"y", "x"}], '["x","y"]'),
        ([Size.LARGE, "L"], '"L"'),
        ([Line(sku="k"), {"qty": 1, "sku": "k"}], '{"qty":1e0,"sku":"k"}'),
        ([datetime.date(2026, 3, 1)], '"2026-03-01"'),
        ([datetime.datetime.fromisoformat("2026-03-01T08:00+08:00")], '"2026-03-01T00:00:00Z"'),
        ([datetime.time(8, 30)], '"08:30:00"'),
        ([datetime.timedelta(hours=36)], '"P1DT12H"'),
        ([uuid.UUID(int=255)], '"00000000-0000-0000-0000-0000000000ff"'),
    ],
)
def test_a_value_has_one_spelling(spellings, text):
    assert {canonical(value) for value in spellings} == {text}


@tool(effect="write", permission=None, intent=("order_id", "amount"), resource="order:{order_id}")
def refund(order_id: str, amount: Decimal, reason: str = ""):
    """Refund an order."""


SCHEMA = {"properties": {"text": {"type": "string"}, "pinned": {"type": "boolean", "default": False}}}
note = Tool.from_schema("note", "", SCHEMA, lambda ctx, arguments: None, effect="write", permission=None, intent="all")


def keys_of(tool, arguments, task="会话-1", key=None, undoes=None):
    vault, checked = Vault(DATA_KEY), tool._schema.check(arguments, Limits(), [])
    proposal = Proposal(Origin(Principal("alice", "acme"), task), tool.name, arguments, key=key, undoes=undoes)
    store = Store(None, vault, 0)
    store.has_old_writes = True
    found = keys.of(store, tool, proposal, checked)
    return {
        "key": found.key,
        "resource": found.spelt_resource,
        "approval": keys.fingerprint(vault, tool, found, checked),
    }


FIFTY = {"order_id": "A1024", "amount": "50.00", "reason": "迟到"}


def test_the_key_is_made_as_the_manual_says():
    def hashed(*parts):
        text = "\x00".join(parts).encode()
        return hashlib.blake2b(text, key=DATA_KEY, person=b"callgate hash", digest_size=16).hexdigest()

    terms = hashed("terms", "refund", '{"amount":5e1,"order_id":"A1024"}')
    assert keys_of(refund, FIFTY)["key"] == hashed("intent", "acme", "alice", "会话-1", "refund", terms)


def test_the_vectors_hold():
    assert keys_of(refund, FIFTY) == {
        "key": "acff265875d19982884edf1c007a7e4a",
        "resource": "37c7510a59609de1296ce64049bc9185",
        "approval": "47fca490dd0363b41ae92f62dede4547",
    }
    assert keys_of(note, {"text": "你好"}, task="") == {
        "key": "9af020fb7fa16cc09252bf3f63e8b904",
        "resource": "cbee6fdcac362bd5c32639cfaaac5009",
        "approval": "2112279c47751a4b41f7ab73cebdf488",
    }
    assert keys_of(refund, FIFTY, key="job-7")["key"] == "1e0e8c93155e677e697cc5b6442a7e79"
    assert keys_of(refund, FIFTY, undoes="ex_1")["key"] == "fe1d01ffef284d9936c3acc6f8b7118d"
