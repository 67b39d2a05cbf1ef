"""Sending the report where it was asked for."""

import os
from dataclasses import replace

from ..model.options import Window
from ..reports import Report, render
from . import console
from .request import Refusal, Request, exit_code

PAGE_WINDOW = Window(60, 60)
SVG_WINDOW = Window(500, 500)
_LEAST_ROWS = 20  # a usual maze is drawn whole, even in a low terminal
_TALLEST_DRAWING = 100
_SUMMARY_BYTES = 2**20
_SUMMARY_CUT = b"\n(The rest was cut: a step summary holds 1 MiB.)\n"


def window(request: Request) -> Window | None:
    """Return how much of a maze its picture may show, or None if no picture is wanted."""
    if request.draw is False:
        return None
    if request.format == "html":
        return PAGE_WINDOW
    if request.format == "svg":
        return SVG_WINDOW
    if request.quiet or request.format != "text" and request.output is None:
        return None
    columns, lines = console.terminal_size()
    # A cell takes two columns and two lines, beside the rulers and the legend.
    rows = _TALLEST_DRAWING if request.draw else max(_LEAST_ROWS, (lines - 6) // 2)
    return Window(max(5, (columns - 10) // 2), rows, for_passes=bool(request.draw))


def deliver(report: Report, request: Request) -> int:
    """Write the report and return the exit code."""
    printed = _printed_format(request)
    try:
        if printed == "text":
            console.write(_text(report, request))
        else:
            console.write(render(printed, report), "utf-8")
    finally:  # a full standard output must not cost the file
        if request.output is not None:
            from .files import write_file

            write_file(request.output, render(request.format, report))
            if any(result.runs for result in report.results) and not request.quiet:
                console.say(f"The report is in {request.output}.")
    if request.reports is not None:
        console.say(f"To see all pages, open {os.path.join(request.reports, 'index.html')}")
    if "github" in (printed, request.format) and os.environ.get("GITHUB_STEP_SUMMARY"):
        _add_step_summary(os.environ["GITHUB_STEP_SUMMARY"], render("markdown", report))
    return exit_code(report.results)


def _printed_format(request: Request) -> str:
    """Return the format for standard output. With -o, --format is that of the file."""
    if request.output is None and "format" in request.given:
        return request.format
    if request.annotate and not request.quiet:
        return "github"
    return "text"


def _text(report: Report, request: Request) -> str:
    from ..reports import text

    style = console.style(request.color)
    if any(result.runs for result in report.results):
        style = console.style(request.color, piped_columns=80)
    if request.format in ("html", "svg") and not request.draw:
        # The pictures are in the file, and were not cut to the size of the terminal.
        report = report._replace(results=[replace(each, picture=None) for each in report.results])
    if request.quiet:
        return text.render_quiet(report, style)
    return text.render(report, style, bool(request.draw), request.verbose)


def _add_step_summary(path: str, markdown: str) -> None:
    data = markdown.encode()
    try:
        with open(path, "ab") as summary:
            room = max(0, _SUMMARY_BYTES - summary.tell() - len(_SUMMARY_CUT))
            if len(data) > room:
                data = data[:data.rfind(b"\n", 0, room) + 1] + _SUMMARY_CUT
            summary.write(data if room else b"")
    except OSError as error:
        raise Refusal(f"The step summary {path} cannot be written: {error.strerror}.") from None
