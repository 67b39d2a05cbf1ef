"""Runs inside the student's interpreter, as `mazecheck_hook`, so it imports nothing of ours."""
