"""What can be wrong with a plan whatever tools there are: its ids, references and cycles."""

from __future__ import annotations

import graphlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...contract.declaration import nearest
from ..core.step import FROM, Step, Where, all_needs, references, source

_ID = re.compile(r"[^.\x00-\x1f\ud800-\udfff]{1,128}")


class Fault(NamedTuple):
    position: int
    where: Where
    problem: str
    code: str = "INVALID_ARGUMENTS"


def faults(steps: Sequence[Step]) -> list[Fault]:
    return list(_of_ids(steps)) or list(_of_needs(steps)) or list(_of_cycles(steps))


def order(steps: Sequence[Step]) -> list[Step]:
    """Each step after those that it needs."""
    by_id = {step.id: step for step in steps}
    sorter: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter(dict.fromkeys(by_id, ()))
    for step in steps:
        sorter.add(step.id, *all_needs(step))
    return [by_id[name] for name in sorter.static_order()]


def _of_ids(steps: Sequence[Step]) -> Iterator[Fault]:
    seen = set()
    for position, step in enumerate(steps):
        if not isinstance(step.id, str) or not _ID.fullmatch(step.id):
            yield Fault(position, ("id",), "an id is 1 to 128 characters, without a dot")
        elif step.id in seen:
            yield Fault(position, ("id",), f"the id {step.id} is repeated: give each step its own")
        else:
            seen.add(step.id)


def _of_needs(steps: Sequence[Step]) -> Iterator[Fault]:
    ids = [step.id for step in steps]
    known = set(ids)

    def missing(name: object) -> str:
        text = str(name)[:128]
        return f"there is no step {text}{nearest(text, ids) if len(ids) <= 100 else ''}"

    for position, step in enumerate(steps):
        for index, need in enumerate(step.needs):
            if not isinstance(need, str) or need not in known:
                yield Fault(position, ("needs", index), missing(need))
        for where, found in references(step.arguments, ("arguments",)):
            if len(found) > 1 or not isinstance(found[FROM], str):
                yield Fault(position, where, 'write a reference as {"$from": "step.field"}, with no other key')
            elif source(found) not in known:
                yield Fault(position, where, missing(source(found)))


def _of_cycles(steps: Sequence[Step]) -> Iterator[Fault]:
    try:
        order(steps)
    except graphlib.CycleError as found:
        cycle = found.args[1][::-1]
        position = next(index for index, step in enumerate(steps) if step.id == cycle[0])
        yield Fault(position, (), f"it is in a cycle: {' needs '.join(cycle[:20])}")
