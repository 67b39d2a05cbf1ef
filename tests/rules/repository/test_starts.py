"""Whether the program starts in an evaluator's clone."""

import pytest

from tests.helpers import write
from tests.submitting import copy_sample, evaluate, first_result, messages


@pytest.mark.processes
def test_their_config_is_passed_byte_for_byte(mazecheck):
    folder = copy_sample()
    lines = (folder / "config.txt").read_text().splitlines(True)
    write(folder / "config.txt", "\ufeff" + "".join(line for line in lines if line[0] != "#"))
    result = evaluate(mazecheck, folder, "output")
    assert result["status"] == "fail" and "byte order mark" in messages(result)


@pytest.mark.processes
@pytest.mark.parametrize("install, outcome", [("-e .", "pass"), ("flake8", "fail")])
def test_a_package_in_src_starts_only_if_make_install_provides_it(mazecheck, install, outcome):
    folder = copy_sample(changes={"Makefile": f"install:\n\tpip install {install}\n",
                                  "mazegen-1.0.0-py3-none-any.whl": None})
    (folder / "src").mkdir()
    (folder / "mazegen").rename(folder / "src/mazegen")
    result = first_result(mazecheck("--evaluate", folder, "--only", "starts,crash", "--runs", 1,
                                    "--no-install", "--format", "json"))
    assert result["rules"] == {"crash": "pass", "starts": outcome}
    assert any("src/" in note for note in result["notes"])
