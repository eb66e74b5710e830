"""`callgate tools`, its snapshots, and `callgate diff`."""

import asyncio
import json
import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema_rs import Draft202012Validator
from pydantic import BaseModel, Field

from callgate import Approval, Keyed, Plan, Principal, Step, Tool, ToolCall, tool
from callgate.demo import shop
from callgate.registry.diff import compare
from callgate.registry.schema_diff import differences
from callgate.registry.snapshot import read, taken
from callgate.registry.usage import Usage
from tests.support.data import rows

FIELDS = {
    "order_id": {"type": "string"},
    "amount": {"type": "number", "minimum": 1, "maximum": 500},
    "currency": {"enum": ["CNY", "USD"], "default": "CNY"},
    "speed": {"enum": ["slow", "fast"], "default": "slow"},
    "note": {"type": "string", "maxLength": 200},
}
INTENT = ("order_id", "amount", "currency")


def refund(name="create_refund", required=("order_id", "amount"), text="退款。", fields=(), **options):
    properties = {name: schema for name, schema in (FIELDS | dict(fields)).items() if schema}
    schema = {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}
    options = {"effect": "write", "permission": "refund", "intent": INTENT} | options
    return Tool.from_schema(name, text, schema, lambda ctx, arguments: {"id": "R1"}, **options)


def changes(old, new):
    return compare(taken(old), taken(new), Usage())


def use(app):
    async def calls():
        async with app.gate() as gate:
            who, arguments = Principal("alice", permissions={"refund"}), {"order_id": "A1", "amount": 5}
            assert (await gate.task("t1", who, agent="客服").call("create_refund", arguments)).ok
            plan = Plan("make-good", [Step("pay", "create_refund", arguments)])
            assert (await gate.task("t2", who).run(plan)).status == "succeeded"

    asyncio.run(calls())


def test_tools_shows_every_fact_and_who_really_calls_each(app):
    facts = {"owner": "billing", "system": "payments", "sla": 0.5, "idempotent": Keyed()}
    app.tools = [refund(**facts), refund(version=2), refund("take_back", hidden=True)]
    app.tools[0].compensate(lambda arguments: ToolCall("take_back", arguments), tool="take_back")
    use(app)
    row = "create_refund 1 write billing payments refund 500 ms keyed take_back 客服 make-good order_id, amount,"
    assert row in " ".join(app("tools").stdout.split())
    first, second, _ = app.json("tools")
    assert (first["agents"], first["plans"], first["serving"]) == (["客服"], ["make-good"], 100)
    assert (second["agents"], second["plans"], second["serving"]) == ([], [], 0)
    assert first["schema"] == app.tools[0].schema
    assert '"maximum": 500' in app("tools", "create_refund").stdout
    assert "did you mean create_refund?" in app("tools", "create_refunds", code=1).stderr


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"fields": {"why": {"type": "string"}}, "required": ("order_id", "amount", "why")}, "why new required field"),
        ({"required": ("order_id", "amount", "note")}, "note is now required"),
        ({"fields": {"speed": {"enum": ["slow"], "default": "slow"}}}, 'speed no longer allows "fast"'),
        ({"fields": {"speed": FIELDS["speed"] | {"default": "fast"}}}, 'speed default changed from "slow" to "fast"'),
        ({"fields": {"amount": FIELDS["amount"] | {"maximum": 499}}}, "amount maximum changed from 500 to 499"),
        ({"fields": {"amount": FIELDS["amount"] | {"exclusiveMinimum": 1}}}, "amount minimum changed from 1 to 1 (ex"),
        ({"fields": {"amount": FIELDS["amount"] | {"type": "integer"}}}, "amount type changed from number to integer"),
        ({"fields": {"note": FIELDS["note"] | {"maxLength": 20}}}, "note maximum length changed from 200 to 20"),
        ({"fields": {"note": FIELDS["note"] | {"pattern": "^a"}}}, "note pattern changed"),
        ({"fields": {"note": None}}, "note field removed"),
        ({"effect": "irreversible", "approval": None}, 'effect changed from "write" to "irreversible"'),
        ({"permission": "admin"}, "permission changed"),
        ({"approval": Approval("boss")}, "approvals changed"),
        ({"hidden": True}, "hidden changed"),
    ],
)
def test_a_breaking_change_needs_a_new_version(changed, said):
    (change,) = changes([refund()], [refund(**changed)])
    assert said in f"{change.argument} {change.change}"
    assert change.breaking
    assert "version=2" in change.needs
    for released in ([refund(), refund(version=2, **changed)], [refund(version=2, **changed)]):
        found = changes([refund()], released)
        assert [one.change for one in found if one.breaking] == [change.change]
        assert not any(one.needs for one in found)
    # A new version beside it doesn't excuse a change to the old one.
    assert any(one.needs for one in changes([refund()], [refund(**changed), refund(version=2, **changed)]))


