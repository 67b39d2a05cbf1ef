"""Small changes that a peer may ask for on the spot, each with the function that it touches."""

import ast
from collections.abc import Callable, Iterator

from ..evidence.code import Code


def _has_text(*texts: str) -> Callable[[ast.AST], bool]:
    return lambda node: isinstance(node, ast.Constant) and node.value in texts


def _calls(*names: str) -> Callable[[ast.AST], bool]:
    return lambda node: isinstance(node, ast.Call) and ast.unparse(node.func).endswith(names)


# A change, the reason why a function is a likely place for it, and the sign of that in its code.
_CHANGES = (
    ("Refuse a WIDTH above 50, with a message.", "names the key WIDTH",
     _has_text("WIDTH", "width")),
    ("End the maze file with the length of the path.", "writes to a file",
     _calls("f.write", "file.write", ".write_text", ".writelines")),
    ("Add a key that prints the size of the maze.", "reads the keyboard",
     _calls("input", ".getch", ".readkey", "stdin.read", ".mlx_key_hook")),
)


def small_changes(code: Code) -> Iterator[tuple[str, str]]:
    """Yield each change with a sentence on where it could be made."""
    functions = [(source.name, node) for source in code.program if source.tree
                 for node in ast.walk(source.tree) if isinstance(node, ast.FunctionDef)]
    for change, because, is_sign in _CHANGES:
        for file, function in functions:
            if any(map(is_sign, ast.walk(function))):
                yield change, f"The function {function.name} ({file}:{function.lineno}) {because}."
                break
