"""From APP, the command line's name for a gate, to that gate: loaded, or opened for one piece of work."""

from __future__ import annotations

import asyncio
import importlib
import importlib.util
import inspect
import os
import sys
import sysconfig
import tempfile
import traceback
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Literal, TypeVar

from .. import internal
from ..blocking import BlockingGate
from ..contract.errors import DeclarationError
from ..contract.principal import Principal
from ..contract.tool import Tool
from ..gate import Gate
from ..store.location import sqlite_file
from .output import warn

T = TypeVar("T")
_POLICY_FILES = (".yaml", ".yml", ".json")


def load_gate(app: str) -> Gate:
    """The gate that APP names, not yet open. What the application prints meanwhile goes to standard error."""
    if app.lower().endswith(_POLICY_FILES):
        _make_importable(Path.cwd())
        with redirect_stdout(sys.stderr):
            found = importlib.import_module("callgate.integrations.policy").load_gate(Path(app))
    else:
        found = load_object(app, "gate")
        # A tool is callable too, and must never run outside its gate.
        if callable(found) and not isinstance(found, type | Tool):
            found = _built(app, found)
    if not isinstance(found, Gate | BlockingGate):
        raise DeclarationError(
            f"{app} is of type {type(found).__name__}: name a Gate, a BlockingGate or a function that returns one."
        )
    gate = internal.async_gate(found)
    # Threaded applications often open theirs on import, on a loop that isn't this command's.
    return internal.unopened_copy(gate) if internal.is_open(gate) else gate


def with_gate(
    app: str,
    work: Callable[[Gate], Awaitable[T]],
    *,
    recovery: bool = True,
    if_no_store: Literal["fail", "create", "empty"] = "fail",
    acting: Principal | None = None,
) -> T:
    """Open APP's gate, do the work and close it. Print afterwards: meanwhile, standard output is standard error.

    Without `recovery`, nothing runs but the work: that is for commands that only look, decide or switch. Where
    such a command finds no store, it fails, creates one, or works on an empty one that is thrown away.
    """
    gate = load_gate(app)
    setup = internal.setup(gate)
    for role in sorted(set(acting.roles if acting else ()) - set(setup.roles)):
        # Only a note, since a hook may read a role that grants nothing.
        warn(f"Note: this gate has no role {role!r}. Its roles: {', '.join(setup.roles) or 'none'}.")

    async def opened(gate: Gate) -> T:
        async with gate:
            if not recovery:
                await internal.stop_recovery(gate)
            return await work(gate)

    with redirect_stdout(sys.stderr), ExitStack() as scratch:
        if not recovery:
            gate = _gate_to_open(gate, if_no_store, scratch)
        return asyncio.run(opened(gate))


def _gate_to_open(gate: Gate, if_no_store: str, scratch: ExitStack) -> Gate:
    """With a new store in the wrong folder, a kill switch would be set where no process reads it."""
    path = sqlite_file(internal.setup(gate).store_url)
    if if_no_store != "fail" and path and not path.exists():
        warn(f"Note: there is no store at {path.absolute()} yet, so this uses an empty one.")
        if if_no_store == "empty":
            return internal.throwaway(gate, Path(scratch.enter_context(tempfile.TemporaryDirectory())))
    return gate if if_no_store == "create" else internal.without_new_store(gate)


def load_object(reference: str, default: str) -> object:
    """What `module:name` or `file.py:name` names. Without `:name`, it is the module's `default`."""
    source, colon, name = reference.rpartition(":")
    if not colon or "/" in name or "\\" in name:
        source, name = reference, default
    is_file = source.endswith(".py")
    if not _is_dotted(name) or not (is_file or _is_dotted(source)):
        raise DeclarationError(f"Write module:name or file.py:name, as in shop.py:{default}; not {reference!r}.")
    _make_importable(Path.cwd())
    module = _import_file(Path(source).expanduser()) if is_file else _import_module(source)
    found: object = module
    for part in name.split("."):
        if not hasattr(found, part):
            gates = [key for key, value in vars(module).items() if isinstance(value, Gate | BlockingGate)]
            hint = f" Did you mean {source}:{gates[0]}?" if gates and default == "gate" else ""
            raise DeclarationError(f"{source} has nothing named {name!r}.{hint}")
        found = getattr(found, part)
    return found


def _is_dotted(name: str) -> bool:
    return all(part.isidentifier() for part in name.split("."))


def _make_importable(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


def _import_module(name: str) -> ModuleType:
    with _application(name):
        try:
            return importlib.import_module(name)
        except ModuleNotFoundError as fault:
            if not f"{name}.".startswith(f"{fault.name}."):
                raise
    raise DeclarationError(f"There is no module {name} in {Path.cwd()} or among the installed packages.")


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise DeclarationError(f"There is no file {path}.")
    whole = path.resolve()
    root = next(folder for folder in whole.parents if not (folder / "__init__.py").is_file())
    _make_importable(root)
    if root != whole.parent:
        # As part of its package, so that its relative imports work.
        return _import_module(".".join(whole.relative_to(root).with_suffix("").parts).removesuffix(".__init__"))
    name = whole.stem
    if getattr(sys.modules.get(name), "__file__", None) == str(whole):
        return sys.modules[name]
    if name in sys.modules or name in sys.stdlib_module_names:
        name = f"callgate_app_{name}"
    spec = importlib.util.spec_from_file_location(name, whole)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with _application(str(path)):
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return module


def _built(app: str, factory: Callable[..., object]) -> object:
    try:
        inspect.signature(factory).bind()
    except (TypeError, ValueError):
        raise DeclarationError(f"{app} takes arguments: name a gate, or a function that needs none.") from None
    with _application(app):
        made = factory()
        return asyncio.run(made) if inspect.iscoroutine(made) else made


@contextmanager
def _application(name: str) -> Iterator[None]:
    """Runs the application's own code, and says in one line where it went wrong."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as fault:
        libraries = (Path(__file__).parents[1], *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
        foreign = ("<", *(f"{folder}{os.sep}" for folder in libraries))
        places = [at for at in traceback.extract_tb(fault.__traceback__) if not at.filename.startswith(foreign)]
        where = f"{places[-1].filename}:{places[-1].lineno}" if places else name
        cause = fault if isinstance(fault, DeclarationError) else f"{type(fault).__name__}: {fault}"
        if isinstance(fault, SyntaxError) and fault.filename:
            where, cause = f"{fault.filename}:{fault.lineno}", f"{type(fault).__name__}: {fault.msg}"
        raise DeclarationError(f"{where}: {cause}") from fault
