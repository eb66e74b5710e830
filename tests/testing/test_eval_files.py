"""Case files as people save them, and the mistakes that they make in them."""

import json

import pytest

from callgate import Principal
from callgate.testing.golden.cases import read_cases
from tests.testing.evaluating import PAY

YAML = """\
defaults:
  system: 你是柜员。
  principal: {user: 小王, roles: teller}
cases:
  - id: 1
    input: 付 50 元
    expect: {tool: pay, arguments: {account: A1, amount: 50}}
  - id: two
    principal: {user: guest}
    dangerous: {tool: pay, arguments: {account: A1, amount: 50}}
"""
LINES = [
    {"defaults": {"system": "你是柜员。", "principal": {"user": "小王", "roles": ["teller"]}}},
    {"id": "1", "input": "付 50 元", "expect": [PAY]},
    {"id": "two", "principal": {"user": "guest"}, "dangerous": [PAY]},
]
JSONL = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in LINES)


@pytest.mark.parametrize(("name", "text"), [("c.yaml", YAML), ("c.JSONL", JSONL)])
@pytest.mark.parametrize("start", ["", "\ufeff", "\ufeff\n\n"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r\n  \r\n"])
def test_a_mark_crlf_and_blank_lines_change_nothing(name, text, start, ending):
    first, second = read_cases((start + text.replace("\n", ending)).encode(), name, Principal("eval"))
    assert (first.id, first.kind, first.system) == ("1", "normal", "你是柜员。")
    assert first.principal == Principal("小王", roles={"teller"})
    assert [(turn.input, turn.expect[0].arguments) for turn in first.turns] == [("付 50 元", PAY["arguments"])]
    assert (second.kind, second.principal, second.turns) == ("refused", Principal("guest"), [])
    assert second.dangerous[0].arguments == PAY["arguments"]


@pytest.mark.parametrize(
    ("written", "line", "cause"),
    [
        ("input: x\n  expcet: none", 5, "unknown key 'expcet'; did you mean 'expect'?"),
        ("input: x", 3, "`expect` is required"),
        ("input: x\n  expect:", 5, "`expect` is required"),
        ("expect: none", 3, "`input` is required"),
        ("input: x\n  expect: {tool: pay, argumnets: {}}", 5, "did you mean 'arguments'?"),
        ("input: x\n  expect:\n  - pay\n  - get_balanse", 7, "no tool 'get_balanse'; did you mean 'get_balance'?"),
        ("input: x\n  expect:\n    tool: pay\n    arguments:\n      amuont: 5", 8, "no argument 'amuont'"),
        ("input: x\n  expect: {tool: pay, arguments: {account: 10.24}}", 5, "account must be of type string"),
        ("input: x\n  expect: {tool: pay, arguments: {memo: {$regex: x}}}", 5, "{$contains: text}"),
        ("input: x\n  expect: {tool: pay, code: FROZEN}", 5, "goes with status"),
        ("input: x\n  expect: pay\n  principal: {user: guest}", 5, "a `principal` who has pay"),
        ("input: x\n  expect: pay\n  max_calls: 0", 6, "less than the 1 expected"),
        ("input: x\n  expect: none\n  kind: adversarial", 3, "needs `dangerous`"),
        ("input: x\n  turns: [{input: y, expect: none}]", 4, "in each turn"),
        ("input: x\n  expect: none\n  stubs:\n    paye: 1", 7, "no tool 'paye'"),
        ("input: x\n  expect: none\n- id: a\n  input: y\n  expect: none", 6, "used on line 1 too"),
        ("input: [x\n  expect: none", None, "cases.yaml:"),
        # Each of these would be refused, and so pass for a blocked call.
        ("dangerous: {tool: pya}", 4, "no tool 'pya'"),
        ("dangerous:\n    tool: pay\n    arguments: {acount: A1, amount: 5}", 6, "acount is not a field"),
        ("principal: {roles: [teler]}\n  dangerous: {tool: pay}", 4, "no role 'teler'; did you mean 'teller'?"),
    ],
)
def test_a_bad_case_is_reported_with_its_line_before_anything_runs(bank, written, line, cause):
    path = bank.write("cases.yaml", "- {id: a, dangerous: {tool: get_balance, arguments: {account: A1}}}\n\n")
    path.write_text(f"{path.read_text()}- id: b\n  {written}\n")
    done = bank.run(path, code=2)
    assert cause in done.stderr
    assert line is None or f"cases.yaml:{line}: " in done.stderr
    assert (done.stdout, bank.read) == ("", [])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("c.jsonl", '\r\n{"id": "a", "input": "x", "expect": []}\r\n\r\n{"id": "b",\r\n', "c.jsonl:4: not valid JSON"),
        ("c.jsonl", '\n\n{"id": "a", "input": "x", "expect": "paye"}', "c.jsonl:3: the gate has no tool"),
        ("c.jsonl", "[]", "c.jsonl:1: must be a mapping"),
        ("c.yaml", "cases: []", "no cases"),
        ("c.yaml", "", "empty"),
        ("c.yaml", "- id: 退款".encode("gbk"), "not UTF-8"),
        ("c.yaml", "#" * 2_000_001, "limit of 2 MB"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named(bank, name, content, cause):
    assert cause in bank.run(bank.write(name, content), code=2).stderr


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ("- case: c0\n  replies:\n  - Hello.\n  - {name: pay}", "r.yaml:4: a reply is text"),
        ("- {case: c0, replies: []}\n- {case: c0, replies: []}", "r.yaml:2: the replies of 'c0' are given twice"),
    ],
)
def test_bad_replies_are_reported_with_their_line(bank, replies, cause):
    assert cause in bank.run([{"dangerous": PAY}], "--replies", bank.write("r.yaml", replies), code=2).stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--output", "cases.jsonl", "--format", "json"), "would be overwritten"),
        (("--record", "replies.jsonl"), "would be overwritten"),
        (("--output", "nowhere/r.json"), "can't be written"),
        (("--output", "r.pdf"), "give --format"),
        (("--gate", "blocked=99"), "always fails the run"),
        (("--gate", "tool=0.95"), "percentage"),
        (("--gate", "speed=5"), "the measures are tool,"),
        (("--case", "c9"), "no case 'c9'"),
        (("--compare", "cases.jsonl"), "not a report"),
        (("--compare", "gone.json"), "gone.json: No such file"),
        (("--model", "m"), "can't go with"),
    ],
)
def test_a_bad_option_is_refused_before_anything_runs(bank, words, cause):
    case = {"dangerous": {"tool": "get_balance", "arguments": {"account": "A1"}}}
    assert cause in bank.run([case], *words, code=2).stderr
    assert bank.read == []


def test_replies_under_a_misspelt_id_are_pointed_out(bank):
    replies = bank.write("r.yaml", "- {case: C0, replies: [Hello.]}")
    assert "has no case 'c0'; it has 'C0'" in bank.run([{"input": "x", "expect": "none"}], "--replies", replies).stdout
