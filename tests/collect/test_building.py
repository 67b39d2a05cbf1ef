"""What is said of a build that has failed."""

from analyzer.collect.tools.building import Failure
from analyzer.running.runner import Printed


def test_the_folder_that_build_names_at_random_is_left_out():
    said = "ValueError: /tmp/build-via-sdist-vzae7qi4/mazegen-1.0.0/../mazegen is empty"
    assert Failure("building it", Printed(1, said)).said == (
        "ValueError: mazegen-1.0.0/../mazegen is empty")
