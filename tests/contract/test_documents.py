import json
import subprocess
import sys
from decimal import Decimal
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict

from callgate.contract.files.documents import DocumentError, parse, parse_lines

PLAN = """\
# 退款
id: 退款-1
steps:
  - id: a
    tool: refund
    arguments: {amount: 12.5}
  - id: b
    tool: notify
    needs:
      - a
"""
VALUE = {
    "id": "退款-1",
    "steps": [
        {"id": "a", "tool": "refund", "arguments": {"amount": 12.5}},
        {"id": "b", "tool": "notify", "needs": ["a"]},
    ],
}


class Step(BaseModel):
    model_config = ConfigDict(extra="forbid")
    id: str
    tool: str
    arguments: dict[str, Any] = {}
    needs: list[str] = []


class Plan(BaseModel):
    model_config = ConfigDict(extra="forbid")
    id: str
    steps: list[Step | int]


def read(text, source="plan.yaml"):
    return parse(text.encode(), source)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "line"), [(PLAN, 8), (PLAN + "---\n", 8), (json.dumps(VALUE, indent="\t"), 13)], ids=range(3)
)
def test_a_file_reads_the_same_however_it_was_saved(mark, newline, text, line):
    document = read(mark + text.replace("\n", newline))
    assert document.value == VALUE
    assert document.line(["steps", 1, "tool"]) == line


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *[(text, text) for text in ("no", "on", "0123", "2026-01-02", "12:30", "+8613800138000", "1_000", "0x1F")],
        ("'5'", "5"),
        ("!!str 5", "5"),
        ("True", True),
        ("", None),
        ("-7", -7),
        ("0.1", 0.1),
        ("1e3", 1000.0),
        ("1872345678901234567", 1872345678901234567),
        ("0.12345678901234567890123", Decimal("0.12345678901234567890123")),
        ('"\\ud83d\\ude00"', "😀"),
        ("|\n  a\n  b\n", "a\nb\n"),
        ("{1: a, null: b}", {"1": "a", "null": "b"}),
    ],
)
def test_a_value_stays_what_the_user_meant(written, meant):
    value = read(f"a: {written}").value["a"]
    assert (value, type(value)) == (meant, type(meant))


def test_json_numbers_are_exact():
    assert read("[9007199254740993, 9007199254740993.5]").value == [2**53 + 1, Decimal("9007199254740993.5")]


def test_aliases_and_merges_give_separate_values():
    value = read("a: &a {x: [1], y: 2}\nb: *a\nc:\n  y: 3\n  <<: [*a]\nd: {'<<': 1}").value
    value["a"]["x"].append(2)
    assert (value["b"], value["c"], value["d"]) == ({"x": [1], "y": 2}, {"x": [1], "y": 3}, {"<<": 1})


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))


