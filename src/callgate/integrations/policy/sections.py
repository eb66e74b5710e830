"""The policy file's shape. What the options of `@tool` may hold is checked where tools are declared."""

from __future__ import annotations

import re
import shlex
from dataclasses import fields
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, create_model, model_validator
from pydantic.json_schema import SkipJsonSchema

from ...contract.options import Limits
from ...contract.values import dumps
from ...store.location import DEFAULT_STORE

HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


def _seconds(value: object) -> object:
    if isinstance(value, str) and re.fullmatch(r"[0-9.]+ ?[A-Za-z]+", value):
        raise ValueError("must be a number of seconds, with no unit")
    return _number(value)


def _word(value: object) -> object:
    return str(value) if type(value) is int else value


def _source(value: object) -> object:
    """An expression, also where YAML has read it as a value: without quotes, `{id: result.id}` is a mapping."""
    if isinstance(value, dict | list) and None in (value.values() if isinstance(value, dict) else value):
        raise ValueError("a part of it has no value: put the whole expression in quotes")
    if isinstance(value, dict):
        return "{" + ", ".join(f"{dumps(key)}: {_source(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(str(_source(item)) for item in value) + "]"
    return str(value).lower() if isinstance(value, bool | int | float | Decimal) else value


def _condition(value: object) -> object:
    if isinstance(value, dict | list):
        raise ValueError("must be one expression; put it in quotes if it has ': ' or starts with a bracket")
    return _source(value)


def _null(value: object) -> object:
    return "null" if value is None else value


def _approval(value: object) -> object:
    if isinstance(value, str | bool):
        raise ValueError("say who approves, as in {approver: boss} or {approver: requester}")
    return value


def _words(value: object) -> object:
    return shlex.split(value) if isinstance(value, str) else value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _intent(value: object) -> object:
    return value if value == "all" else _listed(value)


def _url(value: str) -> str:
    parts = urlsplit(value)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("must start with http:// or https://")
    return value


def _header(value: str) -> str:
    if not re.fullmatch(r"[ -~]*", value.strip()):
        raise ValueError("a header holds one line of ASCII")
    return value.strip()


def _header_name(value: str) -> str:
    if not HEADER_NAME.fullmatch(value):
        raise ValueError("a header's name holds letters, digits and hyphens")
    return value


def _one_or_more(value: object) -> object:
    return value if isinstance(value, list) else [value]


def _upper(value: object) -> object:
    return value.upper() if isinstance(value, str) else value


def _path(value: str) -> str:
    if not value.startswith("/"):
        raise ValueError("must start with /, as in /orders/{id}; the host goes in the server's url:")
    pairs = value.partition("?")[2].split("&")
    if any("{" in pair and not re.fullmatch(r"[^{}=]*=\{[^{}]+\}", pair) for pair in pairs):
        raise ValueError("an argument in the query must be a whole value, as in ?q={q}; put it together with set:")
    return value


def _function_name(value: str | None) -> str:
    # A forgotten value mustn't leave every call with the gate's own credentials.
    if not (value and re.fullmatch(r"\w[\w.]*:\w[\w.]*", value)):
        raise ValueError("name a function as module:name, such as vault:headers_for")
    return value


def _fingerprint(value: str) -> str:
    if not re.fullmatch(r"sha256:[0-9a-f]{64}", value):
        raise ValueError("must be sha256: and 64 hex digits, as `callgate init` writes it")
    return value


def _misplaced(value: object) -> None:
    raise ValueError("this goes inside approval:, as in approval: {approver: boss, when: amount > 500}")


Seconds = Annotated[float, BeforeValidator(_seconds)]
Count = Annotated[int, BeforeValidator(_number)]
Word = Annotated[str, BeforeValidator(_word)]
Names = Annotated[list[str], BeforeValidator(_listed)]
Cel = Annotated[str, BeforeValidator(_source)]
Condition = Annotated[str, BeforeValidator(_condition)]
Misplaced = Annotated[None, BeforeValidator(_misplaced), SkipJsonSchema()]
Url = Annotated[str, AfterValidator(_url)]
HeaderName = Annotated[str, AfterValidator(_header_name)]
Statuses = Annotated[list[Annotated[int, Field(ge=300, le=599)]], BeforeValidator(_one_or_more)]
Method = Annotated[Literal["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"], BeforeValidator(_upper)]
Errors = Literal["unknown", "nothing_happened"]


