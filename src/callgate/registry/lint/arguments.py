"""Rules about what a model is left to decide."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...contract.tool import AnyTool
from ..forms import Field, Forms
from .descriptions import claims
from .fields import has_longest, is_amount, is_open, name_of, normal, snake
from .findings import Fault

MOST_REQUIRED = 6

_PROGRAM = re.compile(
    r"(?:\w+_)?(?:sql|cypher|graphql|sparql)(?:_?(?:query|queries|statements?|stmt|text|string|str|command|script|code|语句))?"
    r"|(?:(?:raw|shell|bash|system|os|cli|terminal|exec|ssh|redis|db)_)?(?:command|cmd)s?(?:_?(?:line|string|text|to_run))?"
    r"|(?:shell|bash|powershell|python|javascript|js)_(?:code|script)|shell|bash|powershell|raw_query|where_clause|argv"
    r"|(?:执行|系统|shell)?命令行?|(?:查询|执行)语句"
)
_MAYBE_PROGRAM = re.compile(
    r"(?:\w+_)?(?:query|q|statement|stmt|script|code|source|expression|input|text)|语句|脚本|代码"
)
_LANGUAGE = r"(?:sql|cypher|graphql|shell|bash|powershell|python|javascript|terminal)"
_SAID_PROGRAM = re.compile(
    r"^(?:the |an? |any )?(?:raw |full |complete |valid )?(?:sql|cypher|shell|bash|powershell) "
    r"(?:query|statement|command|script|string)"
    r"|\b(?:sql|statement|command|script|code)s? to (?:be )?(?:run|execute|eval)"
    r"|(?:执行|运行)的 ?[a-z]* ?(?:查询|系统)?(?:语句|命令|脚本|代码|sql)(?!的|名|id|类型|路径|文件)"
    r"|^(?:原始|完整|任意)?的? ?(?:sql|shell|bash) ?(?:查询)?(?:语句|命令|脚本)(?!的|名|id|类型|路径|文件)"
)
_RUNS_PROGRAMS = re.compile(
    rf"\b(?:run|execute|exec|eval|evaluate)s? (?:(?:an?|the|given|provided|raw|read-only) )*"
    rf"(?:(?:any|arbitrary) (?:\w+ )?(?:code|command|quer|script|statement)|(?:any |arbitrary )?{_LANGUAGE}\b"
    r"|(?:(?:snippet|piece|block) of )?(?:code|script|command|statement)s?\b(?! (?:review|analysis|scan|check)))"
    rf"|(?:执行|运行)(?:一[条段个]|给定的?|指定的?)?(?:(?:任意|任何)的? ?[a-z]* ?(?:系统)?(?:命令|代码|脚本|语句)"
    rf"|(?:任意|任何)?的? ?{_LANGUAGE}|(?:系统)?命令|(?:代码|脚本)(?!审|检|扫|质量|分析))"
)
_QUERY = re.compile(r"(?:\w+_)?(?:query|statement|stmt)|语句")
_IN_SQL = re.compile(
    r"\b(?:with|using|via|raw) sql\b|\bsql (?:query|queries|statement)|(?:用|通过) ?sql|sql ?(?:查询|语句)"
)
_MONEY = re.compile(r"(?:^|_)(?:amount|price)$|金额$")
_SPOKEN = re.compile(r"voice|spoken|speech|语音")

_WHO = r"(?:user|tenant|caller|principal|actor|operator|requester|requestor)"
_IDENTITY = re.compile(
    rf"{_WHO}_?(?:id|uuid|identifier)|user|uid|tenant(?:_code|_key|_slug|_name)?"
    r"|caller|requester|(?:requested|performed)_by|on_behalf_of|acting_as|impersonate(?:_user)?|sudo"
    r"|(?:current|acting|calling|requesting|authenticated|logged_in|login|session|as)_(?:user|tenant|role)"
    r"(?:_?(?:id|name|email))?|(?:caller|user)_(?:role|permissions)|is_(?:admin|superuser)|as_admin|run_as"
    r"|(?:当前)?(?:用户|租户|操作人|操作员|调用者)_?(?:id|编号|标识)|当前用户|租户|操作人"
)
_SAID_IDENTITY = re.compile(
    r"\b(?:id|identifier|name|username|account|email|role|tenant) of (?:the )?"
    r"(?:caller|(?:current|currently logged[- ]in|logged[- ]in|signed[- ]in|calling|requesting|authenticated) "
    r"(?:user|employee|customer)|(?:user|person) (?:making|performing) (?:the|this) (?:call|request|action))(?!'s)"
    r"|^(?:the )?(?:caller|(?:current|logged[- ]in|signed[- ]in|authenticated) (?:user|tenant))"
    r"(?:'s)?(?: (?:user )?(?:id|name|username|role|tenant)\b|\.?$)"
    r"|^(?:当前(?:登录的?)?(?:用户|租户|员工)|登录用户|调用[者方]|操作人|租户)的? ?"
    r"(?:id|编号|唯一标识|标识|账号|工号|角色|用户名|。?$)"
)
_APPROVER = re.compile(
    r"(?:approved|authori[sz]ed|confirmed|signed_off)_by(?:_\w+)?|(?:skip|bypass|override|no|without)_(?:approval|confirmation)"
    r"|(?:跳过|免|无需)(?:审批|确认)|批准人"
)
_APPROVED = re.compile(
    r"(?:(?:is|has|was|already|pre|auto|user|human|manager|admin|supervisor)_?)*"
    r"(?:approved|approval|confirmed|authori[sz]ed)|approver(?:_user)?(?:_id|_name|_email)?"
    r"|approval_(?:granted|token|code|required)|(?:needs?|requires?)_approval|reviewed_by"
    r"|(?:是否)?已(?:审批|批准|确认|授权)|审批人|审批通过"
)
_SAID_APPROVED = re.compile(
    r"\b(?:whether|true if|true when|true once) .{0,40}\b(?:approved|confirmed|authori[sz]ed|signed off)"
    r"(?: (?:it|this|the (?:call|action|request))\b| by\b|\.?$)"
    r"|\bwho (?:has )?(?:approved|authori[sz]ed) (?:it|this)\b"
    r"|是否已?经?(?:获得|得到|通过|经过).{0,6}(?:审批|批准|授权)|是否已经?(?:审批|批准)|(?:用户|主管|经理)是否已?经?确认"
    r"|^(?:审批|批准)人"
)


def faults(tool: AnyTool) -> Iterator[Fault]:
    """What is wrong with the tool's arguments: too much power, authority that a model could claim, or no bounds."""
    forms = Forms(tool._schema.document)
    fields = list(forms.fields())
    yield from _programs(tool, fields)
    for field in fields:
        # In a list, a user's id or an approver is data about something else.
        if field.names == field.steps:
            yield from _authority(tool, field)
        yield from _limits(field)
    required = min((form.required for form in forms.arguments()), key=len, default=())
    if len(required) > MOST_REQUIRED:
        problem = f"It requires {len(required)} arguments ({', '.join(required)}), and a model makes up what it lacks."
        yield Fault("many-required", problem, f"Require at most {MOST_REQUIRED}: give defaults, or look values up.")


