"""A folder for PYTHONPATH, so that each Python that make starts loads its sitecustomize.py."""
