"""Runs compilers and build tools for the tests that need them."""

import os
import re
import subprocess
import time
from pathlib import Path

from harness import CVARC, ROOT

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
LANGUAGES = {"c": ["cc", "-std=c11"], "c++": ["c++", "-x", "c++", "-std=c++17"]}
JOBS = str(os.cpu_count())


def tool(*command, cwd=None, fails=False, env=None):
    """Everything that the command printed. It finds the cvarc under test on PATH, and no Make above it."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))}
    path = f"{Path(CVARC).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env={**inherited, "PATH": path, "LC_ALL": "C.UTF-8", **(env or {})},
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
        errors="replace", timeout=900,
    )
    if (done.returncode != 0) != fails:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout[-6000:]}")
    return done.stdout


def write_two_files(folder):
    tool("cmake", f"-DOUTPUT_DIR={folder}", "-P", ROOT / "cmake" / "TwoFiles.cmake")


def copy_checkout(folder):
    """The files that a clone would have once everything here is committed."""
    names = tool("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0")
    for name in names:
        if (ROOT / name).is_file():
            copy = Path(folder) / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes((ROOT / name).read_bytes())
            copy.chmod((ROOT / name).stat().st_mode)


def commit_all(folder):
    tool("git", "init", "-q", "-b", "main", cwd=folder)
    tool("git", "add", "-A", cwd=folder)
    tool("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", "Start", cwd=folder)


def next_tick(folder):
    """Waits until a file written now is newer than any written so far."""
    probe = Path(folder) / "tick"
    probe.touch()
    before = probe.stat().st_mtime_ns
    while probe.stat().st_mtime_ns == before:
        time.sleep(0.005)
        probe.touch()


def read_page(page):
    """A page's code blocks: ({name: text} of those that open with a comment naming a file, [the other sh blocks])."""
    files, commands = {}, []
    for language, text in re.findall(r"^```(\w*)\n(.*?)^```$", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL):
        named = re.match(r"(?:#|/\*) (Makefile|[\w./-]+\.\w+)(?: \*/)?\n", text)
        if named:
            files[named[1]] = text
        elif language == "sh":
            commands.append(text)
    return files, commands
