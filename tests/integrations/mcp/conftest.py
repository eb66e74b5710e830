import json
import shutil
import sys
import textwrap
from pathlib import Path

import pytest

from callgate.integrations.mcp import load_gate
from tests.support.node import installed

HERE = Path(__file__).parent


class Notes:
    """The folder of an `upstream.py`, and a policy for it."""

    command = (sys.executable, "-S", "upstream.py")

    def __init__(self, folder):
        self.folder, self.file = folder, folder / "gate.yaml"
        shutil.copy(HERE / "upstream.py", folder)

    def write(self, tools, server="", top="", address=None):
        """The first tool is on line 5."""
        address = address or f"command: {json.dumps(self.command)}"
        parts = [f"servers:\n  notes:\n    {address}\n    tools:"]
        for text, depth in ((tools, 6), (server, 4), (top, 0)):
            parts.append(textwrap.indent(textwrap.dedent(text).strip("\n"), " " * depth))
        self.file.write_text("\n".join(parts), encoding="utf-8")
        return self.file

    def gate(self, *parts, **more):
        return load_gate(self.write(*parts, **more))

    def arm(self, fault):
        (self.folder / fault).touch()

    def set(self, **faults):
        (self.folder / "faults.tmp").write_text(json.dumps(faults))
        (self.folder / "faults.tmp").replace(self.folder / "faults.json")

    def seen(self, field="arguments"):
        path = self.folder / "seen.jsonl"
        return [json.loads(line)[field] for line in path.read_text().split("\n")[:-1]] if path.exists() else []


@pytest.fixture
def notes(tmp_path):
    return Notes(tmp_path)


@pytest.fixture
def paid(tmp_path, monkeypatch):
    """Works in a new folder, and tells what `shop.py` has paid there."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "paid").touch()
    return lambda: (tmp_path / "paid").read_text().split()


@pytest.fixture(scope="session")
def node_packages():
    return installed(HERE / "package.json", "npm")
