import datetime
import json
import uuid
from decimal import Decimal
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field

from callgate import Limits, Sensitive, Tool, tool
from callgate.contract.arguments.parser import parse
from callgate.contract.refusals import Refusal
from callgate.contract.values import canonical, dumps, loads
from tests.gate.shop import ALICE, code


class Line(BaseModel):
    sku: str
    qty: int = 1


@pytest.fixture
def seen():
    return []


@pytest.fixture
async def send(open_lite, seen):
    @tool(effect="read", permission=None)
    async def probe(
        qty: int = 0,
        amount: float = 0,
        money: Annotated[Decimal, Field(ge=0, le=10**30)] = Decimal(0),
        tags: list[str] = [],  # noqa: B006
        gift: bool = False,
        note: str = "",
        order: Annotated[str, Field(pattern=r"^[A-Z]\d{3,8}$")] = "A100",
        size: Literal["S", "M"] = "S",
        line: Line | None = None,
        day: datetime.date | None = None,
        ref: uuid.UUID | None = None,
        pin: Annotated[str, Sensitive, Field(max_length=6)] = "",
    ):
        seen.append(locals())

    gate = await open_lite(probe)

    async def send(arguments):
        result = await gate.task("t", ALICE).call("probe", arguments)
        return result, (await gate.audit())[-1]

    return send


@pytest.mark.parametrize(
    ("sent", "expected", "repaired"),
    [
        ("", {"qty": 0}, False),
        (" ", {"qty": 0}, False),
        (None, {"qty": 0}, False),
        ("null", {"qty": 0}, False),
        ({"qty": 3}, {"qty": 3}, False),
        (json.dumps('{"qty": 3}'), {"qty": 3}, True),
        ('```json\n{"qty": 3}\n```', {"qty": 3}, True),
        ('{"note": "a\nb"}', {"note": "a\nb"}, True),
        ({"tags": '["x"]', "qty": "5", "gift": "true"}, {"tags": ["x"], "qty": 5, "gift": True}, True),
        ({"line": '{"sku": "7", "qty": "2"}'}, {"line": Line(sku="7", qty=2)}, True),
        ({"line": {"sku": "a", "qty": None}}, {"line": Line(sku="a")}, True),
        ({"note": '{"a":1}', "pin": "01001"}, {"note": '{"a":1}', "pin": "01001"}, False),
        ('{"qty": 2.0}', {"qty": 2}, False),
        ('{"qty": 1e22}', {"qty": 10**22}, False),
        ({"qty": None}, {"qty": 0}, True),
        ('{"qty": 9223372036854775809}', {"qty": 9223372036854775809}, False),
        ('{"money": 12345678901234567.891}', {"money": Decimal("12345678901234567.891")}, False),
        ('{"money": 19.99}', {"money": Decimal("19.99")}, False),
        ({"money": "50.00"}, {"money": Decimal(50)}, False),
        ({"day": datetime.date(2026, 1, 2)}, {"day": datetime.date(2026, 1, 2)}, False),
        ('{"note": "\\ud83d\\ude00\\u0000退款"}', {"note": "😀\x00退款"}, False),
    ],
)
async def test_what_was_meant_arrives(send, seen, sent, expected, repaired):
    result, event = await send(sent)
    assert result.ok
    assert {name: (seen[0][name], type(seen[0][name])) for name in expected} == {
        name: (value, type(value)) for name, value in expected.items()
    }
    assert bool(event.repairs) == repaired


MALFORMED = ["[1]", "7", '{"amount":900,', '{"qty":1}{"qty":2}', '{"amount":NaN}', '{"amount":1e999}', '""']
MALFORMED += ['{"amount":1,"amount":900}', '{"line":{"sku":"a","sku":"b"}}', '{"note":"\\ud83d"}', "{'qty': 1}"]
MALFORMED += ['{"qty":' + "9" * 5000 + "}", '{"amount":1e-999}', {"amount": float("inf")}, [1], {"note": object()}]
INVALID = [{"qty": 2.5}, {"amount": True}, {"amount": "1_000"}, {"amount": "1,000"}, {"amount": "5 yuan"}]
INVALID += [{"order": "A１０２"}, {"order": "A102\n"}, {"money": "-1"}, {"money": "1_2"}, {"money": "1e9"}]
INVALID += [{"money": "１２"}, {"money": "NaN"}, {"amount": "NaN"}, {"qty": "007"}, {"note": 5.5}, {"gift": "yes"}]
INVALID += [{"user_id": "x"}, {"approved_by": None}, {"ctx": {}}, {"line": {"sku": "a", "price": 0}}]
INVALID += [{"day": "2026-02-30"}, {"ref": "0" * 32}, {"tags": '["x", "x"'}, {"tags": [None]}]


