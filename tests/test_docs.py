"""The manual's examples run and its links lead somewhere. `tests/support/pages.py` has the rules."""

import re
import subprocess
import sys
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest

import callgate
from tests.release import interface
from tests.support import pages
from tests.support.programs import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


def name(page):
    return str(page.relative_to(ROOT))


def own_test(page):
    marked = re.match(r"<!-- tested in (\S+) -->", page.read_text(encoding="utf-8"))
    return marked and marked[1]


def original(page):
    marked = re.match(r"<!-- same examples as (\S+) -->", page.read_text(encoding="utf-8"))
    return marked and page.with_name(marked[1])


def has_examples(page):
    return own_test(page) or any(block.is_program or block.commands for block in pages.blocks(page))


def run_examples(page, folder):
    command = [sys.executable, pages.__file__, page]
    return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def broken_links(page):
    for link in pages.links(page):
        url = urlsplit(link)
        if url.scheme or url.netloc:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        names_heading = url.fragment and target.suffix == ".md"
        if not target.exists() or (names_heading and unquote(url.fragment) not in pages.anchors(target)):
            yield unquote(link)


@pytest.mark.parametrize("page", [page for page in PAGES if has_examples(page)], ids=name)
def test_examples_run(page, tmp_path):
    if test := own_test(page):
        assert (ROOT / test.partition("::")[0]).exists()
    elif english := original(page):
        assert [block.text for block in pages.blocks(page)] == [block.text for block in pages.blocks(english)]
    else:
        done = run_examples(page, tmp_path)
        assert done.returncode == 0, done.stdout + done.stderr
        for script, shown in pairwise(pages.blocks(page)):
            if script.is_program and shown.language == "text" and "print(" in script.text:
                assert done.stdout.count(shown.text) == 2


@pytest.mark.parametrize(
    "page",
    sorted({*PAGES, *ROOT.glob("*.md"), *ROOT.glob("examples/*/README.md"), ROOT / "explore/README.md"}),
    ids=name,
)
def test_relative_links_resolve(page):
    assert list(broken_links(page)) == []


def test_the_site_and_the_readmes_lead_to_every_page():
    manual = {name(page) for page in PAGES}
    assert (
        set(re.findall(r"(?<= )(?:README|docs/)\S*\.md", (ROOT / "mkdocs.yml").read_text(encoding="utf-8"))) == manual
    )
    for readme in ROOT.glob("README*.md"):
        assert {page for page in manual if page.startswith("docs/") and "zh-CN" not in page} <= {
            link.replace(".zh-CN", "") for link in pages.links(readme)
        }


def test_the_api_pages_hold_the_public_interface(tmp_path):
    subprocess.run([sys.executable, ROOT / "docs/api.py", tmp_path], check=True)
    written = {page.stem: page.read_text(encoding="utf-8") for page in tmp_path.iterdir()}
    for module in interface.MODULES:
        assert f"\n## `{module}`\n" in written["python"]
    for export in callgate.__all__:
        assert f"\n### `{export}`\n" in written["python"]
    assert "default_api" in written["python"].partition("#### `Task.handle`")[2].partition("####")[0]
    assert "--expires-in" in written["commands"].partition("## `callgate keys create`")[2]
    assert "call_id" in written["http"].partition("## `POST /v1/tasks/{task}/calls`")[2].partition("\n## ")[0]
    assert "key_header" in written["policy"]


SAMPLE = """\
```python
# shop.py
def read(): return open("tools.yaml").read()
```
<!-- not run: it needs a key -->
```python
raise SystemExit("ran what was excused")
```
1. In a list:
   ```python
   import shop
   print(shop.read(), shop.__name__)
   ```
```yaml
# tools.yaml
name: refund
```
"""


def test_a_pages_scripts_each_run_twice_beside_its_files(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(SAMPLE)
    done = run_examples(page, tmp_path)
    assert (done.stdout, done.stderr) == ("# tools.yaml\nname: refund\n shop\n" * 2, "")


@pytest.mark.parametrize(
    ("example", "complaint"),
    [
        ("```python\n\n1 / 0\n```", 'example.py", line 3'),
        ("```python\nawait print()\n```", "'await' outside function"),
        ("```python\nx = 1\n```\n```python\nx\n```", "page.md:4: the script failed on its first run"),
        ("```python\nopen('made', 'x')\n```", "failed on its second run"),
        ("```console\n$ callgate \\\n  no-such-command | cat\n```", "no-such-command | cat` exited with"),
        ("```console\n$ callgate no-such-command\n```", "exited with 2"),
    ],
)
def test_a_broken_example_is_caught(tmp_path, example, complaint):
    page = tmp_path / "page.md"
    page.write_text(example)
    done = run_examples(page, tmp_path)
    assert done.returncode != 0
    assert complaint in done.stderr


def test_a_broken_link_is_caught(tmp_path):
    page = tmp_path / "page.md"
    text = "# `Gate` 和任务\n[a](#gate-和任务) [b](page.md#gone) ![c](gone.png) `[d](code.md)`"
    page.write_text(text, encoding="utf-8")
    assert list(broken_links(page)) == ["page.md#gone", "gone.png"]