@pytest.mark.parametrize(
    "changed",
    [
        {"fields": {"why": {"type": "string", "default": ""}}},
        {"fields": {"speed": {"enum": ["fast", "slow", "now"], "default": "slow"}}},
        {"fields": {"amount": {"type": "number", "minimum": 0}}},
        {"fields": {"note": {"type": ["string", "null"], "maxLength": 200}}},
        {"fields": {"note": FIELDS["note"] | {"description": "Why."}}},
        {"required": ("order_id",)},
        {"text": "Refund an order.", "owner": "billing", "timeout": 5},
    ],
)
def test_a_safe_change_is_listed_and_needs_nothing(changed):
    found = changes([refund()], [refund(**changed)])
    assert found
    assert not any(one.breaking or one.needs for one in found)


@pytest.mark.parametrize(
    "changed",
    [
        {"intent": ("order_id",)},
        {"intent": "all"},
        # With either, the call that was sent before would have another key.
        {"fields": {"order_id": {"type": "integer"}}},
        {"fields": {"currency": FIELDS["currency"] | {"default": "USD"}}},
    ],
)
def test_changed_intent_needs_a_new_name_whatever_the_version(changed):
    for version in (1, 2):
        (need,) = {one.needs for one in changes([refund()], [refund(version=version, **changed)])} - {None}
        assert need.startswith("a new name")
    renamed = refund("refund_order", **changed)
    for released in ([refund(), renamed], [renamed]):
        assert not any(one.needs for one in changes([refund()], released))


def test_the_order_of_fields_values_and_intent_is_no_change():
    shuffled = {"speed": {"default": "slow", "enum": ["fast", "slow"]}, "amount": FIELDS["amount"] | {"maximum": 500.0}}
    assert changes([refund()], [refund(required=("amount", "order_id"), fields=shuffled, intent=INTENT[::-1])]) == []


def test_changes_are_found_inside_models_and_results():
    def declare(sizes, most, result):
        class Line(BaseModel):
            size: sizes
            price: Annotated[Decimal, Field(gt=0, le=most)]
            parts: list["Line"] = []

        @tool(effect="read", permission=None)
        def quote_order(lines: list[Line] | None = None) -> result: ...

        return [quote_order]

    class Quote(BaseModel):
        total: int

    class TaxedQuote(Quote):
        tax: int

    found = changes(declare(Literal["S", "L"], 100, TaxedQuote), declare(Literal["S"], Decimal("99.99"), Quote))
    assert {(one.argument, one.change) for one in found if one.needs and "parts" not in one.argument} == {
        ("lines[].size", 'no longer allows "L"'),
        ("lines[].price", "maximum changed from 100 to 99.99"),
        ("(result).tax", "field removed"),
    }


SCALARS = [None, True, 0, 1, 2, 2.5, "", "a", "ab"]
VALUES = [*SCALARS, [], {}, *([one] for one in SCALARS), [1, 1], *({key: one} for key in "ab" for one in SCALARS)]
TYPES = st.sampled_from(["string", "integer", "number", "boolean", "null", "array", "object"])


def schemas(inner):
    bounds = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "maxItems")
    keywords = [
        *(st.fixed_dictionaries({name: st.integers(0, 2)}) for name in bounds),
        *[st.fixed_dictionaries({"type": TYPES | st.lists(TYPES, min_size=1, max_size=2, unique=True)})] * 3,
        st.fixed_dictionaries({"enum": st.lists(st.sampled_from(VALUES), min_size=1, max_size=3)}),
        st.sampled_from([{"required": ["a"]}, {"uniqueItems": True}, {"multipleOf": 2}, {"pattern": "b"}]),
        *(st.fixed_dictionaries({name: inner}) for name in ("items", "additionalProperties", "not")),
        *(st.fixed_dictionaries({name: st.lists(inner, min_size=1, max_size=2)}) for name in ("anyOf", "allOf")),
        st.fixed_dictionaries({"properties": st.fixed_dictionaries({"a": inner})}),
    ]
    return st.lists(st.one_of(keywords), max_size=2).map(lambda parts: {k: v for p in parts for k, v in p.items()})


SCHEMAS = schemas(schemas(st.booleans()))


@settings(max_examples=150)
@given(SCHEMAS, SCHEMAS)
def test_a_change_that_refuses_an_old_value_is_never_called_safe(old, more):
    new = old | more
    before, after = Draft202012Validator(old), Draft202012Validator(new)
    lost = [value for value in VALUES if before.is_valid(value) and not after.is_valid(value)]
    # An open object took any value for a field that it didn't declare, but no caller had a reason to send one.
    assert not lost or any(one.breaking or one.text == "new optional field" for one in differences(old, new))
    assert differences(old, json.loads(json.dumps(old))) == []


