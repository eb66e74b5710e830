"""Tools and calls. Where the pipeline has a hash, the model has the text that would be hashed."""

import functools
from typing import NamedTuple

from callgate.protocol.execution import ExecutionRow
from callgate.protocol.policy import Policy

USER = TENANT = "-"


class Tool(NamedTuple):
    """A write with one intent argument, `value`, and one other argument, `note`."""

    name: str
    policy: Policy
    settle: float = 1
    resource: str | None = "thing"
    verifies: bool = False
    undone_by: "Tool | None" = None
    """Its compensation is a call of that tool with the same value, and no note."""


class Call(NamedTuple):
    """What a caller asks for, and the keys that follow from it. `call` makes one."""

    tool: Tool
    value: str
    note: str
    task: str
    own_key: str | None
    delivery: str | None
    has_reply_id: bool
    undoes: str | None
    key: str
    intent: str
    terms: str
    likeness: str
    resource: str

    @property
    def detail(self):
        """What a delivery's id was used for."""
        return f"{self.terms}{self.note}"

    def __str__(self):
        named = {"note": self.note, "key": self.own_key, "id": self.delivery}
        extras = "".join(f", {name}={value}" for name, value in named.items() if value)
        return f"{self.tool.name}({self.value!r}{extras}) in {self.task or 'the standing task'}"


@functools.cache
def call(tool, value="a", *, note="", task="task 1", key=None, call_id=None, reply_id=None, undoes=None):
    """With `undoes`, it is the stored compensation of that execution."""
    terms = f"{tool.name}({value})"
    intent = f"{task}/{terms}"
    own_key = f"undo {undoes}" if undoes else key and f"{tool.name}/{key}"
    return Call(
        tool=tool,
        value=value,
        note=note,
        task=task,
        own_key=own_key,
        delivery=call_id and (f"{reply_id}/{call_id}" if reply_id else call_id),
        has_reply_id=reply_id is not None,
        undoes=undoes,
        key=own_key or intent,
        intent=intent,
        terms=terms,
        likeness=f"like {tool.name}({value.strip().lower()})",
        resource=tool.resource or f"{task}/{tool.name}",
    )


def compensation(of, undoes=None):
    """The call that would undo the call `of`, if there is one."""
    return of.tool.undone_by and call(of.tool.undone_by, of.value, task=of.task, undoes=undoes)


@functools.cache
def proposed(made, execution_id, generation, undoes):
    """The row of a first claim. In place of the encrypted request it holds the call itself."""
    return ExecutionRow(
        id=execution_id,
        key=made.key,
        generation=generation,
        intent=made.intent,
        terms=made.terms,
        given=made.terms,
        likeness=made.likeness,
        resource=made.resource,
        tenant=TENANT,
        user_id=USER,
        task=made.task,
        tool=made.tool.name,
        version=1,
        kind="compensation" if made.undoes else "proposal",
        downstream_key=execution_id,
        settle=made.tool.settle,
        approval_id=None,
        plan_id=None,
        step_id=None,
        undoes=undoes,
        request=made,
    )
