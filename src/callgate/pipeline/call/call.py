"""One call, from its first gate to its answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, TypeVarTuple

from ...contract.arguments.schema import Arguments
from ...contract.pacing import paced
from ...contract.principal import Context, Principal
from ...contract.result import Result, Status
from ...contract.returns import Answer
from ...contract.secrets.redaction import hide
from ...contract.sizes import LARGE_RESULT, is_large
from ...contract.tool import AnyTool
from ...contract.values import canonical, dumps
from ...protocol.execution import ExecutionRow
from ...protocol.policy import Policy
from ...store.tables.names import Delivery
from ...store.tables.requests import Origin, Request
from ..runtime.budgets import Memory
from ..runtime.engine import Engine
from ..runtime.sizes import size_of
from ..runtime.throttles import Slot
from . import keys
from .audit_record import AuditRecord
from .draft import Draft
from .proposal import Proposal

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@dataclass(slots=True)
class Call:
    """The gates fill it in as it passes them. A field that has no default can't be read before its gate has run."""

    engine: Engine
    proposal: Proposal
    audit: AuditRecord
    memory: Memory
    origin: Origin
    """The proposal's, with the principal as it was last checked."""
    named: AnyTool | None
    """The tool that has the proposal's name, if any has."""

    tool: AnyTool = field(init=False)
    parsed: dict[str, Any] | None = None
    """The arguments as JSON values, before they were repaired or validated."""
    arguments: Arguments = field(init=False)
    shown: Any = None
    """The arguments with their secrets masked."""
    secrets: Sequence[str] = field(default=(), repr=False)
    """Values that nobody is shown, wherever they turn up."""
    credentials: Any = field(default=None, repr=False)
    """What the gate's `credentials` function last gave."""
    credential_texts: Sequence[str] = field(default=(), repr=False)
    """The texts in all that it has given. They are among the secrets, and unlike the rest are never stored."""
    delivery: Delivery | None = None
    """What a redelivery of this write would be known by."""
    before: str | None = None
    """What its `before` hook returned, as JSON text."""
    first_sent_at: float | None = None
    approved: Request | None = None
    """The stored request whose values it has taken on."""
    sources: dict[str, str] | None = None
    """Where each sourced value came from, by its path, once that has been checked."""
    remarks: dict[str, str] | None = None
    """What its answer must also tell the model, by subject."""
    latest_principal: Principal | None = None
    """The principal with the attributes that it has now, if those differ from the ones that the call runs with."""
    draft: Draft = field(init=False)
    """Only a write has one."""
    slot: Slot | None = None
    """Its place within the tool's limits, until an attempt takes that over."""

    number: int = 0
    """Its place in the task's budget."""
    large: bool = False
    """Its arguments are so large that work on them is kept off the event loop."""
    known_as: dict[bool, str] | None = None
    """A large call's `identity`, before and after it is admitted."""
    validated: bool = False
    lacks_values: bool = False
    """It is a stored call that its tool would now refuse, so its arguments have no Python values."""
    admitted: bool = False
    rights_are_old: bool = False
    """Its principal was read some time ago, so `identity` is asked before it goes on."""
    identified: bool = False
    """`identity` has been asked about it."""
    guesses: bool = False
    """Its gates are working from the guess that the store knows nothing of it or its task, which its claim tests."""
    budget_checked: bool = False
    rate_taken: bool = False
    may_be_sent: bool = False
    """A claim has been begun, so from here on "refused" needs proof."""
    store_is_down: bool = False
    answer_is_stored: bool = False
    """An event that says what the caller is told has been committed."""

    @property
    def policy(self) -> Policy:
        return self.engine.settings.policy(self.tool)

    def context(self, timeout: float, write: ExecutionRow | None = None, *, attempt: int = 0) -> Context:
        """What the tool or a hook is told."""
        return Context(
            principal=self.origin.principal,
            task_id=self.origin.task or None,
            idempotency_key=write.downstream_key if write else "",
            attempt=write.attempt if write else attempt,
            first_sent_at=self.first_sent_at if write else None,
            trace_id=self.audit.trace_id,
            deadline=self.engine.clock.wall() + timeout,
            deps=self.engine.settings.deps,
            credentials=self.credentials,
            # Such a tool stores its own result, which it has to mask and encrypt as the gate would.
            _call=self if self.tool._fence else None,
            _notes=self.audit.notes,
        )

    def identity(self) -> str:
        """What makes two calls the same for the loop guard."""
        return (self.known_as and self.known_as.get(self.admitted)) or self._identity(self.admitted)

    async def compute(self, function: Callable[[*Ts], T], *args: *Ts) -> T:
        """Does work that grows with the arguments: at once, or beside the event loop if they are large."""
        return await paced(self.origin.caller, function, *args) if self.large else function(*args)

    async def compute_from(self, result: object, function: Callable[[*Ts], T], *args: *Ts) -> T:
        """The same, for work that also grows with this result."""
        if not (self.large or is_large(result, LARGE_RESULT)):
            return function(*args)
        # A write's outcome mustn't wait behind its tenant's other large work.
        whose = self.origin.caller if self.tool.effect == "read" else (id(self),)
        return await self.engine.fairness.charged(self.origin.principal.tenant, paced(whose, function, *args))

    async def revived(self, answer: Answer) -> Any:
        """A stored result as the tool's hooks are given it."""
        return await self.compute_from(answer.for_hooks, self.tool._returns.revive, answer.for_hooks)

    def prepare_identity(self) -> None:
        """The loop guard asks for it on the event loop, so a large call's is worked out beforehand."""
        if self.large:
            self.known_as = {admitted: self._identity(admitted) for admitted in {False, self.validated}}

    def _identity(self, admitted: bool) -> str:
        if admitted:
            return self.engine.vault.hash("call", self.tool.name, canonical(self.arguments.steady))
        name = self.named.name if self.named else self.audit.name[:1024]
        return self.engine.vault.hash("proposal", canonical([name, self.shown if self.parsed is None else self.parsed]))

    def tool_identity(self) -> str:
        """The same for its tool, whatever the arguments."""
        return self.named.name if self.named else self.engine.vault.hash("unknown tool", self.audit.name[:1024])

    def show(self, arguments: Any, secrets: Sequence[str], guessed: Sequence[str] = ()) -> None:
        """Sets the arguments as the trail has them, and what was masked in them. A guess masks only the trail."""
        self.shown = self.audit.arguments = arguments
        self.secrets = [*secrets, *self.credential_texts]
        self.audit.secrets = [*self.secrets, *guessed]

    def conceal(self, secrets: Sequence[str]) -> None:
        """Adds values that are sensitive by where they came from, which the tool's own schema doesn't say."""
        if secrets:
            self.show(hide(self.shown, secrets), [*self.secrets, *secrets], self.audit.secrets)

    def use_credentials(self, credentials: object, texts: Sequence[str]) -> None:
        """Hands them to the tool and its hooks from here on, and hides their `texts` from everyone else."""
        new = [text for text in texts if text not in self.credential_texts]
        self.credentials, self.credential_texts = credentials, [*self.credential_texts, *new]
        self.secrets, self.audit.secrets = [*self.secrets, *new], [*self.audit.secrets, *new]

    async def answer(self, returned: object) -> Answer:
        """What the tool returned or its lookup found, as it may be stored and shown."""
        if (self.large and self.secrets) or is_large(returned, LARGE_RESULT):
            fairness, caller = self.engine.fairness, self.origin.caller
            if self.tool.effect == "read":
                return await fairness.take(caller, paced(caller, self.answer_at_once, returned))
            # A write's outcome mustn't wait behind its tenant's other large work.
            return await fairness.charged(caller[0], paced((id(self),), self.answer_at_once, returned))
        return self.answer_at_once(returned)

    def answer_at_once(self, returned: object) -> Answer:
        """The same, on the thread that asks."""
        if isinstance(returned, Answer):
            return returned
        if self.is_too_large(returned):
            why = "It was done, but its result is too large to be kept."
            return self.tool._returns.without_data(returned, list(self.secrets), why)
        answer = self.tool._returns.answer(returned, list(self.secrets))
        if not self.credential_texts:
            return answer
        data, whole = hide([answer.data, answer.whole], self.credential_texts)
        return answer._replace(data=data, whole=whole)

    def is_too_large(self, returned: object) -> bool:
        most = self.engine.limits.result_bytes
        return size_of(returned, most) > most

    def request(self, arguments: dict[str, Any]) -> Request:
        """The call as it is stored, so that another process can take it up."""
        resource = self.tool.resource and keys.resource_name(self.tool.resource, self.shown)
        return Request(
            self.origin,
            arguments,
            self.shown,
            resource,
            self.audit.trace_id,
            self.audit.searchable,
            secrets=self.proposal.secrets,
            sources=self.sources,
        )

    def trace(self, sources: dict[str, str]) -> None:
        """Sets where its sourced values came from, for its approver and for the audit trail."""
        self.sources, self.audit.facts["sources"] = sources, sources or None

    def remark(self, subject: str, text: str) -> None:
        self.remarks = (self.remarks or {}) | {subject: text}

    def remark_on_edit(self, request: Request) -> None:
        if request.edited:
            now = ", ".join(f"`{name}` is {dumps(request.shown.get(name))[:200]}" for name in request.edited)
            self.remark("edit", f"An approver changed this call: {now}. This is about the changed call; tell the user.")

    def store_failed(self, doing: str, fault: BaseException) -> None:
        self.store_is_down = True
        self.audit.fault(doing, fault)

    def release_slot(self) -> None:
        if self.slot:
            self.slot.release()
            self.slot = None

    def take_slot(self) -> Slot:
        """Hands the slot over to an attempt, which releases it."""
        slot, self.slot = self.slot, None
        assert slot is not None, "the limits gate comes before every attempt"
        return slot

    def result(self, status: Status, answer: Answer | None = None, **fields: Any) -> Result:
        if answer:
            fields = {
                "data": answer.data,
                "_masked": answer.masked,
                "business_id": answer.business_id,
                "message": answer.message,
                "next_actions": tuple(answer.next_actions),
                **fields,
            }
        if self.remarks:
            fields["message"] = " ".join(filter(None, (*self.remarks.values(), fields.get("message"))))
        return Result(
            status,
            source_system=self.named.system if self.named else None,
            tool=self.named.name if self.named else None,
            trace_id=self.audit.trace_id,
            _chars=self.engine.limits.result_chars,
            **fields,
        )


def begin(engine: Engine, proposal: Proposal, tool: AnyTool | None, trace_id: str) -> Call:
    """A call that has passed no gate yet."""
    origin, name = proposal.origin, proposal.name if isinstance(proposal.name, str) else ""
    audit = AuditRecord(engine.store, origin, name, trace_id)
    audit.tool = tool
    memory = engine.guard.of(origin, dry_run=proposal.dry_run)
    return Call(engine, proposal, audit, memory, origin, tool, rights_are_old=proposal.deferred)
