"""What commands share: their options, the principal they act as, and how they end."""

import getpass
import math
import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from enum import IntEnum
from typing import Annotated, NoReturn

import typer

from ..contract.errors import ApprovalError, DeclarationError, StoreError
from ..contract.files.documents import DocumentError
from ..contract.principal import Principal
from ..contract.secrets.redaction import scrub
from .output import discard, warn


class ExitCode(IntEnum):
    """How a command ends, so that a script can tell a refusal from a doubt."""

    OK = 0
    NO = 1
    """Refused, failed, not allowed or not there; or a check found a fault."""
    USAGE = 2
    """The command line, APP or a file is wrong, or an extra is missing. Nothing was tried."""
    WAITING = 3
    """Not finished: it needs approval, or is still running."""
    UNKNOWN = 4
    """It may have happened. A person must look."""
    STORE = 5
    """The store can't be opened or reached."""
    DUPLICATE = 6
    """It was done earlier, and not again now."""
    CLOSED_PIPE = 141
    """Whatever read the output stopped reading. Shells report SIGPIPE the same way."""


App = Annotated[str, typer.Argument(metavar="APP", help="The gate: module:name, file.py:name or a policy file.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
User = Annotated[str | None, typer.Option("--user", metavar="NAME", help="Act as this user. Default: your login name.")]
Tenant = Annotated[str | None, typer.Option("--tenant", metavar="NAME", help="Act in this tenant. Default: default.")]
Permissions = Annotated[
    list[str] | None,
    typer.Option("--permission", metavar="NAME", help="Hold this permission. Repeat it, or use commas."),
]
Roles = Annotated[
    list[str] | None, typer.Option("--role", metavar="NAME", help="Hold this role. Repeat it, or use commas.")
]
Attributes = Annotated[
    list[str] | None, typer.Option("--attribute", metavar="NAME=VALUE", help="An attribute of the principal.")
]

HOLDING = "A command holds only what --permission and --role give it."

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_DURATION = re.compile(r"(\d+(?:\.\d+)?) *([smhdw])")
_EXTRAS = {
    "server": "fastapi starlette uvicorn jinja2 joserfc multipart python_multipart prometheus_client opentelemetry",
    "mcp": "mcp mcp_types",
    "temporal": "temporalio",
    "postgres": "psycopg psycopg_pool",
    "routing": "bm25s Stemmer",
    "embeddings": "fastembed",
}


def principal(
    user: str | None,
    tenant: str | None,
    permissions: Iterable[str] | None,
    roles: Iterable[str] | None,
    attributes: Iterable[str] | None = None,
) -> Principal:
    """Whom a command acts as. It holds nothing that the command line didn't give it."""
    pairs = [attribute.partition("=") for attribute in attributes or ()]
    if not all(name and equals for name, equals, _ in pairs):
        raise typer.BadParameter("write NAME=VALUE, as in department=retail", param_hint="--attribute")
    with as_usage():
        return Principal(
            _login() if user is None else user,
            "default" if tenant is None else tenant,
            _listed(permissions),
            _listed(roles),
            {name: value for name, _, value in pairs},
        )


@contextmanager
def as_usage() -> Iterator[None]:
    """Around code in which a ValueError can only mean that an option's value is wrong."""
    try:
        yield
    except ValueError as fault:
        fail(str(fault), ExitCode.USAGE)


def _login() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        raise typer.BadParameter("this account has no login name, so give one", param_hint="--user") from None


def _listed(values: Iterable[str] | None) -> set[str]:
    return {name.strip() for value in values or () for name in re.split("[,，]", value)} - {""}


def duration(text: str) -> float:
    """Seconds, from 90, 15m, 12h, 30d, 2w or 1h30m. Use it as an option's `parser`."""
    spelt = str(text).strip()
    try:
        seconds = float(spelt)
    except ValueError:
        # Lower case only: 1M could be a month.
        whole = spelt and not _DURATION.sub("", spelt).strip()
        seconds = sum(float(count) * _UNITS[unit] for count, unit in _DURATION.findall(spelt)) if whole else -1
    if not 0 <= seconds < math.inf:
        raise typer.BadParameter(f"{text!r} is no duration: write seconds, or 15m, 12h, 30d or 2w")
    return seconds


def moment(text: str) -> float:
    """A Unix time, from ISO 8601 (local, unless it has an offset) or a duration ago. Use it as an option's `parser`."""
    spelt = str(text).strip()
    if _DURATION.match(spelt):
        return max(0.0, time.time() - duration(spelt))
    if re.fullmatch(r"\d{10}(\.\d+)?", spelt):
        return float(spelt)
    try:
        return max(0.0, datetime.fromisoformat(spelt).timestamp())
    except (ValueError, OverflowError):
        raise typer.BadParameter(
            f"{text!r} is no time: write 2026-03-01, 2026-03-01T09:30+08:00, or how long ago, as in 15m or 2d"
        ) from None


def fail(message: str, code: ExitCode = ExitCode.NO) -> NoReturn:
    """End the command with a message on standard error. Secrets in it are masked."""
    warn(f"Error: {scrub(message, filter(None, [os.environ.get('CALLGATE_SECRET')]))}")
    raise typer.Exit(code)


@contextmanager
def explained() -> Iterator[None]:
    """Around every command: turns what users can mend into a message and an exit code."""
    try:
        yield
    except BrokenPipeError:
        discard()
        raise typer.Exit(ExitCode.CLOSED_PIPE) from None
    except (StoreError, ApprovalError, OSError, LookupError, ValueError, ImportError) as fault:
        if os.environ.get("CALLGATE_DEBUG"):
            raise
        fail(_message(fault), _code(fault))


def _message(fault: Exception) -> str:
    if isinstance(fault, ModuleNotFoundError):
        for extra, modules in _EXTRAS.items():
            if (fault.name or "").partition(".")[0] in modules.split():
                return f"This needs the {extra} extra: pip install 'callgate[{extra}]'"
    if isinstance(fault, OSError) and fault.filename:
        return f"{fault.filename}: {fault.strerror}"
    if isinstance(fault, PermissionError) and fault.errno is None:
        return f"{fault} {HOLDING}"
    if isinstance(fault, KeyError | IndexError) or not str(fault):
        return f"{type(fault).__name__}: {fault}. Set CALLGATE_DEBUG=1 to see where."
    return str(fault)


def _code(fault: Exception) -> ExitCode:
    if isinstance(fault, StoreError):
        return ExitCode.STORE
    if isinstance(fault, DeclarationError | DocumentError | ImportError | UnicodeError):
        return ExitCode.USAGE
    return ExitCode.USAGE if isinstance(fault, OSError) and fault.filename else ExitCode.NO
