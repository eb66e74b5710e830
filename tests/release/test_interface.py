from typing import Literal

import pytest
from pydantic import BaseModel, create_model

from tests.release import interface


def test_programs_written_against_a_release_keep_working():
    saved, current = interface.saved(), interface.current()
    assert list(interface.breaks(saved, current)) == []
    assert saved == current, "The interface has grown: run `python -m tests.release.interface`, and commit the file."


def pay(order, amount=1, *, note): ...
def renamed(order, total=1, *, note): ...
def reordered(amount, order=1, *, note): ...
def other_default(order, amount=2, *, note): ...
def demanding(order, amount=1, *, note, reason): ...
def keyword_only(order, *, amount=1, note): ...
async def awaited(order, amount=1, *, note): ...
def grown(order, amount=1, currency="CNY", *, note=""): ...


@pytest.mark.parametrize("changed", [renamed, reordered, other_default, demanding, keyword_only, awaited, grown])
def test_a_breaking_change_is_told_from_a_safe_one(changed):
    before, after = (dict(interface._members("pay", function)) for function in (pay, changed))
    assert bool(list(interface.breaks(before, after))) == (changed is not grown)


class Late(ValueError):
    def __init__(self, cause: Literal["lost", "slow"]):
        self.cause = cause

    @property
    def final(self): ...


class LostItsAttribute(ValueError):
    def __init__(self, cause: Literal["lost", "slow"]): ...

    final = Late.final


class LostItsBase(Exception):
    __init__, final = Late.__init__, Late.final


class LostAChoice(Late):
    def __init__(self, cause: Literal["lost"]):
        self.cause = cause


class NeedsCalling(Late):
    def final(self): ...


class Grown(Late):
    def explain(self, language): ...


@pytest.mark.parametrize("changed", [LostItsAttribute, LostItsBase, LostAChoice, NeedsCalling, Grown])
def test_a_breaking_change_to_a_class_is_told_from_a_safe_one(changed):
    before, after = (dict(interface._members("Late", kind)) for kind in (Late, changed))
    assert bool(list(interface.breaks(before, after))) == (changed is not Grown)


class Gift(BaseModel):
    message: str


@pytest.mark.parametrize(
    ("fields", "safe"),
    [
        ({"count": (int, ...)}, False),
        ({"count": (int, 2)}, False),
        ({"count": (str, 1)}, False),
        ({"count": (int, 1), "gift": (Gift, ...)}, False),
        ({"count": (int | str, 1)}, True),
        ({"count": (int, 1), "gift": (Gift | None, None)}, True),
    ],
)
def test_a_breaking_change_to_a_body_is_told_from_a_safe_one(fields, safe):
    def facts(**fields):
        schema = create_model("Item", **fields).model_json_schema()
        return dict(interface._takes("POST /", "items", {"items": schema}, True, schema.get("$defs", {})))

    assert (list(interface.breaks(facts(count=(int, 1)), facts(**fields))) == []) == safe