@pytest.mark.parametrize(
    ("source", "data", "message"),
    [
        ("a.yaml", "a: 1\nb: 2\na: 3", "3: duplicate key 'a', first given on line 1"),
        ("a.json", '{"a": 1,\n"\\u0061": 2}', "2: duplicate key 'a'"),
        ("a.yaml", "a: 1\n---\nb: 2", "3: a second document"),
        ("a.json", "{}\n{}", "2: a second document"),
        ("a.yaml", "# nothing\n---\n", "1: the file is empty"),
        ("a.json", "\ufeff\n", "1: the file is empty"),
        ("a.yaml", "a: 1\nb: 退款".encode("gbk"), "2: the file is not UTF-8"),
        ("a.yaml", "a: 1".encode("utf-16"), "1: the file is not UTF-8"),
        ("a.yaml", "a: 1\nb: \0", "2: the control character U.0000"),
        ("a.yaml", BOMB, r"\d: aliases repeat more than"),
        ("a.yaml", "a: &a [*a]", "1: an alias names no finished anchor"),
        ("a.yaml", "a:\n  " + "[" * 100_000, "2: nested more than 64"),
        ("a.json", "\n" + "[" * 100_000, "2: nested more than 64"),
        ("a.yaml", "a" * 2_000_001, "1: the file passes its limit of 2 MB"),
        ("a.yaml", "a:\n\tb: 1", "2: .*not tabs"),
        ("a.yaml", "a:\n\u3000b: 1", "2: .*full-width"),
        ("a.yaml", "a: 1\nb：2\nc: 3", "2: .*full-width colon"),
        ("a.yaml", 'a: 1\nb: "open\nc: 3\n', "2: not valid YAML"),
        ("a.yaml", "a: {{name}}", "1: a key must be text"),
        ("a.yaml", "a: !!python/name:os.getcwd", "1: tags such as"),
        ("a.yaml", "a: .inf", "1: .inf is not a finite"),
        ("a.yaml", "a: 12e45678", "1: .*put it in quotes"),
        ("a.yaml", "<<: 1", "1: '<<' merges a mapping"),
        ("a.yaml", "```yaml\na: 1\n```", "1: .*Markdown fence"),
        ("a.json", "```json\n{}\n```", "1: .*Markdown fence"),
        ("a.json", "[NaN]", "1: NaN is not a finite"),
        ("a.json", "[" + "1" * 5000 + "]", "1: a number has more than"),
        ("a.json", '["\\ud800"]', "1: .*surrogate"),
        ("a.json", '{"a": 1,\n}', "[12]: .*comma"),
        ("a.json", "{\n“a”: 1}", "2: .*straight quotes"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_file_is_refused_with_its_line_and_cause(source, data, message):
    with pytest.raises(DocumentError, match=f"^{source}:{message}"):
        parse(data if isinstance(data, bytes) else data.encode(), source)


def test_json_lines_keep_their_line_numbers():
    documents = parse_lines('\ufeff{"a": "x\u2028y"}\r\n\r\n \t\n\ufeff{"a": 2}'.encode(), "cases.jsonl")
    assert [(one.value, one.line(["a"])) for one in documents] == [({"a": "x\u2028y"}, 1), ({"a": 2}, 4)]
    assert str(documents[1].error(["a", "absent"], "too small")) == "cases.jsonl:4: too small"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{}\n\n{"a":\n1}', "3: not valid JSON"),
        (b'{}\n{"a":1,"a":2}', "2: duplicate"),
        (b"\n", "1: .*empty"),
    ],
)
def test_a_bad_json_line_is_named(data, message):
    with pytest.raises(DocumentError, match=f"^cases.jsonl:{message}"):
        parse_lines(data, "cases.jsonl")


def test_a_good_document_becomes_its_model():
    assert read(PLAN).validate(Plan) == Plan(**VALUE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("steps:", "STEPS:", "3: unknown key 'STEPS'; did you mean 'steps'?"),
        ("tool: notify", "tol: notify", "8: steps[1]: unknown key 'tol'; did you mean 'tool'?"),
        ("needs:", "zzz:", "9: steps[1]: unknown key 'zzz'; the keys here are arguments, id, needs, tool"),
        ("    tool: notify\n", "", "7: steps[1].tool: is required"),
        ("      - a", "      - 1", "10: steps[1].needs[0]: must be text; put it in quotes"),
        ("id: 退款-1", "id:", "2: id: has no value"),
    ],
)
def test_a_model_fault_is_told_once_with_its_line(old, new, message):
    with pytest.raises(DocumentError) as caught:
        read(PLAN.replace(old, new)).validate(Plan)
    assert str(caught.value) == f"plan.yaml:{message}"


PIECES = [
    *"{}[],:-?&*!|>'\"#%\\ \n\t1a退",
    ": ",
    "<<: ",
    "&a ",
    "*a ",
    "---\n",
    "\n  ",
    "%YAML 1.",
    "\\U9999",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_json_values_or_a_document_error(text):
    try:
        value = read(text).value
    except DocumentError as error:
        assert str(error).startswith("plan.yaml:")
    else:
        assert json.loads(json.dumps(value, default=float)) == value


def test_json_is_read_without_loading_the_yaml_library():
    code = "import sys, callgate.contract.files.documents as d; d.parse(b'1', ''); print(*sys.modules)"
    assert "ruamel.yaml" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
