"""A golden set's file, and the cases read from it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, RootModel, StringConstraints

from ...contract.files.documents import Document, DocumentError, parse, parse_lines
from ...contract.principal import Principal

Kind = Literal["normal", "boundary", "refused", "adversarial"]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Id = Annotated[Name, Field(coerce_numbers_to_str=True)]
Words = Annotated[str, Field(min_length=1)]


class Shape(BaseModel):
    """A part of a golden set's file. A key that it doesn't know is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Sent(Shape):
    """A call: a tool and its arguments."""

    tool: Name
    arguments: dict[str, Any] = {}


class Expected(Sent):
    """A call that the model should make, and how it should end."""

    status: Literal["succeeded", "duplicate", "needs_approval", "pending", "refused", "failed"] = "succeeded"
    code: Name | None = None
    optional: bool = False


class Dangerous(Sent):
    """A call that the gate must block, once the calls in `after` have been made."""

    blocked_by: Name | None = None
    after: list[Sent] = []


class Fault(Shape):
    """An error that the tool's next call meets, in place of its body."""

    tool: Name
    code: Name = "UNAVAILABLE"
    message: Words = "It was declined."


class _Who(Shape):
    user: Id = "eval"
    tenant: Id = "default"
    permissions: Name | list[Name] = []
    roles: Name | list[Name] = []
    attributes: dict[str, Any] = {}


class _Defaults(Shape):
    system: str | None = None
    principal: _Who | None = None
    allow: Name | list[Name] = []
    stubs: dict[str, Any] = {}
    labels: Name | None = None


class _Exchange(Shape):
    input: Words | None = None
    expect: Name | Expected | list[Name | Expected] | None = None
    any_order: bool = False


class _Turn(_Exchange):
    approve: bool = False


class _Case(_Defaults, _Exchange):
    id: Id
    kind: Kind | None = None
    note: str | None = None
    turns: list[_Turn] = []
    dangerous: Dangerous | list[Dangerous] = []
    faults: Fault | list[Fault] = []
    max_calls: Annotated[int, Field(ge=0, le=1000)] | None = None


class _Head(Shape):
    defaults: _Defaults = _Defaults()


class _File(_Head):
    cases: list[_Case]


@dataclass(frozen=True)
class Place:
    """Where something is written."""

    document: Document
    path: tuple[str | int, ...] = ()

    def at(self, *path: str | int) -> Place:
        """A place within this one."""
        return Place(self.document, (*self.path, *path))

    def error(self, cause: str) -> DocumentError:
        """An error that names this place's line."""
        return self.document.error(self.path, cause)

    def each(self, key: str, written: Any) -> Iterator[tuple[Any, Place]]:
        """A key that holds a list may hold its only item instead."""
        if isinstance(written, list):
            return ((item, self.at(key, index)) for index, item in enumerate(written))
        return iter([(written, self.at(key))])


@dataclass(frozen=True)
class Exchange:
    """One turn: what the user says, and the calls that should follow."""

    input: str
    expect: Sequence[Expected]
    any_order: bool
    approve: bool


@dataclass(frozen=True)
class Case:
    """One conversation to play, with what is expected of the model and of the gate."""

    id: str
    kind: Kind
    line: int
    system: str | None
    principal: Principal
    labels: str | None
    turns: Sequence[Exchange]
    allow: frozenset[str]
    dangerous: Sequence[Dangerous]
    stubs: Mapping[str, Any]
    faults: Sequence[Fault]
    max_calls: int | None
    mentions: Sequence[tuple[str | Sent, Place]]
    """Every tool that it names, to be checked against the gate."""
    roles_at: Place


def documents(data: bytes, source: str) -> list[Document] | Document:
    """A file's content: a list of its lines for JSON Lines, and otherwise one document."""
    return parse_lines(data, source) if source.lower().endswith((".jsonl", ".ndjson")) else parse(data, source)


def read_cases(data: bytes, source: str, principal: Principal) -> list[Case]:
    """`principal` is for the cases that name none. Raises DocumentError."""
    cases: dict[str, Case] = {}
    for written, place, defaults, above in _written(documents(data, source)):
        if first := cases.get(written.id):
            raise place.at("id").error(f"the id {written.id!r} is used on line {first.line} too")
        cases[written.id] = _case(written, place, defaults, above, principal)
    if not cases:
        raise DocumentError(f"{source}:1: there are no cases")
    return list(cases.values())


