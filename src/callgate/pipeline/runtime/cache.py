"""Recent answers of reads, kept in this process."""

from __future__ import annotations

import copy
from collections import OrderedDict, defaultdict

from ...contract.returns import Answer
from ...contract.tool import AnyTool
from .clock import Clock

_ENTRIES = 10_000


class Cache:
    """A write to a system makes all that was read from it stale."""

    def __init__(self, clock: Clock) -> None:
        self._now = clock.steady
        self._answers: OrderedDict[str, tuple[float, int, object, Answer]] = OrderedDict()
        self._writes: defaultdict[str | None, int] = defaultdict(int)

    def clear(self, system: str | None) -> None:
        self._writes[system] += 1

    def era(self, tool: AnyTool) -> int:
        """Taken before a read begins, so that one that overlaps a write isn't kept."""
        return self._writes[tool.system]

    def get(self, tool: AnyTool, key: str) -> tuple[object, Answer] | None:
        kept = self._answers.get(key)
        if kept and kept[0] > self._now() and kept[1] == self.era(tool):
            return kept[2], copy.deepcopy(kept[3])
        return None

    def put(self, tool: AnyTool, key: str, era: int, value: object, answer: Answer) -> None:
        self._answers.pop(key, None)
        self._answers[key] = self._now() + (tool.cache or 0), era, value, copy.deepcopy(answer)
        if len(self._answers) > _ENTRIES:
            self._answers.popitem(last=False)
