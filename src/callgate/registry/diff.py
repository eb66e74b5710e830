"""What changed between a snapshot and the tools as they are, and which changes may not be released so."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..contract.values import dumps
from .facts import Facts
from .forms import written
from .schema_diff import Difference, differences
from .usage import Usage

_VERSION = "a new version: declare the changed tool with version={}"
_NAME = "a new name: under this one, a write that was made before would run again"
_KEEPING = "to stay until nobody calls it; then save a new snapshot"
_Versions = Mapping[int, Facts]


def _asks_more(old: Sequence[Facts], new: Sequence[Facts]) -> bool:
    """Whether a call may wait for someone whom it didn't wait for, or run at another moment."""
    unmatched = list(old)
    for approval in sorted(new, key=lambda one: (one["conditional"], -one["count"])):
        if (before := next((one for one in unmatched if _covers(one, approval)), None)) is None:
            return True
        unmatched.remove(before)
    return False


def _covers(old: Facts, new: Facts) -> bool:
    is_same = (old["approver"], old["run"]) == (new["approver"], new["run"])
    return bool(is_same and old["count"] >= new["count"] and (new["conditional"] or not old["conditional"]))


def _allows_fewer(old: Any, new: Any) -> bool:
    return any(path not in old or (only and not set(old[path] or [None]) <= set(only)) for path, only in new.items())


# Whether a change of this fact, from one value to another, can break a caller.
_BREAKS: dict[str, Callable[[Any, Any], bool]] = {
    "effect": lambda old, new: True,
    "permission": lambda old, new: new is not None,
    "hidden": lambda old, new: bool(new),
    "approvals": _asks_more,
    # Only a write that sets a state is run again when it is repeated.
    "idempotency": lambda old, new: "state" in (old, new),
    "compensation": lambda old, new: new is None,
    "business_id": lambda old, new: old is not None,
    # A caller that never passes on the user's words would now be refused.
    "sourced": _allows_fewer,
    "untrusted": lambda old, new: old is not True and (new is True or not set(new or ()) <= set(old or ())),
}
_HARMLESS = ("description", "owner", "system", "sla", "timeout", "resource", "quota", "rate", "hooks", "tags")


@dataclass(frozen=True, kw_only=True)
class Change:
    """One difference between a tool in the snapshot and that tool now, with the callers that it may affect."""

    tool: str
    old_version: int | None
    version: int | None
    argument: str | None = None
    change: str
    breaking: bool
    needs: str | None = None
    """Set when the change may not be released as it is."""
    callers: Sequence[str] = ()
    plan_files: Sequence[str] = ()
    """Each plan file that it breaks, with the step."""


def compare(saved: Sequence[Facts], present: Sequence[Facts], usage: Usage) -> list[Change]:
    """Every change from the `saved` tools to the `present` ones, by name."""
    olds, news = _by_name(saved), _by_name(present)
    added = [versions[max(versions)] for name, versions in news.items() if name not in olds]
    changes: list[Change] = []
    for name in sorted(olds.keys() | news.keys()):
        before, after = olds.get(name, {}), news.get(name, {})
        if not before:
            changes += (
                Change(tool=name, old_version=None, version=number, change="new tool", breaking=False)
                for number in after
            )
        elif not after:
            changes += (_removal(old, added, _callers(old, present, usage)) for old in before.values())
        else:
            for old, new in _pairs(before, after):
                changes += _changes(old, new, max(*before, *after) + 1, _callers(old, present, usage))
    return changes


def _by_name(tools: Sequence[Facts]) -> dict[str, dict[int, Facts]]:
    found: dict[str, dict[int, Facts]] = {}
    for facts in tools:
        found.setdefault(facts["name"], {})[facts["version"]] = facts
    return found


def _pairs(before: _Versions, after: _Versions) -> list[tuple[Facts, Facts]]:
    """Each version with itself, one that is gone with its heir, and a new one with the one that it follows."""
    pairs = {(old, min((new for new in after if new >= old), default=max(after))) for old in before}
    for new in after.keys() - before.keys():
        pairs.add((max((old for old in before if old < new), default=min(before)), new))
    return [(before[old], after[new]) for old, new in sorted(pairs)]


