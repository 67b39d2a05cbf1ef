"""The rules for a program, as against those for one maze."""

from . import errors, notice, output, seed

RULES = (
    output.Output(),
    errors.Crash(),
    errors.BadConfig(),
    seed.Seed(),
    notice.PatternNotice(),
)
