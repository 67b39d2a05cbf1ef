"""Telling a name that a newer Python has from a misspelt one, in the error that it raises."""

import re
from collections.abc import Collection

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


def version_wanted(error: str, own_modules: Collection[str] = ()) -> tuple[int, int] | None:
    """Return the Python that has the name which an error misses, or None if none has."""
    if not (match := _ABSENT.search(error)):
        return None
    parts = (match[group] for group in ("module", "name", "owner", "attribute", "whole"))
    name = ".".join(filter(None, parts))
    is_hidden = name.partition(".")[0] in own_modules and not match["whole"]  # by a file of theirs
    return None if is_hidden else _VERSIONS.get(name) or _VERSIONS.get(name.rpartition(".")[0])