def _removal(old: Facts, added: Sequence[Facts], callers: Sequence[str]) -> Change:
    heir = next((new["name"] for new in added if _takes_over(old, new)), None)
    return Change(
        tool=old["name"],
        old_version=old["version"],
        version=None,
        change=f"replaced by {heir}, which has another intent" if heir else "tool removed",
        breaking=True,
        needs=None if heir else _KEEPING,
        callers=callers,
    )


def _takes_over(old: Facts, new: Facts) -> bool:
    """Whether this is the new name that a change of intent asks for."""
    alike = difflib.SequenceMatcher(None, old["name"], new["name"]).ratio() >= 0.7
    same = all(old.get(fact, new[fact]) == new[fact] for fact in ("effect", "permission", "system"))
    if not (same and (alike or old.get("description") == (new["description"] or None))):
        return False
    return _intent_changed(old, new) or any(one.rekeys for one in _arguments(old, new))


def _intent_changed(old: Facts, new: Facts) -> bool:
    return None not in (old["intent"], new["intent"]) and set(old["intent"]) != set(new["intent"])


def _callers(old: Facts, present: Sequence[Facts], usage: Usage) -> list[str]:
    seen = usage.callers(old["name"], old["version"])
    callers = [f"{kind[:-1]} {name}" for kind, names in seen.items() for name in (*names, *old.get(kind, ()))]
    callers += [f"compensation of {tool['name']}" for tool in present if old["name"] in (tool["compensation"] or ())]
    return list(dict.fromkeys(callers))


def _changes(old: Facts, new: Facts, next_version: int, callers: Sequence[str]) -> Iterator[Change]:
    found = [*_facts(old, new), *_errors(old, new), *_arguments(old, new), *_result(old, new)]
    if old["version"] != new["version"]:
        found.insert(0, Difference(f"version {new['version']} follows version {old['version']}", False))
    for one in sorted(found, key=lambda one: not (one.breaking or one.rekeys)):
        breaking, versioned = one.breaking or one.rekeys, new["version"] > old["version"]
        yield Change(
            tool=new["name"],
            old_version=old["version"],
            version=new["version"],
            argument=written(one.steps) or None,
            change=one.text,
            breaking=breaking,
            needs=_NAME if one.rekeys else _VERSION.format(next_version) if breaking and not versioned else None,
            callers=callers if breaking else (),
        )


def _facts(old: Facts, new: Facts) -> Iterator[Difference]:
    if _intent_changed(old, new):
        was, now = (", ".join(facts["intent"]) for facts in (old, new))
        yield Difference(f"intent fields changed from ({was}) to ({now})", True, rekeys=True)
    for fact in (*_BREAKS, *_HARMLESS):
        if fact in old and old[fact] != new[fact]:
            values = "" if fact == "description" else f" from {dumps(old[fact])} to {dumps(new[fact])}"
            yield Difference(f"{fact} changed{values}", fact in _BREAKS and _BREAKS[fact](old[fact], new[fact]))


def _errors(old: Facts, new: Facts) -> Iterator[Difference]:
    """Applications and prompts act on a code, so one that is gone breaks them."""
    was, now = old.get("errors", {}), new["errors"]
    for code in sorted(was.keys() | now.keys()):
        if code not in now:
            yield Difference(f"error code {code} removed", True)
        elif code in was and was[code] != now[code]:
            yield Difference(f"error code {code} is described differently", False)
        elif code not in was and "errors" in old:
            yield Difference(f"error code {code} added", False)


def _arguments(old: Facts, new: Facts) -> Iterator[Difference]:
    if dumps(old["schema"]) != dumps(new["schema"]):
        intent = set(old["intent"] or ()) & set(new["intent"] or ())
        for one in differences(old["schema"], new["schema"]):
            rekeys = one.rekeys and bool(one.steps) and one.steps[0] in intent
            yield Difference(one.text + ", in the intent" * rekeys, one.breaking, one.steps, rekeys)


def _result(old: Facts, new: Facts) -> Iterator[Difference]:
    """Plans and applications read results, so a field that is gone breaks them."""
    if old.get("returns") and new["returns"] and old["returns"] != new["returns"]:
        lost = [one for one in differences(old["returns"], new["returns"]) if one.refuses]
        yield from (Difference(one.text, True, ("(result)", *one.steps)) for one in lost)
        if not lost:
            yield Difference("its result's schema changed", False)
