from tests.gate.conftest import books, open_lite

__all__ = ["books", "open_lite"]
