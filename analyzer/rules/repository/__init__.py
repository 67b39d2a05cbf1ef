"""The rules for the files of a project."""

from . import committed, files, linters, makefile, readme, starts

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
    committed.Committed(),
    starts.Starts(),
    makefile.RulesWork(),
)
