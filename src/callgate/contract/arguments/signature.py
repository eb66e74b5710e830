"""The JSON Schema of a typed function's arguments."""

from __future__ import annotations

import contextlib
import inspect
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, GetJsonSchemaHandler, PydanticUserError, TypeAdapter
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import SchemaError, core_schema
from typing_extensions import TypedDict

from ..errors import DeclarationError
from ..principal import Context
from .formats import LOCAL_DATE_TIME

PLAIN_DECIMAL = r"^[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)$"


class Sensitive:
    """Marks a field, as in `Annotated[str, Sensitive]`, to keep it from the model, logs and audit trail.

    It is masked wherever it is repeated: as a validator changed it, in a result, a business id, a compensation or a
    later step, and in an exception. A value of under six characters is masked only where it stands alone. An approver
    sees a tag that differs for different values. A URL in an exception's text keeps only its scheme and host.
    """

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        return {**handler(schema), "x-sensitive": True}


class Plain:
    """Says that a field is not sensitive, as in `Annotated[str, Plain]`, whatever its name or its shape suggests.

    Nothing in it is masked by a guess. What is marked `Sensitive` stays hidden, there too.

    A guess goes by how a name ends, so `card_number_last4` is shown. The shapes are bearer tokens, JWTs, API keys,
    private keys, national ID numbers, and card numbers and IBANs whose check digits hold.
    """

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        return {"x-sensitive": False, **handler(schema)}


class Closed(GenerateJsonSchema):
    """Objects refuse unknown fields, and a Decimal's string form is plain digits."""

    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012

    def field_title_should_be_set(self, schema: Any) -> bool:
        """Never: a title only repeats the field's name, and costs tokens."""
        return False

    def get_decimal_pattern(self, schema: core_schema.DecimalSchema) -> str:
        """Plain digits, with no exponent."""
        return PLAIN_DECIMAL

    def datetime_schema(self, schema: core_schema.DatetimeSchema) -> JsonSchemaValue:
        """The format `date-time` requires an offset, which a `NaiveDatetime` refuses."""
        if schema.get("tz_constraint") == "naive":
            return {"type": "string", "pattern": LOCAL_DATE_TIME, "description": "A local time, without an offset."}
        return super().datetime_schema(schema)

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        """JSON's keys are strings, so those of a `dict[SomeIntEnum, ...]` are its numbers in quotes."""
        found = super().dict_schema(schema)
        with contextlib.suppress(KeyError, RuntimeError):
            members = self.resolve_ref_schema(found["propertyNames"])["enum"]
            if all(type(member) is int for member in members):
                found["propertyNames"] = {"enum": list(map(str, members))}
        return found

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        """Also marks a `SecretStr`, and closes each model to unknown fields."""
        found = super().generate_inner(schema)
        if found.get("format") == "password":
            found["x-sensitive"] = True
        if "properties" in (target := self.resolve_ref_schema(found) if _is_object(schema) else found):
            target.setdefault("additionalProperties", False)
        return found


def _is_object(schema: Mapping[str, Any]) -> bool:
    return schema["type"] in ("model", "dataclass", "typed-dict")


@dataclass(frozen=True)
class Signature:
    """What a typed function takes and returns. `context` is the name of its `Context` parameter, if it has one."""

    adapter: TypeAdapter[dict[str, Any]]
    schema: dict[str, Any]
    names: tuple[str, ...]
    context: str | None
    returns: Any


def read_signature(function: Callable[..., Any], scope: Mapping[str, Any]) -> Signature:
    """`scope` holds the names around the declaration, for annotations that are written as strings."""
    try:
        signature = inspect.signature(function, eval_str=True, locals=scope)
    except NameError as fault:
        raise DeclarationError(f"an annotation can't be resolved ({fault}): import it at run time") from None
    fields: dict[str, Any] = {}
    context = None
    for name, parameter in signature.parameters.items():
        annotation, default = parameter.annotation, parameter.default
        if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
            raise DeclarationError(f"`{parameter}` can't be passed by name: list each argument")
        if _is_context(annotation) or (name == "ctx" and annotation is parameter.empty):
            context = name
        elif annotation is parameter.empty:
            raise DeclarationError(f"`{name}` has no type: annotate it, as in `{name}: str`")
        elif default is parameter.empty:
            fields[name] = annotation
        else:
            fields[name] = Annotated[annotation, default if isinstance(default, FieldInfo) else Field(default)]
    try:
        adapter: TypeAdapter[dict[str, Any]] = TypeAdapter(TypedDict("Arguments", fields))  # type: ignore[operator]
        schema = adapter.json_schema(schema_generator=Closed)
    except (PydanticUserError, SchemaError) as fault:
        cause = str(fault).splitlines()[0].partition(". Set ")[0]
        raise DeclarationError(f"an argument's type has no JSON form ({cause}): use JSON types or models") from None
    schema.pop("title", None)
    returns = signature.return_annotation
    return Signature(adapter, schema, tuple(fields), context, Any if returns is signature.empty else returns)


def _is_context(annotation: Any) -> bool:
    return annotation is Context or Context in typing.get_args(annotation)
