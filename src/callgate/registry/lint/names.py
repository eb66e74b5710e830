"""Rules about tools' names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...contract.tool import AnyTool
from .fields import snake
from .findings import Fault

_VERB_WORDS = """
    accept acknowledge activate add adjust allocate allow alter amend analyse analyze annotate append apply approve
    arrange ask assess assign attach authenticate begin bind bring browse build buy calc calculate calibrate cancel
    choose clean clear clone close collect combine compare compile complete compose compress compute configure confirm
    connect convert create deactivate decide decline decode decrease decrypt deduct define delete deliver deny deploy
    derive describe destroy detach detect determine diagnose disable discard disconnect discover dismiss divide draw
    edit enable encode encrypt enqueue enrol enroll enter erase escalate evaluate execute expire explain explore extend
    extract fetch fill find finish fix flip flush forget freeze fulfil fulfill generate get give hide identify improve
    increase increment ingest initiate insert inspect install integrate invite invoke join kill launch locate lookup
    maintain make manage merge migrate modify move multiply mute navigate notify obtain offboard onboard open parse
    pause pay perform pick predict prepare promote propose provide prune publish purge put raise read rebook reboot
    receive recommend reconcile redeem reduce refresh register reject reload remember remind remove rename render renew
    reopen replace reply reschedule resend reserve reset resize resolve respond restart restock restore resume retrieve
    retry reverse revert revoke rewrite rotate save say scrape select sell send set settle show shuffle simulate snooze
    solve speak start stop submit subscribe subtract suggest summarise suspend take tally tell terminate think toggle
    translate turn undo unlock unsubscribe update upsert validate verify waive withdraw write
"""
# These are nouns as well, so `order_status` has no verb.
_EITHER_WORDS = """
    access alert answer archive audit backup ban bill block book broadcast call capture change charge check checkout
    claim click comment commit control copy count credit debit debug deposit design diff dispatch display download draft
    drop echo email end estimate exchange export file filter fit flag follow forecast format forward grant group hold
    import index invoice issue label leave lend like link list load lock log look map mark match measure message mix
    monitor offer order pack page paint patch pin ping place plan play plot poll post preview print process provision
    pull purchase push query queue quote rank rate record refund release rent report request return review roll rollback
    route run scale scan schedule score search share ship sign sort split stage store stream sum swap switch sync tag
    test text top trace track trade train transfer trigger upgrade upload view visit void vote wait watch wipe wire
"""
_VERBS, _EITHER = frozenset(_VERB_WORDS.split()), frozenset(_EITHER_WORDS.split())
# Verbs that say that something is changed. Those that a calculation may have too, such as `convert`, are left out.
_WRITING_WORDS = """
    activate add approve archive assign ban book buy cancel charge create deactivate delete deploy deposit destroy
    disable edit enable enrol enroll erase freeze grant insert install invite issue kill modify notify pay place post
    publish purchase purge reboot redeem refund register reject remove rename renew reply reschedule resend reserve
    reset restart revoke save schedule sell send set submit subscribe suspend terminate transfer unlock unsubscribe
    update upload upsert withdraw write
"""
_WRITING = frozenset(_WRITING_WORDS.split())
_WRITING_HAN = re.compile("创建|新建|新增|添加|删除|修改|更新|发送|提交|取消|设置|发布|预订|撤销")
_READ_NOUNS = {"policy", "rate", "rates", "fee", "fees", "count", "estimate", "quote", "preview", "summary", "numbers"}
_VERB_SHAPE = re.compile(r"[a-z]{3,}(?:ize|ify)")
_DOER = re.compile(r"[a-z]+(?:yzer|izer|ator|ictor|ector)|manager|handler|helper|tracker|planner|finder|checker|tool")
_ABOUT = {"status", "info", "information", "detail", "details", "list", "history", "query", "search", "service", "api"}
_VAGUE = {"data", "stuff", "thing", "things", "it", "action", "request", "all", "anything", "input", "operation"}
_SYNONYMS = (
    ("get", "fetch", "retrieve", "obtain", "query", "lookup"),
    ("search", "find"),
    ("create", "make"),
    ("update", "modify", "edit", "change", "alter"),
    ("delete", "remove", "erase", "destroy"),
    ("calculate", "compute", "calc"),
)
# These differ in general, but not when they are said of one thing.
_NEAR = {"find": "get", "read": "get", "show": "get", "view": "get", "search": "get", "add": "create", "new": "create"}
_MEANING = {verb: group[0] for group in _SYNONYMS for verb in group}


def _words(name: str) -> list[str]:
    """Without a namespace, as in `billing.create_refund` or `billing__create_refund`."""
    return snake(re.split(r"[./:]|__", name)[-1]).split("_")


def meaning(name: str) -> str | None:
    """What its verb says that it does."""
    verb = _words(name)[0]
    return _NEAR.get(verb) or _MEANING.get(verb) or (verb if verb in _VERBS | _EITHER else None)


def faults(tool: AnyTool) -> Iterator[Fault]:
    """What is wrong with the tool's name, taken alone."""
    words = _words(tool.name)
    if len(words) > 2 and words[0] in (snake(tool.system or ""), "batch", "bulk"):
        words = words[1:]
    if not tool.name.isascii():
        yield Fault("name", "Providers take only ASCII names, so the model sees an alias.", _mend(None))
    elif len(words) < 2 or not _leads_with_verb(words, tool.description):
        verb = next((word for word in words[1:] if word in _VERBS or word in ("query", "search", "list")), None)
        better = verb and "_".join([verb, *(word for word in words if word != verb)])
        yield Fault("name", "Its name isn't verb_noun.", _mend(better))
    elif words[0] in ("do", "handle", "manage") or (words[0] in ("process", "run", "execute") and words[1] in _VAGUE):
        yield Fault("name", "Its name doesn't say what it does, or to what.", _mend(None))
    elif not tool.name.endswith("_".join(words)):
        yield Fault("name", "Its name isn't written as verb_noun.", _mend("_".join(words)))


