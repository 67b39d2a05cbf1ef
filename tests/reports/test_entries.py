"""The entries of a report on a project, and how each format lays them out."""

import json
import re
from dataclasses import replace

import pytest
from junitparser import JUnitXml
from markdown_it import MarkdownIt

from analyzer import Cause, Finding, Result
from analyzer.gradebook.decisions import Decision, decided
from analyzer.maze.reading.saved import is_report
from analyzer.model.errors import Unavailable
from analyzer.model.graded import Basis, BookRow, Example, Provenance, RunCounts
from analyzer.model.result import LINTED, NOTHING_HANDED_IN
from analyzer.model.rule import Outcome, skip
from analyzer.model.sheet import BLOCKS
from analyzer.model.steps import STEPS
from analyzer.model.verdict import Policy, decide
from analyzer.reports import Report, render, text
from analyzer.reports.entries import entries_of
from analyzer.reports.project_text import first_cause
from analyzer.reports.style import Style
from analyzer.rules import FAMILIES, rules_of
from analyzer.rules.engine import version_notes
from analyzer.rules.project import blank_sheet

RULES = rules_of(*FAMILIES)
ZERO = ("crash", "bad-config", "flake8", "license")
CRASH = Finding(
    rule="bad-config", severity="error", headline="The program crashes on an invalid config.",
    file="reader.py", line=16, function="parse_pair", excerpt=((16, "    return parts[1]"),),
    configs=("ENTRY=5",), got="IndexError: list index out of range", seen="2 of 30 runs",
    wanted="An error message, and no traceback.", example=Example(replay="mazecheck --replay 41"))


def fault(rule, severity="error", **fields):
    return Finding(rule=rule, severity=severity, headline=f"The rule {rule} is broken.", **fields)


def project(*findings, others={}, policy=Policy(), **more):
    outcomes = {rule.id: Outcome("fine", [found for found in findings if found.rule == rule.id])
                for rule in RULES} | others
    verdict = decide(outcomes, policy, sheet=blank_sheet(RULES, ""), zero_rules=ZERO,
                     can_earn_bonus=True, **more)
    obstacles = {rule: [each.obstacle.reason, each.obstacle.hint]
                 for rule, each in outcomes.items() if each.obstacle}
    return Result(**verdict._asdict(), path="team", zero_rules=ZERO, runs=RunCounts(9, 9, 9, {}),
                  figures={rule: outcome.figure for rule, outcome in outcomes.items()},
                  basis=Basis(obstacles=obstacles))


def shown(result, **more):
    return text.render(Report([result]), Style(columns=80), **more)


def words(result):
    return " ".join(shown(result).split())


def test_an_entry_lays_out_the_fields_that_it_has():
    assert shown(project(CRASH)).split("\n\n")[0].split("\n") == [
        "error[bad-config]: The program crashes on an invalid config.",
        "  This gives the grade 0.",
        "  where   team/reader.py:16, in parse_pair",
        "          16 | return parts[1]",
        "  config  ENTRY=5",
        "  got     IndexError: list index out of range",
        "  wanted  An error message, and no traceback.",
        "  seen    2 of 30 runs",
        "  replay  mazecheck --replay 41"]


def test_a_long_line_of_code_is_cut_to_the_screen():
    lines = shown(project(replace(CRASH, excerpt=((16, "x = 1; " * 30),)))).split("\n")
    assert max(map(len, lines)) == 80 and lines[3].endswith("...")


def test_entries_come_in_the_order_of_building_and_warnings_last():
    findings = [fault(rule.id) for rule in RULES] + [fault("crash", "warning")]
    order = [rule for step in STEPS for rule in step.rules]
    assert [entry.names[0] for entry in entries_of(project(*findings))] == [*order, "crash"]


def test_only_findings_of_one_group_are_one_entry_and_it_lists_their_configs():
    same_line = [replace(CRASH, configs=(config,), group="line 16")
                 for config in ("ENTRY=5", "EXIT=")]
    entries = entries_of(project(*same_line, replace(CRASH, got="KeyError: 'EXIT'")))
    assert [(entry.shown.configs, entry.also) for entry in entries] == [
        (("ENTRY=5", "EXIT="), []), (("ENTRY=5",), [])]


def test_a_group_names_the_other_rules_that_its_bug_breaks():
    entry, = entries_of(project(fault("flake8", group="a.py"), fault("format", group="a.py")))
    assert (entry.level, entry.also) == ("zero", ["[flake8] The rule flake8 is broken."])


