"""One entry as lines of a terminal."""

from collections.abc import Iterator, Sequence

from ..model.words import printable, shortened
from . import phrases
from .entries import GIVES_ZERO, Entry, Field, fields_of
from .style import Style

_INDENT = "  "
_MARGIN = " " * 10  # before the text of a field
_WIDEST, _NARROWEST = 100, 40  # columns of prose
_MOST_LINES = 12  # of one field, unless all are asked for
_LOG_LINES = 4
_LONGEST_BRIEF = 150  # characters of each line that a program said, in a warning


def width_of(style: Style) -> int:
    return max(min(style.columns, _WIDEST), _NARROWEST)


def wrapped(text: str, style: Style, first: str = "", rest: str = _INDENT) -> list[str]:
    """Return foreign text as safe lines that fit. `first` and `rest` stand before the lines."""
    text = printable(text)
    if len(first) + len(text) <= width_of(style):
        return [first + text] if text else []
    from textwrap import wrap  # a report on a sound maze never needs it

    return wrap(text, width_of(style), initial_indent=first, subsequent_indent=rest,
                break_on_hyphens=False, break_long_words=False)


def heading(label: str, names: Sequence[str], headline: str, style: Style) -> list[str]:
    """Return the lines of 'error[rule]: The headline.'"""
    start = printable(f"{label}[{', '.join(names)}]:")
    weight = "bold" if label == "error" else ""
    lines = wrapped(f"{start} {headline}", style)
    if headline.endswith(GIVES_ZERO) and not lines[-1].endswith(GIVES_ZERO):  # keep it on one line
        lines = wrapped(f"{start} {headline.removesuffix(GIVES_ZERO)}".rstrip(), style)
        lines.append(_INDENT + GIVES_ZERO)
    first, *rest = lines
    return [style.outcome(label, first[:len(start)]) + style.paint(first[len(start):], weight),
            *(style.paint(line, weight) for line in rest)]


def field_lines(field: Field, style: Style, is_whole: bool = False) -> list[str]:
    """Return a field with its label. Text to paste stands whole on lines of its own."""
    texts = field.text.rstrip("\n").split("\n")
    if field.may_be_cut:
        lines = [_cut(_MARGIN + printable(text.expandtabs(4)), style) for text in texts]
    elif field.is_verbatim:
        # A recipe of a Makefile needs its tab.
        lines = [_MARGIN + "\t".join(map(printable, text.split("\t"))) for text in texts]
        if len(texts) > 1 and "\t" in field.text:
            lines = [line.removeprefix(_MARGIN) for line in lines]
            return [_INDENT + style.paint(field.label, "cyan"), *lines] if field.label else lines
    else:
        lines = [line for text in texts for line in _wrapped_part(text, len(texts) > 1, style)]
        if len(lines) > _MOST_LINES + 1 and not is_whole:
            more = len(lines) - _MOST_LINES
            lines[_MOST_LINES:] = [f"{_MARGIN}and {more} more lines, which --verbose shows"]
    if lines and field.label:
        after = lines[0][len(_INDENT) + len(field.label):]
        lines[0] = _INDENT + style.paint(field.label, "cyan") + after
    return lines


def _cut(line: str, style: Style) -> str:
    if len(line) <= width_of(style):
        return line
    return shortened(line, width_of(style) - len("..."))


def _wrapped_part(text: str, is_one_of_many: bool, style: Style) -> list[str]:
    rest = _MARGIN + _INDENT if is_one_of_many else _MARGIN
    return wrapped(text.expandtabs(4), style, _MARGIN, rest)


def in_full(
    entry: Entry, style: Style, path: str = "", *, is_verbose: bool = False,
    picture: Sequence[str] = (),
) -> Iterator[str]:
    """Yield the heading and every field. The lines of `picture` stand below what happened."""
    yield from heading(entry.label, entry.names[:1], entry.headline, style)
    for field in fields_of(entry, path, is_verbose):
        yield from field_lines(field, style, is_verbose)
        if field.label == "got":
            yield from (_MARGIN + line for line in picture)
    found = entry.shown
    if not found.got:
        yield from (_MARGIN + line for line in picture)
    if found.example and (is_verbose or not (found.got or found.example.replay)):
        yield from log_lines(found.example.log, style, is_verbose)
    if found.example and is_verbose:
        config = "\n".join(phrases.pasteable(found.example))
        yield from field_lines(Field("file", config), style, is_whole=True)


def log_lines(log: str, style: Style, is_whole: bool = False) -> list[str]:
    """Return the last lines that a program or a tool printed."""
    lines = [line for line in log.split("\n") if line.strip()]
    last = lines if is_whole else lines[-_LOG_LINES:]
    return field_lines(Field("output", "\n".join(last)), style, is_whole)


def in_brief(entry: Entry, style: Style, path: str = "") -> list[str]:
    """Return a warning as its heading, and below it the place, what happened and the config."""
    found = entry.shown
    parts = [phrases.where(found, path, with_function=False)] if found.line else []
    if found.got:
        said = filter(None, map(str.strip, found.got.split("\n")))
        parts.append("got: " + " | ".join(shortened(line, _LONGEST_BRIEF) for line in said))
    if found.configs:
        parts.append(f"config: {found.configs[0]}")
    has_evidence = found.got or found.configs
    with_help = wrapped("  ".join([*parts, f"help: {found.help}"]), style, _INDENT)
    lines = wrapped("  ".join(parts), style, _INDENT)
    if found.help and not found.paste and (len(with_help) == 1 or not has_evidence):
        lines = with_help
    elif found.help and not has_evidence and "\n" not in found.paste:
        lines = [*with_help, _INDENT * 2 + printable(found.paste)]
    return [*heading(entry.label, entry.names[:1], entry.headline, style), *lines]
