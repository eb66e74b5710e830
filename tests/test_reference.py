"""The manual's tables say what the code's do."""

import dataclasses
import inspect
import re

from callgate import Gate, Limits, Task
from callgate.contract import hooks
from callgate.contract.refusals import CODES
from callgate.contract.tool import Options
from callgate.pipeline.gates import table
from callgate.protocol import execution
from tests.support.programs import ROOT

REFERENCE = (ROOT / "docs/reference.md").read_text(encoding="utf-8")


def rows(heading, page=REFERENCE):
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| `")]


def named(heading):
    return {name for row in rows(heading) for name in re.findall(r"`(?:Approval\.)?(\w+)", row[0])}


def test_the_state_diagram_is_the_tables():
    assert f"```mermaid\n{execution.diagram()}\n```" in (ROOT / "docs/architecture.md").read_text(encoding="utf-8")


def test_the_list_of_gates_is_the_tables():
    assert f"\n{table.diagram()}\n\n" in (ROOT / "docs/architecture.md").read_text(encoding="utf-8")


def test_every_error_code_is_listed_as_it_is():
    codes = rows("Error codes", (ROOT / "docs/troubleshooting.md").read_text(encoding="utf-8"))
    listed = {code.strip("`"): (kind, retryable == "yes") for code, kind, retryable, _, _ in codes}
    assert listed == {code: facts[:2] for code, facts in CODES.items()}


def test_every_limit_is_listed_with_its_default():
    listed = {name.strip("`"): int(default.replace(",", "")) for name, default, _ in rows("Limits")[1:]}
    assert listed == dataclasses.asdict(Limits())


def test_every_option_hook_and_method_is_listed():
    def methods(owner):
        return {name for name, _ in inspect.getmembers(owner, inspect.isfunction) if name[0] != "_"}

    assert set(Options.__annotations__) <= named("Tools")
    assert set(hooks.EXTRA) <= named("Hooks")
    assert methods(Gate) | set(inspect.signature(Gate).parameters) - {"tools"} == named("Gate")
    assert methods(Task) == named("Task")
