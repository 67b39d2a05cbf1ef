"""The rules for a program, as against those for one maze."""

from . import errors, notice, output, seed

RULES = (
    output.Output(),
    errors.NoCrash(),
    errors.BadConfig(),
    seed.Seed(),
    notice.PatternNotice(),
)