class Section(BaseModel):
    """A part of the policy file. A key that it doesn't know is an error."""

    model_config = ConfigDict(extra="forbid")

    def given(self) -> dict[str, Any]:
        """Only the keys that were written, so that every default stays where `@tool` has it."""
        return {name: getattr(self, name) for name in self.model_fields_set}


class RetrySection(Section):
    """A tool's `retry`: the options of `Retry`."""

    attempts: Count | None = None
    delay: Seconds | None = None
    within: Seconds | None = None


class KeyedSection(Section):
    """A tool's `idempotent`, when the server drops repeats by key: the options of `Keyed`."""

    ttl: Seconds | None = None


class BreakerSection(Section):
    """A tool's `breaker`: the options of `Breaker`."""

    failures: Count | None = None
    cooldown: Seconds | None = None


class QuotaSection(Section):
    """A tool's `quota`, or an approval's `allowance`: the options of `Quota`."""

    calls: Count | None = None
    total: Decimal | None = None
    of: str | None = None
    per: Seconds | None = None
    by: Literal["principal", "tenant", "task"] | None = None


class ApprovalSection(Section):
    """A tool's `approval`: the options of `Approval`, with `when` as an expression."""

    approver: str
    when: Condition | None = None
    allowance: QuotaSection | None = None
    ttl: Seconds | None = None
    editable: Names = []
    count: Count | None = None
    run: Literal["on_approval", "on_commit"] | None = None


Approvals = ApprovalSection | Annotated[list[ApprovalSection], Field(min_length=1)]


class Rule(Section):
    """An expression that a call must satisfy, and what the model is told if it doesn't."""

    require: Condition
    code: str = "RULE_BROKEN"
    message: str | None = None
    suggested_action: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _short(cls, value: object) -> object:
        return {"require": value} if isinstance(value, str) else value


class Declining(Section):
    """Which answers that look like a success say that nothing happened, and what the model is then told.

    `message` is by default the server's own words. If `when` has no value, a write is unknown. An empty answer is never
    declined.
    """

    when: Condition
    code: Word = "UPSTREAM_ERROR"
    message: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _short(cls, value: object) -> object:
        return {"when": value} if isinstance(value, str) else value


Declinings = Annotated[list[Declining], BeforeValidator(_one_or_more)]


class OtherTool(Section):
    """Another tool of the same server, with an expression for each of its arguments. As it is, it is `compensate`.

    It is called as the same user, and its own `returns` doesn't apply. With `arguments`, it gets only those of this
    call's arguments that it requires. There `result` is the write's data. To give it a fingerprint without offering it,
    list it with `hidden: true`.
    """

    tool: str
    arguments: dict[str, Cel] | None = None

    @model_validator(mode="before")
    @classmethod
    def _short(cls, value: object) -> object:
        return {"tool": value} if isinstance(value, str) else value


class Before(OtherTool):
    """The read that notes how things stand ahead of a write, and the part of its answer to keep."""

    result: Cel | None = None
    missing: Statuses = []
    """The HTTP statuses that are an answer, namely null. Any other error says nothing."""


class Verify(OtherTool):
    """The read that shows whether an accepted write has completed, or never will."""

    done: Condition
    declined: Declinings = []


class Lookup(Before):
    """The server's tool that shows whether a write happened, and the expressions that read its answer.

    An error or a web page means "can't tell". What it found goes through the write's `returns`. If the write has
    `returns` or `business_id`, and `found` is just `list.exists(item, test)`, the first such item is picked.
    """

    found: Condition | None = None

    @model_validator(mode="after")
    def _says_what_is_found(self) -> Self:
        # "No such note" is an answer too, and a guess at what it means would write twice or never.
        if self.found is None:
            example = f"{{tool: {self.tool}, found: size(result.matches) > 0}}"
            raise ValueError(f"say which answers mean that it happened, as in {example}")
        return self


