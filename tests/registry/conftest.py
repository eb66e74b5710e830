import json
import sys
import types

import pytest

from callgate import Gate
from tests.cli.running import invoke


class App:
    """What the commands load. Set `tools` to release others."""

    name = "the_registry_app"

    def __init__(self, store):
        self.store, self.tools, self.options = store, [], {}

    def gate(self):
        return Gate(self.tools, self.store, **self.options)

    def __call__(self, command, *words, code=0):
        return invoke(command, self.name, *words, code=code)

    def json(self, *words, code=0):
        return json.loads(self(*words, "--json", code=code).stdout)


@pytest.fixture
def app(sqlite_url, tmp_path, monkeypatch):
    made = App(sqlite_url)
    module = types.ModuleType(App.name)
    module.gate = made.gate
    monkeypatch.setitem(sys.modules, App.name, module)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)
    return made
