"""The rules about a project's files and package. Each rule's own example is in test_manual.py."""

import io
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from samples.rebuild import wheel_of

from analyzer.evidence.readme import code_blocks
from analyzer.collect.tools import archives
from analyzer.evidence.folder import Folder, Listing
from analyzer.evidence.lint_calls import MYPY_FLAGS
from analyzer.evidence.tools import Usage
from analyzer.rules.package.example import _line_of_syntax_error

from tests.helpers import CONFIG, SAMPLES, write
from tests.submitting import copy_sample, evaluate, first_result, messages

LINE = "This project has been created as part of the 42 curriculum by a, b"
WHEEL = "mazegen-1.0.0-py3-none-any.whl"
MYPY = "mypy . " + " ".join(MYPY_FLAGS)
OTHERS = "install run debug clean:\n\ttrue\n"
SETUP = b"import setuptools; setuptools.setup(name='x', py_modules=['m'])"
GENERATOR = b'"""Usage: see below."""\nclass MazeGenerator:\n    def carve(self): pass\n'


def example_of(line):
    return {"README.md": f"```python\nimport maze\n{line}\n```",
            WHEEL: wheel_of("mazegen", "1.0.0", {"maze.py": GENERATOR})}


@pytest.fixture
def judged(mazecheck):
    def judge(rule, files, *options):
        for name, content in files.items():
            write(f"p/{name}", content)
        result = evaluate(mazecheck, "p", rule, *options)
        return result["rules"][rule], messages(result)
    return judge


@pytest.mark.parametrize("text, outcome", [
    (f"*{LINE}.*", "pass"), (f"\n \n_{LINE}_", "pass"), (f"<p><em>{LINE}</em></p>", "pass"),
    (f"***{LINE}***", "pass"), (f"*{LINE[:-4]}**a**, [b]*", "pass"), (f"*{LINE}*.\r\n", "pass"),
    (f"*{LINE.replace('project', 'activity')}*", "pass"), (f"*{LINE[:30]}\n{LINE[30:]}*", "pass"),
    ("*Este proyecto ha sido creado como parte del currículo de 42 por a*", "pass"),
    (f"*{LINE}*".encode("utf-16"), "pass"), ("*Made at 42 by a*", "warn"),
    (f"*{LINE[:-4]}<ada>, <bob>*", "pass"),
    (f"*{LINE[:-4]}<login1>[, <login2>]*", "warn"), (f"<!-- a -->\n*{LINE}*", "pass"),
    (f"*{LINE}*\n".encode() + "# Maze\n".encode("utf-16-le"), "pass"),
    ("*Este proyecto ha sido creado como parte del currículo de 42 por a*".encode("cp1252"),
     "pass"),
    (LINE, "fail"), (f"**{LINE}**", "fail"), (f"* {LINE}", "fail"), (f"# Maze\n*{LINE}*", "fail"),
    ("", "fail"), (b"\x89PNG\0\0", "fail"), pytest.param("x" * (2**20 + 1), "skip", id="huge"),
])
def test_the_first_line(judged, text, outcome):
    assert judged("readme-first-line", {"README.md": text})[0] == outcome


@pytest.mark.parametrize("text, outcome", [
    ("# 1. Description:\na\n### 🛠️ INSTRUCTION\nb\n\nRessources\n---\nc", "pass"),
    ("## Descripción\na\n## Instrucciones\nb\n<h2>Recursos</h2>c", "pass"),
    ("# Project description\na\n# Insctructions\nb\n# Resources & AI\nc", "pass"),
    ("# Description\n# Instructions\n# Resources", "warn"),
    ("# Description\na\n# Instructions\nTODO\n# Resources\nc", "warn"),
    ("<!--\n# Description\na\n# Instructions\nb\n# Resources\nc\n-->\nThis is it", "fail"),
    ("# Overview\n# Usage\n# Resources", "warn"), ("**Description**\nthe maze", "warn"),
    ("# 迷路\nこれは迷路です", "warn"),
    ("This is the maze\n```\n# Description\n# Instructions\n# Resources\n```", "fail"),
])
def test_the_sections(judged, text, outcome):
    assert judged("readme-sections", {"README.md": text})[0] == outcome


