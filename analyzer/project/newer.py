"""What Python has gained since 3.10, the oldest that the assignment allows."""

import re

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


def version_wanted(error: str) -> tuple[int, int] | None:
    """The Python that has the name which an error misses. A misspelt name has none."""
    if not (match := _ABSENT.search(error)):
        return None
    parts = (match[group] for group in ("module", "name", "owner", "attribute", "whole"))
    return version_of(".".join(filter(None, parts)))


def may_be_newer_syntax(complaint: str) -> bool:
    """From a syntax error's message, with the line that it is about."""
    return _NEWER_SYNTAX.search(complaint) is not None
