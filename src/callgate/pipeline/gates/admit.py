"""The gates that say who may call what: name, permission, arguments, authorize, kill switch and rules."""

from __future__ import annotations

import dataclasses
import inspect

from ...contract.arguments.parser import parse
from ...contract.principal import Principal
from ...contract.refusals import Refusal, refusal
from ...contract.tool import AnyTool
from ...registry.catalogue import permitted, switch_on
from ...store.tables.requests import Origin
from ..call import hooks
from ..call.audit_record import AuditRecord
from ..call.call import Call, Proposal
from ..runtime.budgets import Memory
from ..runtime.engine import Engine
from ..runtime.timeouts import finish

_UNIDENTIFIED = refusal("INTERNAL_ERROR", "The user's rights couldn't be checked.").error


class _WrongAnswer(TypeError):
    pass


async def admit(engine: Engine, proposal: Proposal, tool: AnyTool | None, trail: AuditRecord, memory: Memory) -> Call:
    origin = proposal.origin
    with trail.gate("tool"):
        if tool is None:
            raise engine.catalogue.unknown(proposal.name, origin, engine.controls)
    with trail.gate("permission"):
        if proposal.deferred and not proposal.by_rule:
            origin = await as_now(engine, origin, trail)
        _require_permission(proposal, origin, tool)
    with trail.gate("arguments"):
        if proposal.cut_off:
            raise refusal("MALFORMED_ARGUMENTS", "Your reply was cut off during this call, so it was not run.")
        trail.parsed = parse(proposal.arguments, engine.limits, trail.repairs)
        arguments = tool._schema.check(trail.parsed, engine.limits, trail.repairs)
    trail.arguments = tool._schema.shown(arguments)
    if trail.arguments != arguments.given:
        trail.secrets = [secret for secret in tool._schema.redactor.secrets(arguments.given) if len(secret) >= 3]
    if proposal.secrets:
        trail.conceal(proposal.secrets)
    call = Call(engine, proposal, tool, arguments, trail, origin, memory)
    await authorize(call)
    return call


def _require_permission(proposal: Proposal, origin: Origin, tool: AnyTool) -> None:
    if not (proposal.by_rule or permitted(origin.principal, tool)):
        raise refusal("PERMISSION_DENIED", "This user may not use this tool.")


async def authorize(call: Call) -> None:
    if (hook := call.tool._hooks.authorize) and not call.proposal.by_rule:
        with call.trail.gate("authorize"):
            if not await hooks.demand(call, hook, bool):
                raise denied()


def denied() -> Refusal:
    return refusal("PERMISSION_DENIED", "This user may not touch that.")


async def as_now(engine: Engine, origin: Origin, trail: AuditRecord) -> Origin:
    """The origin with its principal as the application knows it now."""
    settings, was = engine.settings, origin.principal
    if origin.by_role:
        was = dataclasses.replace(was, permissions=set(was.permissions).difference(origin.by_role))
    now, error = await identify(engine, was)
    if error:
        trail.fault("identity", error)
        # A directory that is down for a moment mustn't fail a plan for good.
        raise Refusal(dataclasses.replace(_UNIDENTIFIED, retryable=not isinstance(error, _WrongAnswer)))
    if now is None:
        raise refusal("PERMISSION_DENIED", "This user is no longer known.")
    return origin._replace(principal=settings.with_roles(now), by_role=settings.granted(now))


async def identify(engine: Engine, was: Principal) -> tuple[Principal | None, BaseException | None]:
    """What the application's `identity` says of a principal, or why it couldn't."""
    if (identity := engine.settings.identity) is None:
        return was, None
    is_async = inspect.iscoroutinefunction(identity)
    now, error = await finish(engine.threads, lambda: identity(was), engine.limits.hook_timeout, is_async=is_async)
    if now is None or (isinstance(now, Principal) and (now.tenant, now.user) == (was.tenant, was.user)):
        return now, error
    return None, _WrongAnswer("it must return the same user as a Principal, or None")


async def readmit(call: Call) -> None:
    """Before work that comes some time after the call was admitted."""
    if call.proposal.by_rule:
        return
    with call.trail.gate("permission"):
        call.origin = await as_now(call.engine, call.origin, call.trail)
        _require_permission(call.proposal, call.origin, call.tool)
    await authorize(call)


def require_enabled(call: Call) -> None:
    with call.trail.gate("switch"):
        if switch_on(call.engine.controls, call.tool, call.origin.principal.tenant):
            raise refusal("TOOL_DISABLED", "This tool has been switched off.")


def require_budget(call: Call) -> None:
    if call.proposal.counted:
        with call.trail.gate("budget"):
            call.memory.check(call.number, call.identity)


async def require_rules(call: Call) -> None:
    if call.tool._hooks.rules:
        with call.trail.gate("rules"):
            for rule in call.tool._hooks.rules:
                await hooks.demand(call, rule, type(None))