def hidden_write(tool: AnyTool) -> Iterator[Fault]:
    """A read whose name says that it changes something."""
    if tool.effect == "read" and (verb := _writing_verb(tool)):
        yield Fault(
            "write-as-read",
            f"Its name says {verb}, but it is declared a read, so it is retried and repeated freely.",
            'Declare effect="write" with an intent=, or name it for what it reads.',
        )


def _writing_verb(tool: AnyTool) -> str | None:
    if said := _WRITING_HAN.match(tool.name):
        return said[0]
    words = _words(tool.name)
    if len(words) > 1 and words[0] in (snake(tool.system or ""), "batch", "bulk"):
        words = words[1:]
    first, last = words[0], words[-1]
    if first in _WRITING:
        # As a noun, it is what is read: `refund_status`, `book_search`, `transfer_fee_calculator`.
        is_noun = first in _EITHER and (last in _ABOUT or (len(words) > 1 and last in _VERBS - _WRITING))
        return None if is_noun or last in _READ_NOUNS or _DOER.fullmatch(last) else first
    # The verb may come last, as in `order_cancel`, or second, as in `get_or_create_user`.
    joined = (word for before, word in pairwise(words) if before in ("and", "or"))
    verbs = [*joined, *([] if meaning(first) in ("get", "list", "check") or first in _VERBS else [last])]
    return next((verb for verb in verbs if verb in _WRITING - _EITHER - {"set"}), None)


def _mend(better: str | None) -> str:
    return f"Name it {better}." if better else "Name it for what it does and to what, as in create_refund."


def _leads_with_verb(words: Sequence[str], description: str) -> bool:
    first, last = words[0], words[-1]
    if first in _VERBS or _VERB_SHAPE.fullmatch(first) or re.sub("^(?:un|re|de|pre)", "", first) in _VERBS:
        return True
    # No list has every verb, but a description that starts "Quarantine a ..." shows one.
    shown = re.match(rf"{re.escape(first)}(?:e?s)? (?:an?|the|one|all|some)\b", description.strip(), re.IGNORECASE)
    if shown and first not in _EITHER:
        return True
    if re.sub("^(?:un|re)", "", first) not in _EITHER and first not in _EITHER:
        return False
    if first in ("list", "check", "query", "search", "show", "view", "track", "count", "export", "report", "change"):
        return not _DOER.fullmatch(last)
    return not (last in _VERBS or _DOER.fullmatch(last) or (len(words) == 2 and last in _ABOUT))


def synonyms(tools: Sequence[AnyTool]) -> Iterator[tuple[AnyTool, Fault]]:
    """The tools that use a rarer word for what others do."""
    names = {tool.name: _words(tool.name) for tool in tools}
    groups: dict[object, list[str]] = {}
    for name, (verb, *noun) in names.items():
        if verb in _MEANING:
            groups.setdefault(_MEANING[verb], []).append(name)
        if noun and (verb in _MEANING or verb in _NEAR):
            groups.setdefault((meaning(name), *noun), []).append(name)
    counts = Counter(words[0] for words in names.values())
    rivals: dict[str, str] = {}
    for members in groups.values():
        usual = max(members, key=lambda name: (counts[names[name][0]], names[name][0] in _MEANING.values()))
        rivals |= {name: usual for name in members if names[name][0] != names[usual][0]}
    for tool in tools:
        if rival := rivals.get(tool.name):
            own, word = names[tool.name][0], names[rival][0]
            problem = f"It says {own} where {rival} says {word}."
            yield tool, Fault("synonyms", problem, f"Use {word} for both, or a verb that shows how they differ.")
