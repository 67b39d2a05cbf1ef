"""The pages of a reports folder."""

from ..model.result import Result
from .html.index import index_page
from .html.project import project_page

__all__ = ["index_page", "project_page", "with_standing"]


def with_standing(graded: str, result: Result) -> str:
    return project_page(result)
