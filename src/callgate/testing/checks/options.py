"""What an application tells the checks, beyond its tools."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...contract.principal import Principal


@dataclass(frozen=True, kw_only=True)
class CheckOptions:
    """The options of `Checks`, which describes each."""

    probes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    allowed: Mapping[str, Collection[str]] = field(default_factory=dict)
    outsiders: Mapping[str, Collection[Principal]] = field(default_factory=dict)
    principal: Principal = field(default_factory=lambda: Principal("check"))
    reset: Callable[[], object] | None = None
    patience: float = 30
