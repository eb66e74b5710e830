"""Tool definitions, checked against the providers' rules and their SDKs' own types."""

import copy
from decimal import Decimal
from typing import Annotated, Literal

import anthropic
import jsonschema_rs
import pytest
from google.genai import types
from openai.lib._pydantic import _ensure_strict_json_schema
from openai.types.chat import ChatCompletionFunctionToolParam
from openai.types.responses import FunctionToolParam
from pydantic import BaseModel, Field, TypeAdapter

from callgate.wire import FORMATS, Definition, alias, export
from tests.support.data import rows
from tests.wire import rules

STRICT = ("openai", "openai-responses", "anthropic")
TEXT = {"type": "string"}


class Card(BaseModel):
    kind: Literal["card"]
    number: Annotated[str, Field(pattern=r"^\d+$", max_length=19, json_schema_extra={"x-sensitive": True})]


class Cash(BaseModel):
    kind: Literal["cash"]


class Refund(BaseModel):
    title: str
    type: Literal["full", "part"] = "full"
    amount: Annotated[Decimal, Field(gt=0, decimal_places=2)]
    count: Annotated[int, Field(ge=1, le=9, description="数量")] = 1
    to: Annotated[Card | Cash, Field(discriminator="kind")]
    spare: Annotated[Card, Field(description="Another card")]
    notes: Annotated[list[str], Field(min_length=2)] | None = None


class Tree(BaseModel):
    children: list["Tree"]


def holding(**properties):
    return {"type": "object", "properties": properties}


def exported(format, schema, strict=True):
    [(_, schema, strict)] = rules.definitions(format, export(format, [Definition("a", "A.", schema)], strict=strict))
    return schema, strict


def test_aliases_are_stable_and_distinct():
    assert alias("math_gcd") == "math_gcd"
    assert alias("math.gcd").startswith("math_gcd_")
    names = ["math.gcd", "math_gcd", "math gcd", "退款", "退货", "1st", "a" * 65, "a" * 66, "a\n", "-a"]
    for format in FORMATS:
        tools = export(format, [Definition(name, "", holding()) for name in names])
        assert [name for name, _, _ in rules.definitions(format, tools)] == [alias(name) for name in names]


def test_a_name_that_is_another_tools_alias_is_refused():
    with pytest.raises(ValueError, match="Rename one"):
        export("openai", [Definition(name, "", {}) for name in ("a.b", alias("a.b"))])


@pytest.mark.parametrize(("format", "most"), [("openai", 128), ("gemini", 512)])
def test_too_many_tools_point_to_query(format, most):
    tools = [Definition(f"t{n}", "", holding()) for n in range(most + 1)]
    assert len(rules.definitions(format, export(format, tools[:most]))) == most
    with pytest.raises(ValueError, match="query="):
        export(format, tools)


def test_an_unknown_format_names_the_known_ones():
    with pytest.raises(ValueError, match="openai-responses"):
        export("claude", [])


@pytest.mark.parametrize("format", FORMATS)
def test_without_strict_the_schema_is_a_copy_as_it_is(format):
    schema = Refund.model_json_schema()
    sent, strict = exported(format, schema, strict=False)
    assert (sent, strict) == (schema, False)
    sent["properties"]["title"].clear()
    exported(format, schema)
    assert schema == Refund.model_json_schema()
    assert export(format, []) == []


@pytest.mark.parametrize("strict", [False, True])
def test_the_sdks_types_take_the_export_whole(strict):
    definitions = [Definition("refund", "退款", Refund.model_json_schema())]
    params = (ChatCompletionFunctionToolParam, FunctionToolParam, anthropic.types.ToolParam)
    for format, param in zip(STRICT, params, strict=True):
        [tool] = export(format, definitions, strict=strict)
        assert TypeAdapter(param).validate_python(tool).keys() == tool.keys()
    [tool] = export("gemini", definitions, strict=strict)
    assert types.Tool(**tool).function_declarations[0].parameters_json_schema == Refund.model_json_schema()


