"""Finding the usage examples in a README, and in an archive's documents and docstrings."""

import ast
import re
import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence

from ...evidence.code import read_source
from ...evidence.readme import code_blocks
from ...evidence.tools import Usage

_MOST_PER_DOCUMENT, _MOST_EXAMPLES = 4, 16
_MOST_DOCSTRING_LINES = 300
_STARTS = re.compile(r"[ \t]*(?:>>> |from [\w.]+ import |import \w)")


def _without_prompts(block: str) -> str:
    """Return the block without its prompts, and without the output that follows them."""
    if ">>>" in block:
        return "\n".join(re.findall(r"(?m)^[ \t]*(?:>>>|\.\.\.) ?(.*)", block))
    return textwrap.dedent(block)


def _is_placeholder(argument: ast.AST) -> bool:
    """Return whether an argument of a call is `...`, as in `f(...)` or `f(size=...)`."""
    value = getattr(argument, "value", None)
    return getattr(value, "value", value) is ...


def _as_code(block: str) -> str:
    """Return the block if it is Python that can be run as it stands, or else ''."""
    text = _without_prompts(block)
    tree = read_source("", text).tree
    has_placeholder = tree is not None and any(
        _is_placeholder(part) for node in ast.walk(tree) if isinstance(node, ast.Call)
        for part in (*node.args, *node.keywords))
    return text if tree and not has_placeholder else ""


def _in_docstring(text: str) -> Iterator[str]:
    """Yield the example in a docstring: the longest code that begins at an import or `>>>`."""
    lines = [line for line in text.split("\n")[:_MOST_DOCSTRING_LINES]
             if not line.strip().startswith("```")]
    start = next((n for n, line in enumerate(lines) if _STARTS.match(line)), None)
    if start is not None:
        blocks = ("\n".join(lines[start:end]) for end in range(len(lines), start, -1))
        yield next(filter(_as_code, blocks), "")


def _blocks_of(name: str, text: str) -> Iterator[tuple[str, int | None]]:
    """Yield each block of code in a document or in a module's docstrings, with its line."""
    if not name.endswith(".py"):
        yield from code_blocks(text.partition("\n\n")[2] if name.endswith("METADATA") else text)
    elif tree := read_source(name, text).tree:
        for node in ast.walk(tree):
            if isinstance(node, (ast.Module, ast.ClassDef)):
                yield from ((block, None)
                            for block in _in_docstring(ast.get_docstring(node) or ""))


def usages_in(documents: Mapping[str, str], modules: Collection[str]) -> list[Usage]:
    """Return the examples that import one of the modules. `documents` has each text by name.

    Each example comes with the blocks before it in its document, which may define its names.
    """
    found: list[Usage] = []
    for name, text in documents.items():
        earlier: list[str] = []
        own: list[Usage] = []
        for block, line in _blocks_of(name, text):
            source = read_source("", code := _without_prompts(block))
            tops = {each.partition(".")[0] for each in source.imports}
            imports_a_module = any(top in modules for top in tops)
            if not _as_code(block):
                if imports_a_module and not source.tree:
                    own.append(Usage(name, line, code))  # running it will name the line
            elif imports_a_module:
                own.append(Usage(name, line, code, tuple(earlier)))
                earlier.append(code)
            elif own and not tops and "(" in code:
                earlier.append(code)
        found += own[:_MOST_PER_DOCUMENT]
    return found[:_MOST_EXAMPLES]


def attempts_of(usages: Sequence[Usage]) -> list[list[str]]:
    """Return two lists of blocks for each example: itself alone, then after its earlier ones."""
    return [[*earlier, usage.code] for usage in usages for earlier in ((), usage.earlier)]
