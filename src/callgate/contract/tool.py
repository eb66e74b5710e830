"""Declaring a tool."""

from __future__ import annotations

import copy
import functools
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic, Literal, ParamSpec, Required, TypedDict, TypeVar, Unpack, overload

from .arguments.schema import Arguments, Schema, fresh
from .arguments.signature import Signature, read_signature
from .declaration import check_options
from .errors import DeclarationError
from .hooks import Hook, Hooks, require_plain_function
from .options import REQUESTER, Approval, Breaker, Keyed, Quota, Retry, approvals_in
from .principal import Context
from .returns import Returns
from .sources.paths import declared_sourced, declared_untrusted, require_in_result
from .subschemas import Walker

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


class Options(TypedDict, total=False):
    """The options of `tool`, which describes each."""

    effect: Required[Literal["read", "write", "irreversible"]]
    permission: Required[str | None]
    intent: Sequence[str] | Literal["all"]
    resource: str | None
    idempotent: bool | Keyed
    timeout: float
    retry: Retry
    settle: float | Literal["never"]
    approval: Approval | Sequence[Approval] | None
    quota: Quota | None
    rate: str | None
    concurrency: int | None
    breaker: Breaker | None
    cache: float | None
    business_id: str | None
    errors: Mapping[str, str] | None
    sourced: Sequence[str] | Mapping[str, Sequence[str] | None]
    untrusted: bool | Sequence[str]
    hidden: bool
    version: int
    owner: str | None
    system: str | None
    sla: float | None
    tags: Sequence[str]
    examples: Sequence[Mapping[str, Any]]
    waive: Mapping[str, str]


