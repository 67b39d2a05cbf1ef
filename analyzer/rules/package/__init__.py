"""The rules for the reusable package."""

from . import archive, build

RULES = (
    archive.PackageFile(),
    archive.PackageImport(),
    build.PackageBuild(),
)
