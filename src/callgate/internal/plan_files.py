"""Testing a change of tools against plan files."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..gate import Gate

if TYPE_CHECKING:
    from ..registry.diff import Change


def with_broken_plans(gate: Gate, changes: Sequence[Change], paths: Sequence[Path]) -> list[Change]:
    """The changes, each with the steps that it breaks in these plan files, or folders of them."""
    # Imported here, since only `callgate diff` compares schemas.
    from ..plans.checks import breakage

    settings = gate._settings
    return breakage.with_broken_plans(changes, breakage.read_files(paths), settings.catalogue, settings.limits)
