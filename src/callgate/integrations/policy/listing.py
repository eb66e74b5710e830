"""Which of a server's tools a policy has accepted."""

from __future__ import annotations

from ...contract.declaration import nearest
from .reader import Policy
from .sections import ToolSection
from .server import Definitions, Server, log


class Listing:
    """One server's tools beside the policy's sections for them. A tool that is withheld is named in a warning."""

    def __init__(self, policy: Policy, server: Server, definitions: Definitions) -> None:
        self.policy, self.server = policy, server
        self.sections = dict(policy.file.servers[server.name].tools)
        """The listed tools, and those that are only named as a compensation."""
        for section in list(self.sections.values()):
            if section.compensate and section.compensate.tool in (*definitions, *server.unusable):
                undo = ToolSection(
                    effect="write",
                    permission=section.permission,
                    intent="all",
                    hidden=True,
                    user_headers=section.user_headers,
                )
                self.sections.setdefault(section.compensate.tool, undo)
        self.known = dict(definitions)
        """The definitions that may be called, whether listed or not."""
        self.accepted = [name for name in self.sections if self._is_accepted(name)]
        for withheld in self.sections.keys() - set(self.accepted):
            self.known.pop(withheld, None)

    def _is_accepted(self, name: str) -> bool:
        definition, pinned = self.known.get(name), self.sections[name].fingerprint
        if why := definition.why_unusable() if definition else self.server.unusable.get(name):
            if self.sections[name].path:
                raise self.policy.error(("servers", self.server.name, "tools", name, "schema"), why)
            log.warning("%s of %s is withheld: %s.", name, self.server.name, why)
            return False
        if not (definition or pinned):
            raise self.policy.error(("servers", self.server.name, "tools", name), self.no_such(name))
        if definition and pinned in (None, definition.fingerprint()):
            return True
        log.warning(
            "%s of %s is withheld: its definition has changed. Run `callgate accept %s` to see it.",
            *(name, self.server.name, self.policy.document.source),
        )
        return False

    def no_such(self, name: str) -> str:
        """Says that the server has no tool of this name, and what it does have."""
        names = [name for name, definition in self.known.items() if not definition.is_alias]
        hint = nearest(name, self.known) or f"; it has {', '.join(names[:30]) or 'none'}"
        return f"{self.server.name} has no tool {name!r}{hint}"
