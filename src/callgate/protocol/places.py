"""Whether the people who have said yes are enough for a request.

A request has a place for each person that it needs, named by a permission. Nobody fills two places, and someone who
holds several permissions fills whichever place the others can't.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Yes(NamedTuple):
    user: str
    holds: Collection[str]
    """The places that this user could fill when they said so."""


def unfilled(needed: Sequence[str], agreed: Sequence[Yes]) -> list[str]:
    """The places that are left when as many as possible are filled."""
    seated: dict[int, Yes] = {}

    def seat(person: Yes, tried: set[int]) -> bool:
        """Finds them a place, moving whoever has it on to another if need be."""
        for place, permission in enumerate(needed):
            if permission in person.holds and place not in tried:
                tried.add(place)
                if place not in seated or seat(seated[place], tried):
                    seated[place] = person
                    return True
        return False

    for person in agreed:
        seat(person, set())
    return [permission for place, permission in enumerate(needed) if place not in seated]
