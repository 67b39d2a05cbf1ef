"""The HTML pages. Each is one file that works offline, with one style sheet for them all."""

from .. import Report


def render(report: Report) -> str:
    """Return the page about maze files, about one project, or about several projects."""
    if not any(result.runs for result in report.results):
        from .mazes import mazes_page

        return mazes_page(report)
    from .index import index_page
    from .project import project_page

    return project_page(report.results[0]) if report.is_single else index_page(report.results)
