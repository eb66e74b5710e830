"""Reads a page of the manual. As a program, runs that page's examples in the current folder.

- A `python` or `yaml` block whose first line is `# name.py` or `# name.yaml` is saved under that name.
- Each `python` block is a script. It runs twice, in a folder of its own that has the page's saved files.
- In a `console` block, each line that starts `$ callgate ` is run in its turn, and must exit with 0.
- A block that follows `<!-- not run: reason -->` isn't run.
"""

import ast
import gc
import importlib
import multiprocessing
import os
import re
import runpy
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

PATIENCE = 90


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


def save(examples, folder):
    for block in examples:
        if block.file:
            (folder / block.file).parent.mkdir(parents=True, exist_ok=True)
            (folder / block.file).write_text(block.text, encoding="utf-8")


def import_libraries(block, own_modules):
    """Imports what a script will, so that its runs, which are forks of this process, needn't each pay for that."""
    for node in ast.parse(block.text).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
            if module not in own_modules:
                exec(ast.unparse(node), {})


def be_the_script(script):
    os.chdir(script.parent)
    sys.path[0], sys.argv[1:] = str(script.parent), []
    runpy.run_path(str(script), run_name="__main__")


def be_the_command(words):
    sys.argv = words
    runpy.run_module("callgate", run_name="__main__")


def in_a_fork(function, argument):
    process = multiprocessing.get_context("fork").Process(target=function, args=[argument])
    process.start()
    process.join(PATIENCE)
    process.kill()
    process.join()
    return process.exitcode


def run_command(command):
    if re.search(r"[|;&<>$]", command):
        return subprocess.run(["bash", "-o", "pipefail", "-c", command], timeout=PATIENCE).returncode
    importlib.import_module("callgate.cli")
    importlib.import_module("callgate.gate")
    return in_a_fork(be_the_command, shlex.split(command))


def run_twice(page, block, examples):
    folder = Path(f"line-{block.line}").resolve()
    folder.mkdir()
    save([*examples, block], folder)
    script = folder / (block.file or "example.py")
    # Padded, so that a traceback names the page's own line.
    script.write_text("\n" * block.line + block.text, encoding="utf-8")
    import_libraries(block, {example.file.stem for example in examples if example.file})
    for turn in ("first", "second"):
        if in_a_fork(be_the_script, script):
            sys.exit(f"{page}:{block.line}: the script failed on its {turn} run")


def run(page):
    examples = list(blocks(page))
    # A command may use a file that the page shows further down.
    save(reversed(examples), Path())
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for block in examples:
        save([block], Path())
        if block.is_program:
            run_twice(page, block, examples)
        for command in block.commands:
            if status := run_command(command):
                sys.exit(f"{page}:{block.line}: `{command}` exited with {status}")


if __name__ == "__main__":
    # These processes are brief, and most of their time would go on looking through what they import.
    gc.disable()
    run(Path(sys.argv[1]))
