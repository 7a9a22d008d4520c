"""Runs the given test files. If none fails but some are skipped, exits with 77, which CTest reports as a skip."""

import sys
import unittest

result = unittest.main(module=None, exit=False).result
if not result.wasSuccessful() or not (result.testsRun or result.skipped):
    sys.exit(1)
sys.exit(77 if result.skipped else 0)