class Tool(Generic[P, R]):
    """A function with its contract. Calling it directly runs the bare function, past every gate."""

    def __init__(
        self,
        name: str,
        description: str,
        function: Callable[P, R],
        shape: Signature | Mapping[str, Any],
        options: Options,
    ) -> None:
        """Use `@tool` or `Tool.from_schema`."""
        self._signature = shape if isinstance(shape, Signature) else None
        if isinstance(shape, Signature):
            self._schema = Schema(shape.schema, shape.adapter)
            self._names = shape.names
        else:
            self._schema = Schema(copy.deepcopy(dict(shape)))
            self._names = Walker(shape).field_names()
        check_options(name, options, Options.__annotations__, self._names, self._schema.document)
        self.name = name
        self.description = description
        self.function = function
        self.effect = options["effect"]
        self.permission = options["permission"]
        intent = options.get("intent", ())
        self.intent: tuple[str, ...] | Literal["all"] = "all" if intent == "all" else tuple(intent)
        self.resource = options.get("resource")
        self.idempotent = options.get("idempotent", False)
        self.timeout = options.get("timeout", 30)
        self.retry = options.get("retry") or Retry()
        self.settle: float | Literal["never"] = options.get("settle", 30)
        by_default = Approval(REQUESTER) if self.effect == "irreversible" else None
        self.approvals = approvals_in(options.get("approval", by_default))
        self.quota = options.get("quota")
        self.rate = options.get("rate")
        self.concurrency = options.get("concurrency")
        self.breaker = options.get("breaker", Breaker()) or None
        self.cache = options.get("cache")
        self.business_id = options.get("business_id")
        self.errors = None if (errors := options.get("errors")) is None else dict(errors)
        self.hidden = options.get("hidden", False)
        self.version = options.get("version", 1)
        self.owner = options.get("owner")
        self.system = options.get("system")
        self.sla = options.get("sla")
        self.tags = tuple(options.get("tags", ()))
        self.examples = tuple(options.get("examples", ()))
        self.waive = dict(options.get("waive", {}))
        self._settle_declared = "settle" in options
        self._resource_declared = "resource" in options
        self._is_async = inspect.iscoroutinefunction(function)
        self._returns = Returns(self._signature.returns if self._signature else Any, self.business_id)
        self.sourced = declared_sourced(options.get("sourced"), self._schema.document)
        self.untrusted = declared_untrusted(options.get("untrusted"))
        if not isinstance(self.untrusted, bool):
            require_in_result(self.untrusted, self._returns.schema() or {})
        self._hooks = Hooks()
        self._fence: Hook | None = None
        """For a write that commits a row of its own with its work: a lookup that also stops the attempt for good."""
        self._undone_by: tuple[str, ...] = ()
        for index, approval in enumerate(self.approvals):
            if approval.when:
                self._hooks.when[index] = Hook("when", approval.when, self._names)

    @staticmethod
    def from_schema(
        name: str,
        description: str,
        schema: Mapping[str, Any],
        function: Callable[[Context, dict[str, Any]], Any],
        **options: Unpack[Options],
    ) -> Tool[[Context, dict[str, Any]], Any]:
        """A tool from a JSON Schema. It is run as `function(ctx, arguments)`.

        The schema is 2020-12 or draft-07, with no remote `$ref`.
        """
        with _naming(name):
            require_plain_function(function, "its function")
            if not isinstance(schema, Mapping) or schema.get("type", "object") != "object":
                raise DeclarationError('its schema must describe an object: give it "type": "object"')
            try:
                inspect.signature(function).bind(None, None)
            except TypeError:
                raise DeclarationError("its function must take (ctx, arguments)") from None
            return Tool(name, description or "", function, schema, options)

    @property
    def approval(self) -> Approval | None:
        """The first of its `approvals`, or None if no call of it needs one."""
        return self.approvals[0] if self.approvals else None

    @property
    def schema(self) -> dict[str, Any]:
        """A copy of the arguments' JSON Schema."""
        return copy.deepcopy(self._schema.document)

    @property
    def _settle_seconds(self) -> float:
        """With "never", only a person can settle a miss, and they needn't wait."""
        return 0.0 if self.settle == "never" else float(self.settle)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function(*args, **kwargs)

    def __repr__(self) -> str:
        return f"<Tool {self.name} v{self.version}, {self.effect}>"

    def authorize(self, function: F) -> F:
        """May this principal touch this object? Returns a bool."""
        return self._attach("authorize", function)

    def visible(self, function: F) -> F:
        """May this principal see this `row` of the result? Returns a bool.

        Rows that fail are dropped from a list. A single row refuses a read; a write keeps its status and loses its
        data.
        """
        return self._attach("visible", function)

    def rule(self, function: F) -> F:
        """Raises `Declined` if a business rule forbids the call. A tool may have several.

        Rules are asked again if another write to the resource comes before this one's claim.
        """
        with _naming(self.name):
            if self.effect != "read" and not self._resource_declared:
                raise DeclarationError(
                    "a write with a rule needs resource=, or two tasks could pass that rule together. "
                    'Name what the rule looks at, as in resource="order:{order_id}", '
                    "or say resource=None if no other write can change its answer"
                )
            self._hooks.rules.append(Hook("rule", function, self._names))
        return function

    def preview(self, function: F) -> F:
        """What would happen, as text for a person.

        Without this hook, the preview is the call and the first line of the tool's description.
        """
        return self._attach("preview", function)

    def before(self, function: F) -> F:
        """Notes how things stand just before the write is sent. Its JSON result is the `before` of `lookup`."""
        return self._attach("before", function)

    def lookup(self, function: F) -> F:
        """Did this write take effect? Returns its result, or None for "not there"; raises if it can't tell.

        Return `Outcome(None)` for "there, with no data". False, 0, an iterator and an empty string or collection mean
        "can't tell". The business id of an earlier write with the same intent isn't taken for this one's. One lookup
        runs at a time for each write, in all processes, even while the breaker is open.
        """
        return self._attach("lookup", function)

    def verify(self, function: F) -> F:
        """Has the accepted write completed? Returns a bool; raises `Declined` if it never will."""
        return self._attach("verify", function)

    @overload
    def compensate(self, function: F, *, tool: str | Sequence[str] = ()) -> F: ...

    @overload
    def compensate(self, *, tool: str | Sequence[str]) -> Callable[[F], F]: ...

    def compensate(self, function: Any = None, *, tool: str | Sequence[str] = ()) -> Any:
        """Attach the hook that returns the `ToolCall` that undoes `result`.

        `tool` names the tool that the hook returns a call to, or each tool that it may choose, as in
        `@book.compensate(tool="cancel")`. The registry and `callgate lint` go by it, and `callgate check` confirms it.

        The hook is asked on success and its answer stored, so keep it pure. If it fails, the write is raised to an
        operator, and it is asked again when the undoing is wanted. `result` has the tool's annotated return type, or is
        plain JSON, both before and after a restart.
        """
        names = tuple(tool) if isinstance(tool, list | tuple) else (tool,)
        if not all(isinstance(name, str) and name for name in names):
            raise DeclarationError(f"Tool {self.name!r}: compensate's tool= takes a name or a list of names: {tool!r}")

        def attach(hook: F) -> F:
            self._attach("compensate", hook)
            self._undone_by = tuple(sorted(set(map(str, names))))
            return hook

        return attach if function is None else attach(function)

    def _attach(self, kind: str, function: F) -> F:
        with _naming(self.name):
            if getattr(self._hooks, kind):
                raise DeclarationError(f"it has a {kind} hook already: join the two in one function")
            if self.effect == "read" and kind in ("before", "lookup", "verify", "compensate"):
                raise DeclarationError(f'a read has no use for a {kind} hook: remove it, or say effect="write"')
            if kind == "lookup" and not self._settle_declared:
                raise DeclarationError(
                    "a lookup needs settle=: the seconds for which a lost request may still land or become visible"
                )
            setattr(self._hooks, kind, Hook(kind, function, self._names))
        return function

    def _bind(self, ctx: Context, arguments: Arguments) -> Callable[[], Any]:
        """The body, ready to run on its own copy of the arguments."""
        function: Callable[..., Any] = self.function
        if self._signature is None:
            return functools.partial(function, ctx, fresh(arguments.given))
        context = {self._signature.context: ctx} if self._signature.context else {}
        return functools.partial(function, **fresh(arguments.values), **context)


