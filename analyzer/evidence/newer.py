"""What Python has gained since 3.10, the oldest that the assignment allows."""

import ast
import io
import re
import sys
import tokenize
from collections.abc import Collection, Sequence
from contextlib import suppress

OLDEST = (3, 10)

_GAINED = {
    11: """tomllib typing.Self typing.Never typing.LiteralString typing.Required
        typing.NotRequired typing.TypeVarTuple typing.Unpack typing.assert_never
        typing.assert_type typing.reveal_type typing.dataclass_transform enum.StrEnum
        enum.ReprEnum enum.EnumType enum.verify enum.member enum.nonmember enum.global_enum
        datetime.UTC asyncio.TaskGroup asyncio.timeout asyncio.Runner contextlib.chdir
        math.cbrt math.exp2 operator.call hashlib.file_digest sys.exception
        ExceptionGroup BaseExceptionGroup""",
    12: """typing.override typing.TypeAliasType itertools.batched math.sumprod
        random.binomialvariate collections.abc.Buffer os.path.splitroot os.path.isjunction""",
    13: """typing.ReadOnly typing.TypeIs typing.NoDefault copy.replace warnings.deprecated
        os.process_cpu_count math.fma queue.ShutDown""",
    14: """annotationlib compression string.templatelib functools.Placeholder
        heapq.heappush_max heapq.heappop_max heapq.heapify_max uuid.uuid7""",
}
_VERSIONS = {name: (3, minor) for minor, names in _GAINED.items() for name in names.split()}
_ABSENT = re.compile(
    r"cannot import name '(?P<name>\w+)' from '(?P<module>[\w.]+)'"
    r"|module '(?P<owner>[\w.]+)' has no attribute '(?P<attribute>\w+)'"
    r"|(?:No module named|NameError: name) '(?P<whole>[\w.]+)'")
# How an older Python complains of syntax that a newer one reads.
_NEWER_SYNTAX = re.compile(
    r"(?m)f-string(?::| expression)"
    r"|^\s*(?:type \w+(?:\[.*\])? =|(?:def|class) \w+\[|except ?\*)"
    r"|\bf[\"'][^\n]*\{[^\n}]*\n[\s\S]*unterminated string")


def version_of(name: str) -> tuple[int, int] | None:
    return _VERSIONS.get(name) or _VERSIONS.get(name.rpartition(".")[0])


def least_python(nodes: Sequence[ast.AST], imports: Sequence[str]) -> tuple[int, int]:
    """For a module's nodes and the dotted names that it imports."""
    used = [f"{node.value.id}.{node.attr}" for node in nodes
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)]
    is_guarded = any(isinstance(node, ast.ExceptHandler) and node.type
                     and re.search("Import|Module", ast.unparse(node.type)) for node in nodes)
    versions = [OLDEST, *filter(None, map(version_of, () if is_guarded else [*imports, *used]))]
    if "__future__.annotations" not in imports:
        versions += [(3, 14)] * _names_a_later_class(nodes)
        versions += [(3, 13) for node in nodes if "typing.Generator" in imports
                     and isinstance(node, ast.Subscript)
                     and getattr(node.value, "id", "") == "Generator"
                     and len(getattr(node.slice, "elts", "1")) < 3]
    return max(versions)


def least_for_syntax(nodes: Sequence[ast.AST], text: str) -> tuple[int, int]:
    """Return it for syntax that this Python has read, but an older one would not."""
    kinds = {type(node).__name__ for node in nodes}
    if kinds & {"TypeAlias", "TypeVar", "ParamSpec", "TypeVarTuple"} or (
        "JoinedStr" in kinds and sys.version_info >= (3, 12) and _nests_quotes(text)
    ):
        return 3, 12
    return (3, 11) if "TryStar" in kinds else OLDEST


def _nests_quotes(text: str) -> bool:
    """Return whether a field of an f-string holds its quote, a backslash, or a line's end."""
    quotes: list[str] = []
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            kind = tokenize.tok_name[token.type]
            if kind in ("STRING", "FSTRING_START", "NL") and any(
                quote in token.string or "\\" in token.string or kind == "NL" and len(quote) == 1
                for quote in quotes
            ):
                return True
            if kind == "FSTRING_START":
                quotes.append(token.string.lstrip("fFrR"))
            elif kind == "FSTRING_END":
                quotes.pop()
    return False


def _names_a_later_class(nodes: Sequence[ast.AST]) -> bool:
    """In a signature, which Python evaluates at once before 3.14."""
    ends = {node.name: node.end_lineno or 0 for node in nodes if isinstance(node, ast.ClassDef)}
    annotations = [node.returns if isinstance(node, ast.FunctionDef) else node.annotation
                   for node in nodes if isinstance(node, (ast.FunctionDef, ast.arg))]
    return any(isinstance(name, ast.Name) and name.lineno <= ends.get(name.id, 0)
               for annotation in annotations if annotation for name in ast.walk(annotation))


def version_wanted(error: str, own_modules: Collection[str] = ()) -> tuple[int, int] | None:
    """The Python that has the name which an error misses. A misspelt name has none."""
    if not (match := _ABSENT.search(error)):
        return None
    parts = (match[group] for group in ("module", "name", "owner", "attribute", "whole"))
    name = ".".join(filter(None, parts))
    is_hidden = name.partition(".")[0] in own_modules and not match["whole"]  # by a file of theirs
    return None if is_hidden else version_of(name)


def may_be_newer_syntax(complaint: str) -> bool:
    """From a syntax error's message, with the line that it is about."""
    return _NEWER_SYNTAX.search(complaint) is not None
