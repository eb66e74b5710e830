"""CEL expressions over a call. Their numbers are decimals, not doubles, so that sums of money are exact."""

from __future__ import annotations

import decimal
import functools
import operator
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

try:
    import celpy
    from celpy import celtypes
    from celpy.celparser import CELParseError
    from celpy.evaluation import CELEvalError, Evaluator, base_functions
    from lark import Token, Tree
except ModuleNotFoundError as missing:
    raise ImportError("This needs the http or the mcp extra: pip install 'callgate[http]'") from missing

from ...contract.declaration import nearest
from ...contract.errors import DeclarationError
from ...contract.pacing import may_pause, pausing_by_hand
from ...contract.principal import Context
from ...contract.values import number, plain

CANDIDATE = "candidate_"

_MACROS = ("all", "exists", "exists_one", "filter", "map")
_NUMERAL = re.compile(r"[+-]?([0-9]{1,400}(\.[0-9]{0,400})?|\.[0-9]{1,400})([eE][+-]?[0-9]{1,3})?")
_ARITHMETIC = decimal.Context(prec=1000)
_INT64 = range(-(2**63), 2**63)


def _is_number(value: object) -> bool:
    return isinstance(value, Decimal | celtypes.IntType | celtypes.UintType)


def _exact(value: Any) -> Decimal:
    if isinstance(value, str) and _NUMERAL.fullmatch(value):
        return Decimal(str(value))
    if not _is_number(value):
        raise TypeError("not a number")
    return value if isinstance(value, Decimal) else Decimal(int(value))


def _cel_number(value: Decimal) -> Any:
    # Whole numbers are ints however they were written: 150 and 150.0 are one call, and must get one answer.
    return celtypes.IntType(int(value)) if value == value.to_integral_value() and int(value) in _INT64 else value


def _on_numbers(name: str, exact: Callable[..., Any]) -> Callable[..., Any]:
    def apply(*operands: Any) -> Any:
        if failed := [operand for operand in operands if isinstance(operand, CELEvalError)]:
            return failed[0]
        if all(map(_is_number, operands)):
            try:
                answer = exact(*map(_exact, operands))
            except ArithmeticError:
                return CELEvalError("the arithmetic has no answer")
            return celtypes.BoolType(answer) if isinstance(answer, bool) else _cel_number(answer)
        if any(map(_is_number, operands)):
            if name in ("_==_", "_!=_") and any(operand is None for operand in operands):
                return celtypes.BoolType(name == "_!=_")
            # An amount that arrives as text mustn't pass for "not equal".
            raise TypeError("a number can't be mixed with another type")
        return base_functions[name](*operands)

    return apply


def _contains(item: Any, items: Any) -> Any:
    if _is_number(item) and isinstance(items, list) and all(map(_is_number, items)):
        return celtypes.BoolType(_exact(item) in map(_exact, items))
    return base_functions["_in_"](item, items)


def _timestamp(value: Any) -> Any:
    """Also from seconds since 1970, which is how `ctx.first_sent_at` is given."""
    return celtypes.TimestampType(datetime.fromtimestamp(float(value), UTC) if _is_number(value) else value)


_OPERATORS: dict[str, Callable[..., Any]] = {
    "_<_": operator.lt,
    "_<=_": operator.le,
    "_>_": operator.gt,
    "_>=_": operator.ge,
    "_==_": operator.eq,
    "_!=_": operator.ne,
    "_+_": _ARITHMETIC.add,
    "_-_": _ARITHMETIC.subtract,
    "_*_": _ARITHMETIC.multiply,
    "_/_": _ARITHMETIC.divide,
    "_%_": _ARITHMETIC.remainder,
    "-_": _ARITHMETIC.minus,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _on_numbers(name, exact) for name, exact in _OPERATORS.items()},
    "_in_": _contains,
    "timestamp": _timestamp,
    "double": lambda value: _cel_number(_exact(value)),
    "int": lambda value: base_functions["int"](int(value) if isinstance(value, Decimal) else value),
    "string": lambda value: base_functions["string"](f"{value:f}" if isinstance(value, Decimal) else value),
}


class _Evaluator(Evaluator):
    def evaluate(self, context: Any = None) -> Any:
        """It is called for each item that a macro goes through."""
        may_pause()
        return super().evaluate(context)

    def sub_evaluator(self, ast: Tree[Token]) -> Evaluator:
        return _Evaluator(ast, activation=self.activation)

    def build_ss_macro_eval(self, child: Tree[Token]) -> Callable[[Any], Any]:
        """The test of `exists` or `all`, of whose errors only the first is passed on.

        The library quotes each error in the next, which doubles its text: thirty items with a null would never end.
        """
        test, has_failed = super().build_ss_macro_eval(child), False

        def with_one_error(item: Any) -> Any:
            nonlocal has_failed
            if isinstance(answer := test(item), celtypes.BoolType):
                return answer
            had_failed, has_failed = has_failed, True
            return celtypes.BoolType(child.children[1] == "all") if had_failed else answer

        return with_one_error


class _Runner(celpy.InterpretedRunner):
    def evaluate(self, context: Any) -> Any:
        return _Evaluator(ast=self.ast, activation=self.new_activation()).evaluate(context)


@functools.cache
def _environment() -> celpy.Environment:
    return celpy.Environment(runner_class=_Runner)