AnyTool = Tool[..., Any]


def tool(
    _function: None = None,
    /,
    *,
    name: str | None = None,
    description: str | None = None,
    **options: Unpack[Options],
) -> Callable[[Callable[P, R]], Tool[P, R]]:
    """Declare a sync or async function as a tool. Its annotations are the schema, its docstring the description.

    Every tool:
        effect: "read", "write", or "irreversible" for a write that can't be undone. Required.
        permission: what a principal needs to see and call it, or None for anyone. Required.
        name, description: what the model is shown, in place of the function's own.
        timeout: seconds for each attempt. A read is then cancelled; a write runs on, and is unknown meanwhile.
        retry: a `Retry`: how often, and for how long, an attempt that had no effect is made again.
        quota: a `Quota`: a hard cap on calls, or on the sum of an argument.
        rate: the most attempts in a time, such as "50/second", in all processes together.
        concurrency: the most attempts in flight in all processes. A call waits for its turn up to `timeout`.
        breaker: a `Breaker`, shared by all tools of a `system`. None turns it off.
        business_id: the result's field, or dotted path, that names the thing made.
        errors: each code that it or its hooks raise with `Declined`, and what that means. The registry lists them,
            `callgate diff` guards them, and `callgate check` fails on any other.
        hidden: it runs only as a compensation, and a model can neither see nor call it.
        version: versions of a tool stand side by side, and the lowest serves until a rollout.
        owner, system, sla, tags: facts for the registry and the metrics.
        examples: arguments that `callgate check` tests with.
        waive: lint findings that don't apply, each with the reason.

    Reads:
        cache: for how many seconds the same principal gets the same answer.

    Writes:
        intent: the arguments that make two calls the same write, or "all". Leave free text out. Required.
        resource: what one write at a time may change, as a template such as "order:{order_id}". The default is this
            tool in this task. A write with a rule must give it, if only as None.
        idempotent: what a second send does. False: harm. `Keyed(ttl)`: nothing, under the same
            `ctx.idempotency_key`. True: nothing, since it sets a state.
        settle: for how many seconds after an attempt ends its request may still land or become visible. "never" is
            for a downstream whose "not there" proves nothing. Required with a `lookup`.
        approval: an `Approval`, or a list of them. An irreversible tool asks its requester unless this is given.

    A resource is per tenant, and is compared without spaces at its ends, case, width or Unicode form. A read's `cache`
    is cleared by a write to its `system` through this gate, and the checks still run. A `rate` is a sliding window;
    join several with ";". An attempt counts against `concurrency` until its body has really ended, or its dead worker's
    lease has run out. Replays and lookups count against neither. A result may hold numpy values.

    `sourced` lists the paths of arguments that need a source, or maps each to the sources that it allows. `untrusted`
    is True, or the paths of the result in which nothing is a source. A path has `*` for any key, and one that ends at
    an object covers all inside it. Null, booleans and an argument's own default need no source. A path into an untyped
    result can't be checked, so test it.

    A mistake raises DeclarationError at once.
    """

    def declare(function: Callable[P, R]) -> Tool[P, R]:
        title = getattr(function, "__name__", "") if name is None else name
        with _naming(title):
            require_plain_function(function, "it")
            signature = read_signature(function, sys._getframe(1).f_locals)
            text = inspect.cleandoc(function.__doc__ or "") if description is None else description
            return Tool(title, text, function, signature, options)

    if _function is not None:
        title = getattr(_function, "__name__", _function)
        raise DeclarationError(f"Tool {title!r}: write @tool(effect=..., permission=...), with its options")
    return declare


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except DeclarationError as fault:
        raise DeclarationError(f"Tool {name!r}: {fault}") from None