class Sending(Section):
    """How calls are sent and their answers read. A server gives these for all its tools, and a tool for itself.

    A tool's own keys replace the server's, except that `set` and `user_headers` are merged. `set` may name a field such
    as `metadata.key`, and `null` leaves it out; a server's applies to the tools that have that argument. A user header
    that is empty, missing or of several lines is NO_CREDENTIALS. If `returns` has no value, a read fails, and a write
    succeeds without data. `idempotent: {ttl: ...}` needs the key to be sent in some way.
    """

    user_headers: dict[HeaderName, Cel] = {}
    set: dict[str, Annotated[Cel, BeforeValidator(_null)]] = {}
    key_header: HeaderName | None = None
    returns: Cel | None = None
    declined: Declinings | None = None
    declined_statuses: Statuses = []


class ToolSection(Sending):
    """One tool of a server: the options of `@tool`, and its hooks as expressions.

    Use `name` when two servers have a tool of one name. The codes of `rules` and `declined` needn't be listed in
    `errors`.

    An MCP tool's `fingerprint` covers its name, title, description, schemas and annotations. Its server's list is read
    again before each call, and a tool without one is held to its definition at the start. An HTTP operation's covers
    its method, path, description and arguments, and its document is read once.
    """

    effect: Literal["read", "write", "irreversible"]
    permission: str | None
    intent: Annotated[list[str] | Literal["all"], BeforeValidator(_intent)] | None = None
    resource: str | None = None
    idempotent: bool | KeyedSection = False
    timeout: Seconds | None = None
    retry: RetrySection | None = None
    settle: Seconds | Literal["never"] | None = None
    approval: Annotated[Approvals | None, BeforeValidator(_approval)] = None
    quota: QuotaSection | None = None
    rate: str | None = None
    concurrency: Count | None = None
    breaker: BreakerSection | Literal[False] | None = None
    cache: Seconds | None = None
    business_id: str | None = None
    sourced: dict[str, Names | None] | Names = []
    untrusted: bool | Names = False
    hidden: bool = False
    name: str | None = None
    description: str | None = None
    version: Count | None = None
    owner: str | None = None
    system: str | None = None
    sla: Seconds | None = None
    tags: Names = []
    examples: list[dict[str, Any]] = []
    waive: dict[str, str] = {}

    fingerprint: Annotated[str, AfterValidator(_fingerprint)] | None = None
    errors: Errors | dict[str, str] | None = None
    """What an MCP server's error results mean, or else the tool's own error codes."""
    key_argument: str | None = None
    sensitive: Names = []
    authorize: Condition | None = None
    rules: Annotated[list[Rule], BeforeValidator(_listed)] = []
    lookup: Lookup | None = None
    before: Before | None = None
    verify: Verify | None = None
    compensate: OtherTool | None = None

    method: Method | None = None
    path: Annotated[str, AfterValidator(_path)] | None = None
    arguments_schema: dict[str, Any] | None = Field(default=None, alias="schema")

    approver: Misplaced = None
    when: Misplaced = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.method is None) != (self.path is None) or (self.arguments_schema is not None and not self.path):
            raise ValueError("a tool that no document describes needs both method: and path:")
        if self.before and not self.lookup:
            raise ValueError("before: is only of use to a lookup:")
        return self


class OAuthSection(Section):
    """The client credentials with which the gate gets its access tokens.

    A token is renewed before it expires, and after a 401. `auth_method: client_secret_post` sends the secret in the
    body.
    """

    token_url: Url
    client_id: Word
    client_secret: Word = Field(repr=False)
    scope: Names = []
    audience: str | None = None
    auth_method: Literal["client_secret_basic", "client_secret_post"] = "client_secret_basic"


