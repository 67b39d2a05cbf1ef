from hypothesis import assume, given, settings
from hypothesis import strategies as st

from analyzer import InputError, Options, check_text
from analyzer.maze.reading.config import parse_config
from mazegen import GenerationError, Maze, MazeGenerator
from mazegen.algorithms import ALGORITHMS
from mazegen.defects import DEFECTS, plant

from tests import reference
from tests.helpers import CAUSES, CONFIG, PERFECT


@st.composite
def generators(draw, least=(9, 7), most=20, perfect=st.booleans()):
    width, height = (draw(st.integers(side, most)) for side in least)
    pattern = Maze(width, height).pattern
    free = [(x, y) for x in range(width) for y in range(height) if (x, y) not in pattern]
    entry, exit = draw(st.lists(st.sampled_from(free), min_size=2, max_size=2, unique=True))
    return MazeGenerator(width, height, entry, exit, draw(perfect), draw(st.integers()),
                         draw(st.sampled_from(sorted(ALGORITHMS))))


def checked(generator, text):
    mode = "perfect" if generator.perfect else "pacman"
    return check_text(text, Options(mode=mode, strict=True))


@given(generators())
def test_any_generated_maze_passes_strictly(generator):
    result = checked(generator, generator.to_text())
    assert result.passed and result.bonus != generator.perfect
    assert (result.stats.enclosed_dead_ends, result.causes) == (2, ())


@settings(max_examples=300)
@given(st.data(), st.sampled_from(sorted(DEFECTS)))
def test_any_planted_defect_is_found(data, name):
    needed = DEFECTS[name].perfect
    generator = data.draw(generators(
        (3, 2), 14, st.booleans() if needed is None else st.just(needed)))
    try:
        result = checked(generator, plant(generator, name))
    except GenerationError:
        assume(False)
    assert result.status == "fail"
    if name not in CAUSES:
        assert name.removesuffix("-missing").removesuffix("-stray") in result.failed_rules


@st.composite
def grids(draw):
    width, height = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    digits = draw(st.sampled_from(["0123456789ABCDEF", "00000001248F", "0F", "05AF"]))
    rows = [draw(st.text(digits, min_size=width, max_size=width)) for _ in range(height)]
    points = [f"{draw(st.integers(0, width))},{draw(st.integers(0, height))}"
              for _ in range(2)]
    return "\n".join([*rows, "", *points, draw(st.text("NESW", min_size=1)), ""])


@settings(max_examples=400)
@given(grids())
def test_figures_equal_the_references_on_any_grid(text):
    result = check_text(text)
    counts = {found.rule: found.count for found in result.findings}
    assert vars(result.stats) == reference.figures(text)
    assert (counts.get("borders", 0), counts.get("coherence", 0)) == \
        reference.wall_faults(text)


@given(generators(perfect=st.just(False)))
def test_the_loop_that_is_shown_is_a_loop(generator):
    text = generator.to_text()
    found = check_text(text, Options(mode="perfect")).findings[0]
    graph, cells = reference.passages(reference.parse(text)[0]), found.cells
    assume(len(cells) == found.cell_count)
    assert len(set(cells)) == len(cells) >= 4
    assert all(graph.has_edge(*pair) for pair in zip(cells, cells[1:] + cells[:1]))


@st.composite
def edits(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.text("0F9E #,=:(\n\r\t\"x\0", max_size=3)) \
            + text[at + draw(st.integers(0, 2)):]
    return text.encode()


@settings(max_examples=400)
@given(edits(PERFECT) | st.binary())
def test_any_bytes_give_a_result_with_a_place(content):
    result = check_text(content)
    assert result.passed or all(found.line and found.column for found in result.findings)


@given(edits(CONFIG) | st.binary())
def test_any_bytes_give_a_config_or_an_error_with_a_line(content):
    try:
        assert parse_config(content, "config.txt").width > 0
    except InputError as error:
        assert error.line >= 1