@pytest.mark.parametrize("text, is_missed", [
    ("AI利用について", False), ("Uso de la IA", False), ("We asked Claude", False), ("MAIN said", True),
    ("GenAI is used for tests", False), ("No A.I. was used", False), ("Our AIM is", True)])
def test_a_sign_of_ai(judged, text, is_missed):
    assert ("how AI" in judged("readme-topics", {"README.md": f"a\n\n{text}"})[1]) == is_missed


def test_a_topic_is_found_by_its_own_words(judged):
    readme = "This is a maze.\n\n## What could be better\n\nThe tests."
    assert "could be better" not in judged("readme-topics", {"README.md": readme})[1]


@pytest.mark.processes
@pytest.mark.parametrize("rule, files, outcome, words", [
    ("entry-point", {"maze/a_maze_ing.py": ""}, "fail", "is maze/a_maze_ing.py"),
    ("entry-point", {"A-maze-ing.py": ""}, "fail", "is A-maze-ing.py"),
    ("default-config", {"configs/a.conf": CONFIG.lower(), "config.txt": "WIDTH=x"}, "pass", ""),
    ("default-config", {"README.md": CONFIG}, "fail", ""),
    ("license", {"LICENSE.md": "Permission is hereby\ngranted, free of charge"}, "pass", ""),
    ("license", {"LICENSE.md": "All rights reserved.\nRedistribution and use in source"}, "pass",
     ""),
    ("license", {"LICENCE": "MIT"}, "warn", "in LICENCE"),
    ("license", {"LICENSE.md": "Mine."}, "warn", "reuse"),
    ("license", {"LICENSE.md": "\n"}, "fail", "empty"),
    ("gitignore", {".gitignore": "maze.txt"}, "warn", "no pattern"),
    ("gitignore", {".gitignore": "__pycache__/".encode("utf-16")}, "warn", "UTF-8"),
    ("package-file", {"mazegen-2.tar.gz": ""}, "pass", ""),
    ("package-file", {"mazegen.tar.gz": ""}, "warn", ""),
    ("package-file", {f"dist/{WHEEL}": "", ".gitignore": "*.whl"}, "fail", "dist/mazegen"),
    ("package-file", {".gitignore": "*.whl"}, "fail", "keeps a wheel out of git"),
    ("makefile", {"makefile": OTHERS + "lint : clean\n"}, "pass", ""),
    ("makefile", {"Makefile": (OTHERS + "lint:\n\tx\n").replace("\n", "\r\n")}, "pass", ""),
    ("makefile", {"Makefile": OTHERS + ".PHONY: lint\n%:\n\t@:\n"}, "fail", "no rule for lint"),
    ("makefile", {"Makefile": "lint:\n    flake8\n"}, "fail", "missing separator"),
    ("makefile-lint", {"Makefile": f"R = python -m\nlint: a\n\t@$(R) {MYPY}\na:\n\t$(R) flake8",
                       "a.py": ""}, "pass", ""),
    ("makefile-lint", {"Makefile": "lint:\n\tflake8 && mypy --strict .",
                       "pyproject.toml": "[tool.mypy]\nignore_missing_imports = true", "a.py": ""},
     "pass", ""),
    ("makefile-lint", {"Makefile": f"lint:\n\techo flake8\n\t{MYPY}", "a.py": ""}, "fail",
     "not run flake8"),
    ("makefile-lint", {"Makefile": f"lint:\n\t(sleep 0.3; flake8) & {MYPY}", "a.py": ""}, "warn",
     "even when flake8"),
    ("flake8", {"a.py": "import os\n", ".flake8": "[flake8]\nignore = F401"}, "warn", "hides"),
    ("flake8", {"a.py": "", "env/pyvenv.cfg": "", "env/c.py": "x=1"}, "pass", ""),
    ("flake8", {"a.py": "", "build/b.py": "x=1"}, "warn", "also reads build"),
    ("flake8", {"a.py": "", "gfx.py": "CDLL='def mlx_loop_hook def mlx_get_data_addr'"}, "warn",
     "also reads gfx.py"),
    ("mypy", {"a.py": "x: int = ''\n", "Makefile": f"lint:\n\t{MYPY}"}, "fail", "[assignment]"),
    ("mypy", {"a.py": "x: int = ''\n", "Makefile": "lint:\n\tmypy b.py"}, "warn",
     "does not check"),
    ("mypy", {"a.py": "def f(): ...\n", "mypy.ini": "[mypy]\nignore_errors = True"}, "warn",
     "config hides"),
    ("mypy", {"a.py": "import absent\nx: int = ''\n", "Makefile": f"lint:\n\t{MYPY}"}, "warn",
     "absent"),
    ("package-import", {WHEEL: wheel_of("mazegen", "1.0.0", {"maze.py": GENERATOR})}, "pass", ""),
    ("package-import", {WHEEL: wheel_of("mazegen", "1.0.0", {
        "maze.py": b"class MazeGenerator:\n    def __init__(self): pass"})}, "warn",
     "no generator"),
    ("package-import", {"walls.py": "", WHEEL: wheel_of("mazegen", "1.0.0", {
        "mazegen/__init__.py": b"import walls\n" + GENERATOR})}, "fail", "'walls'"),
    ("package-import", {WHEEL: wheel_of("mazegen", "1.0.0", {
        "a.py": b"import xml.dom", "maze.py": b"import xml\nxml.dom\n" + GENERATOR})},
     "warn", "no attribute 'dom'"),
    ("package-import", {WHEEL: wheel_of("mazegen", "1.0.0", {"maze.py": b"import mazegen_x"})},
     "warn", "mazegen_x"),
    ("package-import",
     {"maze.py": "new", WHEEL: wheel_of("mazegen", "1.0.0", {"maze.py": GENERATOR})},
     "warn", "other code than maze.py"),
    ("package-import", {WHEEL: (SAMPLES / "submission" / WHEEL).read_bytes()[:999]}, "fail",
     "cut short"),
    ("package-example", example_of("maze.MazeGenerator(3)"), "warn", "TypeError"),
    ("package-example", example_of("import termios; termios.tcgetattr(0)"), "skip",
     "needs a terminal"),
    ("package-build", {"Makefile": "build:\n\tcp pkg/setup.in setup.py\n\tpython3 -m build -nx",
                       "pkg/setup.in": SETUP.replace(b"'x'", b"'mazegen'"), "m.py": GENERATOR},
     "pass", ""),
    ("package-build", {"Makefile": "install:\n\tpip install wheel"}, "fail", "no pyproject.toml"),
    ("package-build", {"pkg/setup.py": SETUP,
                       "pkg/m.py": GENERATOR}, "warn", "named x, not mazegen"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_rule(judged, rule, files, outcome, words):
    got, said = judged(rule, files)
    assert got == outcome and words in said, said


@pytest.mark.parametrize("names, script", [
    ("a-maze-ing.py maze.py mazegen.py", "a-maze-ing.py"), ("A_Maze_Ing.PY", "A_Maze_Ing.PY"),
    ("src/amazing.py tests/test_a_maze_ing.py", "src/amazing.py"),
    ("a_maze_ing.py.py", "a_maze_ing.py.py"), ("a_maze_ing.py amazing.py", "a_maze_ing.py"),
    ("amazing.py old/amazing.py", "amazing.py"), ("main.py", None),
    ("a/a_maze_ing.py b/a_maze_ing.py", None), ("a-maze-ing.py amazing.py", None),
])
def test_a_lone_program_under_a_near_name_is_the_one_that_is_run(names, script):
    for name in names.split():
        write(name, "")
    assert Folder(".", Listing(names.split(), [], [])).script == script


@pytest.mark.processes
@pytest.mark.parametrize("rule, name, content", [
    ("entry-point", "-A maze'ing.py", ""), ("license", "LICENCE $x", "MIT"),
    ("license", "docs/LICENSE.md", "MIT"), ("readme-first-line", "Readme.txt", f"*{LINE}*"),
    ("gitignore", "gitignore", "__pycache__"),
])
def test_the_command_that_moves_a_file_fixes_the_rule(mazecheck, rule, name, content):
    write(f"p/{name}", content)
    hint = evaluate(mazecheck, "p", rule)["findings"][0]["hint"]
    subprocess.run(hint[hint.index("mv "):], shell=True, cwd="p", check=True)
    assert evaluate(mazecheck, "p", rule)["rules"] == {rule: "pass"}


def packed(members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.processes
def test_a_source_archive_is_built_and_installed(judged):
    archive = packed({"m-1/setup.py": SETUP,
                      "m-1/m.py": GENERATOR})
    assert judged("package-import", {"mazegen-1.tar.gz": archive}) == ("pass", "")


@pytest.mark.processes
def test_an_archive_whose_paths_leave_its_folder_is_not_unpacked(judged):
    got, said = judged("package-import", {"mazegen-1.tar.gz": packed({"a/../../setup.py": b""})})
    assert got == "fail" and "leaves its folder" in said


@pytest.mark.processes
def test_an_oversized_archive_is_skipped(judged, monkeypatch):
    monkeypatch.setattr(archives, "MOST_UNPACKED", 99)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as wheel:
        wheel.writestr("zeros", bytes(100))
    got, said = judged("package-import", {WHEEL: data.getvalue()})
    assert got == "skip" and "unpacks to more" in said


@pytest.mark.processes
@pytest.mark.parametrize("rule, files, timeout, outcome", [
    ("makefile", {"Makefile": "X := $(shell sleep 60)"}, 1, "skip"),
    ("package-build", {"setup.py": "import time; time.sleep(60)"}, 0.3, "skip"),
])
def test_a_makefile_or_a_build_that_never_ends(judged, rule, files, timeout, outcome):
    got, said = judged(rule, files, "--timeout", timeout)
    assert got == outcome and "did not end within" in said


@pytest.mark.processes
def test_a_make_rule_changes_nothing_outside_its_copy_even_without_a_sandbox(judged):
    files = {"Makefile": f"X := $(shell touch seen)\nlint:\n\ttouch {Path('ran').resolve()}\n"}
    assert judged("makefile-lint", files, "--sandbox", "off")[0] == "fail"
    assert [path.name for path in Path().rglob("*")] == ["p", "Makefile"]


@pytest.mark.processes
def test_a_missing_tool_skips_only_its_rules_and_is_never_green(mazecheck, monkeypatch):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "bare"], check=True)
    monkeypatch.setenv("PATH", "")
    result = evaluate(mazecheck, copy_sample(), "makefile,flake8,license", "--python",
                      "bare/bin/python")
    assert result["rules"] == {"license": "pass", "makefile": "skip", "flake8": "skip"}
    assert result["status"] == "unchecked" and "make is not installed" in messages(result)


@pytest.mark.processes
def test_the_sample_gets_yes_in_every_block_and_every_format_carries_it(mazecheck):
    options = "--evaluate", copy_sample(), "--runs", 2, "--no-install", "--python", sys.executable

    def report(format):
        return mazecheck(*options, "--reports", "out", "--format", format)

    result = first_result(report("json"))
    assert result["rules"].pop("committed") == "skip"  # it is not in git
    assert set(result["rules"].values()) == {"pass"} and len(result["rules"]) == 43
    assert [block["answer"] for block in result["sheet"]] == ["yes"] * 10
    page = next(Path("out").glob("student-*.html")).read_text()
    assert page.count('class="screen"') == 3 and "Error: " in page
    for format, words in (("csv", "block_readme"), ("junit", "package-build"),
                          ("text", "PASS student"), ("markdown", "| conventions | yes |")):
        assert words in report(format).out


def test_a_readme_in_a_language_that_we_cannot_read_is_not_said_to_lack_topics(judged):
    text = "# Labyrinth\n\n" + "Dieses Programm erzeugt ein Labyrinth und zeigt den Weg. " * 9
    assert judged("readme-topics", {"README.md": text})[0] == "skip"


def test_code_in_a_pre_tag_is_a_block_of_code():
    text = "Use it:\n<pre><code>import mazegen\n\nassert 1 &lt; 2</code></pre>\n"
    assert list(code_blocks(text)) == [("import mazegen\n\nassert 1 < 2", 2)]


def test_a_syntax_error_of_an_example_is_shown_at_its_own_line():
    usage = Usage("README.md", 2, "", error="SyntaxError: invalid syntax\nsize = {")
    assert _line_of_syntax_error(usage, "size = {\n```\nimport mazegen\nsize = {\n```") == 4


@pytest.mark.parametrize("name, is_said", [("mazegen", False), ("mazegenerator", True)])
def test_a_package_with_another_name_is_not_just_built_again(mazecheck, name, is_said):
    write("p/pyproject.toml", f"[project]\nname = '{name}'\n")
    [finding] = evaluate(mazecheck, "p", "package-file")["findings"]
    assert ("gives the package the name mazegen" in finding["help"]) == is_said
