"""The application's function that a policy names under `credentials`."""

from __future__ import annotations

import functools
import importlib
import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from ...contract.secrets.redaction import describe
from .reader import Policy


def credentials_of(policy: Policy) -> Callable[..., Any] | None:
    """The function, from a module in the policy's folder or an installed one. Raises DocumentError."""
    if policy.file.credentials is None:
        return None
    module, _, name = policy.file.credentials.partition(":")
    try:
        function = functools.reduce(getattr, name.split("."), _imported(module.removesuffix(".py"), policy.folder))
    except Exception as fault:
        raise policy.error(("credentials",), f"it can't be loaded: {describe(fault).splitlines()[0]}") from fault
    if not callable(function):
        raise policy.error(("credentials",), f"{name} must be a function of (principal, system)")
    return function


def _imported(name: str, folder: Path) -> ModuleType:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    file, loaded = folder / f"{name}.py", sys.modules.get(name)
    if loaded is None or not file.is_file() or getattr(loaded, "__file__", None) == str(file):
        return importlib.import_module(name)
    # The file beside the policy has the name of a module that is in use, such as `secrets`.
    spec = importlib.util.spec_from_file_location(f"callgate_credentials_{name}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
