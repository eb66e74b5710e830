"""An OpenAPI or Swagger document, and its references. They never lead outside it: nothing is fetched."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

import referencing
from referencing.exceptions import Unresolvable

from ...contract.files.documents import DocumentError, parse
from ...contract.subschemas import named

MAX_BYTES = 32_000_000
_LONGEST_CHAIN = 100
# Springfox refers to Java's own containers and to classes that it couldn't read, and then defines none of them.
_UNDEFINED_BY_SPRINGFOX = re.compile(r"#/(definitions|components/schemas)/(\w*(Map|List|Set)«|Error-ModelName\{).*")
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])?(:[0-9]+)?")


class Unusable(Exception):
    """An operation can't be a tool. The message says why."""


class ApiDocument:
    """Swagger 2.0, OpenAPI 3.0 or 3.1. `origin` is the URL that it came from, if it did."""

    def __init__(self, data: bytes, source: str, origin: str | None = None) -> None:
        """Raises DocumentError, with the line, for what isn't such a document."""
        try:
            document = parse(data, source, MAX_BYTES, in_c=True, lenient=True)
        except DocumentError:
            # The slow reader knows all of YAML 1.2, and says better what is wrong.
            document = parse(data, source, MAX_BYTES, lenient=True)
        root = document.value if isinstance(document.value, dict) else {}
        self.is_swagger = str(root.get("swagger")).startswith("2")
        if not (self.is_swagger or str(root.get("openapi")).startswith("3")):
            raise document.error((), "this isn't a Swagger 2.0 or OpenAPI 3 document: it has no such version")
        if not isinstance(root.get("paths"), dict):
            raise document.error(("paths",), "the document has no paths")
        self.root: dict[str, Any] = root
        self._origin = origin
        self._resolver = referencing.Registry().with_resource("", referencing.Resource.opaque(root)).resolver()
        components = named(root, "components")
        self.schemas = named(root, "definitions") if self.is_swagger else named(components, "schemas")
        """The schemas that have names."""
        schemes = named(root, "securityDefinitions") or named(components, "securitySchemes")
        self.schemes = [scheme for scheme in schemes.values() if isinstance(scheme, dict)]
        """The ways in which it takes credentials."""
        self.api_keys = {
            (str(scheme.get("in")), str(scheme.get("name")).lower())
            for scheme in self.schemes
            if scheme.get("type") == "apiKey"
        }
        """Where its credentials go, as in `("query", "api_key")`."""
        # Generators write a name as it is, even one with a slash or a percent sign, and some write nothing before it.
        prefixes = ("", "#/definitions/" if self.is_swagger else "#/components/schemas/")
        self._targets: dict[str, Any] = {
            prefix + name: schema for name, schema in self.schemas.items() for prefix in prefixes
        }

    def target(self, reference: str) -> Any:
        """What a `$ref` names. Raises Unusable."""
        if reference not in self._targets:
            if not reference.startswith("#"):
                raise Unusable(f"it refers to another file, {reference[:100]!r}; bundle the document into one")
            try:
                self._targets[reference] = self._resolver.lookup(reference).contents
            except (Unresolvable, TypeError, ValueError):
                if not _UNDEFINED_BY_SPRINGFOX.fullmatch(unquote(reference)):
                    raise Unusable(f"it refers to {reference[:100]!r}, which the document doesn't have") from None
                self._targets[reference] = {}
        return self._targets[reference]

    def followed(self, part: Any) -> dict[str, Any]:
        """A path, a parameter or a body, with its chain of references followed. Raises Unusable."""
        for _ in range(_LONGEST_CHAIN):
            if not isinstance(part, dict):
                raise Unusable("a part of it isn't a mapping")
            if not isinstance(part.get("$ref"), str):
                return part
            target, beside = self.target(part["$ref"]), {key: part[key] for key in part.keys() - {"$ref"}}
            part = target | beside if isinstance(target, dict) else target
        raise Unusable("its references go round in a circle")

    def base_url(self, *holders: Mapping[str, Any]) -> str | None:
        """Where the service is, by the first of these that says, or else by the document. None if it doesn't say."""
        url = self._swagger_url() if self.is_swagger else self._server_url(*holders, self.root)
        try:
            parts = urlsplit(url := urljoin(self._origin or "", url))
        except ValueError:
            return None
        return url if parts.scheme in ("http", "https") and parts.hostname and "{" not in url else None

    def base_path(self) -> str:
        """What it puts before the path of each operation, with or without a host."""
        url = self._swagger_url() if self.is_swagger else self._server_url(self.root)
        path = re.sub(r"^([^/]*//)?[^/]*", "", url).rstrip("/")
        return "" if "{" in path else path

    def _swagger_url(self) -> str:
        path = "/" + str(self.root.get("basePath") or "").lstrip("/")
        if not (host := self.root.get("host")):
            return path
        if "://" in (host := str(host).rstrip("/")):
            return host + path
        usual = "http" if _LOOPBACK.fullmatch(host) else "https"
        schemes = self.root.get("schemes") or [urlsplit(self._origin or "").scheme or usual]
        return f"{'https' if 'https' in schemes else 'http'}://{host}{path}"

    def _server_url(self, *holders: Mapping[str, Any]) -> str:
        lists = (holder.get("servers") for holder in holders)
        server = next((one[0] for one in lists if isinstance(one, list) and one and isinstance(one[0], dict)), {})
        variables = named(server, "variables")

        def default(found: re.Match[str]) -> str:
            return str(named(variables, found[1]).get("default", found[0]))

        return re.sub(r"\{([^{}]*)\}", default, str(server.get("url") or "/"))
