import grimp
import pytest


def circles(graph):
    def reached_from(module):
        found, waiting = set(), [module]
        while waiting:
            new = graph.find_modules_directly_imported_by(waiting.pop()) - found
            found |= new
            waiting += new
        return found

    reach = {module: reached_from(module) for module in graph.modules}
    return {frozenset(other for other in reach[one] if one in reach[other]) for one in reach if one in reach[one]}


def test_no_modules_import_each_other():
    """Imports inside functions and under TYPE_CHECKING count too."""
    assert [sorted(circle) for circle in circles(grimp.build_graph("callgate", cache_dir=None))] == []


@pytest.mark.parametrize("back", ["def f():\n    from . import a", "if TYPE_CHECKING:\n    from . import a"])
def test_a_hidden_circle_is_found(tmp_path, monkeypatch, back):
    (package := tmp_path / "circular").mkdir()
    for name, text in {"__init__": "", "a": "from . import b", "b": back}.items():
        (package / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    assert circles(grimp.build_graph("circular", cache_dir=None)) == {frozenset({"circular.a", "circular.b"})}
