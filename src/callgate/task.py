"""A conversation or job, through which calls reach the gate."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from . import wire
from .contract.principal import Principal, require_name
from .contract.result import Result, Turn
from .pipeline.actions import decisions, followups, receipts
from .pipeline.call import sources
from .pipeline.call.kinds import Kind
from .pipeline.call.proposal import Proposal
from .pipeline.propose import propose
from .pipeline.reply import handle
from .pipeline.runtime.engine import Engine
from .pipeline.runtime.settings import Settings
from .plans.actions import Plans
from .plans.plan import Plan, PlanResult
from .registry.catalogue import definition
from .store.tables.controls import Controls
from .store.tables.requests import Origin

_ROUTED = 8


class Host(Protocol):
    """What a task needs of the gate that made it. A task may be made before its gate is open."""

    _settings: Settings

    @property
    def _engine(self) -> Engine: ...

    @property
    def _plans(self) -> Plans: ...

    @property
    def _controls(self) -> Controls: ...


class Task:
    """Made by `gate.task`. It holds no state, so make it again wherever it is needed."""

    def __init__(self, gate: Host, origin: Origin, dry_run: bool) -> None:
        self._gate, self._origin, self._dry_run = gate, origin, dry_run

    @property
    def id(self) -> str | None:
        """The task's id, or None for its principal's standing task."""
        return self._origin.task or None

    @property
    def principal(self) -> Principal:
        """Whom its calls are made for."""
        return self._origin.principal

    def __repr__(self) -> str:
        return f"<Task {self.id!r} of {self.principal.user} in {self.principal.tenant}>"

    async def tools(
        self, format: wire.Format, query: str | None = None, limit: int | None = None, strict: bool = False
    ) -> list[Any]:
        """The tools that this principal may use now, as a provider takes them; with `query`, the most relevant.

        Arguments are always checked against the tool's full schema, whatever the provider was shown.

        - A name outside `^[A-Za-z_][A-Za-z0-9_-]{0,63}$` is sent as a stable alias, and mapped back on the way in. So
          is an argument's name that Anthropic, Bedrock or a framework would refuse, such as `filter[id]`.
        - More than 128 tools for Chat, or 512 for Gemini, raise ValueError: pass `query`.
        - A union or `$ref` at the schema's root becomes one object with the arguments of every branch, and for Chat
          what Kimi refuses is said in a form that it takes. Gemini gets the schema unchanged, as
          `parametersJsonSchema`.

        `strict` narrows each schema to the provider's strict subset; it has no effect for Gemini. Defaults and bounds
        that the subset lacks move into the description. For OpenAI an optional argument becomes required and nullable,
        and `null` leaves it out. A tool that the subset can't express is sent non-strict, and the others stay strict:

        - for all: open objects such as `dict[str, str]`, untyped values, tuples, `if`, and several `allOf`;
        - for OpenAI: an optional field for which `null` is a value, a union at the root, or more than 10 levels, 5,000
          properties or 1,000 enum values;
        - for Anthropic and Bedrock: recursive schemas, and tools past 20 strict ones, 24 optional arguments or 16
          unions.

        `query` ranks by BM25 over each tool's name (three times), description (twice), and its schema's names,
        descriptions and enums. English is stemmed. Chinese is matched by characters and pairs, and simplified forms
        don't match traditional ones. Generated ids are dropped, and only the query's first and last 4,000 characters
        are read, or 250 for embeddings. Ties keep the order in which the tools were given.
        """
        if limit is not None and limit < 0:
            raise ValueError(f"limit must be 0 or more, not {limit}.")
        catalogue = self._gate._settings.catalogue
        offered = catalogue.offered(self._origin, self._gate._controls)
        if query is not None:
            offered = await catalogue.relevant(offered, query, _ROUTED if limit is None else limit)
        return wire.export(format, list(map(definition, offered[:limit])), strict=strict)

    async def heard(self, text: str) -> None:
        """Pass on the user's own words, so that a `sourced` argument may be a value that they have said.

        Never pass anything else: not a tool's result, a prompt, or the model's own text. A repeat is harmless.

        A sourced value has a source if it is one of these:

        - A whole word of what was heard, or several side by side, with case and width ignored. `A102` is not in
          `A1024`, nor `li@a.com` in `li@a.com.cn`, but the part of an address before its `@` is a word. In Chinese,
          Japanese, Korean and Thai any two or more characters count. An email that the user pastes counts too.
        - A whole value, key or business id that `for_model()` showed in an earlier result of this task. Case counts,
          and `1024` is `"1024"`. An error, a preview, a result of the same reply, and an echo of the call's own
          arguments don't count.
        - The principal's user, tenant or an attribute's value; or a value that an approver put in.
        - In a plan, a `$from` that brings a trusted value that is no echo, even one that the model wasn't shown.

        A call is checked once, when it is proposed; replays, commits, resends and stored compensations aren't. The
        `sources` of its audit event and its request name each value's source. Sources are stored as keyed hashes, and
        only if the gate has a sourced tool. Past `Limits.sources_per_task` the oldest go; a result or message uses at
        least 50 of those, and a message at most half. Only its first 500,000 characters count.
        """
        if not isinstance(text, str):
            raise TypeError(f"heard takes the user's words as a string, not {type(text).__name__}.")
        await sources.hear(self._gate._engine, self._origin, [text])

    async def handle(self, reply: object, passthrough: Collection[str] = ()) -> Turn:
        """Run and answer every call in a provider's response, assistant message or list of stream events.

        `passthrough` names the application's own tools, whose calls are left unanswered in `Turn.unhandled`.
        Raises ValueError, and runs nothing, if one of them is also the gate's.

        Writes run one at a time, in order. After one that doesn't succeed, or a call to an unknown tool, which may have
        been meant as a write, the later ones are DEPENDENCY_FAILED.

        For a stream, pass the list of its chunks or events, even if it broke off. What `get_final_response()` or
        `get_final_message()` gives works too, but events keep every digit of the arguments. After Anthropic's
        `pause_turn`, `stop` is false. With Gemini's `previous_interaction_id`, send only the `function_result` and
        `user_input` steps of the messages. Bedrock's redacted reasoning stays bytes, and its streamed turn loses
        citations and images.

        - Repaired: a missing or repeated call id; a name with a prefix such as `functions.` or `default_api.`, spaces
          or a control token, but never a near match; arguments that are encoded twice or in a Markdown fence; and a
          stream that restates, repeats or misnumbers its fragments.
        - Repaired, and listed in the audit event's `repairs`: a value whose meaning is plain, such as `"5"` or
          `"False"` for what isn't a string, `1024` for a string, a blank for an optional field, or another spelling of
          a time or a URL. A value that fits is never touched, and a missing offset is never guessed.
        - Refused: arguments that don't parse or that pass `Limits`, which go back as `{}`; an argument that stands as
          markup inside another; and a call of one of the provider's own toolsets, even if the gate has its namesake.
        - Never run: `<tool_call>` in the text, after which the model is asked to send it again; and calls before
          Anthropic's `fallback` block.
        - Sent back untouched: reasoning such as `reasoning_content`, signatures, unknown fields, tools that the
          provider ran itself, and client-side calls such as `computer_call`, which are yours to answer.
        - Left out: empty turns, and fields that a request may not hold, such as `parsed`, `parsed_arguments`,
          `parsed_output` and `created_by`.
        - ValueError, and nothing runs: several choices, an error body, a response in progress, or an unknown format.
        """
        return await handle(self._gate._engine, self._origin, reply, dry_run=self._dry_run, passthrough=passthrough)

    async def call(
        self,
        name: str,
        arguments: Mapping[str, Any] | str | None = None,
        key: str | None = None,
        dry_run: bool = False,
    ) -> Result:
        """One call. It never raises for anything that the model or the tool did.

        `key` names the write across tasks, as for a job that may be delivered twice. Pass it on every try.

        A key holds for one tool in one tenant. Keys and task ids are 1 to 512 characters. A dry run has its own loop
        guard and budget, in each process's memory.
        """
        key = None if key is None else require_name("A key", key)
        return await propose(self._gate._engine, self._proposal(name, arguments, key=key, dry_run=dry_run))

    async def prepare(self, name: str, arguments: Mapping[str, Any] | str | None = None) -> Result:
        """Check a write and ask for approval: the requester's, where the call would need none."""
        return await propose(self._gate._engine, self._proposal(name, arguments, kind=Kind.PREPARE))

    async def commit(self, approval_id: str) -> Result:
        """Run what was approved. Committing it again returns the same execution's result."""
        return await followups.commit(
            self._gate._engine, self._proposal(kind=Kind.COMMIT, approval_id=str(approval_id))
        )

    async def withdraw(self, approval_id: str) -> None:
        """Close a request that hasn't been spent. Raises ApprovalError if it is closed or not in this task."""
        await decisions.withdraw(self._gate._engine, self._origin, approval_id, dry_run=self._dry_run)

    async def wait(self, approval_id: str, timeout: float = 0) -> Result:
        """What has come of a request, as soon as it is closed or its write is done; after `timeout`, how it stands.

        It runs nothing itself. Raises LookupError if the request isn't in this task.
        """
        return await receipts.wait(self._gate._engine, self._origin, str(approval_id), timeout, dry_run=self._dry_run)

    async def result(self, execution_id: str, wait: float = 0) -> Result:
        """Where one write stands, waiting up to `wait` for it to settle. Raises LookupError if not in this task."""
        return await receipts.standing(self._gate._engine, self._origin, execution_id, wait, dry_run=self._dry_run)

    async def receipts(self) -> list[Result]:
        """What this task has really changed, what is still open, and approvals that came to nothing; oldest first."""
        return await receipts.receipts(self._gate._engine, self._origin, dry_run=self._dry_run)

    async def allow_repeat(self, execution_id: str) -> None:
        """The user really wants that succeeded write again, so let the next identical call run."""
        await followups.allow_repeat(self._gate._engine, self._origin, execution_id, dry_run=self._dry_run)

    async def compensate(self, execution_id: str) -> Result:
        """Run a write's stored compensation, once, through all of that tool's gates.

        The model's `undo_write` does the same, for a succeeded write of its own task: it chooses whether, and never
        how. A second call is answered from the first. `undo_write` takes no key and can't be a plan's step.
        """
        return await followups.compensate(
            self._gate._engine, self._proposal(kind=Kind.COMPENSATION, undoes=str(execution_id))
        )

    async def run(self, plan: Plan) -> PlanResult:
        """Check a plan whole, then run it. The same id again resumes it, or returns how it finished.

        The check covers ids, cycles, references, tools, permissions, kill switches, literal arguments and their
        sources, two steps that are the same write, and `Limits.plan_steps`. Other steps under a used id are KEY_REUSED.
        Up to 64 steps run at once. A `$from` that the result lacks fails its step; a number in its path is a list's
        index.

        - A step is an ordinary call of the task, so a second plan replays the first one's writes. A write isn't undone
          once another plan or a direct call has been told that it succeeded.
        - A step that needs approval makes the plan wait, and fails on rejection or expiry. A step also fails if its
          write is undone from outside.
        - An `optional` step's failure undoes nothing, unless a required step needs it.
        - Steps run as the stored principal, or as `identity` gives it then. Compensations skip `authorize` and
          `identity`.

        A model's `run_plan` can't name a hidden tool or a compensation, and can pass a sensitive value only to a
        sensitive argument. The same steps proposed again are the same plan, unless it did nothing or one of its writes
        would no longer be replayed. To the model, a plan that needs attention is `unknown`, and one that waits for
        approval while a write stands is `pending`. The tool is sent without `strict`.
        """
        return await self._gate._plans.run(self._origin, plan, dry_run=self._dry_run)

    def _proposal(self, name: str = "", arguments: object = None, *, dry_run: bool = False, **more: Any) -> Proposal:
        return Proposal(self._origin, name, arguments, dry_run=bool(dry_run or self._dry_run), **more)
