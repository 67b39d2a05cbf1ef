import pytest

from analyzer import Config, InputError, read_config

from tests.helpers import CONFIG, write

EXPECTED = Config(path="config.txt", width=3, height=2, entry=(0, 0), exit=(0, 1),
                  output_file="maze.txt", perfect=True)


def read(content):
    return read_config(write("config.txt", content))


@pytest.mark.parametrize("content", [
    CONFIG,
    CONFIG.lower(),
    CONFIG.replace("=", " \t= "),
    CONFIG.replace("\n", "\r\n").encode("utf-16"),
    CONFIG.replace("\n", "#rows=9\n"),
    CONFIG.replace("=", '="').replace("\n", '" # quoted\n'),
    "[DEFAULT]\n# a comment\n\n" + CONFIG + "COLOUR=red\nCOLOUR=blue\nWIDTH=3",
    CONFIG.replace("0,0", "(0,0)").replace("0,1", "0, 1"),
    CONFIG.replace("ENTRY=0,0", '"ENTRY=0,0"'),
    CONFIG + "SEED=\n",
    CONFIG + "SEED=None\n",
])
def test_every_form_reads_the_same(content):
    assert read(content) == EXPECTED


@pytest.mark.parametrize("yes, no", [("true", "FALSE"), ("1", "0"), ("Yes", "no"),
                                     ("on", "off")])
def test_booleans(yes, no):
    assert [read(CONFIG.replace("True", word)).perfect for word in (yes, no)] == [True, False]


def test_a_seed_may_be_a_word():
    assert read(CONFIG + "seed = banana # mine").seed == "banana"


@pytest.mark.parametrize("old, new, line, words", [
    ("WIDTH=3", "WIDTH=three", 1, "WIDTH must be"),
    ("WIDTH=3", "WIDTH=" + "9" * 5000, 1, "WIDTH must be"),
    ("HEIGHT=2", "HEIGHT=0", 2, "HEIGHT must be"),
    ("HEIGHT=2", "HEIGHT 2", 2, "KEY=VALUE"),
    ("ENTRY=0,0", "ENTRY=0", 3, "ENTRY must be"),
    ("maze.txt", "", 5, "OUTPUT_FILE must be"),
    ("True", "maybe", 6, "PERFECT must be"),
    ("True", "True\nwidth=4", 7, "another value on line 1"),
    ("EXIT=0,1\n", "", 5, "lacks EXIT"),
])
def test_errors_name_the_file_and_the_line(old, new, line, words):
    with pytest.raises(InputError, match=words) as raised:
        read(CONFIG.replace(old, new))
    assert str(raised.value).startswith(f"config.txt:{line}:")


def test_a_misspelt_key_is_pointed_at():
    with pytest.raises(InputError, match="'PERFCT' looks like a typo") as caught:
        read_config(write("c.txt", CONFIG.replace("PERFECT", "perfct") + "COLOUR=red\n"))
    assert caught.value.line == 6
