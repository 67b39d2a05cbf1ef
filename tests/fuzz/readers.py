"""Coverage-guided fuzzing, outside CI: any bytes give a result or an InputError.

    pip install atheris
    python tests/fuzz/readers.py maze|config CORPUS_DIR -max_total_time=600
"""

import sys

import atheris

with atheris.instrument_imports(include=["analyzer"]):
    import analyzer.causes
    import analyzer.glyph.damage
    import analyzer.picture
    import analyzer.maze.reading.mistakes
    from analyzer.check import Window, check_content
    from analyzer.maze.reading.config import parse_config
    from analyzer.reports import Report, text


def maze(data):
    result = check_content(data, analyzer.Options(), "fuzz", Window(12, 8))
    assert all(finding.line and finding.column for finding in result.findings)
    report = text.render(Report([result], passed_over=0), draw_all=True)
    assert all(map(str.isprintable, report.split("\n")))


def config(data):
    try:
        parse_config(data, "fuzz")
    except analyzer.InputError as error:
        assert error.line and str(error).isprintable()


if __name__ == "__main__":
    target = {"maze": maze, "config": config}[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
