"""The text behind --explain and docs/rules.md, made from the rules themselves."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from inspect import cleandoc
from textwrap import fill, indent
from typing import Any

from ..model.assignment import OLDEST, first_with
from ..model.result import Result
from ..model.rule import Bug, Files, Rule
from ..model.sheet import BLOCKS
from .entries import entries_of

Entry = Rule[Any] | Bug
Chapters = Mapping[str, Sequence[Entry]]  # by family, and last the causes
CAUSES = "root causes"

_PREFACE = """# Rules

<!-- Made by `make docs` from the classes in analyzer/rules/; change the text there. -->

`mazecheck --explain ID` prints the same text. Each rule ends as `pass`, `warn`, `fail` or
`skip`, and a skip says why. A *closed cell* has all four walls, and is written as `F`. Loops
and dead ends are counted in the part of the maze that the entry reaches. If the entry cannot
be used, they are counted in the largest part.

An example for a project is a change to a copy of `samples/submission`."""
_LEADS = {
    "maze": "These rules apply to one maze file, and to the file of every run of a program.",
    "program": "These rules apply with `--submission` and `--evaluate`.",
    CAUSES: "One bug often breaks many rules. mazecheck names a root cause only if correcting it "
            "repairs the maze. A root cause never changes a result, and several can occur "
            "together.",
}
_WIDTH = 79


def _is_for_a_file(entry: Entry) -> bool:
    return "maze.txt" in entry.failing


def command_of(entry: Entry) -> str:
    if isinstance(entry, Bug):
        return "mazecheck " + ("maze.txt" if _is_for_a_file(entry) else "--submission --runs 4")
    job = {"maze": "maze.txt", "program": "--submission"}.get(entry.family, "--evaluate")
    return " ".join(filter(None, ("mazecheck", job, entry.options, "--only", entry.id)))


def _paragraphs(entry: Entry) -> list[tuple[str, str]]:
    """Return each paragraph with its title. One with no title goes on from the one above."""
    if isinstance(entry, Bug):
        return [("How it is found", entry.named_when), ("How it happens", entry.why),
                ("How to fix it", entry.fix)]
    checks, *more = [part if _is_drawing(part) else " ".join(part.split())
                     for part in cleandoc(entry.__doc__ or "").split("\n\n")]
    if (oldest := first_with(entry.id)) != OLDEST:
        more.append(f"This rule is new in assignment {oldest.version}.")
    paragraphs = [("What is wanted", entry.wanted), ("What is checked", checks),
                  *(("", text) for text in more),
                  ("Why it matters", entry.why), ("What often helps", entry.fix)]
    return paragraphs


def _is_drawing(paragraph: str) -> bool:
    """Return whether a paragraph of a docstring is indented, and so keeps its lines."""
    return paragraph.startswith(" ")


def _filled(paragraph: str, width: int) -> str:
    return paragraph if _is_drawing(paragraph) else fill(paragraph, width, break_on_hyphens=False)


def _setting(files: Files) -> Iterator[str]:
    for name, content in files.items():
        if content is None:
            yield f"$ rm {name}"
        elif isinstance(content, str):
            yield f"$ cat {name}\n{content.rstrip()}"
        else:
            yield f"# in {name}, replace"
            yield from (indent(text.rstrip("\n") or "(nothing)", f"{sign} ", lambda _: True)
                        for sign, text in zip("-+", content))


def _session(entry: Entry) -> str:
    commands = [*getattr(entry, "commands", ()), command_of(entry)]
    return "\n".join([*_setting(entry.failing), *(f"$ {command}" for command in commands)])


def explain(entry: Entry, example: Result | None) -> str:
    """Return the text of --explain. `example` is the result of its maze file, if it has one."""
    if isinstance(entry, Bug):
        parts = [f"{entry.id} is a root cause: one bug that can break several rules."]
    else:
        parts = [f"{entry.id} is a rule in the block {entry.block} of the evaluation sheet."]
        if entry.gives_zero or BLOCKS[entry.block].gives_zero:
            parts[0] += " If it fails, the grade is 0."
    parts += [f"{title}: {text}" if title else text for title, text in _paragraphs(entry)]
    parts = [_filled(part, _WIDTH) for part in parts]
    if example:
        found = entries_of(example)[0].shown
        parts += ["This example fails:", indent(_session(entry), "    "),
                  _filled(f"Why it fails: {found.headline} {found.got}", _WIDTH)]
    elif isinstance(entry, Rule):
        parts += ["To check only this rule, run this in the project's folder:",
                  f"    {command_of(entry)}"]
    return "\n\n".join(parts) + "\n"


def explain_block(name: str, rules: Sequence[Rule[Any]]) -> str:
    lines = [f"{name} is a block of the evaluation sheet."]
    if BLOCKS[name].gives_zero:
        lines[0] += " The answer no gives the grade 0."
    lists = {"mazecheck checks these rules:": [f"{rule.id}: {rule.meaning}" for rule in rules],
             "A person must answer these questions:": BLOCKS[name].questions}
    for title, items in lists.items():
        if items:
            lines += ["", title]
        lines += [fill(item, _WIDTH, initial_indent="  ", subsequent_indent="    ",
                       break_on_hyphens=False) for item in items]
    return "\n".join(lines) + "\n"


def listing(chapters: Chapters) -> str:
    lines = [fill(" ".join(entry.id for entry in entries), _WIDTH, initial_indent=f"{name:13}",
                  subsequent_indent=" " * 13, break_on_hyphens=False)
             for name, entries in chapters.items()]
    return "\n".join([*lines, "", "To read about one of them, run: mazecheck --explain ID", ""])


def markdown(chapters: Chapters, output_of: Callable[[Entry], str]) -> str:
    blocks = [_PREFACE]
    for name, entries in chapters.items():
        blocks += [f"## {name.capitalize()}",
                   fill(_LEADS.get(name, "These rules apply with `--evaluate`."), 88,
                        break_on_hyphens=False)]
        for entry in entries:
            blocks.append(f"### `{entry.id}`")
            for title, text in _paragraphs(entry):
                start = f"**{title}:** " if title else ""
                blocks.append(_filled(start + text.replace("*", "\\*"), 88))
            blocks.append(f"```console\n{_session(entry)}\n{output_of(entry)}```")
    return "\n\n".join(blocks) + "\n"
