"""Collecting the evidence about a project: tasks.py has the order. Nothing here judges."""
