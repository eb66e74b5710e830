"""What a row of the table of gates says, and what a gate may answer."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, IntFlag, StrEnum, auto

from ...contract.result import Result
from ...protocol.execution import ExecutionRow
from ..call.call import Call
from ..call.kinds import ALL, Kind


class Stage(StrEnum):
    """The table is run in four parts, since some are run more often than others."""

    ADMISSION = "admission"
    """Once, and again before work that comes some time later."""
    REPLAY = "replay"
    """For each view of the ledger."""
    DECISION = "decision"
    """For each view of the ledger in which the call is new."""
    ATTEMPT = "attempt"
    """Just before each attempt."""


class Target(IntFlag):
    """What is called."""

    READ = auto()
    WRITE = auto()
    PLAN = auto()
    """`run_plan` or `undo_write` itself. The calls that it makes are reads and writes."""
    ANY = READ | WRITE | PLAN


class LookAgain(Enum):
    """The gate has waited, or has changed the ledger, so the write's view is old."""

    LOOK_AGAIN = auto()


LOOK_AGAIN = LookAgain.LOOK_AGAIN

Stop = Result | ExecutionRow | LookAgain
"""Why a call goes no further: it has its answer, or an earlier execution is its answer, or it must look again."""


@dataclass(frozen=True)
class Check:
    """One gate. `decide` returns None to let the call pass, raises a Refusal to refuse it, or returns a `Stop`."""

    name: str
    decide: Callable[[Call], Awaitable[Stop | None]]
    stage: Stage = Stage.DECISION
    applies_to: frozenset[Kind] = ALL
    targets: Target = Target.ANY
    only_if: Callable[[Call], object] | None = None
    """For a gate that most tools give nothing to decide."""
    reads_ledger: bool = False
    """It does something that can't be taken back, such as asking a hook or a person, so it needs a true view of the
    ledger. The other gates can work from the guess that the ledger is empty."""
    recorded: bool = True
    """Whether audit events list it. Those that only wait or pass an answer on are left out."""
    comes_last: bool = False
    """It answers the call, or must be fresh. So it runs after the rest of its stage, wherever a new row is put."""
