"""What the API takes and gives. Answers are written straight from the library's objects; their models only describe."""

from __future__ import annotations

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, FailFast, Field, SkipValidation, model_validator

from ..contract.result import Error, FieldProblem, Status
from ..internal import PlanStatus
from ..wire import Format

T = TypeVar("T")
_MOST_MEMBERS = 100
Name = Annotated[str, Field(min_length=1, max_length=512, pattern=r"^[^\x00]*$")]
Words = Annotated[str, Field(min_length=1, max_length=2000)]
# Whatever the model sent goes to the gate, which answers for it.
Arguments = Annotated[dict[str, Any] | str | None, SkipValidation, Field(description="An object, or JSON text.")]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    # This and FailFast keep a body of a million faults from holding the event loop while each is described.
    @model_validator(mode="before")
    @classmethod
    def _few_members(cls, given: Any) -> Any:
        if isinstance(given, dict) and len(given) > _MOST_MEMBERS:
            raise ValueError(f"it takes only {', '.join(cls.model_fields)}")
        return given


class Proposal(_Body):
    """A tool's name and its arguments."""

    name: str
    arguments: Arguments = None


class Call(Proposal):
    """A call to run, or with `dry_run` only to check."""

    dry_run: bool = False
    call_id: Name | None = Field(None, description="The model's id for the call. Sent again, the call repeats nothing.")
    reply_id: Name | None = Field(None, description="The provider's id of the reply that holds the call.")

    @model_validator(mode="after")
    def _reply_has_call(self) -> Call:
        if self.reply_id and not self.call_id:
            raise ValueError("reply_id needs a call_id")
        return self


class Heard(_Body):
    """What the user has said."""

    text: str


class Step(_Body):
    """One call of a plan, and the steps that it waits for."""

    id: Name
    tool: str
    arguments: Annotated[dict[str, Any], SkipValidation] = {}
    needs: Annotated[list[str], FailFast()] = []
    optional: bool = False


class Plan(_Body):
    """Steps to run as a whole. The same id again resumes the plan, or says how it finished."""

    id: Name
    steps: Annotated[list[Step], FailFast()]
    dry_run: bool = False


class Decision(_Body):
    """What any decision may say."""

    revision: int | None = Field(None, ge=0, description="The `revision` that was read. If that has changed, 409.")


class Approve(Decision):
    """An approval, with a note for the audit trail."""

    note: str | None = Field(None, max_length=2000)
    arguments: dict[str, Any] | None = Field(None, description="New values for `editable` arguments.")


class Reject(Decision):
    """A rejection. The model is told the reason."""

    reason: Words


class Resolve(Decision):
    """A person's verdict on a write: whether it happened, and how they know."""

    happened: bool
    note: Words
    result: Any = None


class Retry(Decision):
    """Another try at what stopped a plan."""

    allow_repeat: bool = Field(False, description="Run a step that is a duplicate, rather than take it as done.")


class _Scope(_Body):
    tool: Name | None = None
    system: Name | None = None
    tenant: Name | None = None
    writes_only: bool = False


class Disable(_Scope):
    """Which calls to switch off, and why."""

    reason: Words


class Enable(_Scope):
    """Which switch to lift, by the scope that it was made with."""

    reason: Words | None = None
    set_by: Name | None = Field(None, description="The colleague whose switch to lift, in place of the caller's own.")


class _Query(BaseModel):
    # A misspelt filter would otherwise list everything.
    model_config = ConfigDict(extra="forbid")


class ToolsQuery(_Query):
    """Which tools to offer, and in which provider's format."""

    format: Format = "openai"
    query: str | None = None
    limit: int | None = Field(None, ge=0, le=10_000)
    strict: bool = False


class DocumentQuery(_Query):
    """What the tools' OpenAPI document declares besides their arguments."""

    bind: Literal["task", "task,user"] | None = Field(None, description="The parameters that a workflow will bind.")


class StatsQuery(_Query):
    """Whose figures, and from when."""

    tenant: Name | None = None
    since: AwareDatetime | None = Field(None, description="RFC 3339, or seconds since 1970.")


class PlansQuery(StatsQuery):
    """The filters and paging of a list of plans."""

    until: AwareDatetime | None = None
    user: Name | None = None
    task: Name | None = None
    state: Name | None = None
    after: str | None = Field(None, pattern=r"^[a-z]{2}_[0-9a-f]{26}$", description="The `next` of the page before.")
    limit: int = Field(100, ge=1, le=1000)
    newest_first: bool = False


class ApprovalsQuery(PlansQuery):
    """The filters and paging of a list of requests for approval."""

    tool: Name | None = None
    business_id: Name | None = None


class ExecutionsQuery(ApprovalsQuery):
    """The filters and paging of a list of writes."""

    attention: bool | None = None


class AuditQuery(ApprovalsQuery):
    """The filters and paging of a list of audit events."""

    kind: Name | None = None
    code: Name | None = None
    execution_id: Name | None = None
    value: Name | None = Field(None, description="The exact value of a resource, an intent argument or a business id.")
    by: Name | None = Field(None, description="The user who decided or acted, as an approver or an operator.")


class EventsQuery(_Query):
    """Where to go on in the feed of events, how long to wait for one, and whose are wanted."""

    after: Name | None = Field(None, description="The `next` of the last answer. Without it, from the beginning.")
    wait: float = Field(0, ge=0, le=30, description="Seconds to wait if nothing is new.")
    limit: int = Field(100, ge=1, le=1000)
    tenant: Name | None = None
    user: Name | None = None


class Result(BaseModel):
    """How one call ended, or where it stands."""

    status: Status = Field(
        description="Only `succeeded` means that it was done for this call. `duplicate` means that it was done earlier "
        "and not again now: ask the user, and if they want it again, allow the repeat and send the call again."
    )
    data: Any
    business_id: str | None
    message: str | None
    next_actions: list[str]
    source_system: str | None
    replayed: bool
    error: Error | None
    execution_id: str | None
    approval_id: str | None
    preview: str | None
    trace_id: str | None
    tool: str | None
    for_model: str = Field(description="What to give the model: JSON text of bounded length, with no sensitive value.")


class Unhandled(BaseModel):
    """A call to a `passthrough` tool, which the application must run and answer."""

    id: str | None = Field(description="What its answer must carry; null if answers are paired by their order.")
    name: str
    arguments: dict[str, Any] | str
    index: int = Field(description="Its place among all the calls of the reply, and so its answer's among the answers.")


class Turn(BaseModel):
    """The answers to all the calls of one reply."""

    results: list[Result]
    messages: list[Any] = Field(description="The model's turn and then the answers, to append to the history.")
    stop: bool
    text: str
    unhandled: list[Unhandled]


class PlanResult(BaseModel):
    """How a plan ended, or where it stands, with the result of each step and compensation."""

    status: PlanStatus
    steps: dict[str, Result]
    compensations: dict[str, Result]
    message: str | None
    error: Error | None
    plan_id: str | None
    replayed: bool


class Page(BaseModel, Generic[T]):
    """Part of a list. Pass `next` as `after` to get the part that follows."""

    items: list[T]
    next: str | None


class Feed(BaseModel, Generic[T]):
    """Part of a feed, which has no end. Pass `next` as `after` to get what follows."""

    items: list[T]
    next: str
    more: bool = Field(description="Whether there may be more to read without waiting.")


class Problem(BaseModel):
    """RFC 9457."""

    type: str
    title: str
    status: int
    detail: str
    code: str | None = None
    fields: list[FieldProblem] = []
