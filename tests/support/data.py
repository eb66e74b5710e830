"""Reads the outside test data, which isn't part of the repository."""

import json
import os
from pathlib import Path

import pytest

from tests.support.programs import ROOT

ABSENT = "outside test data is absent"


def folder():
    return Path(os.environ.get("CALLGATE_TEST_DATA") or ROOT.parent / "shared" / "data")


def rows(name):
    """The rows of NAME.jsonl. Without that file the test, or the module being imported, is skipped."""
    path = folder() / f"{name}.jsonl"
    if not path.is_file():
        message = f"{ABSENT}: no {path}; set CALLGATE_TEST_DATA to the folder that has it"
        if "PYTEST_VERSION" not in os.environ:
            raise SystemExit(message)
        pytest.skip(message, allow_module_level=True)
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
