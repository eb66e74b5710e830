"""The providers' formats, both ways: tool definitions out, calls in, answers out. No I/O and no SDK."""

from .definitions import Definition, export
from .names import alias, spellings
from .reading import read
from .reply import FORMATS, Answer, Format, Proposed, Reply

__all__ = [
    "FORMATS",
    "Answer",
    "Definition",
    "Format",
    "Proposed",
    "Reply",
    "alias",
    "export",
    "read",
    "spellings",
]