def _programs(tool: AnyTool, fields: Sequence[Field]) -> Iterator[Fault]:
    mend = "Split it into tools that each do one thing, with typed arguments."
    texts = [field for field in fields if any(map(is_open, field.forms))]
    runs = _RUNS_PROGRAMS.search(f"{snake(tool.name).replace('_', ' ')}. {claims(tool.description)}")
    in_sql = _IN_SQL.search(claims(tool.description))
    for field in texts:
        name, said = name_of(field), claims(field.description)
        named = (_PROGRAM.fullmatch(name) and not _SPOKEN.search(said)) or (in_sql and _QUERY.fullmatch(name))
        alone = len(texts) == 1 and not name.endswith(("id", "name"))
        if named or _SAID_PROGRAM.search(said) or (runs and (alone or _MAYBE_PROGRAM.fullmatch(name))):
            problem = "It takes a program, so no permission or rule can bound what a call does."
            yield Fault("do-everything", problem, mend, field.path)
    given = {name_of(field): field for field in fields if len(field.steps) == 1}
    free = {name: field for name, field in given.items() if field in texts}
    address = next((free[name] for name in ("url", "endpoint", "path", "uri") if name in free), None)
    if address and given.keys() & {"method", "http_method"} and (name_of(address) != "path" or "body" in given):
        yield Fault("do-everything", "It sends any request that the model writes.", mend, address.path)
    bags = (given[name] for name in given.keys() & {"params", "parameters", "args", "arguments", "payload", "kwargs"})
    if any(form.type == "object" and not form.properties for bag in bags for form in bag.forms):
        for name in sorted(free.keys() & {"action", "operation", "method", "function", "function_name", "api"}):
            yield Fault("do-everything", "It runs any operation that the model names.", mend, free[name].path)


