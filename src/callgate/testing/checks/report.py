"""What the checks found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Status = Literal["passed", "failed", "not checked"]


class Failed(Exception):
    """The tool has the defect that this kind of check looks for."""


class NotChecked(Exception):
    """It can't be judged. Without `applies`, there is nothing to judge."""

    def __init__(self, why: str, *, applies: bool = True) -> None:
        super().__init__(why)
        self.applies = applies


@dataclass(frozen=True, kw_only=True)
class CheckResult:
    """One kind of check on one version of a tool. `applies` is false where there was nothing to check."""

    tool: str
    version: int
    kind: str
    status: Status
    detail: str
    applies: bool = True

    def __str__(self) -> str:
        return f"{self.tool} v{self.version}, {self.kind}: {self.status}. {self.detail}"


@dataclass(frozen=True, kw_only=True)
class CheckReport:
    """One result for each tool and each kind of check."""

    results: Sequence[CheckResult]
    strict: bool = False

    @property
    def ok(self) -> bool:
        """Something passed and nothing failed. With `strict`, also nothing that applies was left unchecked."""
        return not self._faults() and any(result.status == "passed" for result in self.results)

    def assert_ok(self) -> None:
        """Raises AssertionError, with a line for each check that stands in the way."""
        __tracebackhide__ = True
        if not self.ok:
            faults = self._faults()
            title = "These checks didn't pass:" if faults else "Nothing could be checked."
            raise AssertionError("\n".join([title, *map(str, faults or self.results)]))

    def _faults(self) -> list[CheckResult]:
        return [
            result
            for result in self.results
            if result.status == "failed" or (self.strict and result.applies and result.status != "passed")
        ]
