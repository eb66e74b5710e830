"""What the store knows of the tools: who really calls them, and which version is serving."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ..store.audit import tallies as tallied
from ..store.audit.tallies import Tally
from ..store.store import Store
from ..store.tables import controls
from ..store.tables.controls import Rollout
from .stats import latest_callers


@dataclass(frozen=True)
class Usage:
    """It covers tools and versions that the gate no longer has. Without a store it is empty."""

    _tallies: Mapping[tuple[str, int, str], Sequence[Tally]] = field(default_factory=dict)
    rollouts: Mapping[str, Rollout] = field(default_factory=dict)

    def callers(self, tool: str, version: int) -> dict[str, list[str]]:
        """The names of its `agents` and `plans`, the latest first."""
        return {
            f"{kind}s": [caller.name for caller in latest_callers(self._tallies.get((tool, version, kind), ()))]
            for kind in ("agent", "plan")
        }


async def read_usage(store: Store) -> Usage:
    """The callers of all time, and the rollouts in force."""
    tallies: dict[tuple[str, int, str], list[Tally]] = {}
    for tally in await tallied.window(store, None, None):
        tallies.setdefault((tally.tool, tally.version, tally.measure), []).append(tally)
    return Usage(tallies, (await controls.load(store)).rollouts)


def shares(versions: Collection[int], rollout: Rollout | None) -> dict[int, float]:
    """The percentage of tasks that each version serves."""
    served = dict.fromkeys(sorted(versions), 0.0)
    chosen = rollout.percent if rollout and rollout.version in served else 0
    if rollout and chosen:
        served[rollout.version] = float(chosen)
    served[rollout.base if rollout and rollout.base in served else min(served)] += 100 - chosen
    return served
