"""The text behind --explain and docs/rules.md, made from the rules themselves."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from textwrap import fill, indent
from typing import Any

from ..model.assignment import OLDEST, first_with
from ..model.rule import Bug, Files, Rule

Entry = Rule[Any] | Bug
Chapters = Mapping[str, Sequence[Entry]]  # by family, and last the causes
CAUSES = "root causes"

_PREFACE = """# Rules

<!-- Made by `make docs` from the classes in analyzer/rules/; change the text there. -->

`mazecheck --explain ID` prints the same entries. Each rule ends as `pass`, `warn`,
`fail` or `skip`, and a skip says why. A *passage* is a wall that is open from both
sides, and a *closed cell* is `F`. The *region* is what the entry reaches, or the largest
connected part if the entry is unusable; loops and dead ends are counted there.

An example for a project is a change to a copy of `samples/submission`."""
_LEADS = {
    "maze": "For one file, and for the file of every run of a program.",
    "program": "With `--submission` and `--evaluate`.",
    CAUSES: "One bug often breaks many rules. A cause is named only when undoing it repairs what "
            "it explains, and it never changes a result. Causes can occur together.",
}


def _is_for_a_file(entry: Entry) -> bool:
    return "maze.txt" in entry.failing


def command_of(entry: Entry) -> str:
    if isinstance(entry, Bug):
        return "mazecheck " + ("maze.txt" if _is_for_a_file(entry) else "--submission --runs 4")
    job = {"maze": "maze.txt", "program": "--submission"}.get(entry.family, "--evaluate")
    return " ".join(filter(None, ("mazecheck", job, entry.options, "--only", entry.id)))


def _paragraphs(entry: Entry) -> list[tuple[str, str]]:
    if isinstance(entry, Bug):
        first = "Named when", entry.named_when
    else:
        oldest = first_with(entry.id)
        since = "" if oldest == OLDEST else f" New in assignment {oldest.version}."
        first = "Checks", " ".join((entry.__doc__ or "").split()) + since
    return [first, ("Why", entry.why), ("Usual fix", entry.fix)]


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


def explain(entry: Entry) -> str:
    kind = "root cause" if isinstance(entry, Bug) else f"rule of the family {entry.family}"
    lead = "A failing example" + ", as a change to samples/submission" * (
        not _is_for_a_file(entry))
    parts = [f"{entry.id} ({kind})"]
    parts += [fill(f"{title}: {text}", 79, break_on_hyphens=False)
              for title, text in _paragraphs(entry)]
    return "\n\n".join([*parts, f"{lead}:", indent(_session(entry), "    ")]) + "\n"


def explain_block(
    name: str, gives_zero: bool, questions: Sequence[str], rules: Sequence[Rule[Any]]
) -> str:
    stake = "; a no here gives 0" if gives_zero else ""
    items = [f"{rule.id}: {rule.meaning}" for rule in rules]
    items += [f"left to a person: {question}" for question in questions]
    return "\n".join([f"{name} (block of the evaluation sheet{stake})", "", *(
        fill(item, 79, subsequent_indent="    ", break_on_hyphens=False) for item in items), ""])


def listing(chapters: Chapters) -> str:
    lines = [fill(" ".join(entry.id for entry in entries), 79, initial_indent=f"{name:13}",
                  subsequent_indent=" " * 13, break_on_hyphens=False)
             for name, entries in chapters.items()]
    return "\n".join([*lines, "", "mazecheck --explain ID says more of one.", ""])


def markdown(chapters: Chapters, output_of: Callable[[Entry], str]) -> str:
    blocks = [_PREFACE]
    for name, entries in chapters.items():
        blocks += [f"## {name.capitalize()}",
                   fill(_LEADS.get(name, "With `--evaluate`."), 88, break_on_hyphens=False)]
        for entry in entries:
            blocks.append(f"### `{entry.id}`")
            blocks += [fill(f"**{title}:** " + text.replace("*", "\\*"), 88,
                            break_on_hyphens=False)
                       for title, text in _paragraphs(entry)]
            blocks.append(f"```console\n{_session(entry)}\n{output_of(entry)}```")
    return "\n\n".join(blocks) + "\n"
