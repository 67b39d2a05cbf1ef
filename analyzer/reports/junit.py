"""JUnit XML: a suite per input and a case per rule, passes included."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..model.result import Finding, Result
from ..model.version import VERSION
from ..model.words import printable
from . import Report, phrases
from .entries import Entry, as_lines, entries_of


def render(report: Report) -> str:
    root = Element("testsuites", name="mazecheck")
    seen: Counter[str] = Counter()
    for result in report.results:
        # GitLab drops tests whose names repeat.
        name = printable(phrases.input_of(result))
        seen[name] += 1
        _add_suite(root, result, name if seen[name] == 1 else f"{name} ({seen[name]})")
    _count(root)
    indent(root)
    body = tostring(root, encoding="us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _count(element: Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"),
                           ("errors", "error"), ("skipped", "skipped")):
        element.set(attribute, str(sum(1 for _ in element.iter(tag))))


def _add_suite(root: Element, result: Result, name: str) -> None:
    suite = SubElement(root, "testsuite", name=name)
    SubElement(SubElement(suite, "properties"), "property", name="mazecheck", value=VERSION)
    entries = entries_of(result)
    for rule in [result.findings[0].rule] if phrases.is_blank(result) else result.rules:
        findings = phrases.errors_first([each for each in result.findings if each.rule == rule])
        case = SubElement(suite, "testcase", classname=name, name=f"{rule}: {name}",
                          file=printable(phrases.file_of(result, *findings[:1])))
        _fill_case(case, result, rule, findings, entries)
    if notes := phrases.all_notes(result):
        SubElement(suite, "system-out").text = "\n".join(map(printable, notes))
    _count(suite)


def _fill_case(
    case: Element, result: Result, rule: str, findings: list[Finding], entries: list[Entry]
) -> None:
    path = phrases.local_path(result)
    lines = [line for entry in entries if rule in entry.rules for line in as_lines(entry, path)]
    text = "\n".join(map(printable, lines or [found.message for found in findings]))
    is_unchecked = bool(findings) and phrases.label(findings[0]) == "unchecked"
    if is_unchecked or rule in phrases.broken_rules(result):
        SubElement(case, "error" if is_unchecked else "failure", type=rule,
                   message=printable(phrases.one_line(findings[0].message, ""))).text = text
    elif result.rules[rule] == "skip":
        SubElement(case, "skipped", message=printable(result.figures[rule]))
    elif text:
        SubElement(case, "system-out").text = text
