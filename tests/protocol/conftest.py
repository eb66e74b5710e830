from tests.gate.conftest import books, open_gate, open_lite

__all__ = ["books", "open_gate", "open_lite"]
