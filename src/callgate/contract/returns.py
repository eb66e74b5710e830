"""What a tool returned, as JSON values for the store and the model, and back as its type for hooks."""

from __future__ import annotations

import contextlib
import copy
import dataclasses
import functools
import operator
import types
import typing
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from pydantic import Secret, SecretBytes, SecretStr, TypeAdapter, ValidationError

from . import batches
from .arguments.signature import Closed
from .arguments.validated import as_json
from .result import Outcome
from .secrets.names import Secrecy
from .secrets.patterns import TELLING, Scrubber, shaped
from .secrets.patterns import masked as with_masks
from .secrets.redaction import MASK, Redactor, hide, texts
from .sizes import SCALARS
from .values import dumps, fields_of, is_record, is_root_model, plain, storable

_UNTYPED = Redactor(None)


class Answer(NamedTuple):
    """A tool's result as it is stored: its fields in this order."""

    data: Any = None
    masked: Any = None
    """`data` as the model may read it, or None if that is all of it."""
    business_id: str | None = None
    message: str | None = None
    next_actions: tuple[str, ...] = ()
    readable: bool = True
    """False if what the tool returned has no JSON form."""
    whole: Any = None
    """Its fields as they were, where `data` has renamed, hidden or left out any."""

    def only_its_id(self) -> Answer:
        """What is kept of a write that was accepted and then declined, so that it can still be traced downstream."""
        return self._replace(data=None, masked=None, message=None, next_actions=(), whole=None)

    @property
    def for_hooks(self) -> Any:
        """The JSON from which `Returns.revive` makes a hook's `result`. Nothing in it is masked."""
        return self.data if self.whole is None else self.whole


