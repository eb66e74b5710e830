"""Writes the site's API pages into a folder, from the docstrings, the help texts and the OpenAPI document.

Python is read without importing it, so no framework need be installed.
"""

import re
import sys
from pathlib import Path

import griffe
from typer.main import get_command
from typer.testing import CliRunner

from callgate import Gate, cli
from callgate.server import create_app

INTEGRATIONS = ("pydantic_ai", "openai_agents", "langchain", "sqlalchemy", "policy", "mcp")
MODULES = ("callgate", "callgate.notify", "callgate.server", "callgate.testing", "callgate.integrations")
MODULES += tuple(f"callgate.integrations.{name}" for name in INTEGRATIONS)
# Each part of a policy file, and its class in `sections`.
SECTIONS = {
    "The top level": "PolicyFile",
    "A server": "ServerSection",
    "`oauth`": "OAuthSection",
    "A tool": "ToolSection",
    "Sending": "Sending",
    "`declined`": "Declining",
    "Every hook": "OtherTool",
    "`before`": "Before",
    "`lookup`": "Lookup",
    "`verify`": "Verify",
}
OPTION = re.compile(r" *(`?\w+`?(?:, \w+)*): (.*)")


def prose(thing):
    """A docstring as Markdown. What follows "Modules:" is for maintainers, and lines of `name: text` become a list."""
    text = thing.docstring.value.partition("\nModules:")[0] if thing.docstring else ""
    paragraphs = []
    for paragraph in text.split("\n\n"):
        lines = paragraph.splitlines()
        if sum(bool(OPTION.fullmatch(line)) for line in lines) > 1 or re.match(r"\w+:\n ", paragraph):
            paragraph = "\n".join(map(option, lines)).replace(":\n- ", ":\n\n- ", 1)
        paragraphs.append(paragraph)
    return "\n\n".join(paragraphs)


def option(line):
    found = OPTION.fullmatch(line)
    return f"- `{found[1].strip('`')}`: {found[2]}" if found else line.strip()


def signature(name, function):
    words = []
    for parameter in function.parameters:
        stars = {"variadic positional": "*", "variadic keyword": "**"}.get(parameter.kind.value, "")
        if parameter.kind.value == "keyword-only" and not any(word.startswith("*") for word in words):
            words.append("*")
        if parameter.name not in ("self", "cls"):
            words.append(stars + parameter.name + (f"={parameter.default}" if parameter.default and not stars else ""))
    return f"```python\n{'await ' if 'async' in function.labels else ''}{name}({', '.join(words)})\n```"


def fields(owner):
    own = [m for m in owner.members.values() if m.is_attribute and m.annotation and not m.name.startswith("_")]
    return [member for member in own if "property" not in member.labels]


def described(name, thing, level="###"):
    yield f"{level} `{name}`"
    if thing.is_function:
        yield signature(name, thing)
    elif thing.is_class and "dataclass" in thing.labels:
        lines = [f"{f.name}: {f.annotation}" + (f" = {f.value}" if f.value else "") for f in fields(thing)]
        yield "```python\n" + "\n".join(lines) + "\n```"
    elif thing.is_class and "__init__" in thing.members:
        yield signature(name, thing["__init__"])
    yield prose(thing)
    for member in thing.members.values() if thing.is_class else ():
        if member.docstring and not member.name.startswith("_"):
            yield from described(f"{name}.{member.name}", member, "####")


def python_page(source):
    yield "# Python"
    for path in MODULES:
        module = source[path]
        yield from (f"## `{path}`", prose(module))
        for name in map(str, module.exports):
            yield from described(name, module[name])


def commands_page(command, words=()):
    yield f"## `{' '.join(['callgate', *words])}`" if words else "# Commands"
    shown = CliRunner().invoke(cli.app, [*words, "--help"], prog_name="callgate", terminal_width=110).stdout
    yield f"```text\n{shown}```"
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands_page(inner, (*words, name))


def http_page(source):
    document = create_app(Gate([], store="sqlite:///never-opened.db")).openapi()

    def properties(holder):
        schema = holder.get("content", {}).get("application/json", {}).get("schema", {})
        return (
            document["components"]["schemas"].get(schema.get("$ref", "").rpartition("/")[2], {}).get("properties", {})
        )

    yield from ("# HTTP", prose(source["callgate.server"]))
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield from (f"## `{method.upper()} {path}`", operation.get("description", ""))
            taken = [(p["name"], p["in"], p) for p in operation.get("parameters", ())]
            taken += [(name, "body", field) for name, field in properties(operation.get("requestBody", {})).items()]
            yield "\n".join(
                f"- `{name}`, in the {place}. {field.get('description', '')}" for name, place, field in taken
            )
            if given := properties(operation["responses"].get("200", {})):
                yield "It gives " + ", ".join(f"`{name}`" for name in given) + "."


def policy_page(source):
    yield "# Policy files"
    for title, name in SECTIONS.items():
        section = source[f"callgate.integrations.policy.sections.{name}"]
        keys = [field.name for field in fields(section) if str(field.annotation) != "Misplaced"]
        yield from (f"## {title}", prose(section), "Keys: " + ", ".join(f"`{key}`" for key in keys) + ".")
    yield from ("## HTTP services", prose(source["callgate.integrations.http"]))
    yield from ("## MCP servers", prose(source["callgate.integrations.mcp"]))


def write(folder):
    source = griffe.load("callgate", search_paths=[Path(__file__).parents[1] / "src"]).modules_collection
    pages = {
        "python": python_page(source),
        "commands": commands_page(get_command(cli.app)),
        "http": http_page(source),
        "policy": policy_page(source),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, parts in pages.items():
        (folder / f"{name}.md").write_text("\n\n".join(filter(None, parts)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
