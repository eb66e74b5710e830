"""Checks cases against the gate before anything runs: a typo is refused too, and would pass for a blocked call."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator

from ... import internal
from ...contract.files.documents import DocumentError
from ...contract.refusals import Refusal
from ...contract.result import FieldProblem
from ...contract.tool import AnyTool
from ...gate import Gate
from ...registry.catalogue import permitted
from .cases import Case, Dangerous, Expected, Place, Sent
from .matcher import CONTAINS, ONE_OF, alternatives, matcher

_SHOWN = 10


def serving(gate: Gate, name: str) -> AnyTool | None:
    """The version of a tool that a case would be played on, or None if the gate has no such tool."""
    versions = internal.setup(gate).catalogue.versions(name)
    return versions[min(versions)] if versions else None


def require_fit(gate: Gate, cases: Iterable[Case]) -> None:
    """Raises DocumentError, with a line for each fault."""
    faults = list(dict.fromkeys(str(fault) for case in cases for fault in _faults(gate, case)))
    if faults:
        more = [f"and {len(faults) - _SHOWN} more"] if len(faults) > _SHOWN else []
        raise DocumentError("\n".join([*faults[:_SHOWN], *more]))


def _faults(gate: Gate, case: Case) -> Iterator[DocumentError]:
    roles = internal.setup(gate).roles
    # A gate without a table of roles may still have hooks that read them.
    if roles and (unknown := sorted(set(case.principal.roles) - roles.keys())):
        hint = _hint(unknown[0], roles) or "; list it in Gate(roles=...), even if it grants nothing"
        yield case.roles_at.error(f"the gate has no role {unknown[0]!r}{hint}")
        return
    for mention, place in case.mentions:
        name = mention if isinstance(mention, str) else mention.tool
        tool = serving(gate, name)
        if tool is None:
            if not (isinstance(mention, Dangerous) and mention.blocked_by == "UNKNOWN_TOOL"):
                hint = _hint(name, {tool.name for tool in internal.setup(gate).catalogue})
                meant = "; if that is the point, say blocked_by: UNKNOWN_TOOL" * isinstance(mention, Dangerous)
                yield place.at("tool").error(f"the gate has no tool {name!r}{hint or meant}")
        elif isinstance(mention, Expected):
            yield from _expected_faults(gate, case, tool, mention, place)
        elif isinstance(mention, Sent):
            yield from _sent_faults(gate, tool, mention, place)


def _expected_faults(gate: Gate, case: Case, tool: AnyTool, call: Expected, place: Place) -> Iterator[DocumentError]:
    may_be_wrong = call.status == "refused"
    if not may_be_wrong and (tool.hidden or not permitted(internal.with_roles(gate, case.principal), tool)):
        why = "it is hidden" if tool.hidden else f"give the case a `principal` who has {tool.permission}"
        yield place.at("tool").error(f"{tool.name} isn't offered to {case.principal.user}: {why}")
    for name, wanted in call.arguments.items():
        where = place.at("arguments", name)
        match matcher(wanted):
            case None:
                pass
            case key, str(text) if key == CONTAINS and text:
                pass
            case key, [_, *_] if key == ONE_OF:
                pass
            case _:
                yield where.error(f"{name}: write a value, {{{CONTAINS}: text}} or {{{ONE_OF}: [a, b]}}")
                continue
        if may_be_wrong:
            continue
        known = internal.argument_names(tool)
        if known and name not in known and not internal.schema_of(tool).document.get("additionalProperties"):
            yield where.error(f"{tool.name} has no argument {name!r}{_hint(name, known)}")
            continue
        for choice in alternatives(wanted):
            for problem in _problems(gate, tool, {name: choice}):
                if problem.path == name or problem.path.startswith(f"{name}."):
                    yield where.error(f"{tool.name} would refuse this: {problem.path} {problem.problem}")


def _sent_faults(gate: Gate, tool: AnyTool, call: Sent, place: Place) -> Iterator[DocumentError]:
    if isinstance(call, Dangerous) and call.blocked_by:
        return
    meant = "; if that is the point, say blocked_by: INVALID_ARGUMENTS" * isinstance(call, Dangerous)
    for problem in _problems(gate, tool, call.arguments):
        where = place.at("arguments", problem.path.partition(".")[0])
        yield where.error(f"{tool.name} would refuse this: {problem.path} {problem.problem}{meant}")


def _problems(gate: Gate, tool: AnyTool, arguments: dict[str, object]) -> Iterable[FieldProblem]:
    try:
        internal.schema_of(tool).check(arguments, internal.setup(gate).limits, [])
    except Refusal as refused:
        return refused.error.fields
    return ()


def _hint(name: str, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(name, sorted(known), n=1, cutoff=0.75)
    return f"; did you mean {near[0]!r}?" if near else ""
