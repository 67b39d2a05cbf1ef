"""Runs that are built by hand, and the evidence that they make."""

import sys

from analyzer import Options
from analyzer.collect.program import plan
from analyzer.evidence.configs import config_for, template_of
from analyzer.evidence.folder import Folder, Listing
from analyzer.evidence.code import Code
from analyzer.evidence.habits import Habits
from analyzer.evidence.project import Evidence
from analyzer.evidence.python import Interpreter, Pythons
from analyzer.evidence.run import Run
from analyzer.grade import follow_up
from analyzer.maze.reading.maze import parse_maze
from analyzer.rules import project, rules_of
from analyzer.rules.program.faults import find_faults
from analyzer.rules.program.mazes import InEveryRun
from analyzer.rules.program.runs import Runs
from analyzer.running.transcript import Transcript
from mazegen import MazeGenerator
from mazegen.defects import plant
from tests.helpers import CONFIG

RULES = (*map(InEveryRun, rules_of("maze")), *rules_of("program"))
JUDGES = {rule.id: rule.judge for rule in RULES}
TEMPLATE = template_of(CONFIG + "SEED=1\n", "config.txt")
MODEL, BOARD = plan.example_cases("auto")
PYTHON = Interpreter(sys.executable, (3, 11, 0), "", (), (), sys.executable, "")


def traceback(error, file="a_maze_ing.py"):
    return f'Traceback (most recent call last):\n  File "{file}", line 7, in f\n    f()\n{error}\n'


def text_for(case, defect=None):
    made = MazeGenerator(*case.size, case.entry, case.exit, case.perfect, case.seed)
    return plant(made, defect) if defect else made.to_text()


def run(case, text=None, said="", **more):
    transcript = Transcript()
    transcript.add(said.encode())
    return Run(case, config_for(TEMPLATE, case), ("config.txt",), content=text and text.encode(),
               maze=text and parse_maze(text), words=transcript.words("/submission"),
               **{"events": frozenset(["ready"]), **more})


def good(case, **more):
    return run(case, text_for(case), **more)


def habits_of(first=None, **more):
    return Habits(first or list(map(good, (MODEL, BOARD))),
                  **{"template": TEMPLATE, "pythons": Pythons(PYTHON, PYTHON, (3, 10)), **more})


PLAN = [case for step in plan.steps(habits_of(), 0, "auto") for case in step]


def planned(**fields):
    """The first case of the plan that has these values."""
    return next(case for case in PLAN
                if all(getattr(case, name) == value for name, value in fields.items()))


def mutated(key, form):
    return planned(mutation=(key, form))


ON_42 = planned(kind="on-42", entry=(7, 5)).but(perfect=True)


def record(*runs, first=None):
    habits = habits_of(first)
    return Runs([*habits.first, *runs], habits, Options(),
                own_modules=frozenset(["mazegen", "settings", "setting"]),
                modules_beside=frozenset(["mazegen", "settings"]))


def verdict(*runs, first=None):
    return sorted({key[:2] for key in find_faults(record(*runs, first=first), JUDGES)[0]})


def sized(width, height, **changes):
    return MODEL.but(**{"kind": "ordinary", "width": width, "height": height, "entry": (0, 0),
                        "exit": (1, 0), **changes})


def graded(answer, cases, **habits):
    """Follow up as grade.py does, with `answer` for the program. Returns the runs too."""
    def made(case):
        return answer(case)._replace(is_faithful=case.is_faithful)

    first = [made(case.but(is_faithful=True)) for case in (MODEL, BOARD)]
    folder = Folder("/nowhere", Listing([], [], []))
    folder.files = ["a_maze_ing.py"]
    folder.text = lambda name: "pass"
    evidence = Evidence(folder, Options(), RULES, code=Code(folder), runs=list(first),
                        habits=habits_of(first, plan=cases, **habits))
    follow_up(evidence, lambda asked: evidence.runs.extend(map(made, asked)))
    return project.judge("p", evidence, RULES, False), evidence.runs
