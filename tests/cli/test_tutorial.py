"""Follows the tutorial as a reader does, and compares what is printed with what the page shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support import pages
from tests.support.programs import ROOT

APPROVAL = r"ap_[0-9a-f]{26}"


def steady(text):
    return re.sub(r"\b(ap|ex)_[0-9a-f]{26}|[-\d]{10} [:\d]{8}|\d+ ms", "*", text).strip()


def test_the_tutorial_does_what_it_shows(tmp_path):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    del env["CALLGATE_SECRET"]
    printed = ""
    for block in pages.blocks(ROOT / "docs/tutorial.md"):
        if block.language == "python":
            # A block that names no file is added to the shop.
            with (tmp_path / (block.file or "shop.py")).open("a", encoding="utf-8") as file:
                file.write(block.text)
            continue
        for step in re.split(r"^\$ ", block.text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, _, shown = step.partition("\n")
            if last := re.search(APPROVAL, printed):
                command = re.sub(APPROVAL, last[0], command)
            done = subprocess.run(["bash", "-c", command], cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
            printed, expected = done.stdout, ".*".join(map(re.escape, steady(shown).split("...")))
            assert re.fullmatch(expected, steady(printed), re.DOTALL), f"{command}\n{printed}{done.stderr}"
    assert printed == "R1 A1 50\nR2 A2 80\nR3 A3 120\nR4 A4 800\n"
    assert (tmp_path / "shop.db.key").exists()
