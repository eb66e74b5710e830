"""The one shape of every outcome."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NoReturn, TypeVar

from .truncation import shortened, size_of
from .values import dumps

Status = Literal[
    "succeeded", "duplicate", "refused", "failed", "pending", "unknown", "needs_approval", "previewed", "compensated"
]
Kind = Literal["input", "permission", "business", "rate_limit", "external", "internal"]
T = TypeVar("T")


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """What a tool returns when it has more to tell the model than its data."""

    data: T
    message: str | None = None
    next_actions: Sequence[str] = ()


@dataclass(frozen=True)
class ToolCall:
    """A call as data: what a `compensate` hook returns."""

    name: str
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class FieldProblem:
    """What is wrong with one argument. `path` is dotted, as in `items.0.qty`."""

    path: str
    problem: str


@dataclass(frozen=True)
class Error:
    """Why a call was refused, failed or is unknown, and what the model can do about it."""

    code: str
    kind: Kind
    message: str
    retryable: bool = False
    retry_after: float | None = None
    suggested_action: str | None = None
    fields: Sequence[FieldProblem] = ()

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "fields": [dict(vars(problem)) for problem in self.fields]}


def particulars(error: Error) -> str:
    """What is wrong with each field, or else the message."""
    return "; ".join(f"{item.path} {item.problem}" for item in error.fields) or error.message


def error_from(facts: Mapping[str, Any]) -> Error:
    return Error(**{**facts, "fields": tuple(FieldProblem(**problem) for problem in facts["fields"])})


@dataclass(frozen=True)
class Result:
    """What came of a call."""

    status: Status
    data: Any = None
    business_id: str | None = None
    message: str | None = None
    next_actions: Sequence[str] = ()
    source_system: str | None = None
    replayed: bool = False
    error: Error | None = None
    execution_id: str | None = None
    approval_id: str | None = None
    preview: str | None = None
    trace_id: str | None = None
    tool: str | None = None
    # `data` with its sensitive values masked, where it has any.
    _masked: Any = field(default=None, repr=False, compare=False)
    _chars: int = field(default=16_000, repr=False, compare=False)

    @property
    def ok(self) -> bool:
        """Whether it is known to have happened."""
        return self.status == "succeeded"

    def __bool__(self) -> NoReturn:
        raise TypeError("A Result has no truth value, since 'not ok' is not 'didn't happen'. Test .status.")

    def to_dict(self) -> dict[str, Any]:
        """Every field as JSON values, whole: for the application, not for the model."""
        whole = {name: value for name, value in vars(self).items() if name[0] != "_"}
        return whole | {"next_actions": list(self.next_actions), "error": self.error and self.error.to_dict()}

    def for_model(self) -> str:
        """The JSON text that the model reads: no unset field, no sensitive value, and of bounded length.

        If it was cut, `left_out` says what is missing, and a cursor such as `next_cursor` is dropped, since the next
        page would skip the rows that were cut.
        """
        return dumps(self._shown())

    def _shown(self) -> dict[str, Any]:
        """What `for_model` is the text of."""
        envelope = _set_fields(self.to_dict() | {"data": None, "tool": None})
        if self.error:
            envelope["error"] = _set_fields(envelope["error"]) | {"retryable": self.error.retryable}
        if self.data is not None:
            envelope["data"] = self.data if self._masked is None else self._masked
        if size_of(envelope, self._chars) <= self._chars:
            return envelope
        head = {"status": envelope.pop("status"), "truncated": True}
        return head | shortened(envelope, self._chars - len(dumps(head)))


def result_from(facts: Mapping[str, Any]) -> Result:
    return Result(**{**facts, "error": facts["error"] and error_from(facts["error"])})


def _set_fields(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value not in (None, []) and value is not False}


@dataclass(frozen=True)
class Unhandled:
    """A whole call to one of the application's own tools, which the application must run and answer.

    `id` is what its answer must carry, or None if the provider pairs answers by their order.
    `arguments` is a JSON object that no schema has checked, or the text of an OpenAI custom tool.
    `index` is its place among all the calls of its reply, from 0.
    """

    id: str | None
    name: str
    arguments: dict[str, Any] | str
    index: int


@dataclass(frozen=True)
class Turn:
    """A model's reply, answered. Append `messages` to the history; end the loop if `stop` is true.

    The calls in `unhandled` have no result, and no answer in `messages`: append `with_answers(...)` instead.

    To answer by hand, as over HTTP or with an image: for Chat, Responses and Interactions, add a message or item after
    `messages`. For Anthropic, Bedrock and Gemini, put it in the one user message that holds all the answers, which is
    the last, or must be added if `results` is empty. Gemini and Ollama may pair answers by order, so keep each `index`.
    """

    results: list[Result]
    messages: list[Any]
    stop: bool
    text: str = ""
    unhandled: list[Unhandled] = field(default_factory=list)
    _complete: Callable[[Sequence[object]], list[Any]] | None = field(default=None, repr=False, compare=False)

    def with_answers(self, answers: Sequence[object]) -> list[Any]:
        """`messages`, with one answer for each of `unhandled` put in its place. An answer is text or a JSON value."""
        if isinstance(answers, str | Mapping) or len(answers) != len(self.unhandled):
            raise ValueError(f"Give a list with one answer for each of the {len(self.unhandled)} unhandled calls.")
        return self._complete(answers) if self._complete else self.messages
