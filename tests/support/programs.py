"""Finds the outside programs that tests need."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def in_ci():
    return os.environ.get("CI", "").lower() == "true"


def find(name):
    """The program's path, or None."""
    # Debian keeps PostgreSQL's server off PATH, one folder a version.
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [*os.get_exec_path(), "/usr/sbin", *versions, ROOT / ".tools" / "bin"]
    return shutil.which(name, path=os.pathsep.join(map(str, folders)))


def require(name):
    """The program's path. Without it a test is skipped, or fails in CI."""
    if path := find(name):
        return path
    message = f"needs the program `{name}`, which isn't installed"
    if "PYTEST_VERSION" not in os.environ:
        raise SystemExit(f"This {message}.")
    if in_ci():
        pytest.fail(message, pytrace=False)
    pytest.skip(message)
