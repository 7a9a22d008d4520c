"""Runs the given test files. Exits with 77, which CTest reports as a skip, if every case was skipped."""

import sys
import unittest

result = unittest.main(module=None, exit=False).result
if not result.wasSuccessful() or result.testsRun == 0:
    sys.exit(1)
sys.exit(77 if len(result.skipped) >= result.testsRun else 0)