class ServerSection(Sending):
    """One server: how to start or reach it, and which of its tools the gate has.

    `command` is a list of words, or one line that is split as a shell would split it; no shell runs. Its folder is the
    file's, and it inherits the environment, less `CALLGATE_*` and the variables that the file uses only elsewhere.
    """

    command: Annotated[list[Word], BeforeValidator(_words), Field(min_length=1)] | None = None
    args: list[Word] = []
    cwd: str | None = None
    env: dict[str, Word] = {}
    openapi: str | None = Field(None, min_length=1)
    url: Url | None = None
    headers: dict[HeaderName, Annotated[Word, AfterValidator(_header)]] = {}
    oauth: OAuthSection | None = None
    errors: Errors = "unknown"
    tools: dict[str, ToolSection]

    @property
    def is_http(self) -> bool:
        """Whether it is a plain HTTP service. Otherwise it speaks MCP."""
        return self.openapi is not None or any(tool.path for tool in self.tools.values())

    def sending(self, tool: ToolSection) -> ToolSection:
        """A tool's section, with this server's keys where it has none. Its `set` stays its own."""
        inherited = {key: getattr(self, key) for key in Sending.model_fields.keys() - tool.model_fields_set - {"set"}}
        return tool.model_copy(update=inherited | {"user_headers": self.user_headers | tool.user_headers})

    @model_validator(mode="before")
    @classmethod
    def _as_hosts_write_it(cls, value: object) -> object:
        """Beside `args`, a command is one word, which may hold spaces."""
        if isinstance(value, dict) and "args" in value and isinstance(value.get("command"), str):
            return value | {"command": [value["command"]]}
        return value

    @model_validator(mode="after")
    def _has_one_address(self) -> Self:
        if bool(self.command) == bool(self.url or self.openapi):
            raise ValueError("give either command: or url: for an MCP server, or openapi: for an HTTP service")
        parts: list[Sending] = [self, *self.tools.values()]
        given = {key for part in parts for key in part.model_fields_set if getattr(part, key)}
        if self.command and (keys := sorted(given & {"headers", "user_headers", "key_header", "oauth", "path"})):
            raise ValueError(f"{keys[0]}: goes with url:; a command takes env:")
        if not self.command and given & {"args", "env", "cwd"}:
            raise ValueError("args:, env: and cwd: go with command:; a url takes headers:")
        judges_errors = "errors" in self.model_fields_set or any(isinstance(t.errors, str) for t in self.tools.values())
        if self.is_http and judges_errors:
            raise ValueError("errors: is for MCP servers; an HTTP service takes declined_statuses:")
        if not self.is_http and "declined_statuses" in given:
            raise ValueError("declined_statuses: is for HTTP services; an MCP server takes errors:")
        return self


if TYPE_CHECKING:
    LimitsSection = Section
else:
    LimitsSection = create_model(
        "LimitsSection",
        __base__=Section,
        **{limit.name: (Count if limit.type == "int" else Seconds, limit.default) for limit in fields(Limits)},
    )


class ReceiverSection(Section):
    """A receiver of notices: a class of `callgate.notify`, and its options."""

    type: Literal["webhook", "slack", "feishu", "dingtalk", "wecom"]
    url: str = Field(repr=False)
    secret: str | None = Field(None, repr=False)
    kinds: Names | None = None
    tenant: Annotated[str, BeforeValidator(_word)] | None = None
    language: str = "en"
    prefix: str = ""


class PolicyFile(Section):
    """The whole file: the options of `Gate`, and the servers.

    It is YAML 1.2 or JSON, in UTF-8, of at most 2 MB. In `${NAME}` an empty variable counts as unset, and `$${NAME}` is
    that text with one `$`. The headers that `credentials` returns replace any others of their names; `{}` adds none,
    and None refuses the call with NO_CREDENTIALS.

    In an expression, an argument that was left out is `null`, and `150 / 100` is `1.5`. Write `arguments.result` for
    one that has a reserved name; only in an MCP tool's `authorize`, `when`, `rules`, `lookup` and `compensate` does it
    hide `ctx` or `result`. `timestamp(ctx.first_sent_at - 60)` is a time to search from. From MCP, `result` is the
    structured content or else the text, with a `{"result": ...}` wrapper removed and JSON text decoded.
    """

    store: str = str(DEFAULT_STORE)
    secret: str | None = Field(None, min_length=1)
    roles: dict[str, Names] = {}
    limits: LimitsSection = LimitsSection()
    runner: str | None = None
    plan_tool: bool = False
    undo_tool: bool = False
    notify: list[ReceiverSection] = []
    console_url: str | None = None
    credentials: Annotated[str | None, AfterValidator(_function_name)] = None
    servers: dict[str, ServerSection] = Field(min_length=1)
