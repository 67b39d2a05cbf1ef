import pytest

from tests.helpers import GAP, PERFECT, SAMPLES, generator, run_process, write


@pytest.fixture(autouse=True)
def ascii_terminal(plain_environment, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")


def drawing(out):
    return [block for block in out.split("\n\n") if "fix first" not in block][-2].splitlines()


def test_a_failing_file_is_drawn(mazecheck):
    assert drawing(mazecheck(write("m.txt", GAP)).out) == [
        "    0   1   2",
        "  +---+:::+---+",
        "0 |*S . > . v |",
        "  +---+---+ . +",
        "1 |*E . < . < |",
        "  +---+---+---+",
        "S entry   E exit   * real dead end   > path   : border gap",
    ]


@pytest.mark.parametrize("content, flags, is_drawn", [
    (PERFECT, [], False), (PERFECT, ["--draw"], True), (GAP, ["--no-draw"], False),
    (GAP, ["m.txt"], False), (PERFECT, ["m.txt", "--draw"], True),
])
def test_when_it_is_drawn(mazecheck, content, flags, is_drawn):
    assert ("+---+" in mazecheck(write("m.txt", content), *flags).out) == is_drawn


@pytest.mark.parametrize("rule, sign, least, legend", [
    ("coherence", "~", 1, "one-sided wall"), ("borders", ":", 1, "border gap"),
    ("open-area", "%", 9, "open 3x3"), ("connectivity", "?", 2, "unreachable"),
    ("perfect", "@", 4, "loop"), ("path", "X", 2, "path goes wrong"),
    ("dead-ends", "*", 3, "real dead end"), ("pattern-stray", "!", 1, "faulty cell"),
])
def test_each_fault_can_be_seen(mazecheck, rule, sign, least, legend):
    path = SAMPLES / "fail" / f"rule-{rule}.txt"
    lines = drawing(mazecheck(path).out)
    assert "".join(lines[1:32]).count(sign) >= least
    assert f"{sign} {legend}" in " ".join(lines[32:])
    assert legend in mazecheck(path, "--format", "html").out.split("<figcaption>")[1]


def test_a_large_maze_is_cut_to_a_window_around_the_fault(mazecheck, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setenv("LINES", "24")
    rows = generator(200, 100).to_text().split("\n")
    rows[99] = rows[99][:150] + f"{int(rows[99][150], 16) & ~4:X}" + rows[99][151:]
    path = write("m.txt", "\n".join(rows))
    lines = drawing(mazecheck(path).out)
    assert len(lines) <= 24 and max(map(len, lines)) <= 60
    assert lines[-1] == "showing x 138 to 162 and y 91 to 99 of 200x100"
    assert lines[19].index(":") == lines[0].index("150")
    assert "showing x 120 to 179" in mazecheck(path, "--format", "html").out


@pytest.mark.parametrize("variables, flags, is_coloured", [
    ({}, [], False), ({"FORCE_COLOR": "1"}, [], True), ({"FORCE_COLOR": ""}, [], False),
    ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, [], False),
    ({"NO_COLOR": "1"}, ["--color", "always"], True),
    ({"FORCE_COLOR": "1"}, ["--color", "never"], False),
])
def test_colour(mazecheck, monkeypatch, variables, flags, is_coloured):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert ("\x1b[" in mazecheck(write("m.txt", GAP), *flags).out) == is_coloured


@pytest.mark.parametrize("encoding, corner", [("ascii", "+---"), ("utf-8", "\u250c\u2500")])
@pytest.mark.processes
def test_the_drawing_follows_the_streams_encoding(monkeypatch, encoding, corner):
    monkeypatch.delenv("LC_ALL")
    ran = run_process(write("l\xe9.txt", GAP), variables={"PYTHONIOENCODING": encoding})
    assert ran.returncode == 1 and corner in ran.stdout.decode(encoding)
