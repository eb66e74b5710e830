"""A JSON Schema as a short sketch of a value, for a person who has to type one."""

from __future__ import annotations

from typing import Any

from ...contract.values import dumps

_DEEPEST = 4


def outline(schema: dict[str, Any]) -> str:
    """Such as `{"id": string, "note"?: string | null}`, where `?` marks what may be left out. Empty for any value."""

    def sketch(part: Any, depth: int) -> str:
        if not isinstance(part, dict) or depth > _DEEPEST:
            return "…"
        if "$ref" in part:
            return sketch(schema.get("$defs", {}).get(part["$ref"].rpartition("/")[2]), depth + 1)
        if choices := part.get("anyOf") or part.get("oneOf"):
            return " | ".join(dict.fromkeys(sketch(choice, depth) for choice in choices))
        if "enum" in part or "const" in part:
            return " | ".join(map(dumps, part.get("enum") or [part.get("const")]))
        if part.get("type") == "array":
            return f"[{sketch(part.get('items'), depth + 1)}]"
        if part.get("type") == "object":
            fields = [
                f"{dumps(name)}{'' if name in part.get('required', ()) else '?'}: {sketch(field, depth + 1)}"
                for name, field in part.get("properties", {}).items()
            ]
            return f"{{{', '.join(fields) or '…'}}}"
        return str(part.get("format") or part.get("type") or "…")

    return sketch(schema, 0) if schema else ""
