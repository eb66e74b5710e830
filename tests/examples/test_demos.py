"""Each example's demo prints what its README shows, which includes what the downstream saw."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support import node
from tests.support.programs import ROOT

EXAMPLES = sorted(demo.parent for demo in ROOT.glob("examples/*/demo.py"))
LEFT_BY_A_RUN = shutil.ignore_patterns("*.db*", "*.jsonl", "node_modules")


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_the_demo_prints_what_its_readme_shows(example, tmp_path, monkeypatch):
    for name in ("MODEL_URL", "CALLGATE_SECRET"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("npm_config_update_notifier", "false")
    folder = shutil.copytree(example, tmp_path / example.name, ignore=LEFT_BY_A_RUN)
    if (example / "package.json").exists():
        (folder / "node_modules").symlink_to(node.installed(example / "package.json", example.name) / "node_modules")

    done = subprocess.run([sys.executable, "demo.py"], cwd=folder, capture_output=True, text=True)

    logs = "".join(log.read_text() for log in folder.glob("*.log"))
    assert done.returncode == 0, done.stdout + done.stderr + logs
    shown = re.search(r"```text\n(.*?)```", (example / "README.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert done.stdout == shown, done.stderr + logs
