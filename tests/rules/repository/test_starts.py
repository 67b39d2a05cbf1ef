"""Whether the program starts in an evaluator's clone."""

import sys

import pytest

from tests.helpers import write
from tests.submitting import copy_sample, evaluate, messages


@pytest.mark.processes
def test_their_config_is_passed_byte_for_byte(mazecheck):
    folder = copy_sample()
    lines = (folder / "config.txt").read_text().splitlines(True)
    write(folder / "config.txt", "\ufeff" + "".join(line for line in lines if line[0] != "#"))
    result = evaluate(mazecheck, folder, "output")
    assert result["status"] == "fail" and "byte order mark" in messages(result)


@pytest.mark.processes
@pytest.mark.parametrize("install, outcome", [
    ("pip install --no-build-isolation -e .", "pass"), ("true", "fail"), ("false", "warn")])
def test_a_package_in_src_starts_only_if_make_install_provides_it(mazecheck, install, outcome):
    folder = copy_sample(changes={
        "Makefile": f"install:\n\t{install}\n", "mazegen-1.0.0-py3-none-any.whl": None,
        "pyproject.toml": ("[tool.setuptools]", '[tool.setuptools]\npackage-dir = {"" = "src"}')})
    (folder / "src").mkdir()
    (folder / "mazegen").rename(folder / "src/mazegen")
    result = evaluate(mazecheck, folder, "starts,seed")
    assert result["rules"] == {"seed": "pass", "starts": outcome}
    assert any("src/" in note for note in result["notes"]) == (outcome != "pass")


@pytest.mark.processes
@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="only 3.11 lacks just this syntax")
def test_a_file_in_newer_syntax_hides_no_other_file_s_errors(mazecheck):
    write("p/new.py", "\ntype Cell = int\n"), write("p/old.py", "import os\n")
    result = evaluate(mazecheck, "p", "flake8")
    assert result["rules"] == {"flake8": "fail"}
    assert "new.py:2 needs Python 3.12" in messages(result) and "F401" in messages(result)


@pytest.mark.processes
def test_a_misspelt_folder_of_the_package_is_no_missing_library(mazecheck):
    folder = copy_sample(changes={"Makefile": None, "mazegen-1.0.0-py3-none-any.whl": None})
    (folder / "mazegen").rename(folder / "mazegne")
    result = evaluate(mazecheck, folder, "starts,crash")
    assert result["rules"] == {"crash": "fail", "starts": "skip"}