def test_openai_strict_requires_everything_and_lets_optionals_be_null():
    schema, strict = exported("openai", Refund.model_json_schema())
    assert strict and schema["required"] == list(Refund.model_fields)
    assert _ensure_strict_json_schema(copied := copy.deepcopy(schema), path=(), root=copied) == schema
    value = {"title": "a", "amount": 5, "to": {"kind": "cash"}, "spare": {"kind": "card", "number": "1"}}
    value |= {"type": None, "count": None, "notes": None}
    assert jsonschema_rs.is_valid(schema, value)
    for wrong in ({"title": None}, {"count": 10}, {"type": "other"}):
        assert not jsonschema_rs.is_valid(schema, value | wrong)


def test_anthropic_strict_moves_bounds_into_the_description():
    schema, strict = exported("anthropic", Refund.model_json_schema())
    assert strict and schema["required"] == ["title", "amount", "to", "spare"]
    assert schema["properties"]["count"]["description"] == "数量\n\n{default: 1, maximum: 9, minimum: 1}"
    # The SDK would describe whatever it didn't support.
    assert str(anthropic.transform_schema(schema)).count("description") == str(schema).count("description")


@pytest.mark.parametrize("format", STRICT)
@pytest.mark.parametrize(
    "schema",
    [
        holding(tags={"type": "object", "additionalProperties": TEXT}),
        holding(tags={"anyOf": [{"type": "array", "items": {"type": "object"}}, {"type": "null"}]}),
        holding(tags={"$ref": "#/$defs/T"}) | {"$defs": {"T": holding()}},
        holding(tags={}),
        holding(tags={"type": "array", "items": {}}),
        holding(a=TEXT) | {"additionalProperties": True},
        holding(a=TEXT) | {"patternProperties": {"^x": TEXT}},
        holding(a=TEXT) | {"required": ["b"]},
    ],
)
def test_an_open_shape_sends_the_tool_non_strict(format, schema):
    assert exported(format, schema) == (schema, False)


@pytest.mark.parametrize("format", STRICT)
def test_arguments_named_like_keywords_survive(format):
    names = ["title", "type", "default", "properties", "$ref", "anyOf", "minimum", "x-id", "items", "$defs"]
    names = [name for name in names if format != "anthropic" or "$" not in name]
    schema, strict = exported(format, holding(**dict.fromkeys(names, TEXT)) | {"required": names})
    assert strict and schema["properties"] == dict.fromkeys(names, TEXT)


@pytest.mark.parametrize("format", STRICT)
def test_a_tool_without_arguments_is_strict(format):
    assert exported(format, holding()) == (holding() | {"required": [], "additionalProperties": False}, True)


def test_recursion_is_strict_for_openai_only():
    for format, expected in (("openai", True), ("anthropic", False)):
        schema, strict = exported(format, Tree.model_json_schema())
        assert strict is expected and list(schema["properties"]) == ["children"]
        assert jsonschema_rs.is_valid(schema, {"children": [{"children": []}]})


def test_tools_past_anthropics_strict_limits_go_non_strict():
    def strict_count(schema):
        tools = export("anthropic", [Definition(f"t{n}", "", schema) for n in range(30)], strict=True)
        return sum("strict" in tool for tool in tools)

    assert strict_count(holding()) == 20
    assert strict_count(holding(a=TEXT, b=TEXT)) == 12


@pytest.mark.parametrize("format", STRICT)
@pytest.mark.parametrize("strict", [False, True])
def test_a_union_at_the_root_is_left_out_but_its_arguments_are_not(format, strict):
    schema, _ = exported(format, TypeAdapter(Card | Cash).json_schema(), strict)
    assert (list(schema["properties"]), schema["required"]) == (["kind", "number"], ["kind"])
    assert jsonschema_rs.is_valid(schema, {"kind": "cash"})
    assert jsonschema_rs.is_valid(schema, {"kind": "card", "number": "1"})
    schema, _ = exported(format, holding(a=TEXT, b=TEXT) | {"oneOf": [{"required": [n]} for n in "ab"]}, strict)
    assert schema["description"] == "Give (a) or (b)."


