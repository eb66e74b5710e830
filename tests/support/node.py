"""The npm packages that tests need."""

import fcntl
import subprocess

from tests.support.programs import ROOT, require


def installed(package_json, name):
    """A folder whose node_modules has what the package.json pins. It is kept between runs, under this name."""
    require("node")
    wanted, folder = package_json.read_text(), ROOT / ".tools" / name
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "installed", "a") as mark:
        fcntl.flock(mark, fcntl.LOCK_EX)
        if (folder / "installed").read_text() != wanted:
            (folder / "package.json").write_text(wanted)
            quiet = ("--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts")
            subprocess.run([require("npm"), "install", *quiet], cwd=folder, check=True)
            (folder / "installed").write_text(wanted)
    return folder
