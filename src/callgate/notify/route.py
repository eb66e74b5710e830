"""A gate's receivers, as they are declared and as a store knows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..contract.errors import DeclarationError
from ..store.vault import Vault
from .receiver import Receiver, checked_url
from .timing import Timing

_LONGEST_CONSOLE_URL = 300


class Route(NamedTuple):
    """A receiver in one store."""

    receiver: Receiver
    id: str
    """A keyed hash of its URL and tenant. With other kinds, language or secret, it is still the same receiver."""
    name: str
    """What the log and the audit trail call it."""
    interval: float
    """Seconds between its requests. Receivers with one URL share its rate."""


@dataclass(frozen=True)
class Notifying:
    """What a gate was declared with. It needs no open store."""

    receivers: tuple[Receiver, ...] = ()
    console_url: str | None = None
    sends: bool = True
    """False in a copy of the gate that only looks, checks or rehearses."""
    timing: Timing = field(default_factory=Timing)

    @classmethod
    def checked(cls, notify: Iterable[Receiver] | None, console_url: str | None) -> Notifying:
        """Raises DeclarationError for options that make no sense."""
        receivers = tuple(notify or ()) if isinstance(notify, Iterable | None) else (notify,)
        if not all(isinstance(receiver, Receiver) for receiver in receivers):
            raise DeclarationError("notify= is a list of receivers from callgate.notify, as in notify=[Slack(url)]")
        if console_url is not None:
            console_url = checked_url("console_url=", console_url).rstrip("/").removesuffix("/console")
            if set(console_url) & set("?#@|") or len(console_url.encode()) > _LONGEST_CONSOLE_URL:
                raise DeclarationError(
                    "console_url= is the server's address, such as https://gate.example, with no query or password "
                    f"and of at most {_LONGEST_CONSOLE_URL} bytes"
                )
        return cls(receivers, console_url)

    def routes(self, vault: Vault) -> Iterator[Route]:
        sharing = Counter(receiver._url for receiver in self.receivers)
        earlier: Counter[tuple[str, str]] = Counter()
        for receiver in self.receivers:
            place = receiver._url, receiver.tenant or ""
            made = vault.hash("receiver", str(earlier[place]), *place)
            earlier[place] += 1
            name = f"{type(receiver).__name__} {made[:6]}"
            yield Route(receiver, made, name, receiver._interval * sharing[receiver._url])