def _authority(tool: AnyTool, field: Field) -> Iterator[Fault]:
    name, said = name_of(field), normal(field.description)
    if name in ("id", "name") and len(field.names) > 1:
        name = f"{snake(field.names[-2])}_{name}"
    if all(form.type in ("object", "null") for form in field.forms):
        return
    # A read may search by these.
    approves = tool.effect != "read" and (_APPROVED.fullmatch(name) or _SAID_APPROVED.search(said))
    confirms = tool.effect != "read" and name in ("confirm", "confirmation") and field.forms[0].type == "boolean"
    if approves or confirms or _APPROVER.fullmatch(name):
        mend = "Remove it, and declare approval=Approval(...)."
        yield Fault("approval-argument", "The model can claim an approval that nobody gave.", mend, field.path)
    elif _IDENTITY.fullmatch(name) or _SAID_IDENTITY.search(said):
        mend = "Remove it and read ctx.principal. If it means someone else, name it for that and add an authorize hook."
        yield Fault("identity-argument", "The model can claim to be anyone.", mend, field.path)


def _limits(field: Field) -> Iterator[Fault]:
    texts = [form.type == "string" and form.enum is None for form in field.forms if form.type != "null"]
    if texts and all(texts) and _MONEY.search(name_of(field)) and not any(form.patterns for form in field.forms):
        mend = "Make it a Decimal with a minimum and a maximum."
        yield Fault("unbounded-amount", "It is an amount as text, which has no bounds.", mend, field.path)
    for form in field.forms:
        if form.enum is not None:
            continue
        if not form.typed:
            yield Fault(
                "unbounded-string", "It takes any value, of any size.", "Give it a type and limits.", field.path
            )
        elif form.numeric and not (form.low and form.high) and is_amount(field):
            missing = " or ".join(side for side, bound in (("lower", form.low), ("upper", form.high)) if not bound)
            mend = "Give it a minimum and a maximum, as in Field(gt=0, le=10_000)."
            yield Fault("unbounded-amount", f"It is an amount with no {missing} bound.", mend, field.path)
        elif form.type == "string" and not has_longest(form):
            mend = "Give it max_length (maxLength), an enum or a pattern."
            yield Fault("unbounded-string", "It is a string of any length.", mend, field.path)
        elif form.type == "array" and not (form.high or form.closed):
            yield Fault("unbounded-list", "It is a list of any length.", "Give it max_length (maxItems).", field.path)
        elif form.type == "object" and not (form.high or form.closed or form.properties):
            mend = "Name its fields, or give it max_length (maxProperties)."
            yield Fault("unbounded-list", "It is a map of any size.", mend, field.path)
