"""How a case is shown to a person."""

import json
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest

from analyzer.collect.program import plan
from analyzer.evidence.case import case_from_json
from analyzer.evidence.configs import config_for, template_of
from analyzer.evidence.showing import command_for, config_in_short
from tests.helpers import write

from .runs import MODEL, PLAN, TEMPLATE, mutated, planned

OWN = template_of("WIDTH=20\nHEIGHT=15\nENTRY=0,0\nEXIT=7,14\nOUTPUT_FILE=maze.txt\nPERFECT=True\n"
                  "SEED=1\nTITLE=it's $HOME %s\n", "config.txt")
PLAIN = MODEL.but(entry=(0, 0), exit=(7, 14), seed=1)


@pytest.mark.parametrize("case, shown", [
    (PLAIN.but(height=16, perfect=False),
     "HEIGHT=16  PERFECT=False  (the rest as in config.txt)"),
    (PLAIN.but(seed=None), "(no SEED line)  (the rest as in config.txt)"),
    (PLAIN.leaving_out(["TITLE"]), "(no TITLE line)  (the rest as in config.txt)"),
    (mutated("ENTRY", "{key}=3"), "ENTRY=3"),
    (mutated("WIDTH", ""), "no WIDTH line"),
    (mutated("WIDTH", "{line}\n{line}"), "two WIDTH lines"),
    (PLAIN.but(kind="invalid", entry=(20, 1)), "WIDTH=20  HEIGHT=15  ENTRY=20,1  EXIT=7,14"),
    (PLAIN.but(kind="thin", height=2, exit=(7, 1), perfect=False),
     "HEIGHT=2  EXIT=7,1  PERFECT=False  (the rest as in config.txt)"),
    (planned(argument="folder"), "the config is a folder"),
    (OWN.own_cases([True])[0], "your own config.txt"),
])
def test_a_config_is_shown_by_what_differs(case, shown):
    assert config_in_short(OWN, case) == shown


def test_each_case_of_the_plan_has_a_label_of_its_own_and_can_be_stored():
    assert len({case.label for case in PLAN}) == len(PLAN)
    for case in (*plan.seed_cases(MODEL), planned(kind="comment")):
        assert case_from_json(json.loads(json.dumps(asdict(case)))) == case


@pytest.mark.processes
@pytest.mark.parametrize("template, case, printed", [
    (OWN, PLAIN, config_for(OWN, PLAIN) + "False\n"),
    (TEMPLATE, MODEL.but(starts_twice=True), (config_for(TEMPLATE, MODEL) + "False\n") * 2),
    (TEMPLATE, MODEL.but(in_place="folder"), config_for(TEMPLATE, MODEL) + "True\n"),
], ids=["odd characters", "twice", "a folder in the way"])
def test_the_command_makes_the_run_when_it_is_pasted(template, case, printed):
    write("a_maze_ing.py", "import os, sys\nprint(open(sys.argv[1]).read(), end='')\n"
          f"print(os.path.isdir({template.output_name!r}))")
    done = subprocess.run(["sh", "-ec", command_for(template, case)], capture_output=True,
                          text=True,
                          env={"PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin"})
    assert (done.returncode, done.stdout) == (0, printed)
