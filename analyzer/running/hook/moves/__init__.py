"""On PYTHONPATH for the tools, where Landlock is of its first version."""
