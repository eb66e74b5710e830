"""Why a plan is where it is. That is stored as reasons, and put into words when it is read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ...contract.sentences import Sentence
from ...store.tables.plans import BACK, FORWARD, PlanRow
from ...store.vault import Vault
from ..core.decision import IN_DOUBT, Mark, Move, failures
from .progress import Progress

_MOST = 20

WORDS = {
    # Of a step.
    "step_failed": "Step {step} failed with {code}: {message}",
    "step_undone_outside": "Step {step} was undone from outside the plan.",
    "step_duplicate": "Step {step} was done before this plan, and may or may not be wanted again. "
    "Retry the plan to take it as done, or allow the repeat first to run it.",
    "step_unknown": "Step {step} has an unknown outcome, which a person must resolve.",
    "step_unconfirmed": "Step {step} is not confirmed yet.",
    "step_needs_approval": "Step {step} is waiting for approval.",
    "step_turned_away": "Step {step} was turned away for now, and will be tried again.",
    "step_turned_away_with": "Step {step} was turned away for now with {code}, and will be tried again.",
    # Of its compensation.
    "undo_failed": "Undoing step {step} failed with {code}: {message}",
    "undo_failed_unexplained": "Undoing step {step} failed.",
    "undo_unknown": "Undoing step {step} has an unknown outcome, which a person must resolve.",
    "undo_unconfirmed": "Undoing step {step} is not confirmed yet.",
    "undo_needs_approval": "Undoing step {step} is waiting for approval.",
    "undo_turned_away": "Undoing step {step} was turned away for now, and will be tried again.",
    "undo_turned_away_with": "Undoing step {step} was turned away for now with {code}, and will be tried again.",
    # Of the whole plan.
    "optional_not_done": "These optional steps were not done: {steps}.",
    "given_up": "The plan was given up.",
    "abort_waits": "An operator has aborted the plan. No further step will run, and it is wound up once that is known.",
    "closed": "An operator has closed the plan. These writes stand: {steps}.",
    "closed_with_nothing": "An operator has closed the plan. These writes stand: none.",
    "all_undone": "Every write that the plan made has been undone.",
    "no_write": "The plan made no write.",
    "still_to_undo": "Still to be undone: {steps}.",
    "only_forward": "The plan can only go forward: these can't be undone, or another plan or call relies on them: "
    "{steps}.",
    "as_stored": "{text}",
    # Of what Retry or Abort would do.
    "would_run": "Runs these steps: {steps}.",
    "would_take_as_done": "Takes these steps as done by the earlier call, and never undoes them: {steps}.",
    "would_wait": "Runs no further step, and waits until the outcome of these is known: {steps}.",
    "would_undo": "Undoes these steps, in this order: {steps}.",
    "would_undo_if_done": "Whichever of those has happened is undone too. If it can't be, nothing is undone.",
    "would_close_if_undo_fails": "If undoing fails again, the plan is closed and what is left stands.",
    "would_stop_if_undo_fails": "If undoing fails, the plan waits for a person.",
    "would_close": "Closes the plan and undoes nothing, since these can't be undone or are relied on: {steps}.",
    "would_end": "Ends the plan, which has no write to undo.",
    "would_leave": "These writes will stand: {steps}.",
    "would_leave_if_done": "So will these, if they have happened: {steps}.",
    "would_leave_nothing": "No write of this plan will stand.",
}
"""The English for each reason's code."""


@dataclass(frozen=True)
class Reason:
    """One sentence about a plan, as a code and the facts that it mentions."""

    code: str
    facts: Mapping[str, str] = field(default_factory=dict)

    @property
    def sentence(self) -> Sentence:
        """The reason in English."""
        return Sentence(WORDS[self.code], **self.facts)

    def cleaned(self, clean: Callable[[str], str | None]) -> Reason:
        """The same reason, with each of its facts redacted by `clean`."""
        return Reason(self.code, {name: clean(fact) or "" for name, fact in self.facts.items()})


def about(code: str, steps: Iterable[str]) -> Reason:
    """A reason that names some steps."""
    return Reason(code, {"steps": named(steps)})


