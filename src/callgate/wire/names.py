"""Tool names that every provider accepts, and the ways in which models misspell them."""

import re

from ..contract.arguments.aliases import hashed_name

_FITS = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
# As in gpt-oss's `refund<|channel|>commentary`. Anything more after a name may be an argument, which would be lost.
_CONTROL_TOKENS = re.compile(r"(?: ?<[|｜][\w▁]{1,40}[|｜]>(?:commentary|analysis|final|assistant| ?json)*){1,8}")
_PREFIXES = ("functions.", "default_api.")


def alias(name: str) -> str:
    """The name under which providers see a tool. It depends on no other tool, so it never shifts."""
    return name if _FITS.fullmatch(name) else hashed_name(name, "tool")


def spellings(name: str) -> tuple[str, ...]:
    """The name as sent, then its fixed clean-ups, in the order to try."""
    found = [name]
    stripped = name.strip()
    if stripped != name:
        found.append(stripped)
    start = stripped.find("<")
    if start > 0 and _CONTROL_TOKENS.fullmatch(stripped, start):
        stripped = stripped[:start].rstrip()
        found.append(stripped)
    found += [stripped.removeprefix(prefix) for prefix in _PREFIXES if stripped.startswith(prefix)]
    return tuple(found)


def echoed(name: str) -> str:
    """A name as the model sent it, in a form that its provider takes back."""
    return name if _FITS.fullmatch(name) else alias(spellings(name[:1024])[-1])


def built_in(toolset: str, name: str) -> str:
    """The name for a member of a provider's own toolset, which must not run the gate's tool of the same name."""
    return f"{name} (of the built-in toolset {toolset})"
