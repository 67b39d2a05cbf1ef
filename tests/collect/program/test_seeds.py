"""A program that takes only some seeds gets only those, and still many different ones."""

import re

import pytest

from analyzer.collect.program.habits import learn
from analyzer.evidence.configs import config_for
from tests.driving import EXAMPLE, PREPARES

pytestmark = pytest.mark.processes

PLANNED = (EXAMPLE.seed, 1717, *range(1, 40))


def seeds_for(programs, takes, own):
    source = PREPARES + (f"seed = config.seed\nif seed is not None and not ({takes}):\n"
                         "    exit('bad seed')\nsave(config, text)")
    config = "WIDTH=9\nHEIGHT=9\nENTRY=0,0\nEXIT=1,1\nOUTPUT_FILE=maze.txt\nPERFECT=True\n" + own
    habits = learn(programs.launcher(source, **{"config.txt": config}), "perfect").habits
    assert habits.working_run and habits.template.takes_seed
    return [int(re.findall(r"SEED=(\d+)", config_for(habits.template, EXAMPLE.but(seed=seed)))[0])
            for seed in PLANNED]


@pytest.mark.parametrize("takes, own", [
    ("seed <= 999", "SEED=999"), ("seed <= 100", "# SEED=7"), ("seed >= 10**5", "SEED=100000"),
    ("seed >= 10", "SEED=42"), ("seed % 10 == 2", "SEED=42")])
def test_a_limit_or_a_form(programs, takes, own):
    example, *others = seeds_for(programs, takes, own)
    assert all(eval(takes, {"seed": seed}) for seed in (example, *others))
    assert example not in others and len(set(others)) >= 39


def test_a_program_that_takes_any_seed_gets_those_of_the_plan(programs):
    assert tuple(seeds_for(programs, "True", "SEED=42")) == PLANNED
