"""A folder for PYTHONPATH, so that each Python that make starts loads the watcher."""
