"""Who gets through: nobody, each role, and those to whom the example's object doesn't belong."""

from __future__ import annotations

import dataclasses

from ... import internal
from ...contract.principal import Principal, names
from .report import Failed, NotChecked
from .trial import Example, Trial, code

ANYONE = "anyone"


async def permission(trial: Trial) -> str:
    """Check that the tool is refused to those who shouldn't have it, and open to the roles that should."""
    tool, checks, roles = trial.tool, trial.checks, internal.setup(trial.gate).roles
    if trial.hidden:
        if code(await (await trial.case(dry_run=True)).call(tool.name, {})) != "UNKNOWN_TOOL":
            raise Failed("It is hidden, but could be called by name.")
        return "It is hidden: even with its permission, nobody can call it by name."
    example = trial.example(run=False)
    await trial.require_usable(example)
    nobody = dataclasses.replace(checks.principal, permissions=(), roles=())
    expected = names(checks.allowed[tool.name]) if tool.name in checks.allowed else None
    open_to_all = await _admitted(trial, nobody, example)
    if open_to_all and (tool.permission or (expected is not None and ANYONE not in expected)):
        raise Failed("A principal with no role and no permission can call it. Give it a permission=.")
    admitted = {role for role in roles if await _admitted(trial, dataclasses.replace(nobody, roles=[role]), example)}
    if expected is not None:
        wanted = set(roles) if ANYONE in expected else expected
        if extra := sorted(admitted - wanted):
            raise Failed(f"These roles can call it, and shouldn't: {', '.join(extra)}.")
        if lacking := sorted(wanted - admitted) + [ANYONE] * (ANYONE in expected and not open_to_all):
            raise Failed(f"These roles should be able to call it, and can't: {', '.join(lacking)}.")
    listed = checks.outsiders.get(tool.name, ())
    outsiders = [listed] if isinstance(listed, Principal) else listed
    for outsider in outsiders:
        holder = dataclasses.replace(outsider, permissions={*outsider.permissions, *filter(None, [tool.permission])})
        if await _admitted(trial, holder, example):
            who = f"{outsider.user} of tenant {outsider.tenant}"
            raise Failed(f"{who} can touch the example's object, and shouldn't. Check it in an authorize hook.")
    if open_to_all and expected is None and trial.is_write:
        raise NotChecked(f'Anyone may make this write. If that is meant, say so: allowed={{"{tool.name}": "anyone"}}.')
    who = ANYONE if open_to_all else ", ".join(sorted(admitted)) or f"only holders of {tool.permission}"
    refused = [] if open_to_all else [*sorted(roles.keys() - admitted), "a principal with no role"]
    refused += [outsider.user for outsider in outsiders]
    return f"Allowed: {who}." + f" Refused: {', '.join(refused)}." * bool(refused)


async def _admitted(trial: Trial, who: Principal, example: Example) -> bool:
    """A write is dry-run: it passes every gate and runs nothing."""
    task = await trial.case(who, dry_run=True)
    result = await task.call(trial.tool.name, example)
    if result.status == "refused" and code(result) == "INTERNAL_ERROR":
        as_whom = f"role {', '.join(who.roles)}" if who.roles else who.user
        raise Failed(f"For {as_whom} it ended as {await trial.told(task, result)}.")
    # A list from which `visible` has dropped every row shows nothing either.
    emptied = (
        internal.hooks_of(trial.tool).visible is not None and result.data == [] and who.user != trial.principal.user
    )
    return result.status not in ("refused", "failed") and not emptied
