import ast
import sys

from .helpers import ROOT


def imports(package):
    """The files that import each top-level module."""
    found = {}
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) \
                else [node.module] if isinstance(node, ast.ImportFrom) and not node.level \
                else []
            for name in names:
                found.setdefault(name.split(".")[0], set()).add(path.name)
    return {name: files for name, files in found.items() if name not in sys.stdlib_module_names}


def test_only_generating_imports_mazegen():
    assert imports("analyzer") == {
        "mazegen": {"generating.py"}, "click": {"arguments.py"}, "tabulate": {"text.py"}}


def test_mazegen_needs_only_the_standard_library():
    assert imports("mazegen") == {}