class Expression:
    """`names` are what it may use besides `ctx` and `arguments`. As in a hook, a tool's own argument wins a clash."""

    def __init__(self, source: str, names: Collection[str]) -> None:
        self.source = source
        try:
            tree = _environment().compile(source)
        except CELParseError as fault:
            where = f" at column {fault.column}" if fault.column else ""
            raise DeclarationError(
                f"this isn't a CEL expression{where}: {source!r}{_lookalike(source, fault)}"
            ) from None
        self.used = _names_in(tree, [*names, "ctx", "arguments"])
        self._fields = {name: _fields_read(tree, name) for name in self.used}
        for primary in list(tree.find_data("primary")):
            _keep_digits(primary)
        self._program = _environment().program(tree, _FUNCTIONS)

    def value(self, ctx: Context, values: Mapping[str, Any], **more: Any) -> Any:
        """As JSON values. `values` has every argument, with None for those left out."""
        who = ctx.principal
        principal = {"user": who.user, "tenant": who.tenant, "attributes": plain(who.attributes)}
        principal |= {"roles": sorted(who.roles), "permissions": sorted(who.permissions)}
        context: dict[str, Any] = {
            "principal": principal,
            "task_id": ctx.task_id,
            "idempotency_key": ctx.idempotency_key,
        }
        context["first_sent_at"] = ctx.first_sent_at
        known = {"ctx": context, **more, **values}
        try:
            with pausing_by_hand():
                variables = {name: self._variable(name, known[name]) for name in self.used}
                return _from_cel(self._program.evaluate(variables))
        except Exception:
            # The library's messages spell out every variable, secrets included.
            raise ValueError(f"`{self.source}` has no value here: check its types, and fields left out") from None

    def _variable(self, name: str, value: Any) -> Any:
        """Converting is slow, so `result.code` is given none of the rows beside it."""
        if (fields := self._fields[name]) is not None and isinstance(value, Mapping):
            value = {field: value[field] for field in fields if field in value}
        return _to_cel(value)


def search_in(source: str) -> tuple[str, str] | None:
    """For an expression that is just `items.exists(item, test)`: `items`, and the same test of `[candidate]`."""
    node: Tree[Token] = _environment().compile(source)
    while len(node.children) == 1 and isinstance(node.children[0], Tree):
        node = node.children[0]
    name = node.children[1] if node.data == "member_dot_arg" else None
    if not isinstance(name, Token) or name not in ("exists", "exists_one"):
        return None
    return source[: name.start_pos].rstrip().removesuffix("."), f"[{CANDIDATE}].{source[name.start_pos :]}"


def _lookalike(source: str, fault: CELParseError) -> str:
    """Word processors and Chinese keyboards give spaces, quotes and signs that only look like CEL's."""
    found = source.split("\n")[(fault.line or 1) - 1][(fault.column or 1) - 1 :][:1]
    if found.isascii():
        return ""
    return f"; outside plain quotes it takes only ASCII, and that is {unicodedata.name(found, ascii(found))}"


def _names_in(tree: Tree[Token], known: list[str]) -> set[str]:
    bound, functions = set(), [*base_functions, *_MACROS, "has", "dyn"]
    for call in (*tree.find_data("member_dot_arg"), *tree.find_data("ident_arg")):
        name = str(next(child for child in call.children if isinstance(child, Token)))
        if name not in functions:
            raise DeclarationError(f"CEL has no function `{name}`{nearest(name, functions)}")
        if name in _MACROS and isinstance(inside := call.children[-1], Tree):
            bound.add(str(next(inside.scan_values(lambda _: True))))
    used = {str(ident.children[0]) for ident in tree.find_data("ident")}
    for name in sorted(used - bound - set(known) - set(base_functions)):
        hint = nearest(name, known) or f"; it can use {', '.join(known)}, and text goes in quotes"
        raise DeclarationError(f"the expression names `{name}`, which isn't known here{hint}")
    return used & set(known)


def _fields_read(tree: Tree[Token], name: str) -> set[str] | None:
    """The fields of a variable that are read as `name.field`. None if it is used in any other way too."""
    uses = sum(ident.children[0] == name for ident in tree.find_data("ident"))
    variable = Tree[Token]("member", [Tree("primary", [Tree("ident", [Token("IDENT", name)])])])
    fields = [str(dot.children[1]) for dot in tree.find_data("member_dot") if dot.children[0] == variable]
    return set(fields) if len(fields) == uses else None


def _keep_digits(primary: Tree[Token]) -> None:
    """Turns the literal 0.1 into double("0.1"), before the library can make a float of it."""
    literal = primary.children[0]
    token = literal.children[0] if isinstance(literal, Tree) and literal.data == "literal" else None
    if isinstance(token, Token) and token.type == "FLOAT_LIT":
        text = Tree("literal", [Token("STRING_LIT", f'"{token}"')])
        primary.children[0] = Tree[Token]("ident_arg", [Token("IDENT", "double"), Tree("exprlist", [text])])


def _to_cel(value: Any) -> Any:
    may_pause()
    if type(value) is str:
        return celtypes.StringType(value)
    if type(value) is int and value in _INT64:
        return celtypes.IntType(value)
    if isinstance(value, Mapping):
        return celtypes.MapType({celtypes.StringType(name): _to_cel(item) for name, item in value.items()})
    if isinstance(value, list):
        return celtypes.ListType(map(_to_cel, value))
    if isinstance(value, bool):
        return celtypes.BoolType(value)
    if isinstance(value, int | float | Decimal):
        return _cel_number(Decimal(str(value)))
    return None if value is None else celtypes.StringType(value)


def _from_cel(value: Any) -> Any:
    may_pause()
    if isinstance(value, Mapping):
        return {str(name): _from_cel(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(_from_cel, value))
    if isinstance(value, bool | celtypes.BoolType):
        return bool(value)
    if _is_number(value):
        return int(value) if _exact(value) == int(value) else number(str(value))
    if isinstance(value, str | celtypes.TimestampType | celtypes.DurationType):
        return str(value)
    if value is not None:
        raise TypeError("it has no JSON form")
    return None
