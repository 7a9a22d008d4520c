"""Holds a page's transcript, of `$` commands and their output, to what the commands really print."""

import re

from toolchain import tool


def steps(transcript):
    """(command, the output shown) for each `$` line."""
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.M)


def assert_prints(case, folder, command, shown, status=0):
    """A line `...` in `shown` stands for any lines."""
    printed = tool("sh", "-c", f'{command}; echo "exit $?"', cwd=folder, env={"COLUMNS": "120"})
    expected = f"{shown}exit {status}\n"
    pattern = "".join(r"(?:.*\n)*?" if line == "...\n" else re.escape(line) for line in expected.splitlines(True))
    if not re.fullmatch(pattern, printed):
        case.assertEqual(printed, expected, command)
