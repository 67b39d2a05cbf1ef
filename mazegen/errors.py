"""The generator's one error type."""


class GenerationError(ValueError):
    """The request cannot be met; the message says why."""