class Returns:
    """A tool's results: their annotated type, and the dotted path of the field that is their business id."""

    def __init__(self, annotation: Any, business_id: str | None) -> None:
        self._annotation = _without_outcome(annotation)
        self._business_id = business_id

    @functools.cached_property
    def _typed(self) -> tuple[TypeAdapter[Any], Redactor] | None:
        return _describe(self._annotation)

    @functools.cached_property
    def _redactors(self) -> list[Redactor]:
        """For the result under its fields' own names, and under their aliases. These know of excluded fields too."""
        with contextlib.suppress(Exception):
            if self._typed:
                describe = functools.partial(self._typed[0].json_schema, schema_generator=Lenient)
                return [Redactor(describe(by_alias=False)), Redactor(describe()), self._typed[1]]
        return [self._typed[1] if self._typed else _UNTYPED]

    @functools.cached_property
    def _marking(self) -> list[Redactor]:
        return [redactor for redactor in self._redactors if redactor.marked]

    def schema(self) -> dict[str, Any] | None:
        """The JSON Schema of a result's data, if its type is annotated and has one."""
        with contextlib.suppress(Exception):
            if self._typed:
                return self._typed[0].json_schema(mode="serialization", schema_generator=Lenient)
        return None

    def answer(self, returned: Any, secrets: Sequence[str]) -> Answer:
        """What to store of a result. The model's copy repeats none of `secrets`, nor any of its own marked values.

        Never raises: a write has happened even if its result can't be read.
        """
        outcome = returned if isinstance(returned, Outcome) else None
        value = outcome.data if outcome else returned
        try:
            data, whole = plain(value), None
            if not _is_json_already(value, data):
                spelt_out: dict[str, str] = {}
                whole = _whole(value, spelt_out)
                data = _respelt(data, spelt_out) if spelt_out else data
            masked = data if whole is None else _mask_models(value, data)
            if self._typed and self._typed[1].marked:
                masked = self._typed[1].mask(masked)
            own_secrets = [] if masked is data else texts(list(_masked_parts(data, masked)))
            if whole is not None and self._marking and whole != data:
                own_secrets += texts(self._marked_values(value))
            # A short marked value equals another field of a long result too often by chance.
            repeated = [*secrets, *(text for text in own_secrets if len(text) >= TELLING)]
            name = self._name(masked)
            # An alias renames the field in `data`.
            if name is None and (own := self._name(value)) and own in dumps(masked):
                name = own
            if repeated:
                masked, name = hide([masked, name], repeated)
            message, actions = _words(outcome, [*secrets, *own_secrets]) if outcome else (None, ())
            whole = whole if self._typed and whole != data else None
            return Answer(data, None if masked == data else masked, name, message, actions, True, whole)
        except Exception:
            return self.without_data(returned, secrets, "It was done, but its result can't be shown.")

    def without_data(self, returned: Any, secrets: Sequence[str], why: str) -> Answer:
        """What to store of a result that can't be kept: its business id."""
        value = returned.data if isinstance(returned, Outcome) else returned
        return Answer(business_id=self._name_alone(value, secrets), message=why, readable=False)

    def secrets(self, answer: Answer) -> list[str]:
        """The texts of a stored result that must stay hidden when a compensation or a `$from` passes them on.

        They are its marked values, its fields that are named as credentials, and whatever the model's copy masks.
        """
        found = [] if answer.masked is None else list(_masked_parts(answer.data, answer.masked))
        if answer.whole is not None:
            found += self._marked_values(self.revive(answer.whole))
        return list(dict.fromkeys([*texts(found), *self._redactors[-1].screen(answer.data).secrets]))

    def id_for_trail(self, answer: Answer, guessed: Iterable[str] = ()) -> tuple[str | None, bool]:
        """The business id as the audit trail and the ledger's clear column may hold it, and whether it is searchable.

        An id that is marked or named as a credential is masked, and can't be searched for. One that is guessed to be
        sensitive is masked too, but `answer.business_id` may be searched for. `guessed` are the call's
        `Schema.guessed`, in case the id repeats one.
        """
        exact = answer.business_id
        if exact is None:
            return None, False
        secrecy, shapes = self._id_field
        if secrecy is not Secrecy.NONE:
            return MASK, secrecy is Secrecy.GUESSED and MASK not in exact
        spans = shaped(exact, shapes) + (Scrubber(guessed).spans(exact) if shapes and guessed else [])
        return with_masks(exact, spans), MASK not in exact

    @functools.cached_property
    def _id_field(self) -> tuple[Secrecy, Any]:
        """How secret the business id's field is, and which shapes are looked for in it."""
        judged = [redactor.judge((self._business_id or "").split(".")) for redactor in self._redactors]
        # With an alias, only one of the schemas knows the field, and only that one can say that it is `Plain`.
        return min(judged, key=lambda verdict: (verdict[1], -verdict[0]))

    def _marked_values(self, value: Any) -> list[Any]:
        """Also those that the dump hides, as it does a `SecretStr`, or leaves out."""
        try:
            fields = as_json(value)
        except Exception:  # an excluded field may hold anything, such as its own parent
            return []
        return [found for redactor in self._marking or [_UNTYPED] for found in redactor.marked_values(fields)]

    def _name_alone(self, value: Any, secrets: Sequence[str]) -> str | None:
        """The business id of a result that has no JSON form, and so has no masked copy to take it from."""
        hidden: str | None = hide(self._name(value), [*secrets, *texts(self._marked_values(value))])
        return hidden

    @property
    def may_be_none(self) -> bool:
        """Whether the annotation says that the tool may return nothing."""
        try:
            return self._typed is not None and self.validated(None) is None
        except ValidationError:
            return False

    def validated(self, given: Any) -> Any:
        """A result that a person gives, as the tool would have returned it. Raises pydantic's ValidationError."""
        if isinstance(given, Outcome):
            return dataclasses.replace(given, data=self.validated(given.data))
        return self._typed[0].validate_python(given, strict=False, by_name=True) if self._typed else given

    def revive(self, data: Any) -> Any:
        """Stored data as the annotated type, so that hooks see the same thing before and after a restart."""
        data = copy.deepcopy(data)
        try:
            return batches.validated(self._typed[0], self._annotation, data) if self._typed else data
        except Exception:
            return data

    def _name(self, value: Any) -> str | None:
        if self._business_id is None:
            return None
        try:
            for step in self._business_id.split("."):
                value = value[step] if isinstance(value, (dict, Mapping)) else getattr(value, step)
            return None if value is None else storable(str(value))
        except Exception:
            return None


