"""A gate that is given no store finds the same one from any working directory."""

import runpy

import pytest

from callgate import Gate, StoreError

SOURCE = "from callgate import BlockingGate, Gate\ngate, blocking = Gate([]), BlockingGate([])\n"


@pytest.fixture
def here(tmp_path, monkeypatch):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    return folder


def built_in(folder, source=SOURCE):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "shop.py").write_text(source)
    return runpy.run_path(str(folder / "shop.py"))


async def open_and_close(gate):
    async with gate:
        pass


def stores(folder):
    return [path.parent.name for path in sorted(folder.rglob("callgate.db"))]


async def test_it_lies_beside_the_file_that_builds_the_gate(tmp_path, here):
    await open_and_close(built_in(tmp_path / "商店 1")["gate"])
    with built_in(tmp_path / "threads")["blocking"]:
        pass
    assert stores(tmp_path) == ["threads", "商店 1"]


async def test_one_that_only_the_working_directory_has_is_not_passed_over(tmp_path, here):
    await open_and_close(Gate([], "sqlite:///callgate.db"))
    gate = built_in(tmp_path / "app")["gate"]
    with pytest.raises(StoreError) as refused:
        await open_and_close(gate)
    assert all(str(folder / "callgate.db") in str(refused.value) for folder in (here, tmp_path / "app"))
    assert stores(tmp_path) == ["here"]
    (tmp_path / "app/callgate.db").write_bytes((here / "callgate.db").read_bytes())
    await open_and_close(gate)


async def test_an_installed_package_must_name_its_store(tmp_path, here):
    gate = built_in(tmp_path / "lib/site-packages/shop")["gate"]
    with pytest.raises(StoreError, match="store="):
        await open_and_close(gate)
    assert stores(tmp_path) == []


@pytest.mark.parametrize(
    ("name", "names"), [("ipykernel_7/123.py", {}), ("<stdin>", {"__file__": "/"})], ids=["notebook", "prompt"]
)
async def test_a_notebook_or_a_prompt_keeps_the_working_directory(tmp_path, here, name, names):
    exec(compile(SOURCE, name, "exec"), names)
    await open_and_close(names["gate"])
    assert stores(tmp_path) == ["here"]


async def test_a_store_that_is_none_by_mistake_is_not_the_default(here):
    with pytest.raises(StoreError, match="must start with"):
        await open_and_close(Gate([], None))
