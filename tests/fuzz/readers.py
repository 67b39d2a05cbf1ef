"""Coverage-guided fuzzing, outside CI: any bytes give a result or an InputError.

    pip install atheris
    python tests/fuzz/readers.py READER CORPUS_DIR -max_total_time=120 -timeout=10

READER is maze, config, readme, make, requirements, roster, menu or screen.
"""

import sys
from contextlib import suppress
from types import SimpleNamespace

import atheris

with atheris.instrument_imports(include=["analyzer", "pyte"]):
    import analyzer.maze.glyph.damage
    import analyzer.maze.sketch
    import analyzer.rules.maze.causes
    from analyzer.check import check_content
    from analyzer.maze.reading.config import parse_config
    from analyzer.model.options import Window
    from analyzer.evidence.code import read_source
    from analyzer.collect.screen import blind, features, fitting
    from analyzer.collect.screen.terminal import Terminal
    from analyzer.collect.program import plan
    from analyzer.evidence import configs
    from analyzer.collect.program.constants import constants_in
    from analyzer.collect.program.offers import offers_in
    from analyzer.evidence.readme import Readme, blocks_of
    from analyzer.evidence import libraries
    from analyzer.collect.tools import examples, make as makefiles
    from analyzer.evidence.tools import Call
    from analyzer.gradebook import roster as rosters
    from analyzer.rules.repository import readme as readme_rules
    from analyzer.evidence import lint_calls
    from analyzer.reports import Report, text
    from analyzer.evidence import keys
    from analyzer.running.environments import is_plain
    from analyzer.running.transcript import Transcript

GRID = analyzer.check.parse_maze("9553\nA952\nAC3A\nC56E\n\n0,0\n3,3\nE\n").grid


def decoded(data):
    return data.decode(errors="replace")


def maze(data):
    options = analyzer.Options(assignment="2.1",
                               mode="perfect") if len(data) % 2 else analyzer.Options()
    result = check_content(data, options, "fuzz", Window(12, 8))
    assert all(finding.line and finding.column for finding in result.findings)
    report = text.render(Report([result]), draw_all=True)
    assert all(map(str.isprintable, report.split("\n")))


def config(data):
    try:
        parse_config(data, "fuzz")
    except analyzer.InputError as error:
        assert error.line and str(error).isprintable()
    configs.config_for(configs.template_of(decoded(data), "c"),
                       plan.example_cases("auto")[0]).encode()


def readme(data):
    project = SimpleNamespace(readme=Readme("README.md", decoded(data), None,
                                            tuple(blocks_of(decoded(data)))))
    examples.usages_in({"README.md": decoded(data), "a.py": decoded(data)}, ["mazegen"])
    for rule in (readme_rules.FirstLine(), readme_rules.Sections(), readme_rules.Topics()):
        assert rule.check(project).figure


def make(data):
    makefiles.read_database(f"\n# Files\n{decoded(data)}")
    for tool in ("flake8", "mypy"):
        lint_calls.reaches("a/b.py", [Call(tool, decoded(data).split())])


def requirements(data):
    name = libraries.library_of("my_lib", decoded(data))
    assert name is None or is_plain(name.replace(".", "-"))


def roster(data):
    with suppress(analyzer.InputError):
        found = rosters.read_roster("r.csv", f"login,url,before\n{decoded(data)}")
        assert all(student.target or student.trouble for student in found.students)


def menu(data):
    transcript = Transcript()
    transcript.add(data)
    transcript.words("/work")
    assert all(keys.split(offer.key) for offer in offers_in(transcript.since_mark()))
    constants_in(filter(None, [read_source("a.py", decoded(data)).tree]))


def screen(data):
    terminal = Terminal()
    terminal.add(data)
    frame = terminal.frame()
    reading = blind.read(frame, GRID)
    if shown := fitting.fit(frame, GRID) or reading and reading.shown:
        features.shows_path(shown, (0, 0), (3, 3))
        features.unmarked(shown, (0, 0), (3, 3))
        blind.read_like(frame, shown)
    frame.screen("")


if __name__ == "__main__":
    target = globals()[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