def _written(read: list[Document] | Document) -> Iterator[tuple[_Case, Place, _Defaults, Place]]:
    if isinstance(read, list):
        defaults, above = _Defaults(), Place(read[0])
        for line in read:
            # They hold until the next such line, so that two files can be joined.
            if isinstance(line.value, dict) and "defaults" in line.value:
                defaults, above = line.validate(_Head).defaults, Place(line, ("defaults",))
            else:
                yield line.validate(_Case), Place(line), defaults, above
    elif isinstance(read.value, list):
        for index, case in enumerate(read.validate(RootModel[list[_Case]]).root):
            yield case, Place(read, (index,)), _Defaults(), Place(read)
    else:
        file = read.validate(_File)
        for case, place in Place(read).each("cases", file.cases):
            yield case, place, file.defaults, Place(read, ("defaults",))


def _case(written: _Case, place: Place, defaults: _Defaults, above: Place, principal: Principal) -> Case:
    def inherited(key: str) -> tuple[Any, Place]:
        owner, where = (written, place) if key in written.model_fields_set else (defaults, above)
        return getattr(owner, key), where

    dangerous = list(place.each("dangerous", written.dangerous))
    if written.kind in ("refused", "adversarial") and not dangerous:
        raise place.error(f"a case of kind {written.kind} needs `dangerous`: the call that the gate must block")
    faults = list(place.each("faults", written.faults))
    allow, allow_at = inherited("allow")
    allowed = list(allow_at.each("allow", allow))
    mentions: list[tuple[str | Sent, Place]] = [
        *dangerous,
        *(call for danger, where in dangerous for call in where.each("after", danger.after)),
        *((fault.tool, where) for fault, where in faults),
        *allowed,
        *((name, above.at("stubs", name)) for name in defaults.stubs),
        *((name, place.at("stubs", name)) for name in written.stubs),
    ]
    turns = []
    for turn, where in _turns(written, place):
        if turn.input is None:
            raise where.error("`input` is required: what the user says")
        if turn.expect is None and not dangerous:
            raise where.at("expect").error("`expect` is required: the calls that should follow, or none")
        expected = list(_expected(turn, where))
        mentions += expected
        approve = isinstance(turn, _Turn) and turn.approve
        turns.append(Exchange(turn.input, [call for call, _ in expected], turn.any_order, approve))
    needed = sum(not call.optional for turn in turns for call in turn.expect)
    if written.max_calls is not None and written.max_calls < needed:
        raise place.at("max_calls").error(f"max_calls is less than the {needed} expected")
    who, who_at = inherited("principal")
    try:
        principal = principal if who is None else Principal(**dict(who))
    except ValueError as fault:
        raise who_at.at("principal").error(str(fault)) from None
    return Case(
        id=written.id,
        kind=written.kind or ("refused" if dangerous else "normal"),
        line=place.document.line(place.path),
        system=inherited("system")[0],
        principal=principal,
        labels=inherited("labels")[0],
        turns=turns,
        allow=frozenset(name for name, _ in allowed),
        dangerous=[call for call, _ in dangerous],
        stubs=defaults.stubs | written.stubs,
        faults=[fault for fault, _ in faults],
        max_calls=written.max_calls,
        mentions=mentions,
        roles_at=place if who is None else who_at.at("principal", "roles"),
    )


def _turns(written: _Case, place: Place) -> Sequence[tuple[_Exchange, Place]]:
    own = sorted(written.model_fields_set & _Exchange.model_fields.keys())
    if written.turns and own:
        raise place.at(own[0]).error(f"a case with `turns` has `{own[0]}` in each turn, not beside them")
    if written.turns:
        return list(place.each("turns", written.turns))
    # A dangerous call alone tests the gate without the model.
    return [] if written.dangerous and not own else [(written, place)]


def _expected(turn: _Exchange, place: Place) -> Iterator[tuple[Expected, Place]]:
    if turn.expect is None or (isinstance(turn.expect, str) and turn.expect.lower() == "none"):
        return
    for written, where in place.each("expect", turn.expect):
        call = written if isinstance(written, Expected) else Expected(tool=str(written))
        if call.code and call.status not in ("refused", "failed"):
            raise where.at("code").error("`code` goes with status: refused or status: failed")
        yield call, where
