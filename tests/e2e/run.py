"""Runs the end-to-end tests, or those of the topics named: `run.py cli` runs test_cli.py. Finding none is a failure."""

import sys
import unittest
from pathlib import Path

patterns = [f"test_{topic}.py" for topic in sys.argv[1:] or ["*"]]
suites = [unittest.defaultTestLoader.discover(str(Path(__file__).parent), pattern) for pattern in patterns]
for pattern, suite in zip(patterns, suites):
    if suite.countTestCases() == 0:
        sys.exit(f"no end-to-end tests match {pattern}")
sys.exit(0 if unittest.TextTestRunner().run(unittest.TestSuite(suites)).wasSuccessful() else 1)
