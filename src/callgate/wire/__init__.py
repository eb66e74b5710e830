"""The providers' formats, both ways: tool definitions out, calls in, answers out. No I/O and no SDK."""

from .codec import Codec
from .definitions import Definition, export
from .endings import Ending, ending_of
from .formats import CODECS, codec_of
from .names import alias, spellings
from .reading import read
from .reply import FORMATS, Answer, Format, Proposed, Reply

__all__ = [
    "CODECS",
    "FORMATS",
    "Answer",
    "Codec",
    "Definition",
    "Ending",
    "Format",
    "Proposed",
    "Reply",
    "alias",
    "codec_of",
    "ending_of",
    "export",
    "read",
    "spellings",
]
