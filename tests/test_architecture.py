"""The layers, as docs/architecture.md draws them."""

import ast
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from .helpers import ROOT

MAY_IMPORT = {
    "model": set(),
    "maze": {"model"},
    "running": {"model"},
    "project": {"model", "maze", "running"},
    "rules": {"model", "maze", "running", "project"},
    "check": {"model", "maze", "rules"},
    "grade": {"model", "running", "project", "rules"},
    "reports": {"model"},
}


def imports(package):
    """For each module, all that it imports when it runs, wherever in the file."""
    paths = {".".join(path.relative_to(ROOT).with_suffix("").parts): path
             for path in (ROOT / package).rglob("*.py")}
    modules = {name.removesuffix(".__init__") for name in paths}
    graph = {}
    for name, path in paths.items():
        found = graph[name.removesuffix(".__init__")] = set()
        tree = ast.parse(path.read_text())
        tree.body = [node for node in tree.body if not ast.unparse(node).startswith("if TYPE_C")]
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""),
                                    name.rpartition(".")[0])
                found |= {f"{base}.{alias.name}" if f"{base}.{alias.name}" in modules else base
                          for alias in node.names}
    return graph


GRAPH = imports("analyzer")


def libraries(graph):
    users = {}
    for module, imported in graph.items():
        for top in {name.partition(".")[0] for name in imported} - sys.stdlib_module_names:
            if top not in (module.partition(".")[0], "tomllib"):
                users.setdefault(top, set()).add(module.rpartition(".")[2])
    return users


def test_there_is_no_import_cycle():
    assert len(list(TopologicalSorter(GRAPH).static_order())) >= len(GRAPH)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    members = [module for module in GRAPH if module.split(".")[1:2] == [layer]]
    used = {name.split(".")[1] for module in members for name in GRAPH[module]
            if name.startswith("analyzer.")}
    assert members and used - {layer} <= MAY_IMPORT[layer]


def test_the_hook_imports_nothing_outside_itself():
    hook = "analyzer.running.hook"
    assert {name for module, names in GRAPH.items() if module.startswith(hook) for name in names
            if name.startswith("analyzer") and not name.startswith(hook)} == set()


def test_each_library_has_its_place():
    assert libraries(GRAPH) == {
        "mazegen": {"generating"}, "click": {"arguments", "settings"}, "tabulate": {"table"},
        "pyte": {"terminal"}, "packaging": {"requirements", "pythons", "linters"},
        "tomli": {"toml"}, "filelock": {"locks"}, "markdown_it": {"readme"}, "jinja2": {"page"},
        "markupsafe": {"page"}}


def test_mazegen_needs_only_the_standard_library():
    assert libraries(imports("mazegen")) == {}