@pytest.mark.parametrize(
    ("sent", "expected"),
    [(sent, "MALFORMED_ARGUMENTS") for sent in MALFORMED] + [(sent, "INVALID_ARGUMENTS") for sent in INVALID],
    ids=lambda value: ascii(value)[:30].partition(" at ")[0],
)
async def test_what_is_wrong_never_arrives(send, seen, sent, expected):
    result, _ = await send(sent)
    assert (result.status, code(result), seen) == ("refused", expected, [])


async def test_every_wrong_field_is_named_and_no_secret_echoed(send):
    result, event = await send({"size": "XL", "line": {"qty": 1.5}, "pin": "13572468"})
    problems = {field.path: field.problem for field in result.error.fields}
    assert problems.keys() == {"size", "line.sku", "line.qty", "pin"}
    assert '["S","M"]' in problems["size"]
    assert "13572468" not in result.for_model() + repr(event)


async def test_input_past_the_limits_is_refused(send, seen):
    deep = loop = {}
    for _ in range(100_000):
        deep = {"line": deep}
    loop["line"] = loop
    wide = ["x" * 1000] * 1000
    for sent in ["[" * 500_000, '{"note":"' + "退" * 400_000 + '"}', deep, loop, {"tags": [wide] * 10**6}]:
        result, event = await send(sent)
        assert code(result) == "TOO_LARGE"
        assert len(repr(event)) < 2000
    assert seen == []


async def test_a_schema_tool_gets_exact_numbers_and_only_some_formats_are_asserted(open_lite):
    seen = []
    fields = {"n": {"type": "integer"}, "x": {"type": "number"}, "ip": {"format": "ipv4"}, "to": {"format": "email"}}
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "properties": fields}
    probe = Tool.from_schema("probe", "", schema, lambda ctx, got: seen.append(got), effect="read", permission=None)
    task = (await open_lite(probe)).task("t", ALICE)
    assert (await task.call("probe", '{"n": 2.0, "x": 0.12345678901234567891, "ip": "here"}')).ok
    assert repr(seen) == repr([{"n": 2, "x": Decimal("0.12345678901234567891"), "ip": "here"}])
    assert code(await task.call("probe", {"to": "nobody"})) == "INVALID_ARGUMENTS"


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=10)
OBJECTS = st.dictionaries(st.text(), VALUES, max_size=4)


@given(OBJECTS, st.booleans())
def test_any_object_is_read_as_it_was_written(value, ascii_only):
    repairs = []
    assert parse(json.dumps(value, ensure_ascii=ascii_only), Limits(), repairs) == value == loads(dumps(value))
    assert repairs == []


@given(OBJECTS, st.data())
def test_a_cut_object_is_never_completed(value, data):
    text = json.dumps(value)
    with pytest.raises(Refusal):
        parse(text[: data.draw(st.integers(1, len(text) - 1))], Limits(), [])


@given(st.lists(st.sampled_from([*'{}[]":,\\ \n\x00\ud800-.1e', "null", "```", '"a"', "\\u", "NaN"])).map("".join))
def test_any_text_is_an_object_or_a_refusal(text):
    try:
        assert dumps(parse(text, Limits(), [])).encode().startswith(b"{")
    except Refusal as refused:
        assert refused.error.code == "MALFORMED_ARGUMENTS"


@given(st.decimals(allow_nan=False, allow_infinity=False), st.decimals(allow_nan=False, allow_infinity=False))
def test_numbers_share_a_spelling_only_when_equal(one, other):
    assert (canonical(one) == canonical(other)) == (one == other)
    assert canonical(one) == canonical(Decimal(f"{one:f}" + ("0" if "." in f"{one:f}" else ".0")))


async def test_a_long_id_that_was_read_as_a_float_never_arrives_as_another(open_lite, seen):
    @tool(effect="read", permission=None)
    def find(ids: list[int]):
        """Find some orders."""
        seen.extend(ids)

    task = (await open_lite(find)).task("t", ALICE)
    rounded = await task.call("find", {"ids": [1.0, float(1234567890123456789)]})
    assert (code(rounded), [field.path for field in rounded.error.fields]) == ("INVALID_ARGUMENTS", ["ids.1"])
    assert (await task.call("find", {"ids": [2.0, 1e18, "1234567890123456789"]})).ok
    assert seen == [2, 10**18, 1234567890123456789]