def test_a_config_of_another_rule_does_not_stand_under_the_headline():
    entry, = entries_of(project(fault("format", group="42", configs=("EXIT=8,5",)),
                                fault("pattern", group="42", configs=("ENTRY=8,5",))))
    assert entry.shown.configs == ("EXIT=8,5",)


def test_a_root_cause_keeps_the_place_and_leaves_other_bugs_their_own_entries():
    cause = Cause(id="border-doors", message="A door is opened.", fix="Open none.")
    result = project(fault("borders", file="a.py", line=3), fault("coherence"), CRASH,
                     causes=[cause], remaining=[CRASH])
    doors, crash = entries_of(result)
    assert (doors.names, doors.shown.line) == (["border-doors"], 3)
    assert doors.rules == ["borders", "coherence"] and crash.shown == CRASH


def test_a_fault_behind_a_root_cause_says_that_it_does_not_show_yet():
    cause = Cause(id="bit-order", message="The bits are in another order.", fix="Change it.")
    result = project(fault("coherence"), others={"dead-ends": skip("The walls disagree.")},
                     causes=[cause], remaining=[fault("dead-ends")])
    assert f"Fix error[{cause.id}] first" in entries_of(result)[1].also[0]


def test_of_two_root_causes_neither_claims_a_finding_that_may_be_the_others():
    causes = [Cause(id=name, message="It is a bug.", fix="Fix it.")
              for name in ("border-doors", "swapped-xy")]
    result = project(fault("borders", file="a.py", line=3), fault("path"), causes=causes)
    assert [(entry.shown.line, entry.shown.got, entry.also) for entry in entries_of(result)] == [
        (None, "", ["Together, the root causes break borders and path."])] * 2


def test_a_warning_takes_two_lines_unless_it_makes_the_project_fail():
    found = replace(CRASH, severity="warning", got="IndexError")
    first, second = shown(project(found)).split("\n\n")[0].split("\n")
    assert first.startswith("warning[bad-config]") and second == (
        "  team/reader.py:16  got: IndexError  config: ENTRY=5")
    assert "--replay 41" in shown(project(found), is_verbose=True)
    assert "--replay 41" in shown(project(found, policy=Policy(is_strict=True)))


def test_a_warning_stays_short_beside_an_error_of_its_rule_and_is_not_cut():
    found = fault("bad-config", "warning", got="word " * 20 + "end", help="Do this and that.")
    warning = shown(project(CRASH, found)).split("\n\n")[1]
    assert warning.count("\n") == 2 and warning.endswith("word end")


def test_text_to_paste_is_never_wrapped_and_keeps_its_tab():
    command = "flake8 " + "long/name.py " * 9 + "."
    assert f"{command}\n" in shown(project(fault("flake8", paste=command)))
    assert f"\nlint:\n\t{command}\n" in shown(project(fault("makefile",
                                                            paste=f"lint:\n\t{command}")))


def test_when_nothing_was_handed_in_that_is_all_that_is_said():
    result = project(fault("entry-point", kind=NOTHING_HANDED_IN), fault("license"),
                     others={"path": skip("No maze was written.")})
    assert "license" not in shown(result) and "No maze" not in shown(result)
    assert len(entries_of(result)) == 1


def test_late_work_says_how_late_once_and_counts_for_no_other_fault():
    late = fault("entry-point", kind=NOTHING_HANDED_IN, got="1 commit came 2 days late.")
    result = replace(project(late, fault("license"), others={"path": skip("No maze.")}),
                     provenance=Provenance("team", later=1),
                     book_row=BookRow("cy", remark=late.got))
    both = Report([result, replace(project(), book_row=BookRow("ada"))])
    assert "2 students: 1 passed, 1 failed" in text.render(both)
    for report in shown(result), text.render(both), render("html", Report([result])):
        assert report.count(late.got) == 1
        assert not re.search(r"handed in|license|commonest|\d blocks", report)


def test_several_configs_do_not_read_as_one():
    found = replace(CRASH, configs=("ENTRY=3", "EXIT=abc"))
    assert "config ENTRY=3 or EXIT=abc" in words(project(found))


def test_the_errors_of_a_linter_add_up_to_its_headline():
    found = [fault("mypy", file="a.py", line=line, kind=LINTED, group="mypy",
                   count=15 if line == 10 else 1) for line in range(1, 11)]
    assert "a.py:6 and 18 more" in words(project(*found))
    assert "and 14 more" in shown(project(*found), is_verbose=True)


def test_a_root_cause_comes_before_the_faults_of_the_maze_that_remain():
    result = project(fault("borders"), fault("path"), remaining=[fault("borders")],
                     causes=[Cause(id="swapped-xy", message="It is a bug.", fix="Fix it.")])
    assert [entry.names for entry in entries_of(result)] == [["swapped-xy"], ["borders"]]


