"""The providers' formats, both ways: tool definitions out, calls in, answers out. No I/O and no SDK."""

from callgate.wire.definitions import Definition, export
from callgate.wire.names import alias, spellings
from callgate.wire.reading import read
from callgate.wire.reply import FORMATS, Answer, Format, Proposed, Reply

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
