"""Compares a query with tools by meaning, using a local ONNX model."""

import threading
from collections.abc import Sequence
from typing import Any

from ..contract.values import mend

__all__ = ["DEFAULT_MODEL", "Embeddings"]

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

# fastembed keeps one list of models for the whole process.
_LISTING = threading.Lock()


class Embeddings:
    """The vectors of some texts, made once by the named model."""

    def __init__(self, model: str, texts: Sequence[str]) -> None:
        try:
            import fastembed
            import numpy
        except ImportError as error:
            raise ImportError("Routing by embeddings needs: pip install 'callgate[embeddings]'") from error
        try:
            _list_model(model)
            self._model = fastembed.TextEmbedding(model)
        except Exception as error:
            raise ValueError(
                f"The embedding model {model!r} could not be loaded. Name one that fastembed lists, or a "
                "Hugging Face repository with onnx/model.onnx; its first use needs the network."
            ) from error
        vectors = self._model.passage_embed(map(mend, texts), batch_size=16)
        self._vectors = numpy.array([_unit(vector) for vector in vectors])

    def similarities(self, query: str) -> Any:
        """The cosine between the query and each text, as an array."""
        return self._vectors @ _unit(next(iter(self._model.query_embed(mend(query)))))


def _list_model(model: str) -> None:
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    with _LISTING:
        if all(model.lower() != known["model"].lower() for known in TextEmbedding.list_supported_models()):
            # fastembed only reports `dim`; the vectors are as long as the model makes them.
            TextEmbedding.add_custom_model(model, PoolingType.MEAN, True, ModelSource(hf=model), dim=1)


def _unit(vector: Any) -> Any:
    return (vector / (float(vector @ vector) ** 0.5 or 1.0)).astype("float32")
