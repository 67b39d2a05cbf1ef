"""The folder that PYTHONPATH names, which holds only what Python is to find there."""
