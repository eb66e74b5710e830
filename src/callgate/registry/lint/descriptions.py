"""Rules about the words by which a model chooses a tool."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from ...contract.tool import AnyTool
from ..terms import words
from .fields import normal, snake
from .findings import Fault
from .names import meaning

FEWEST_WORDS = 6
MOST_CHARACTERS = 1024
_ALIKE = 0.7

_HAN = re.compile("[\u3400-\u9fff]")
_CLAUSE = re.compile(r"(?<=[.;!?]) |(?<=[。；;!?])|, (?=not |never |but )|,(?=不|勿|请勿|而不|而非)")
_WHEN_NOT = re.compile(
    r"\b(?:(?:do not|don't|never|should not|shouldn't|must not|not to|avoid) (?:be )?(?:us|call|invok)"
    r"|(?<!is )(?<!are )not (?:for|to|when|if)\b|(?:not|n't) (?:meant|intended|suitable|for)\b"
    r"|never (?:for|to|when|on)\b"
    r"|instead\b|rather than\b|only (?:use|call|for|when|if|after|once)\b|(?:use|call) (?:it |this |this tool )?only\b"
    r"|avoid (?:it |this |this tool )?(?:for|when|if|on)\b|but (?:not|never)\b|except (?:for|when|if)\b|not a way\b"
    r"|unless\b|(?:it|this|this tool) (?:does not|doesn't|cannot|can't|never|won't|will not) (?!exist)"
    r"|(?:for|to) [^.;]{3,60}, (?:use|call|see) \w+_\w+|(?:use|call|see) [a-z]+_[a-z_]+ (?:for|to|when|if)\b)"
    r"|(?:^|[.;] )(?:does not|doesn't|cannot|can't|do not|don't|never) "
    r"|不要|請勿|请勿|切勿|勿用|别用|不(?:能|可|可以|得|[应應]|应该|[该該]|宜)?(?:用[于於来它此本:]|使用|[调調]用)"
    r"|(?:不得|不应|不宜|无需|不必|避免)[^,。;]{0,20}(?:使用|调用)|[,。;](?:本工具|它)?(?:不能|不会|无法)"
    r"|不[适適][用合]|不负责|不支持|不处理|(?<![被已])禁止|严禁"
    r"|而不是|而非|[仅僅只](?:能|可)?(?:适用|用[于於来]|限|在|当)|改用|[请应](?:使?用|调用) ?`?[a-z]+_|除非"
)
_SAMPLE = re.compile(
    r"""["“「『][^"“”「」『』]*(?:\w \w+ \w|[\u3400-\u9fff]{4})[^"“”「」『』]*["”」』]"""
    r"""|(?<!\w)['‘][^'‘]*\w \w+ \w[^'‘]*'(?!\w)"""
    r"|\w\?|\b(?:sample|example|typical) (?:question|request|quer)|示例问|典型问|用户(?:问|说)[:,]"
)
_DENIAL = re.compile(r"\b(?:not|never|no|cannot|instead)\b|n't\b|不[要能可得应是会用接支允]|请勿|禁止|严禁|而非")
# Two people who describe one tool differ in these.
_READING = re.compile(r"\b(?:fetch|retriev|obtain|return|look\w* up|quer|show)(?:e|es|s|y|ies)?\b")
_FILLER = re.compile(
    r"\b(?:current|specific|specified|particular|single|using|use|tool)\b|根据|通过|按照|当前|指定|给定|用于|本工具|编(?=号)"
)
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|es|e|s)$")


def claims(description: str) -> str:
    """The clauses that say what it does, without those that say what it doesn't."""
    clauses = _CLAUSE.split(normal(description))
    return " ".join(clause for clause in clauses if not (_DENIAL.search(clause) or _WHEN_NOT.search(clause)))


def faults(tool: AnyTool) -> Iterator[Fault]:
    """What is wrong with the tool's description, taken alone."""
    text = normal(tool.description)
    han = len(_HAN.findall(text))
    # A Chinese word is about two characters, and takes about as many tokens as an English one.
    if len(re.findall(r"\w+", _HAN.sub(" ", text))) + han / 2 < FEWEST_WORDS:
        problem = "Its description is too short to choose it by." if text else "It has no description."
        yield Fault("short-description", problem, "Say what it does, when to use it and when not to.")
    elif len(text) + han > MOST_CHARACTERS:
        mend = "Move details into the arguments' descriptions, and business rules into rule hooks."
        yield Fault("long-description", f"Its description has {len(text)} characters, sent with every request.", mend)
    if not _WHEN_NOT.search(text):
        example = "不要用于……，请改用……" if han else "Do not use it to ...; use ... instead."
        yield Fault("when-not-to-use", "Its description doesn't say when not to use it.", f'Add, say, "{example}"')
    if not _SAMPLE.search(text):
        example = "例如“我的订单到哪了？”" if han else 'For example: "Where is my order?"'
        yield Fault("no-sample-question", "Its description quotes no question that it is for.", f"Add one. {example}")


def overlaps(tools: Sequence[AnyTool]) -> Iterator[tuple[AnyTool, Fault]]:
    """Each tool with the one that it is most like."""
    described = [(tool, terms) for tool in tools if (terms := _terms(tool.description))]
    closest: dict[AnyTool, tuple[float, str]] = {}
    for (one, own), (other, others) in combinations(described, 2):
        shared = len(own & others)
        likeness = shared / (len(own) + len(others) - shared)
        if (
            likeness >= _ALIKE
            and one.name != other.name
            and (likeness == 1 or not _told_apart(one, other, own ^ others))
        ):
            for tool, rival in ((one, other), (other, one)):
                closest[tool] = max(closest.get(tool, (0, "")), (likeness, rival.name))
    for tool, (_, name) in closest.items():
        mend = "Merge the two, or say in each what sets it apart and name the other."
        yield tool, Fault("overlap", f"Its description overlaps that of {name}.", mend)


def _terms(description: str) -> frozenset[str]:
    said = _FILLER.sub("", claims(description) or normal(description))
    found = words(re.sub("获取|查看|检索|返回", "查询", _READING.sub("get", said)))
    return frozenset(_ENDING.sub("", word) for word in found)


def _told_apart(one: AnyTool, other: AnyTool, differing: frozenset[str]) -> bool:
    # As with soccer_scores and basketball_scores: the word that differs is what each is named for.
    nouns = [differing & _terms(" ".join(w for w in snake(t.name).split("_") if not meaning(w))) for t in (one, other)]
    if nouns[0] - nouns[1] and nouns[1] - nouns[0]:
        return True
    if one.name in other.description and other.name in one.description:
        return True
    verbs = meaning(one.name), meaning(other.name)
    return (one.effect == "read") != (other.effect == "read") or (all(verbs) and verbs[0] != verbs[1])