def test_a_brief_warning_keeps_its_config_and_each_line_of_what_happened():
    found = fault("output", "warning", got="word " * 15 + "\nSEED not set", configs=("no SEED",))
    assert "| SEED not set config: no SEED" in words(project(found))


def test_a_warning_with_no_evidence_shows_its_command():
    found = fault("package-import", "warning", help="Build it again.", paste="uv build")
    assert "help: Build it again.\n    uv build\n" in shown(project(found))


def test_an_upheld_appeal_is_shown_once_and_ends_the_note_on_the_version():
    result = project(fault("license"))
    result = replace(result, notes=version_notes(result.rules), book_row=BookRow("eve"),
                     provenance=Provenance("team", commit="4f2c1ab"))
    upheld = decided(result, [Decision("eve", "4f2c", "license", "pass", "upheld")])
    report = text.render(Report([upheld, project()]))
    assert result.notes and "new in assignment" not in report
    assert report.count("changed the rule license from fail to pass") == 1


def test_the_end_has_the_ten_blocks_each_skipped_rule_with_its_reason_and_the_verdict():
    skipped = {rule.id: skip("No maze was written.") for rule in rules_of("maze")}
    result = project(fault("license"), others=skipped | {"committed": skip("It is not in git.")})
    marks = dict(re.findall(r"(?m)^  (\w+) {2,}(yes|no|check by hand)\b", shown(result)))
    assert list(marks) == list(BLOCKS)
    assert (marks["files"], marks["readme"], marks["output"]) == ("no", "yes", "check by hand")
    assert f"{', '.join(skipped)}: No maze was written. committed: It is not" in words(result)
    assert 'The rule license fails. The answer for the block "files" is no' in words(result)


def test_an_unchecked_report_says_what_a_person_must_look_at():
    obstacle = Unavailable("No picture was seen.", "Start the program and look.")
    result = project(others={"picture": Outcome("none", [fault("picture", "warning")],
                                                obstacle=obstacle)})
    assert "picture: No picture was seen. help Start the program and look." in words(result)
    assert "were not checked" not in words(result) and "these rules by hand" in words(result)
    assert "not checked" not in render("html", Report([result])).partition("<article")[2]
    assert re.search(r"UNCHECKED team: .* must check the block display\.", words(result))


def test_the_closing_line_speaks_of_the_bonus_only_without_warnings():
    assert "earns the bonus" in words(project())
    warned = words(project(fault("gitignore", "warning")))
    assert "1 rule has a warning" in warned and "earns the bonus" not in warned
    unpushed = replace(project(), provenance=Provenance("team", difference="not pushed"))
    assert "clone will differ" in words(unpushed)


def test_a_half_written_project_is_shown_its_first_fault_alone():
    lines = first_cause(project(fault("license"), fault("borders")), Style())
    assert lines[0].startswith("error[borders]") and "--explain borders" in lines[-1]


@pytest.mark.parametrize("format", ["text", "concise", "github", "junit", "markdown", "json"])
def test_each_format_holds_the_evidence_and_is_known_as_a_report(format):
    report = render(format, Report([project(CRASH)]))
    for fact in ("crashes on an invalid", "reader.py", "ENTRY=5", "IndexError", "no traceback",
                 "2 of 30 runs"):
        assert fact in report
    assert is_report(report)


def test_json_keeps_its_old_keys_beside_the_fields():
    result = json.loads(render("json", Report([project(CRASH)])))["results"][0]
    found, entry = result["findings"][0], result["entries"][0]
    assert "IndexError" in found["message"] and found["hint"] == CRASH.wanted
    assert found["when"] == found["seen"] == entry["seen"] == "2 of 30 runs"
    assert (entry["level"], entry["configs"], entry["function"], entry["replay"]) == (
        "zero", ["ENTRY=5"], "parse_pair", "mazecheck --replay 41")


def test_foreign_text_in_any_field_stays_text():
    evil = "x\n```\n<b>@eve\x1b[2J\n::error::y ##[error]z"
    result = project(replace(CRASH, got=evil, configs=(evil,), paste=evil, function=evil, did=evil,
                             excerpt=((16, evil),)))
    for format in ("text", "concise", "github", "junit", "markdown", "csv"):
        report = render(format, Report([result]))
        assert "\x1b" not in report and "##[" not in report and "::error::" not in report
    assert "<b>" not in MarkdownIt().render(render("markdown", Report([result])))
    assert JUnitXml.fromstring(render("junit", Report([result])).encode()).failures == 1
