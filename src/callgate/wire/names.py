"""Tool names that every provider accepts, and the ways in which models misspell them."""

import hashlib
import re

_FITS = re.compile(r"[A-Za-z_][A-Za-z0-9_-]{0,63}")
_UNFIT = re.compile(r"[^A-Za-z0-9_-]+")
_PREFIXES = ("functions.", "default_api.")


def alias(name: str) -> str:
    """The name under which providers see a tool. It depends on no other tool, so it never shifts."""
    if _FITS.fullmatch(name):
        return name
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:8]
    stem = _UNFIT.sub("_", name[:256]).strip("_")
    if not stem[:1].isalpha():
        stem = f"tool_{stem}"
    return f"{stem[:55].rstrip('_')}_{digest}"


def spellings(name: str) -> tuple[str, ...]:
    """The name as sent, then its fixed clean-ups, in the order to try."""
    found = [name]
    stripped = name.strip()
    if stripped != name:
        found.append(stripped)
    found += [stripped.removeprefix(prefix) for prefix in _PREFIXES if stripped.startswith(prefix)]
    return tuple(found)


def echoed(name: str) -> str:
    """A name as the model sent it, in a form that its provider takes back."""
    return name if _FITS.fullmatch(name) else alias(spellings(name[:1024])[-1])