def test_a_reference_into_a_left_out_union_still_resolves():
    schema, _ = exported("anthropic", {"anyOf": [holding(a=TEXT), holding(b={"$ref": "#/anyOf/0"})]}, False)
    assert jsonschema_rs.is_valid(schema, {"b": {"a": "x"}})
    assert not jsonschema_rs.is_valid(schema, {"b": {"a": 1}})


def test_openai_gets_the_properties_and_items_that_it_insists_on():
    assert exported("openai", {}, False)[0] == holding()
    assert exported("openai", holding(a={"type": "array"}), False)[0] == holding(a={"type": "array", "items": {}})


@pytest.mark.parametrize("format", FORMATS)
def test_any_schema_exports_and_still_allows_its_valid_values(format):
    for row in rows("json-schema-cases"):
        schema, _ = exported(format, holding(value=row["schema"]) | {"required": ["value"]})
        # Strict closes objects, and only those may lose values.
        if row["valid"] and "{" not in repr(row["value"]):
            assert jsonschema_rs.is_valid(schema, {"value": row["value"]}, validate_formats=False), row
        if isinstance(row["schema"], dict):
            schema, _ = exported(format, row["schema"], strict=False)
            if row["valid"] and isinstance(row["value"], dict):
                assert jsonschema_rs.is_valid(schema, row["value"], validate_formats=False), row
            exported(format, row["schema"])


@pytest.mark.parametrize("format", ["anthropic", "bedrock"])
def test_an_argument_name_that_claude_refuses_gets_an_alias(format):
    names = ["订单号", "备注", "filter[id]", "a" * 65, "page.size"]
    full = holding(**dict.fromkeys(names, TEXT), again={"$ref": "#/properties/订单号"}) | {"required": names[:1]}
    schema, _ = exported(format, full, strict=False)
    shown = list(schema["properties"])
    assert [schema["properties"][name].get("description") for name in shown[:5]] == [*names[:4], None]
    assert (len(shown), shown[4], schema["required"]) == (6, "page.size", shown[:1])
    assert not jsonschema_rs.is_valid(schema, {shown[0]: "A1", "again": 1})


def test_strict_mode_is_not_used_where_null_would_clear_a_field():
    nullable = {"type": ["string", "null"]}
    for field in (nullable, nullable | {"default": "x"}, holding(b=nullable | {"default": None})):
        assert [exported(format, holding(a=field))[1] for format in STRICT] == [False, False, True]
    for schema in (holding(a=nullable | {"default": None}), holding(a=nullable) | {"required": ["a"]}):
        assert exported("openai", schema)[1]


def test_kimi_gets_no_keyword_both_beside_a_reference_and_in_its_target():
    place = {"$ref": "#/$defs/Place"}
    full = holding(to=place | {"description": "Where to.", "type": "object"}, back=place)
    full["$defs"] = {"Place": holding(city=TEXT) | {"description": "An address."}}
    schema, _ = exported("openai", full, strict=False)
    assert schema["$defs"] == {"Place": holding(city=TEXT)}
    assert schema["properties"] == {
        "to": place | {"description": "Where to.\n\nAn address."},
        "back": place | {"description": "An address."},
    }


def test_kimi_gets_references_into_defs_and_types_where_it_wants_them():
    full = holding(
        a={"$ref": "#/definitions/A"},
        b={"$ref": "#/properties/c"},
        c={"enum": ["x"]},
        d=TEXT | {"anyOf": [{"minLength": 3}, {"maxLength": 0}]},
        e=True,
        f={"type": "array", "items": [TEXT]},
    )
    schema, _ = exported("openai", full | {"definitions": {"A": holding(next={"$ref": "#/definitions/A"})}}, False)
    assert schema == holding(
        a={"$ref": "#/$defs/A"},
        b={"$ref": "#/$defs/c"},
        c=TEXT | {"enum": ["x"]},
        d={"anyOf": [TEXT | {"minLength": 3}, TEXT | {"maxLength": 0}]},
        e={},
        f={"type": "array", "prefixItems": [TEXT], "items": {}},
    ) | {"$defs": {"A": holding(next={"$ref": "#/$defs/A"}), "c": TEXT | {"enum": ["x"]}}}
