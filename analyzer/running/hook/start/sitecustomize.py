"""Python imports this before the student's program. It loads the hook one folder up."""

import os
import sys

if __name__ == "sitecustomize":
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [folder for folder in sys.path if folder != here]
    package = type(sys)("mazecheck_hook")
    package.__path__ = [os.path.dirname(here)]
    sys.modules[package.__name__] = package
    __import__("mazecheck_hook.setup", fromlist=["prepare"]).prepare()
