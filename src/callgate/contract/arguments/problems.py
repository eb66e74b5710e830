"""Schema errors in words that a model can act on. They never quote the value, which may be sensitive."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice

from ..refusals import Refusal, refusal
from ..result import FieldProblem
from ..values import dumps
from . import formats
from .misfits import UNEXPLAINED, Misfit
from .repairs import dotted

_MOST = 100
_WORDS = {
    "type": "must be of type {}",
    "enum": "must be one of {}",
    "const": "must be {}",
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be greater than {}",
    "exclusiveMaximum": "must be less than {}",
    "multipleOf": "must be a multiple of {}",
    "minLength": "must have at least {} characters",
    "maxLength": "must have at most {} characters",
    "minItems": "must have at least {} items",
    "maxItems": "must have at most {} items",
    "minProperties": "must have at least {} fields",
    "maxProperties": "must have at most {} fields",
    "uniqueItems": "must not repeat an item",
    "oneOf": "fits more than one of its alternatives, and must fit exactly one",
    "contains": "must have the items that its schema's `contains` asks for",
    "not": "must not fit {}",
    "falseSchema": "is not allowed",
}


def invalid(problems: Iterable[FieldProblem]) -> Refusal:
    """The refusal that lists these problems, each once."""
    fields = list(dict.fromkeys(islice(problems, _MOST)))
    return refusal("INVALID_ARGUMENTS", "The arguments don't fit the tool's schema.", fields=fields)


def explain(errors: Iterable[Misfit]) -> Iterator[FieldProblem]:
    """The validator's errors as problems, each with the path of its field."""
    for error in errors:
        path, name, facts = error.path, error.keyword, error.facts
        if error.error is UNEXPLAINED:
            yield FieldProblem(dotted(path), "doesn't fit its schema")
        elif name == "required":
            yield FieldProblem(dotted([*path, facts["property"]]), "is required")
        elif name in ("additionalProperties", "unevaluatedProperties"):
            for unexpected in facts["unexpected"]:
                yield FieldProblem(dotted([*path, unexpected]), "is not a field of this tool")
        elif options := error.branches():
            yield from _explain_union(error, options)
        elif name == "format":
            yield FieldProblem(dotted(path), formats.problem(facts["format"], str(error.value)))
        elif name == "pattern":
            yield FieldProblem(dotted(path), formats.pattern_problem(facts["pattern"], str(error.value)))
        elif name == "propertyNames":
            for inner in explain([Misfit(facts["error"])]):
                yield FieldProblem(dotted(path), f"has a field whose name {inner.problem}")
        elif name in _WORDS:
            bound = None if name == "oneOf" else next(iter(facts.values()), None)
            if isinstance(bound, float) and bound.is_integer() and abs(bound) < 2**53:
                bound = int(bound)
            text = " or ".join(facts["types"]) if name == "type" else bound if isinstance(bound, str) else dumps(bound)
            yield FieldProblem(dotted(path), _WORDS[name].format(text))
        else:
            yield FieldProblem(dotted(path), f"doesn't meet the schema's {name}")


def _explain_union(union: Misfit, options: list[list[Misfit]]) -> Iterator[FieldProblem]:
    here = union.path
    near = [branch for branch in options if not any(error.keyword == "type" and error.path == here for error in branch)]
    # The alternative that was probably meant says more than a list of them all.
    if near and any(error.path != here or error.keyword == "required" for error in near[0]):
        yield from explain(min(near, key=lambda branch: (any(e.keyword == "const" for e in branch), len(branch))))
        return
    problems = (" and ".join(problem.problem for problem in explain(branch)) for branch in near or options)
    yield FieldProblem(dotted(here), ", or ".join(dict.fromkeys(problems)))
