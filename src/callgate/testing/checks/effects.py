"""The kinds of check that hold what the caller was told against what the probe counts."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable

from ... import internal
from ...contract.options import Retry
from ...contract.result import Result
from ...registry.catalogue import intent_fields
from ...registry.forms import Forms
from ...registry.lint.fields import is_free_text, name_of
from ...registry.lint.linter import waiver
from ...task import Task
from .lookups import questions_to_lookup, require_truth_in_outage
from .report import Failed, NotChecked
from .trial import USED_UP, Example, Trial, code, times

_MISSED = "Its lookup misses a write that happened, or settle= is shorter than the write takes to show."
# Another message is another write; another reason for the same thing is not.
_REASON = re.compile(r"(?:^|_)(?:reason|why|justification|explanation)$|原因|理由")


async def normal(trial: Trial) -> str:
    """Check that each example succeeds, with one effect for a write and none for a read."""
    examples = trial.examples()
    for number, example in enumerate(examples, 1):
        task = await trial.case(dry_run=not trial.runs)
        before = await trial.count(example) if trial.runs else 0
        result = await trial.call(task, example)
        worked = result.ok or result.status == "previewed"
        if number == 1:
            trial.works = worked
        if not worked:
            raise Failed(f"Example {number} ended as {await trial.told(task, result)}.")
        if crashes := await trial.crashes(task):
            raise Failed(f"Example {number} was {result.status}, but something raised on the way: {crashes[0]}")
        if trial.runs and trial.probe:
            effects = await trial.made(example, before)
            if not trial.is_write and effects:
                raise Failed(f"It is declared a read, but example {number} had {times(effects)}.")
            # A state may have been set already.
            if trial.is_write and effects != 1 and not (effects == 0 and trial.tool.idempotent is True):
                raise Failed(f"Example {number} was reported as succeeded, but had {times(effects)}.")
    trial.require_runs()
    if trial.is_write:
        trial.require_probe()
        if not trial.seen:
            raise NotChecked(f"It succeeded, but the probe didn't move. {USED_UP}")
    counted = f", with {'one effect each' if trial.is_write else 'no effect'}" if trial.probe else ""
    return f"{len(examples)} of {len(examples)} examples succeeded{counted}."


async def repeat(trial: Trial) -> str:
    """Check that ten identical calls, and one that is only reworded, have at most one effect."""
    example = trial.example(probed=True)
    task = await trial.case()
    before = await trial.count(example)
    # Gathered whole, so that no call is still running when the next case starts.
    together = await asyncio.gather(*(trial.call(task, example) for _ in range(5)), return_exceptions=True)
    if fault := next((one for one in together if isinstance(one, BaseException)), None):
        raise fault
    results = [one for one in together if isinstance(one, Result)]
    results += [await trial.call(task, example) for _ in range(5)]
    effects = await trial.made(example, before)
    if effects > trial.is_write:
        raise Failed(f"The same call ten times had {times(effects)}. {_why_twice(trial)}")
    if not trial.is_write:
        await _require_success(trial, task, results[-1])
        return "Ten identical calls had no effect."
    await _require_effect(trial, task, next((one for one in results if one.ok), results[0]), effects)
    if reworded := _reworded(trial, example):
        await trial.call(task, example | reworded)
        if (effects := await trial.made(example, before)) > 1:
            raise Failed(f"With {', '.join(reworded)} reworded, it was done again. Leave free text out of intent=.")
    return f"Ten identical calls{' and a reworded one' * bool(reworded)} had {times(effects)}."


def _why_twice(trial: Trial) -> str:
    if not trial.is_write:
        return "It is declared a read."
    if trial.tool.idempotent is True:
        return "It is declared idempotent=True, which is only for a write that sets a state."
    return "Look for an intent argument whose default changes from call to call, or a body that sends twice."


def _reworded(trial: Trial, example: Example) -> Example:
    tool, schema, changed = trial.tool, internal.schema_of(trial.tool), {}
    intent = intent_fields(tool) or ()
    for field in Forms(schema.document).fields() if tool.idempotent is not True else ():
        text, name = example.get(field.path), field.path
        mistaken = _REASON.search(name_of(field)) and not waiver(tool, "free-text-intent", name)
        if isinstance(text, str) and is_free_text(field) and (name not in intent or mistaken):
            fitting = (new for new in (f"{text}!", text[:-1]) if not any(schema.problems(example | {name: new})))
            changed[name] = next(fitting, text)
    return {name: text for name, text in changed.items() if text != example[name]}


async def timeout(trial: Trial) -> str:
    """Check that a lost reply, a lost request and a late one give true results, and never two effects.

    The lookup that settles the lost reply is then asked again, with its downstream down.
    """
    example, faults, name = trial.example(), trial.faults, trial.tool.name
    if not trial.is_write:
        task = await trial.case()
        trial.tool.retry = Retry(delay=0.01)
        faults.lose_reply(name)
        if not (result := await trial.call(task, example)).ok:
            raise Failed(f"Asked again after a lost reply, it ended as {await trial.told(task, result)}.")
        return "After a lost reply it was asked again, and answered."
    if trial.probe is None:
        await _try_lookup_alone(trial, example)
    trial.require_probe()
    with questions_to_lookup(trial) as questions:
        lost_reply = await _survives(trial, example, "a lost reply", _settle(trial), lambda: faults.lose_reply(name))
    met_outage = await require_truth_in_outage(trial, questions)
    # Where the fault is known to send nothing, there is nothing to wait for; a late request must have time to land.
    ends = [
        lost_reply,
        await _survives(trial, example, "a lost request", 0, lambda: faults.lose_request(name)),
        await _survives(
            trial,
            example,
            "a timeout whose request landed late",
            max(_settle(trial), trial.checks.patience),
            lambda: faults.land_late(name, after=0.05),
        ),
    ]
    said = "A lost reply, a lost request and a timeout never had two effects, and the results were true."
    said += ' In an outage, its lookup never said "not there".' * met_outage
    if "unknown" not in ends:
        return said
    if internal.hooks_of(trial.tool).lookup:
        return f'{said} As settle="never" says, what its lookup missed stayed unknown until a person settled it.'
    return f"{said} With no lookup, each stayed unknown until a person settled it."


async def _try_lookup_alone(trial: Trial, example: Example) -> None:
    """What the lookup says in an outage can be judged without counting effects."""
    if internal.hooks_of(trial.tool).lookup is None:
        return
    task = await trial.case()
    await trial.forget()
    trial.tool.retry = Retry(attempts=1, delay=0.01, within=min(_settle(trial) + 3, trial.checks.patience))
    trial.faults.lose_reply(trial.tool.name)
    with questions_to_lookup(trial) as questions:
        await trial.call(task, example)
    await require_truth_in_outage(trial, questions)


async def _survives(trial: Trial, example: Example, fault: str, settle: float, inject: Callable[[], None]) -> str:
    tool, patience, task = trial.tool, trial.checks.patience, await trial.case()
    before = await trial.count(example)
    await trial.forget()
    if not (miss_proves_nothing := tool.settle == "never"):
        tool.settle = settle
    tool.retry = Retry(delay=0.01, within=min(settle, patience) + min(patience, 3))
    inject()
    result = await trial.call(task, example)
    first = await trial.made(example, before)
    if result.status in ("failed", "refused") and first:
        raise Failed(f"After {fault} it was reported as {await trial.told(task, result)}, but had {times(first)}.")
    # What a model does next.
    tool.retry = Retry(within=0)
    await trial.call(task, example)
    effects, looks = await trial.made(example, before), internal.hooks_of(tool).lookup is not None
    if effects > 1:
        cause = "The downstream doesn't drop a second send, as idempotent= says." if tool.idempotent else _MISSED
        raise Failed(f"After {fault} it had {times(effects)}. {cause}")
    if result.ok and not first and fault == "a lost request" and tool.idempotent is not True:
        cause = " Its lookup finds what this call didn't do: look for ctx.idempotency_key." * looks
        raise Failed(f"After {fault} it was reported as succeeded, but had no effect.{cause}")
    if result.status == "unknown":
        if crashes := await trial.crashes(task):
            raise Failed(f"After {fault} it couldn't be settled: {crashes[0]}")
        if tool.idempotent or (looks and not miss_proves_nothing):
            raise NotChecked(f"After {fault} it was still unknown when patience= ({patience:g} s) ran out.")
        if first or fault == "a lost request":
            return "unknown"
    await _require_effect(trial, task, result, first)
    return result.status


async def compensation(trial: Trial) -> str:
    """Check that the write's compensation takes the probe's count back to where it was, once."""
    if internal.hooks_of(trial.tool).compensate is None:
        raise NotChecked("It has no compensation." if trial.is_write else "A read needs none.", applies=False)
    example, task = trial.example(), await trial.case()
    before = await trial.count(example)
    done = await trial.call(task, example)
    await _require_success(trial, task, done)
    effects, execution = await trial.made(example, before), done.execution_id or ""
    named, declared = await internal.stored_compensation(trial.gate, execution), internal.undone_by(trial.tool)
    undone = await trial.completed(task, await task.compensate(execution))
    if code(undone) == "UNKNOWN_TOOL":
        raise Failed(f"Its compensation names {named!r}, which is no tool of this gate.")
    if named and declared and {named, undone.tool}.isdisjoint(declared):
        raise Failed(f"Its compensation names {named!r}, but compensate(tool=) declares {' or '.join(declared)}.")
    if not undone.ok:
        raise Failed(f"Its compensation ended as {await trial.told(task, undone)}.")
    trial.require_probe()
    if not effects:
        raise NotChecked(f"The probe didn't move, so there was no effect to undo. {USED_UP}")
    await trial.completed(task, await task.compensate(execution))
    if (after := await trial.count(example)) != before:
        raise Failed(f"{undone.tool} succeeded, but the probe counted {before} before the write and {after} after.")
    return f"{undone.tool} undid it, once."


async def _require_success(trial: Trial, task: Task, result: Result) -> None:
    if result.ok:
        return
    told = await trial.told(task, result)
    if await trial.crashes(task) or code(result) == "INTERNAL_ERROR":
        raise Failed(f"Its example ended as {told} this time.")
    raise NotChecked(f"Its example ended as {told} this time. {USED_UP}")


async def _require_effect(trial: Trial, task: Task, result: Result, effects: int) -> None:
    await _require_success(trial, task, result)
    if effects != 1 and not (effects == 0 and trial.tool.idempotent is True and trial.seen):
        raise NotChecked(f"The probe counted {times(effects)} this time, so a second wouldn't show. {USED_UP}")


def _settle(trial: Trial) -> float:
    """With "never" there is no time to wait for."""
    return 0 if trial.tool.settle == "never" else trial.tool.settle
