import subprocess
import sys
from typing import Annotated

import pytest
from pydantic import BaseModel, Field

from callgate import Approval, Context, DeclarationError, Gate, Limits, Principal, Quota, Retry, Tool, tool

WRITE = {"effect": "write", "permission": None, "intent": "all"}


def pay(order_id: str, amount: int = 1):
    """Pay."""
    return order_id, amount


@pytest.mark.parametrize(
    ("options", "mend"),
    [
        ({"permission": None}, "effect="),
        ({"effect": "delete", "permission": None}, "effect="),
        ({"effect": "read"}, "permission="),
        ({"effect": "write", "permission": None}, "intent="),
        (WRITE | {"intent": "order_id"}, "tuple"),
        (WRITE | {"intent": ()}, "empty"),
        (WRITE | {"intent": ("order",)}, "order_id, amount"),
        (WRITE | {"resource": "order:{id}"}, "`id`"),
        (WRITE | {"resource": "order:{"}, "resource="),
        (WRITE | {"timout": 3}, "did you mean timeout"),
        (WRITE | {"timeout": 0}, "above 0"),
        (WRITE | {"version": 2**31}, "the most that a store holds"),
        (WRITE | {"rate": "fast"}, "50/second"),
        (WRITE | {"cache": 5}, "for reads"),
        (WRITE | {"idempotent": "yes"}, "Keyed"),
        (WRITE | {"quota": Quota(total=5, of="sum")}, "`sum`"),
        (WRITE | {"approval": Approval("boss", when=lambda total: True)}, "`total`"),
        ({"effect": "read", "permission": None, "approval": Approval("boss")}, "for writes"),
    ],
)
def test_a_wrong_option_names_the_tool_and_the_mend(options, mend):
    with pytest.raises(DeclarationError, match="'pay'") as raised:
        tool(**options)(pay)
    assert mend in str(raised.value)


def untyped(order_id): ...
def spread(*orders: str): ...
def generator(order_id: str):
    yield order_id


async def async_generator(order_id: str):
    yield order_id


def opaque(process: subprocess.Popen): ...


@pytest.mark.parametrize("function", [untyped, spread, generator, async_generator, opaque])
def test_a_function_that_cant_be_a_tool_is_refused(function):
    with pytest.raises(DeclarationError, match=function.__name__):
        tool(**WRITE)(function)


def test_the_decorator_needs_its_options():
    with pytest.raises(DeclarationError, match="effect="):
        tool(pay)


@pytest.mark.parametrize("make", [Quota, lambda: Quota(total=1), lambda: Retry(attempts=0), lambda: Limits(lease=-1)])
def test_a_senseless_value_is_refused(make):
    with pytest.raises(DeclarationError):
        make()


def test_hooks_are_checked_when_they_are_attached():
    declared = tool(**WRITE)(pay)
    with pytest.raises(DeclarationError, match="settle="):
        declared.lookup(lambda ctx: None)
    with pytest.raises(DeclarationError, match="resource="):
        declared.rule(lambda: None)
    with pytest.raises(DeclarationError, match="`result`"):
        tool(**WRITE, resource=None)(pay).rule(lambda result: None)
    declared.authorize(lambda: True)
    with pytest.raises(DeclarationError, match="already"):
        declared.authorize(lambda: True)


@pytest.mark.parametrize(
    "schema",
    [{"type": "array"}, {"properties": {"a": {"type": "text"}}}, {"properties": {"a": {"$ref": "elsewhere.json"}}}],
)
def test_an_unusable_schema_is_refused(schema):
    with pytest.raises(DeclarationError, match="'find'"):
        Tool.from_schema("find", "", schema, lambda ctx, arguments: None, effect="read", permission=None)


def test_a_gate_refuses_tools_that_clash():
    first = tool(**WRITE)(pay)
    with pytest.raises(DeclarationError, match="twice"):
        Gate([first, first])
    with pytest.raises(DeclarationError, match="intent"):
        Gate([first, tool(**WRITE | {"intent": ("order_id",), "version": 2})(pay)])
    with pytest.raises(DeclarationError, match="@tool"):
        Gate([pay])


def test_the_schema_comes_from_the_annotations():
    class Line(BaseModel):
        sku: str

    @tool(effect="irreversible", permission=None, intent="all")
    def order(ctx: Context, lines: "list[Line]", title: Annotated[str, Field(max_length=9)] = "x"):
        """Order things."""

    assert (order.description, order.approval.approver) == ("Order things.", "requester")
    assert order.schema["required"] == ["lines"]
    assert order.schema["properties"]["title"] == {"type": "string", "maxLength": 9, "default": "x"}
    assert order.schema["$defs"]["Line"]["additionalProperties"] is False
    assert tool(**WRITE)(pay)("A1") == ("A1", 1)


def test_one_permission_is_not_read_as_letters():
    assert Principal("alice", permissions="refund").permissions == {"refund"}


def test_a_type_checker_sees_the_real_signatures(tmp_path):
    (tmp_path / "app.py").write_text(
        "from callgate import BlockingGate, Principal, tool\n"
        "@tool(effect='read', permission=None)\n"
        "def double(n: int) -> int: return 2 * n\n"
        "reveal_type(double(1))\n"
        "double('x')\n"
        "reveal_type(BlockingGate([double], store='x').task('t', Principal('a')).call('double'))\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", str(tmp_path / "app.py")]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    assert 'int"' in said.splitlines()[0]
    assert "incompatible type" in said.splitlines()[1]
    assert "Result" in said.splitlines()[2]
