"""Reads a page of the manual. As a program, runs that page's examples in the current folder.

- `python` blocks run in order as one program, and may use `await` at the top level.
- A `python` or `yaml` block whose first line is `# name.py` or `# name.yaml` is also saved under that name.
- In a `console` block, each line that starts `$ callgate ` is run in its turn, and must exit with 0.
- A block that follows `<!-- not run: reason -->` isn't run.
"""

import ast
import asyncio
import inspect
import os
import re
import subprocess
import sys
import types
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt


@dataclass(frozen=True)
class Block:
    language: str
    text: str
    line: int
    runs: bool

    @property
    def file(self):
        named = re.match(r"# (\w[\w./-]*\.(?:py|ya?ml)) *\n", self.text)
        return Path(named[1]) if named and self.language in ("python", "yaml") else None

    @property
    def is_program(self):
        return self.runs and self.language == "python"

    @property
    def commands(self):
        if not self.runs or self.language != "console":
            return []
        return re.findall(r"^\$ (callgate .*)", self.text.replace("\\\n", ""), re.MULTILINE)


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page):
    before = ""
    for token in tokens(page):
        if token.type == "fence":
            excused = re.search(r"<!-- not run: \S.*-->\s*$", before, re.DOTALL)
            yield Block(token.info.partition(" ")[0], token.content, token.map[0] + 1, not excused)
        before = token.content if token.type == "html_block" else ""


def links(page):
    for token in tokens(page):
        for child in token.children or []:
            if target := child.attrGet("href") or child.attrGet("src"):
                yield target


def anchors(page):
    """The names that GitHub gives the page's headings, and those that its HTML sets."""
    found = set(re.findall(r'<a (?:id|name)="([^"]+)"', page.read_text(encoding="utf-8")))
    parsed = tokens(page)
    for index, token in enumerate(parsed):
        if token.type == "heading_open":
            title = "".join(c.content for c in parsed[index + 1].children if c.type != "html_inline")
            name = anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            repeats = 0
            while anchor in found:
                repeats += 1
                anchor = f"{name}-{repeats}"
            found.add(anchor)
    return found


def save(block):
    if block.file:
        block.file.parent.mkdir(parents=True, exist_ok=True)
        block.file.write_text(block.text, encoding="utf-8")


def run(page):
    examples = list(blocks(page))
    # An example may use a file that the page shows further down.
    for block in reversed(examples):
        save(block)
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    sys.path[0], sys.argv[1:] = os.getcwd(), []
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with asyncio.Runner() as runner:
        for block in examples:
            save(block)
            if block.is_program:
                # Padded, so that a traceback names the page's own line.
                code = compile("\n" * block.line + block.text, page, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
                if inspect.iscoroutine(waiting := eval(code, vars(program))):
                    runner.run(waiting)
            for command in block.commands:
                if status := subprocess.run(["bash", "-o", "pipefail", "-c", command], timeout=90).returncode:
                    sys.exit(f"{page}:{block.line}: `{command}` exited with {status}")


if __name__ == "__main__":
    run(Path(sys.argv[1]))
