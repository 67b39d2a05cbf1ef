"""The rules for the reusable package."""

from . import archive, build, example

RULES = (
    archive.PackageFile(),
    archive.PackageImport(),
    build.PackageBuild(),
    example.PackageExample(),
)
