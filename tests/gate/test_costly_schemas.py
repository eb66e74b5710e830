"""Checking arguments takes work in proportion to them, whatever the schema.

Without that these tests would exhaust memory, so they run in one child process under a cap.
"""

import json
import subprocess
import sys
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field, field_validator

from callgate import Limits, tool
from callgate.contract.arguments.schema import Schema
from callgate.contract.refusals import Refusal

LEVELS = 30


class Eq(BaseModel):
    op: Literal["eq"]
    value: int

    @field_validator("value")
    @classmethod
    def lucky(cls, value):
        if value == 13:
            raise ValueError("unlucky")
        return value


class And(BaseModel):
    of: list["And | Or | Eq"]
    op: Literal["and"] = "and"


class Or(BaseModel):
    of: list["And | Or | Eq"]
    op: Literal["or"]


class Left(BaseModel):
    of: list["Left | Right"]


class Right(BaseModel):
    of: list["Left | Right"]


@tool(effect="read", permission=None)
def search(where: Annotated[And | Or | Eq, Field(discriminator="op")]):
    """Search."""


@tool(effect="read", permission=None)
def climb(where: Left | Right):
    """Climb."""


def nested(leaf, levels=LEVELS, **fields):
    for _ in range(levels):
        leaf = {"of": [leaf], **fields}
    return {"where": leaf}


def doubling(combine):
    half = {"type": "object", "properties": {"of": {"items": {"$ref": "#/$defs/node"}}, "value": {"type": "integer"}}}
    node = combine(half, json.loads(json.dumps(half)))
    return Schema({"properties": {"where": {"$ref": "#/$defs/node"}}, "$defs": {"node": node}})


def outcome(schema, given):
    repairs = []
    try:
        schema.check(given, Limits(), repairs)
    except Refusal as refused:
        return [refused.error.code, *(f"{found.path} {found.problem}" for found in refused.error.fields[:1])]
    return ["fits", *repairs[:1]]


def outcomes():
    wrong = nested({"value": "x"})
    return {
        "fits": outcome(search._schema, nested({"op": "eq", "value": 1}, op="or")),
        "wrong": outcome(search._schema, nested({"op": "eq", "value": "x"}, op="or")),
        "repaired": outcome(search._schema, nested({"op": "eq", "value": "1"}, op="or")),
        "validator": outcome(search._schema, nested({"op": "eq", "value": 13}, op="or")),
        "untagged": outcome(climb._schema, nested({"of": []})),
        "untagged but shallow": outcome(climb._schema, nested({"of": []}, 5)),
        "anyOf": outcome(doubling(lambda *halves: {"anyOf": list(halves)}), wrong),
        "allOf": outcome(doubling(lambda *halves: {"allOf": list(halves)}), wrong),
        "if": outcome(doubling(lambda one, other: {**one, "if": {"type": "object"}, "then": other}), wrong),
        "not": outcome(doubling(lambda one, other: {"not": {"not": {"anyOf": [one, other]}}}), wrong),
    }


@pytest.fixture(scope="module")
def found():
    program = f"""
import json, resource
from {__name__} import outcomes
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_DATA, (1_000_000_000, -1))
print(json.dumps(outcomes()))
"""
    return json.loads(subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, timeout=60).stdout)


LEAF = "where" + ".of.0" * LEVELS + ".value"


@pytest.mark.parametrize("case", ["wrong", "anyOf", "allOf", "if"])
def test_a_wrong_leaf_deep_in_a_recursive_schema_is_named(found, case):
    assert found[case] == ["INVALID_ARGUMENTS", f"{LEAF} must be of type integer"]


def test_a_deep_value_is_taken_repaired_or_refused_by_its_validator(found):
    assert found["fits"] == found["untagged but shallow"] == ["fits"]
    assert found["repaired"] == ["fits", f"decoded the string at {LEAF}"]
    assert found["validator"][0] == "INVALID_ARGUMENTS" and "unlucky" in found["validator"][1]


def test_what_cannot_be_checked_or_explained_cheaply_is_still_refused(found):
    assert found["untagged"] == ["TOO_LARGE"]
    assert found["not"][0] == "INVALID_ARGUMENTS" and found["not"][1].startswith("where ")


def test_a_value_that_misses_a_huge_enum_is_repaired_or_told_the_choices():
    schema = Schema({"properties": {"code": {"enum": list(map(str, range(5000)))}}})
    assert outcome(schema, {"code": 7})[0] == "fits"
    assert outcome(schema, {"code": "x"})[1].startswith("code must be one of")


def test_a_long_list_is_repaired_and_explained_like_a_short_one():
    row = {"properties": {"n": {"type": "integer"}}, "required": ["n"], "additionalProperties": False}
    schema = Schema({"properties": {"rows": {"items": row}, "note": {"type": "string"}}, "additionalProperties": False})
    arguments = schema.check({"rows": [{"n": "1"} for _ in range(1500)], "note": None}, Limits(), [])
    assert arguments.given == {"rows": [{"n": 1}] * 1500}
    assert outcome(schema, {"rows": [{"n": 1}] * 1500 + [{}]}) == ["INVALID_ARGUMENTS", "rows.1500.n is required"]
    assert outcome(schema, {"rows": [{"n": 1}] * 1500, "x": 1})[1] == "x is not a field of this tool"
