"""Finding the usage examples in a README, and in an archive's documents and docstrings."""

import ast
import re
import textwrap
from collections.abc import Collection, Iterator, Mapping, Sequence

from ...evidence.code import read_source
from ...evidence.readme import code_blocks
from ...evidence.tools import Usage

_MOST = 8
_STARTS = re.compile(r"[ \t]*(?:>>> |from [\w.]+ import |import \w)")


def _without_prompts(block: str) -> str:
    """Return the block without its prompts, and without the output that follows them."""
    if ">>>" in block:
        return "\n".join(re.findall(r"(?m)^[ \t]*(?:>>>|\.\.\.) ?(.*)", block))
    return textwrap.dedent(block)


def _as_code(block: str) -> str:
    """Return the block if it is Python that can be run as it stands, or else ''."""
    text = _without_prompts(block)
    tree = read_source("", text).tree
    # `...` among the arguments of a call is a placeholder.
    has_placeholder = tree is not None and any(
        getattr(getattr(part, "value", None), "value", getattr(part, "value", None)) is ...
        for node in ast.walk(tree) if isinstance(node, ast.Call)
        for part in (*node.args, *node.keywords))
    return text if tree and not has_placeholder else ""


def _in_docstring(text: str) -> Iterator[str]:
    """From an import or a prompt on, for as long as the lines are indented and make code."""
    lines = [line for line in text.split("\n")[:300] if not line.strip().startswith("```")]
    start = next((n for n, line in enumerate(lines) if _STARTS.match(line)), None)
    if start is not None:
        blocks = ("\n".join(lines[start:end]) for end in range(len(lines), start, -1))
        yield next(filter(_as_code, blocks), "")


def _blocks_of(name: str, text: str) -> Iterator[tuple[str, int | None]]:
    if not name.endswith(".py"):
        yield from code_blocks(text.partition("\n\n")[2] if name.endswith("METADATA") else text)
    elif tree := read_source(name, text).tree:
        for node in ast.walk(tree):
            if isinstance(node, (ast.Module, ast.ClassDef)):
                yield from ((block, None)
                            for block in _in_docstring(ast.get_docstring(node) or ""))


def usages_in(documents: Mapping[str, str], modules: Collection[str]) -> list[Usage]:
    """The blocks that import one of the modules, and those that go on from such a block."""
    found: list[Usage] = []
    for name, text in documents.items():
        earlier: list[str] = []
        own: list[Usage] = []
        for block, line in _blocks_of(name, text):
            source = read_source("", code := _without_prompts(block))
            tops = {each.partition(".")[0] for each in source.imports}
            if not _as_code(block):
                if not (source.tree or tops.isdisjoint(modules)):
                    own.append(Usage(name, line, code))  # running it will name the line
            elif not tops.isdisjoint(modules):
                own.append(Usage(name, line, code, tuple(earlier)))
                earlier.append(code)
            elif own and not tops and "(" in code:
                earlier.append(code)
        found += own[:_MOST // 2]
    return found[:2 * _MOST]


def attempts_of(usages: Sequence[Usage]) -> list[list[str]]:
    """Each block alone, and each after those before it."""
    return [[*earlier, usage.code] for usage in usages for earlier in ((), usage.earlier)]
