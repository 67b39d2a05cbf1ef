"""The layers, as docs/architecture.md draws them."""

import ast
import sys
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from tests.helpers import ROOT

MAY_IMPORT = {
    "model": set(),
    "maze": {"model"},
    "evidence": {"model", "maze"},
    "running": {"model", "evidence"},
    "collect": {"model", "maze", "evidence", "running"},
    "rules": {"model", "maze", "evidence"},
    "check": {"model", "maze", "rules"},
    "grade": {"model", "evidence", "collect", "rules"},
    "reports": {"model"},
    "gradebook": {"model", "reports"},
}


def imports(package):
    """For each module, all that it imports, wherever in the file: under TYPE_CHECKING too."""
    paths = {".".join(path.relative_to(ROOT).with_suffix("").parts): path
             for path in (ROOT / package).rglob("*.py")}
    modules = {name.removesuffix(".__init__") for name in paths}
    graph = {}
    for name, path in paths.items():
        found = graph[name.removesuffix(".__init__")] = set()
        tree = ast.parse(path.read_text())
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


def test_no_rule_reaches_a_process_a_thread_or_a_clock():
    assert {name for module, names in GRAPH.items() if module.startswith("analyzer.rules")
            for name in names}.isdisjoint(
        {"subprocess", "threading", "concurrent.futures", "multiprocessing", "time", "datetime"})


def test_the_hook_imports_nothing_outside_itself():
    hook = "analyzer.running.hook"
    assert {name for module, names in GRAPH.items() if module.startswith(hook) for name in names
            if name.startswith("analyzer") and not name.startswith(hook)} == set()


def test_each_library_has_its_place():
    assert libraries(GRAPH) == {
        "mazegen": {"generating"}, "click": {"arguments", "options", "settings"},
        "tabulate": {"table"},
        "pyte": {"terminal"}, "packaging": {"pythons"},
        "tomli": {"toml"}, "markdown_it": {"readme"}}


def test_mazegen_needs_only_the_standard_library():
    assert libraries(imports("mazegen")) == {}
