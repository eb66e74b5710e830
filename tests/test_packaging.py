"""What a user gets from the wheel, away from the checkout."""

import re
import subprocess
import sys
import tomllib
import venv
import zipfile

import pytest

from tests.support.programs import ROOT

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
OPTIONAL = {
    *("openai", "anthropic", "google.genai", "httpx", "httpx2", "requests", "aiohttp"),
    *("agents", "langchain", "langchain_core", "langgraph", "pydantic_ai", "pytest"),
    *("psycopg", "psycopg_pool", "mcp", "temporalio", "bm25s", "Stemmer", "fastembed", "numpy", "sqlalchemy"),
    *("fastapi", "starlette", "uvicorn", "jinja2", "joserfc", "opentelemetry.sdk", "prometheus_client"),
}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("callgate-*.whl"))


def test_the_wheel_holds_every_file_of_the_package(wheel):
    source = ROOT / "src"
    files = {
        path.relative_to(source).as_posix()
        for path in (source / "callgate").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        assert (files | {"callgate/py.typed"}) - set(archive.namelist()) == set()


@pytest.mark.timeout(400)
def test_the_demo_runs_from_the_wheel_with_no_extra(wheel, tmp_path, monkeypatch):
    for name in ("PYTHONPATH", "CALLGATE_SECRET"):
        monkeypatch.delenv(name, raising=False)
    venv.create(tmp_path / "env", symlinks=True)
    programs = tmp_path / "env" / "bin"
    pins = ROOT / "constraints.txt"
    run(*PIP, "--python", programs / "python", "install", "--no-compile", "--constraint", pins, wheel)
    assert "refund" in run(programs / "callgate", "demo", cwd=tmp_path).lower()


def test_importing_callgate_loads_no_provider_sdk_and_no_extra():
    loaded = run(sys.executable, "-c", "import sys; from callgate import *; print(*sys.modules)").split()
    assert "callgate" in loaded
    assert OPTIONAL.intersection(loaded) == set()


def test_make_test_installs_every_extra():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    installed = re.search(r"^EXTRAS := (.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)[1]
    assert set(installed.split(",")) == set(project["optional-dependencies"])


def test_constraints_are_plain_pins_that_work_with_any_index():
    for line in (ROOT / "constraints.txt").read_text().splitlines():
        assert re.fullmatch(r"[\w.-]+==[\w.!]+( ; [^/@]+)?", line)
