"""Code that runs inside the student's interpreter, so it imports none of ours."""
