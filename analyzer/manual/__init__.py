"""The text behind --explain and docs/rules.md."""

from collections.abc import Iterator
from textwrap import fill, indent

from .causes import CAUSES
from .programs import PROGRAMS
from .rules import RULES
from .topic import Topic

TOPICS = {**RULES, **PROGRAMS, **CAUSES}

_PREFACE = """# Rules

<!-- Made by `make docs` from analyzer/manual/; change the text there. -->

`mazecheck --explain ID` prints the same entries. Each rule ends as `pass`, `warn`,
`fail` or `skip`, and a skip says why. A *passage* is a wall that is open from both
sides, and a *closed cell* is `F`. The *region* is what the entry reaches, or the largest
connected part if the entry is unusable; loops and dead ends are counted there."""
_CHAPTERS = (
    ("Rules for a maze", "`perfect` applies to perfect mazes only; `loops`, `dead-ends` "
     "and `corners-centre` to Pac-Man boards only.", RULES),
    ("Rules for a program", "These apply with `--submission`, beside all of the above.",
     PROGRAMS),
    ("Root causes", "One bug often breaks many rules. A cause is named only when undoing "
     "it repairs what it explains, and it never changes a result. Causes can occur "
     "together.", CAUSES),
)


def _paragraphs(name: str, topic: Topic) -> list[tuple[str, str]]:
    is_cause = name in CAUSES
    return [("Named when" if is_cause else "Checks", topic.checks), ("Why", topic.why),
            ("Usual fix", topic.fix)]


def _session(topic: Topic) -> str:
    files = "".join(f"$ cat {name}\n{text}" for name, text in topic.files.items())
    return f"{files}$ {topic.command}"


def explain(name: str) -> str:
    topic = TOPICS[name]
    parts = [f"{name} ({'root cause' if name in CAUSES else 'rule'})"]
    parts += [fill(f"{title}: {text}", 79, break_on_hyphens=False)
              for title, text in _paragraphs(name, topic)]
    parts += ["A failing example:", indent(_session(topic), "    ")]
    return "\n\n".join(parts) + "\n"


def _blocks() -> Iterator[str]:
    yield _PREFACE
    for heading, lead, topics in _CHAPTERS:
        yield from (f"## {heading}", fill(lead, 88, break_on_hyphens=False))
        for name, topic in topics.items():
            yield f"### `{name}`"
            for title, text in _paragraphs(name, topic):
                text = text.replace("*", "\\*")
                yield fill(f"**{title}:** {text}", 88, break_on_hyphens=False)
            yield f"```console\n{_session(topic)}\n```"


def markdown() -> str:
    return "\n\n".join(_blocks()) + "\n"
