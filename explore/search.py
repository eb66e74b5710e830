"""Every state of a scenario, breadth first, so that the first trace to a broken promise is a shortest one."""

from collections import deque
from typing import NamedTuple

from . import promises, steps
from .promises import Broken
from .world import Worker


class Search(NamedTuple):
    states: int
    broken: Broken | None = None
    trace: tuple = ()

    def __str__(self):
        lines = [f"  {number:>3}. {line}" for number, line in enumerate(self.trace, 1)]
        return "\n".join([*lines, f"       => {self.broken}"])


def search(scenario):
    start = scenario.start()
    reached_from, queue = {start: None}, deque([start])
    while queue:
        world = queue.popleft()
        try:
            following = [after for _, after in steps.ordinary(world) if after != world]
            if not following:
                promises.check_at_rest(world)
            following += [after for _, after in steps.interventions(world)]
        except Broken as broken:
            return Search(len(reached_from), broken, _trace(reached_from, world, broken))
        for after in following:
            known = len(reached_from)
            reached_from.setdefault(after, world)
            if len(reached_from) > known:
                queue.append(after)
    return Search(len(reached_from))


def _trace(reached_from, world, broken):
    taken = [broken.step] if broken.step else []
    while (before := reached_from[world]) is not None:
        choices = (*steps.ordinary(before), *steps.interventions(before))
        taken.append(next(step for step, after in choices if after == world))
        world = before
    return tuple(template.format(*map(_name, values)) for template, *values in reversed(taken))


def _name(value):
    if not isinstance(value, Worker):
        return value
    return {"caller": f"[{value.call}]", "decider": "the decider", "body": "a body"}.get(value.role, value.role)
