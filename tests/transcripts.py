"""Holds a page's transcript, of `$` commands and their output, to what the commands really print."""

import os
import re

from toolchain import tool

ENVIRONMENT = {"COLUMNS": "120", "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1",
               **{f"GIT_{role}_{part}": "test" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")}}


def steps(transcript):
    """(command, the output shown) for each `$` line."""
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.M)


def assert_prints(case, folder, command, shown, status=0):
    """A line `...` in `shown` stands for any lines."""
    printed = tool("sh", "-c", f'{command}; echo "exit $?"', cwd=folder, env=ENVIRONMENT)
    expected = f"{shown}exit {status}\n"
    pattern = "".join(r"(?:.*\n)*?" if line == "...\n" else re.escape(line) for line in expected.splitlines(True))
    if not re.fullmatch(pattern, printed):
        case.assertEqual(printed, expected, command)