def _words(outcome: Outcome[Any], secrets: Sequence[str]) -> tuple[str | None, tuple[str, ...]]:
    actions = [outcome.next_actions] if isinstance(outcome.next_actions, str) else outcome.next_actions
    message = None if outcome.message is None else hide(plain(str(outcome.message)), secrets)
    return message, tuple(hide(plain(list(actions or ())), secrets))


def _masked_parts(data: Any, masked: Any) -> Iterator[Any]:
    """The parts of `data` that its masked copy doesn't show as they are."""
    if isinstance(data, dict) and isinstance(masked, dict) and len(data) == len(masked):
        for field, shown in zip(data.items(), masked.items(), strict=True):
            yield from _masked_parts(list(field), list(shown))
    elif isinstance(data, list) and isinstance(masked, list) and len(data) == len(masked):
        for item, shown in zip(data, masked, strict=True):
            yield from _masked_parts(item, shown)
    elif data != masked:
        yield data


def _is_json_already(value: Any, data: Any) -> bool:
    try:
        return type(value) is type(data) and bool(value == data)
    except ValueError:  # it holds a numpy array, which compares item by item
        return False


def _whole(value: Any, spelt_out: dict[str, str]) -> Any:
    """JSON that validates back to `value`. Decimals that have an exponent are added to `spelt_out`."""
    if type(value) is str or type(value) in SCALARS:
        return plain(value)
    if is_root_model(value):
        return _whole(value.root, spelt_out)
    if isinstance(value, SecretStr | SecretBytes | Secret):
        return _whole(value.get_secret_value(), spelt_out)
    if is_record(value) or isinstance(value, Mapping):
        fields = {}
        for name, item in fields_of(value).items():
            # A field that is excluded from the dump needn't have a JSON form.
            with contextlib.suppress(Exception):
                fields[str(plain(name))] = _whole(item, spelt_out)
        return fields
    if isinstance(value, list | tuple | set | frozenset):
        return [_whole(item, spelt_out) for item in value]
    if isinstance(value, Decimal) and "E" in str(value) and abs(value.adjusted()) < 400:
        # Arguments take plain digits only, and a result may become a later call's argument.
        return spelt_out.setdefault(str(value), f"{value:f}")
    return None if isinstance(value, Iterator) else plain(value)


def _respelt(data: Any, spellings: dict[str, str]) -> Any:
    if isinstance(data, dict):
        return {key: _respelt(item, spellings) for key, item in data.items()}
    if isinstance(data, list):
        return [_respelt(item, spellings) for item in data]
    return spellings.get(data, data) if isinstance(data, str) else data


def _describe(annotation: Any) -> tuple[TypeAdapter[Any], Redactor] | None:
    if annotation is Any:
        return None
    try:
        adapter: TypeAdapter[Any] = TypeAdapter(annotation)
        return adapter, Redactor(adapter.json_schema(mode="serialization", schema_generator=Lenient))
    except Exception:
        return None


class Lenient(Closed):
    """Makes a result's schema, in which a type that has no JSON form allows anything."""

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> dict[str, Any]:
        """The schema that allows anything."""
        # One odd field mustn't hide the marks on the others.
        return {}


_describe_class = functools.lru_cache(maxsize=1024)(_describe)


def _mask_models(value: Any, data: Any) -> Any:
    """Masks by the classes really returned, which an annotation may leave out."""
    if not isinstance(data, dict | list):
        return data
    if is_record(value):
        typed = _describe_class(type(value))  # type: ignore[arg-type]
        return typed[1].mask(data) if typed and typed[1].marked else data
    if isinstance(value, Mapping) and len(value) == len(data):
        return {key: _mask_models(item, data[key]) for key, item in zip(data, value.values(), strict=True)}
    if isinstance(value, list | tuple):
        return list(map(_mask_models, value, data))
    return data


def _without_outcome(annotation: Any) -> Any:
    origin = typing.get_origin(annotation)
    if annotation is Outcome:
        return Any
    if origin is Outcome:
        return typing.get_args(annotation)[0]
    if origin in (typing.Union, types.UnionType):
        return functools.reduce(operator.or_, map(_without_outcome, typing.get_args(annotation)))
    return annotation
