"""What is kept of a tool's output."""

from analyzer.running.runner import without_our_folders


def test_the_folders_that_are_named_at_random_are_left_out():
    said = "/tmp/build-via-sdist-vzae7qi4/mazegen-1.0.0/../mazegen is empty, unlike /work/src"
    assert without_our_folders(said, "/work") == "mazegen-1.0.0/../mazegen is empty, unlike src"
