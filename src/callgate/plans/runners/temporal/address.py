"""Where a gate's workflows go."""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import parse_qs, unquote, urlsplit

from temporalio.client import Client
from temporalio.envconfig import ClientConfig

from ....contract.errors import DeclarationError
from ....store.vault import Vault

_FORM = "Write runner= as temporal://host:port, to which /namespace and ?queue=name may be added."


@dataclass(frozen=True)
class Address:
    host: str
    namespace: str
    queue: str
    store: str
    """Names the store, and tells nothing about it."""

    async def connect(self) -> Client:
        # TLS and an API key come from Temporal's own environment variables, which keeps them out of the URL.
        options = ClientConfig.load_client_connect_config(disable_file=True)
        options["target_host"], options["namespace"] = self.host, self.namespace
        return await Client.connect(**options)


def address(url: str, vault: Vault) -> Address:
    try:
        parts = urlsplit(url.strip())
        port, query = parts.port, parse_qs(parts.query, keep_blank_values=True)
    except ValueError:
        raise DeclarationError(_FORM) from None
    store, namespace = vault.hash("store")[:16], unquote(parts.path.strip("/"))
    queues = query.pop("queue", [f"callgate-{store}"])
    if not parts.hostname or "@" in parts.netloc or "/" in namespace or query or len(queues) > 1 or not queues[0]:
        raise DeclarationError(_FORM)
    host = parts.netloc if port else f"{parts.netloc.rstrip(':')}:7233"
    return Address(host, namespace or "default", queues[0], store)
