"""Installs the last commit as users do, and runs the demo and each example: `make release-check`.

Everything happens outside the checkout, in fresh environments and without our pins, so that a missing file, a missing
dependency of an extra or a new release of a dependency shows. It needs git, Node.js and npm.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
NOT_INHERITED = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "CALLGATE_", "MODEL")


def run(*command, cwd):
    """Its standard output. A command that fails ends the check."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
    done = subprocess.run(command, cwd=cwd, env=variables, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode != 0:
        logs = "".join(log.read_text() for log in cwd.glob("*.log"))
        sys.exit(f"`{' '.join(map(str, command))}` failed:\n{done.stdout}{done.stderr}{logs}")
    return done.stdout


def fresh_environment(folder, requirements):
    """The folder of programs of a new environment that has only these requirements."""
    venv.create(folder / "env", symlinks=True)
    programs = folder / "env" / "bin"
    run(*PIP, "--python", programs / "python", "install", "--no-compile", *requirements, cwd=folder)
    return programs


def requirements_of(example, url):
    """What its requirements.txt lists, with Callgate from this URL in place of the clone."""
    lines = [line for line in (example / "requirements.txt").read_text().splitlines() if not line.startswith("#")]
    return [f"callgate{line.removeprefix('../..')} @ {url}" if line.startswith("../..") else line for line in lines]


def check_demo(url, folder):
    folder.mkdir(parents=True)
    programs = fresh_environment(folder, [f"callgate @ {url}"])
    run(programs / "callgate", "demo", cwd=folder)


def check_example(example, url, folder):
    shutil.copytree(example, folder)
    programs = fresh_environment(folder, requirements_of(example, url))
    if (folder / "package.json").exists():
        run("npm", "install", "--ignore-scripts", cwd=folder)
    printed = run(programs / "python", "demo.py", cwd=folder)
    shown = re.search(r"```text\n(.*?)```", (example / "README.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    if printed != shown:
        sys.exit(f"{example.name} printed what its README doesn't show:\n{printed}")
    # The second run finds the databases of the first, so its orders may have other numbers.
    again = run(programs / "python", "demo.py", cwd=folder)
    if re.sub(r"\d+", "", again) != re.sub(r"\d+", "", shown):
        sys.exit(f"{example.name} did something else on its second run:\n{again}")


def main(scratch):
    clone = scratch / "clone"
    run("git", "clone", "--quiet", ROOT, clone, cwd=scratch)
    print("Checking", run("git", "log", "--oneline", "-1", cwd=clone), end="", flush=True)
    run(*PIP, "wheel", "--no-deps", clone, cwd=scratch)
    [wheel] = scratch.glob("callgate-*.whl")

    for source, url in {"wheel": wheel.as_uri(), "git": f"git+{clone.as_uri()}"}.items():
        check_demo(url, scratch / source / "demo")
        print(f"{source}: callgate demo ran", flush=True)
        for demo in sorted(clone.glob("examples/*/demo.py")):
            check_example(demo.parent, url, scratch / source / demo.parent.name)
            print(f"{source}: {demo.parent.name} ran", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="callgate-release-") as scratch:
        main(Path(scratch))