def test_real_schemas_dont_differ_from_themselves():
    for text in {json.dumps(row["schema"]) for row in rows("json-schema-cases")}:
        assert differences(json.loads(text), json.loads(text)) == [], text


def test_diff_names_the_callers_and_fails_until_there_is_a_new_version(app):
    app.tools = [refund()]
    use(app)
    app("tools", "--save", "tools.json")
    assert app("diff", "tools.json").stdout == "No changes.\n"
    narrower = {"fields": {"amount": FIELDS["amount"] | {"maximum": 100}}}
    app.tools = [refund(**narrower)]
    said = app("diff", "tools.json", code=1).stdout
    assert re.search("breaking amount: maximum .*\n +affects +agent 客服, plan make-good\n +needs +a new version", said)
    app.tools = [refund(), refund(version=2, **narrower)]
    assert app.json("diff", "tools.json")["ok"]


def test_a_removed_tool_fails_and_names_the_tool_that_it_undid(app):
    app.tools = [refund(), refund("take_back")]
    app.tools[0].compensate(lambda arguments: ToolCall("take_back", arguments), tool="take_back")
    app("tools", "--save", "tools.json")
    app.tools.pop()
    (change,) = app.json("diff", "tools.json", code=1)["changes"]
    assert (change["change"], change["callers"]) == ("tool removed", ["compensation of create_refund"])


def test_without_a_store_none_is_made_and_callers_come_from_the_snapshot(app, tmp_path):
    app.tools = [refund()]
    use(app)
    Path("tools.json").write_text(app("tools", "--json").stdout, encoding="utf-8")
    app.tools, app.store = [refund(permission="admin")], "sqlite:///ci.db"
    assert "agent 客服, plan make-good" in app("diff", "tools.json", code=1).stdout
    assert not (tmp_path / "ci.db").exists()


def test_the_shops_snapshot_reads_the_same_after_windows_has_saved_it(app):
    app.tools, app.options = shop.TOOLS, {"plan_tool": True}
    app("tools", "--save", "tools.json")
    path = Path("tools.json")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert app.json("diff", path) == {"ok": True, "changes": []}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "tools.json:1: the file is empty"),
        (lambda text: "{}", "this is no snapshot"),
        (lambda text: text.replace('"version": 1', "<<<<<<< HEAD"), "tools.json:4: not valid JSON"),
        (lambda text: text.replace('"effect"', '"efect"'), "did you mean 'effect'?"),
        (lambda text: json.dumps(json.loads(text) * 2), "listed twice"),
    ],
)
def test_a_damaged_snapshot_is_an_error_and_never_no_changes(app, spoil, cause):
    app.tools = [refund()]
    assert "Make it with: callgate tools" in app("diff", "tools.json", code=2).stderr
    app("tools", "--save", "tools.json")
    path = Path("tools.json")
    path.write_text(spoil(path.read_text(encoding="utf-8")), encoding="utf-8")
    assert cause in app("diff", path, code=2).stderr


@pytest.mark.parametrize(
    ("approval", "breaking"),
    [
        ([Approval("finance", count=2), Approval("boss")], False),
        ([Approval("boss", editable=("amount",)), Approval("finance")], False),
        ([Approval("boss"), Approval("finance", count=3)], True),
        ([Approval("boss"), Approval("boss"), Approval("finance", count=2)], True),
        ([Approval("boss", run="on_commit"), Approval("finance", count=2)], True),
    ],
)
def test_a_list_of_approvals_breaks_callers_only_if_it_asks_more(approval, breaking):
    (change,) = changes(
        [refund(approval=[Approval("boss"), Approval("finance", count=2)])], [refund(approval=approval)]
    )
    assert change.breaking is breaking


def test_a_snapshot_that_states_one_approval_still_compares(tmp_path):
    (facts,) = taken([refund(approval=Approval("boss"))])
    del facts["approvals"]
    facts["approval"] = {"approver": "boss", "conditional": False, "allowance": None}
    (path := tmp_path / "tools.json").write_text(json.dumps([facts]))
    assert compare(read(path), taken([refund(approval=Approval("boss"))]), Usage()) == []
    assert compare(read(path), taken([refund(approval=Approval("boss", count=2))]), Usage())[0].breaking


def test_trusting_more_of_a_result_breaks_nobody_and_trusting_less_does():
    more, less = [refund(untrusted=("body",))], [refund(untrusted=("body", "subject"))]
    assert [[one.breaking for one in changes(*pair)] for pair in ((less, more), (more, less))] == [[False], [True]]
