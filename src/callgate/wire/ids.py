"""Call ids that tell the calls of one reply apart."""

import hashlib
import json
import re
from collections.abc import Iterable

from .values import plain

# Kimi models go astray when their history holds ids of any other form.
_NUMBERED = re.compile(r"(.+:)([0-9]{1,9})")
# Generous, since some proxies carry a thought signature in the id.
_LONGEST = 100_000


def own_id(sent: object) -> str | None:
    """The id that a provider gave a call or a reply, or None if what it sent can't be one."""
    usable = isinstance(sent, str) and len(sent) <= _LONGEST and sent.isprintable() and sent.strip()
    return str(sent) if usable else None


class Ids:
    """Gives each call of a reply its id. The same reply always gets the same ids."""

    def __init__(self, sent: Iterable[object], reply_id: object) -> None:
        self._reserved = {id for id in sent if isinstance(id, str)}
        self._given: set[str] = set()
        self._reply_id = reply_id
        self._number = 0

    def give(self, sent: object, name: str, arguments: object) -> str:
        """The id as sent if it is usable and still free, else a replacement."""
        sent = own_id(sent)
        if sent is None:
            id = self._derive(name, arguments)
        elif sent not in self._given:
            id = sent
        elif numbered := _NUMBERED.fullmatch(sent):
            id = self._renumber(numbered[1], int(numbered[2]))
        else:
            id = self._derive(name, arguments)
        self._given.add(id)
        self._reserved.add(id)
        return id

    def _renumber(self, stem: str, number: int) -> str:
        self._number = max(self._number, number)
        while f"{stem}{self._number}" in self._reserved:
            self._number += 1
        return f"{stem}{self._number}"

    def _derive(self, name: str, arguments: object) -> str:
        # The call's content goes in, so that the calls of other turns get other ids.
        seed = json.dumps(plain([self._reply_id, len(self._given), name, arguments]))
        while True:
            seed = hashlib.sha256(seed.encode()).hexdigest()
            # Mistral takes exactly nine letters and digits.
            id = f"c{seed[:8]}"
            if id not in self._reserved:
                return id
