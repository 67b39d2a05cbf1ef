"""The rules for the files of a project."""

from . import clone, files, linters, makefile, readme

RULES = (
    files.EntryPoint(),
    files.DefaultConfig(),
    files.License(),
    readme.FirstLine(),
    readme.Sections(),
    readme.Topics(),
    makefile.Targets(),
    makefile.LintTarget(),
    files.Gitignore(),
    linters.Flake8(),
    linters.Mypy(),
    linters.Docstrings(),
    clone.Committed(),
    clone.Starts(),
    makefile.RulesWork(),
)
