"""Picks the tools that a query is most likely to need."""

from __future__ import annotations

import threading
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from .embeddings import DEFAULT_MODEL, Embeddings
from .terms import schema_text, split_name, words

if TYPE_CHECKING:
    from ..wire import Definition

__all__ = ["Router"]

# A request is made before or after what was pasted, so a long query is read from both ends.
_END_CHARS = 4000
_EMBEDDED_END_CHARS = 250


class Router:
    """An index of tools, built once and safe to share between threads."""

    def __init__(self, definitions: Sequence[Definition], embeddings: str | bool = False) -> None:
        try:
            import bm25s  # type: ignore[import-untyped]
            import Stemmer  # type: ignore[import-not-found]
        except ImportError as error:
            raise ImportError("Routing by query needs: pip install 'callgate[routing]'") from error
        self._names = [definition.name for definition in definitions]
        self._stemmer = Stemmer.Stemmer("english")
        self._stemming = threading.Lock()  # a stemmer keeps state
        self._index = bm25s.BM25()
        self._embeddings: Embeddings | None = None
        if not definitions:
            return
        # bm25s can't index a tool without terms, and no query yields "-".
        self._index.index([self._document(one) or ["-"] for one in definitions], show_progress=False)
        if embeddings:
            texts = [f"{split_name(one.name)}: {one.description}" for one in definitions]
            self._embeddings = Embeddings(DEFAULT_MODEL if embeddings is True else embeddings, texts)

    def rank(self, query: str, allowed: Collection[str], limit: int) -> list[str]:
        """The best `limit` names in `allowed`. Ties, and tools that match nothing, keep their given order."""
        permitted = allowed if isinstance(allowed, set | frozenset | dict) else set(allowed)
        rows = [row for row, name in enumerate(self._names) if name in permitted]
        if not rows or limit <= 0:
            return []
        # Each term counts once, so a pasted table can't outvote the request.
        terms = list(dict.fromkeys(self._terms(_ends(query, _END_CHARS))))
        scores = self._index.get_scores_from_ids(self._index.get_tokens_ids(terms))[rows]
        if self._embeddings is not None and query.strip():
            similarities = self._embeddings.similarities(_ends(query, _EMBEDDED_END_CHARS))
            scores = _spread(scores) + _spread(similarities[rows])
        # Versions of a tool share a name.
        best: dict[str, None] = {}
        for position in (-scores).argsort(kind="stable"):
            best[self._names[rows[position]]] = None
            if len(best) == limit:
                break
        return list(best)

    def _document(self, definition: Definition) -> list[str]:
        return (
            self._terms(split_name(definition.name)) * 3
            + self._terms(definition.description) * 2
            + self._terms("\n".join(schema_text(definition.schema)))
        )

    def _terms(self, text: str) -> list[str]:
        found = words(text)
        with self._stemming:
            return list(self._stemmer.stemWords(found))


def _ends(text: str, chars: int) -> str:
    return text if len(text) <= 2 * chars else f"{text[:chars]}\n{text[-chars:]}"


def _spread(scores: Any) -> Any:
    """Scores from 0 to 1. Unlike ranks, these keep a clear winner clear, and no match says nothing."""
    low, high = scores.min(), scores.max()
    return (scores - low) / ((high - low) or 1)