def in_english(reasons: Sequence[Reason]) -> str | None:
    """The reasons as one text, or None if there are none."""
    return " ".join(reason.sentence for reason in reasons) or None


def seal(vault: Vault, row: PlanRow, reasons: Sequence[Reason]) -> bytes:
    """The reasons as a plan's row keeps them."""
    return vault.seal([vars(reason) for reason in reasons], row.id)


def stored_reasons(vault: Vault, row: PlanRow) -> tuple[Reason, ...]:
    """Why the plan was where it was when it last came to rest or turned back."""
    note = None if row.note is None else vault.unseal(row.note, row.id)
    if isinstance(note, str):
        # Format 1 stored the words.
        return (Reason("as_stored", {"text": note}),)
    return tuple(Reason(**reason) for reason in note or ())


def explain(now: Progress, move: Move) -> list[Reason]:
    """Why the plan makes this move."""
    nodes = now.board.nodes
    if move.state == "succeeded":
        lost = [node.id for node in nodes if node.mark != Mark.DONE]
        return [about("optional_not_done", lost)] if lost else []
    standing = [node.id for node in reversed(nodes) if node.stands]
    failed, back = failures(now.board), now.board.back
    reasons = [_of_step(now, step, FORWARD) for step in (failed if back else move.because)[:3]]
    if not failed and move.state != "aborted" and (back or move.turn or move.state == "failed"):
        reasons.append(Reason("given_up"))
    if move.state == "aborted":
        reasons += [_of_step(now, step, BACK) for step in move.because if back]
        reasons.append(about("closed", standing) if standing else Reason("closed_with_nothing"))
    elif move.state == "compensated":
        reasons.append(Reason("all_undone"))
    elif move.state == "failed":
        reasons.append(Reason("no_write"))
    elif back and not standing:
        reasons += [_of_step(now, step, FORWARD) for step in move.because[:3]]
    elif back or move.turn:
        reasons += [_of_step(now, step, BACK) for step in move.because if back]
        reasons.append(about("still_to_undo", standing))
    elif now.board.aborting:
        reasons.append(Reason("abort_waits"))
    elif failed and (fixed := [node.id for node in nodes if node.stands and node.fixed]):
        reasons.append(about("only_forward", fixed))
    return reasons


def _of_step(now: Progress, step: str, direction: str) -> Reason:
    node = next(node for node in now.board.nodes if node.id == step)
    mark, subject = (node.undo, "undo") if direction == BACK else (node.mark, "step")
    record = now.records.get((direction, step))
    why = record.error if record is not None and record.status != "unknown" else None
    facts = {"step": step}
    if mark == Mark.FAILED and direction == FORWARD and (node.made is not None or why is None):
        return Reason("step_undone_outside", facts)
    if mark == Mark.FAILED and why:
        return Reason(f"{subject}_failed", facts | {"code": why.code, "message": _with_full_stop(why.message)})
    if mark == Mark.FAILED:
        return Reason("undo_failed_unexplained", facts)
    if mark == Mark.DUPLICATE:
        return Reason("step_duplicate", facts)
    # Going forward, a plan would settle these by itself.
    left_to_a_person = direction == FORWARD and (now.board.back or (now.board.aborting and mark == Mark.RESEND))
    if mark == Mark.STUCK or (mark in IN_DOUBT and left_to_a_person):
        return Reason(f"{subject}_unknown", facts)
    if mark in IN_DOUBT:
        return Reason(f"{subject}_unconfirmed", facts)
    if mark == Mark.WAITING:
        return Reason(f"{subject}_needs_approval", facts)
    if why:
        return Reason(f"{subject}_turned_away_with", facts | {"code": why.code})
    return Reason(f"{subject}_turned_away", facts)


def _with_full_stop(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


def named(steps: Iterable[str]) -> str:
    """The ids of some steps, or of the first of very many."""
    names = list(steps)
    return ", ".join(names[:_MOST]) + (f" (+{len(names) - _MOST})" if len(names) > _MOST else "")
