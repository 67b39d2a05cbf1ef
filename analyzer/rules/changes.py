"""Small changes that a peer may ask for on the spot, each with the function that it touches."""

import ast
from collections.abc import Callable, Iterator

from ..evidence.code import Code


def _has_text(*texts: str) -> Callable[[ast.AST], bool]:
    return lambda node: isinstance(node, ast.Constant) and node.value in texts


def _calls(*names: str) -> Callable[[ast.AST], bool]:
    return lambda node: isinstance(node, ast.Call) and ast.unparse(node.func).endswith(names)


# Each with what a function does that makes it the place.
_CHANGES = (
    ("refuse a WIDTH above 50, with a message", "names the key", _has_text("WIDTH", "width")),
    ("end the maze file with the path's length", "writes to a file",
     _calls("f.write", "file.write", ".write_text", ".writelines")),
    ("add a key that prints the maze's size", "reads the keys",
     _calls("input", ".getch", ".readkey", "stdin.read", ".mlx_key_hook")),
)


def small_changes(code: Code) -> Iterator[tuple[str, str]]:
    functions = [(source.name, node) for source in code.program if source.tree
                 for node in ast.walk(source.tree) if isinstance(node, ast.FunctionDef)]
    for change, because, is_sign in _CHANGES:
        for file, function in functions:
            if any(map(is_sign, ast.walk(function))):
                yield change, f"{file}:{function.lineno} {function.name}, which {because}"
                break
