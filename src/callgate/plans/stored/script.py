"""What a plan was started with. It is stored encrypted, so that any process can take the plan up."""

from __future__ import annotations

from dataclasses import dataclass

from ...pipeline.call.proposal import Vouched
from ...pipeline.runtime.engine import Engine
from ...store.tables.plans import PlanRow
from ...store.tables.requests import Origin
from ...store.vault import Vault
from ..core.step import Step


@dataclass(frozen=True)
class Script:
    origin: Origin
    steps: dict[str, Step]
    """Each after those that it needs."""
    proposed: bool
    """Whether a model wrote it."""
    vouched: Vouched = ()
    """The sources that its literals had when it was started."""

    def seal(self, vault: Vault, plan_id: str) -> bytes:
        steps = list(map(vars, self.steps.values()))
        return vault.seal([self.origin.to_json(), steps, self.proposed, self.vouched], plan_id)

    @staticmethod
    def of(vault: Vault, row: PlanRow) -> Script:
        origin, steps, *rest = vault.unseal(row.request, row.id)
        return Script(Origin.from_json(origin), {step["id"]: Step(**step) for step in steps}, *rest)

    def runs_on(self, engine: Engine) -> bool:
        """A gate that lacks one of its tools leaves it to one that has them all."""
        names = {step.tool for step in self.steps.values()}
        return all(engine.catalogue.find(name, self.origin, engine.controls) for name in names)
