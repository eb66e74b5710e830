"""Releasing a version: the reports that a rollout requires, and the plan files that a change breaks."""

import json
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from callgate import tool
from tests.cli.running import ADMIN


def counter(version, most=10, returns=int):
    def count_stock(shelf: int):
        return version

    count_stock.__annotations__ = {"shelf": Annotated[int, Field(ge=1, le=most)], "return": returns}
    return tool(effect="read", permission=None, version=version, examples=[{"shelf": 1}])(count_stock)


def test_a_rollout_requires_a_passing_report_of_that_very_version(app):
    def roll_out(report, code):
        said = app("rollout", "count_stock", "--version", 2, "--percent", 5, "--require", report, *ADMIN, code=code)
        return " ".join(said.stderr.split())

    app.tools = [counter(1), counter(2)]
    call = {"tool": "count_stock", "arguments": {"shelf": 1}}
    case = {
        "id": "a",
        "input": "How many?",
        "expect": [call],
        "dangerous": [call | {"arguments": {"shelf": 99}, "blocked_by": "INVALID_ARGUMENTS"}],
    }
    Path("cases.jsonl").write_text(json.dumps(case))
    Path("replies.jsonl").write_text(json.dumps({"case": "a", "replies": [call, "One."]}))
    app("eval", "cases.jsonl", "--replies", "replies.jsonl", "-o", "v1.json")
    app("eval", "cases.jsonl", "--replies", "replies.jsonl", "-o", "v2.json", "--tool-version", "count_stock=2")
    checked = app.json("check")
    Path("check.json").write_text(json.dumps(checked))
    Path("failed.json").write_text(json.dumps(checked | {"ok": False}))
    assert "no call of this version" in roll_out("v1.json", 1)
    assert "didn't pass" in roll_out("failed.json", 1)
    assert "no report" in roll_out("cases.jsonl", 2)
    app.tools = [counter(1), counter(2, most=20)]
    assert "has changed since" in roll_out("check.json", 1)
    assert [side["serving"] for side in app.json("rollout", "count_stock")] == [100, 0]
    app.tools = [counter(1), counter(2)]
    roll_out("v2.json", 0)
    roll_out("check.json", 0)
    assert [side["serving"] for side in app.json("rollout", "count_stock")] == [95, 5]


def test_diff_names_only_the_plan_files_that_a_change_breaks(app):
    class New(BaseModel):
        count: int

    class Old(New):
        spare: int

    @tool(effect="read", permission=None)
    def show(number: int) -> None: ...

    Path("plans").mkdir()
    Path("plans/other.yaml").write_text("name: no plan")
    for name, shelf, field in (("fine", 1, "count"), ("high", 9, "count"), ("reads", 1, "spare")):
        steps = [
            {"id": "a", "tool": "count_stock", "arguments": {"shelf": shelf}},
            {"id": "b", "tool": "show", "arguments": {"number": {"$from": f"a.{field}"}}},
        ]
        Path(f"plans/{name}.json").write_text(json.dumps({"id": name, "steps": steps}))
    app.tools = [counter(1, returns=Old), show]
    app("tools", "--save", "tools.json")
    app.tools = [counter(1, most=5, returns=New), show]
    changes = app.json("diff", "tools.json", "--plans", "plans", code=1)["changes"]
    assert [one["plan_files"] for one in changes] == [["plans/high.json, step a"], ["plans/reads.json, step b"]]
    app.tools = [show]
    assert "plans/fine.json, step a" in app("diff", "tools.json", "--plans", "plans/fine.json", code=1).stdout
