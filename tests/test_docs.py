"""The manual's examples run and its links lead somewhere. `tests/support/pages.py` has the rules."""

import re
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pytest

from tests.support import pages
from tests.support.programs import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


def name(page):
    return str(page.relative_to(ROOT))


def own_test(page):
    marked = re.match(r"<!-- tested in (\S+) -->", page.read_text(encoding="utf-8"))
    return marked and marked[1]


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
    else:
        done = run_examples(page, tmp_path)
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_relative_links_resolve(page):
    assert list(broken_links(page)) == []


SAMPLE = """\
```python
# shop.py
import asyncio
async def read(): return open("tools.yaml").read()
```
<!-- not run: it needs a key -->
```python
raise SystemExit("ran what was excused")
```
1. In a list:
   ```python
   import shop
   print(await read(), shop.__name__)
   ```
```yaml
# tools.yaml
name: refund
```
```python
print(asyncio.run(read()).count("refund"))
```
"""


def test_a_pages_blocks_run_in_order_as_one_program(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(SAMPLE)
    done = run_examples(page, tmp_path)
    assert (done.stdout, done.stderr) == ("# tools.yaml\nname: refund\n shop\n1\n", "")


@pytest.mark.parametrize(
    ("example", "complaint"),
    [
        ("```python\n\n1 / 0\n```", 'page.md", line 3'),
        ("```console\n$ callgate \\\n  no-such-command | cat\n```", "no-such-command | cat` exited with"),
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
